package nqueens

import (
	"cmp"
	"context"
)

// Propagate is the [Solver] for hard puzzles. It places every queen that is forced, and
// then branches on the row or column that seems to have the least search below it.
// It is the quick way to ask whether a puzzle's solution is unique: stop at the second.
// An empty board is its worst case, where the first solution takes O(n³) time.
//
// It yields in no stated order, for n up to [MaxPropagate], in memory that grows with the free squares.
// It allocates each board, even in [Visit].
type Propagate struct{}

// String returns "propagate".
func (Propagate) String() string { return "propagate" }

// Solve implements [Solver].
func (Propagate) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	var cancelled error // the search itself looks only once in so much work, which can be many boards
	err := searchExact(ctx, p, func(b Board) bool {
		cancelled = pollContext(ctx)
		return cancelled == nil && yield(b)
	})
	return cmp.Or(err, cancelled)
}
