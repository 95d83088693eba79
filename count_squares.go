package nqueens

import (
	"cmp"
	"context"
	"math/big"
	"math/bits"
	"runtime"
	"slices"
)

// CountBySquare returns, for each square, the number of solutions of p that have a queen on it. The result is
// indexed by row and then by column. Each of its rows and columns adds up to the number of solutions.
//
// CountBySquare takes the same problems as [Counter.Count], but it has to list their solutions, and so takes
// far longer. It keeps no checkpoint, so the error wraps [ErrInvalid] if c.Checkpoint is set.
func (c Counter) CountBySquare(ctx context.Context, p Problem) ([][]*big.Int, error) {
	if err := cmp.Or(checkCountable(p, false), c.refuseCheckpoint("a count by square"), c.ready(ctx)); err != nil {
		return nil, err
	}
	if p.N > MaxCount {
		if err := refuseMoreThan(ctx, p, mostCountedWide); err != nil {
			return nil, err
		}
	}
	t := &squareTally{counter: c, problem: p, progress: gauge{report: c.report}, counts: make([]uint64, p.N*p.N)}
	t.counter.Workers = joinFootprint(p.N, 0).workers(c.Workers)
	t.progress.show(0)
	if err := t.addAll(ctx); err != nil {
		return nil, err
	}
	t.progress.show(1)
	counts := make([][]*big.Int, p.N)
	for i, solutions := range t.counts {
		counts[i/p.N] = append(counts[i/p.N], new(big.Int).SetUint64(solutions))
	}
	return counts, nil
}

// A squareTally is one call of CountBySquare.
type squareTally struct {
	counter  Counter
	problem  Problem
	progress gauge

	counts        []uint64 // in reading order
	added, boards uint64   // calls of add, and the boards that they stood for
	total         float64  // 0 until it is estimated
}

func (t *squareTally) addAll(ctx context.Context) error {
	var solver Solver // only Split has its work shared out, since cutting up a tight puzzle slows its search
	switch plan := splitPlan(ctx, t.problem); {
	case plan != nil && !t.problem.IsPuzzle():
		return t.addBySymmetry(ctx, plan)
	case plan != nil:
		solver = Parallel{Solver: Split{}, Workers: t.counter.Workers}
	case t.problem.N > MaxCount:
		solver = Propagate{}
	}
	for b, err := range Visit(ctx, solver, t.problem) {
		if err != nil {
			return err
		}
		t.add(ctx, b, 1)
	}
	return nil
}

// addBySymmetry lets each solution of an empty board stand for its images. The true counts are
// the same from all eight sides, so each is the mean of the tallies on the square's own images.
func (t *squareTally) addBySymmetry(ctx context.Context, p *plan) error {
	n, b := p.n, make(Board, p.n)
	err := listPlan(ctx, p, min(t.counter.Workers, runtime.GOMAXPROCS(0)), func(solutions []packedSolution) error {
		for _, s := range solutions {
			s.unpack(b)
			t.add(ctx, b, uint64(bits.OnesCount8(uint8(s.images))))
		}
		return pollContext(ctx)
	})
	tallies := slices.Clone(t.counts)
	for i := range tallies {
		var sum uint64
		for _, row := range [...]int{i / n, n - 1 - i/n} {
			for _, col := range [...]int{i % n, n - 1 - i%n} {
				sum += tallies[row*n+col] + tallies[col*n+row]
			}
		}
		t.counts[i] = sum / 8
	}
	return err
}

// add tallies a board the given number of times, and reports progress. Progress needs an estimate of the number
// of solutions. The estimate is put off until so many boards have been added that it costs little beside them.
func (t *squareTally) add(ctx context.Context, b Board, times uint64) {
	const addedPerReport, addedBeforeEstimate, tolerance = 1 << 12, 1 << 20, 0.03
	for row, col := range b {
		t.counts[row*len(b)+col] += times
	}
	t.added, t.boards = t.added+1, t.boards+times
	if t.added == addedBeforeEstimate && t.counter.Progress != nil {
		// An estimate that fails only leaves the progress unknown, and the listing sees a cancellation for itself.
		if estimate, err := (Counter{Workers: t.counter.Workers}).Estimate(ctx, t.problem, tolerance, nil); err == nil {
			t.total, _ = estimate.Count.Float64()
		}
	}
	if t.added%addedPerReport == 0 && t.total > 0 {
		t.progress.show(min(float64(t.boards)/t.total, 1-tolerance))
	}
}
