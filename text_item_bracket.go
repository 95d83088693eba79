package nqueens

// This file makes items of a record's brackets, and finds those that should be like their siblings but are spoiled.

import (
	"cmp"
	"encoding/json"
	"strings"
)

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
			fault = cmp.Or(fault, countPart(record, r.items[first], &line))
		} else {
			r.items, others = r.items[:first], append(others, b)
			if b.isArray() || r.Format != FormatJSON {
				fault = cmp.Or(fault, r.spoiledPart(record, b.start, b.end))
			}
		}
		fault, r.last, end = cmp.Or(fault, spoiledTwin(r.last, this)), this, b.end
	}
	for _, b := range others {
		if b.parent.isArray() && b.parent.parts > 0 {
			fault = cmp.Or(fault, spoiledSibling(record, b.start-1, min(b.end+1, len(record.text))))
		}
	}
	if parts > 0 && fault == nil {
		fault = r.spoiledLabel(record)
	}
	return parts, fault
}

// addBracket adds the items of a bracket, and reports whether it is part of a board, in a format that is being read.
func (r *itemReader) addBracket(record *textRecord, b *textBracket, word string) bool {
	first, inside := len(r.items), record.text[b.start:b.end]
	model := textItem{line: b.line, bracket: b, word: word, isTuple: b.opener == '('}
	if !b.isClosed {
		return false
	}
	if r.Format == FormatJSON && (!b.isArray() || !json.Valid([]byte(record.text[b.start-1:b.end+1]))) {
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
	case word != "" && it.numbers == nil && widthOf(it.cells[noRanks]) == 2 && b.parent == nil:
		return false // "at (x, 1)" is a spoiled pair or a title, though x and 1 are marks
	case it.format == FormatFEN || len(it.numbers) > 1 || countFields(inside, 2) > 1:
		return true
	case it.lone == "" && widthOf(it.cells[noRanks]) > 1 && (word == "" || r.hasQueen(inside)):
		return true
	case b.parent.isArray() && (it.isEmpty && r.Format == FormatJSON || it.lone == "" && it.isRow()):
		return true
	}
	// What is left is one field or none, as in "[1]" and "(Q)". Among other things, that is an index or a key.
	if len(record.brackets) > 1 || b.parent != nil && b.parent.parts > 0 {
		return false
	}
	before, after := record.text[:b.start], record.text[b.end:]
	return isBorder(before[labelEnd(before):]) && textMadeOf(after, textSeparators+textClosers+".")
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
	fault := record.fault(it.line, "has pairs beside a bracket that is no pair")
	return fault.advise("write each queen as a row and a column")
}

// spoiledTwin refuses a bracket that holds no part of a board, if it is just like the part before or after it,
// or is empty and follows such a part on its line.
func spoiledTwin(a, b sibling) *textFault {
	if a.textBracket == nil || a.isPart == b.isPart {
		return nil
	}
	if a.opener != b.opener || a.parent != b.parent || a.word != b.word {
		return nil
	}
	followsOnItsLine := a.isPart && a.record == b.record
	if a.isPart {
		a, b = b, a
	}
	inside := a.record.text[a.start:a.end]
	fields := countFields(inside, -1)
	isAlike := fields > 1 && fields == countFields(b.record.text[b.start:b.end], fields+1)
	if !isAlike && (fields > 0 || !followsOnItsLine || !a.isClosed) {
		return nil
	}
	return spoiledSibling(a.record, a.start-1, min(a.end+1, len(a.record.text)))
}

// spoiledLabel looks at each stretch of text between the brackets of a record that holds a board.
// None may be mostly a board, or hold a bare item of an array, as the null of "[[1, 3, 0, 2], null]" is.
func (r *itemReader) spoiledLabel(record *textRecord) *textFault {
	var before *textBracket
	for i, start := 0, 0; i <= len(record.brackets); i++ {
		var after *textBracket
		end := len(record.text)
		if i < len(record.brackets) {
			after = record.brackets[i]
			end = after.start - 1
		}
		if stretch := record.text[min(start, end):end]; countFields(stretch, 1) > 0 || strings.Contains(stretch, `""`) {
			fault := cmp.Or(r.spoiledPart(record, start, end), bareItemBetween(record, before, after, start, end))
			if fault != nil {
				return fault
			}
		}
		if before = after; after != nil {
			start = after.end + 1
		}
	}
	return nil
}

// bareItemBetween searches those parts of a stretch that lie in an array with the bracket before or after it.
func bareItemBetween(record *textRecord, before, after *textBracket, start, end int) *textFault {
	isAmongBoards := func(b *textBracket) bool { return b != nil && b.parent.isArray() && b.parent.parts > 0 }
	stretch := record.text[start:end]
	if next := indexBracket(stretch); isAmongBoards(before) && next >= 0 && stretch[next] == ']' {
		return bareItem(record, start, start+next) // up to the end of the array
	} else if isAmongBoards(before) && next < 0 && after == nil {
		return bareItem(record, start, end) // up to the end of the line
	}
	// What follows the last comma is a name for the next bracket, as in "queen(1,2)".
	from, to := strings.LastIndexAny(stretch, textBrackets)+1, strings.LastIndexByte(stretch, ',')
	if isAmongBoards(after) && from < to {
		return bareItem(record, start+from, start+to)
	}
	return nil
}

// bareItem refuses a lone field between commas.
func bareItem(record *textRecord, start, end int) *textFault {
	for item := range strings.SplitSeq(record.text[start:end], ",") {
		if countFields(item, 2) == 1 || strings.TrimSpace(item) == `""` {
			return spoiledSibling(record, start, start+len(item))
		}
		start += len(item) + 1
	}
	return nil
}
