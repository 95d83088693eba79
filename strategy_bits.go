package nqueens

import (
	"context"
	"math/bits"
)

// Bits is the [Solver] that backtracks row by row and keeps the attacked squares
// of a row in three bitmasks, so that it finds all the safe ones in O(1) time.
//
// It yields in lexicographic order, for n up to [MaxSearch].
type Bits struct{}

// String returns "bits".
func (Bits) String() string { return "bits" }

// Solve implements [Solver].
func (Bits) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return backtrack(ctx, p, yield, walkBits)
}

func walkBits(s *search) { placeBits(s, 0, 0, 0, 0) }

// Bit c of each mask is set if a queen above attacks column c of this row.
// One row down, a diagonal's attack moves one column aside.
func placeBits(s *search, row int, cols, diags, antis uint64) {
	if !s.visit(row) {
		return
	}
	for safe := s.allowed[row] &^ (cols | diags | antis); safe != 0 && !s.stopped; safe &= safe - 1 {
		queen := safe & -safe
		s.board[row] = bits.TrailingZeros64(queen)
		placeBits(s, row+1, cols|queen, (diags|queen)<<1, (antis|queen)>>1)
	}
}
