package nqueens

// This file holds the checks that a solver stops when its context ends.

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

func (e *exam) checkCancel(usual []Board, isSteady bool) {
	cancelled, cancel := context.WithCancel(e.ctx)
	cancel()
	got := e.solve(cancelled, ruleCancel, classic(), keepGoing)
	if !errors.Is(got.err, context.Canceled) {
		e.blame(ruleCancel, classic(), fmt.Errorf("returned %v for a cancelled context, not its error", got.err))
	}
	got, _ = e.cancelAtFirstBoard(classic())
	if errors.Is(got.err, context.Canceled) || e.isBroken(ruleCancel) {
		return
	}
	if got.err != nil || isSteady && got.calls < len(usual) {
		e.blame(ruleCancel, classic(), fmt.Errorf("ended early and returned %v, not the context's error", got.err))
		return
	}
	// A solver may poll by work done, and that was little work. This is nearly a million nodes.
	const looksAtStart = 2 // one call each of Err and Done
	long := Problem{N: 12}
	got, looks := e.cancelAtFirstBoard(long)
	if got.err == nil && got.calls > mostKept && looks <= looksAtStart {
		e.blame(ruleCancel, long, errors.New("looked at its context only at the start, and ran on to the end"))
	}
}

func (e *exam) cancelAtFirstBoard(p Problem) (_ attempt, looks int64) {
	ctx, cancel := context.WithCancel(e.ctx)
	defer cancel()
	watched := &watchedContext{Context: ctx}
	got := e.solve(watched, ruleCancel, p, func(int, Board) bool {
		cancel()
		return true
	})
	return got, watched.looks.Load()
}

// checkDeadline catches a solver that looks at its context only when it has a board. Only a clock can tell such a
// solver from one that is clever enough to finish at once. It cannot be stopped either, so the problems grow
// by small steps, and the first that keeps it for long is the last.
func (e *exam) checkDeadline(usualTime time.Duration) {
	const (
		smallest, largest = 10, 24
		leastPatience     = 100 * time.Millisecond
		usualTimes        = 50 // so that a slow solver may look only once in 100,000 nodes
		tries             = 3  // as a busy machine can hold up any solver once
	)
	patience := max(leastPatience, usualTimes*usualTime)
	for n, timesLate := smallest, 0; n <= largest && !e.isBroken(ruleCancel); {
		p, side := nearlyBarren(n)
		switch overrun, takesIt := e.overrun(p); {
		case !takesIt:
			return
		case overrun <= patience:
			n, timesLate = n+1, 0
		case timesLate < tries-1:
			timesLate++
		default:
			e.blame(ruleCancel, Problem{N: n}, fmt.Errorf("with the top left %d×%d squares blocked, ran %v past its "+
				"deadline; look at the context during the search, and not only at each board",
				side, side, overrun.Round(time.Millisecond)))
		}
	}
}

// nearlyBarren returns a problem with a large square blocked in one corner, and the side of that square. It has few
// solutions, and from n = 19 none. It is hard for backtracking in any order, and for Propagate too.
func nearlyBarren(n int) (p Problem, side int) {
	p.N, side = n, (n-1)/2
	for square := range side * side {
		p.Blocked = append(p.Blocked, Square{square / side, square % side})
	}
	return p, side
}

// overrun returns for how long the solver works on p past a deadline, and whether it takes a board of that size.
// A solver that is written for small boards may even panic, so the faults of this run are not counted.
func (e *exam) overrun(p Problem) (_ time.Duration, takesIt bool) {
	const toBegin = 2 * time.Millisecond // a look at the start must find that there is still time
	deadline := time.Now().Add(toBegin)
	ctx, cancel := context.WithDeadline(e.ctx, deadline)
	defer cancel()
	aside := &exam{ctx: e.ctx, solver: e.solver, cutOff: e.cutOff}
	got := aside.solve(&watchedContext{Context: ctx}, ruleCancel, p, keepGoing)
	e.cutOff = aside.cutOff
	return time.Since(deadline), got.ended && (got.err == nil || ctx.Err() != nil)
}

// A watchedContext counts the looks at it. On WebAssembly, each look also lets its deadline's timer run.
type watchedContext struct {
	context.Context
	looks atomic.Int64
}

func (c *watchedContext) Err() error {
	c.looks.Add(1)
	return pollContext(c.Context)
}

func (c *watchedContext) Done() <-chan struct{} {
	_ = c.Err()
	return c.Context.Done()
}
