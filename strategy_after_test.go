package nqueens

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func TestSearchAfter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 11).Draw(t, "problem")
		all := solveAll(t, Bits{}, p)
		after := Board(rapid.SliceOfN(rapid.IntRange(Empty, max(p.N-1, 0)), p.N, p.N).Draw(t, "after"))
		if len(all) > 0 {
			rows := rapid.IntRange(0, p.N).Draw(t, "rows of a solution")
			copy(after[:rows], rapid.SampledFrom(all).Draw(t, "solution"))
		}
		want := slices.DeleteFunc(all, func(b Board) bool { return slices.Compare(b, after) <= 0 })
		got := gather(t, SearchAfter(context.Background(), p, append(Board{}, after...)))
		if diff := cmp.Diff(want, got, equalBoards, cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("(-want +got):\n%s", diff)
		}
	})
}

func TestSearchAfterPages(t *testing.T) {
	var got []Board
	var last Board
	for range 100 {
		page := firstBoards(t, SearchAfter(t.Context(), Problem{N: 8}, last), 7)
		if len(page) == 0 {
			break
		}
		got, last = append(got, page...), page[len(page)-1]
	}
	if diff := cmp.Diff(solveAll(t, Naive{}, Problem{N: 8}), got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// Searching all that comes before this board would take days.
func TestSearchAfterSkipsWhatCameBefore(t *testing.T) {
	first := firstBoards(t, Search(t.Context(), nil, Problem{N: 22}), 2)
	got := gather(t, SearchAfter(t.Context(), Problem{N: 22}, first[1].Mirror()))
	if diff := cmp.Diff([]Board{first[0].Mirror()}, got); diff != "" {
		t.Errorf("after the last board but one (-want +got):\n%s", diff)
	}
}

func TestSearchAfterRefusesBadCursors(t *testing.T) {
	for _, after := range []Board{{}, {1, 3, 0}, {1, 3, 0, 4}, {1, -2, 0, 2}} {
		var got error
		for _, got = range SearchAfter(t.Context(), Problem{N: 4}, after) {
			break
		}
		if !errors.Is(got, ErrInvalid) {
			t.Errorf("after %v: got %v, want ErrInvalid", []int(after), got)
		}
	}
}
