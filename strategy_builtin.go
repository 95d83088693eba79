package nqueens

// This file holds all the code that asks which type a Solver has.
//
// It goes by the very type, and never by a method. A type that embeds a built-in solver
// inherits every method of that solver, but may have a Solve of its own, which must be called.

import (
	"context"
	"reflect"
)

// The traits of a solver are what its type tells of it. Of a type that the package does not know, they are all zero.
type traits struct {
	lend       LendFunc // yields what Solve yields, without copying; nil if the solver cannot lend
	isSound    bool     // every board that it yields is a solution
	reachesAll bool     // it yields every solution
}

func traitsOf(s Solver) traits {
	complete := func(lend LendFunc) traits { return traits{lend: lend, isSound: true, reachesAll: true} }
	switch s := usable(s).(type) {
	case auto:
		return complete(lendingWalk(walkAuto))
	case Naive:
		return complete(lendingWalk(walkNaive))
	case Sets:
		return complete(lendingWalk(walkSets))
	case Bits:
		return complete(lendingWalk(walkBits))
	case Forward:
		return complete(lendingWalk(s.walk))
	case Split:
		return complete(lendSplit)
	case Propagate:
		return complete(nil)
	case Rule:
		return traits{lend: lendingWalk(s.walk), isSound: true, reachesAll: s == nil}
	case LendFunc:
		return traits{lend: s}
	case Parallel:
		t := traitsOf(s.Solver)
		if t.lend != nil {
			t.lend = func(ctx context.Context, p Problem, yield func(Board) bool) error {
				return s.run(ctx, p, asInner(s.Solver, true), yield)
			}
		}
		return t
	}
	return traits{}
}

// usable returns a Solver that does what s does, and can be called without a panic: the default solver for nil,
// a solver that only returns an error for a nil pointer, and a built-in solver itself for a pointer to one.
func usable(s Solver) Solver {
	if s == nil {
		return auto{}
	}
	pointer := reflect.ValueOf(s)
	if pointer.Kind() != reflect.Pointer {
		return s
	}
	// A Solve that is declared on the pointer may be able to take nil. One that is declared on the value cannot.
	if pointer.IsNil() && pointer.Type().Elem().Implements(reflect.TypeFor[Solver]()) {
		return SolverFunc(func(context.Context, Problem, func(Board) bool) error { return nilSolverError(s) })
	}
	switch s.(type) {
	case *Naive, *Sets, *Bits, *Forward, *Split, *Propagate, *Rule, *LendFunc, *Parallel:
		return pointer.Elem().Interface().(Solver)
	}
	return s
}

// lending returns a function that yields what s yields, and lends the boards if s can.
func lending(s Solver) SolverFunc {
	if lend := traitsOf(s).lend; lend != nil {
		return SolverFunc(lend)
	}
	return usable(s).Solve
}

// Solve implements [Solver]. A negative number of workers is [ErrInvalid].
func (s Parallel) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return s.run(ctx, p, asInner(s.Solver, false), yield)
}

// asInner prepares s to run in a Parallel. It must be able to lend, if it is asked to.
func asInner(s Solver, lends bool) innerSolver {
	s = usable(s)
	solve, known := SolverFunc(s.Solve), traitsOf(s)
	if lends {
		solve = SolverFunc(known.lend)
	}
	if !known.isSound {
		solve = spotChecked(solve)
	}
	tryUncut := func(ctx context.Context, p Problem, workers int, yield func(Board) bool) (bool, error) {
		switch s := s.(type) {
		case Parallel:
			if s.Workers != 1 {
				return true, solve(ctx, p, yield)
			}
		case auto:
			if workers <= mostWorkersOutrun && repaysSorting(p.allowedSquares()) {
				return true, solve(ctx, p, yield)
			}
		case Split:
			if plan := splitPlan(ctx, p); plan != nil {
				if !lends {
					yield = copying(yield)
				}
				return true, lendListed(ctx, plan, p.allowedSquares(), workers, yield)
			}
		}
		return false, nil
	}
	return innerSolver{solve, lends, tryUncut}
}

// Without AVX2, sorting a whole board is faster than backtracking on up to this many cores.
// A piece is too small to sort, so Parallel then leaves the board whole.
const mostWorkersOutrun = 4
