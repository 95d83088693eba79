package nqueens

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"runtime"
	"slices"
)

// Parallel is the [Solver] that runs another on several cores. It cuts a problem into pieces, each with
// more queens given in the top rows, and yields the boards of one piece after another. So around a solver
// that keeps lexicographic order, it yields the same sequence. [Split] shares out its own work, in any order.
//
// The other solver is called concurrently, but yield is called only on the caller's goroutine. Each worker
// runs at most 131,072 boards ahead of the loop, and all have ended when Solve returns. The first
// error ends the search, and a worker's panic is raised again on the caller's goroutine.
//
// Above n = 30 the pieces are large, so only a loop that takes all of a puzzle's solutions will gain.
// A problem above [MaxSearch] is not cut, and runs on one core.
type Parallel struct {
	Solver  Solver // nil is the default solver, as for [Search]
	Workers int    // 0 is GOMAXPROCS
}

// String returns "parallel" and the other solver's name, as in "parallel bits".
func (s Parallel) String() string { return fmt.Sprint("parallel ", orDefault(s.Solver)) }

// Solve implements [Solver]. A negative number of workers is [ErrInvalid].
func (s Parallel) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	if err := cmp.Or(checkWorkers(s.Workers), p.Validate(), pollContext(ctx)); err != nil {
		return err
	}
	solver, workers := orDefault(s.Solver), min(cmp.Or(s.Workers, runtime.GOMAXPROCS(0)), maxCrew)
	if workers == 1 || p.N > MaxSearch {
		return solver.Solve(ctx, p, yield)
	}
	switch solver.(type) { // by its very type, as one that embeds Split may have a Solve of its own
	case Split, *Split:
		if plan := splitPlan(p); plan != nil {
			return listTogether(ctx, plan, workers, yield)
		}
		solver = auto{}
	}
	return solveInPieces(ctx, solver, workers, p, yield)
}

func solveInPieces(ctx context.Context, solver Solver, workers int, p Problem, yield func(Board) bool) error {
	spares := make(chan []Board, tasksAhead*workers)
	solvePiece := func(ctx context.Context, piece Problem, send func(*mailbox) bool) error {
		box := newMailbox(ctx, spares)
		defer box.close()
		send(box) // at once, so that the loop need not wait for the piece to end
		return cmp.Or(solver.Solve(ctx, piece, box.put), ctx.Err())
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
