package nqueens

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// anyBoards draws boards with empty rows, attacks and, if wild, columns out of range.
func anyBoards(wild bool) *rapid.Generator[Board] {
	return rapid.Custom(func(t *rapid.T) Board {
		n := rapid.IntRange(1, 9).Draw(t, "n")
		column := rapid.IntRange(Empty, n-1)
		if wild {
			column = rapid.OneOf(column, column, column, rapid.Int(), rapid.Just(n))
		}
		return rapid.SliceOfN(column, n, n).Draw(t, "columns")
	})
}

func TestBoardDrawing(t *testing.T) {
	for _, test := range []struct {
		b               Board
		compact, spaced string
	}{
		{nil, "", ""},
		{Board{0}, "Q", "Q"},
		{Board{1, 3, 0, 2}, ".Q..\n...Q\nQ...\n..Q.", ". Q . .\n. . . Q\nQ . . .\n. . Q ."},
		{Board{Empty, 1}, "..\n.Q", ". .\n. Q"},
		{Board{2, 0}, "2 0", "2 0"},
		{Board{0, math.MinInt32}, "0 -2147483648", "0 -2147483648"},
	} {
		if diff := cmp.Diff([]string{test.compact, test.spaced}, []string{test.b.String(), test.b.Spaced()}); diff != "" {
			t.Errorf("%v (-want +got):\n%s", []int(test.b), diff)
		}
	}
}

func TestRowsShowEachQueen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := anyBoards(true).Draw(t, "board")
		want := make([]string, len(b))
		for row, col := range b {
			marks := []byte(strings.Repeat(".", len(b)))
			if 0 <= col && col < len(b) {
				marks[col] = 'Q'
			}
			want[row] = string(marks)
		}
		if diff := cmp.Diff(want, b.Rows()); diff != "" {
			t.Fatalf("(-want +got):\n%s", diff)
		}
	})
}

func TestHugeBoardsDrawInLinearSpace(t *testing.T) {
	if got := len(make(Board, 100).String()); got != 100*101-1 {
		t.Errorf("100 rows take %d bytes, want a grid", got)
	}
	if got := len(make(Board, 101).String()); got != 2*101-1 {
		t.Errorf("101 rows take %d bytes, want a list", got)
	}
	huge := make(Board, 1_000_000) // a terabyte, if each row had its own bytes
	if rows := huge.Rows(); len(rows[999_999]) != len(huge) || rows[999_999][0] != 'Q' {
		t.Errorf("the last row is wrong")
	}
}

func TestBoardValidate(t *testing.T) {
	for _, test := range []struct {
		b       Board
		want    string
		invalid bool
	}{
		{Board{}, "", false},
		{Board{1, 3, 0, 2}, "", false},
		{nil, "invalid input: the board is nil", true},
		{Board{1, 4, 0, 2}, "invalid input: row 1 has column 4, and the last is 3", true},
		{Board{1, 3, Empty, 2}, "row 2 has no queen", false},
		{Board{1, 3, 1, Empty}, "queens on (0, 1) and (2, 1) share a column", false},
		{Board{2, 1, 3, 0}, "queens on (0, 2) and (1, 1) share an antidiagonal", false},
		{Board{7, 5, 2, 4, 6, 0, 3, 1}, "queens on (0, 7) and (3, 4) share an antidiagonal", false},
		{Board{0, Empty, 2}, "queens on (0, 0) and (2, 2) share a diagonal", false},
	} {
		got, err := "", test.b.Validate()
		if err != nil {
			got = err.Error()
		}
		if got != test.want || errors.Is(err, ErrInvalid) != test.invalid {
			t.Errorf("%v: got %q, want %q (ErrInvalid: %t)", []int(test.b), got, test.want, test.invalid)
		}
	}
}

func TestEachFaultOfABoardMatchesOneError(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		err := anyBoards(true).Draw(t, "board").Validate()
		matches := oneIf(errors.Is(err, ErrInvalid)) + oneIf(errors.As(err, new(Conflict))) + oneIf(errors.Is(err, ErrEmptyRow))
		if matches != oneIf(err != nil) {
			t.Fatalf("%v matches %d kinds of error", err, matches)
		}
	})
}

func TestBoardProblem(t *testing.T) {
	if diff := cmp.Diff(Problem{N: 3, Queens: []Square{{0, 2}, {2, 7}}}, Board{2, Empty, 7}.Problem()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestConflictsAreTheQueensInSight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := anyBoards(true).Draw(t, "board")
		var want []Conflict
		for row, col := range b {
			for i, step := range []int{0, -1, 1} {
				for r, c := row-1, col+step; b.hasQueen(row) && r >= 0 && c >= 0 && c < len(b); r, c = r-1, c+step {
					if b[r] == c {
						want = append(want, Conflict{Square{r, c}, Square{row, col}, []Line{Column, Diagonal, Antidiagonal}[i]})
						break
					}
				}
			}
		}
		if diff := cmp.Diff(want, slices.Collect(b.Conflicts())); diff != "" {
			t.Fatalf("(-want +got):\n%s", diff)
		}
		var first Conflict
		if b.checkRange() == nil && (errors.As(b.Validate(), &first) != (want != nil) || want != nil && first != want[0]) {
			t.Fatalf("Validate = %v, with the conflicts %v", b.Validate(), want)
		}
	})
}

func TestProblemValidate(t *testing.T) {
	for _, test := range []struct {
		p     Problem
		want  error
		names string
	}{
		{Problem{}, nil, ""},
		{Problem{N: MaxSize}, nil, ""},
		{Problem{N: 2, Queens: []Square{{0, 0}, {1, 1}}, Blocked: []Square{{0, 0}}}, nil, ""},
		{Problem{N: -3}, ErrInvalid, "n = -3"},
		{Problem{N: MaxSize + 1}, ErrTooLarge, "n = 100000001, and the limit is 100000000"},
		{Problem{N: 4, Queens: []Square{{4, 0}}}, ErrInvalid, "queen (4, 0) is off the 4×4 board"},
		{Problem{N: 4, Blocked: []Square{{0, -1}}}, ErrInvalid, "blocked square (0, -1)"},
	} {
		if err := test.p.Validate(); !errors.Is(err, test.want) || err != nil && !strings.Contains(err.Error(), test.names) {
			t.Errorf("%+v: got %v, want %v naming %q", test.p, err, test.want, test.names)
		}
	}
}

// publishedFundamental is OEIS A002562: the solutions up to symmetry, by n, with 1 for n = 0.
var publishedFundamental = []int{1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955}

func TestRotateAndMirror(t *testing.T) {
	b := Board{1, Empty, 0}
	turned, err := b.Rotate()
	if diff := cmp.Diff([]Board{{0, 2, Empty}, {1, Empty, 2}}, []Board{turned, b.Mirror()}); diff != "" || err != nil {
		t.Errorf("error %v; (-want +got):\n%s", err, diff)
	}
	var c Conflict
	if _, err := (Board{1, 0, 1}).Canonical(); !errors.Is(err, ErrInvalid) || !errors.As(err, &c) || c != (Conflict{Square{0, 1}, Square{2, 1}, Column}) {
		t.Errorf("two queens in a column: got %v", err)
	}
	if _, err := (Board{0, 5}).Rotate(); !errors.Is(err, ErrInvalid) {
		t.Errorf("a column out of range: got %v", err)
	}
}

func TestImagesShareTheirSymmetries(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := anyBoards(false).Draw(t, "board")
		for c := range slices.Values(slices.Collect(b.Conflicts())) {
			b[c.B.Row] = Empty
		}
		want, err := b.Symmetries()
		if err != nil || !containsBoard(want, b) || 8%len(want) != 0 {
			t.Fatalf("Symmetries = %v, %v", want, err)
		}
		for _, image := range want {
			got, _ := image.Symmetries()
			canonical, _ := image.Canonical()
			if !cmp.Equal(want, got) || !slices.Equal(canonical, slices.MinFunc(want, slices.Compare)) {
				t.Fatalf("%v has the images %v, the first %v", []int(image), got, []int(canonical))
			}
		}
	})
}
