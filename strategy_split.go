package nqueens

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"slices"
)

// Split is the fastest [Solver], and so the one to choose when order does not matter. It has the [Counter]
// find the ways to split the rows and columns between dark and light squares that have solutions, puts
// each dark half together with each light one, and yields the result's rotations and reflections too.
//
// It takes n up to [MaxSearch], and is lazy. It leaves to the default solver the boards of fewer than 12
// or more than 24 rows, and those puzzles, by a quick estimate, that would not repay its tables.
// For several cores, wrap it in [Parallel].
//
// Up to eight boards are cut from one allocation, so one that is kept keeps the others in memory too.
// To keep only a few boards out of many, keep copies made by [slices.Clone].
type Split struct{}

// String returns "split".
func (Split) String() string { return "split" }

// Solve implements [Solver].
func (Split) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	if err := cmp.Or(p.validateUpTo(MaxSearch), pollContext(ctx)); err != nil {
		return err
	}
	if plan := splitPlan(p); plan != nil {
		return listAlone(ctx, plan, yield)
	}
	return auto{}.Solve(ctx, p, yield)
}

// richestFirst yields the work of a plan, in parts of a few milliseconds on a board that can be listed whole.
// Splits with about as many dark queens as light have the most solutions, so the first board comes soonest there.
func (p *plan) richestFirst(yield func(strip) bool) {
	const evenColSets = 64
	imbalance := func(s strip) int {
		excess := 2*(2*bits.OnesCount32(s.evenRows[0].mask)-p.n%2) - p.n
		return max(excess, -excess)
	}
	byImbalance := func(a, b strip) int { return cmp.Compare(imbalance(a), imbalance(b)) }
	for _, s := range slices.SortedStableFunc(slices.Values(p.strips), byImbalance) {
		if len(s.oddRows) == 0 {
			continue
		}
		for s.evenCols = range slices.Chunk(s.evenCols, evenColSets) {
			if !yield(s) {
				return
			}
		}
	}
}

// errStopped unwinds a lister when the loop wants no more.
var errStopped = errors.New("stopped")

func listAlone(ctx context.Context, p *plan, yield func(Board) bool) error {
	l := newLister(p)
	for s := range p.richestFirst {
		err := l.list(ctx, s, func(slabs []slab) error { return yieldSlabs(ctx, p.n, slabs, yield) })
		if err != nil {
			return unlessStopped(err)
		}
	}
	return nil
}

func listTogether(ctx context.Context, p *plan, workers int, yield func(Board) bool) error {
	newWorker := func() taskFunc[strip, []slab] {
		l := newLister(p)
		return func(ctx context.Context, s strip, send func([]slab) bool) error {
			return l.list(ctx, s, func(slabs []slab) error {
				send(slices.Clone(slabs))
				return ctx.Err()
			})
		}
	}
	var ended error
	err := crew[strip, []slab]{size: workers, newWorker: newWorker}.run(ctx, p.richestFirst, func(slabs []slab) bool {
		ended = yieldSlabs(ctx, p.n, slabs, yield)
		return ended == nil
	})
	return cmp.Or(err, unlessStopped(ended))
}

func yieldSlabs(ctx context.Context, n int, slabs []slab, yield func(Board) bool) error {
	for _, boards := range slabs {
		for ; len(boards) >= n; boards = boards[n:] {
			if err := pollContext(ctx); err != nil {
				return err
			}
			if !yield(Board(boards[:n:n])) {
				return errStopped
			}
		}
	}
	return nil
}

func unlessStopped(err error) error {
	if errors.Is(err, errStopped) {
		return nil
	}
	return err
}
