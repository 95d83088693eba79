package nqueens

import (
	"cmp"
	"context"
	"math/big"
)

// CountBySquare returns, by row and then column, the number of solutions of p that have
// a queen on each square. Every row and every column sums to the number of solutions.
//
// It takes the problems that [Counter.Count] takes, but visits every solution, and so takes far longer.
// It keeps no checkpoint: a c.Checkpoint that is set is [ErrInvalid].
func (c Counter) CountBySquare(ctx context.Context, p Problem) ([][]*big.Int, error) {
	if err := cmp.Or(checkCountable(p, false), c.refuseCheckpoint("a count by square"), c.ready(ctx)); err != nil {
		return nil, err
	}
	progress := gauge{report: c.report}
	progress.show(0)
	tally, err := c.tallySquares(ctx, p, &progress)
	if err != nil {
		return nil, err
	}
	progress.show(1)
	counts := make([][]*big.Int, p.N)
	for i, solutions := range tally {
		counts[i/p.N] = append(counts[i/p.N], new(big.Int).SetUint64(solutions))
	}
	return counts, nil
}

// Progress needs the number of solutions. That is counted once there are so many that it costs little beside them.
const boardsBeforeTotal, boardsPerReport = 1 << 21, 1 << 14

// tallySquares returns the count of each square, in reading order.
func (c Counter) tallySquares(ctx context.Context, p Problem, progress *gauge) ([]uint64, error) {
	tally := make([]uint64, p.N*p.N)
	var boards uint64
	var total float64
	for b, err := range Visit(ctx, c.listerOf(ctx, p), p) {
		if err != nil {
			return nil, err
		}
		for row, col := range b {
			tally[row*len(b)+col]++
		}
		boards++
		if boards == boardsBeforeTotal && c.Progress != nil && p.N <= MaxCount {
			const share = 0.05 // of the whole time, roughly
			count, err := c.countStage(ctx, p, progress.stage(share))
			if err != nil {
				return nil, err
			}
			total, _ = count.Float64()
		}
		if boards%boardsPerReport == 0 && total > 0 {
			progress.show(float64(boards) / total)
		}
	}
	return tally, nil
}

// listerOf shares out only the work of Split, since cutting up a tight puzzle slows its search.
func (c Counter) listerOf(ctx context.Context, p Problem) Solver {
	switch {
	case p.N > MaxCount:
		return Propagate{}
	case splitPlan(ctx, p) == nil:
		return auto{}
	}
	return Parallel{Solver: Split{}, Workers: joinFootprint(p.N, 0).workers(c.Workers)}
}
