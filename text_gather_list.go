package nqueens

// This file tells a list of columns from all else that numbers can be: a header, a size, an index or a total.

import (
	"slices"
	"strconv"
)

// A loneNumberGuess is the guess of a text that is only 0, 1 or -1.
const loneNumberGuess = "a lone number, which is the 1×1 board"

// list takes numbers that are a column for each row.
func (g *gatherer) list(first *textItem) gathering {
	if first.numbers == nil || !g.reader.reads(FormatList) {
		return gathering{}
	}
	if g.isHeader(first) {
		return gathering{items: 1}
	}
	columns, items := g.wrapped(first)
	switch {
	case len(columns) == 1 || len(columns) < fewestParts && (first.word != "" || first.isTuple):
		return gathering{}
	case first.isGrouped && items == 1:
		return gathering{}
	case len(columns) > maxTextList:
		return oversize(first.line, "numbers in a list", maxTextList)
	case first.lone != "" && columns[0] == len(columns)-1 && slices.Contains(columns, 0) && g.Format == FormatAuto:
		found := refusal(first, items, "starts a list with a number on each line, of which the first may be the size", "")
		found.fault.choices = []Reader{{Format: FormatList}, {Format: FormatList, Labelled: true}}
		return found
	}
	found := g.interpreter.list(first.line, columns[oneIf(g.Labelled):])
	if found.fault != nil && first.bracket == nil && slices.Max(columns) > len(columns) {
		found.fault.cause += " (a list that is wrapped over several lines needs brackets round it)"
	}
	return gathering{textReading: found, items: items}
}

// isHeader reports whether numbers that count up or down name the columns of the lists below them.
// If they only may, it warns.
func (g *gatherer) isHeader(it *textItem) bool {
	if !it.isBare() || it.cells[noRanks] != "" || !countsColumns(it.numbers) {
		return false
	}
	if g.Header || g.last.line > 0 {
		return g.Header
	}
	n, next := len(it.numbers), g.following()
	isOverLists, hasIndex := len(next.numbers) == n && n > 2, len(next.numbers) == n+1 && uint(next.numbers[0]) <= 1
	if isOverLists && g.wish == wantsProblem {
		return true
	}
	if isOverLists || hasIndex {
		header, usual := g.Reader, Reader{Format: FormatList + Format(slices.Min(it.numbers))}
		header.Header, header.Labelled = true, hasIndex
		g.warn(it.line, " is read as "+usual.meaning()+", but may be a header", header)
	}
	return false
}

// wrapped adds the lines below to numbers that are too few for a list, if they then hold each column once.
// A list with one number on each line takes as many lines as it can, since it may count from 0 or from 1.
func (g *gatherer) wrapped(first *textItem) (columns []int, items int) {
	isLone, high := first.lone != "", slices.Max(first.numbers)
	mayWrap := isLone && first.isBare() || !isLone && first.bracket == nil && high > len(first.numbers)
	if !mayWrap || first.line <= g.unwrappedTo {
		return first.numbers, 1
	}
	var all []int
	seen, found := map[int]bool{}, 0
	for i, it := 0, first; len(all) <= maxTextList && addNew(seen, it.numbers); {
		all, high = append(all, it.numbers...), max(high, slices.Max(it.numbers))
		if len(all) > fewestParts && len(all) == high+oneIf(seen[0]) {
			found, items = len(all), i+1
		}
		if found > 0 && seen[0] && !isLone {
			break
		}
		i = g.pastGaps(i + 1)
		last := it
		it = g.at(i)
		lacksOnlyZero := slices.Equal(it.numbers, []int{0})
		isAlike := it.bracket == nil && (it.word == "" || it.word == first.word)
		isMore := isAlike && it.numbers != nil && len(it.numbers) < 2*len(first.numbers)
		if !isMore || found > 0 && !isLone && !lacksOnlyZero {
			g.noteSearch(first, last)
			break
		}
	}
	if found == 0 {
		return first.numbers, 1
	}
	return all[:found], items
}

// noteSearch lets a run of numbers be searched twice, as an index may stand above a wrapped list, and no more.
func (g *gatherer) noteSearch(first, last *textItem) {
	const short = 100 // lines, which cost little to search again
	if first.line <= g.searchedTo && last.line-first.line > short {
		g.unwrappedTo = last.line
	}
	g.searchedTo = last.line
}

// addNew adds numbers to a set, and reports whether each was new and could be a column.
func addNew(seen map[int]bool, numbers []int) bool {
	for _, number := range numbers {
		if seen[number] || number < 0 {
			return false
		}
		seen[number] = true
	}
	return true
}

// digits takes a list that has nothing between its columns. That is a number such as 2413, which has
// each column once, or another of its length beside it.
func (g *gatherer) digits(it *textItem) gathering {
	isList := func(it *textItem) bool { return it.isBare() && isPermutation(digitsOf(it.lone)) }
	columns := digitsOf(it.lone)
	if columns == nil || !it.isBare() || !g.reader.reads(FormatList) {
		return gathering{}
	}
	isAfterList := g.last.isDigits && g.last.size == len(columns)
	if !isAfterList && !isList(it) && (len(g.following().lone) != len(columns) || !isList(g.following())) {
		return gathering{}
	}
	if g.wish == wantsProblem && g.isWholeText() {
		g.warn(it.line, ` is read as a list of columns; if it is the size, put "n =" before it`)
	}
	return gathering{textReading: g.interpreter.list(it.line, columns), items: 1, isDigits: true}
}

// loneNumber takes a number that is the whole text, or that opens a problem. Any other is an index or a total.
func (g *gatherer) loneNumber(it *textItem) gathering {
	if it.lone == "" || it.bracket == nil && it.word != "" {
		return gathering{}
	}
	n, _ := strconv.Atoi(it.lone) // the greatest int, if it is too large
	isColumn := (it.lone == "0" || it.lone == "1" || it.lone == "-1") && (g.sizeLine == 0 || g.size == 1)
	if g.Format.isList() {
		isColumn = isColumn && uint(n-oneIf(g.Format == FormatList1)-Empty) <= 1
	}
	switch {
	case isColumn && g.Format.isGrid() && it.isRow() && g.isWholeText():
		return gathering{textReading: g.interpreter.grid(textGrid{[]string{it.lone}, []int{it.line}}), items: 1}
	case isColumn && g.reader.reads(FormatList) && g.isWholeText():
		found := g.interpreter.list(it.line, []int{n})
		found.guess = loneNumberGuess
		return gathering{textReading: found, items: 1}
	case isColumn && g.Format.isList() && it.isBare(), // as that format writes the 1×1 board
		isColumn && g.reader.reads(FormatList) && g.size == 1 && it.bracket != nil:
		return gathering{textReading: g.interpreter.list(it.line, []int{n}), items: 1}
	case it.isBare() && g.isFirst() && g.sizeLine == 0 && (g.wish == wantsProblem || g.isWholeText()):
		g.size, g.sizeLine = n, it.line
		return gathering{items: 1}
	}
	return gathering{}
}
