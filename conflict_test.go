package nqueens

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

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
