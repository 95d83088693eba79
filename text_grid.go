package nqueens

// This file joins rows into grids. Three kinds of line wait for their neighbours
// to show what they are: "0 1 0 0" is a row or a list, "1 2 3 4" is a header or
// a list, and "----" is a row or a rule.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A textGrid is the grid that is being read.
type textGrid struct {
	rows     []textRow
	marked   string // the first row that is surely no rule
	hasBlank bool   // a blank line came between rows
	joined   bool   // the grid began right after another

	header      []int // numbers that count the columns of the rows to come, or else are a board
	headerLine  int
	headerApart bool // a blank line came after them
	footerWidth int  // of the grid just above, whose columns may be numbered below it
}

// countsTextColumns reports whether the numbers count up from 0 or 1.
func countsTextColumns(numbers []int) bool {
	for i, number := range numbers {
		if number != numbers[0]+i {
			return false
		}
	}
	return numbers[0] == 0 || numbers[0] == 1
}

func (r *textReader) readNumbers(line int, numbers []int) error {
	if r.format.isList() {
		return r.emitList(line, numbers)
	}
	n, zeros := len(numbers), 0
	for _, number := range numbers {
		if number == 0 {
			zeros++
		}
	}
	if slices.Min(numbers) >= 0 && slices.Max(numbers) <= 1 && n <= maxTextGrid && (n > 1 || r.format.isGrid()) {
		cells := make([]byte, n)
		for col, number := range numbers {
			cells[col] = byte('0' + number)
		}
		return r.addRow(textRow{line: line, cells: string(cells), numeric: true})
	}
	if n > 4 && zeros >= n-2 && max(numbers[0], numbers[n-1]) > 1 {
		return textError(line, " may be a list, or a row of a matrix with a label; put | after the label, or give the format list")
	}
	counts := n > 1 && len(r.brackets) == 0 && countsTextColumns(numbers)
	isFooter := counts && (n == r.footerWidth || n == len(r.rows) && n == len(r.marked))
	if err := r.endGrid(); err != nil || isFooter {
		return err
	}
	if counts {
		r.header, r.headerLine = numbers, line
		return nil
	}
	return r.emitList(line, numbers)
}

// isRuleBeside reports whether the row is a rule, given a row of the grid.
func (row textRow) isRuleBeside(marked string) bool {
	return row.mayBeRule() && (len(row.cells) != len(marked) || row.cells[0] != '#' && !strings.Contains(marked, row.cells[:1]))
}

func (r *textReader) addRow(row textRow) error {
	if len(row.cells) > maxTextGrid {
		return textTooLarge(row.line, "squares in a row", maxTextGrid)
	}
	if r.marked != "" && row.isRuleBeside(r.marked) {
		return r.skipGap(false)
	}
	if r.marked == "" && len(r.rows) > 0 && (!row.mayBeRule() || len(row.cells) != len(r.rows[0].cells)) {
		r.rows = slices.DeleteFunc(r.rows, func(above textRow) bool { return above.isRuleBeside(row.cells) })
	}
	// Only a queen in every row shows where a grid ends that has nothing after it.
	if n := len(r.marked); len(r.rows) == n && n > 1 && !r.hasBlank && isFullTextGrid(r.rows) {
		if err := r.endGrid(); err != nil || row.mayBeRule() {
			r.footerWidth = n
			return err
		}
		r.joined = true
	} else if len(r.rows) > n && n > 0 && row.mayBeRule() {
		return r.skipGap(false)
	}
	if r.marked == "" && !row.mayBeRule() {
		if err := r.expect(row.line, FormatGrid); err != nil {
			return err
		}
		r.marked = row.cells
	}
	if r.rows = append(r.rows, row); len(r.rows) > len(r.rows[0].cells)+1 || len(row.cells) > 2*len(r.rows[0].cells) {
		return r.endGrid()
	}
	return nil
}

// skipGap passes a blank line or a rule, either of which ends a grid that has all its rows.
func (r *textReader) skipGap(blank bool) error {
	width := r.footerWidth
	if n := len(r.rows); n > 0 && (n >= len(r.rows[0].cells) || r.marked == "") {
		if r.marked == "" && n < len(r.rows[0].cells) {
			r.rows = nil
		} else if err := r.endGrid(); err != nil {
			return err
		} else {
			width = n
		}
	}
	if r.footerWidth = width; blank {
		r.footerWidth = 0
		r.hasBlank = len(r.rows) > 0
		r.headerApart = r.headerApart || r.header != nil && len(r.rows) == 0
	}
	return nil
}

// endGrid hands on whatever has been waiting.
func (r *textReader) endGrid() error {
	g := r.textGrid
	r.textGrid = textGrid{}
	rows := g.rows
	if n := len(rows); g.marked == "" && n > 0 && (n != len(rows[0].cells) || n == 1 && (r.onProblem == nil || rows[0].cells != "#")) {
		rows = nil // rules after all
	}
	// A Markdown table has a header, even a blank one; a top border may look like a row.
	if n := len(rows) - 1; n > 0 && n == len(g.marked) && (textMadeOf(rows[0].cells, " ") || rows[0].mayBeRule() && isFullTextGrid(rows[1:])) {
		rows = rows[1:]
	}
	areLists := !r.format.isGrid() && !g.joined && areTextLists(rows)
	if g.header != nil && (areLists || len(rows) != len(g.header) || g.headerApart && rows[0].label == "") {
		if err := r.emitList(g.headerLine, g.header); err != nil {
			return err
		}
	}
	if areLists {
		for _, row := range rows {
			if err := r.emitList(row.line, parseTextNumbers(strings.Join(strings.Split(row.cells, ""), " "))); err != nil {
				return err
			}
		}
	} else if len(rows) > 0 {
		p, err := textGridProblem(rows)
		if err != nil {
			return err
		}
		if r.onProblem == nil && textMadeOf(rows[0].cells+rows[p.N-1].cells, "#") {
			return textError(rows[0].line, " may be a frame or a row of blocked squares; draw a frame with - and |")
		}
		return r.emitProblem(p, func(row int) int { return rows[row].line })
	}
	return nil
}

// areTextLists reports whether rows of zeros and ones are neither a matrix nor the remains of one.
func areTextLists(rows []textRow) bool {
	square, crowded := true, false
	for _, row := range rows {
		ones := strings.Count(row.cells, "1")
		if flattened := ones > 2 && ones*ones == len(row.cells); !row.numeric || flattened {
			return false
		}
		square = square && len(row.cells) == len(rows)
		crowded = crowded || ones > 1
	}
	return !square && (len(rows) == 1 || crowded)
}

func isFullTextGrid(rows []textRow) bool {
	p, err := textGridProblem(rows)
	return err == nil && len(p.Queens) == p.N
}

// checkTextGrid refuses rows that do not make a square, or whose labels are out of step.
func checkTextGrid(rows []textRow) error {
	width := len(rows[0].cells)
	if len(rows) > 2 && len(rows[1].cells) == len(rows[2].cells) {
		width = len(rows[1].cells)
	}
	rank := func(row textRow) int {
		if number, err := strconv.Atoi(row.label); err == nil || row.label == "" {
			return number
		}
		return int(row.label[0])
	}
	for i, row := range rows {
		switch {
		case len(row.cells) < width:
			return textError(row.line, fmt.Sprintf(" is shorter than the others: %d squares, not %d", len(row.cells), width))
		case len(row.cells) > width:
			return textError(row.line, fmt.Sprintf(" is longer than the others: %d squares, not %d", len(row.cells), width))
		case i == width:
			return textError(row.line, fmt.Sprintf(" is one row too many for a grid %d wide", width))
		case i > 0 && row.label+rows[0].label != "":
			if moved := rank(row) - rank(rows[0]); moved != i && moved != -i || row.label == "" || rows[0].label == "" {
				return textError(row.line, fmt.Sprintf(" has the label %q, which does not follow %q", row.label, rows[i-1].label))
			}
		}
	}
	if len(rows) < width {
		return textError(rows[0].line, fmt.Sprintf(" starts a grid %d wide that ends after %d of its rows", width, len(rows)))
	}
	return nil
}

// textGridProblem reads the marks of a grid.
func textGridProblem(rows []textRow) (Problem, error) {
	if err := checkTextGrid(rows); err != nil {
		return Problem{}, err
	}
	queens, err := textQueenMarks(rows)
	if err != nil {
		return Problem{}, err
	}
	p := Problem{N: len(rows)}
	for i, row := range rows {
		for col, mark := range row.cells {
			if strings.ContainsRune(queens, mark) {
				p.Queens = append(p.Queens, Square{i, col})
			} else if mark == '#' || mark == 'x' {
				p.Blocked = append(p.Blocked, Square{i, col})
			}
		}
	}
	return p, nil
}

// textQueenMarks returns the marks of a grid's queens. Where there is no Q,
// a loose mark is the queen if every row has exactly one, and otherwise is ambiguous.
func textQueenMarks(rows []textRow) (string, error) {
	const plain = "q1"
	firstWith := func(marks string) int {
		return slices.IndexFunc(rows, func(row textRow) bool { return strings.ContainsAny(row.cells, marks) })
	}
	first := firstWith(textLooseMarks)
	if first < 0 || firstWith(plain) >= 0 {
		return plain, nil
	}
	marks := slices.DeleteFunc(strings.Split(textLooseMarks, ""), func(mark string) bool {
		return slices.ContainsFunc(rows, func(row textRow) bool { return strings.Count(row.cells, mark) != 1 })
	})
	if len(marks) != 1 {
		return "", textError(rows[first].line, ": with no Q, a mark such as X is a queen only if every row has exactly one; "+
			"write Q for a queen, # for a blocked square and . for a free one")
	}
	return marks[0], nil
}
