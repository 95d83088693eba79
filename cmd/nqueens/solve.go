package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"strings"

	"github.com/nqueens/nqueens"
)

func solveCommand(flags *flag.FlagSet) action {
	solver, format := strategyFlag(flags, "search with this `strategy`"), outputFormatFlag(flags)
	limit := flags.Uint64("limit", 0, "stop after `N` solutions; 0 is no limit")
	fundamental := flags.Bool("fundamental", false, "one solution for each class of rotations and reflections")
	after := flags.String("after", "", "start after this `board`, such as \"1 3 0 2\": the last of the page before")
	workers := flags.Int("workers", 1, "search on `N` cores, and keep the strategy's order; 0 is all of them")
	return func(ctx context.Context, c console, operands []string) error {
		paged := isSet(flags, "after")
		if paged {
			if *solver != nil {
				return errors.New("-after needs the default strategy; leave out -strategy")
			}
			last, err := parseAfter(*after, *format)
			if err != nil {
				return fmt.Errorf("-after: %w", err)
			}
			*solver = laterThan(last)
		}
		if *workers != 1 {
			*solver = nqueens.Parallel{Solver: *solver, Workers: *workers}
		}
		p, err := c.problem(operands[0])
		if err != nil {
			return err
		}
		solutions := atMost(*limit, search(ctx, *solver, p, *fundamental))
		switch *format {
		case nqueens.FormatAuto, nqueens.FormatGrid, nqueens.FormatSpaced, nqueens.FormatUnicode:
		default:
			return nqueens.WriteSearch(c.out, *format, solutions)
		}
		var count uint64
		for b, err := range solutions {
			if err != nil {
				return err
			}
			count++
			if err := writeNumbered(c.out, *format, count, b); err != nil {
				return err
			}
		}
		noun := "solutions"
		if *fundamental {
			noun = "fundamental solutions"
		}
		switch {
		case *limit > 0 && count == *limit:
			_, err = fmt.Fprintf(c.out, "Stopped after %s for %d-Queens\n", counted(*limit, noun), p.N)
		case paged:
			_, err = fmt.Fprintf(c.out, "Remaining %s for %d-Queens: %d\n", noun, p.N, count)
		default:
			_, err = fmt.Fprintf(c.out, "Total %s for %d-Queens: %d\n", noun, p.N, count)
		}
		return err
	}
}

// parseAfter reads one board. A list that could count from 0 or from 1 counts as the pages do.
func parseAfter(text string, pages nqueens.Format) (nqueens.Board, error) {
	b, err := nqueens.ParseBoard(text)
	pagesAreLists := pages == nqueens.FormatList || pages == nqueens.FormatList1
	if err != nil && pagesAreLists && !strings.Contains(text, "\n") {
		for b, err := range nqueens.ReadBoards(strings.NewReader(text), pages) {
			return b, err
		}
	}
	return b, err
}

// laterThan is SearchAfter as a Solver, so that fundamental solutions can be paged too.
type laterThan nqueens.Board

func (after laterThan) Solve(ctx context.Context, p nqueens.Problem, yield func(nqueens.Board) bool) error {
	for b, err := range nqueens.SearchAfter(ctx, p, nqueens.Board(after)) {
		if err != nil || !yield(b) {
			return err
		}
	}
	return nil
}

func counted(count uint64, plural string) string {
	if count == 1 {
		return "1 " + strings.TrimSuffix(plural, "s")
	}
	return fmt.Sprint(count, " ", plural)
}

func search(
	ctx context.Context, s nqueens.Solver, p nqueens.Problem, fundamental bool,
) iter.Seq2[nqueens.Board, error] {
	if !fundamental {
		return nqueens.Search(ctx, s, p)
	}
	if err := needsEmpty("fundamental", p); err != nil {
		return func(yield func(nqueens.Board, error) bool) { yield(nil, err) }
	}
	return nqueens.SearchFundamental(ctx, s, p.N)
}

func writeNumbered(w io.Writer, format nqueens.Format, number uint64, b nqueens.Board) error {
	_, titleErr := fmt.Fprintf(w, "Solution %d:\n", number)
	boardErr := nqueens.WriteBoard(w, format, b)
	_, gapErr := fmt.Fprintln(w)
	return cmp.Or(titleErr, boardErr, gapErr)
}

// widestGrid is where Board.String, too, turns to a list.
const widestGrid = 100

func oneCommand(flags *flag.FlagSet) action {
	format := outputFormatFlag(flags)
	seed := flags.Uint64("seed", 0, "a random solution, the same for the same `number`")
	return func(ctx context.Context, c console, operands []string) error {
		p, err := c.problem(operands[0])
		if err != nil {
			return err
		}
		var b nqueens.Board
		switch {
		case isSet(flags, "seed"):
			err = needsEmpty("seed", p)
			if err == nil {
				b, err = nqueens.Random(ctx, p.N, rand.New(rand.NewPCG(*seed, 0)))
			}
		case !p.IsPuzzle():
			b, err = nqueens.Construct(p.N)
		default:
			b, err = nqueens.Complete(ctx, p)
		}
		if err != nil {
			return err
		}
		if *format == nqueens.FormatAuto && len(b) > widestGrid {
			*format = nqueens.FormatList
		}
		return nqueens.WriteBoard(c.out, *format, b)
	}
}
