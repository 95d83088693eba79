package nqueens

// This file holds the two ways in which work is cut short: by its context, and by a budget.

import (
	"context"
	"math"
	"runtime"
)

// pollContext returns ctx.Err(). Every loop that works until ctx ends must ask through it.
//
// WebAssembly has one thread and no preemption, so the timer or the goroutine that would
// cancel ctx can run only if the loop makes way. Elsewhere the test compiles to nothing.
func pollContext(ctx context.Context) error {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
	return ctx.Err()
}

// pollInterval is the number of nodes of a search tree between looks at the context: under a millisecond's work.
const pollInterval = 1024

// A budget is how much work a search may do before it stops, undecided. Work is counted
// and never timed, so a search with a budget goes the same way on every machine.
type budget int64

// unlimited is a budget that no search uses up. It leaves room to add the work already done.
const unlimited budget = math.MaxInt64 / 2

// A verdict is what a search has to show for its budget.
type verdict int8

const (
	undecided  verdict = iota // the budget ran out, or the context ended
	solved                    // it has found a solution
	impossible                // it has proved that there is no solution, or none but those already found
)

// stepsPerPoll is the work between looks at the context: well under a millisecond's.
const stepsPerPoll = 1 << 13

// A workMeter counts work, in steps of at most a few cache misses.
// It polls a context once in so many steps, and keeps its error.
type workMeter struct {
	ctx    context.Context
	spent  budget
	polled budget // what had been spent at the last poll that found no error
	err    error
}

// spend accounts for some steps of work, and reports whether the context lets the call go on.
func (m *workMeter) spend(steps int) bool {
	m.spent += budget(steps)
	return m.spent-m.polled < stepsPerPoll || m.poll()
}

func (m *workMeter) poll() bool {
	if m.err == nil {
		m.err = pollContext(m.ctx)
	}
	if m.err == nil {
		m.polled = m.spent
	}
	return m.err == nil
}

// An allowance is a budget that is being spent on a meter. A search
// asks what is left only at points from which it could go on later.
type allowance struct {
	meter *workMeter
	end   budget
}

func (m *workMeter) allow(b budget) allowance { return allowance{m, m.spent + b} }

func (a allowance) left() budget { return a.end - a.meter.spent }

// lasts reports whether some of the budget is left, and the context has not ended.
func (a allowance) lasts() bool { return a.left() > 0 && a.meter.err == nil }
