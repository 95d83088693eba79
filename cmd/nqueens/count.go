package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nqueens/nqueens"
)

var sizeRange = regexp.MustCompile(`^([0-9]+)\.\.([0-9]+)$`)

// A countRequest is what the flags of count ask for.
type countRequest struct {
	flags                 *flag.FlagSet
	counter               nqueens.Counter
	solver                *nqueens.Solver
	fundamental, bySquare bool
	heatMap               bool
	part, parts           int
}

func countCommand(flags *flag.FlagSet) action {
	r := &countRequest{flags: flags}
	r.solver = strategyFlag(flags, "count what this `strategy` yields, which is far slower")
	flags.IntVar(&r.counter.Workers, "workers", 0,
		"count on `N` cores; 0 is all that fit GOMEMLIMIT; without this flag, -strategy uses one")
	flags.BoolVar(&r.fundamental, "fundamental", false, "count classes of rotations and reflections")
	flags.BoolVar(&r.bySquare, "by-square", false, "count, for each square, the solutions with a queen on it")
	flags.Func("format", "write -by-square in this `format`: text, or svg for a heat map", r.setFormat)
	flags.StringVar(&r.counter.Checkpoint, "checkpoint", "", "keep finished work in this `file`, and go on from it")
	flags.Func("part", "do only part `I/K`, for I from 0 to K-1; merge adds up their checkpoints", r.setPart)
	return r.run
}

func (r *countRequest) setFormat(name string) error {
	r.heatMap = strings.EqualFold(name, "svg")
	if !r.heatMap && !strings.EqualFold(name, "text") {
		return errors.New("choose text or svg")
	}
	return nil
}

func (r *countRequest) setPart(text string) error {
	i, k, _ := strings.Cut(text, "/")
	var partErr, partsErr error
	r.part, partErr = strconv.Atoi(i)
	r.parts, partsErr = strconv.Atoi(k)
	if partErr != nil || partsErr != nil {
		return errors.New("write I/K, as in 0/8")
	}
	return nil
}

func (r *countRequest) checkFlags() error {
	err := cmp.Or(
		refuseTogether(r.flags, "strategy", "checkpoint", "part"),
		refuseTogether(r.flags, "part", "fundamental"),
		refuseTogether(r.flags, "by-square", "strategy", "fundamental", "checkpoint", "part"))
	switch {
	case err != nil:
		return err
	case r.counter.Checkpoint == "" && (isSet(r.flags, "part") || isSet(r.flags, "checkpoint")):
		return errors.New("name a file to keep the work in: -checkpoint FILE")
	case isSet(r.flags, "format") && !r.bySquare:
		return errors.New("-format is for -by-square, as a count is one number")
	}
	return nil
}

func (r *countRequest) run(ctx context.Context, c console, operands []string) error {
	if err := r.checkFlags(); err != nil {
		return err
	}
	if ends := sizeRange.FindStringSubmatch(operands[0]); ends != nil {
		return r.printRange(ctx, c, ends[1], ends[2])
	}
	p, err := c.problem(operands[0])
	if err != nil {
		return err
	}
	switch {
	case isSet(r.flags, "part"):
		err = r.countPart(ctx, c, p)
	case r.bySquare:
		err = r.printBySquare(ctx, c, p)
	default:
		err = c.printTotal(r.total(ctx, c, p))
	}
	return r.advise(c, err, p.N, operands[0])
}

func (r *countRequest) countPart(ctx context.Context, c console, p nqueens.Problem) error {
	stop := c.watch(&r.counter)
	err := r.counter.CountPart(ctx, p, r.part, r.parts)
	stop()
	if err == nil {
		c.note(fmt.Sprintf("part %d/%d is done, in %s", r.part, r.parts, r.counter.Checkpoint))
	}
	return err
}

func (r *countRequest) total(ctx context.Context, c console, p nqueens.Problem) (*big.Int, error) {
	defer c.watch(&r.counter)()
	switch {
	case isSet(r.flags, "strategy"):
		return r.totalByListing(ctx, p)
	case r.fundamental:
		if err := needsEmpty("fundamental", p); err != nil {
			return nil, err
		}
		return r.counter.CountFundamental(ctx, p.N)
	}
	return r.counter.Count(ctx, p)
}

// totalByListing counts the boards that a strategy yields. To show its progress it needs an estimate of their
// number. People time this command, so the estimate waits until it will cost little beside the listing.
func (r *countRequest) totalByListing(ctx context.Context, p nqueens.Problem) (*big.Int, error) {
	const boardsPerLook, beforeEstimate, mostShown = 1 << 10, 2 * time.Second, 0.99
	solver := *r.solver
	if isSet(r.flags, "workers") {
		solver = nqueens.Parallel{Solver: solver, Workers: r.counter.Workers}
	}
	start, expected := time.Now(), sync.OnceValue(func() float64 { return r.roughTotal(ctx, p) })
	var boards uint64
	for _, err := range search(ctx, solver, p, r.fundamental) {
		if err != nil {
			return nil, err
		}
		boards++
		if boards%boardsPerLook == 0 && time.Since(start) > beforeEstimate && expected() > 0 {
			r.counter.Progress(uint64(min(float64(boards)/expected(), mostShown)*math.MaxUint32), math.MaxUint32)
		}
	}
	return new(big.Int).SetUint64(boards), nil
}

// roughTotal returns about how many boards a listing will have, or 0 if there is no telling.
func (r *countRequest) roughTotal(ctx context.Context, p nqueens.Problem) float64 {
	const tolerance, patience = 0.05, time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	estimate, _ := nqueens.Counter{Workers: 1}.Estimate(ctx, p, tolerance, nil) // even a stopped one will do
	if estimate.Count == nil {
		return 0
	}
	total, _ := estimate.Count.Float64()
	if r.fundamental {
		return total / 8 // nearly every class has eight solutions
	}
	return total
}

func (r *countRequest) printBySquare(ctx context.Context, c console, p nqueens.Problem) error {
	if r.heatMap && p.N > maxHeatMap && p.IsPuzzle() {
		return fmt.Errorf("n = %d, and the limit for a heat map is %d; leave out -format for a table", p.N, maxHeatMap)
	}
	stop := c.watch(&r.counter)
	counts, err := r.counter.CountBySquare(ctx, p)
	stop()
	switch {
	case err != nil:
		return err
	case r.heatMap:
		return writeHeatMap(c.out, p, counts)
	}
	return writeSquareTable(c.out, counts)
}

// printRange prints a line for each size, as soon as it is counted.
func (r *countRequest) printRange(ctx context.Context, c console, from, to string) error {
	if r.bySquare || r.counter.Checkpoint != "" {
		return fmt.Errorf("-by-square, -checkpoint and -part are for one problem, and %s..%s is a range", from, to)
	}
	first, firstErr := c.problem(from) // with any clues, which must fit the least board
	last, lastErr := c.problem(to)
	if err := cmp.Or(firstErr, lastErr); err != nil {
		return err
	}
	limit := nqueens.MaxCount
	if last.IsPuzzle() {
		limit = nqueens.MaxPropagate
	}
	switch {
	case first.N > last.N:
		return fmt.Errorf("the range %s..%s runs backwards: write %[2]s..%[1]s", from, to)
	case last.N > limit: // say so now, and not after years of counting the others
		return r.advise(c, &nqueens.CountLimitError{N: last.N, Limit: limit}, last.N, to)
	}
	for p := first; p.N <= last.N; p.N++ {
		total, err := r.total(ctx, c, p)
		if err != nil {
			return r.advise(c, err, p.N, strconv.Itoa(p.N))
		}
		if _, err := fmt.Fprintf(c.out, "%d\t%v\n", p.N, total); err != nil {
			return err
		}
	}
	return nil
}

// advise adds to the error for a problem that is too large to count. It suggests the estimate command, if that
// takes the problem, in place of the library's advice, which is for programs.
func (r *countRequest) advise(c console, err error, n int, operand string) error {
	var limit *nqueens.CountLimitError
	switch {
	case errors.As(err, &limit) && limit.Checkpoint:
		err = fmt.Errorf("%w: n = %d, and the limit is %d with a checkpoint", nqueens.ErrTooLarge, n, limit.Limit)
	case errors.As(err, &limit):
		err = fmt.Errorf("%w: n = %d, and the limit is %d", nqueens.ErrTooLarge, n, limit.Limit)
	case errors.Is(err, nqueens.ErrTooLarge) && isSet(r.flags, "strategy"): // the solver's own limit
	case errors.Is(err, nqueens.ErrTooLarge) && n > nqueens.MaxCount: // a puzzle with too many solutions
	default:
		return err
	}
	if n > nqueens.MaxEstimate {
		return err
	}
	return fmt.Errorf(`%w; for an approximate count, run "nqueens estimate %s"`, err, r.problemWords(c, operand))
}

// problemWords returns the words of the command line that state the problem, as a shell must be given them.
func (r *countRequest) problemWords(c console, operand string) string {
	if strings.HasPrefix(operand, "-") && operand != "-" {
		operand = "./" + operand // or it would pass for a flag
	}
	words := shellQuote(operand)
	forReading := flag.NewFlagSet("", flag.ContinueOnError)
	readerFlags(forReading)
	r.flags.Visit(func(f *flag.Flag) {
		if forReading.Lookup(f.Name) != nil && f.Value.String() != "" { // a clue's flag keeps no value
			words += fmt.Sprintf(" -%s=%s", f.Name, shellQuote(f.Value.String()))
		}
	})
	return words + c.reader.clues.flags()
}

func (c console) printTotal(total *big.Int, err error) error {
	if err == nil {
		_, err = fmt.Fprintln(c.out, total)
	}
	return err
}

// writeSquareTable lines the counts up in columns.
func writeSquareTable(w io.Writer, counts [][]*big.Int) error {
	width := 0
	for _, row := range counts {
		for _, count := range row {
			width = max(width, len(count.String()))
		}
	}
	for _, row := range counts {
		var line []byte
		for _, count := range row {
			line = fmt.Appendf(line, " %*d", width, count)
		}
		if _, err := w.Write(append(line[1:], '\n')); err != nil {
			return err
		}
	}
	return nil
}
