package nqueens

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// WriteBoards writes each board as it comes: grids with a blank line between them,
// JSON as one array, and the other text formats one board a line. A board takes one call
// of w.Write, unless it comes to more than 64 KiB, so wrap a file in a [bufio.Writer].
//
// [FormatSVG] makes one sheet, whose size depends on all the boards. It writes nothing until
// it has them, and refuses more than 100,000 rows in all with [ErrTooLarge].
//
// WriteBoards stops at the first error: w's own, or one that wraps [ErrInvalid] or
// [ErrTooLarge] for a board that is nil, has a column out of range, or does not fit the format.
func WriteBoards(w io.Writer, f Format, boards iter.Seq[Board]) error {
	if err := f.check(); err != nil {
		return err
	}
	if f == FormatSVG {
		return writeSVGBoards(w, boards)
	}
	t := textWriter{w: w, format: f}
	for b := range boards {
		if err := t.writeBoard(b); err != nil {
			return err
		}
	}
	switch {
	case f != FormatJSON:
		return nil
	case t.begun:
		t.text = append(t.text, "]\n"...)
	default:
		t.text = append(t.text, "[]\n"...)
	}
	return t.flush()
}

// WriteBoard is [WriteBoards] for one board.
func WriteBoard(w io.Writer, f Format, b Board) error {
	return WriteBoards(w, f, slices.Values([]Board{b}))
}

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
	if t.begun = true; t.format != FormatJSON {
		t.text = append(t.text, '\n')
	}
	return t.flush()
}

// addColumns lists b, some thousands of columns at a time.
func (t *textWriter) addColumns(b Board) error {
	for {
		some := b[:min(len(b), 8<<10)]
		if b = b[len(some):]; t.format == FormatList1 {
			t.shifted = t.shifted[:0]
			for _, col := range some {
				t.shifted = append(t.shifted, col+1)
			}
			some = t.shifted
		}
		if t.text = appendColumns(t.text, some); len(b) == 0 {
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

// WriteProblem writes p so that [ParseProblem] reads it back, or draws it as SVG.
// JSON holds any problem, and a grid marks blocked squares with #. A format that cannot
// hold p, such as a list for blocked squares, is refused with [ErrInvalid] before any writing.
func WriteProblem(w io.Writer, f Format, p Problem) error {
	if err := cmp.Or(f.check(), p.Validate()); err != nil {
		return err
	}
	if f == FormatJSON {
		return json.NewEncoder(w).Encode(p)
	}
	p.Queens, p.Blocked = sortedTextSquares(p.Queens), sortedTextSquares(p.Blocked)
	if f == FormatSVG {
		return writeSVGProblem(w, p)
	}
	refusal := fmt.Errorf("%w: the format %v cannot hold this problem, but json can", ErrInvalid, f)
	if f == FormatAuto || f.isGrid() {
		if p.N == 0 || slices.ContainsFunc(p.Queens, func(q Square) bool { return hasTextSquare(p.Blocked, q) }) {
			return refusal
		}
		return (&textWriter{w: w, format: f}).writeProblem(p)
	}
	if len(p.Blocked) > 0 {
		return refusal
	}
	b := emptyBoard(p.N)
	for _, q := range p.Queens {
		b[q.Row] = q.Col
	}
	// A problem is read with no format given, so the text must also show its size and base.
	var text strings.Builder
	if err := WriteBoard(&text, f, b); err != nil {
		return err
	}
	if back, err := ParseProblem(text.String()); err != nil || back.N != p.N || !slices.Equal(back.Queens, p.Queens) {
		return refusal
	}
	_, err := io.WriteString(w, text.String())
	return err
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

func compareTextSquares(a, b Square) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

// sortedTextSquares returns the squares in reading order, each once.
func sortedTextSquares(squares []Square) []Square {
	return slices.Compact(slices.SortedFunc(slices.Values(squares), compareTextSquares))
}

func hasTextSquare(sorted []Square, s Square) bool {
	_, found := slices.BinarySearchFunc(sorted, s, compareTextSquares)
	return found
}
