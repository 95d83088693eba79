package nqueens

// This file gathers pairs of a row and a column into boards.

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A pairRun is the pairs that belong to one board, as they are written.
type pairRun struct {
	squares   []Square
	low, high int // of all their numbers
	end       int // the place after the last
}

// isFull reports whether the pairs are enough for a board that could be a solution.
func (run pairRun) isFull() bool {
	return len(run.squares) > max(fewestParts, run.high-min(run.low, 1))
}

// pairs takes the pairs of one board.
func (g *gatherer) pairs(first *textItem) gathering {
	if !g.reader.reads(FormatList) || !g.startsPairs(first) {
		return gathering{}
	}
	run := g.pairsFrom(first)
	areBlocked := strings.Contains(first.word, "block") || strings.Contains(first.word, "forbid")
	count := len(run.squares)
	isFew := first.word != "" && count < fewestParts || count == 1 && !g.isWholeText()
	switch {
	case count > maxTextItems:
		return oversize(first.line, "lines or pairs in one board", maxTextItems)
	case first.isQueenFact():
	case isFew && (!areBlocked || g.wish != wantsProblem): // to skip a blocked square would change a problem
		return gathering{}
	case areBlocked || g.areColumnsFirst:
		const cause = "starts pairs that are said to be other than a queen's row and column"
		return refusal(first, run.end, cause, "give only queens, with the row first, or start the text with the problem")
	}
	base := min(run.low, oneIf(g.Format != FormatList))
	p := Problem{N: run.high - base + 1, Queens: run.squares}
	if base < oneIf(g.Format == FormatList1) {
		cause := fmt.Sprintf("starts pairs that have a %d, which is off the board", base)
		found := refusal(first, run.end, cause, "mend that pair")
		found.fault.flaw = fmt.Errorf("a row has %w on the board", ErrEmptyRow)
		return found
	}
	for i, q := range p.Queens {
		p.Queens[i] = Square{q.Row - base, q.Col - base}
	}
	if len(p.Queens) < p.N {
		cause := fmt.Sprintf("starts pairs of numbers that leave rows empty, if they count from %d", base)
		found := refusal(first, run.end, cause, `draw a grid, or write facts such as "n = 8 queen(1,2)."`)
		found.fault.flaw = firstEmptyRow(p)
		return found
	}
	found := drawnReading(p, onLine(first.line))
	if !g.Format.isList() {
		found.guess = fmt.Sprintf("pairs of a row and a column that count from %d", base)
	}
	return gathering{textReading: found, items: run.end}
}

// isQueenFact is true of "queen(1,2)" and "q(1,2)", which say what they are, and so are never part of a title.
func (it *textItem) isQueenFact() bool {
	isNamed := it.word == "queen" || it.word == "q"
	return isNamed && it.bracket != nil && it.bracket.start > 1 && isLetter(it.source.text[it.bracket.start-2])
}

// firstEmptyRow names a row without a queen, of a problem that has fewer queens than rows.
func firstEmptyRow(p Problem) error {
	row := 0
	for _, q := range p.inReadingOrder(p.Queens) {
		row += oneIf(q.Row == row)
	}
	return fmt.Errorf("row %d has %w", row, ErrEmptyRow)
}

// startsPairs tells two numbers that are a square from a list, or from a row of a 2×2 grid.
func (g *gatherer) startsPairs(first *textItem) bool {
	isSaidToBeList := first.bracket == nil && (g.Format != FormatAuto || g.Labelled)
	if !first.isPair() || first.isTuple || isSaidToBeList {
		return first.isPair() && first.isTuple
	}
	isBits := func(it *textItem) bool { return it.cells[noRanks] != "" }
	second := g.following()
	if !second.isPair() || !goTogether(first, second) {
		return false
	}
	if !isBits(first) || !isBits(second) {
		return true
	}
	third := g.at(g.pastGaps(g.pastGaps(1) + 1))
	return third.isPair() && !isBits(third) && goTogether(second, third)
}

// goTogether reports whether two pairs are written as those of one board are:
// in one bracket, on one line, or with the same word beside them.
func goTogether(a, b *textItem) bool {
	if a.parent() != b.parent() {
		isAlone := func(it *textItem) bool { return it.parent() != nil && it.parent().pairs == 1 }
		return isAlone(a) && isAlone(b) && a.word == b.word
	}
	return a.parent() != nil || a.line == b.line || a.word == b.word && a.isTuple == b.isTuple
}

// pairsFrom reads pairs to the end of the bracket round them. With no such bracket, it stops when the board is full
// and what follows is set apart from it, or starts again on a row that it has.
func (g *gatherer) pairsFrom(first *textItem) pairRun {
	run := pairRun{low: math.MaxInt}
	pitch := 0 // the lines from the first pair to the second
	for i, it := 0, first; len(run.squares) <= maxTextItems; {
		run.squares, run.end = append(run.squares, Square{it.numbers[0], it.numbers[1]}), i+1
		run.low, run.high = min(run.low, slices.Min(it.numbers)), max(run.high, slices.Max(it.numbers))
		isInList := it.parent() != nil && (it.parent().pairs > 1 || !it.parent().isClosed)
		endsRecord := run.end == len(g.reader.items) && !it.source.endsAtCut
		if endsRecord && (isInList && it.parent().isClosed || !isInList && run.isFull() && pitch == 0) {
			break // without a look at the next line, which may be long in coming
		}
		i = g.pastGaps(run.end)
		next := g.at(i)
		if !next.isPair() || !goTogether(it, next) {
			break
		}
		if len(run.squares) == 1 {
			pitch = next.line - it.line
		}
		startsAgain := func() bool { return next.numbers[0] <= run.high && g.at(g.pastGaps(i+1)).isPair() }
		if !isInList && run.isFull() && (next.line-it.line > pitch || startsAgain()) {
			break
		}
		it = next
	}
	return run
}

// saysColumnsFirst is true of the header "col,row".
func saysColumnsFirst(text string) bool {
	if !hasPrefixFold(trimSeparators(text), "col") {
		return false
	}
	names := slices.Collect(fieldsOf(strings.ToLower(text)))
	return len(names) == 2 && names[1] == "row"
}
