package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens"
)

// A reportedStep is a jsonStep as a solver wrote it. What is nil or empty was left out.
type reportedStep struct {
	Kind    nqueens.StepKind `json:"kind"`
	Square  *reportedSquare  `json:"square"`
	By      *reportedSquare  `json:"by"`
	Line    nqueens.Line     `json:"line"`
	Blocked bool             `json:"blocked"`
	Board   []int            `json:"board"`
}

type reportedSquare struct {
	Row *int `json:"row"`
	Col *int `json:"col"`
}

// A referee follows a solver's steps on a board of its own, and refuses those that cannot be.
type referee struct {
	problem nqueens.Problem
	placed  []nqueens.Square // the latest last; a solver may place the given queens, or leave them be
}

// play makes a step, and returns it in full.
func (r *referee) play(report reportedStep) (nqueens.Step, error) {
	if report.By != nil { // even where it is of no use
		if _, err := r.square("by", report.By); err != nil {
			return nqueens.Step{}, err
		}
	}
	switch report.Kind {
	case nqueens.StepPlaced:
		return r.place(report)
	case nqueens.StepBacktrack:
		return r.lift(report)
	case nqueens.StepRejected, nqueens.StepStruck:
		return r.ruleOut(report)
	case nqueens.StepRowEmpty:
		return r.emptyRow(report)
	case nqueens.StepSolution:
		return r.solve(report)
	}
	return nqueens.Step{}, fmt.Errorf(
		`"kind" is %.40q, and must be placed, rejected, backtrack, solution, struck or row-empty`, report.Kind)
}

func (r *referee) place(report reportedStep) (step nqueens.Step, err error) {
	s, err := r.square("square", report.Square)
	if err != nil {
		return step, err
	}
	if r.isBlocked(s) {
		return step, fmt.Errorf("a queen cannot go on %v, which is blocked", s)
	}
	if queen, filled := r.placedIn(s.Row); filled {
		return step, fmt.Errorf("a queen cannot go on %v until a backtrack takes off the one on %v", s, queen)
	}
	r.placed = append(r.placed, s)
	return nqueens.Step{Kind: report.Kind, Square: s}, nil
}

func (r *referee) lift(report reportedStep) (step nqueens.Step, err error) {
	s, err := r.square("square", report.Square)
	if err != nil {
		return step, err
	}
	if !slices.Contains(r.placed, s) {
		return step, fmt.Errorf("no queen has been placed on %v, so none can come off", s)
	}
	if s != r.latest() {
		return step, fmt.Errorf("the queen on %v cannot come off before the one on %v, placed after her", s, r.latest())
	}
	r.placed = r.placed[:len(r.placed)-1]
	return nqueens.Step{Kind: report.Kind, Square: s}, nil
}

// ruleOut checks the cause of a rejection or a striking out, or finds one if none is named.
func (r *referee) ruleOut(report reportedStep) (step nqueens.Step, err error) {
	s, err := r.square("square", report.Square)
	if err != nil {
		return step, err
	}
	step = nqueens.Step{Kind: report.Kind, Square: s, By: s}
	namesAttack := report.By != nil || report.Line != ""
	switch {
	case report.Blocked && !r.isBlocked(s):
		return step, fmt.Errorf("%v is not blocked in this problem", s)
	case report.Kind == nqueens.StepRejected && r.isBlocked(s) && !namesAttack:
		return step, nil
	}

	suspects, nobody := r.queens(), "no queen attacks"
	if report.Kind == nqueens.StepStruck {
		slices.Reverse(suspects) // it is the latest queen who strikes
	}
	if report.By != nil {
		by := nqueens.Square{Row: *report.By.Row, Col: *report.By.Col} // play has checked it
		if !slices.Contains(suspects, by) {
			return step, fmt.Errorf(`"by" is %v, where no queen stands`, by)
		}
		suspects, nobody = []nqueens.Square{by}, fmt.Sprintf("the queen on %v does not attack", by)
	}
	for _, queen := range suspects {
		line := s.LineTo(queen)
		if line != "" && (report.Line == "" || report.Line == line) {
			step.By, step.Line = queen, line
			return step, nil
		}
	}
	if report.Line != "" {
		return step, fmt.Errorf("%s %v along the line %.40q", nobody, s, report.Line)
	}
	return step, fmt.Errorf("%s %v, so it cannot be %s", nobody, s, report.Kind)
}

func (r *referee) emptyRow(report reportedStep) (step nqueens.Step, err error) {
	if report.Square == nil || report.Square.Row == nil {
		return step, errors.New(`an empty row needs "square" with a "row", as in {"row":2}`)
	}
	row := *report.Square.Row
	if !r.spans(row) {
		return step, fmt.Errorf("row %d is off the %d×%[2]d board, whose rows count from 0", row, r.problem.N)
	}
	if col := report.Square.Col; col != nil && *col != nqueens.Empty {
		if _, err := r.square("square", report.Square); err != nil {
			return step, err
		}
	}
	if queen, filled := r.placedIn(row); filled {
		return step, fmt.Errorf("row %d is not empty, as it has the queen on %v", row, queen)
	}
	for col := range r.problem.N {
		s := nqueens.Square{Row: row, Col: col}
		if _, attacked := r.attacker(s); !attacked && !r.isBlocked(s) {
			return step, fmt.Errorf("row %d is not empty, as it still has %v", row, s)
		}
	}
	step = nqueens.Step{Kind: report.Kind, Square: nqueens.Square{Row: row, Col: nqueens.Empty}}
	step.By = step.Square
	if len(r.placed) > 0 {
		step.By = r.latest()
	}
	return step, nil
}

func (r *referee) solve(report reportedStep) (step nqueens.Step, err error) {
	if report.Square != nil && r.problem.N > 0 { // a board with no rows names (0, 0), for want of a last queen
		if _, err := r.square("square", report.Square); err != nil {
			return step, err
		}
	}
	board := slices.Repeat(nqueens.Board{nqueens.Empty}, r.problem.N)
	for _, q := range r.queens() {
		board[q.Row] = q.Col
	}
	if err := r.problem.Check(board); err != nil {
		return step, fmt.Errorf("the queens on the board are no solution: %w", err)
	}
	if report.Board != nil && !slices.Equal(board, report.Board) {
		return step, fmt.Errorf(`"board" differs from the queens on the board, who stand in the columns %v`, []int(board))
	}
	return nqueens.Step{Kind: report.Kind, Square: r.latest(), Board: board}, nil
}

// square returns the square in a field of a step, if it is whole and on the board.
func (r *referee) square(field string, reported *reportedSquare) (s nqueens.Square, err error) {
	if reported == nil || reported.Row == nil || reported.Col == nil {
		return s, fmt.Errorf(`this step needs %q with a "row" and a "col", as in {"row":0,"col":1}`, field)
	}
	s = nqueens.Square{Row: *reported.Row, Col: *reported.Col}
	if !r.spans(s.Row) || !r.spans(s.Col) {
		return s, fmt.Errorf("%v is off the %d×%[2]d board, whose rows and columns count from 0", s, r.problem.N)
	}
	return s, nil
}

func (r *referee) spans(index int) bool { return 0 <= index && index < r.problem.N }

func (r *referee) isBlocked(s nqueens.Square) bool { return slices.Contains(r.problem.Blocked, s) }

func (r *referee) latest() (queen nqueens.Square) {
	if len(r.placed) > 0 {
		queen = r.placed[len(r.placed)-1]
	}
	return queen
}

// queens returns all who are on the board: the given ones, and then those placed.
func (r *referee) queens() []nqueens.Square { return slices.Concat(r.problem.Queens, r.placed) }

func (r *referee) placedIn(row int) (nqueens.Square, bool) {
	return firstSquare(r.placed, func(q nqueens.Square) bool { return q.Row == row })
}

func (r *referee) attacker(s nqueens.Square) (nqueens.Square, bool) {
	return firstSquare(r.queens(), func(q nqueens.Square) bool { return s.LineTo(q) != "" })
}

func firstSquare(squares []nqueens.Square, matches func(nqueens.Square) bool) (nqueens.Square, bool) {
	i := slices.IndexFunc(squares, matches)
	if i < 0 {
		return nqueens.Square{}, false
	}
	return squares[i], true
}
