package nqueens

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"
)

// SearchFrom is like [Search] with a nil solver, but starts with solution number k, counted from 0.
// It yields nothing if there are no more than k solutions. n may be up to [MaxSearch].
//
// It gets there in whichever way should be quicker: by listing the first k solutions, or by counting, as a [Catalog]
// does. So it suits one page of a problem of any size, while a Catalog is quicker for many look-ups in one problem.
//
// It searches and counts on c.Workers cores. c.Progress is told how much of the way to solution k is done,
// and is not called once boards are being yielded. A c.Checkpoint that is set is [ErrInvalid].
func (c Counter) SearchFrom(ctx context.Context, p Problem, k uint64) iter.Seq2[Board, error] {
	skip := func(ctx context.Context, p Problem, yield func(Board) bool) error {
		if err := cmp.Or(p.validateUpTo(MaxSearch), c.refuseCheckpoint("a search"), c.ready(ctx)); err != nil {
			return err
		}
		if isLookUpQuicker(p, k) && !errors.Is(checkCatalog(ctx, p), ErrTooLarge) {
			return c.skipByLookUp(ctx, p, k, yield)
		}
		return c.skipByListing(ctx, p, k, yield)
	}
	return Search(ctx, SolverFunc(skip), p)
}

// listSeconds is about how long the default solver takes to list k boards, in the units of countSeconds.
func listSeconds(n int, k uint64) float64 {
	const secondsEach, growthPerRow = 1.5e-7, 1.4 // above n = 20, where the solutions lie ever thinner
	return float64(k) * secondsEach * math.Pow(growthPerRow, float64(max(n-20, 0)))
}

func isLookUpQuicker(p Problem, k uint64) bool {
	if p.N > MaxCount {
		return false // a count would visit every solution
	}
	const leastSeconds = 0.02 // a look-up makes dozens of small counts, which countSeconds takes to be free
	count := countSeconds(rowsToFill(p), p.IsPuzzle())
	return leastSeconds+count*(1+lookUpCost(p, k)) < listSeconds(p.N, k)
}

// lookUpCost is about how long the first look-up of solution k takes, as a multiple of the count that comes before it.
func lookUpCost(p Problem, k uint64) float64 {
	if p.IsPuzzle() {
		return 1
	}
	// An empty board is cut in half for nothing, so the look-up starts from an end or from the middle.
	halves := min(2*float64(k)/guessSolutions(emptySquares(p.N)), 2)
	colsBetween := math.Abs(halves-math.Round(halves)) * float64(p.N) / 2
	return countsLeft(int(colsBetween)) * countSeconds(p.N-1, true) / countSeconds(p.N, false)
}

func (c Counter) skipByLookUp(ctx context.Context, p Problem, k uint64, yield func(Board) bool) error {
	progress := &gauge{report: c.report}
	s, err := countShelves(ctx, p, Counter{Workers: c.Workers, Progress: progress.stage(1 / (1 + lookUpCost(p, k)))})
	if err != nil {
		return err
	}
	if k >= s.size {
		progress.show(1)
		return nil
	}
	boards, first, err := s.find(ctx, numbered(k), progress)
	if err != nil {
		return err
	}
	progress.show(1)
	b := boards[k-first]
	if !yield(slices.Clone(b)) {
		return nil
	}
	return Parallel{Solver: cursor(b), Workers: c.Workers}.Solve(ctx, p, yield)
}

func (c Counter) skipByListing(ctx context.Context, p Problem, k uint64, yield func(Board) bool) error {
	const boardsPerReport = 1 << 10
	var passed uint64
	if k > 0 {
		c.report(0, k)
	}
	for b, err := range Visit(ctx, Parallel{Workers: c.Workers}, p) {
		switch {
		case err != nil:
			return err
		case passed < k:
			passed++
			if passed%boardsPerReport == 0 || passed == k {
				c.report(passed, k)
			}
		case !yield(slices.Clone(b)):
			return nil
		}
	}
	if passed < k {
		c.report(k, k)
	}
	return nil
}
