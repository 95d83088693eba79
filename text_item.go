package nqueens

// This file cuts records into items: each innermost bracket that is in a form, or else the line less its label.
// An item knows each thing that its own text can be. "0 1 0 0" is both numbers and a row, and a title is nothing.

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"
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

// read adds the items of the next record.
func (r *itemReader) read() error {
	record, err := r.records.next()
	if err != nil {
		return err
	}
	first := len(r.items)
	parts, fault := r.brackets(record)
	if parts == 0 && fault == nil {
		r.items = r.items[:first]
		r.line(record)
	}
	if fault != nil {
		r.addFault(first, fault)
	}
	for _, it := range r.items[first:] {
		if !it.isGap || trimSeparators(record.text) != "" {
			it.source, record.waiting = record, record.waiting+1
		}
	}
	if !record.startsAtCut || parts > 0 {
		r.idle = 0
	}
	if r.idle += len(record.text) * oneIf(parts == 0 && record.endsAtCut); r.idle > maxTextRecord {
		return lineTooLong(record.line)
	}
	return nil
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
	numbers, isFEN := listOf(text, oneIf(r.Labelled)), false
	switch {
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
		if it.drawn, isFEN = positionOf(trimmed, r.Format == FormatFEN); isFEN {
			it.format = FormatFEN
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

// line adds the items of a record that has no part of a board in brackets.
func (r *itemReader) line(record *textRecord) {
	text, model := record.text, textItem{line: record.line}
	isBorder := len(record.brackets) == 0 && isBorder(text)
	if len(record.brackets) == 0 && !isBorder {
		r.last = sibling{}
	}
	switch start, end := betweenAsides(record); {
	case isBorder && record.startsAtCut:
	case isBorder:
		model.isGap = true
		r.addFormOrTitle(model, text)
	case record.within.isArray() && record.within.parts > 0 && countFields(text, 2) == 1 && len(record.brackets) == 0:
		r.addFault(len(r.items), spoiledSibling(record, 0, len(text)))
	case r.Format == FormatJSON:
		r.addFormOrTitle(model, "")
	case r.addBoxedRow(model, record):
	default:
		r.labelledLine(model, text, start, end)
	}
}

// labelledLine adds the items of the part of a line that lies between its asides, or else of what follows its label.
func (r *itemReader) labelledLine(model textItem, text string, start, end int) {
	if end-start < len(text) {
		model.word = wordlessLabel
	}
	if r.addForm(model, text[start:end]) {
		return
	}
	label := labelEnd(text[:end])
	if label == 0 || r.isMostlyBoard(text[:label]) {
		r.addFormOrTitle(model, "")
		return
	}
	if model.word = lastWord(text[:label]); model.word == "" {
		model.word = wordlessLabel
	}
	r.addFormOrTitle(model, text[label:end])
}

func (r *itemReader) addFormOrTitle(model textItem, text string) {
	if !r.addForm(model, text) {
		r.add(&model)
	}
}

// isBorder is true of a line that says nothing, as it has only rules, corners, bars and brackets.
func isBorder(text string) bool {
	return trimLeft(text, kindBreak|kindRule) == ""
}

// betweenAsides returns the part of a line that lies between the brackets at its ends, as in "[5] 1 3 0 2 (valid)".
func betweenAsides(record *textRecord) (start, end int) {
	text, asides := record.text, record.brackets
	for end = len(text); len(asides) > 0; asides = asides[:len(asides)-1] {
		last := asides[len(asides)-1]
		if !last.isClosed || strings.TrimSpace(text[last.end+1:end]) != "" {
			break
		}
		end = last.start - 1
	}
	for ; len(asides) > 0 && asides[0].isClosed && strings.TrimSpace(text[start:asides[0].start-1]) == ""; asides = asides[1:] {
		start = asides[0].end + 1
	}
	return start, end
}

var boxEdges = strings.NewReplacer("] [", "|", "][", "|", "[", "|", "]", "|")

// addBoxedRow adds a row that has a bracket round each square, as "[ ][Q][ ][ ]" has, and reports whether it is one.
func (r *itemReader) addBoxedRow(model textItem, record *textRecord) bool {
	if len(record.brackets) < 2 || record.within != nil {
		return false
	}
	model.textRow = rowOf(boxEdges.Replace(strings.TrimSpace(record.text)), r.marks)
	isBoxed := slices.ContainsFunc(model.cells[:], func(cells string) bool { return widthOf(cells) == len(record.brackets) })
	if isBoxed {
		r.add(&model)
	}
	return isBoxed
}

func isInWord(c rune) bool { return unicode.IsLetter(c) || c == '_' }

// lastWord returns the last word of a text in lower case, or "" if it has none.
func lastWord(text string) string {
	text = strings.TrimRightFunc(text, func(c rune) bool { return !unicode.IsLetter(c) })
	return strings.ToLower(text[len(strings.TrimRightFunc(text, isInWord)):])
}

// brackets adds the items in a record's brackets. It returns how many of those are parts of boards,
// and the first fault among the other brackets and the text between them.
func (r *itemReader) brackets(record *textRecord) (parts int, fault *textFault) {
	if len(record.brackets) == 0 {
		return 0, nil
	}
	var others []*textBracket
	line := textBracket{} // stands for the parent of brackets that have none
	word, end := "", 0
	for i, b := range record.brackets {
		if before := lastWord(record.text[end:b.start]); before != "" {
			word = before
		} else if i == 0 {
			word = lastWord(record.text[record.brackets[len(record.brackets)-1].end:])
		}
		first := len(r.items)
		this := sibling{b, record, word, r.addBracket(record, b, word)}
		if this.isPart {
			parts++
			fault = firstFault(fault, countPart(record, r.items[first], &line))
		} else {
			r.items, others = r.items[:first], append(others, b)
			if b.isArray() || r.Format != FormatJSON {
				fault = firstFault(fault, r.spoiledPart(record, b.start, b.end))
			}
		}
		fault, r.last, end = firstFault(fault, spoiledTwin(r.last, this)), this, b.end
	}
	for _, b := range others {
		if b.parent.isArray() && b.parent.parts > 0 {
			fault = firstFault(fault, spoiledSibling(record, b.start-1, min(b.end+1, len(record.text))))
		}
	}
	if parts > 0 && fault == nil {
		fault = r.spoiledLabel(record)
	}
	return parts, fault
}

func firstFault(earlier, later *textFault) *textFault {
	if earlier != nil {
		return earlier
	}
	return later
}

// addBracket adds the items of a bracket, and reports whether it is part of a board, in a format that is being read.
func (r *itemReader) addBracket(record *textRecord, b *textBracket, word string) bool {
	first, inside := len(r.items), record.text[b.start:b.end]
	model := textItem{line: b.line, bracket: b, word: word, isTuple: b.opener == '('}
	if !b.isClosed || r.Format == FormatJSON && (!b.isArray() || !json.Valid([]byte(record.text[b.start-1:b.end+1]))) {
		return false
	}
	if model.isEmpty = b.parent != nil && word == "" && trimSeparators(inside) == ""; model.isEmpty {
		r.addFormOrTitle(model, "")
	} else if !r.addForm(model, inside) {
		return false
	}
	it := r.items[first]
	switch {
	case !r.isReadable(it) && it.lone == "":
		return false
	case it.format == FormatFEN || len(it.numbers) > 1 || countFields(inside, 2) > 1:
		return true
	case it.lone == "" && widthOf(it.cells[noRanks]) > 1 && (word == "" || r.hasQueen(inside)):
		return true
	case b.parent.isArray() && (it.isEmpty && r.Format == FormatJSON || it.lone == "" && it.isRow()):
		return true
	}
	// What is left is one field or none, as in "[1]" and "(Q)". Among other things, that is an index or a key.
	before, after := record.text[:b.start], record.text[b.end:]
	return len(record.brackets) == 1 && (b.parent == nil || b.parent.parts == 0) &&
		textMadeOf(after, textSeparators+textClosers+".") && (lastWord(before) == "" || labelEnd(before) > 0)
}

// countPart notes part of a board in the brackets round it. It refuses a longer list among pairs, such as (0, 0, 0).
func countPart(record *textRecord, it *textItem, line *textBracket) *textFault {
	for outer := it.parent(); outer != nil; outer = outer.parent {
		outer.holdsBoard = true
	}
	parent := it.parent()
	if parent == nil {
		parent = line
	}
	parent.parts, parent.pairs = parent.parts+1, parent.pairs+oneIf(len(it.numbers) == 2)
	if parent.pairs < fewestParts || parent.pairs == parent.parts {
		return nil
	}
	parent.pairs = 0 // so that it is said once
	return record.fault(it.line, "has pairs beside a bracket that is no pair").advise("write each queen as a row and a column")
}

// spoiledTwin refuses a bracket that holds no part of a board, if it is just like the part before or after it.
func spoiledTwin(a, b sibling) *textFault {
	if a.textBracket == nil || a.isPart == b.isPart || a.opener != b.opener || a.parent != b.parent || a.word != b.word {
		return nil
	}
	if a.isPart {
		a, b = b, a
	}
	inside := a.record.text[a.start:a.end]
	fields := countFields(inside, -1)
	if fields < 2 || fields != countFields(b.record.text[b.start:b.end], fields+1) {
		return nil
	}
	return spoiledSibling(a.record, a.start-1, min(a.end+1, len(a.record.text)))
}

// spoiledLabel looks at each stretch of text between the brackets of a record that holds a board.
// None may be mostly a board, or hold a bare item of an array, as the null of "[[1, 3, 0, 2], null]" is.
func (r *itemReader) spoiledLabel(record *textRecord) *textFault {
	text, start := record.text, 0
	for i := 0; i <= len(record.brackets); i++ {
		end := len(text)
		if i < len(record.brackets) {
			end = record.brackets[i].start - 1
		}
		if start < end && countFields(text[start:end], 1) > 0 {
			if fault := firstFault(r.spoiledPart(record, start, end), bareItem(record, i, start, end)); fault != nil {
				return fault
			}
		}
		if i < len(record.brackets) {
			start = record.brackets[i].end + 1
		}
	}
	return nil
}

// bareItem looks for a lone field between commas in the text before the i'th bracket, if that or the last is in an array.
func bareItem(record *textRecord, i, start, end int) *textFault {
	search := func(start, end int) *textFault {
		for item := range strings.SplitSeq(record.text[start:end], ",") {
			if countFields(item, 2) == 1 {
				return spoiledSibling(record, start, start+len(item))
			}
			start += len(item) + 1
		}
		return nil
	}
	gap := record.text[start:end]
	isInArray := func(i int) bool {
		return uint(i) < uint(len(record.brackets)) && record.brackets[i].parent.isArray() && record.brackets[i].parent.parts > 0
	}
	if isInArray(i - 1) {
		stop := indexBracket(gap + "(")
		if (stop < len(gap) && strings.Contains(textClosers, gap[stop:stop+1])) || i == len(record.brackets) && stop == len(gap) {
			return search(start, start+stop)
		}
	}
	if comma := strings.LastIndexByte(gap, ','); isInArray(i) && comma >= 0 {
		if from := strings.LastIndexAny(gap, textBrackets) + 1; from < comma {
			return search(start+from, start+comma)
		}
	}
	return nil
}
