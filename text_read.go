package nqueens

// Text is read in layers. text_decode.go cuts bytes into lines. This file sorts
// the lines into titles, rules and data. text_brackets.go makes each innermost
// list count as a line. text_line.go and text_chess.go parse a line of data, and
// text_grid.go joins rows into grids. Whatever fits no rule is an error.

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// ReadBoards lazily yields the boards in r, skipping titles and borders.
// With [FormatAuto] it guesses the format of each; docs/formats.md has the rules.
// A board need not be a solution. An empty stream has no boards.
//
// An error comes once, last, with a nil board. For text that is broken or ambiguous
// it wraps [ErrInvalid] and names the line. It wraps [ErrTooLarge] for a line or
// list of more than 256 MiB, or a grid more than 16,384 squares wide.
func ReadBoards(r io.Reader, f Format) iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) {
		reader := textReader{format: f, onBoard: func(b Board) error {
			if !yield(b, nil) {
				return errTextUnwanted
			}
			return nil
		}}
		if err := reader.read(r); err != nil && err != errTextUnwanted {
			yield(nil, err)
		}
	}
}

// ParseBoard returns the one board in text, in any format that [ReadBoards] can guess.
func ParseBoard(text string) (Board, error) {
	var board Board
	reader := textReader{single: true, onBoard: func(b Board) error {
		board = b
		return nil
	}}
	if err := reader.read(strings.NewReader(text)); err != nil {
		return nil, err
	}
	return board, nil
}

var errTextUnwanted = errors.New("the loop over the boards has ended")

// A textReader turns lines into boards.
type textReader struct {
	format    Format
	single    bool // there must be exactly one board
	onBoard   func(Board) error
	onProblem func(Problem) // if set, takes the boards that are drawn, which may be more than a Board can hold

	boards     int
	firstTitle int  // its line, or 0
	saysNone   bool // the text says that there are no boards

	textBrackets
	textGrid
}

func (r *textReader) read(src io.Reader) error {
	if err := r.format.check(); err != nil {
		return err
	}
	if r.format == FormatSVG {
		return fmt.Errorf("%w: svg can be written, but not read", ErrInvalid)
	}
	if err := scanTextLines(src, maxTextBytes, r.readLine); err != nil {
		return err
	}
	if len(r.brackets) > 0 {
		return textError(r.listLine, fmt.Sprintf(": the text ends without a closing %c", r.brackets[len(r.brackets)-1]))
	}
	switch err := r.endGrid(); {
	case err != nil || r.boards > 0:
		return err
	case r.firstTitle > 0 && (r.single || !r.saysNone):
		return textError(r.firstTitle, " onward: no board found, only words")
	case r.single:
		return fmt.Errorf("%w: no board found", ErrInvalid)
	}
	return nil
}

func (r *textReader) readLine(line int, s string) error {
	if len(r.brackets) > 0 {
		return r.readBrackets(line, s)
	}
	s = plainTextLine(s)
	data := strings.Trim(s, " \t")
	if data == "" {
		return r.skipGap(true)
	}
	if len(data) < maxTextTitle && textHeading().MatchString(data) {
		return r.skipTitle(line, data)
	}
	if ok, err := r.readData(line, s, 1); ok {
		return err
	}
	if isTextRule(data) {
		return r.skipGap(false)
	}
	if textObject().MatchString(data) {
		return textError(line, " starts a JSON object, which can only be a problem, with no other text round it")
	}
	if label, rest := cutTextLabel(data); rest != "" && !hasTextBoard(label) && !textThousands().MatchString(rest) {
		if opensTextList(label, rest) {
			return r.readBrackets(line, rest)
		}
		if ok, err := r.readData(line, rest, 2); ok {
			return err
		}
	}
	if !isTextTitle(data) {
		return textError(line, fmt.Sprintf(": %.40q is not a title, a row of known marks, or a list of columns or squares", data))
	}
	return r.skipTitle(line, data)
}

// textSaysNone matches the titles of a search that found nothing.
var textSaysNone = lazyPattern(`\b(no|0) solution|solutions\b.*[:=] ?0$|unsatisfiable|not exist`)

func (r *textReader) skipTitle(line int, s string) error {
	if err := r.endGrid(); err != nil {
		return err
	}
	if r.firstTitle == 0 {
		r.firstTitle = line
	}
	if r.boards > 0 {
		return nil
	}
	r.saysNone = r.saysNone || textSaysNone().MatchString(s)
	if strings.HasSuffix(s, " for 0-queens: 1") {
		return r.emitBoard(line, Board{}) // which leaves no other trace in a grid
	}
	return nil
}

// readData reads s if it is a row, a list, squares or FEN, with at least fewest entries.
func (r *textReader) readData(line int, s string, fewest int) (ok bool, err error) {
	trimmed := strings.Trim(s, textSeparators)
	bits := textMadeOf(trimmed, "01")
	// "0100" is a row of a matrix, and "123" heads columns.
	if numbers := parseTextNumbers(s); len(numbers) > 1 ||
		len(numbers) == fewest && (len(trimmed) == 1 || !bits && !isTextRule(trimmed)) {
		return true, r.readNumbers(line, numbers)
	}
	// After a label, "100" is a count and "..." is a pause.
	if row, ok := parseTextRow(s); ok && (fewest == 1 || len(row.cells) > 1 && !row.mayBeRule() && !bits && trimmed != "...") {
		row.line = line
		return true, r.addRow(row)
	}
	if strings.Contains(s, "|") && len(s) <= 16*maxTextGrid {
		if numbers := parseTextNumbers(strings.ReplaceAll(s, "|", " ")); len(numbers) > 1 && countsTextColumns(numbers) {
			return true, r.skipGap(false)
		}
	}
	var p Problem
	format := FormatFEN
	if ranks, ok := cutFENRanks(trimmed); ok {
		p, err = fenProblem(line, ranks)
	} else if squares := parseTextSquares(s); len(squares) >= fewest {
		format = FormatAlgebraic
		p, err = algebraicProblem(line, squares, r.format != format)
	} else {
		return false, nil
	}
	if err := cmp.Or(r.endGrid(), r.expect(line, format), err); err != nil {
		return true, err
	}
	return true, r.emitProblem(p, func(int) int { return line })
}

// expect refuses data of a kind that the given format rules out.
func (r *textReader) expect(line int, found Format) error {
	switch f := r.format; {
	case f == FormatAuto, f == found, f.isGrid() && found.isGrid(), f.isList() && found.isList():
	case f == FormatJSON && len(r.brackets) > 0:
	default:
		return textError(line, fmt.Sprintf(" looks like the format %v, not %v", found, f))
	}
	return nil
}

// emitList hands on a list of columns, once it has settled their base.
func (r *textReader) emitList(line int, columns []int) error {
	if err := r.expect(line, FormatList); err != nil {
		return err
	}
	n, low, high := len(columns), slices.Min(columns), slices.Max(columns)
	if n > MaxSize {
		return textTooLarge(line, "columns", MaxSize)
	}
	const remedy = "; give the format list or list1"
	base := 0
	switch guessing := !r.format.isList(); {
	case guessing && n == 1 && high > 1:
		return textError(line, fmt.Sprintf(" holds the lone number %d, which is no list of columns; remove it, or put a word beside it", high))
	case guessing && n == 2 && (high > n || len(r.brackets) > 0):
		return textError(line, " holds a pair of numbers, which may be (row, column) or (x, y); list the columns alone, in order of row")
	case guessing && low > 0 && high < n:
		return textError(line, fmt.Sprintf(": neither 0 nor %d appears, so the base is unknown", n)+remedy)
	case guessing && low <= 0 && high == n:
		return textError(line, fmt.Sprintf(": both %d and %d appear, so the base is unknown", low, n)+remedy)
	case guessing && low > 0, r.format == FormatList1:
		base = 1
	}
	for row, col := range columns {
		if col < Empty+base || col >= n+base {
			return textError(line, fmt.Sprintf(" has column %d, but a list of %d has columns %d to %d", col, n, base, n-1+base))
		}
		columns[row] -= base
	}
	return r.emitBoard(line, columns)
}

// emitProblem hands on a board that was drawn or given by its squares.
func (r *textReader) emitProblem(p Problem, lineOf func(row int) int) error {
	if p.N > MaxSize {
		return textTooLarge(lineOf(0), "rows", MaxSize)
	}
	if r.onProblem != nil {
		r.onProblem(p)
		return r.countBoard(lineOf(0))
	}
	if len(p.Queens) == 0 && len(p.Blocked) > 0 {
		return textError(lineOf(0), " starts a grid with blocked squares and no queen: a problem, not a board")
	}
	b := emptyBoard(p.N)
	for _, q := range p.Queens {
		if b[q.Row] != Empty {
			return textError(lineOf(q.Row), fmt.Sprintf(" holds two queens in one row, on %v and %v", Square{q.Row, b[q.Row]}, q))
		}
		b[q.Row] = q.Col
	}
	return r.emitBoard(lineOf(0), b)
}

func (r *textReader) emitBoard(line int, b Board) error {
	if err := r.countBoard(line); err != nil {
		return err
	}
	return r.onBoard(b)
}

func (r *textReader) countBoard(line int) error {
	if r.boards++; r.single && r.boards > 1 {
		return textError(line, " starts a second board, where one is wanted")
	}
	return nil
}
