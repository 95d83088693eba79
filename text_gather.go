package nqueens

// This file gathers pieces into boards. It alone knows a piece's neighbours, so it settles
// where a board ends, and which lines are its header, its size and its total.

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const maxTextLines = 100_000 // lines or pairs in one board, or round the only one

type gatherer struct {
	interpreter
	pieces pieceReader
	err    error // which ends the pieces

	boards         int          // so far
	last           gathering    // the last board
	titles         []*textPiece // the latest since then
	isUnder        bool         // no blank line has come since then
	sizeLine, size int          // of a size that the next board must bear out
	isLoneSize     bool
	hasProse       bool // some title is more than a comment or a size
	hasNone        bool // some title says that there is no solution
}

// A gathering is what some pieces come to. With no line in its reading, they are skipped.
type gathering struct {
	textReading
	pieces, fences    int
	format            Format
	base              int  // of pairs
	isSized           bool // a size was stated for it, or for the boards before it
	isDigits, isPairs bool // it was written as 2413, or as pairs
}

var skipped = gathering{pieces: 1}

func refusal(line int, format string, args ...any) gathering {
	return gathering{textReading: textReading{line: line, fault: invalidText(line, fmt.Sprintf(format, args...))}}
}

func oversize(line int, unit string, limit int) gathering {
	return gathering{textReading: textReading{line: line, fault: oversizeText(line, unit, limit)}}
}

// at returns the i'th piece from here. It reads no further than that, so boards come as soon as they can.
func (g *gatherer) at(i int) *textPiece {
	for g.err == nil && len(g.pieces.ahead) <= i {
		if g.err = g.pieces.readRecord(); i > maxTextLines {
			g.err = textTooLarge(g.pieces.records.line, "lines or pairs in one board", maxTextLines)
		}
	}
	if len(g.pieces.ahead) <= i {
		return &textPiece{}
	}
	return g.pieces.ahead[i]
}

// pastGaps returns the place of the first piece from the i'th on that is no blank line or border.
func (g *gatherer) pastGaps(i int) int {
	for g.at(i).isGap() {
		i++
	}
	return i
}

func (g *gatherer) following() *textPiece { return g.at(g.pastGaps(1)) }

func (p *textPiece) isGap() bool { return p.line > 0 && p.format == FormatAuto && p.label == "" }

func (p *textPiece) isBlank() bool { return p.isGap() && p.text == "" }

func (p *textPiece) width() int { return max(len(p.numbers), widthOf(p.cells), p.board.N) }

func (p *textPiece) lacksCellOf(header *textPiece) bool {
	return p.format == FormatList && p.fences > 0 && p.fences == header.fences && p.width() < len(header.board.Queens)
}

// readAll yields each board, until yield returns false or the text has an error.
func (g *gatherer) readAll(yield func(textReading) bool) error {
	for count := 0; g.at(0).line > 0; count++ {
		first, found := g.at(0), g.gather(g.at(0))
		switch {
		case g.wish != wantsBoards && count > maxTextLines:
			return textTooLarge(first.line, "lines round one board", maxTextLines)
		case found.line == 0:
			g.isUnder = g.isUnder && !first.isBlank()
		case g.err != nil && g.err != io.EOF && !found.isRead():
			return g.err // which may have cut this board short
		case !found.isRead() && found.fault.flaw == nil:
			return found.fault.export()
		default:
			if err := g.admit(first, found); err != nil || !yield(found.textReading) {
				return err
			}
		}
		clear(g.pieces.ahead[:found.pieces])
		g.pieces.ahead = g.pieces.ahead[found.pieces:]
	}
	return g.finish(yield)
}

// finish settles the size and the titles that no board has followed.
func (g *gatherer) finish(yield func(textReading) bool) error {
	mayBeEmpty := g.hasNone && g.wish == wantsBoards
	switch {
	case g.err != io.EOF:
		return g.err
	case g.sizeLine > 0 && g.boards == 0 && !g.hasProse:
		if err := checkStatedSize(g.sizeLine, g.size); err != nil {
			return err
		}
		yield(problemReading(g.sizeLine, Problem{N: g.size}))
	case g.sizeLine > 0 && (g.isLoneSize || g.size != g.last.size && !mayBeEmpty):
		return g.sizeRefusal().fault.export()
	case g.boards == 0 && g.titles != nil && !mayBeEmpty:
		return textError(g.titles[0].line, " onward: no board found, only words")
	}
	return nil
}

func (g *gatherer) sizeRefusal() gathering {
	if g.isLoneSize {
		return refusal(g.sizeLine, " holds the lone number %d, which is not the size of the next board, "+
			"a total at the end, or a list of columns; put a word beside it, or put a list on one line", g.size)
	}
	return refusal(g.sizeLine, " gives the size %d, which is not that of the next board", g.size)
}

// admit holds a board to the format given, and to the size and the titles before it. It becomes the last board.
func (g *gatherer) admit(first *textPiece, found gathering) error {
	given, seen := g.Format, found.format
	isAlike := given == seen || given.isGrid() && seen.isGrid() || given.isList() && seen.isList()
	if given != FormatAuto && !isAlike && (given != FormatJSON || first.opener == 0) {
		return textError(first.line, " looks like the format %v, not %v", seen, given)
	}
	if !g.noteSize(first) || g.sizeLine > 0 && g.size != found.size {
		return g.sizeRefusal().fault.export()
	}
	if g.sizeLine == 0 && g.mayHaveLostQueen(found) {
		const cause = ` starts a board of %d rows after one of %d; if no queen is lost, put "n = %[1]d" above it`
		return textError(first.line, cause, found.size, g.last.size)
	}
	found.isSized = g.sizeLine > 0 || g.last.isSized
	g.boards, g.last, g.sizeLine, g.isUnder = g.boards+1, found, 0, true
	for _, title := range g.titles {
		if refused := g.compareWithLast(title); refused.line > 0 {
			return refused.fault.export()
		}
	}
	g.titles = nil
	return nil
}

// mayHaveLostQueen reports whether a board differs in size from the last, where they look meant to be alike.
// A solution that loses a queen in its corner is still a solution, so no verdict would tell.
func (g *gatherer) mayHaveLostQueen(found gathering) bool {
	step := found.size - g.last.size
	hasEmptyCell := found.fences > 0 && found.fences == g.last.fences // as "2,4,1,3," has beside "2,4,1,3,5"
	hasLostPair := found.isPairs && g.last.isPairs && step*step == 1  // as "5 error" passes for a title
	return step != 0 && (g.last.isSized || hasEmptyCell || hasLostPair)
}

// gather reads what starts with the first piece.
func (g *gatherer) gather(p *textPiece) gathering {
	const chessboard = 8
	switch isPartial := len(p.board.Queens) < p.board.N && p.format == FormatAlgebraic; {
	case p.format == FormatAuto && p.label != "":
		return g.takeTitle(p)
	case p.mayBeHeader && g.following().lacksCellOf(p):
		return refusal(g.following().line, " has an empty cell under the header")
	case p.format == FormatAuto, p.mayBeHeader && g.following().format == FormatList, p.mayBeHeader && isPartial:
		return skipped
	case p.format == FormatList:
		return g.takeNumbers(p)
	case p.format == FormatGrid:
		return g.takeRows(p)
	case isPartial && p.board.N > maxPartialAlgebraic:
		return oversize(p.line, "rows for squares that leave rows empty", maxPartialAlgebraic)
	case isPartial && p.board.N != chessboard && g.Format != FormatAlgebraic:
		const cause = ": the squares leave rows empty, so the size is unknown; unless it is %d×%[1]d, draw a grid"
		found := refusal(p.line, cause, p.board.N)
		found.fault.choices = []Reader{{Format: FormatAlgebraic}}
		return found
	}
	found := drawnReading(p.board, onLine(p.line))
	if g.Format == FormatAuto {
		found.guess = "the format " + p.format.String()
	}
	return gathering{textReading: found, pieces: 1, format: p.format}
}

var (
	statedSize = regexp.MustCompile(`^(?:n|(?:board )?size)[\s"=:,;]*(\d+)[\s",;.:]*$|` +
		`(?:\bn|^size|"size|board size)"? *[=:] *(\d+)\b`)
	noSolution = regexp.MustCompile(`\b(no|0) solution|solutions.*[:=] *0$|unsatisfiable|not exist`)
)

// noteSize looks for a size in a title or a label, and reports whether it agrees with any that still stands.
// Among other words, a size may be about the board before.
func (g *gatherer) noteSize(p *textPiece) bool {
	match := statedSize.FindStringSubmatch(p.label)
	isBare := match != nil && match[1] != ""
	g.hasProse = g.hasProse || p.label != "" && !isBare && strings.IndexAny(p.label, "#%$") != 0
	if match == nil {
		return true
	}
	n, _ := strconv.Atoi(match[1] + match[2]) // the greatest int, if it is too large
	if g.sizeLine > 0 && (g.isLoneSize || g.wish != wantsBoards) {
		return n == g.size
	}
	if isBare || n != g.last.size {
		g.sizeLine, g.size, g.isLoneSize = p.line, n, false
	}
	return true
}

func (g *gatherer) takeTitle(p *textPiece) gathering {
	const mostTitles = 100
	if !g.noteSize(p) {
		return g.sizeRefusal()
	}
	if noSolution.MatchString(p.label) {
		g.hasNone, g.sizeLine = true, 0
	}
	g.titles = append(g.titles[oneIf(len(g.titles) == mostTitles):], p)
	return g.compareWithLast(p)
}

// compareWithLast refuses a title that may be a spoiled board like the last, as "Board: 3141" may beside "2413",
// or that may hold one more queen of the last board's pairs.
func (g *gatherer) compareWithLast(title *textPiece) gathering {
	n := g.last.size
	for pair := range slices.Chunk(title.numbers, 2) {
		if g.last.isPairs && slices.Min(pair) >= n && slices.Max(pair) <= n+len(title.numbers)/2 {
			return refusal(title.line, " has a pair that may be a queen of the pairs beside it, or part of a title")
		}
	}
	fields := strings.FieldsFunc(title.label, isTextSeparator)
	isLikePair := len(fields) == 2 && !strings.ContainsAny(title.label, ":=")
	if isLikePair && slices.ContainsFunc(fields, g.isCorner) {
		return refusal(title.line, " may be a spoiled pair of the board beside it; mend it, or reword the title")
	}
	for digits := range strings.FieldsFuncSeq(title.label, func(c rune) bool { return c < '0' || c > '9' }) {
		if len(digits) == n && n > 3 && (g.last.isDigits || isPermutation(digitsOf(digits))) {
			return refusal(title.line, " has %s, which looks like the board beside it; give it its own line", digits)
		}
	}
	return skipped
}

// isCorner reports whether a number is the row just outside a first board of pairs, which has none to compare with.
func (g *gatherer) isCorner(number string) bool {
	row, err := strconv.Atoi(strings.Trim(number, "()"))
	isOutside := row == g.last.base-1 || row == g.last.base+g.last.size
	return err == nil && isOutside && g.last.isPairs && g.boards == 1 && !g.last.isSized
}

func digitsOf(text string) []int {
	digits := make([]int, len(text))
	for i := range digits {
		digits[i] = int(text[i] - '0')
	}
	return digits
}

// takeNumbers tells a list from all else that numbers can be.
func (g *gatherer) takeNumbers(p *textPiece) gathering {
	if g.startsPairs() {
		return g.takePairs(p)
	}
	if g.namesColumns(p) {
		return skipped
	}
	if p.isRow() && (len(p.cells) != 1 || g.Format.isGrid()) {
		if found, rows := g.gridAt(0); found.isRead() || rows > 1 {
			return found
		}
	}
	columns, lines := g.wrappedList(p)
	switch {
	case len(columns) <= 1:
		return g.takeLoneNumber(p)
	case p.text != "" && columns[0] == len(columns)-1 && slices.Contains(columns, 0) && g.Format == FormatAuto:
		found := refusal(p.line, " starts a list with a number on each line, of which the first may be the size")
		found.fault.choices = []Reader{{Format: FormatList}, {Format: FormatList, Labelled: true}}
		return found
	case len(columns) > maxTextList:
		return oversize(p.line, "numbers in a list", maxTextList)
	}
	found := g.list(p.line, columns[oneIf(g.Labelled):])
	return gathering{textReading: found, pieces: lines, fences: p.fences * oneIf(lines == 1), format: FormatList}
}

// namesColumns reports whether numbers that count up or down are a header. If they only may be, it warns.
func (g *gatherer) namesColumns(p *textPiece) bool {
	names := p.numbers
	if len(p.text) > 2 {
		names = digitsOf(p.text)
	}
	if p.opener != 0 || p.label+p.cells != "" || !countsColumns(names) {
		return false
	}
	n, next := len(names), g.following()
	if next.isRow() && (!g.at(1).isBlank() || next.ranked != "") {
		if grid, _ := g.gridAt(g.pastGaps(1)); grid.size == n || next.format == FormatGrid {
			return true
		}
	}
	isOverLists := len(next.numbers) == n && n > 2 && g.boards == 0
	isUnderGrid := g.isUnder && g.last.format == FormatGrid && g.last.size == n
	if g.Header || isUnderGrid || isOverLists && g.wish == wantsProblem {
		return true
	}
	hasIndex := len(next.numbers) == n+1 && uint(next.numbers[0]) <= 1 && g.boards == 0
	if isOverLists || hasIndex {
		header, usual := g.Reader, Reader{Format: FormatList + Format(slices.Min(names))}
		header.Header, header.Labelled = true, hasIndex
		g.warn(p.line, " is read as "+usual.meaning()+", but may be a header", header)
	}
	return false
}

// wrappedList adds the lines below to numbers that are too few for a list, if they then hold each column once.
// A list with one number on each line goes on to the last of them, as it may start with 0 or 1.
func (g *gatherer) wrappedList(first *textPiece) (columns []int, lines int) {
	isLone := first.text != ""
	if first.opener != 0 && !isLone || len(first.text) > 3 {
		return first.numbers, 1
	}
	columns, lines = first.numbers, 1
	for high := slices.Max(columns); len(columns) < high || isLone || lines > 1 && len(columns) == high; lines++ {
		next := g.at(g.pastGaps(lines))
		isMore := next.opener == first.opener && 0 < len(next.numbers) && len(next.numbers) < 2*len(first.numbers)
		isWhole := len(columns) == high && !isLone && len(next.numbers) > 1 // if it counts from 1
		if !isMore || isWhole || max(high, next.numbers[0]) < 2 {
			break
		}
		columns, high, lines = append(columns, next.numbers...), max(high, slices.Max(next.numbers)), g.pastGaps(lines)
	}
	if lines == 1 || len(columns) < 4 || !isPermutation(columns) {
		return first.numbers, 1
	}
	return columns, lines
}

// takeLoneNumber tells apart the 1×1 board, a list with nothing between its columns, a total and a size.
func (g *gatherer) takeLoneNumber(p *textPiece) gathering {
	n, _ := strconv.Atoi(p.text) // the greatest int, if it is too large
	isOneColumn := n <= 1 && len(p.text) <= 1+oneIf(n < 0)
	if isOneColumn && (g.wish == wantsBoards || g.last.size <= 1) {
		isBesideLarger := g.last.size > 1 || n == 1 && g.following().width() > 2
		if isBesideLarger && g.Format == FormatAuto {
			g.warn(p.line, " is read as a 1×1 board; if it is a total or an index, put a word beside it")
		}
		return gathering{textReading: g.list(p.line, []int{n}), pieces: 1, format: FormatList}
	}
	columns, next := digitsOf(p.text), g.following()
	isDigits := max(4, slices.Max(columns)) <= len(columns) && len(columns) <= maxTextDigits && n != next.width()
	mayBeSize := g.wish == wantsProblem && g.boards == 0 && next.line == 0
	isLast := next.format == FormatAuto || 0 < len(next.text) && len(next.text) < 4
	mostDigits := max((g.last.size+1)/3, g.last.size-6) // of any count of solutions
	mayBeTotal := len(columns) <= mostDigits && !g.isCorner(p.text)
	switch {
	case isDigits && isPermutation(columns):
		if mayBeSize {
			g.warn(p.line, ` is read as a list of columns; if it is the size, put "n =" before it`)
		}
	case isLast && mayBeTotal:
		return skipped
	case isDigits && !mayBeSize && n%100 != 0:
	case g.sizeLine > 0 && g.size != n:
		return g.sizeRefusal()
	default:
		g.sizeLine, g.size, g.isLoneSize = p.line, n, true
		return skipped
	}
	return gathering{textReading: g.list(p.line, columns), pieces: 1, format: FormatList, isDigits: true}
}

func (p *textPiece) isPair() bool {
	return p.format == FormatList && len(p.numbers) == 2 && slices.Min(p.numbers) >= 0
}

// startsPairs tells two numbers that are a square from a list or a row of a 2×2 board.
func (g *gatherer) startsPairs() bool {
	first := g.at(0)
	isSaidToBeList := first.opener == 0 && (g.Format != FormatAuto || g.Labelled)
	if !first.isPair() || first.opener == '(' || isSaidToBeList {
		return first.isPair() && first.opener == '('
	}
	second, third := g.following(), g.at(g.pastGaps(g.pastGaps(1)+1))
	return second.isPair() && (first.cells == "" || second.cells == "" || third.isPair() && third.cells == "")
}

// Pairs under such words are not a queen's row and then her column.
var otherPairs = regexp.MustCompile(`block|forbid|letting|\bcol(umn)?\W+row\b`)

// takePairs takes pairs until they have filled a board, and the next is in a row of it.
func (g *gatherer) takePairs(first *textPiece) gathering {
	var p Problem
	low, high, end, words := math.MaxInt, 0, 0, ""
	if len(g.titles) > 0 {
		words = g.titles[len(g.titles)-1].label
	}
	for i := 0; g.at(i).isPair(); i = g.pastGaps(end) {
		pair, label := g.at(i).numbers, g.at(i).label
		if len(p.Queens) > max(3, high-min(low, 1)) && pair[0] <= high {
			break
		}
		if (i == 0 || label != g.at(end-1).label) && otherPairs.MatchString(words+" "+label) {
			return refusal(g.at(i).line, " has pairs that are said to be other than a queen's row and column")
		}
		low, high = min(low, pair[0], pair[1]), max(high, pair[0], pair[1])
		p.Queens, end = append(p.Queens, Square{pair[0], pair[1]}), i+1
	}
	base := min(low, oneIf(g.Format != FormatList))
	if p.N = high - base + 1; len(p.Queens) < p.N || base == 0 && g.Format == FormatList1 {
		return refusal(first.line, " starts pairs of numbers that leave rows empty, if they count from %d; "+
			`draw a grid, or write facts such as "n = 8 queen(1,2)."`, base|oneIf(g.Format == FormatList1))
	}
	for i, q := range p.Queens {
		p.Queens[i] = Square{q.Row - base, q.Col - base}
	}
	found := drawnReading(p, onLine(first.line))
	if !g.Format.isList() {
		found.guess = fmt.Sprintf("pairs of a row and a column that count from %d", base)
	}
	return gathering{textReading: found, pieces: end, format: FormatList, base: base, isPairs: true}
}

// isPlain reports whether p is a line like "----", which may be a row or a border.
func (p *textPiece) isPlain() bool {
	return p.opener == 0 && strings.IndexAny(p.cells, "-_*#") == 0 && textMadeOf(p.cells, p.cells[:1])
}

// takeRows takes a grid, or skips a border or an ellipsis that looks like a row.
func (g *gatherer) takeRows(top *textPiece) gathering {
	found, rows := g.gridAt(0)
	isBlockedSquare := top.cells == "#" && g.wish == wantsProblem
	isBorder := top.isPlain() && (found.size == 0 || found.size == 1 && !isBlockedSquare)
	isEllipsis := rows == 1 && len(top.cells) > 2 && len(top.cells) != g.last.size && textMadeOf(top.cells, ".")
	if isBorder || isEllipsis && (g.boards > 0 || top.label != "") {
		return skipped
	}
	return found
}

// rowAfter returns the place of the next piece that is no gap between two rows of a grid so wide.
func (g *gatherer) rowAfter(i, width int) int {
	const mostBetween = 4
	next := i + 1
	for p := g.at(next); next < i+mostBetween && (p.isGap() || p.isPlain() && len(p.cells) != width); p = g.at(next) {
		next++
	}
	return next
}

// gridAt reads the grid that starts at a piece, and says how many rows of it were in order.
func (g *gatherer) gridAt(start int) (found gathering, rows int) {
	top := g.at(start)
	width := widthOf(cmp.Or(top.cells, top.ranked))
	// Of three ranks that count up or down, one is neither 0 nor 1, and so is no cell.
	isRanked := false
	for i, row := start, 0; row < 3 && g.at(i).ranked != "" && !isRanked; i, row = g.rowAfter(i, width), row+1 {
		isRanked = g.at(i).cells == ""
	}
	if isRanked {
		width = widthOf(top.ranked)
	}
	if width > maxTextGrid {
		return oversize(top.line, "squares in a row", maxTextGrid), 0
	}
	var grid textGrid
	last, pitch, isEven := start, g.rowAfter(start, width)-start, true
	for i := start; rows < width; rows++ {
		if rows > 0 {
			i = g.rowAfter(last, width)
			last, isEven = i, isEven && i-last == pitch
		}
		p, cells := g.at(i), g.at(i).cells
		if isRanked {
			cells = p.ranked
		}
		switch {
		case !p.isRow() || p.opener != top.opener:
			return refusal(top.line, " starts a grid %d wide that ends after %d of its rows", width, rows), rows
		case widthOf(cells) < width:
			return refusal(p.line, " is shorter than the others: %d squares, not %d", widthOf(cells), width), rows
		case widthOf(cells) > width:
			return refusal(p.line, " is longer than the others: %d squares, not %d", widthOf(cells), width), rows
		case isRanked && p.rank != top.rank+rows && p.rank != top.rank-rows:
			return refusal(p.line, " has a label that does not follow that of the row above"), rows
		case rows > 2:
			p.numbers = nil // so that a large matrix waits in little memory
		}
		grid.rows, grid.lines = append(grid.rows, cells), append(grid.lines, p.line)
	}
	found = gathering{textReading: g.grid(grid), pieces: last + 1, format: FormatGrid}
	isFull := width > 1 && found.board != nil && !slices.Contains(found.board, Empty)
	if top.opener != 0 || isEven && isFull {
		return found, rows // it shows its own end, so the next grid may touch it
	}
	i := g.rowAfter(last, width)
	p, isInStep := g.at(i), (i == last+pitch || !isEven) && (width > 1 || !g.at(last+1).isBlank())
	isBorder := p.isPlain() && !strings.Contains(top.cells+"#", p.cells[:1])
	isTotal := p.text != "" && len(p.text) != width
	if isInStep && p.isRow() && !isBorder && !isTotal {
		return refusal(p.line, " is one row too many for a grid %d wide", width), rows
	}
	return found, rows
}
