package nqueens

import (
	"context"
	"iter"
)

// Solutions yields every solution for n queens, in lexicographic order: by the column of the first row's queen,
// then by that of the second row's, and so on. It is lazy: it searches as the loop goes, on the caller's
// goroutine, and stops when the loop does. Each board is the caller's to keep.
//
// From about n = 36, even the first board in this order can be slow to find. For any one
// solution, use [Construct] or [Random]; for the number of solutions, use [Count].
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

// Search lazily yields the solutions that s finds for p. Each board is the caller's to keep.
//
// If s is nil, Search uses the default solver, as [Solutions] does. That solver yields the same boards in the same
// order as [Bits], for n up to [MaxSearch], and is often many times as fast.
// A solver that is a nil pointer or a nil [SolverFunc] is not the default, and is refused with [ErrInvalid].
//
// If s or p is refused, or ctx is cancelled, Search yields the error once, last, with a nil board.
func Search(ctx context.Context, s Solver, p Problem) iter.Seq2[Board, error] {
	s = usable(s)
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

// Visit is like [Search], but only lends each board to the loop, and may then use it again for the next solution.
// The loop may change the board, and needs [slices.Clone] to keep it.
//
// Visit takes any solver. With a [LendFunc] it allocates nothing for each board, and the same holds for this
// package's own solvers, except on the hard puzzles for which they search as [Propagate] does.
func Visit(ctx context.Context, s Solver, p Problem) iter.Seq2[Board, error] {
	return Search(ctx, lending(s), p)
}
