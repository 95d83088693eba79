package nqueens

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"time"
)

// Parallel is the [Solver] that runs another on several cores. It cuts a problem into pieces, each with
// more queens given in the top rows, and yields the boards of one piece after another. So around a solver
// that keeps lexicographic order, it yields the same sequence. [Split] shares out its own work, in any order.
//
// The other solver is called concurrently, so it must keep no state between calls: see [SolverFunc]. But yield is
// called only on the caller's goroutine. Each worker runs at most 131,072 boards ahead of the loop, and all have
// ended when Solve returns. The first error ends the search. A worker's panic is raised again on the caller's
// goroutine, with the same value, and a crash shows the worker's stack too.
//
// It starts no more workers than GOMAXPROCS, and none if it is itself called by a worker of another Parallel.
// Above n = 30 the pieces are large, so only a loop that takes all of a puzzle's solutions will gain.
// A problem above [MaxSearch] is not cut, and runs on one core.
type Parallel struct {
	Solver  Solver // nil is the default solver, as for [Search]
	Workers int    // the most to use; 0 is GOMAXPROCS
}

// String returns "parallel" and the other solver's name, as in "parallel bits".
func (s Parallel) String() string { return fmt.Sprint("parallel ", orDefault(s.Solver)) }

// Solve implements [Solver]. A negative number of workers is [ErrInvalid].
func (s Parallel) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return s.run(ctx, p, pieceSolver{solve: orDefault(s.Solver).Solve}, yield)
}

// A pieceSolver is a solver's function, which either lends its boards or gives them away.
type pieceSolver struct {
	solve SolverFunc
	lends bool
}

// inWorker is the key that marks the context of a worker.
type inWorker struct{}

// run is Solve, with the given function of s.Solver. It lends its boards if that does.
func (s Parallel) run(ctx context.Context, p Problem, inner pieceSolver, yield func(Board) bool) error {
	if err := cmp.Or(checkWorkers(s.Workers), p.Validate(), pollContext(ctx)); err != nil {
		return err
	}
	cores := runtime.GOMAXPROCS(0)
	workers := min(cmp.Or(s.Workers, cores), cores)
	if workers == 1 || p.N == 0 || p.N > MaxSearch || ctx.Value(inWorker{}) != nil {
		return inner.solve(ctx, p, yield)
	}
	allowed := p.allowedSquares()
	switch solver := byValue(s.Solver).(type) {
	case Parallel:
		if solver.Workers != 1 {
			return inner.solve(ctx, p, yield)
		}
	case auto:
		if workers <= mostWorkersOutrun && repaysSorting(allowed) {
			return inner.solve(ctx, p, yield)
		}
	case Split:
		if plan := splitPlan(ctx, p); plan != nil {
			if !inner.lends {
				yield = copying(yield)
			}
			return lendListed(ctx, plan, allowed, workers, yield)
		}
	}
	return solveInPieces(context.WithValue(ctx, inWorker{}, true), inner, workers, p, yield)
}

// byValue prepares s for a switch on the built-in solvers, which may come as pointers. Such a switch must go by the
// very type, and not by a method, as a type that embeds a built-in solver may have a Solve of its own.
func byValue(s Solver) Solver {
	switch s.(type) {
	case *Naive, *Sets, *Bits, *Forward, *Rule, *Propagate, *Split, *Parallel:
		return reflect.ValueOf(s).Elem().Interface().(Solver)
	}
	return orDefault(s)
}

// mostWorkersOutrun is how many workers the default solver outruns where it sorts a whole board, as it cannot a piece.
const mostWorkersOutrun = 4

func solveInPieces(ctx context.Context, inner pieceSolver, workers int, p Problem, yield func(Board) bool) error {
	spares := make(chan *boardBatch, tasksAhead*workers)
	solvePiece := func(ctx context.Context, piece Problem, send func(*mailbox) bool) error {
		box := newMailbox(ctx, spares, inner.lends)
		defer box.close()
		send(box) // at once, so that the loop need not wait for the piece to end
		return cmp.Or(inner.solve(ctx, piece, box.put), ctx.Err())
	}
	workforce := crew[Problem, *mailbox]{
		size: workers, inOrder: true,
		newWorker: func() taskFunc[Problem, *mailbox] { return solvePiece },
	}
	var cancelled error
	pieces := newCutter(p, workers)
	err := workforce.run(ctx, pieces.all, func(box *mailbox) bool {
		boards := 0
		for b := range box.boards {
			cancelled = pollContext(ctx)
			if cancelled != nil || !yield(b) {
				return false
			}
			boards++
		}
		pieces.learn(boards)
		return true
	})
	return cmp.Or(err, cancelled)
}

// A cutter lazily cuts a problem into pieces, in lexicographic order. A piece's boards should fit a mailbox,
// or its worker must wait for the pieces before it; yet they should be worth the cost of handing it over.
// No size suits every problem, so the cutter learns from the pieces that have been solved.
type cutter struct {
	whole     Problem
	leastWays int // into which the top rows are cut, however small that makes the pieces
	rowsLeft  int // for a piece to fill

	pieces, boards int // since rowsLeft was last looked at
}

const (
	firstRowsLeft = 11 // a piece of an empty board then takes under a millisecond
	waysPerWorker = 16 // so that the last pieces leave no worker idle for long
	piecesJudged  = 8  // at a time, as neighbours differ widely

	// On a larger board, the first few queens in order can take very long to refute.
	// A solver that chooses its own way would avoid them, so it is left as much choice as can be.
	maxCutDeep = 30

	// One more row makes a piece about seven times as large, so a size between these can be found.
	fewBoards, manyBoards = mailboxSize / 24, mailboxSize / 2
)

func newCutter(p Problem, workers int) *cutter {
	c := &cutter{whole: p, leastWays: waysPerWorker * workers, rowsLeft: firstRowsLeft}
	if p.N > maxCutDeep {
		c.rowsLeft = p.N
	}
	return c
}

// learn takes the number of boards that one piece had.
func (c *cutter) learn(boards int) {
	c.pieces++
	c.boards += boards
	if c.pieces < piecesJudged {
		return
	}
	switch mean := c.boards / c.pieces; {
	case mean < fewBoards:
		c.rowsLeft = min(c.rowsLeft+1, c.whole.N)
	case mean > manyBoards:
		c.rowsLeft = max(c.rowsLeft-1, 1)
	}
	c.pieces, c.boards = 0, 0
}

// all yields the pieces. There is always one, so that the solver has its say on any problem.
func (c *cutter) all(yield func(Problem) bool) {
	c.cut(c.whole, c.whole.allowedSquares(), 1, yield)
}

// cut yields the pieces of p, which is one of about so many ways to fill its top rows. It reports whether to go on.
func (c *cutter) cut(p Problem, allowed []uint64, ways int, yield func(Problem) bool) bool {
	row := slices.IndexFunc(allowed, hasChoice)
	isSmall := ways >= c.leastWays && rowsWithChoice(allowed) <= c.rowsLeft
	if row < 0 || isSmall || hasDeadLine(allowed) {
		return yield(p)
	}
	ways = min(ways*bits.OnesCount64(allowed[row]), c.leastWays)
	branch := make([]uint64, p.N)
	for squares := allowed[row]; squares != 0; squares &= squares - 1 {
		queen := Square{row, bits.TrailingZeros64(squares)}
		copy(branch, allowed)
		placeQueen(branch, queen)
		piece := Problem{p.N, append(slices.Clip(p.Queens), queen), p.Blocked}
		if !c.cut(piece, branch, ways, yield) {
			return false
		}
	}
	return true
}

// A mailbox carries the boards of one piece from a worker to the loop. A channel operation costs as much
// as a board, so they go in batches. But a worker that is deep in a search cannot send a batch that is only
// begun, so the loop comes for whatever is there: when the mailbox is full or closed, and else every so often.
type mailbox struct {
	ctx             context.Context  // the worker's
	urgent, emptied chan struct{}    // wake the loop, and the worker
	spares          chan *boardBatch // emptied batches, which all the mailboxes share, to spare the collector
	isLent          bool             // the boards that are put in

	mu      sync.Mutex
	waiting *boardBatch // or nil
	closed  bool
}

type boardBatch struct {
	boards  []Board
	columns []int // room for the copies of lent boards, end to end
}

const (
	mailboxSize = 1 << 15          // boards; a smaller one makes pieces too small to be worth handing over
	longestWait = time.Millisecond // of a board for the loop, if that is free
)

func newMailbox(ctx context.Context, spares chan *boardBatch, isLent bool) *mailbox {
	urgent, emptied := make(chan struct{}, 1), make(chan struct{}, 1)
	return &mailbox{ctx: ctx, urgent: urgent, emptied: emptied, spares: spares, isLent: isLent}
}

// put adds a board, and waits while the mailbox is full. It reports whether the worker should go on.
func (m *mailbox) put(b Board) bool {
	m.mu.Lock()
	if m.waiting == nil {
		select {
		case m.waiting = <-m.spares:
		default:
			m.waiting = new(boardBatch)
		}
	}
	batch := m.waiting
	if m.isLent {
		start := len(batch.columns)
		batch.columns = append(batch.columns, b...)
		b = slices.Clip(batch.columns[start:])
	}
	batch.boards = append(batch.boards, b)
	isFull := len(batch.boards) >= mailboxSize
	m.mu.Unlock()
	if !isFull {
		return m.ctx.Err() == nil
	}
	wake(m.urgent)
	select {
	case <-m.emptied:
		return true
	case <-m.ctx.Done():
		return false
	}
}

func (m *mailbox) close() {
	m.mu.Lock()
	m.closed = true
	m.mu.Unlock()
	wake(m.urgent)
}

// boards yields all that is put in the mailbox, until it is closed.
func (m *mailbox) boards(yield func(Board) bool) {
	for {
		batch, isLast := m.take()
		if batch != nil {
			for _, b := range batch.boards {
				if !yield(b) {
					return
				}
			}
			m.recycle(batch)
		}
		if isLast {
			return
		}
		select {
		case <-m.urgent:
		case <-time.After(longestWait):
		}
	}
}

func (m *mailbox) take() (batch *boardBatch, isLast bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	batch, m.waiting = m.waiting, nil
	if batch != nil && len(batch.boards) >= mailboxSize {
		wake(m.emptied)
	}
	return batch, m.closed
}

func (m *mailbox) recycle(batch *boardBatch) {
	clear(batch.boards) // or it would keep the loop's boards in memory
	batch.boards, batch.columns = batch.boards[:0], batch.columns[:0]
	select {
	case m.spares <- batch:
	default:
	}
}

// wake leaves a signal, unless one is there already.
func wake(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}
