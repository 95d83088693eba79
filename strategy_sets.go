package nqueens

import "context"

// Sets is the [Solver] that backtracks row by row and looks a square up in sets
// of taken columns and diagonals, in O(1) time a square.
//
// It yields in lexicographic order, for n up to [MaxSearch].
type Sets struct{}

// String returns "sets".
func (Sets) String() string { return "sets" }

// Solve implements [Solver].
func (Sets) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return backtrack(ctx, p, yield, walkSets)
}

// takenLines holds dense sets: with maps, the search is slower than Naive.
type takenLines struct {
	cols         [MaxSearch]bool
	diags, antis [2 * MaxSearch]bool
}

func walkSets(s *search) { placeSets(s, 0, new(takenLines)) }

func placeSets(s *search, row int, taken *takenLines) {
	if !s.visit(row) {
		return
	}
	for col := 0; col < s.n && !s.stopped; col++ {
		diag, anti := row-col+MaxSearch, row+col
		if !taken.cols[col] && !taken.diags[diag] && !taken.antis[anti] && s.allows(row, col) {
			s.board[row] = col
			taken.cols[col], taken.diags[diag], taken.antis[anti] = true, true, true
			placeSets(s, row+1, taken)
			taken.cols[col], taken.diags[diag], taken.antis[anti] = false, false, false
		}
	}
}
