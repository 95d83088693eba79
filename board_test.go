package nqueens

import (
	"errors"
	"math"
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

func TestBoardProblem(t *testing.T) {
	if diff := cmp.Diff(Problem{N: 3, Queens: []Square{{0, 2}, {2, 7}}}, Board{2, Empty, 7}.Problem()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
