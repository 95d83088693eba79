package nqueens

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
)

// A StepKind says what happened in a [Step].
type StepKind string

// The kinds of [Step].
const (
	StepPlaced    StepKind = "placed"    // a queen goes on a safe square
	StepRejected  StepKind = "rejected"  // a square is attacked or blocked
	StepBacktrack StepKind = "backtrack" // a queen comes off again
	StepSolution  StepKind = "solution"  // every row has its queen
)

// A Step is one move of the search that [Trace] shows.
type Step struct {
	Kind   StepKind
	Square Square // where it happened; for a solution, the last queen placed
	By     Square // for a rejection, the queen that attacks Square
	Line   Line   // for a rejection, the line of attack; if Square is blocked, "" and By equals Square
	Board  Board  // for a solution; the caller's to keep
}

// String describes the step in one line, such as "reject (1, 0): same column as (0, 0)".
func (s Step) String() string {
	switch {
	case s.Kind == StepPlaced:
		return fmt.Sprintf("place %v", s.Square)
	case s.Kind == StepRejected && s.Line == "":
		return fmt.Sprintf("reject %v: blocked", s.Square)
	case s.Kind == StepRejected:
		return fmt.Sprintf("reject %v: same %s as %v", s.Square, s.Line, s.By)
	case s.Kind == StepBacktrack:
		return fmt.Sprintf("backtrack from %v", s.Square)
	}
	return fmt.Sprintf("%s %v", s.Kind, []int(s.Board))
}

// Trace lazily yields the steps of plain backtracking, for n up to [MaxSearch]:
// rows from the top, and every square of a row from the left, each placed or rejected.
// A given queen attacks from the start, and is placed when the search reaches her.
// If the given queens are in conflict, that rejection is the only step.
//
// If p is refused or ctx is cancelled, Trace yields that error once, last.
func Trace(ctx context.Context, p Problem) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		s, err := newSearch(ctx, p, nil)
		if err == nil {
			_, err = newDraft(ctx, p, MaxSearch)
		}
		if c := (Conflict{}); errors.As(err, &c) {
			yield(Step{Kind: StepRejected, Square: c.B, By: c.A, Line: c.Line}, nil)
			return
		} else if err != nil {
			yield(Step{}, err)
			return
		}
		given := emptyBoard(p.N)
		for _, q := range p.Queens {
			given[q.Row] = q.Col
		}
		t := tracer{s, given, Problem{N: p.N, Blocked: p.Blocked}.allowedSquares(), yield}
		t.fill(0, Square{})
		if s.err != nil {
			yield(Step{}, s.err)
		}
	}
}

// A tracer is a search that tells of every step.
type tracer struct {
	*search
	given     Board
	unblocked []uint64 // by row: a bit for each column
	yieldStep func(Step, error) bool
}

// tell yields a step unless the search has stopped, and reports whether it goes on.
func (t tracer) tell(s Step) bool {
	if t.poll() {
		t.stopped = !t.yieldStep(s, nil)
	}
	return !t.stopped
}

func (t tracer) fill(row int, last Square) {
	if row == t.n {
		t.tell(Step{Kind: StepSolution, Square: last, Board: slices.Clone(t.board)})
		return
	}
	for col := 0; col < t.n && !t.stopped; col++ {
		if step := t.try(Square{row, col}); t.tell(step) && step.Kind == StepPlaced {
			t.board[row] = col
			t.fill(row+1, step.Square)
			t.tell(Step{Kind: StepBacktrack, Square: step.Square})
		}
	}
}

// try returns the step that places a queen on s or rejects it.
func (t tracer) try(s Square) Step {
	if t.unblocked[s.Row]>>s.Col&1 == 0 {
		return Step{Kind: StepRejected, Square: s, By: s}
	}
	if row := attacker(t.board[:s.Row], s.Col); row >= 0 {
		return attackStep(s, Square{row, t.board[row]})
	}
	for row := s.Row; row < t.n; row++ {
		if queen := (Square{row, t.given[row]}); queen.Col != Empty && queen != s {
			if step := attackStep(s, queen); step.Line != "" {
				return step
			}
		}
	}
	return Step{Kind: StepPlaced, Square: s}
}

// attackStep returns the rejection of s by a queen, with no Line if she does not attack it.
func attackStep(s, queen Square) Step {
	return Step{Kind: StepRejected, Square: s, By: queen, Line: sharedLine(s, queen)}
}
