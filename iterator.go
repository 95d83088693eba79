package nqueens

import (
	"context"
	"fmt"
	"iter"
	"slices"
)

// Solutions yields every solution for n queens, in lexicographic order.
// It is lazy: the search runs little further than the loop asks, on the caller's goroutine.
//
// Each board is the caller's, and has memory of its own. [Visit] is faster, and so is [Split].
// From n = 36 or so even the first board in order can be slow to find. For any one
// board, use [Construct] or [Random]; for their number, use [Count].
//
// Solutions is for sizes that the program chose: it panics if n is negative or
// above [MaxSearch]. For a user's size, a deadline or a puzzle, use [Search].
func Solutions(n int) iter.Seq[Board] {
	if err := checkSize(n, MaxSearch); err != nil {
		panic(err)
	}
	return func(yield func(Board) bool) {
		// The size is checked and the context never ends, so there is no error.
		_ = auto{}.Solve(context.Background(), Problem{N: n}, yield)
	}
}

// Search lazily yields the solutions that s finds for p. A nil s is the fastest
// solver that keeps lexicographic order, for n up to [MaxSearch]. Each board is the caller's to keep.
//
// If p is refused or ctx is cancelled, Search yields that error once, last, with a nil board.
func Search(ctx context.Context, s Solver, p Problem) iter.Seq2[Board, error] {
	s = orDefault(s)
	return func(yield func(Board, error) bool) {
		wanted := true // guards the loop against a solver that goes on after a stop
		err := s.Solve(ctx, p, func(b Board) bool {
			wanted = wanted && yield(b, nil)
			return wanted
		})
		if err != nil && wanted {
			yield(nil, err)
		}
	}
}

// Visit is [Search], but lends each board: it is good until the loop goes on, and needs [slices.Clone] to be kept.
// The loop may change it, and that does the search no harm.
//
// It takes any solver. With this package's own it allocates nothing for each board, except for the boards of the
// exact search: those of [Propagate], and of the default solver and [Split] on a tight puzzle above n = 16.
func Visit(ctx context.Context, s Solver, p Problem) iter.Seq2[Board, error] {
	return Search(ctx, lending(s), p)
}

// lending returns a function that yields what s yields, and lends the boards if s can.
func lending(s Solver) SolverFunc {
	switch s := byValue(s).(type) {
	case auto:
		return lendingWalk(walkAuto)
	case Naive:
		return lendingWalk(walkNaive)
	case Sets:
		return lendingWalk(walkSets)
	case Bits:
		return lendingWalk(walkBits)
	case Forward:
		return lendingWalk(s.walk)
	case Rule:
		return lendingWalk(s.walk)
	case Split:
		return lendSplit
	case Parallel:
		return func(ctx context.Context, p Problem, yield func(Board) bool) error {
			return s.run(ctx, p, pieceSolver{solve: lending(s.Solver), lends: true}, yield)
		}
	}
	return s.Solve
}

// SearchAfter is like [Search] with a nil solver, but yields only the boards that
// come after the given one in lexicographic order, without searching those before it.
// Pass the last board of a page to get the next page.
//
// A nil after starts at the beginning. Any other needs p.N rows, but need not be a solution.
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
