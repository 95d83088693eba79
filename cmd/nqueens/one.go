package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"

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
		b, err := oneSolution(ctx, p, random())
		if err != nil {
			return err
		}
		if *format == nqueens.FormatAuto && len(b) > widestGrid {
			*format = nqueens.FormatList
		}
		return nqueens.WriteBoard(c.out, *format, b)
	}
}

// oneSolution draws a solution at random, unless random is nil.
func oneSolution(ctx context.Context, p nqueens.Problem, random *rand.Rand) (nqueens.Board, error) {
	switch {
	case random == nil && p.IsPuzzle():
		return nqueens.Complete(ctx, p)
	case random == nil:
		return nqueens.Construct(p.N)
	case !p.IsPuzzle():
		return nqueens.Random(ctx, p.N, random)
	}
	catalog, err := nqueens.NewCatalog(ctx, p)
	switch {
	case errors.Is(err, nqueens.ErrTooLarge):
		return nil, fmt.Errorf("-seed must count a puzzle's solutions, to draw one fairly: %w; "+
			"leave out -seed to get one that is not random", err)
	case err != nil:
		return nil, err
	case catalog.Len() == 0:
		return nqueens.Complete(ctx, p) // which says why there is none
	}
	return catalog.At(ctx, random.Uint64N(catalog.Len()))
}
