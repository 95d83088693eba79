package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/nqueens/nqueens"
)

var errNoBoard = errors.New("no board found")

func showCommand(flags *flag.FlagSet) action {
	format := outputFormatFlag(flags)
	return func(ctx context.Context, c console, operands []string) error {
		if c.reader.clues.any() || integer.MatchString(operands[0]) {
			p, err := c.problem(operands[0])
			if err != nil {
				return err
			}
			return c.showPuzzle(p, *format)
		}
		return c.withFile(operands[0], func(r io.Reader) error {
			var skipped skippedLines
			err := c.show(ctx, c.textReader(&skipped).Readings(r), *format)
			if errors.Is(err, errNoBoard) && skipped.count > 0 {
				err = fmt.Errorf("%w; %v%s", err, skipped, skipped.advice())
			} else if skipped.count > 0 {
				c.note(skipped.String())
			}
			return cmp.Or(ctx.Err(), withFlags(err))
		})
	}
}

// show writes boards as they come. A puzzle waits for what follows it, as more formats can hold one than several.
func (c console) show(ctx context.Context, readings iter.Seq2[nqueens.Reading, error], format nqueens.Format) error {
	next, stop := iter.Pull2(readings)
	defer stop()
	first, firstErr, found := next()
	if !found {
		return errNoBoard
	}
	if first.Problem != nil {
		second, secondErr, more := next()
		if !more {
			if err := c.showPuzzle(*first.Problem, format); first.Board == nil || !errors.Is(err, nqueens.ErrInvalid) {
				return err
			}
		}
		next = startingWith(second, secondErr, more, next)
	}
	return c.showEach(ctx, startingWith(first, firstErr, true, next), format)
}

// A readingSource is the function that iter.Pull2 makes of readings.
type readingSource = func() (nqueens.Reading, error, bool)

// startingWith puts back what was taken from a source.
func startingWith(taken nqueens.Reading, err error, found bool, rest readingSource) readingSource {
	isGiven := false
	return func() (nqueens.Reading, error, bool) {
		if isGiven {
			return rest()
		}
		isGiven = true
		return taken, err, found
	}
}

// showEach keeps the blocked squares of grids, and warns that any other format leaves them out.
func (c console) showEach(ctx context.Context, next readingSource, format nqueens.Format) error {
	if isGrid(format) {
		for gap := ""; ; gap = "\n" {
			reading, err, more := next()
			if !more || ctx.Err() != nil || err != nil && reading.Problem == nil {
				return err
			}
			if _, err := io.WriteString(c.out, gap); err != nil {
				return err
			}
			if reading.Problem != nil {
				err = nqueens.WriteProblem(c.out, format, *reading.Problem)
			} else {
				err = nqueens.WriteBoard(c.out, format, reading.Board)
			}
			if err != nil {
				return err
			}
		}
	}
	hasWarned := false
	return nqueens.WriteSearch(c.out, format, func(yield func(nqueens.Board, error) bool) {
		for reading, err, more := next(); more; reading, err, more = next() {
			if err == nil && reading.Problem != nil && len(reading.Problem.Blocked) > 0 && !hasWarned {
				c.note(fmt.Sprintf("warning: the format %v leaves out the blocked squares", format))
				hasWarned = true
			}
			if !yield(reading.Board, cmp.Or(ctx.Err(), err)) {
				return
			}
		}
	})
}

func isGrid(format nqueens.Format) bool {
	return format == nqueens.FormatAuto || format == nqueens.FormatGrid ||
		format == nqueens.FormatSpaced || format == nqueens.FormatUnicode
}

// showPuzzle writes a puzzle that is only a partial board as one, if it would not read back without -from.
func (c console) showPuzzle(p nqueens.Problem, format nqueens.Format) error {
	if err := p.Validate(); err != nil {
		return err
	}
	err := nqueens.WriteProblem(c.out, format, p)
	if !errors.Is(err, nqueens.ErrInvalid) || len(p.Blocked) > 0 || p.N == 0 {
		return err
	}
	b := slices.Repeat(nqueens.Board{nqueens.Empty}, p.N)
	for _, q := range p.Queens {
		if b[q.Row] != nqueens.Empty && b[q.Row] != q.Col {
			return err
		}
		b[q.Row] = q.Col
	}
	return nqueens.WriteBoard(c.out, format, b)
}
