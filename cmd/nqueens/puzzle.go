package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/nqueens/nqueens"
)

func puzzleCommand(flags *flag.FlagSet) action {
	var level nqueens.Level
	flags.TextVar(&level, "level", nqueens.Easy, "make a puzzle of this `level`: easy, medium or hard")
	random := seedFlag(flags, "the same puzzle for the same `number`; without it, a new one each time")
	format := outputFormatFlag(flags)
	return func(ctx context.Context, c console, operands []string) error {
		p, err := c.problem(operands[0])
		if err != nil {
			return err
		}
		defer c.startMeter().stop()
		puzzle, err := nqueens.Generate(ctx, p, level, random())
		if err != nil {
			return err
		}
		return nqueens.WriteProblem(c.out, *format, puzzle)
	}
}

func hintCommand(flags *flag.FlagSet) action {
	limit := flags.Uint64("limit", 1, "stop after `N` hints; 0 is no limit")
	return func(ctx context.Context, c console, operands []string) error {
		p, err := c.problem(operands[0])
		if err != nil {
			return err
		}
		defer c.startMeter().stop()
		var count uint64
		for hint, err := range nqueens.Hints(ctx, p) {
			if err != nil {
				return err
			}
			if _, err := fmt.Fprintln(c.out, hint); err != nil {
				return err
			}
			count++
			if count == *limit {
				break
			}
		}
		if count == 0 {
			c.note("the puzzle is solved: every queen is in place")
		}
		return nil
	}
}
