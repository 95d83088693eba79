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

// MaxSearch is the largest n for the searches that go row by row:
// [Solutions], [Naive], [Sets], [Bits] and their kin.
const MaxSearch = 64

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
