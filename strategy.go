package nqueens

import "context"

// A search is all that the row-by-row strategies have in common, so that each
// strategy's own file shows one thing: how it tests for a safe square.
type search struct {
	ctx     context.Context
	n       int
	allowed []uint64 // by row: a bit for each column that the problem leaves open
	board   Board    // the queens placed so far

	yield   func(Board) bool
	next    Board  // room for the next board that yield is given, and may change
	lends   bool   // whether that room is used again, as for Visit
	yielded uint64 // boards

	pollEvery, untilPoll int
	polls                budget // that are left; below 0, the search has given up
	stopped              bool   // by yield, by ctx or by the budget
	err                  error  // the context's
}

func newSearch(ctx context.Context, p Problem, yield func(Board) bool) (*search, error) {
	if err := p.validateUpTo(MaxSearch); err != nil {
		return nil, err
	}
	if err := pollContext(ctx); err != nil {
		return nil, err
	}
	return &search{
		ctx: ctx, n: p.N, allowed: p.allowedSquares(), board: emptyBoard(p.N), yield: yield, next: make(Board, p.N),
		pollEvery: pollInterval, untilPoll: pollInterval, polls: unlimited,
	}, nil
}

// backtrack implements Solver.Solve for a strategy that walks the tree of a search.
func backtrack(ctx context.Context, p Problem, yield func(Board) bool, walk func(*search)) error {
	s, err := newSearch(ctx, p, yield)
	if err != nil || hasDeadLine(s.allowed) {
		return err
	}
	walk(s)
	return s.err
}

// lendingWalk returns the solver that walks the tree of a search, and lends its boards.
func lendingWalk(walk func(*search)) LendFunc {
	return func(ctx context.Context, p Problem, yield func(Board) bool) error {
		return backtrack(ctx, p, yield, func(s *search) {
			s.lends = true
			walk(s)
		})
	}
}

func (s *search) allows(row, col int) bool { return s.allowed[row]>>(col&63)&1 != 0 }

// visit is called at each node of the tree, with queens on all the rows above row.
// It yields a full board, and reports whether there is a row to fill.
func (s *search) visit(row int) bool {
	s.untilPoll--
	return s.untilPoll > 0 && row < s.n || s.pause(row)
}

// pause is the rare part of visit, kept apart so that visit is inlined.
func (s *search) pause(row int) bool {
	s.untilPoll = s.pollEvery
	if row < s.n {
		return s.poll()
	}
	copy(s.next, s.board)
	s.yieldNext()
	return false
}

// yieldNext yields s.next, unless the search has stopped, and reports whether it goes on.
func (s *search) yieldNext() bool {
	if !s.poll() {
		return false
	}
	s.yielded++
	s.stopped = !s.yield(s.next)
	if !s.lends {
		s.next = make(Board, s.n)
	}
	return !s.stopped
}

// poll looks at the context and the budget, and reports whether the search goes on.
func (s *search) poll() bool {
	if !s.stopped {
		s.err = pollContext(s.ctx)
		s.polls--
		s.stopped = s.err != nil || s.polls < 0
	}
	return !s.stopped
}

// stopFor ends the search if err is not nil.
func (s *search) stopFor(err error) {
	if err != nil {
		s.err, s.stopped = err, true
	}
}
