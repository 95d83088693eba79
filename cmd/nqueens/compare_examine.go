package main

// This file holds the runs of compare that are not timed. They count each strategy's queens, and check its boards.

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/nqueens/nqueens"
)

// examineAll looks at the boards of each finisher, and counts its queens. That is not timed, so all go at once.
func (c *contest) examineAll(ctx context.Context) error {
	finishers := c.finishers()
	errs := make([]error, len(finishers))
	plainTree := sync.OnceValues(func() (uint64, error) { return c.countPlain(ctx) })
	var running sync.WaitGroup
	for i, e := range finishers {
		running.Add(1)
		go func() {
			defer running.Done()
			errs[i] = cmp.Or(c.examine(ctx, e), c.countQueens(ctx, e, plainTree))
		}()
	}
	running.Wait()
	err := cmp.Or(errs...)
	c.isExamined = err == nil
	return err
}

// examine takes a digest of all e's boards, and checks the first of them against the problem.
// To check them all would take the fastest solver many times as long as its search.
func (c *contest) examine(ctx context.Context, e *entrant) error {
	unchecked := 10_000
	_, err := c.search(ctx, e.solver, func(b nqueens.Board) {
		e.digest += hashBoard(b)
		if unchecked > 0 && e.fault == nil {
			unchecked--
			e.fault = c.problem.Check(b)
		}
	})
	return err
}

// hashBoard mixes its bits well, so that a sum of hashes tells one set of boards from another.
func hashBoard(b nqueens.Board) (hash uint64) {
	const oddMixer = 0x9e3779b97f4a7c15
	for _, col := range b {
		hash = (hash ^ hash>>32 + uint64(col) + 1) * oddMixer
	}
	return hash
}

// countQueens sets e.queens, if e places one queen at a time in a way that the library can show.
func (c *contest) countQueens(ctx context.Context, e *entrant, plainTree func() (uint64, error)) (err error) {
	var placed uint64
	switch s := e.solver.(type) {
	case nqueens.Naive, nqueens.Sets, nqueens.Bits:
		placed, err = plainTree()
	case nqueens.Forward:
		placed, err = c.countForward(ctx, s)
	default:
		return nil
	}
	if err == nil {
		e.queens = &placed
	}
	return err
}

// countPlain counts with a Rule, which walks the tree of Naive, Sets and Bits, and is asked about each queen.
func (c *contest) countPlain(ctx context.Context) (placed uint64, err error) {
	_, err = c.search(ctx, nqueens.Rule(func(nqueens.Board) bool { placed++; return true }), nil)
	return placed, err
}

func (c *contest) countForward(ctx context.Context, s nqueens.Forward) (placed uint64, err error) {
	// If some column has no open square, the solvers give up before their first queen, but a trace goes on.
	begins := false
	if _, err := c.search(ctx, nqueens.Rule(func(nqueens.Board) bool { begins = true; return false }), nil); !begins {
		return 0, err
	}
	var solutions uint64
	for step, err := range s.Trace(ctx, c.problem) {
		switch {
		case err != nil:
			return 0, err
		case step.Kind == nqueens.StepPlaced:
			placed++
		case step.Kind == nqueens.StepSolution:
			if solutions++; solutions == c.limit {
				return placed, nil
			}
		}
	}
	return placed, nil
}

// disagreement returns nil if the strategies that finished agree. They must find as many solutions, and the same
// ones too, unless the limit cut them short and one of them has an order of its own.
func (c *contest) disagreement() error {
	finishers := c.finishers()
	for i, e := range finishers {
		if e.fault != nil {
			return fmt.Errorf("%s yielded a board that is no solution: %w", e.name, e.fault)
		}
		isWhole := c.limit == 0 || e.solutions < c.limit
		for _, other := range finishers[:i] {
			if e.solutions != other.solutions {
				return fmt.Errorf("%s found %s, but %s found %d",
					other.name, counted(other.solutions, "solutions"), e.name, e.solutions)
			}
			if e.digest != other.digest && (isWhole || e.inOrder && other.inOrder) {
				return fmt.Errorf("%s and %s found different solutions", other.name, e.name)
			}
		}
	}
	return nil
}
