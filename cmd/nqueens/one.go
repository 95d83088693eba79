package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens"
)

// widestGrid is where Board.String, too, turns to a list.
const widestGrid = 100

func oneCommand(flags *flag.FlagSet) action {
	format := outputFormatFlag(flags)
	random := seedFlag(flags, "a random solution, the same for the same `number`")
	return func(ctx context.Context, c console, operands []string) error {
		p, err := c.problem(operands[0])
		if err != nil {
			return err
		}
		if limit := format.MaxSize(); p.N > limit {
			return fmt.Errorf("%w: n = %d, and the limit is %d", nqueens.ErrTooLarge, p.N, limit)
		}
		meter := c.startMeter()
		b, isBiased, err := oneSolution(ctx, p, random())
		meter.stop()
		if err != nil {
			return err
		}
		if isBiased {
			c.note("this is not an exactly fair draw: some solutions are likelier than others")
		}
		if *format == nqueens.FormatAuto && len(b) > widestGrid {
			*format = nqueens.FormatList
		}
		return nqueens.WriteBoard(c.out, *format, b)
	}
}

// maxFairRandom is the largest n at which nqueens.Random draws fairly.
const maxFairRandom = 12

// oneSolution draws a solution at random, unless r is nil. The draw is fair wherever that is quick.
func oneSolution(ctx context.Context, p nqueens.Problem, r *rand.Rand) (b nqueens.Board, isBiased bool, err error) {
	switch {
	case r != nil && p.IsPuzzle():
		return drawFromPuzzle(ctx, p, r)
	case r != nil:
		b, err = nqueens.Random(ctx, p.N, r)
		return b, p.N > maxFairRandom, err
	case p.IsPuzzle():
		b, err = nqueens.Complete(ctx, p)
	default:
		b, err = nqueens.Construct(p.N)
	}
	return b, false, err
}

func drawFromPuzzle(ctx context.Context, p nqueens.Problem, r *rand.Rand) (b nqueens.Board, isBiased bool, err error) {
	catalog, err := nqueens.NewQuickCatalog(ctx, p)
	switch {
	case errors.Is(err, nqueens.ErrTooLarge):
		b, err = nqueens.CompleteRandom(ctx, p, r)
		return b, true, err
	case err != nil:
		return nil, false, err
	case catalog.Len() == 0 && len(slices.Collect(p.Conflicts())) > 0:
		b, err = nqueens.Complete(ctx, p) // whose error names a conflict
		return b, false, err
	}
	b, err = catalog.Random(ctx, r)
	return b, false, err
}
