package nqueens

// This file writes every format but SVG.

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
)

// A textWriter writes boards through one buffer, which is empty between them.
type textWriter struct {
	w       io.Writer
	format  Format
	text    []byte
	shifted Board // the columns of FormatList1
	begun   bool
}

func (t *textWriter) flush() error {
	_, err := t.w.Write(t.text)
	t.text = t.text[:0]
	return err
}

// spill flushes a buffer that has grown large, so that a huge board is never all in memory as text.
func (t *textWriter) spill() error {
	if len(t.text) <= 64<<10 {
		return nil
	}
	return t.flush()
}

func checkWritable(b Board) error {
	if b == nil {
		return b.Validate()
	}
	return b.checkRange()
}

func (t *textWriter) writeBoard(b Board) error {
	err := checkWritable(b)
	if err != nil {
		return err
	}
	switch t.format {
	case FormatList, FormatList1:
		err = t.addColumns(b)
	case FormatAlgebraic:
		t.text, err = appendAlgebraic(t.text, b)
	case FormatFEN:
		t.text = appendFEN(t.text, b)
	case FormatJSON:
		err = t.addRows(b, "[[", ",\n [", `"`, ",")
		t.text = append(t.text, ']')
	default:
		err = t.addRows(b, "", "\n", "", "\n")
	}
	if err != nil {
		return err
	}
	t.begun = true
	if t.format != FormatJSON {
		t.text = append(t.text, '\n')
	}
	return t.flush()
}

// addColumns lists b, some thousands of columns at a time.
func (t *textWriter) addColumns(b Board) error {
	for {
		some := b[:min(len(b), 8<<10)]
		b = b[len(some):]
		if t.format == FormatList1 {
			t.shifted = t.shifted[:0]
			for _, col := range some {
				t.shifted = append(t.shifted, col+1)
			}
			some = t.shifted
		}
		t.text = appendColumns(t.text, some)
		if len(b) == 0 {
			return nil
		}
		t.text = append(t.text, ' ')
		if err := t.spill(); err != nil {
			return err
		}
	}
}

// addRows draws b, after one text if it is the first board and another if not.
func (t *textWriter) addRows(b Board, beforeFirst, beforeNext, quote, between string) error {
	before := beforeFirst
	if t.begun {
		before = beforeNext
	}
	t.text = append(t.text, before...)
	for i, row := range b.markedRows(t.format.gridMarks()) {
		if err := t.spill(); err != nil {
			return err
		}
		if i > 0 {
			t.text = append(t.text, between...)
		}
		t.text = append(append(append(t.text, quote...), row...), quote...)
	}
	return nil
}

// writeProblem draws a problem whose squares are sorted.
func (t *textWriter) writeProblem(p Problem) error {
	empty, queen, gap := t.format.gridMarks()
	for row := range p.N {
		if err := t.spill(); err != nil {
			return err
		}
		for col := range p.N {
			mark := empty
			if s := (Square{row, col}); len(p.Queens) > 0 && p.Queens[0] == s {
				mark, p.Queens = queen, p.Queens[1:]
			} else if len(p.Blocked) > 0 && p.Blocked[0] == s {
				mark, p.Blocked = "#", p.Blocked[1:]
			}
			t.text = append(append(t.text, mark...), gap...)
		}
		t.text = append(t.text[:len(t.text)-len(gap)], '\n')
	}
	return t.flush()
}

func hasBlockedQueen(p Problem) bool {
	for conflict := range p.Conflicts() {
		if conflict.A == conflict.B {
			return true
		}
	}
	return false
}

func appendAlgebraic(text []byte, b Board) ([]byte, error) {
	n, queens, reach := len(b), 0, 0
	if err := checkSize(n, maxAlgebraic); err != nil {
		return nil, err
	}
	for row, col := range b {
		if col == Empty {
			continue
		}
		queens++
		if queens > 1 {
			text = append(text, ' ')
		}
		text = strconv.AppendInt(appendFile(text, col), int64(n-row), 10)
		reach = max(reach, col+1, n-row)
	}
	if reach < n || queens < n && n > maxPartialAlgebraic {
		return nil, fmt.Errorf("%w: the squares of %d queens do not show that the board is %d×%[3]d",
			ErrInvalid, queens, n)
	}
	return text, nil
}

// appendFile names a column as a spreadsheet does: after z comes aa.
func appendFile(text []byte, col int) []byte {
	if col >= len(textLetters) {
		text = appendFile(text, col/len(textLetters)-1)
	}
	return append(text, textLetters[col%len(textLetters)])
}

func appendFEN(text []byte, b Board) []byte {
	appendRun := func(empties int) {
		if empties > 0 {
			text = strconv.AppendInt(text, int64(empties), 10)
		}
	}
	for row, col := range b {
		if row > 0 {
			text = append(text, '/')
		}
		if col != Empty {
			appendRun(col)
			text = append(text, 'Q')
		}
		appendRun(len(b) - 1 - col)
	}
	if len(b) > 0 {
		text = append(text, " w - - 0 1"...)
	}
	return text
}

// writeDIMACS writes a problem whose squares are sorted as CNF. Variable n*row + col + 1 is a queen
// on that square. Each square of a line but the first has one more variable, which is true just
// if a queen stands on it or before it. So the clauses grow as n², where one for each pair
// of squares would grow as n³, and the models are as many as the solutions.
func (t *textWriter) writeDIMACS(p Problem) error {
	n := p.N
	clauses := 0
	variables := dimacsClauses(p, func(...int) { clauses++ })
	t.text = fmt.Appendf(t.text, "c %d-Queens; given queens: %d; blocked squares: %d\n"+
		"c Variable %[1]d*row + col + 1 is true if a queen stands on (row, col), both counted from 0.\n"+
		"c The variables above %[4]d stand for no square.\n", n, len(p.Queens), len(p.Blocked), n*n)
	var err error
	for square := 0; square < n*n && err == nil; square++ {
		t.text = fmt.Appendf(t.text, "c %d = %v\n", square+1, Square{square / n, square % n})
		err = t.spill()
	}
	t.text = fmt.Appendf(t.text, "p cnf %d %d\n", variables, clauses)
	dimacsClauses(p, func(literals ...int) {
		if err == nil {
			t.text = append(appendColumns(t.text, literals), " 0\n"...)
			err = t.spill()
		}
	})
	if err != nil {
		return err
	}
	return t.flush()
}

func (t *textWriter) writeDIMACSBoard(boards iter.Seq2[Board, error]) error {
	var only Board
	for b, err := range boards {
		if err != nil {
			return err
		}
		if only != nil {
			return fmt.Errorf("%w: dimacs holds one problem, and there are several boards", ErrInvalid)
		}
		if err := cmp.Or(checkWritable(b), checkSize(len(b), maxDIMACS)); err != nil {
			return err
		}
		only = slices.Clone(b) // which may be only lent
	}
	if only == nil {
		return fmt.Errorf("%w: dimacs holds one problem, and there is no board", ErrInvalid)
	}
	return t.writeDIMACS(only.Problem())
}

// dimacsClauses gives each clause of p to add, and returns the number of variables.
func dimacsClauses(p Problem, add func(literals ...int)) (variables int) {
	n := p.N
	variables = n * n
	for _, q := range p.Queens {
		add(n*q.Row + q.Col + 1)
	}
	for _, s := range p.Blocked {
		add(-(n*s.Row + s.Col + 1))
	}
	// atMostOne takes the line that runs from a square to the edge, and returns its variables.
	atMostOne := func(row, col, down, right int) (line []int) {
		for ; row < n && uint(col) < uint(n); row, col = row+down, col+right {
			line = append(line, n*row+col+1)
		}
		for i, before := 1, line[0]; i < len(line); i++ {
			variables++
			add(-before, -line[i])
			add(-before, variables)
			add(-line[i], variables)
			add(-variables, before, line[i])
			before = variables
		}
		return line
	}
	for i := range n {
		add(atMostOne(i, 0, 0, 1)...)
		add(atMostOne(0, i, 1, 0)...)
		atMostOne(0, i, 1, 1)
		atMostOne(0, i, 1, -1)
		if i > 0 {
			atMostOne(i, 0, 1, 1)
			atMostOne(i, n-1, 1, -1)
		}
	}
	return variables
}
