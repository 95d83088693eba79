package nqueens

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func countsBySquare(t rapid.TB, c Counter, p Problem) [][]uint64 {
	t.Helper()
	table, err := c.CountBySquare(context.Background(), p)
	if err != nil {
		t.Fatalf("n = %d: %v", p.N, err)
	}
	return smallCounts(table)
}

// smallCounts uses up a table.
func smallCounts(table [][]*big.Int) [][]uint64 {
	counts := make([][]uint64, len(table))
	for row := range table {
		for _, count := range table[row] {
			counts[row] = append(counts[row], count.Uint64())
			count.SetInt64(-1) // no two squares may share a number
		}
	}
	return counts
}

func checkCountsBySquare(t rapid.TB, p Problem, solver Solver) {
	t.Helper()
	want := make([][]uint64, p.N)
	for row := range want {
		want[row] = make([]uint64, p.N)
	}
	boards := solveAll(t, solver, p)
	for _, b := range boards {
		for row, col := range b {
			want[row][col]++
		}
	}
	if diff := cmp.Diff(want, countsBySquare(t, Counter{}, p)); diff != "" {
		t.Fatalf("%+v (-want +got):\n%s", p, diff)
	}
}

func TestCountBySquareAgreesWithSearch(t *testing.T) {
	for n := range 14 {
		checkCountsBySquare(t, Problem{N: n}, Bits{})
	}
	rapid.Check(t, func(t *rapid.T) { checkCountsBySquare(t, problems(0, 9).Draw(t, "p"), Bits{}) })
	checkCountsBySquare(t, Problem{N: 12, Blocked: []Square{{0, 1}, {4, 4}}}, Bits{})
	checkCountsBySquare(t, scatteredPuzzle(24, 7, 1), Propagate{})
	checkCountsBySquare(t, begunPuzzle(t, 100, 22, 1), Propagate{})
}

func TestCountBySquarePublished(t *testing.T) {
	for _, want := range [][]uint64{ // OEIS A059963
		{1}, {0, 0}, {0, 0, 0}, {0, 1, 1, 0}, {2, 2, 2, 2, 2}, {0, 1, 1, 1, 1, 0},
		{4, 7, 6, 6, 6, 7, 4}, {4, 8, 16, 18, 18, 16, 8, 4},
		{28, 30, 47, 44, 54, 44, 47, 30, 28}, {64, 48, 65, 93, 92, 92, 93, 65, 48, 64},
		{96, 219, 209, 295, 346, 350, 346, 295, 209, 219, 96},
	} {
		if got := countsBySquare(t, Counter{}, Problem{N: len(want)})[0]; !slices.Equal(got, want) {
			t.Errorf("n = %d: the first row is %v, want %v", len(want), got, want)
		}
	}
}

func TestCountBySquareLinesSumToTheTotal(t *testing.T) {
	n := 16
	if *slow {
		n = 17
	}
	var shares []float64
	watched := Counter{Progress: recordShares(&shares)}
	counts := countsBySquare(t, watched, Problem{N: n})
	for line := range n {
		var across, down uint64
		for i := range n {
			across, down = across+counts[line][i], down+counts[i][line]
		}
		if across != publishedCounts[n] || down != publishedCounts[n] {
			t.Errorf("row %d sums to %d, and column %[1]d to %[3]d; want %d", line, across, down, publishedCounts[n])
		}
	}
	if len(shares) < n || shares[len(shares)-1] != 1 || !slices.IsSorted(shares) {
		t.Errorf("the progress does not rise to 1: %v", shares)
	}
}

func TestCountBySquareFails(t *testing.T) {
	for _, test := range []struct {
		counter Counter
		p       Problem
		want    error
	}{
		{Counter{}, Problem{N: -1}, ErrInvalid},
		{Counter{}, Problem{N: 8, Queens: []Square{{8, 0}}}, ErrInvalid},
		{Counter{}, Problem{N: MaxCount + 1}, ErrTooLarge},
		{Counter{}, Problem{N: MaxPropagate + 1, Queens: []Square{{0, 0}}}, ErrTooLarge},
		{Counter{Workers: -1}, Problem{N: 8}, ErrInvalid},
		{Counter{Checkpoint: "unused"}, Problem{N: 8}, ErrInvalid},
	} {
		if counts, err := test.counter.CountBySquare(t.Context(), test.p); !errors.Is(err, test.want) || counts != nil {
			t.Errorf("%+v: got %v, %v", test, counts, err)
		}
	}
	counts, err := (Counter{}).CountBySquare(cancelledAfter(3), Problem{N: 9})
	if !errors.Is(err, context.Canceled) || counts != nil {
		t.Errorf("got %v, %v; want only the context's error", counts, err)
	}
}
