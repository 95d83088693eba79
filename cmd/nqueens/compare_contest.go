package main

// This file times strategies for compare. The timed runs only count solutions: to look at the boards, or to count
// the queens, can cost more than the search does, and costs each solver a different share.

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nqueens/nqueens"
)

// A contest sets several strategies the same task.
type contest struct {
	problem   nqueens.Problem
	limit     uint64        // on the solutions of a search, unless it is 0
	patience  time.Duration // for a strategy's first search, unless it is 0
	repeatFor time.Duration // the least time for which a strategy is timed

	entrants   []*entrant
	isExamined bool // whether the finishers' boards have all been looked at
}

// An entrant is a strategy, and what has been measured of it.
type entrant struct {
	strategy
	wasStopped bool
	solutions  uint64  // that it found; if it was stopped, before that
	queens     *uint64 // that it placed; nil if it has no such tree, or was stopped

	digest uint64 // of the solutions, whatever their order
	fault  error  // of a board that is no solution

	batch   int           // searches that are timed together
	spent   time.Duration // on all the batches
	samples []float64     // seconds for a search, from each batch that was long enough
}

// seconds returns the median time of a search. The entrant must have a sample.
func (e *entrant) seconds() float64 {
	return slices.Sorted(slices.Values(e.samples))[(len(e.samples)-1)/2]
}

// hold measures the strategies. After an error, c.entrants has those that were timed before it.
func (c *contest) hold(ctx context.Context, chosen []strategy, progress func(done, total uint64)) error {
	steps := uint64(len(chosen) + 2) // the repeats and the examinations are the last two
	for i, s := range chosen {
		progress(uint64(i), steps)
		e := &entrant{strategy: s, batch: 1}
		if err := c.timeFirst(ctx, e); err != nil {
			return err
		}
		c.entrants = append(c.entrants, e)
	}
	progress(steps-2, steps)
	if err := c.timeAgain(ctx); err != nil {
		return err
	}
	progress(steps-1, steps)
	return c.examineAll(ctx)
}

// timeFirst takes a first sample of e's time, or else stops e.
func (c *contest) timeFirst(ctx context.Context, e *entrant) error {
	patient := ctx
	if c.patience > 0 {
		var cancel context.CancelFunc
		patient, cancel = context.WithTimeout(ctx, c.patience)
		defer cancel()
	}
	err := c.timeBatch(patient, e)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		e.wasStopped = true
		return nil
	}
	for err == nil && len(e.samples) == 0 {
		err = c.timeBatch(ctx, e)
	}
	return err
}

// timeAgain repeats the short searches. The strategies take turns, so that a slow spell of the machine falls on all.
func (c *contest) timeAgain(ctx context.Context) error {
	for left := c.finishers(); len(left) > 0; {
		left = slices.DeleteFunc(left, func(e *entrant) bool { return e.spent >= c.repeatFor })
		for _, e := range left {
			if err := c.timeBatch(ctx, e); err != nil {
				return err
			}
		}
	}
	return nil
}

// timeBatch times some searches together. If they were too short to time well, it doubles the next batch instead.
func (c *contest) timeBatch(ctx context.Context, e *entrant) error {
	const mostSamples = 40
	start := time.Now()
	for range e.batch {
		solutions, err := c.search(ctx, e.solver, nil)
		e.solutions = max(e.solutions, solutions) // a repeat may be cut short
		if err != nil {
			return err
		}
	}
	took := time.Since(start)
	e.spent += took
	if took > c.repeatFor/mostSamples {
		e.samples = append(e.samples, took.Seconds()/float64(e.batch))
	} else {
		e.batch *= 2
	}
	return nil
}

// search runs a solver once, and lends each board to see unless that is nil.
func (c *contest) search(ctx context.Context, s nqueens.Solver, see func(nqueens.Board)) (solutions uint64, _ error) {
	for b, err := range nqueens.Visit(ctx, s, c.problem) {
		if err != nil {
			return solutions, err
		}
		if see != nil {
			see(b)
		}
		if solutions++; solutions == c.limit {
			break
		}
	}
	return solutions, nil
}

func (c *contest) finishers() []*entrant {
	return slices.DeleteFunc(slices.Clone(c.entrants), func(e *entrant) bool { return e.wasStopped })
}

// baseline returns the entrant by which speeds are measured: naive if it took part, and otherwise the first.
func (c *contest) baseline() *entrant {
	i := slices.IndexFunc(c.entrants, func(e *entrant) bool { return e.name == "naive" })
	return c.entrants[max(i, 0)]
}
