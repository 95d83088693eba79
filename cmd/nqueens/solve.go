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
	"strings"

	"github.com/nqueens/nqueens"
)

// A solveRequest is what the flags of solve ask for.
type solveRequest struct {
	flags       *flag.FlagSet
	solver      *nqueens.Solver
	format      *nqueens.Format
	limit, skip uint64
	fundamental bool
	after       string
	workers     int
}

func solveCommand(flags *flag.FlagSet) action {
	r := &solveRequest{flags: flags}
	r.solver, r.format = strategyFlag(flags, "search with this `strategy`"), outputFormatFlag(flags)
	flags.Uint64Var(&r.limit, "limit", 0, "stop after `N` solutions; 0 is no limit")
	flags.Uint64Var(&r.skip, "skip", 0, "leave out the first `K` solutions")
	flags.BoolVar(&r.fundamental, "fundamental", false, "one solution for each class of rotations and reflections")
	flags.StringVar(&r.after, "after", "", "start after this `board`, such as \"1 3 0 2\": the last of the page before")
	flags.IntVar(&r.workers, "workers", 1, "search on up to `N` cores, and keep the strategy's order; 0 is all of them")
	return r.run
}

func (r *solveRequest) run(ctx context.Context, c console, operands []string) error {
	if err := refuseTogether(r.flags, "skip", "after", "fundamental"); err != nil {
		return err
	}
	if r.isPage() && *r.solver != nil {
		return errors.New("-after and -skip need the default strategy; leave out -strategy")
	}
	p, err := c.problem(operands[0])
	if err != nil {
		return err
	}
	meter := c.startMeter()
	defer meter.stop()
	solutions, err := r.solutions(ctx, p, meter)
	if err != nil {
		return err
	}
	solutions = atMost(r.limit, solutions)
	switch *r.format {
	case nqueens.FormatAuto, nqueens.FormatGrid, nqueens.FormatSpaced, nqueens.FormatUnicode:
		return r.writeWithTitles(c.out, p.N, solutions)
	}
	return nqueens.WriteSearch(c.out, *r.format, solutions)
}

func (r *solveRequest) isPage() bool { return isSet(r.flags, "after") || r.skip > 0 }

type boardSeq = iter.Seq2[nqueens.Board, error]

func (r *solveRequest) solutions(ctx context.Context, p nqueens.Problem, m *meter) (boardSeq, error) {
	if r.skip > 0 {
		return nqueens.Counter{Workers: r.workers, Progress: m.update}.SearchFrom(ctx, p, r.skip), nil
	}
	if !r.isPage() {
		return search(ctx, r.onWorkers(*r.solver), p, r.fundamental), nil
	}
	last, err := parseAfter(r.after, *r.format)
	if err != nil {
		return nil, fmt.Errorf("-after: %w", err)
	}
	solver := r.onWorkers(laterThan(last))
	if r.fundamental {
		return nqueens.Visit(ctx, onlyCanonical(solver), p), needsEmpty("fundamental", p)
	}
	return nqueens.Visit(ctx, solver, p), nil
}

func (r *solveRequest) onWorkers(s nqueens.Solver) nqueens.Solver {
	if r.workers == 1 {
		return s
	}
	return nqueens.Parallel{Solver: s, Workers: r.workers}
}

func (r *solveRequest) writeWithTitles(w io.Writer, n int, solutions boardSeq) (err error) {
	var count uint64
	for b, err := range solutions {
		if err != nil {
			return err
		}
		count++
		if err := writeNumbered(w, *r.format, r.skip+count, b); err != nil {
			return err
		}
	}
	noun := "solutions"
	if r.fundamental {
		noun = "fundamental solutions"
	}
	switch {
	case r.limit > 0 && count == r.limit:
		_, err = fmt.Fprintf(w, "Stopped after %s for %d-Queens\n", counted(count, noun), n)
	case r.isPage():
		_, err = fmt.Fprintf(w, "Remaining %s for %d-Queens: %d\n", noun, n, count)
	default:
		_, err = fmt.Fprintf(w, "Total %s for %d-Queens: %d\n", noun, n, count)
	}
	return err
}

// parseAfter reads one board. If it is a list that could count from 0 or from 1, the pages' format decides.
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

// laterThan is SearchAfter as a Solver, so that it can run in Parallel.
func laterThan(last nqueens.Board) nqueens.SolverFunc {
	return func(ctx context.Context, p nqueens.Problem, yield func(nqueens.Board) bool) error {
		for b, err := range nqueens.SearchAfter(ctx, p, last) {
			if err != nil || !yield(b) {
				return err
			}
		}
		return nil
	}
}

// onlyCanonical picks out the canonical boards among those that s finds on an empty board. SearchFundamental would
// yield the first of each class to come, and on a later page that board may be the image of one already printed.
//
// If a canonical board's first queen is on column c, no edge has its queen nearer a corner than that. So those
// squares are blocked, or the last pages would sift through billions of boards for a few.
func onlyCanonical(s nqueens.Solver) nqueens.LendFunc {
	return func(ctx context.Context, p nqueens.Problem, yield func(nqueens.Board) bool) error {
		if p.N < 1 || p.N > nqueens.MaxSearch {
			return s.Solve(ctx, p, yield)
		}
		for c, last := 0, p.N-1; c <= last-c; c++ {
			p.Queens = []nqueens.Square{{Row: 0, Col: c}}
			for b, err := range nqueens.Visit(ctx, s, p) {
				if err != nil || isCanonical(b) && !yield(b) {
					return err
				}
			}
			for _, at := range [...]int{c, last - c} {
				onEdges := []nqueens.Square{{Row: at, Col: 0}, {Row: at, Col: last}, {Row: last, Col: at}}
				p.Blocked = append(p.Blocked, onEdges...)
			}
		}
		return nil
	}
}

func isCanonical(solution nqueens.Board) bool {
	canonical, _ := solution.Canonical() // every solution has one
	return slices.Equal(canonical, solution)
}

func counted(count uint64, plural string) string {
	if count == 1 {
		return "1 " + strings.TrimSuffix(plural, "s")
	}
	return fmt.Sprint(count, " ", plural)
}

// search lends its boards.
func search(ctx context.Context, s nqueens.Solver, p nqueens.Problem, fundamental bool) boardSeq {
	if !fundamental {
		return nqueens.Visit(ctx, s, p)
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

// atMost ends boards after limit of them, unless that is 0.
func atMost(limit uint64, boards boardSeq) boardSeq {
	if limit == 0 {
		return boards
	}
	return func(yield func(nqueens.Board, error) bool) {
		left := limit
		for b, err := range boards {
			left--
			if !yield(b, err) || left == 0 {
				return
			}
		}
	}
}
