package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/nqueens/nqueens"
)

// A traceFormat is a way to write the steps of a search.
type traceFormat struct {
	write    func(io.Writer, *stepStream) error
	maxSteps uint64 // 0 if it writes each step as it comes
}

var traceFormats = map[string]traceFormat{
	"text": {writeStepText, 0},
	"json": {writeStepJSON, 0},
	"svg":  {writeLoop, 2_000},
	"html": {writeLesson, maxLessonSteps},
}

type stepSeq = iter.Seq2[nqueens.Step, error]

// searches are the values of trace's -strategy. The page knows them by the same names.
var searches = map[string]func(context.Context, nqueens.Problem) stepSeq{
	"plain":   nqueens.Trace,
	"forward": nqueens.Forward{}.Trace,
	"fewest":  nqueens.Forward{FewestFirst: true}.Trace,
}

// A traceRequest is what the flags of trace ask for.
type traceRequest struct {
	format traceFormat
	search string
	replay string // the name of a file
	limit  uint64
}

func traceCommand(flags *flag.FlagSet) action {
	r := &traceRequest{format: traceFormats["text"], search: "plain"}
	flags.Uint64Var(&r.limit, "limit", 0, "stop after `N` steps; 0 is no limit")
	flags.Func("format", "write in this `format`: text (the default), json (an object a line), "+
		"svg (a looping picture) or html (the playground, a web page)", r.setFormat)
	flags.Func("strategy", "show this `search`: plain (the default), forward (forward checking) "+
		"or fewest (forward checking that fills the row with the fewest squares first)", r.setSearch)
	flags.Func("replay", "show your own solver's steps, from a `file` of JSON lines or - for standard input",
		r.setReplay)
	return func(ctx context.Context, c console, operands []string) error {
		if err := refuseTogether(flags, "replay", "strategy"); err != nil {
			return err
		}
		if r.replay == "-" && operands[0] == "-" {
			return errors.New("the problem and the steps cannot both come from standard input; put one in a file")
		}
		p, err := c.problem(operands[0])
		if err != nil {
			return err
		}
		if r.replay == "" {
			return r.write(c, p, searches[r.search](ctx, p))
		}
		if err := checkTraceable(ctx, p); err != nil {
			return err
		}
		return c.withFile(r.replay, func(lines io.Reader) error {
			return r.write(c, p, replaySteps(ctx, p, lines, c.note))
		})
	}
}

func (r *traceRequest) setFormat(name string) error {
	r.format = traceFormats[name]
	if r.format.write == nil {
		return errors.New("choose text, json, svg or html")
	}
	return nil
}

func (r *traceRequest) setSearch(name string) error {
	r.search = name
	if searches[name] == nil {
		return errors.New("choose plain, forward or fewest")
	}
	return nil
}

func (r *traceRequest) setReplay(name string) error {
	r.replay, r.search = name, replayed
	if name == "" {
		return errors.New("name a file, or - for standard input")
	}
	return nil
}

// checkTraceable returns the error, if any, with which the library refuses to trace p.
func checkTraceable(ctx context.Context, p nqueens.Problem) error {
	for _, err := range nqueens.Trace(ctx, p) {
		return err
	}
	return nil
}

func (r *traceRequest) write(c console, p nqueens.Problem, source stepSeq) error {
	steps := stepStream{source: source, problem: p, search: r.search, limit: r.limit}
	why := ""
	if most := r.format.maxSteps; most > 0 && (r.limit == 0 || r.limit > most) {
		steps.limit, why = most, ", the most that this format holds"
	}
	if err := r.format.write(c.out, &steps); err != nil {
		return err
	}
	if steps.cut {
		c.note("stopped after " + counted(steps.count, "steps") + why)
	}
	return nil
}

// A stepStream counts the steps of a search, and keeps the error that ends them. A limit of 0 is no limit.
type stepStream struct {
	source       stepSeq
	problem      nqueens.Problem
	search       string // a key of searches, or replayed
	limit, count uint64
	cut          bool // the search goes on past the limit
	err          error
}

func (s *stepStream) all(yield func(nqueens.Step) bool) {
	for step, err := range s.source {
		s.err = err
		s.cut = s.limit != 0 && s.count == s.limit
		if s.err != nil || s.cut {
			return
		}
		s.count++
		if !yield(step) {
			return
		}
	}
}

// writeStepText indents each step by its depth in the tree.
func writeStepText(w io.Writer, steps *stepStream) error {
	standing := 0
	for step := range steps.all {
		depth := standing
		switch {
		case step.Kind == nqueens.StepPlaced:
			standing++
		case step.Kind == nqueens.StepBacktrack:
			standing--
			depth = standing
		case step.Kind == nqueens.StepSolution:
			depth = max(standing-1, 0) // level with the queen who completes the solution
		case step.Kind == nqueens.StepRejected && steps.count == 1:
			depth = step.Square.Row // a given queen's conflict comes first, from any row
		}
		if _, err := fmt.Fprintf(w, "%s%v\n", strings.Repeat("  ", depth), step); err != nil {
			return err
		}
	}
	return steps.err
}

// writeStepJSON puts each step's number before the library's fields.
func writeStepJSON(w io.Writer, steps *stepStream) error {
	for step := range steps.all {
		object, err := step.MarshalJSON()
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(w, "{\"step\":%d,%s\n", steps.count, object[len("{"):]); err != nil {
			return err
		}
	}
	return steps.err
}
