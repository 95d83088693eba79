package nqueens

import (
	"context"
	"errors"
	"fmt"
)

// A Solver is a strategy for finding every solution of a problem.
// Range over one with [Search], and test your own with [CheckSolver].
type Solver interface {
	// Solve calls yield once for each solution of p, in any order, and never
	// concurrently. Each board is the caller's to keep, change or append to.
	//
	// It returns nil when the search ends or yield returns false, the context's
	// error soon after ctx is cancelled, and an error that wraps [ErrInvalid] or
	// [ErrTooLarge] for a problem it cannot take. Having no solution is no error.
	Solve(ctx context.Context, p Problem, yield func(Board) bool) error
}

// SolverFunc makes a [Solver] of a function. What the function declares is new for each call,
// so it is the place for a [Rule] or a search that keeps state: [Parallel] calls it once for each piece.
type SolverFunc func(ctx context.Context, p Problem, yield func(Board) bool) error

// Solve calls f.
func (f SolverFunc) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return f(ctx, p, yield)
}

// The package's errors wrap these; test for them with [errors.Is].
var (
	// ErrInvalid marks bad input, such as a negative size or a square off the board.
	ErrInvalid = errors.New("invalid input")
	// ErrTooLarge marks a size past a documented limit.
	ErrTooLarge = errors.New("too large")
	// ErrNoSolution means that it is proved that no solution exists.
	ErrNoSolution = errors.New("no solution")
	// ErrEmptyRow marks a board whose only fault is that it is not full: see [Board.Validate].
	ErrEmptyRow = errors.New("no queen")
)

const (
	// MaxSize is the largest n of any [Problem].
	MaxSize = 100_000_000
	// MaxSearch is the largest n for the searches that go row by row:
	// [Solutions], [Naive], [Sets], [Bits] and their kin.
	MaxSearch = 64
	// MaxCount is the largest n at which a [Counter] counts an empty board, or keeps a checkpoint.
	MaxCount = 30
	// MaxPropagate is the largest n for [Propagate], and at which a [Counter] counts a puzzle.
	MaxPropagate = 1000
	// MaxEstimate is the largest n for [Counter.Estimate].
	MaxEstimate = 4000
	// MaxComplete is the largest n for [Complete].
	MaxComplete = 10_000_000
)

// pollInterval is the number of nodes between looks at the context: under a millisecond's work.
const pollInterval = 1024

// checkSize refuses an n outside 0..limit.
func checkSize(n, limit int) error {
	switch {
	case n < 0:
		return fmt.Errorf("%w: n = %d is negative", ErrInvalid, n)
	case n > limit:
		return fmt.Errorf("%w: n = %d, and the limit is %d", ErrTooLarge, n, limit)
	}
	return nil
}
