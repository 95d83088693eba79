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

func checkCommand(flags *flag.FlagSet) action {
	against := flags.String("against", "",
		"check that each board solves this `PROBLEM`, with its size, given queens and blocked squares")
	all := flags.Bool("all", false, "also check that each solution is there once, and show the first that are missing")
	return func(ctx context.Context, c console, operands []string) error {
		var marker marker
		if *all {
			marker.tally = &tally{first: map[string]int{}}
		}
		switch {
		case *against == "-" && operands[0] == "-":
			return errors.New("the boards and the problem cannot both come from standard input")
		case isSet(flags, "against"):
			p, err := c.problemAgainst(*against)
			if err != nil {
				return fmt.Errorf("-against: %w", err)
			}
			marker.judge = newJudge(p)
		case c.reader.clues.any():
			return errors.New("-place and -forbid add to a problem; give one, or its size, with -against")
		}
		return c.withFile(operands[0], func(r io.Reader) error {
			err := marker.check(ctx, c, c.textReader().Readings(r))
			return cmp.Or(ctx.Err(), err)
		})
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

// A judge holds many boards to one problem, in time that does not grow with its clues.
type judge struct {
	problem nqueens.Problem
	queens  []nqueens.Square       // each once, and no more than show that a board lacks one
	blocked map[nqueens.Square]int // the first place of each in the problem
}

func newJudge(p nqueens.Problem) *judge {
	j := &judge{problem: p, blocked: make(map[nqueens.Square]int, len(p.Blocked))}
	for i, s := range slices.Backward(p.Blocked) {
		j.blocked[s] = i
	}
	seen := map[nqueens.Square]bool{}
	for _, q := range p.Queens {
		if !seen[q] && len(j.queens) <= p.N {
			j.queens, seen[q] = append(j.queens, q), true
		}
	}
	return j
}

// check is Problem.Check, on only those clues that b can break.
func (j *judge) check(b nqueens.Board) error {
	first := len(j.problem.Blocked)
	for row, col := range b {
		if i, isBlocked := j.blocked[nqueens.Square{Row: row, Col: col}]; isBlocked {
			first = min(first, i)
		}
	}
	broken := j.problem.Blocked[first:min(first+1, len(j.problem.Blocked))]
	return nqueens.Problem{N: j.problem.N, Queens: j.queens, Blocked: broken}.Check(b)
}

// A marker prints a verdict for each answer.
type marker struct {
	judge *judge // nil if any solution will do
	tally *tally // nil without -all
}

func (m marker) check(ctx context.Context, c console, answers iter.Seq2[nqueens.Reading, error]) (outcome error) {
	count := 0
	for answer, fault := range answers {
		isWrongAnswer := errors.As(fault, new(nqueens.Conflict)) || errors.Is(fault, nqueens.ErrEmptyRow)
		if ctx.Err() != nil || fault != nil && !isWrongAnswer {
			return withFlags(fault)
		}
		if m.judge == nil && m.tally != nil && fault == nil {
			m.judge = newJudge(nqueens.Problem{N: len(answer.Board)})
		}
		switch {
		case fault != nil:
			fault = errors.Unwrap(fault) // the cause, as no choice of how to read it would make it a solution
		case m.judge != nil:
			fault = m.judge.check(answer.Board)
		default:
			fault = answer.Board.Validate()
		}
		count++
		text := verdict(answer.Board, fault)
		if fault != nil {
			outcome = errNotSolved
			if answer.Guess != "" {
				text += fmt.Sprintf("\n  line %d was read as %s", answer.Line, answer.Guess)
			}
		} else if m.tally != nil {
			if earlier := m.tally.add(count, answer.Board); earlier > 0 {
				text += fmt.Sprintf("\n  repeats board %d", earlier)
			}
		}
		if _, err := fmt.Fprintf(c.out, "Board %d: %s\n", count, text); err != nil {
			return err
		}
	}
	switch {
	case m.tally != nil && m.judge != nil:
		return cmp.Or(m.tally.report(ctx, c, m.judge.problem), outcome)
	case m.tally != nil:
		return errors.New("no board shows the size that -all needs; give it with -against")
	case count == 0:
		c.note("the input holds no board, so nothing was checked")
	}
	return outcome
}

// verdict names the fault of a board, or all its conflicts if the fault is that its queens attack.
func verdict(b nqueens.Board, fault error) string {
	const mostNamed = 100 // a huge board can have millions of conflicts
	if fault == nil {
		return fmt.Sprintf("a solution for %d-Queens", len(b))
	}
	var first nqueens.Conflict
	if b == nil || !errors.As(fault, &first) || first.A == first.B {
		return "not a solution\n  " + fault.Error()
	}
	text, conflicts := "not a solution", 0
	for conflict := range b.Conflicts() {
		conflicts++
		if conflicts <= mostNamed {
			text += "\n  " + conflict.Error()
		}
	}
	if conflicts > mostNamed {
		text += fmt.Sprintf("\n  and %d more", conflicts-mostNamed)
	}
	return text
}
