package nqueens

// There are two ways to count the solutions on each square: to list them and keep a tally, or to make one
// count for each square (strategy_squares_table.go). The second wins only with many solutions and few
// squares to count. The number of solutions decides, and it is not counted until the listing has taken
// several times as long as that will. So the whole is never much slower than the listing alone.

import (
	"cmp"
	"context"
	"math/big"
)

// CountBySquare returns, by row and then column, the number of solutions of p that have
// a queen on each square. Every row and every column sums to the number of solutions.
//
// It takes the problems that [Counter.Count] takes. It lists the solutions, or makes a count for each square
// if that is quicker. Either way it keeps no checkpoint: a c.Checkpoint that is set is [ErrInvalid].
func (c Counter) CountBySquare(ctx context.Context, p Problem) ([][]*big.Int, error) {
	if err := cmp.Or(checkCountable(p, false), c.refuseCheckpoint("a count by square"), c.ready(ctx)); err != nil {
		return nil, err
	}
	s := newSquareCount(c, p)
	counts, err := s.run(ctx)
	if err != nil {
		return nil, err
	}
	s.progress.show(1)
	return counts, nil
}

// A squareCount is one call of CountBySquare.
type squareCount struct {
	counter  Counter
	problem  Problem
	progress *gauge
	table    *squareTable // nil past MaxCount
	total    *big.Int     // nil until it is counted
	listed   uint64
}

func newSquareCount(c Counter, p Problem) *squareCount {
	s := &squareCount{counter: c, problem: p, progress: &gauge{report: c.report}}
	s.counter.Workers = joinFootprint(p.N, 0).workers(c.Workers)
	if p.N <= MaxCount {
		s.table = newSquareTable(s.counter, p, s.progress)
	}
	return s
}

func (s *squareCount) run(ctx context.Context) ([][]*big.Int, error) {
	s.progress.show(0)
	if !s.problem.IsPuzzle() { // then a count costs nothing beside a listing
		if err := s.countTotal(ctx); err != nil {
			return nil, err
		}
	}
	if !s.isTableQuicker() {
		counts, finished, err := s.list(ctx)
		if finished || err != nil {
			return counts, err
		}
	}
	return s.table.fill(ctx, s.total)
}

// list tallies the solutions, unless the table proves to be the quicker.
func (s *squareCount) list(ctx context.Context) (counts [][]*big.Int, finished bool, err error) {
	const boardsPerReview = 1 << 14
	n := s.problem.N
	tally := make([]uint64, n*n)
	for b, err := range Search(ctx, s.lister(), s.problem) {
		if err != nil {
			return nil, false, err
		}
		for row, col := range b {
			tally[row*n+col]++
		}
		s.listed++
		if s.listed%boardsPerReview != 0 {
			continue
		}
		err = s.review(ctx)
		if err != nil || s.isTableQuicker() {
			return nil, false, err
		}
	}
	counts = make([][]*big.Int, n)
	for i, solutions := range tally {
		counts[i/n] = append(counts[i/n], new(big.Int).SetUint64(solutions))
	}
	return counts, true, nil
}

// lister shares out only the work of Split, since cutting up a tight puzzle slows its search.
func (s *squareCount) lister() Solver {
	switch {
	case s.problem.N > MaxCount:
		return Propagate{}
	case s.counter.Workers > 1 && splitPlan(s.problem) == nil:
		return auto{}
	}
	return Parallel{Solver: Split{}, Workers: s.counter.Workers}
}

// boardSeconds is about how long one core takes to list a board, on the scale of countSeconds.
func (s *squareCount) boardSeconds() float64 {
	if s.problem.IsPuzzle() {
		return 2.5e-7
	}
	return 8e-8 // most boards are images of another
}

// review counts the total once the listing has earned that, and from then on reports the listing's progress.
func (s *squareCount) review(ctx context.Context) error {
	const countsEarned = 4
	switch {
	case s.total != nil:
		total, _ := s.total.Float64()
		s.progress.show(float64(s.listed) / total)
	case s.table != nil && float64(s.listed)*s.boardSeconds() >= countsEarned*s.table.totalSeconds():
		return s.countTotal(ctx)
	}
	return nil
}

func (s *squareCount) countTotal(ctx context.Context) (err error) {
	s.total, err = s.counter.countStage(ctx, s.problem, s.progress.stage(s.table.shareAfter(0)))
	return err
}

// isTableQuicker compares the table with the rest of the listing, if the total is known.
func (s *squareCount) isTableQuicker() bool {
	if s.total == nil {
		return false
	}
	const tallySeconds = 2e-8 // for each board, and no other core can share them
	total, _ := s.total.Float64()
	workers := float64(s.counter.Workers)
	listing := (total - float64(s.listed)) * max(s.boardSeconds()/workers, tallySeconds)
	return s.table.fillSeconds()/workers < listing
}
