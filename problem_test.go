package nqueens

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// crowdedProblems have enough given queens for every kind of conflict.
func crowdedProblems() *rapid.Generator[Problem] {
	return rapid.Custom(func(t *rapid.T) Problem {
		p := problems(0, 7).Draw(t, "problem")
		more := rapid.IntRange(0, len(p.Blocked)/2).Draw(t, "more queens")
		p.Queens = append(p.Queens, p.Blocked[:more]...)
		p.Blocked = p.Blocked[more:]
		return p
	})
}

func TestOpenSquaresAreThoseNotRuledOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := crowdedProblems().Draw(t, "problem")
		want := make([][]bool, p.N)
		for row := range want {
			for col := range p.N {
				s := Square{row, col}
				attacks := func(q Square) bool { return q != s && q.LineTo(s) != "" }
				want[row] = append(want[row], !slices.Contains(p.Blocked, s) && !slices.ContainsFunc(p.Queens, attacks))
			}
		}
		got, err := p.Open()
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Fatalf("error %v; (-want +got):\n%s", err, diff)
		}
	})
}

func TestOpenRefuses(t *testing.T) {
	for n, want := range map[int]error{-1: ErrInvalid, 1: ErrInvalid, maxOpen + 1: ErrTooLarge, MaxSize: ErrTooLarge} {
		if open, err := (Problem{N: n, Blocked: []Square{{1, 1}}}).Open(); open != nil || !errors.Is(err, want) {
			t.Errorf("n = %d: got %v, want %v", n, err, want)
		}
	}
}

func TestCheckAcceptsJustTheSolutions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 8).Draw(t, "problem")
		want := solveAll(t, Naive{}, p)
		for _, b := range append(solveAll(t, Bits{}, Problem{N: p.N}), anyBoards(true).Draw(t, "board")) {
			if err := p.Check(b); (err == nil) != containsBoard(want, b) {
				t.Fatalf("%v: got %v", []int(b), err)
			}
		}
	})
}

func TestCheckSaysWhy(t *testing.T) {
	p := Problem{N: 4, Queens: []Square{{0, 1}}, Blocked: []Square{{3, 3}}}
	for _, test := range []struct {
		b     Board
		names string
		wraps error
	}{
		{nil, "nil", ErrInvalid},
		{Board{0}, "has 1 rows, and n = 4", ErrInvalid},
		{Board{1, 3, 0, 4}, "column 4", ErrInvalid},
		{Board{1, 2, Empty, Empty}, "share a diagonal", Conflict{Square{0, 1}, Square{1, 2}, Diagonal}},
		{Board{1, Empty, Empty, 3}, "blocked", Conflict{A: Square{3, 3}, B: Square{3, 3}}},
		{Board{2, 0, 3, 1}, "given queen on (0, 1) is missing", MissingQueenError{Square{0, 1}}},
		{Board{Empty, 3, 0, 2}, "is missing", MissingQueenError{Square{0, 1}}},
		{Board{1, 3, Empty, 2}, "row 2", ErrEmptyRow},
	} {
		err := p.Check(test.b)
		if err == nil || !strings.Contains(err.Error(), test.names) || test.wraps != nil && !errors.Is(err, test.wraps) {
			t.Errorf("%v: got %v, want %q and %v", []int(test.b), err, test.names, test.wraps)
		}
	}
	if err := (Problem{N: 1, Queens: []Square{{1, 0}}}).Check(Board{0}); !errors.Is(err, ErrInvalid) {
		t.Errorf("a queen off the board: got %v", err)
	}
}

func TestProblemConflictsAreTheQueensInSight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := crowdedProblems().Draw(t, "problem")
		var want []Conflict
		for _, q := range p.inReadingOrder(p.Queens) {
			if slices.Contains(p.Blocked, q) {
				want = append(want, Conflict{A: q, B: q})
			}
			for _, step := range []Square{{0, -1}, {-1, 0}, {-1, -1}, {-1, 1}} {
				for far := 1; far < p.N; far++ {
					if s := (Square{q.Row + far*step.Row, q.Col + far*step.Col}); slices.Contains(p.Queens, s) {
						want = append(want, Conflict{s, q, s.LineTo(q)})
						break
					}
				}
			}
		}
		p.Queens = append(p.Queens, Square{-1, 0}, Square{0, p.N}) // which take no part
		if diff := cmp.Diff(want, slices.Collect(p.Conflicts())); diff != "" {
			t.Fatalf("(-want +got):\n%s", diff)
		}
		for first := range p.Conflicts() {
			if first != want[0] {
				t.Fatalf("a second loop starts with %v", first)
			}
			break // the runtime panics if the iterator goes on
		}
	})
}

func TestProblemString(t *testing.T) {
	for want, p := range map[string]Problem{
		"n = 0":                                {},
		"n = 8; queens (3, 3), (4, 1)":         nauck,
		"n = 4; blocked (0, 0)":                {N: 4, Blocked: []Square{{0, 0}}},
		"n = 4; queens (1, 2); blocked (3, 0)": {4, []Square{{1, 2}}, []Square{{3, 0}}},
	} {
		if got := p.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAttacksCountsEveryPair(t *testing.T) {
	for want, b := range map[int]Board{17: {4, 5, 6, 3, 4, 5, 6, 5}, 28: {0, 1, 2, 3, 4, 5, 6, 7}, 0: nil} {
		if got := b.Attacks(); got != want {
			t.Errorf("%v: got %d, want %d", []int(b), got, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		b, want := Board(rapid.SliceOfN(rapid.IntRange(-2, 9), 0, 10).Draw(t, "board")), 0
		for row, col := range b {
			for above := range row {
				isPair := b.hasQueen(row) && b.hasQueen(above)
				want += oneIf(isPair && Square{row, col}.LineTo(Square{above, b[above]}) != "")
			}
		}
		if got := b.Attacks(); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}
