package nqueens

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

func catalogOf(t rapid.TB, p Problem) *Catalog {
	t.Helper()
	c, err := NewCatalog(context.Background(), p)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func checkNumber(t rapid.TB, c *Catalog, k int, want Board) {
	t.Helper()
	got, atErr := c.At(context.Background(), uint64(k))
	number, indexErr := c.Index(context.Background(), want)
	if err := errors.Join(atErr, indexErr); err != nil || !slices.Equal(got, want) || number != uint64(k) {
		t.Errorf("At(%d) = %v, Index(%v) = %d, and the error is %v", k, []int(got), []int(want), number, err)
	}
}

func TestCatalogAgreesWithNaive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 9).Draw(t, "problem")
		if rapid.Bool().Draw(t, "empty") {
			p = Problem{N: p.N}
		}
		want, c := solveAll(t, Naive{}, p), catalogOf(t, p)
		c.mostSorted = rapid.Uint64Range(1, 20).Draw(t, "most sorted")
		c.mostVisited = rapid.Uint64Range(0, 100).Draw(t, "most visited")
		if _, err := c.At(context.Background(), c.Len()); c.Len() != uint64(len(want)) || !errors.Is(err, ErrInvalid) {
			t.Fatalf("Len = %d, want %d, and past the end the error is %v", c.Len(), len(want), err)
		}
		for _, k := range seededRand(1).Perm(len(want))[:min(len(want), 40)] {
			checkNumber(t, c, k, want[k])
		}
	})
}

func TestCatalogOnLargerBoards(t *testing.T) {
	wide := randomSolution(t, 70, 1).Problem()
	wide.Queens = wide.Queens[:57]
	for _, p := range []Problem{{N: 12}, {N: 13}, mostlyBlocked(24, 24*7, 1), wide} {
		solver := Solver(nil)
		if p.N > MaxSearch {
			solver = Propagate{}
		}
		want, c := sorted(solveAll(t, solver, p)), catalogOf(t, p)
		c.mostSorted, c.mostVisited = 2, 2000
		if len(want) < 4 {
			t.Fatalf("n = %d has only %d solutions", p.N, len(want))
		}
		for _, k := range []int{0, 1, len(want) / 3, len(want)/2 - 1, len(want) / 2, len(want) - 1} {
			checkNumber(t, c, k, want[k])
		}
	}
}

func TestCatalogServesManyAtOnceAndSurvivesCancellation(t *testing.T) {
	p := Problem{N: 11}
	want, c := solveAll(t, Bits{}, p), catalogOf(t, p)
	c.mostSorted, c.mostVisited = 4, 500
	var callers sync.WaitGroup
	for caller := range 4 {
		callers.Add(1)
		go func() {
			defer callers.Done()
			for polls := range 30 {
				k := (caller*701 + polls*89) % len(want)
				b, err := c.At(cancelledAfter(polls), uint64(k))
				if !errors.Is(err, context.Canceled) && (polls == 0 || !slices.Equal(b, want[k])) {
					t.Errorf("cancelled after %d polls: got %v and %v", polls, []int(b), err)
				}
				checkNumber(t, c, k, want[k])
			}
		}()
	}
	callers.Wait()
}

func TestCatalogRemembersCountsUpToItsLimit(t *testing.T) {
	want, c := solveAll(t, Bits{}, Problem{N: 10}), catalogOf(t, Problem{N: 10})
	c.mostSorted = 1
	checkNumber(t, c, 100, want[100])
	known := len(c.counts)
	checkNumber(t, c, len(want)-1-100, want[100].Mirror())
	if known == 0 || len(c.counts) > 2*known-2 {
		t.Errorf("a board took %d counts, and with its mirror image %d", known, len(c.counts))
	}
	known, c.held = len(c.counts), mostHeld
	checkNumber(t, c, 300, want[300])
	if len(c.counts) != known {
		t.Errorf("a full catalog went from %d counts to %d", known, len(c.counts))
	}
}

func TestCatalogKeepsItsOwnProblem(t *testing.T) {
	p := Problem{N: 8, Queens: slices.Clone(nauck.Queens)}
	c := catalogOf(t, p)
	p.Queens[0] = Square{0, 0}
	checkNumber(t, c, 1, Board{4, 6, 0, 3, 1, 7, 5, 2})
}

func TestCatalogIndexFailsAsCheckDoes(t *testing.T) {
	c := catalogOf(t, nauck)
	for _, b := range []Board{nil, {0}, {0, 1, 2, 3, 4, 5, 6, 7}, {0, 4, 7, 5, 2, 6, 1, 3}, emptyBoard(8)} {
		if _, err := c.Index(t.Context(), b); err == nil || err.Error() != nauck.Check(b).Error() {
			t.Errorf("%v: got %v, want %v", []int(b), err, nauck.Check(b))
		}
	}
}

// The context allows far too few polls for any of these counts.
func TestCatalogRefusesAtOnce(t *testing.T) {
	corner := []Square{{0, 0}}
	for _, test := range []struct {
		p    Problem
		want error
	}{
		{Problem{N: -1}, ErrInvalid},
		{Problem{N: 4, Queens: []Square{{4, 0}}}, ErrInvalid},
		{Problem{N: 29}, ErrTooLarge},
		{Problem{N: MaxSize}, ErrTooLarge},
		{Problem{N: 29, Blocked: corner}, ErrTooLarge},
		{Problem{N: 31, Queens: corner}, ErrTooLarge},
		{Problem{N: MaxPropagate, Queens: corner}, ErrTooLarge},
		{Problem{N: MaxPropagate + 1, Queens: corner}, ErrTooLarge},
		{mostlyBlocked(60, 60*30, 1), ErrTooLarge},
		{blockedWhere(60, func(_, row, col int) bool { return (row+col)%3 == 0 }), ErrTooLarge},
	} {
		if _, err := NewCatalog(cancelledAfter(20_000), test.p); !errors.Is(err, test.want) {
			t.Errorf("n = %d: got %v, want %v", test.p.N, err, test.want)
		}
	}
}

func TestCatalogTakesPuzzlesThatLookLooseButHaveFewSolutions(t *testing.T) {
	solution, _ := Construct(40)
	longer, _ := Construct(1000)
	deadColumn := blockedWhere(40, func(_, row, col int) bool { return row > 1 && col == 0 })
	deadColumn.Queens = []Square{{0, 1}}
	for name, p := range map[string]Problem{
		"a pattern":        blockedWhere(60, patterns["even"]),
		"queens attack":    {N: 500, Queens: []Square{{0, 0}, {1, 1}}},
		"a dead column":    deadColumn,
		"forced queens":    blockedWhere(40, func(_, row, col int) bool { return row < 22 && col != solution[row] }),
		"packed diagonals": {N: 1000, Queens: longer.Problem().Queens[28:]},
	} {
		if err := refuseTooMany(t.Context(), p); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// BenchmarkCatalog is for GOMAXPROCS=1. Each size has its yardstick first.
func BenchmarkCatalog(b *testing.B) {
	lookUp := func(b *testing.B, n int, numbers ...uint64) {
		for b.Loop() {
			c := catalogOf(b, Problem{N: n})
			for _, k := range numbers {
				if _, err := c.At(b.Context(), k); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
	for _, n := range []int{14, 16, 18} {
		b.Run(fmt.Sprintf("n=%d/count", n), func(b *testing.B) { lookUp(b, n) })
		for percent := uint64(1); percent < 50; percent += 4 {
			name := fmt.Sprintf("n=%d/first/at=%d%%", n, percent)
			b.Run(name, func(b *testing.B) { lookUp(b, n, publishedCounts[n]/100*percent) })
		}
	}
	benchmarkSolvers(b, []int{14}, 0, Bits{})
	random, numbers := seededRand(1), make([]uint64, 1000)
	for i := range numbers {
		numbers[i] = random.Uint64N(publishedCounts[14])
	}
	b.Run("n=14/thousand", func(b *testing.B) { lookUp(b, 14, numbers...) })
}
