package nqueens

// This file runs a solver that cannot be trusted, and records what it does wrong. checksolver.go chooses what to try.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
)

// A contractRule is one of the rules of [Solver]. They are reported in this order.
type contractRule int

const (
	ruleEachOnce contractRule = iota
	ruleGiven
	ruleBlocked
	ruleProblemKept
	ruleOneAtATime
	ruleOwnership
	ruleLending
	ruleStop
	ruleCancel
	ruleBadInput
)

var ruleNames = [...]string{
	ruleEachOnce:    "yields each solution once",
	ruleGiven:       "keeps given queens",
	ruleBlocked:     "avoids blocked squares",
	ruleProblemKept: "leaves the problem alone",
	ruleOneAtATime:  "yields one board at a time",
	ruleOwnership:   "gives each board away",
	ruleLending:     "leaves a lent board to the loop",
	ruleStop:        "stops when told",
	ruleCancel:      "stops when cancelled",
	ruleBadInput:    "refuses bad input",
}

// An exam runs a solver that it cannot trust, and keeps the first fault under each rule.
type exam struct {
	ctx    context.Context
	solver Solver
	lends  bool  // whether the solver is called as Visit calls it
	cutOff error // why the exam could not be finished

	mu     sync.Mutex // a solver's goroutines may blame it at any time
	faults [len(ruleNames)]error
}

func (e *exam) blame(rule contractRule, p Problem, fault error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.faults[rule] == nil {
		e.faults[rule] = fmt.Errorf("broken rule %q: %v: %w", ruleNames[rule], p, fault)
	}
}

func (e *exam) isBroken(rule contractRule) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.faults[rule] != nil
}

func (e *exam) verdict() error {
	if e.cutOff != nil {
		return e.cutOff
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	return errors.Join(e.faults[:]...)
}

// An attempt is what a solver did with one problem.
type attempt struct {
	boards []Board // copies of the first few
	calls  int     // of yield
	ended  bool    // Solve returned, and did not panic
	err    error
}

const (
	mostKept  = 1000    // boards: more than a problem of up to 8 rows has
	mostCalls = 100_000 // of yield: more than any problem here has solutions
)

// classic has enough solutions to stop in the middle of.
func classic() Problem { return Problem{N: 8} }

func keepGoing(int, Board) bool { return true }

// solve has the solver try p, and passes the boards to see one at a time, numbered from 1.
// It looks for the faults that any problem can show. A panic breaks the given rule.
func (e *exam) solve(ctx context.Context, rule contractRule, p Problem, see func(number int, b Board) bool) attempt {
	if e.cutOff != nil {
		return attempt{}
	}
	var (
		got     attempt
		callers atomic.Int32
		turn    sync.Mutex // guards got and isOver, and lets one caller at a time into see
		isOver  bool
	)
	yield := func(b Board) bool {
		if callers.Add(1) > 1 {
			e.blame(ruleOneAtATime, p, errors.New("called yield concurrently, from several goroutines"))
		}
		defer callers.Add(-1)
		turn.Lock()
		defer turn.Unlock()
		if isOver {
			e.blame(ruleOneAtATime, p, errors.New("called yield after Solve had returned"))
			return false
		}
		got.calls++
		if got.calls <= mostKept {
			got.boards = append(got.boards, slices.Clone(b))
		}
		return got.calls <= mostCalls && see(got.calls, b) && e.ctx.Err() == nil
	}
	ended, err := e.call(ctx, rule, p, yield)
	turn.Lock()
	defer turn.Unlock()
	isOver, got.ended, got.err = true, ended, err
	return got
}

// call lends the solver a copy of p, and reports whether it returned.
func (e *exam) call(ctx context.Context, rule contractRule, p Problem, yield func(Board) bool) (ended bool, err error) {
	lent := Problem{p.N, slices.Clone(p.Queens), slices.Clone(p.Blocked)}
	defer func() {
		if cause := recover(); cause != nil {
			e.blame(rule, p, fmt.Errorf("panic: %v", cause))
		}
		if !slices.Equal(lent.Queens, p.Queens) || !slices.Equal(lent.Blocked, p.Blocked) {
			e.blame(ruleProblemKept, p, errors.New("changed the problem"))
		}
		e.cutOff = pollContext(e.ctx)
		if errors.Is(e.cutOff, context.DeadlineExceeded) {
			e.cutOff = fmt.Errorf("%w while solving %v", e.cutOff, p)
		}
	}()
	return true, e.solver.Solve(ctx, lent, yield)
}
