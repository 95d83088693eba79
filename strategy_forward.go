package nqueens

import (
	"context"
	"math/bits"
	"slices"
)

// Forward is the [Solver] that uses forward checking. Placing a queen strikes out the squares that
// she attacks in the unfilled rows, and if a row is left with none she comes off at once.
// So where [Naive], [Sets] and [Bits] make each node of the tree cheaper, it makes the tree smaller.
//
// It takes n up to [MaxSearch]. Without FewestFirst, it yields in lexicographic order.
type Forward struct {
	// FewestFirst fills next the row with the fewest squares left, and the upper on a tie.
	// That is the rule of minimum remaining values: it meets dead ends sooner still.
	FewestFirst bool
}

// String returns "forward", or with FewestFirst, "fewest".
func (f Forward) String() string {
	if f.FewestFirst {
		return "fewest"
	}
	return "forward"
}

// Solve implements [Solver].
func (f Forward) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return backtrack(ctx, p, yield, f.walk)
}

func (f Forward) walk(s *search) { f.place(s, 0, s.allowed) }

// left has, for each row, a bit for each square that is not struck out. A filled row keeps its queen's.
func (f Forward) place(s *search, queens int, left []uint64) {
	if !s.visit(queens) {
		return
	}
	row := f.nextRow(s.board, left)
	after := make([]uint64, s.n, MaxSearch) // a constant capacity keeps it off the heap
	for squares := left[row]; squares != 0 && !s.stopped; squares &= squares - 1 {
		s.board[row] = bits.TrailingZeros64(squares)
		copy(after, left)
		placeQueen(after, Square{row, s.board[row]})
		if !slices.Contains(after, 0) {
			f.place(s, queens+1, after)
		}
	}
	s.board[row] = Empty
}

// nextRow chooses one of the rows of b that have no queen.
func (f Forward) nextRow(b Board, left []uint64) int {
	best := slices.Index(b, Empty)
	if !f.FewestFirst {
		return best
	}
	for row := best + 1; row < len(b); row++ {
		if b[row] == Empty && bits.OnesCount64(left[row]) < bits.OnesCount64(left[best]) {
			best = row
		}
	}
	return best
}
