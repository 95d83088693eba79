package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/nqueens/nqueens"
)

func readBoards(ctx context.Context, r io.Reader, from nqueens.Format) *boardStream {
	return &boardStream{source: func(yield func(nqueens.Board, error) bool) {
		for b, err := range nqueens.ReadBoards(r, from) {
			if !yield(b, cmp.Or(ctx.Err(), err)) {
				return
			}
		}
	}}
}

func checkCommand(flags *flag.FlagSet) action {
	from := inputFormatFlag(flags)
	return func(ctx context.Context, c console, operands []string) error {
		return c.withFile(operands[0], func(r io.Reader) (outcome error) {
			stream := readBoards(ctx, r, *from)
			for b := range stream.boards {
				text, solved := verdict(b)
				if !solved {
					outcome = errNotSolved
				}
				if _, err := fmt.Fprintf(c.out, "Board %d: %s\n", stream.count, text); err != nil {
					return err
				}
			}
			return cmp.Or(ctx.Err(), stream.err, outcome)
		})
	}
}

func verdict(b nqueens.Board) (text string, solved bool) {
	const mostNamed = 100 // a huge board can have millions of conflicts
	err := b.Validate()
	if err == nil {
		return fmt.Sprintf("a solution for %d-Queens", len(b)), true
	}
	if !errors.As(err, new(nqueens.Conflict)) {
		return "not a solution\n  " + err.Error(), false
	}
	text, conflicts := "not a solution", 0
	for conflict := range b.Conflicts() {
		if conflicts++; conflicts <= mostNamed {
			text += "\n  " + conflict.Error()
		}
	}
	if conflicts > mostNamed {
		text += fmt.Sprintf("\n  and %d more", conflicts-mostNamed)
	}
	return text, false
}

func showCommand(flags *flag.FlagSet) action {
	from, format := inputFormatFlag(flags), outputFormatFlag(flags)
	return func(ctx context.Context, c console, operands []string) error {
		return c.withFile(operands[0], func(r io.Reader) error {
			if *format == nqueens.FormatSVG && *from == nqueens.FormatAuto {
				// A Board has no blocked squares, but a picture of a puzzle should.
				var seen bytes.Buffer
				if p, err := nqueens.ReadProblem(io.TeeReader(r, &seen)); err == nil {
					return nqueens.WriteProblem(c.out, *format, p)
				}
				r = io.MultiReader(&seen, r)
			}
			stream := readBoards(ctx, r, *from)
			stream.ifEmpty = errors.New("no board found")
			err := stream.write(c.out, *format)
			return cmp.Or(ctx.Err(), err)
		})
	}
}
