package nqueens

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"reflect"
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

	// Only [Forward.Trace] has these.
	StepStruck   StepKind = "struck"    // the queen just placed attacks a square of an unfilled row
	StepRowEmpty StepKind = "row-empty" // a row has no square left
)

// A Step is one move of the search that [Trace] or [Forward.Trace] shows.
//
// In a [StepStruck], By and Line name the queen that attacks Square, as they do in a rejection.
// In a [StepRowEmpty], Square.Row is the row, and Square.Col is [Empty]. By is then the queen who took the
// row's last square; if the row had none from the start, By equals Square.
type Step struct {
	Kind   StepKind
	Square Square // where it happened; for a solution, the last queen placed
	By     Square // for a rejection, the queen that attacks Square
	Line   Line   // for a rejection, the line of attack; if Square is blocked, "" and By equals Square
	Board  Board  // for a solution; the caller's to keep
}

// String describes the step in one line, such as "reject (1, 0): same column as (0, 0)".
func (s Step) String() string {
	switch s.Kind {
	case StepPlaced:
		return fmt.Sprintf("place %v", s.Square)
	case StepRejected:
		if s.Line == "" {
			return fmt.Sprintf("reject %v: blocked", s.Square)
		}
		return fmt.Sprintf("reject %v: same %s as %v", s.Square, s.Line, s.By)
	case StepStruck:
		return fmt.Sprintf("strike out %v: same %s as %v", s.Square, s.Line, s.By)
	case StepRowEmpty:
		return fmt.Sprintf("row %d has no square left", s.Square.Row)
	case StepBacktrack:
		return fmt.Sprintf("backtrack from %v", s.Square)
	}
	return fmt.Sprintf("%s %v", s.Kind, []int(s.Board))
}

// A jsonStep has only the fields that its kind of step gives a meaning to.
type jsonStep struct {
	Kind    StepKind `json:"kind"`
	Square  *Square  `json:"square"`
	By      *Square  `json:"by,omitzero"`
	Line    Line     `json:"line,omitzero"`
	Blocked bool     `json:"blocked,omitzero"`
	Board   Board    `json:"board,omitzero"`
}

// MarshalJSON writes the step as a line of `nqueens trace -format json`, without its number. Every step has "kind"
// and "square". It has "by", "line", "blocked" and "board" only where they apply.
func (s Step) MarshalJSON() ([]byte, error) {
	object := jsonStep{Kind: s.Kind, Square: &s.Square, Line: s.Line, Board: s.Board}
	object.Blocked = s.Kind == StepRejected && s.Line == ""
	if s.Line != "" || s.Kind == StepRowEmpty && s.By != s.Square {
		object.By = &s.By
	}
	return json.Marshal(object)
}

// UnmarshalJSON reads a step as [Step.MarshalJSON] writes it, and ignores other fields, such as the step's number.
// A null leaves s as it was, and is no error, as is usual in encoding/json.
//
// Any error wraps [ErrInvalid], and leaves s as it was. It is an error if the kind is unknown, or if a field that
// the kind needs is missing. Only the zero Step may have an empty kind.
func (s *Step) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	object := jsonStep{Kind: "(none)"} // so that a missing kind does not pass for the zero Step's
	switch err := json.Unmarshal(data, &object); {
	case errors.Is(err, ErrInvalid):
		return err
	case err != nil:
		return fmt.Errorf(`%w: a step is written {"kind": "placed", "square": {"row": 0, "col": 1}}`, ErrInvalid)
	}
	if need := object.missing(); need != "" {
		return fmt.Errorf("%w: a step of kind %.40q needs %s", ErrInvalid, object.Kind, need)
	}
	*s = Step{Kind: object.Kind, Square: *object.Square, Line: object.Line, Board: object.Board}
	if object.By != nil {
		s.By = *object.By
	} else if s.Kind == StepRejected || s.Kind == StepRowEmpty {
		s.By = s.Square
	}
	return nil
}

// missing names what the object lacks to be a whole step, if anything.
func (o jsonStep) missing() string {
	kinds := []StepKind{StepPlaced, StepRejected, StepBacktrack, StepSolution, StepStruck, StepRowEmpty}
	namesAttack := o.By != nil && o.Line != ""
	switch {
	case reflect.DeepEqual(o, jsonStep{Square: &Square{}}): // the zero Step
	case !slices.Contains(kinds, o.Kind):
		return fmt.Sprintf("one of the kinds %v", kinds)
	case o.Square == nil:
		return `"square"`
	case o.Kind == StepSolution && o.Board == nil:
		return `"board"`
	case o.Kind == StepStruck && !namesAttack:
		return `"by" and "line"`
	case o.Kind == StepRejected && !namesAttack && !o.Blocked:
		return `"by" and "line", or "blocked"`
	}
	return ""
}

// Trace lazily yields the steps of plain backtracking, for n up to [MaxSearch]. The search fills the rows from the
// top. It tries each square of a row from the left, and either places a queen there or rejects the square.
//
// A given queen attacks from the start, and is placed when the search reaches her. If the given queens
// are in [Conflict], the only step is a rejection that names the conflict.
//
// If p is refused or ctx is cancelled, Trace yields that error once, last.
func Trace(ctx context.Context, p Problem) iter.Seq2[Step, error] {
	return traceWith(ctx, p, func(t tracer) {
		given := emptyBoard(p.N)
		for _, q := range p.Queens {
			given[q.Row] = q.Col
		}
		unblocked := Problem{N: p.N, Blocked: p.Blocked}.allowedSquares()
		plainTracer{t, given, unblocked}.fill(0, Square{})
	})
}

// Trace lazily yields the steps of f's search, for n up to [MaxSearch]. Each queen that is placed is followed
// by the squares that she strikes out, in reading order. If she leaves some row with no square, the next step
// names the uppermost such row, and she comes off again. Otherwise the search goes on to another row.
//
// The search starts from the squares of [Problem.Open], and has no steps for the other squares. A given queen is
// placed when the search reaches her row. Given queens in conflict, and errors, come as from the function [Trace].
func (f Forward) Trace(ctx context.Context, p Problem) iter.Seq2[Step, error] {
	return traceWith(ctx, p, func(t tracer) {
		if row := slices.Index(t.allowed, 0); row >= 0 {
			t.tell(Step{Kind: StepRowEmpty, Square: Square{row, Empty}, By: Square{row, Empty}})
			return
		}
		forwardTracer{t, f}.fill(t.allowed, Square{})
	})
}

// traceWith yields the steps that walk tells, if the problem is valid and its given queens are not in conflict.
func traceWith(ctx context.Context, p Problem, walk func(tracer)) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		s, err := newSearch(ctx, p, nil)
		if err == nil {
			_, err = newDraft(ctx, p, MaxSearch) // to name the same conflict as Complete
		}
		var c Conflict
		switch {
		case errors.As(err, &c):
			yield(Step{Kind: StepRejected, Square: c.B, By: c.A, Line: c.Line}, nil)
			return
		case err == nil:
			walk(tracer{s, yield})
			err = s.err
		}
		if err != nil {
			yield(Step{}, err)
		}
	}
}

// A tracer is a search that tells of every step.
type tracer struct {
	*search
	yieldStep func(Step, error) bool
}

// tell yields a step unless the search has stopped.
func (t tracer) tell(s Step) {
	if t.poll() {
		t.stopped = !t.yieldStep(s, nil)
	}
}

// tellSolution tells of the board if it is full, and reports whether it was.
func (t tracer) tellSolution(last Square) bool {
	if slices.Contains(t.board, Empty) {
		return false
	}
	t.tell(Step{Kind: StepSolution, Square: last, Board: slices.Clone(t.board)})
	return true
}

type plainTracer struct {
	tracer
	given     Board
	unblocked []uint64 // by row: a bit for each column
}

func (t plainTracer) fill(row int, last Square) {
	if t.tellSolution(last) {
		return
	}
	for col := 0; col < t.n && !t.stopped; col++ {
		step := t.try(Square{row, col})
		t.tell(step)
		if step.Kind == StepPlaced {
			t.board[row] = col
			t.fill(row+1, step.Square)
			t.tell(Step{Kind: StepBacktrack, Square: step.Square})
		}
	}
	t.board[row] = Empty
}

// try returns the step that places a queen on s or rejects it.
func (t plainTracer) try(s Square) Step {
	if t.unblocked[s.Row]>>s.Col&1 == 0 {
		return Step{Kind: StepRejected, Square: s, By: s}
	}
	for row, col := range t.given {
		if row < s.Row {
			col = t.board[row]
		}
		queen := Square{row, col}
		if col == Empty || queen == s {
			continue
		}
		if line := s.LineTo(queen); line != "" {
			return Step{Kind: StepRejected, Square: s, By: queen, Line: line}
		}
	}
	return Step{Kind: StepPlaced, Square: s}
}

type forwardTracer struct {
	tracer
	strategy Forward
}

// fill is Forward.place, with each step told.
func (t forwardTracer) fill(left []uint64, last Square) {
	if t.tellSolution(last) {
		return
	}
	row := t.strategy.nextRow(t.board, left)
	for squares := left[row]; squares != 0 && !t.stopped; squares &= squares - 1 {
		queen := Square{row, bits.TrailingZeros64(squares)}
		t.board[row] = queen.Col
		t.tell(Step{Kind: StepPlaced, Square: queen})
		after := slices.Clone(left)
		placeQueen(after, queen)
		t.tellStruck(left, after, queen)
		if empty := slices.Index(after, 0); empty >= 0 {
			t.tell(Step{Kind: StepRowEmpty, Square: Square{empty, Empty}, By: queen})
		} else {
			t.fill(after, queen)
		}
		t.tell(Step{Kind: StepBacktrack, Square: queen})
	}
	t.board[row] = Empty
}

// tellStruck tells of the squares that a queen has taken from the other rows.
func (t forwardTracer) tellStruck(before, after []uint64, queen Square) {
	for row := range before {
		for struck := before[row] &^ after[row]; struck != 0 && row != queen.Row; struck &= struck - 1 {
			s := Square{row, bits.TrailingZeros64(struck)}
			t.tell(Step{Kind: StepStruck, Square: s, By: queen, Line: s.LineTo(queen)})
		}
	}
}
