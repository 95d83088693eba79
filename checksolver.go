package nqueens

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// CheckSolver holds s to the contract of [Solver], on boards of up to 8 rows (and one of 12, if it runs
// through those without noticing a cancellation). A nil s is the default solver. It asks for no order,
// and a right solver passes however slow it is.
//
// It returns nil, or one error for each broken rule, joined; each names the problem that showed the fault.
// The rules: each solution is yielded once, and nothing else is; given queens and blocked squares are
// respected; the problem is not changed; yield is not called concurrently, or after Solve has returned;
// a yielded board shares no memory with another or with the search; the search ends when yield returns
// false or the context is cancelled; and bad input is [ErrInvalid]. A panic breaks the rule under test.
//
// If ctx is cancelled first, it returns the context's error. At a deadline, it wraps that error
// in one that names the problem that s was solving.
func CheckSolver(ctx context.Context, s Solver) error {
	e := &exam{ctx: ctx, solver: orDefault(s)}
	for _, p := range slices.Concat(plainProblems(), givenProblems(), blockedProblems()) {
		e.checkSolutions(p)
	}
	// A fault that shows on an undisturbed run would show in these too, and be blamed on their rules.
	usual := e.solve(ctx, ruleEachOnce, classic(), keepGoing)
	if usual.ended && usual.err == nil {
		isSteady := !e.isBroken(ruleEachOnce)
		e.checkOneAtATime()
		e.checkOwnership(usual.boards, isSteady)
		e.checkStop()
		e.checkCancel(usual.boards, isSteady)
	}
	e.checkBadInput()
	return e.verdict()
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

func keepGoing(int, Board) bool { return true }

// checkSolutions chooses the rule by what is wrong with the boards, and not by the kind of problem.
func (e *exam) checkSolutions(p Problem) {
	got := e.solve(e.ctx, ruleEachOnce, p, keepGoing)
	if got.err != nil {
		e.blame(ruleEachOnce, p, fmt.Errorf("returned an error: %w", got.err))
	}
	for i, b := range got.boards {
		fault := Problem{N: p.N}.Check(b)
		misfit := fmt.Errorf("yielded %v, which does not fit the problem", []int(b))
		if fault != nil {
			e.blame(ruleEachOnce, p, fmt.Errorf("yielded %v, which is no solution: %w", []int(b), fault))
			continue
		}
		if (Problem{N: p.N, Queens: p.Queens}).Check(b) != nil {
			e.blame(ruleGiven, p, misfit)
		}
		if (Problem{N: p.N, Blocked: p.Blocked}).Check(b) != nil {
			e.blame(ruleBlocked, p, misfit)
		}
		if containsBoard(got.boards[:i], b) {
			e.blame(ruleEachOnce, p, fmt.Errorf("yielded %v twice", []int(b)))
		}
	}
	for b, err := range Search(e.ctx, Naive{}, p) {
		if err == nil && !containsBoard(got.boards, b) {
			e.blame(ruleEachOnce, p, fmt.Errorf("missed %v", []int(b)))
		}
	}
}

func containsBoard(boards []Board, b Board) bool {
	return slices.ContainsFunc(boards, func(other Board) bool { return slices.Equal(other, b) })
}

// checkOneAtATime lingers in yield, so that any other goroutine with a board has time to call it too.
func (e *exam) checkOneAtATime() {
	const lingerFor = 50 // boards
	e.solve(e.ctx, ruleOneAtATime, classic(), func(number int, _ Board) bool {
		if number <= lingerFor {
			time.Sleep(time.Millisecond)
		}
		return true
	})
}

// checkOwnership stamps each board, and its spare capacity, with a mark of its own.
// A mark that changes shows shared memory; so does a steady search that goes astray.
func (e *exam) checkOwnership(usual []Board, isSteady bool) {
	var stamped []Board
	got := e.solve(e.ctx, ruleOwnership, classic(), func(number int, b Board) bool {
		b = b[:cap(b)]
		for i := range b {
			b[i] = -number
		}
		stamped = append(stamped, b)
		return true
	})
	for i, b := range stamped {
		if slices.ContainsFunc(b, func(mark int) bool { return mark != -(i + 1) }) {
			e.blame(ruleOwnership, classic(), fmt.Errorf("board %d changed after it was yielded", i+1))
		}
	}
	isMissing := func(b Board) bool { return !containsBoard(got.boards, b) }
	if isSteady && slices.ContainsFunc(usual, isMissing) {
		e.blame(ruleOwnership, classic(), errors.New("changing a yielded board disturbed the search"))
	}
}

func (e *exam) checkStop() {
	for _, limit := range []int{1, 2, 5, 50} {
		got := e.solve(e.ctx, ruleStop, classic(), func(number int, _ Board) bool { return number < limit })
		// Where calls overlap, one may have begun before the answer came.
		if got.calls > limit && !e.isBroken(ruleOneAtATime) {
			e.blame(ruleStop, classic(), fmt.Errorf("yield returned false at board %d, and was called again", limit))
		}
		if got.err != nil {
			e.blame(ruleStop, classic(), fmt.Errorf("returned an error, not nil: %w", got.err))
		}
	}
}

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

// A watchedContext counts the looks at it.
type watchedContext struct {
	context.Context
	looks atomic.Int64
}

func (c *watchedContext) Err() error {
	c.looks.Add(1)
	return c.Context.Err()
}

func (c *watchedContext) Done() <-chan struct{} {
	c.looks.Add(1)
	return c.Context.Done()
}

func (e *exam) checkBadInput() {
	for _, p := range []Problem{{N: -1}, {N: 4, Queens: []Square{{4, 0}}}, {N: 4, Blocked: []Square{{0, -1}}}} {
		got := e.solve(e.ctx, ruleBadInput, p, keepGoing)
		if got.calls > 0 || !errors.Is(got.err, ErrInvalid) {
			fault := fmt.Errorf("yielded %d boards and returned %v, not ErrInvalid", got.calls, got.err)
			e.blame(ruleBadInput, p, fault)
		}
	}
}

// A contractRule is one of the rules of [Solver]. They are reported in this order.
type contractRule int

const (
	ruleEachOnce contractRule = iota
	ruleGiven
	ruleBlocked
	ruleProblemKept
	ruleOneAtATime
	ruleOwnership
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
	ruleStop:        "stops when told",
	ruleCancel:      "stops when cancelled",
	ruleBadInput:    "refuses bad input",
}

// An exam runs a solver that it cannot trust, and keeps the first fault under each rule.
type exam struct {
	ctx    context.Context
	solver Solver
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
