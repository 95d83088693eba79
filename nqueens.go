package nqueens

import (
	"context"
	"errors"
	"fmt"
)

// A Solver is a strategy for finding every solution of a problem.
// Range over one with [Search], and test your own with [CheckSolver].
//
// A solver may add constraints of its own, and so leave some solutions out. It may not ignore a queen's
// attacks: every board that it yields must pass [Problem.Check]. So it cannot place rooks, for example.
type Solver interface {
	// Solve calls yield once for each solution of p, in any order, and never
	// concurrently. Each board is the caller's to keep, change or append to.
	//
	// Solve returns nil when the search ends or yield returns false; having no solution is no error.
	// It returns the context's error soon after ctx is cancelled, even while it finds nothing.
	// For a problem that it cannot take, its error wraps [ErrInvalid] or [ErrTooLarge].
	Solve(ctx context.Context, p Problem, yield func(Board) bool) error
}

// SolverFunc makes a [Solver] of a function.
//
// A variable that the function declares is new for each search, so keep any state of the search there.
// The solver is then safe for concurrent use.
type SolverFunc func(ctx context.Context, p Problem, yield func(Board) bool) error

// Solve calls f. A nil f is [ErrInvalid].
func (f SolverFunc) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	if f == nil {
		return nilSolverError(f)
	}
	return f(ctx, p, yield)
}

// A LendFunc is a [Solver] that may yield one board again and again, with a new solution in it each time.
// Solve copies each board, and [Visit] does not, so a loop over Visit makes no garbage.
//
// The board belongs to the loop until yield returns, and the loop may change it. So do not yield
// the board on which the search works: copy each solution into a second board, and yield that one.
// In every other way, the function keeps to the rules of [Solver].
type LendFunc func(ctx context.Context, p Problem, yield func(Board) bool) error

// Solve calls f, and yields a copy of each board that f lends. A nil f is [ErrInvalid].
func (f LendFunc) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	if f == nil {
		return nilSolverError(f)
	}
	return f(ctx, p, copying(yield))
}

// copying gives yield a board of its own in place of each that is lent.
func copying(yield func(Board) bool) func(Board) bool {
	return func(lent Board) bool {
		own := make(Board, len(lent))
		copy(own, lent)
		return yield(own)
	}
}

func nilSolverError(s Solver) error { return fmt.Errorf("%w: the solver is a nil %T", ErrInvalid, s) }

// The package's errors wrap these; test for them with [errors.Is].
var (
	// ErrInvalid marks bad input, such as a negative size or a square off the board.
	ErrInvalid = errors.New("invalid input")
	// ErrTooLarge marks a size past a documented limit.
	ErrTooLarge = errors.New("too large")
	// ErrNoSolution means that it is proved that no solution exists.
	ErrNoSolution = errors.New("no solution")
	// ErrEmptyRow marks a board with a row that has no queen on it: see [Board.Validate] and [Reader.Answers].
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
