package nqueens

import (
	"context"
	"errors"
	"math/bits"
)

// Split is the fastest [Solver] for listing all the solutions, and so the one to choose when their order does not
// matter. It builds each solution from two halves, the queens on dark squares and those on light squares,
// and yields the solution's rotations and reflections too.
//
// It takes n up to [MaxSearch], and is lazy. It gains on boards of 12 to 24 rows, and most of all on an empty board
// or a puzzle that rules out little. It passes other sizes, and puzzles with few solutions, to the default solver.
//
// Allocating a board takes longer than finding it, so Split is at its best in [Visit].
// For several cores, wrap it in [Parallel].
type Split struct{}

// String returns "split".
func (Split) String() string { return "split" }

// Solve implements [Solver].
func (Split) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	if plan := splitPlan(ctx, p); plan != nil {
		return lendListed(ctx, plan, p.allowedSquares(), 1, copying(yield))
	}
	return auto{}.Solve(ctx, p, yield)
}

func lendSplit(ctx context.Context, p Problem, yield func(Board) bool) error {
	if plan := splitPlan(ctx, p); plan != nil {
		return lendListed(ctx, plan, p.allowedSquares(), 1, yield)
	}
	return lendingWalk(walkAuto)(ctx, p, yield)
}

// splitPlan returns a plan whose solutions include those of p. It returns nil
// if the default solver would be quicker, or has an error to report.
func splitPlan(ctx context.Context, p Problem) *plan {
	if p.N < minSplit || p.validateUpTo(maxSplit) != nil || pollContext(ctx) != nil {
		return nil
	}
	allowed := p.allowedSquares()
	switch {
	case hasDeadLine(allowed):
		return nil
	case isLight(allowed):
		return emptyPlan(p.N)
	case !repaysListing(allowed):
		return nil
	case p.N > maxPlainSize: // blocked squares in a pattern can leave far fewer solutions than were guessed
		if _, areFew, _ := someSolutions(ctx, allowed, false, leastListing); areFew {
			return nil
		}
	}
	return newPlan(allowed)
}

// errStopped unwinds a lister when the loop wants no more.
var errStopped = errors.New("stopped")

// lendListed lends those of a plan's solutions that lie on the allowed squares.
func lendListed(ctx context.Context, p *plan, allowed []uint64, workers int, yield func(Board) bool) error {
	filter, boards := newRowFilter(allowed, p.allowed), new(imageBoards)
	err := listPlan(ctx, p, workers, func(solutions []packedSolution) error {
		for _, s := range solutions {
			boards.draw(p.n, s)
			for images := s.images; images != 0; images &= images - 1 {
				b := Board(boards[bits.TrailingZeros8(uint8(images))][:p.n:p.n])
				if !filter.keeps(b) {
					continue
				}
				if err := pollContext(ctx); err != nil {
					return err
				}
				if !yield(b) {
					return errStopped
				}
			}
		}
		return nil
	})
	if errors.Is(err, errStopped) {
		return nil
	}
	return err
}

// imageBoards is room for a solution's eight images, by the numbers that an imageSet gives them.
type imageBoards [8][1 << columnBits]int

// draw draws at least the images that s stands for.
func (b *imageBoards) draw(n int, s packedSolution) {
	if s.images == onlyItself {
		s.unpack(b[0][:n])
		return
	}
	const mask = 1<<columnBits - 1 // on an index, it spares a check of the bounds
	this, next := s.evenRows, s.oddRows
	for row := range n {
		row, col := row&mask, int(this&mask)
		backRow, backCol := (n-1-row)&mask, (n-1-col)&mask
		b[0][row], b[1][row], b[2][backRow], b[3][backRow] = col, backCol, col, backCol
		b[4][col], b[5][backCol], b[6][col], b[7][backCol] = row, row, backRow, backRow
		this, next = next, this>>columnBits
	}
}
