package nqueens

// This file holds the items that records are cut into: each innermost bracket that is in a form,
// or else the line less its label.
// An item knows each thing that its own text can be. "0 1 0 0" is both numbers and a row, and a title is nothing.

import (
	"slices"
	"strings"
)

type textItem struct {
	line    int          // 0 past the end of the text
	source  *textRecord  // nil for a blank line
	bracket *textBracket // nil if it is not in one
	word    string       // the nearest word of its label, in lower case, or ""

	textRow
	numbers   []int
	rows      []string // of a whole grid
	drawn     Problem  // by FEN or squares
	format    Format   // of drawn
	lone      string   // a number that has no others beside it, as it is written
	isTuple   bool     // it is written as only pairs are: "(0, 1)", or one of "0,1 1,3"
	isGrouped bool     // its numbers may be one, as in 14,200
	isEmpty   bool     // it is the [] of "[[]]", which is the 0×0 board
	isGap     bool     // a blank line or a border, though a border such as "----" may also be a row
	fault     *textFault
}

// wordlessLabel is the word of an item whose line has a label such as "3:" or "[3]".
const wordlessLabel = ":"

// isPair is true of two numbers that may be a square. With nothing else to show that, "-1 0" is a list.
func (it *textItem) isPair() bool {
	return len(it.numbers) == 2 && (it.isTuple || it.word != "" || min(it.numbers[0], it.numbers[1]) >= 0)
}

func (it *textItem) isBlank() bool { return it.isGap && it.source == nil }

func (it *textItem) parent() *textBracket {
	if it.bracket == nil {
		return nil
	}
	return it.bracket.parent
}

// isBare reports whether the item is all of its line.
func (it *textItem) isBare() bool { return it.bracket == nil && it.word == "" }

type itemReader struct {
	*textDialect
	records recordReader
	items   []*textItem // those that wait to be gathered
	spare   []*textItem
	last    sibling // the last bracket, if no other line has come since
	idle    int     // bytes of a long line since its last board
}

// A sibling is a bracket, with what makes it like another.
type sibling struct {
	*textBracket
	record *textRecord
	word   string
	isPart bool // of a board
}

// add puts a copy of an item at the back. It reuses one that has been dropped, as they are large and many.
func (r *itemReader) add(it *textItem) {
	if len(r.spare) == 0 {
		r.spare = append(r.spare, new(textItem))
	}
	last := len(r.spare) - 1
	*r.spare[last] = *it
	r.items, r.spare = append(r.items, r.spare[last]), r.spare[:last]
}

// drop forgets so many items at the front.
func (r *itemReader) drop(count int) {
	r.spare = append(r.spare, r.items[:count]...)
	if count == len(r.items) {
		r.items = r.items[:0]
	} else {
		r.items = r.items[count:]
	}
}

// addFault puts a fault after the items of a record. If those are pairs or rows, it takes their place,
// as it may be one of them.
func (r *itemReader) addFault(first int, fault *textFault) {
	if slices.ContainsFunc(r.items[first:], func(it *textItem) bool { return it.isPair() || it.isRow() }) {
		r.items = r.items[:first]
	}
	r.add(&textItem{line: fault.line, fault: fault})
}

// addForm adds the items of a text that is in a form, and reports whether it is. They start as copies of the one given.
func (r *itemReader) addForm(it textItem, text string) bool {
	trimmed := trimSeparators(text)
	switch numbers := listOf(text, oneIf(r.Labelled)); {
	case isInteger(trimmed):
		it.numbers, it.lone = numbers, trimmed
		if textMadeOf(trimmed, "01") && it.word == "" {
			it.cells[noRanks] = trimmed
		}
	case len(numbers) > 1:
		it.numbers, it.textRow, it.isGrouped = numbers, bitRowOf(numbers), groupedLength(trimmed) == len(trimmed)
	case trimmed == "" || isNumber(trimmed) || isOrdinal(trimmed):
		return false
	default:
		if position, isFEN := positionOf(trimmed, r.Format == FormatFEN); isFEN {
			it.drawn, it.format = position, FormatFEN
			break
		}
		if pairs := pairsOf(trimmed); pairs != nil {
			for pair := range slices.Chunk(pairs, 2) {
				it.numbers, it.isTuple = pair, true
				r.add(&it)
			}
			return true
		}
		if !r.readMarksOrSquares(&it, text) {
			return false
		}
	}
	r.add(&it)
	return true
}

func (r *itemReader) readMarksOrSquares(it *textItem, text string) bool {
	if it.bracket != nil {
		if rows := rowStringsOf(text, r.marks); len(rows) > 1 {
			it.rows = rows
			return true
		}
	}
	if len(text) > maxTextRecord {
		return false
	}
	it.textRow = rowOf(trimSeparators(text), r.marks)
	if it.bracket != nil {
		it.textRow = textRow{cells: [3]string{noRanks: it.cells[noRanks]}}
	}
	// One mark is a row only if it is all that there is, which it is not in ",Q,," or "|  Q    |" or "True".
	if widthOf(it.cells[noRanks]) == 1 && (widthOf(strings.TrimSpace(text)) > len("| Q |") ||
		widthOf(strings.Trim(text, "| \"\n")) > 1) {
		it.cells[noRanks] = ""
	}
	if !it.isRow() {
		it.drawn, it.format = squaresOf(text), FormatAlgebraic
	}
	return it.isRow() || it.drawn.N > 0
}

// isReadable reports whether an item is in a format that is being read.
func (d *textDialect) isReadable(it *textItem) bool {
	return it.numbers != nil && d.reads(FormatList) || (it.isRow() || it.rows != nil) && d.reads(FormatGrid) ||
		it.drawn.N > 0 && d.reads(it.format) || it.isEmpty && d.reads(FormatJSON)
}

func (r *itemReader) addFormOrTitle(model textItem, text string) {
	if !r.addForm(model, text) {
		r.add(&model)
	}
}
