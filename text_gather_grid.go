package nqueens

// This file gathers rows into grids. It settles where a grid ends, and which lines are its borders and its labels.

import (
	"fmt"
	"slices"
	"strings"
)

const squareAdvice = "draw n rows of n marks"

// A rowRun is the rows that follow one another from some item on.
type rowRun struct {
	textGrid
	style   rankStyle
	width   int
	end     int       // the place after its last row
	pitch   int       // from each row to the next, in items, or 0 if that varies
	stopper *textItem // which ended the run too soon
	why     string    // how, if the stopper is a row
}

func (run rowRun) isSquare() bool { return len(run.rows) == run.width && run.width > 0 }

// grid takes n rows of n marks.
func (g *gatherer) grid(top *textItem) gathering {
	if !top.isRow() && top.rows == nil || top.lone != "" && len(top.lone) == 1 || !g.reader.reads(FormatGrid) {
		return gathering{}
	}
	if top.rows != nil {
		return g.rowStrings(top)
	}
	run := g.rowsFrom(0)
	switch {
	case run.width > maxTextGrid && !top.isGap:
		return oversize(top.line, "squares in a row", maxTextGrid)
	case top.word != "" && run.width < fewestParts && top.parent() == nil && run.width > 1:
		return gathering{} // as in "Range: [0, 1]"
	case !run.isSquare() && g.isDecoration(top, run):
		return gathering{}
	case !run.isSquare():
		return g.brokenGrid(top, run)
	case run.width == 1 && !g.isOneSquareBoard(top):
		return gathering{}
	}
	isFull := run.width > 1 && run.pitch > 0 && g.hasQueenInEachRow(run)
	if extra := g.extraRow(top, run, isFull); extra > 0 && top.isRule() {
		return gathering{} // a border above the grid
	} else if extra > 0 {
		cause := fmt.Sprintf("is one row too many for a grid %d wide", run.width)
		return refusal(g.at(extra), g.pastRows(extra, run), cause, "remove it, or put a blank line between grids")
	}
	return gathering{textReading: g.interpreter.grid(run.textGrid), items: run.end, isGrid: true}
}

// rowStrings takes a bracket that has a string for each row.
func (g *gatherer) rowStrings(it *textItem) gathering {
	width := widthOf(it.rows[0])
	if width > maxTextGrid {
		return oversize(it.line, "squares in a row", maxTextGrid)
	}
	grid, place := textGrid{rows: it.rows, lines: make([]int, len(it.rows))}, it.bracket.start
	at := textItem{line: it.line, source: it.source}
	for i, row := range it.rows {
		before, _, _ := strings.Cut(it.source.text[place:], row)
		at.line, place = at.line+strings.Count(before, "\n"), place+len(before)+len(row)
		if grid.lines[i] = at.line; widthOf(row) != width {
			return refusal(&at, 1, "has a row that "+widthFault(widthOf(row), width), squareAdvice)
		}
	}
	if len(it.rows) != width {
		return refusal(it, 1, fmt.Sprintf("starts a grid %d wide that has %d rows", width, len(it.rows)), squareAdvice)
	}
	return gathering{textReading: g.interpreter.grid(grid), items: 1, isGrid: true}
}

// rowsFrom reads rows in each style of ranks. It returns the first run that is square, or else the longest.
func (g *gatherer) rowsFrom(start int) (best rowRun) {
	for style := noRanks; style <= ranksOnBothSides && !best.isSquare(); style++ {
		if g.at(start).cells[style] == "" {
			continue
		}
		run := g.rowsInStyle(start, style)
		if best.width == 0 || run.isSquare() || len(run.rows) > len(best.rows) {
			best = run
		}
	}
	return best
}

func (g *gatherer) rowsInStyle(start int, style rankStyle) rowRun {
	top := g.at(start)
	run := rowRun{style: style, width: widthOf(top.cells[style]), pitch: 1}
	if run.width > maxTextGrid {
		return run
	}
	run.rows, run.lines = make([]string, 0, min(run.width, 64)), make([]int, 0, min(run.width, 64))
	needsRanks := style == noRanks // ranks that are only 0 and 1 may as well be cells
	for i := start; ; i = g.rowAfter(i, run.width) {
		it, count := g.at(i), len(run.rows)
		cells := it.cells[style]
		switch run.stopper = it; {
		case cells == "" || (it.bracket == nil) != (top.bracket == nil) || it.parent() != top.parent():
			return run
		case widthOf(cells) != run.width:
			run.why = widthFault(widthOf(cells), run.width)
			return run
		case style != noRanks && it.rank != top.rank+count && it.rank != top.rank-count:
			run.why = "has a label that does not follow that of the row above"
			return run
		case count == 1:
			run.pitch = i - start
		case count > 1 && run.pitch != i+1-run.end:
			run.pitch = 0
		}
		if count >= fewestParts {
			it.numbers = nil // so that a large matrix waits in less memory
		}
		needsRanks = needsRanks || it.cells[noRanks] == ""
		if count+1 == run.width && !needsRanks {
			return run
		}
		run.rows, run.lines, run.end = append(run.rows, cells), append(run.lines, it.line), i+1
		if run.isSquare() {
			return run
		}
	}
}

func widthFault(width, wanted int) string {
	if width < wanted {
		return fmt.Sprintf("is shorter than the others: %d squares, not %d", width, wanted)
	}
	return fmt.Sprintf("is longer than the others: %d squares, not %d", width, wanted)
}

// rowAfter returns the place of the next item that is no gap between two rows of a grid so wide.
func (g *gatherer) rowAfter(i, width int) int {
	const mostBetween = 4
	next := i + 1
	for it := g.at(next); next < i+mostBetween && it.isGap; it = g.at(next) {
		if it.isRow() && (!it.isRule() || len(it.cells[noRanks]) == width) {
			break
		}
		next++
	}
	return next
}

// isDecoration reports whether the first of some rows that make no grid is something else: a border, an ellipsis,
// a list of zeros and ones, or a title such as "#1". That is so unless the rows have a pattern or a queen.
func (g *gatherer) isDecoration(top *textItem, run rowRun) bool {
	if top.isRule() || len(run.rows) == 0 {
		return true
	}
	if len(run.rows) == 1 {
		return !g.reader.hasQueen(run.rows[0])
	}
	mark := run.rows[0][:1]
	return top.numbers == nil && !slices.ContainsFunc(run.rows, func(row string) bool { return !textMadeOf(row, mark) })
}

// isOneSquareBoard tells the 1×1 grid from a stray mark.
func (g *gatherer) isOneSquareBoard(top *textItem) bool {
	cell := top.cells[noRanks]
	if g.reader.hasQueen(cell) {
		return top.word == "" || top.bracket != nil
	}
	isWritten := (cell == "." || cell == "·") && (g.Format.isGrid() || top.parent().isArray())
	return isWritten || (!top.isGap || cell == "#" && g.wish == wantsProblem) && top.word == "" && g.isWholeText()
}

// hasQueenInEachRow is true of a grid that shows its own end, so that the next grid may touch it.
func (g *gatherer) hasQueenInEachRow(run rowRun) bool {
	queens := g.reader.queens + "1"
	lacksQueen := func(row string) bool {
		return strings.IndexByte(row, 'Q') < 0 && !strings.ContainsAny(strings.ToLower(row), queens)
	}
	isInEachRow := func(m markCount) bool { return m.inEachRow }
	return !slices.ContainsFunc(run.rows, lacksQueen) || slices.ContainsFunc(run.count(looseMarks), isInEachRow)
}

// extraRow returns the place of a row that stands under a square grid as if it were part of it, or else 0.
func (g *gatherer) extraRow(top *textItem, run rowRun, isFull bool) int {
	if isFull || top.bracket != nil {
		return 0
	}
	last := run.end - 1
	i := g.rowAfter(last, run.width)
	it := g.at(i)
	cells := it.cells[run.style]
	isInStep := (i == last+run.pitch || run.pitch == 0) && it.bracket == nil
	isBorder := it.isRule() && !strings.Contains(run.rows[0]+"#", it.cells[noRanks][:1])
	if isInStep && !isBorder && (widthOf(cells) == run.width || g.reader.hasQueen(cells)) {
		return i
	}
	return 0
}

// brokenGrid refuses rows that make no grid. It takes the rest of them too, so that one grid gets one message.
func (g *gatherer) brokenGrid(top *textItem, run rowRun) gathering {
	stop := g.rowAfter(run.end-1, run.width)
	isInside := stop == run.end || stop == run.end-1+run.pitch
	switch {
	case run.why != "" && isInside:
		return refusal(run.stopper, g.pastRows(stop, run), run.why, squareAdvice)
	case isInside && run.stopper.source != nil && len(run.rows)+1 < run.width && g.isRowOf(stop+stop+1-run.end, run):
		const cause = "stands among the rows of a grid, but is no row of known marks"
		return refusal(run.stopper, g.pastRows(stop, run), cause, "mend the line, or name its marks")
	}
	cause := fmt.Sprintf("starts a grid %d wide that ends after %d of its rows", run.width, len(run.rows))
	return refusal(top, run.end, cause, squareAdvice)
}

func (g *gatherer) isRowOf(i int, run rowRun) bool {
	return widthOf(g.at(i).cells[run.style]) == run.width
}

// pastRows returns the place after an item and the rows that follow it in step, up to a grid's worth.
func (g *gatherer) pastRows(i int, run rowRun) int {
	step, left := max(run.pitch, 1), run.width-len(run.rows)-1
	if run.isSquare() || len(run.rows) == 1 {
		left = run.width
	}
	for ; left > 0 && g.at(i+step).isRow() && g.at(i+step).parent() == g.at(i).parent(); left-- {
		i += step
	}
	return i + 1
}

// columnLabels takes a line that counts up or down, if it stands above or below a grid of its width.
func (g *gatherer) columnLabels(it *textItem) gathering {
	if it.isGap || it.isRow() || !it.isBare() || len(it.source.text) > maxTextRecord {
		return gathering{}
	}
	columns := 0
	switch {
	case len(it.numbers) > 1:
		columns = len(it.numbers) * oneIf(countsColumns(it.numbers))
	case it.lone != "":
		columns = len(it.lone) * oneIf(countsColumns(digitsOf(it.lone)))
	case it.drawn.N == 0:
		columns = columnsNamedBy(it.source.text)
	}
	if columns == 0 {
		return gathering{}
	}
	isBelow := g.last.isGrid && g.last.size == columns && g.isUnderBoard
	if isBelow || g.isAboveGrid(columns) {
		return gathering{items: 1}
	}
	return gathering{}
}

func (g *gatherer) isAboveGrid(width int) bool {
	start := g.pastGaps(1)
	top := g.at(start)
	isList := top.numbers != nil && !g.reader.reads(FormatGrid)
	if !top.isRow() || isList || g.at(1).isBlank() && top.cells[ranksOnTheLeft] == "" {
		return false
	}
	run := g.rowsFrom(start)
	return run.width == width && (run.isSquare() || top.numbers == nil)
}
