package main

// This file reads the steps of someone's own solver, and refuses those that cannot be.

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/nqueens/nqueens"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// replayed stands for the name of a search whose steps come from a file.
const replayed = "replay"

const exampleStep = `{"kind":"placed","square":{"row":0,"col":1}}`

// replaySteps yields the step on each line, with what its solver left out filled in.
// It warns of the first queen placed under attack, and of the first solution that is repeated.
// Both are shown all the same: some solvers test late, and some start again.
func replaySteps(ctx context.Context, p nqueens.Problem, r io.Reader, warn func(string)) stepSeq {
	return func(yield func(nqueens.Step, error) bool) {
		lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
		game := newReplay(p)
		number, steps, warned := 0, 0, map[nqueens.StepKind]bool{}
		for lines.Scan() && ctx.Err() == nil {
			number++
			if len(bytes.TrimSpace(lines.Bytes())) == 0 {
				continue
			}
			step, err := replayLine(game, lines.Bytes())
			if err != nil {
				yield(step, fmt.Errorf("line %d: %w", number, err))
				return
			}
			if !warned[step.Kind] {
				if warning := game.warningFor(step, number); warning != "" {
					warn(fmt.Sprintf("warning: line %d %s", number, warning))
					warned[step.Kind] = true
				}
			}
			steps++
			if !yield(step, nil) {
				return
			}
		}
		err := cmp.Or(ctx.Err(), lines.Err())
		switch {
		case errors.Is(err, bufio.ErrTooLong):
			err = fmt.Errorf("line %d: it is over %d bytes long; write one step on each line",
				number+1, bufio.MaxScanTokenSize)
		case err == nil && steps == 0:
			err = errors.New("there is no step to replay; write one on each line, such as " + exampleStep)
		}
		if err != nil {
			yield(nqueens.Step{}, err)
		}
	}
}

func replayLine(game *replay, line []byte) (nqueens.Step, error) {
	var report reportedStep
	err := json.Unmarshal(line, &report)
	var misfit *json.UnmarshalTypeError
	switch {
	case errors.As(err, &misfit) && misfit.Field != "":
		err = fmt.Errorf("%q cannot be a JSON %s", misfit.Field, misfit.Value)
	case misfit != nil:
		err = fmt.Errorf("this is a JSON %s", misfit.Value)
	case err == nil:
		return game.play(report)
	}
	return nqueens.Step{}, fmt.Errorf("%w; each line is one step, such as %s", err, exampleStep)
}

// A reportedStep is a step as a solver wrote it, which may say less than a [nqueens.Step] must.
// What is nil or empty was left out.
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

// A replay follows a solver's steps on a board of its own.
type replay struct {
	problem   nqueens.Problem // with each square listed once, so that repeats add nothing to the cost of a step
	isBlocked map[nqueens.Square]bool
	queens    []nqueens.Square // the given ones, and then those placed; a solver may place the given ones, or not
	solvedOn  map[string]int   // the line on which each solution was first reported
}

func newReplay(p nqueens.Problem) *replay {
	r := &replay{problem: nqueens.Problem{N: p.N}, solvedOn: map[string]int{}}
	r.problem.Queens, _ = distinctSquares(p.Queens)
	r.problem.Blocked, r.isBlocked = distinctSquares(p.Blocked)
	r.queens = slices.Clone(r.problem.Queens)
	return r
}

// distinctSquares returns the squares in their order, each once, and as a set.
func distinctSquares(squares []nqueens.Square) (list []nqueens.Square, set map[nqueens.Square]bool) {
	set = map[nqueens.Square]bool{}
	for _, s := range squares {
		if !set[s] {
			list, set[s] = append(list, s), true
		}
	}
	return list, set
}

// warningFor says what is amiss, if anything, with the step that has just been played from a line.
func (r *replay) warningFor(step nqueens.Step, line int) string {
	switch step.Kind {
	case nqueens.StepPlaced:
		if by, attacked := attackerOf(step.Square, r.queens); attacked {
			return fmt.Sprintf("places a queen on %v, which the queen on %v attacks", step.Square, by)
		}
	case nqueens.StepSolution:
		board := fmt.Sprint([]int(step.Board))
		if first, repeats := r.solvedOn[board]; repeats {
			return fmt.Sprintf("repeats the solution %s of line %d", board, first)
		}
		r.solvedOn[board] = line
	}
	return ""
}

// play makes a step, and returns it in full.
func (r *replay) play(report reportedStep) (nqueens.Step, error) {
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

func (r *replay) place(report reportedStep) (step nqueens.Step, err error) {
	s, err := r.square("square", report.Square)
	if err != nil {
		return step, err
	}
	if r.isBlocked[s] {
		return step, fmt.Errorf("a queen cannot go on %v, which is blocked", s)
	}
	if queen, filled := queenIn(s.Row, r.placed()); filled {
		return step, fmt.Errorf("a queen cannot go on %v until a backtrack takes off the one on %v", s, queen)
	}
	if given, filled := queenIn(s.Row, r.problem.Queens); filled && !slices.Contains(r.problem.Queens, s) {
		return step, fmt.Errorf("a queen cannot go on %v, as her row has the given queen on %v", s, given)
	}
	r.queens = append(r.queens, s)
	return nqueens.Step{Kind: report.Kind, Square: s}, nil
}

func (r *replay) lift(report reportedStep) (step nqueens.Step, err error) {
	s, err := r.square("square", report.Square)
	if err != nil {
		return step, err
	}
	if !slices.Contains(r.placed(), s) {
		return step, fmt.Errorf("no queen has been placed on %v, so none can come off", s)
	}
	if s != r.latest() {
		return step, fmt.Errorf("the queen on %v cannot come off before the one on %v, placed after her", s, r.latest())
	}
	r.queens = r.queens[:len(r.queens)-1]
	return nqueens.Step{Kind: report.Kind, Square: s}, nil
}

// ruleOut checks the cause of a rejection or a striking out, or finds one if none is named.
func (r *replay) ruleOut(report reportedStep) (step nqueens.Step, err error) {
	s, err := r.square("square", report.Square)
	if err != nil {
		return step, err
	}
	step = nqueens.Step{Kind: report.Kind, Square: s, By: s}
	namesAttack := report.By != nil || report.Line != ""
	switch {
	case report.Blocked && !r.isBlocked[s]:
		return step, fmt.Errorf("%v is not blocked in this problem", s)
	case report.Kind == nqueens.StepRejected && r.isBlocked[s] && !namesAttack:
		return step, nil
	}

	suspects, nobody := r.queens, "no queen attacks"
	if report.Kind == nqueens.StepStruck {
		suspects = slices.Clone(suspects)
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

func (r *replay) emptyRow(report reportedStep) (step nqueens.Step, err error) {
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
	if queen, filled := queenIn(row, r.placed()); filled {
		return step, fmt.Errorf("row %d is not empty, as it has the queen on %v", row, queen)
	}
	for col := range r.problem.N {
		s := nqueens.Square{Row: row, Col: col}
		if _, attacked := attackerOf(s, r.queens); !attacked && !r.isBlocked[s] {
			return step, fmt.Errorf("row %d is not empty, as it still has %v", row, s)
		}
	}
	step = nqueens.Step{Kind: report.Kind, Square: nqueens.Square{Row: row, Col: nqueens.Empty}}
	step.By = step.Square
	if len(r.placed()) > 0 {
		step.By = r.latest()
	}
	return step, nil
}

func (r *replay) solve(report reportedStep) (step nqueens.Step, err error) {
	if report.Square != nil && r.problem.N > 0 { // a board with no rows names (0, 0), for want of a last queen
		if _, err := r.square("square", report.Square); err != nil {
			return step, err
		}
	}
	board := slices.Repeat(nqueens.Board{nqueens.Empty}, r.problem.N)
	for _, q := range r.queens {
		board[q.Row] = q.Col
	}
	if err := r.problem.Check(board); err != nil {
		return step, fmt.Errorf("the queens on the board are no solution: %w", err)
	}
	if report.Board != nil && !slices.Equal(board, report.Board) {
		return step, fmt.Errorf(`"board" differs from the queens on the board, who stand in the columns %v`,
			[]int(board))
	}
	return nqueens.Step{Kind: report.Kind, Square: r.latest(), Board: board}, nil
}

// square returns the square in a field of a step, if it is whole and on the board.
func (r *replay) square(field string, reported *reportedSquare) (s nqueens.Square, err error) {
	if reported == nil || reported.Row == nil || reported.Col == nil {
		return s, fmt.Errorf(`this step needs %q with a "row" and a "col", as in {"row":0,"col":1}`, field)
	}
	s = nqueens.Square{Row: *reported.Row, Col: *reported.Col}
	if !r.spans(s.Row) || !r.spans(s.Col) {
		return s, fmt.Errorf("%v is off the %d×%[2]d board, whose rows and columns count from 0", s, r.problem.N)
	}
	return s, nil
}

func (r *replay) spans(index int) bool { return 0 <= index && index < r.problem.N }

// placed returns the queens that the solver has placed, the latest last.
func (r *replay) placed() []nqueens.Square { return r.queens[len(r.problem.Queens):] }

func (r *replay) latest() (queen nqueens.Square) {
	if len(r.placed()) > 0 {
		queen = r.queens[len(r.queens)-1]
	}
	return queen
}

func queenIn(row int, queens []nqueens.Square) (nqueens.Square, bool) {
	return firstSquare(queens, func(q nqueens.Square) bool { return q.Row == row })
}

func attackerOf(s nqueens.Square, queens []nqueens.Square) (nqueens.Square, bool) {
	return firstSquare(queens, func(q nqueens.Square) bool { return s.LineTo(q) != "" })
}

func firstSquare(squares []nqueens.Square, matches func(nqueens.Square) bool) (nqueens.Square, bool) {
	i := slices.IndexFunc(squares, matches)
	if i < 0 {
		return nqueens.Square{}, false
	}
	return squares[i], true
}
