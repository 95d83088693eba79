package nqueens

import (
	"context"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestAutoKeepsTheOrderOfBits(t *testing.T) {
	for _, n := range []int{11, 12, 13} {
		if !slices.EqualFunc(solveAll(t, Bits{}, Problem{N: n}), solveAll(t, nil, Problem{N: n}), slices.Equal) {
			t.Errorf("n = %d: the default solver and Bits differ", n)
		}
	}
	// The first boards of n = 24 lie thousands of roots apart.
	for _, n := range []int{16, 20, 24} {
		want := firstBoards(t, Search(t.Context(), Bits{}, Problem{N: n}), 200)
		if diff := cmp.Diff(want, firstBoards(t, Search(t.Context(), nil, Problem{N: n}), 200), equalBoards); diff != "" {
			t.Errorf("n = %d (-bits +auto):\n%s", n, diff)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		p, limit := problems(11, 16).Draw(t, "problem"), rapid.IntRange(1, 400).Draw(t, "limit")
		want := firstBoards(t, Search(context.Background(), Bits{}, p), limit)
		if diff := cmp.Diff(want, firstBoards(t, Search(context.Background(), nil, p), limit), equalBoards); diff != "" {
			t.Fatalf("(-bits +auto):\n%s", diff)
		}
	})
}

// CheckSolver's boards are too small for the vector search, whose boards share a backing array.
func TestAutoGivesBoardsAway(t *testing.T) {
	var got []Board
	for b := range Solutions(11) {
		got = append(got, b)
	}
	for _, b := range got {
		_ = append(b, Empty)
	}
	if diff := cmp.Diff(solveAll(t, Bits{}, Problem{N: 11}), got, equalBoards); diff != "" {
		t.Errorf("after appending to each board (-want +got):\n%s", diff)
	}
}
