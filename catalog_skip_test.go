package nqueens

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

type skipFunc func(Counter, context.Context, Problem, uint64, func(Board) bool) error

func TestBothWaysToSkipAgreeWithNaive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 9).Draw(t, "problem")
		if rapid.Bool().Draw(t, "empty") {
			p = Problem{N: p.N}
		}
		all := solveAll(t, Naive{}, p)
		k := rapid.IntRange(1, len(all)+2).Draw(t, "k")
		for _, skip := range []skipFunc{Counter.skipByListing, Counter.skipByLookUp} {
			share, hasYielded := 0.0, false
			c := Counter{Workers: rapid.IntRange(0, 2).Draw(t, "workers"), Progress: func(done, total uint64) {
				now := float64(done) / float64(total)
				if now < share || hasYielded {
					t.Errorf("the progress went from %v to %v, and a board had come: %v", share, now, hasYielded)
				}
				share = now
			}}
			solver := SolverFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
				return skip(c, ctx, p, uint64(k), func(b Board) bool { hasYielded = true; return yield(b) })
			})
			checkFrom(t, Search(context.Background(), solver, p), all[min(k, len(all)):])
			if share != 1 {
				t.Errorf("the progress ended at %v", share)
			}
		}
	})
}

func TestSkipTakesTheQuickerWay(t *testing.T) {
	corner := []Square{{0, 0}}
	for _, test := range []struct {
		p              Problem
		lists, looksUp uint64
	}{
		{Problem{N: 8}, 1000, math.MaxUint64},
		{Problem{N: 16}, 1e5, 1e6},
		{Problem{N: 18}, 1e6, 2e7},
		{Problem{N: 22}, 1e9, 1e11},
		{Problem{N: 18, Blocked: corner}, 1e7, 1e8},
		{partlyGiven(t, 28, 17), 1e5, 1e7},
	} {
		if isLookUpQuicker(test.p, test.lists) || !isLookUpQuicker(test.p, test.looksUp) {
			t.Errorf("%v: the choice does not change between %d and %d", test.p, test.lists, test.looksUp)
		}
	}
}

// The polls allow no count of these boards, nor a listing of more than a few thousand.
func TestSearchFromDoesLittleWork(t *testing.T) {
	for _, p := range []Problem{{N: 22}, {N: 24, Blocked: []Square{{0, 0}}}, {N: 29}} {
		want := firstBoards(t, Search(t.Context(), nil, p), 3)[1:]
		got := firstBoards(t, Counter{Workers: 1}.SearchFrom(cancelledAfter(200_000), p, 1), 2)
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("%v: got %v, want %v", p, got, want)
		}
	}
	p := Problem{N: 15}
	last := firstBoards(t, Search(t.Context(), nil, p), 1)[0].Mirror()
	checkFrom(t, Counter{}.SearchFrom(cancelledAfter(500_000), p, publishedCounts[15]-1), []Board{last})
}

func TestLookUpShowsItsProgress(t *testing.T) {
	var shares []float64
	c := Counter{Progress: func(done, total uint64) { shares = append(shares, float64(done)/float64(total)) }}
	firstBoards(t, c.SearchFrom(t.Context(), Problem{N: 15}, publishedCounts[15]/4), 1)
	for i := 1; i < len(shares); i++ {
		if step := shares[i] - shares[i-1]; step < 0 || step > 0.5 {
			t.Errorf("the progress went from %v to %v", shares[i-1], shares[i])
		}
	}
	if len(shares) < 10 || shares[0] != 0 || shares[len(shares)-1] != 1 {
		t.Errorf("the progress was %v", shares)
	}
}

func TestSearchFromRefuses(t *testing.T) {
	for _, test := range []struct {
		c    Counter
		n    int
		want error
	}{
		{Counter{}, -1, ErrInvalid},
		{Counter{}, MaxSearch + 1, ErrTooLarge},
		{Counter{Workers: -1}, 8, ErrInvalid},
		{Counter{Checkpoint: "unused"}, 8, ErrInvalid},
	} {
		for _, k := range []uint64{0, math.MaxUint64} {
			if err := endOf(test.c.SearchFrom(t.Context(), Problem{N: test.n}, k)); !errors.Is(err, test.want) {
				t.Errorf("%+v, n = %d: got %v, want %v", test.c, test.n, err, test.want)
			}
		}
	}
}
