package nqueens

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
)

// CheckSolver holds s to the contract of [Solver], on boards of up to 8 rows
// (and one of 12, if it runs through those without noticing a cancellation).
// It returns nil, or one error for each broken rule, joined; or the context's
// error if ctx ends first. It asks for no order, and does not depend on the clock.
//
// The rules: each solution is yielded once, and nothing else is; given queens
// and blocked squares are respected; the problem is not changed; a yielded board
// shares no memory with another or with the search; the search ends when yield
// returns false or the context is cancelled; and bad input is [ErrInvalid].
func CheckSolver(ctx context.Context, s Solver) error {
	if s == nil {
		return fmt.Errorf("%w: the solver is nil", ErrInvalid)
	}
	rules := []struct {
		name  string
		check func(context.Context, Solver) error
	}{
		{"yields each solution once", checkOn(plainProblems())},
		{"keeps given queens", checkOn(givenProblems())},
		{"avoids blocked squares", checkOn(blockedProblems())},
		{"gives each board away", checkOwnership},
		{"stops when told", checkStop},
		{"stops when cancelled", checkCancel},
		{"refuses bad input", checkBadInput},
	}
	var broken []error
	for _, rule := range rules {
		err := catchPanic(func() error { return rule.check(ctx, s) })
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			broken = append(broken, fmt.Errorf("broken rule %q: %w", rule.name, err))
		}
	}
	return errors.Join(broken...)
}

func catchPanic(check func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return check()
}

// classic has enough solutions to stop in the middle of.
func classic() Problem { return Problem{N: 8} }

func plainProblems() []Problem {
	// The small ones come again last, to show state left over from an earlier call.
	return []Problem{{N: 0}, {N: 1}, {N: 2}, {N: 3}, {N: 4}, {N: 5}, {N: 6}, {N: 7}, {N: 8}, {N: 1}, {N: 4}}
}

func givenProblems() []Problem {
	return []Problem{
		{N: 8, Queens: []Square{{3, 3}, {4, 1}}},
		{N: 7, Queens: []Square{{6, 2}}},
		{N: 5, Queens: []Square{{0, 1}, {0, 1}}},
		{N: 4, Queens: []Square{{0, 1}, {1, 3}, {2, 0}, {3, 2}}},
		{N: 5, Queens: []Square{{1, 0}, {1, 3}}},
		{N: 5, Queens: []Square{{0, 2}, {4, 2}}},
		{N: 5, Queens: []Square{{0, 0}, {3, 3}}},
		{N: 5, Queens: []Square{{0, 3}, {2, 1}}},
	}
}

func blockedProblems() []Problem {
	return []Problem{
		{N: 1, Blocked: []Square{{0, 0}}},
		{N: 4, Blocked: []Square{{0, 1}, {0, 1}}},
		{N: 7, Blocked: []Square{{0, 0}, {1, 4}, {3, 3}, {6, 5}}},
		{N: 8, Queens: []Square{{2, 4}}, Blocked: []Square{{3, 4}, {7, 2}, {0, 1}}},
		{N: 5, Queens: []Square{{2, 2}}, Blocked: []Square{{2, 2}}},
	}
}

// collect gathers what s yields for p, through keep.
// It cuts off a solver that yields more boards than any problem here has.
func collect(ctx context.Context, s Solver, p Problem, keep func(Board) Board) ([]Board, error) {
	var boards []Board
	err := s.Solve(ctx, p, func(b Board) bool {
		boards = append(boards, keep(b))
		return len(boards) < 1000
	})
	return boards, err
}

func checkOn(problems []Problem) func(context.Context, Solver) error {
	return func(ctx context.Context, s Solver) error {
		for _, p := range problems {
			if err := checkSolutions(ctx, s, p); err != nil {
				return fmt.Errorf("%+v: %w", p, err)
			}
		}
		return nil
	}
}

func checkSolutions(ctx context.Context, s Solver, p Problem) error {
	lent := Problem{p.N, slices.Clone(p.Queens), slices.Clone(p.Blocked)}
	got, err := collect(ctx, s, lent, slices.Clone)
	if err != nil {
		return fmt.Errorf("returned an error: %w", err)
	}
	if !slices.Equal(lent.Queens, p.Queens) || !slices.Equal(lent.Blocked, p.Blocked) {
		return errors.New("changed the problem")
	}
	want, err := collect(ctx, Naive{}, p, slices.Clone)
	if err != nil {
		return err
	}
	for i, b := range got {
		switch err := b.Validate(); {
		case err != nil:
			return fmt.Errorf("yielded %v, which is no solution: %w", []int(b), err)
		case !containsBoard(want, b):
			return fmt.Errorf("yielded %v, which does not fit the problem", []int(b))
		case containsBoard(got[:i], b):
			return fmt.Errorf("yielded %v twice", []int(b))
		}
	}
	for _, b := range want {
		if !containsBoard(got, b) {
			return fmt.Errorf("missed %v", []int(b))
		}
	}
	return nil
}

func containsBoard(boards []Board, b Board) bool {
	return slices.ContainsFunc(boards, func(other Board) bool { return slices.Equal(other, b) })
}

// checkOwnership stamps each board, and its spare capacity, with a mark of its own.
// A mark that changes shows shared memory; so does a search that goes astray.
func checkOwnership(ctx context.Context, s Solver) error {
	untouched, err := collect(ctx, s, classic(), slices.Clone)
	if err != nil {
		return err
	}
	var copies []Board
	stamped, err := collect(ctx, s, classic(), func(b Board) Board {
		copies = append(copies, slices.Clone(b))
		b = b[:cap(b)]
		for i := range b {
			b[i] = -len(copies)
		}
		return b
	})
	if err != nil {
		return err
	}
	for i, b := range stamped {
		if slices.ContainsFunc(b, func(mark int) bool { return mark != -(i + 1) }) {
			return fmt.Errorf("board %d changed after it was yielded", i+1)
		}
	}
	if slices.ContainsFunc(untouched, func(b Board) bool { return !containsBoard(copies, b) }) {
		return errors.New("changing a yielded board disturbed the search")
	}
	return nil
}

func checkStop(ctx context.Context, s Solver) error {
	for _, limit := range []int{1, 2, 5, 50} {
		calls := 0
		err := s.Solve(ctx, classic(), func(Board) bool { calls++; return calls < limit })
		if calls > limit {
			return fmt.Errorf("yield returned false at board %d, and was called again", limit)
		}
		if err != nil {
			return fmt.Errorf("returned an error, not nil: %w", err)
		}
	}
	return nil
}

func checkCancel(ctx context.Context, s Solver) error {
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := collect(cancelled, s, classic(), slices.Clone); !errors.Is(err, context.Canceled) {
		return fmt.Errorf("returned %v for a cancelled context, not its error", err)
	}
	all, err := collect(ctx, s, classic(), slices.Clone)
	if err != nil {
		return err
	}
	boards, _, err := cancelAtFirstBoard(ctx, s, classic())
	if errors.Is(err, context.Canceled) {
		return nil
	} else if boards < len(all) || err != nil {
		return fmt.Errorf("ended early and returned %v, not the context's error", err)
	}
	// A solver may poll by work done, and that was little work. This is nearly a million nodes.
	if _, looks, err := cancelAtFirstBoard(ctx, s, Problem{N: 12}); err == nil && looks <= 2 {
		return errors.New("looked at its context only at the start, and ran on to the end of n = 12")
	}
	return nil
}

func cancelAtFirstBoard(ctx context.Context, s Solver, p Problem) (boards int, looks int64, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watched := &watchedContext{Context: ctx}
	err = s.Solve(watched, p, func(Board) bool { boards++; cancel(); return boards < 100_000 })
	return boards, watched.looks.Load(), err
}

// A watchedContext counts the looks at it.
type watchedContext struct {
	context.Context
	looks atomic.Int64
}

func (c *watchedContext) Err() error            { c.looks.Add(1); return c.Context.Err() }
func (c *watchedContext) Done() <-chan struct{} { c.looks.Add(1); return c.Context.Done() }

func checkBadInput(ctx context.Context, s Solver) error {
	for _, p := range []Problem{{N: -1}, {N: 4, Queens: []Square{{4, 0}}}, {N: 4, Blocked: []Square{{0, -1}}}} {
		if boards, err := collect(ctx, s, p, slices.Clone); len(boards) > 0 || !errors.Is(err, ErrInvalid) {
			return fmt.Errorf("%+v: yielded %d boards and returned %v, not ErrInvalid", p, len(boards), err)
		}
	}
	return nil
}
