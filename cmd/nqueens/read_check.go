package main

// This file holds the check command, which marks each board of its files and says how many passed.

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
)

// A checker holds what the flags of check say.
type checker struct {
	against            *judge // nil if any solution will do
	all, strict, quiet bool
}

func checkCommand(flags *flag.FlagSet) action {
	var k checker
	against := flags.String("against", "",
		"check that each board solves this `PROBLEM`, with its size, given queens and blocked squares")
	flags.BoolVar(&k.all, "all", false, "also check that each solution is there once, and show the first that are missing")
	flags.BoolVar(&k.strict, "strict", false, "refuse any line that is not blank, a border or part of a board")
	flags.BoolVar(&k.quiet, "quiet", false, "print only the faults and the closing line")
	return func(ctx context.Context, c console, files []string) error {
		sources := append(slices.Clone(files), *against)
		switch {
		case slices.Contains(sources[slices.Index(sources, "-")+1:], "-"):
			return errors.New("standard input can be read only once, so only one FILE or PROBLEM can be -")
		case isSet(flags, "against"):
			p, err := c.problemAgainst(*against)
			if err != nil {
				return fmt.Errorf("-against: %w", err)
			}
			k.against = newJudge(p)
		case c.reader.clues.any():
			return errors.New("-place and -forbid add to a problem; give one, or its size, with -against")
		}
		return k.checkFiles(ctx, c, files)
	}
}

// problemAgainst reads the problem of -against. The flags that say how to read are for the boards.
func (c console) problemAgainst(operand string) (nqueens.Problem, error) {
	c.reader.settings = nil
	p, err := c.problem(operand)
	var fault *nqueens.ParseError
	if errors.As(err, &fault) && fault.Choices != nil {
		const advice = `%w to "nqueens show %s -format json", and check against what that prints`
		return p, fmt.Errorf(advice, err, shellQuote(operand))
	}
	return p, cmp.Or(err, p.Validate())
}

// checkFiles marks each file on its own, whatever has become of the others.
func (k checker) checkFiles(ctx context.Context, c console, files []string) error {
	var total score
	failedFiles := 0
	for _, name := range files {
		m := marker{checker: k, console: c, judge: k.against}
		if len(files) > 1 {
			m.subject = name + ": "
		}
		if err := m.markFile(ctx, name); err != nil {
			return err
		}
		m.note(m.summary())
		total.add(m.score, name)
		failedFiles += min(m.status, 1)
	}
	if len(files) > 1 {
		c.note(fmt.Sprintf("in all, %d of %d files passed; %s", len(files)-failedFiles, len(files), total.summary()))
	}
	switch total.status {
	case exitNotSolved:
		return errNotSolved
	case exitBadInput:
		return errUnreadable
	}
	return nil
}

// A marker prints a verdict for each board of one file.
type marker struct {
	checker
	console
	score
	judge *judge // that of -against or, with -all, that of the first board's size
	tally *tally // nil without -all
}

// markFile notes the faults of a file in the score. It returns only an error that ends the command.
func (m *marker) markFile(ctx context.Context, name string) error {
	if m.all {
		m.tally = &tally{first: map[string]int{}}
	}
	var fatal error
	err := m.withFile(name, func(r io.Reader) error {
		reader := m.textReader(&m.skipped)
		if m.strict {
			reader.Skip = refuseToSkip
		}
		for answer, fault := range reader.Readings(r) {
			if fatal = cmp.Or(ctx.Err(), m.mark(answer, fault)); fatal != nil {
				break
			}
		}
		return nil
	})
	if err != nil {
		m.refuse(err)
	}
	if fatal = cmp.Or(fatal, ctx.Err()); fatal != nil || m.unreadable > 0 {
		return fatal
	}
	return m.markWhole(ctx)
}

func refuseToSkip(line int, text string) error {
	const cause = "line %d is no part of a board (%s), and -strict skips nothing; the rest is not checked"
	return fmt.Errorf(cause, line, quote(text))
}

// refuse tells of something that cannot be read, and so gets no verdict.
func (m *marker) refuse(err error) {
	m.note(withFlags(err).Error())
	m.unreadable, m.status = m.unreadable+1, exitBadInput
}

// mark deals with one thing that the reader yields. It returns an error only if it cannot print.
func (m *marker) mark(answer nqueens.Reading, fault error) error {
	isWrongAnswer := errors.As(fault, new(nqueens.Conflict)) || errors.Is(fault, nqueens.ErrEmptyRow)
	switch {
	case m.saysOnlyThatThereIsNone(answer, fault):
		return nil
	case fault != nil && !isWrongAnswer:
		m.refuse(fault)
		return nil
	case m.judge == nil && m.all && fault == nil:
		m.judge = newJudge(nqueens.Problem{N: answer.N})
	}
	reasons := m.judge.faultsOf(answer, fault)
	number := m.boards() + 1
	m.count(answer.N, reasons == nil)
	heading := "not a solution"
	if reasons == nil {
		heading = fmt.Sprintf("a solution for %d-Queens", answer.N)
	}
	if reasons == nil && m.all {
		if earlier := m.tally.add(number, answer.Board); earlier > 0 {
			reasons = []string{fmt.Sprintf("repeats board %d", earlier)}
		}
	}
	if reasons == nil && m.quiet {
		return nil
	}
	return m.print(strings.Join(append([]string{fmt.Sprintf("Board %d: %s", number, heading)}, reasons...), "\n  ") + "\n")
}

// saysOnlyThatThereIsNone is true of a text that holds no board, though the reader makes something of it:
// a SAT solver's "unsatisfiable", a size alone, or a 0 or -1 where no 1×1 board is wanted.
func (m *marker) saysOnlyThatThereIsNone(answer nqueens.Reading, fault error) bool {
	isSize := answer.Board == nil && answer.Problem != nil && !answer.Problem.IsPuzzle()
	isLoneNumber := strings.HasPrefix(answer.Guess, "a lone number") && m.against != nil && m.against.problem.N != 1
	return errors.Is(fault, nqueens.ErrNoSolution) || isSize || isLoneNumber
}

// markWhole judges what is missing from a file that was read in full: any board at all, and with -all each solution.
func (m *marker) markWhole(ctx context.Context) error {
	switch {
	case m.all && m.judge != nil:
		return m.markCompleteness(ctx)
	case m.boards() > 0:
		return nil
	case m.against == nil:
		m.note("no board found" + m.skipped.advice() + "; if there should be none, give the problem with -against")
		m.status = exitBadInput
		return nil
	}
	meter := m.startMeter()
	isSolvable, err := m.against.isSolvable(ctx)
	meter.stop()
	switch {
	case err != nil:
		return fmt.Errorf("-against: %w", err)
	case isSolvable:
		m.status = exitNotSolved
		return m.print("No board: wrong, as the problem has a solution\n")
	case m.quiet:
		return nil
	}
	return m.print("No board: right, as the problem has no solution\n")
}

func (m *marker) markCompleteness(ctx context.Context) error {
	var report strings.Builder
	c := m.console
	c.out = &report
	switch err := m.tally.report(ctx, c, m.judge.problem); {
	case errors.Is(err, errNotSolved):
		m.status = max(m.status, exitNotSolved)
	case errors.Is(err, nqueens.ErrTooLarge):
		m.refuse(err)
		return nil
	case err != nil || m.quiet:
		return err
	}
	return m.print(report.String())
}

// print writes a verdict, after the name of its file if there are several.
func (m *marker) print(verdict string) error {
	_, err := io.WriteString(m.out, printable(m.subject)+verdict)
	return err
}
