package nqueens

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

type solverFunc func(context.Context, Problem, func(Board) bool) error

func (f solverFunc) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return f(ctx, p, yield)
}

// tampering is Bits, with each board, numbered from 0, passed through a function.
func tampering(tamper func(i int, b Board, yield func(Board) bool) bool) solverFunc {
	return func(ctx context.Context, p Problem, yield func(Board) bool) error {
		i := -1
		return Bits{}.Solve(ctx, p, func(b Board) bool { i++; return tamper(i, b, yield) })
	}
}

// misreading is Bits on a changed problem.
func misreading(change func(*Problem)) solverFunc {
	return func(ctx context.Context, p Problem, yield func(Board) bool) error {
		change(&p)
		return Bits{}.Solve(ctx, p, yield)
	}
}

func TestCheckSolverNamesEachFault(t *testing.T) {
	buffer, arena := make(Board, 8), make(Board, 1<<16)
	for name, test := range map[string]struct {
		solver solverFunc
		want   string
	}{
		"missing board": {tampering(func(i int, b Board, yield func(Board) bool) bool { return i == 40 || yield(b) }), "missed ["},
		"repeated board": {tampering(func(i int, b Board, yield func(Board) bool) bool {
			return yield(slices.Clone(b)) && (i != 7 || yield(b))
		}), "twice"},
		"invalid board": {tampering(func(_ int, b Board, yield func(Board) bool) bool { slices.Sort(b); return yield(b) }), "no solution"},
		"reused buffer": {tampering(func(_ int, b Board, yield func(Board) bool) bool {
			return yield(buffer[:copy(buffer, b)])
		}), "changed after it was yielded"},
		"uncapped neighbours": {tampering(func(i int, b Board, yield func(Board) bool) bool {
			return yield(append(arena[8*i:8*i], b...))
		}), "changed after it was yielded"},
		"stop ignored": {tampering(func(_ int, b Board, yield func(Board) bool) bool { yield(b); return true }), "was called again"},
		"panic":        {tampering(func(int, Board, func(Board) bool) bool { panic("oops") }), "panic: oops"},
		"cancellation ignored": {func(ctx context.Context, p Problem, yield func(Board) bool) error {
			return Bits{}.Solve(context.WithoutCancel(ctx), p, yield)
		}, "for a cancelled context"},
		"cancellation seen only at the start": {func(ctx context.Context, p Problem, yield func(Board) bool) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return Bits{}.Solve(context.WithoutCancel(ctx), p, yield)
		}, "only at the start"},
		"cancellation hidden": {func(ctx context.Context, p Problem, yield func(Board) bool) error {
			err := errors.Join(p.Validate(), ctx.Err())
			_ = Bits{}.Solve(ctx, p, yield)
			return err
		}, "ended early"},
		"blocked squares ignored": {misreading(func(p *Problem) { p.Blocked = nil }), `"avoids blocked squares"`},
		"given queens ignored":    {misreading(func(p *Problem) { p.Queens = nil }), `"keeps given queens"`},
		"problem changed":         {misreading(func(p *Problem) { slices.Reverse(p.Queens) }), "changed the problem"},
		"bad input accepted":      {misreading(func(p *Problem) { p.N = max(p.N, 0) }), "not ErrInvalid"},
	} {
		if err := CheckSolver(t.Context(), test.solver); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want an error with %q", name, err, test.want)
		}
	}
}

func TestCheckSolverAsksForNoOrder(t *testing.T) {
	backwards := solverFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
		all, err := collect(ctx, Bits{}, p, slices.Clone)
		for _, b := range slices.Backward(all) {
			if !yield(b) {
				break
			}
		}
		return err
	})
	if err := CheckSolver(t.Context(), backwards); err != nil {
		t.Error(err)
	}
}

func TestCheckSolverBlamesNoSolverForItsOwnInput(t *testing.T) {
	if err := CheckSolver(cancelledAfter(5), Bits{}); err != context.Canceled {
		t.Errorf("cancelled: got %v, want context.Canceled alone", err)
	}
	if err := CheckSolver(t.Context(), nil); !errors.Is(err, ErrInvalid) {
		t.Errorf("nil solver: got %v, want ErrInvalid", err)
	}
}
