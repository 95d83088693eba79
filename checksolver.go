package nqueens

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// CheckSolver tests that s keeps the contract of [Solver]. A nil s is the default solver. It returns nil, or one
// error for each broken rule, joined; each error names the problem that showed the fault. These are the rules:
//
//   - Each solution is yielded once, in any order, and nothing else is yielded.
//   - Given queens and blocked squares are respected, and the problem is not changed.
//   - yield is not called concurrently, or after Solve has returned.
//   - A yielded board shares no memory with another board, or with the search.
//   - The search ends when yield returns false.
//   - The search ends soon after its context does, even while it finds nothing.
//   - Bad input is [ErrInvalid].
//
// A solver that lends, such as a [LendFunc], is tested twice: as [Search] calls it, and as [Visit] does. A lent board
// must stay as it is until yield returns, and the loop may change it. A panic breaks the rule that is being tested.
// CheckSolver expects every solution, so it reports a solver with constraints of its own under the first rule.
//
// Most of the boards have up to 8 rows. Those that test cancellation have up to 24, and the solver may refuse them.
// That test sets a deadline, and allows the solver 0.1 seconds more. A slow solver is allowed longer: 50 times
// its own time for n = 8. The solver fails only if it is late three times running.
// The test is left out where the clock is a fake one, as it is in the Go playground.
//
// If ctx is cancelled first, CheckSolver returns the context's error. At a deadline, it wraps that error
// in one that names the problem that s was solving.
func CheckSolver(ctx context.Context, s Solver) error {
	e := &exam{ctx: ctx, solver: usable(s)}
	e.checkAll()
	if lend := traitsOf(s).lend; lend != nil {
		e.solver, e.lends = SolverFunc(lend), true
		e.checkAll()
	}
	return e.verdict()
}

func (e *exam) checkAll() {
	began := time.Now()
	for _, p := range slices.Concat(plainProblems(), givenProblems(), blockedProblems()) {
		e.checkSolutions(p)
	}
	// A fault that shows on an undisturbed run would show in these too, and be blamed on their rules.
	start := time.Now()
	usual := e.solve(e.ctx, ruleEachOnce, classic(), keepGoing)
	usualTime := time.Since(start)
	// In the Go playground and in testing/synctest, the clock stands still during work, so no deadline would come.
	hasRealClock := time.Since(began) > 0
	if usual.ended && usual.err == nil {
		isSteady := !e.isBroken(ruleEachOnce)
		e.checkOneAtATime()
		e.checkOwnership(usual.boards, isSteady)
		e.checkStop()
		e.checkCancel(usual.boards, isSteady)
		if hasRealClock {
			e.checkDeadline(usualTime)
		}
	}
	e.checkBadInput()
}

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

// boardRule is the rule that says whose a yielded board is.
func (e *exam) boardRule() contractRule {
	if e.lends {
		return ruleLending
	}
	return ruleOwnership
}

// checkOneAtATime lingers in yield, so that another goroutine has time to call yield too, or to change the board.
func (e *exam) checkOneAtATime() {
	const lingerFor = 50 // boards
	e.solve(e.ctx, ruleOneAtATime, classic(), func(number int, b Board) bool {
		if number <= lingerFor {
			before := slices.Clone(b)
			time.Sleep(time.Millisecond)
			if !slices.Equal(before, b) {
				e.blame(e.boardRule(), classic(), fmt.Errorf("board %d changed before yield had returned", number))
			}
		}
		return true
	})
}

// checkOwnership stamps each board, and its spare capacity, with a mark of its own. A steady search
// that then goes astray shares memory with its boards. So do boards whose marks change, unless they are lent.
func (e *exam) checkOwnership(usual []Board, isSteady bool) {
	var stamped []Board
	got := e.solve(e.ctx, e.boardRule(), classic(), func(number int, b Board) bool {
		b = b[:cap(b)]
		for i := range b {
			b[i] = -number
		}
		stamped = append(stamped, b)
		return true
	})
	for i, b := range stamped {
		if !e.lends && slices.ContainsFunc(b, func(mark int) bool { return mark != -(i + 1) }) {
			e.blame(ruleOwnership, classic(), fmt.Errorf("board %d changed after it was yielded", i+1))
		}
	}
	isMissing := func(b Board) bool { return !containsBoard(got.boards, b) }
	if isSteady && slices.ContainsFunc(usual, isMissing) {
		e.blame(e.boardRule(), classic(), errors.New("changing a yielded board disturbed the search"))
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

func (e *exam) checkBadInput() {
	for _, p := range []Problem{{N: -1}, {N: 4, Queens: []Square{{4, 0}}}, {N: 4, Blocked: []Square{{0, -1}}}} {
		got := e.solve(e.ctx, ruleBadInput, p, keepGoing)
		if got.calls > 0 || !errors.Is(got.err, ErrInvalid) {
			fault := fmt.Errorf("yielded %d boards and returned %v, not ErrInvalid", got.calls, got.err)
			e.blame(ruleBadInput, p, fault)
		}
	}
}
