package nqueens

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"runtime"
	"slices"
)

// Parallel is the [Solver] that runs another solver on several cores. It cuts a problem into pieces, by giving more
// queens in the top rows, and yields the boards of one piece after another. So if the other solver keeps
// lexicographic order, Parallel keeps it too. [Split] is not given pieces, as it shares out its own work.
//
// The other solver is called concurrently, so it must keep no state between calls: see [SolverFunc].
// Your loop needs no lock, as yield is called only on the caller's goroutine. Each worker runs at most
// 131,072 boards ahead of the loop, and all have ended when Solve returns. The first error ends the search.
// A worker's panic is raised again on the caller's goroutine, with the same value, and a crash shows both stacks.
//
// The pieces leave out every board on which a queen in the top rows is attacked, so a solver that lifts a
// queen's attacks would lose boards. To catch that, Parallel checks a few boards of each piece. If one is not
// a solution of its piece, Parallel ends with an error that wraps [ErrInvalid]. [CheckSolver] is a fuller test.
//
// Parallel starts no more workers than GOMAXPROCS, and none if a worker of another Parallel has called it.
// Above n = 30 the pieces are large, so only a loop that takes all of a puzzle's solutions will gain.
// A problem above [MaxSearch] is not cut, and runs on one core.
type Parallel struct {
	Solver  Solver // nil is the default solver, as for [Search]
	Workers int    // the most to use; 0 is GOMAXPROCS
}

// String returns "parallel" and the other solver's name, as in "parallel bits".
// A solver that has no String method is named by its type, as in "parallel nqueens.SolverFunc".
func (s Parallel) String() string {
	switch s.Solver.(type) {
	case nil:
		return fmt.Sprint("parallel ", auto{})
	case fmt.Stringer:
		return fmt.Sprint("parallel ", s.Solver)
	}
	return fmt.Sprintf("parallel %T", s.Solver)
}

// An innerSolver is the solver that a Parallel runs. Parallel.Solve, in strategy_builtin.go, fills one in.
type innerSolver struct {
	solve SolverFunc
	lends bool // whether solve lends its boards, or gives them away

	// tryUncut solves p if the solver has a faster way to use so many workers than pieces are.
	tryUncut func(ctx context.Context, p Problem, workers int, yield func(Board) bool) (isDone bool, err error)
}

// inWorker is the key that marks the context of a worker.
type inWorker struct{}

// run is Solve. It lends its boards if the inner solver does.
func (s Parallel) run(ctx context.Context, p Problem, inner innerSolver, yield func(Board) bool) error {
	if err := cmp.Or(checkWorkers(s.Workers), p.Validate(), pollContext(ctx)); err != nil {
		return err
	}
	cores := runtime.GOMAXPROCS(0)
	workers := min(cmp.Or(s.Workers, cores), cores)
	if workers == 1 || p.N == 0 || p.N > MaxSearch || ctx.Value(inWorker{}) != nil {
		return inner.solve(ctx, p, yield)
	}
	if isDone, err := inner.tryUncut(ctx, p, workers, yield); isDone {
		return err
	}
	return solveInPieces(context.WithValue(ctx, inWorker{}, true), inner, workers, p, yield)
}

// spotChecked is solve, but ends with an error at a board that is no solution.
// It checks the first few boards, and after those ever fewer, so that the checks cost next to nothing.
func spotChecked(solve SolverFunc) SolverFunc {
	const firstFew = 8
	return func(ctx context.Context, p Problem, yield func(Board) bool) error {
		var boards uint64
		var fault error
		err := solve(ctx, p, func(b Board) bool {
			boards++
			if isPowerOfTwo := boards&(boards-1) == 0; fault == nil && (boards <= firstFew || isPowerOfTwo) {
				fault = p.Check(b)
			}
			return fault == nil && yield(b)
		})
		if fault != nil {
			return fmt.Errorf("%w: the solver in Parallel breaks the contract of Solver, "+
				"as it yielded a board that is no solution: %w", ErrInvalid, fault)
		}
		return err
	}
}

func solveInPieces(ctx context.Context, inner innerSolver, workers int, p Problem, yield func(Board) bool) error {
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

	// A piece with no more rows to fill is never cut. It is too little work to share, and its boards
	// must have room for a fault, or spotChecked would not see that a solver lifts the queens' attacks.
	leastRowsLeft = 5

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
	rowsLeft := rowsWithChoice(allowed)
	isSmall := rowsLeft <= leastRowsLeft || ways >= c.leastWays && rowsLeft <= c.rowsLeft
	if isSmall || hasDeadLine(allowed) {
		return yield(p)
	}
	row := slices.IndexFunc(allowed, hasChoice)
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
