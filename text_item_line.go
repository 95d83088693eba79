package nqueens

// This file makes items of a line that has no board in brackets.

import (
	"slices"
	"strings"
)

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
	case len(record.brackets) == 0 && countFields(amongBoards(record), 1) > 0:
		r.addFault(len(r.items), spoiledSibling(record, 0, len(amongBoards(record))))
	case r.Format == FormatJSON:
		r.addFormOrTitle(model, "")
	case r.addBoxedRow(model, record):
	default:
		r.labelledLine(model, text, start, end)
	}
}

// amongBoards returns the start of a line, for as far as that lies in an array that has held boards.
func amongBoards(record *textRecord) string {
	if !record.within.isArray() || record.within.parts == 0 {
		return ""
	}
	inside, _, _ := strings.Cut(record.text, "]")
	return inside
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
	if _, spoiledTo := r.mostlyBoardIn(text[:label]); label == 0 || spoiledTo > 0 {
		r.addFormOrTitle(model, "")
		return
	}
	if model.word = lastWord(text[:label]); model.word == "" {
		model.word = wordlessLabel
	}
	r.addFormOrTitle(model, text[label:end])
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
	for _, first := range asides {
		if !first.isClosed || strings.TrimSpace(text[start:first.start-1]) != "" {
			break
		}
		start = first.end + 1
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
	hasEachBox := func(cells string) bool { return widthOf(cells) == len(record.brackets) }
	isBoxed := slices.ContainsFunc(model.cells[:], hasEachBox)
	if isBoxed {
		r.add(&model)
	}
	return isBoxed
}
