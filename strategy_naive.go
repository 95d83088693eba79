package nqueens

import "context"

// Naive is the [Solver] that backtracks row by row and checks a square against
// each earlier queen, in O(n) time a square.
//
// It yields in lexicographic order, for n up to [MaxSearch].
type Naive struct{}

// String returns "naive".
func (Naive) String() string { return "naive" }

// Solve implements [Solver].
func (Naive) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return backtrack(ctx, p, yield, walkNaive)
}

func walkNaive(s *search) { placeNaive(s, 0) }

func placeNaive(s *search, row int) {
	if !s.visit(row) {
		return
	}
	for col := 0; col < s.n && !s.stopped; col++ {
		if s.allows(row, col) && attacker(s.board[:row], col) < 0 {
			s.board[row] = col
			placeNaive(s, row+1)
		}
	}
}

// attacker returns the row of the first queen that attacks col in the row below them all, or -1.
func attacker(queens Board, col int) int {
	for row, queen := range queens {
		if distance := len(queens) - row; queen == col || queen == col-distance || queen == col+distance {
			return row
		}
	}
	return -1
}
