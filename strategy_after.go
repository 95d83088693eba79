package nqueens

import (
	"context"
	"fmt"
	"iter"
	"slices"
)

// SearchAfter is like [Search] with a nil solver, but yields only the boards that
// come after the given one in lexicographic order, without searching those before it.
// Pass the last board of a page to get the next page.
//
// If after is nil, the search starts at the beginning. Otherwise after needs p.N rows, but need not be a solution.
func SearchAfter(ctx context.Context, p Problem, after Board) iter.Seq2[Board, error] {
	if after == nil {
		return Search(ctx, nil, p)
	}
	return Search(ctx, cursor(slices.Clone(after)), p)
}

// A cursor is the Solver of the boards that come after it.
type cursor Board

func (after cursor) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	s, err := newSearch(ctx, p, yield)
	if err != nil {
		return err
	}
	if len(after) != p.N {
		return fmt.Errorf("%w: the board to go on from has %d rows, and n = %d", ErrInvalid, len(after), p.N)
	}
	if err := Board(after).checkRange(); err != nil {
		return err
	}
	if p.N > 0 { // so that sorting is judged by the boards that are left
		s.allowed[0] &^= lowBits(max(after[0], 0))
	}
	walkOrSort(s, func(s *search) { newPruner(s).placeAfter(s.allowed, Board(after)) })
	return s.err
}
