package nqueens

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestFundamentalSolutionsCoverAll(t *testing.T) {
	for n := range 12 {
		fundamental := gather(t, SearchFundamental(t.Context(), nil, n))
		var all []Board
		sizes := map[int]int{}
		for _, b := range fundamental {
			images, err := b.Symmetries()
			if err != nil || !slices.Equal(images[0], b) {
				t.Fatalf("%v is not canonical (error %v)", []int(b), err)
			}
			all = append(all, images...)
			sizes[len(images)]++
		}
		slices.SortFunc(all, slices.Compare)
		if len(fundamental) != publishedFundamental[n] || !cmp.Equal(solveAll(t, nil, Problem{N: n}), all, equalBoards) {
			t.Errorf("n = %d: %d classes of %d boards", n, len(fundamental), len(all))
		}
		if diff := cmp.Diff(map[int]int{8: 11, 4: 1}, sizes); n == 8 && diff != "" {
			t.Errorf("class sizes for n = 8 (-want +got):\n%s", diff)
		}
	}
}

func TestSearchFundamentalPassesErrorsOn(t *testing.T) {
	for n, want := range map[int]error{-1: ErrInvalid, MaxSize: ErrTooLarge} {
		var got error
		for _, got = range SearchFundamental(t.Context(), nil, n) {
			break
		}
		if !errors.Is(got, want) {
			t.Errorf("n = %d: got %v, want %v", n, got, want)
		}
	}
}

func TestBuiltInSolversGiveTheCanonicalBoards(t *testing.T) {
	for n := range 9 {
		want := gather(t, SearchFundamental(t.Context(), nil, n))
		for _, s := range builtInSolvers() {
			if got := sorted(gather(t, SearchFundamental(t.Context(), s, n))); !cmp.Equal(want, got, equalBoards) {
				t.Errorf("n = %d, %v: got %v", n, s, got)
			}
		}
		if !slices.IsSortedFunc(want, slices.Compare) {
			t.Errorf("n = %d: out of order", n)
		}
	}
}

func TestSearchFundamentalGivesTheFirstOfEachClassReached(t *testing.T) {
	onTheRight := Rule(func(rows Board) bool { return rows[0] >= 4 })
	if got := len(gather(t, SearchFundamental(t.Context(), onTheRight, 8))); got != publishedFundamental[8] {
		t.Errorf("the right half of n = 8 has %d classes", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		n, rule := rapid.IntRange(0, 9).Draw(t, "n"), randomRule(rapid.Uint32().Draw(t, "seed"), 6)
		solvers := []Solver{rule, &rule, Parallel{rule, 2}, SolverFunc(rule.Solve), mirrored{}}
		s := rapid.SampledFrom(solvers).Draw(t, "solver")
		var want, reached []Board
		for _, b := range solveAll(t, s, Problem{N: n}) {
			if !containsBoard(reached, b) {
				images, _ := b.Symmetries()
				want, reached = append(want, b), append(reached, images...)
			}
		}
		if diff := cmp.Diff(want, gather(t, SearchFundamental(context.Background(), s, n)), equalBoards); diff != "" {
			t.Fatalf("(-want +got):\n%s", diff)
		}
	})
}

// Half of all the solutions have their first queen on the left.
func TestCanonicalProblemsHaveFewOtherBoards(t *testing.T) {
	var boards uint64
	for _, p := range canonicalProblems(11) {
		boards += uint64(len(solveAll(t, Bits{}, p)))
	}
	if boards > publishedCounts[11]/5 {
		t.Errorf("they have %d boards of %d", boards, publishedCounts[11])
	}
}
