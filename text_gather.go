package nqueens

// This file gathers items into boards, by a table of forms. A line that no form takes is skipped,
// unless it is mostly a board or a heading that lacks one.

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// textForms are tried in this order. Each takes items from the front, if they are in its form.
var textForms = []func(*gatherer, *textItem) gathering{
	(*gatherer).spoiled,
	(*gatherer).statedSize,
	(*gatherer).columnLabels,
	(*gatherer).pairs,
	(*gatherer).grid,
	(*gatherer).digits,
	(*gatherer).list,
	(*gatherer).loneNumber,
	(*gatherer).emptyArray,
	(*gatherer).drawing,
}

// A boardReader runs a gatherer over a whole text.
type boardReader struct {
	gatherer
	yield    func(textReading) bool
	headings headingSeries
	settled  int // the last line that was used or told of; a long line is several records
}

// errEnoughRead ends the reading when yield has returned false.
var errEnoughRead = errors.New("stopped")

// readBoards yields each board and each fault of a text, until yield returns false or the reading cannot go on.
func readBoards(way Reader, text *bufio.Reader, wish textWish, yield func(textReading) bool) error {
	dialect := newTextDialect(way)
	r := boardReader{yield: yield}
	r.interpreter = interpreter{Reader: way, wish: wish}
	r.reader = itemReader{
		textDialect: dialect,
		records:     recordReader{lines: lineReader{in: text}, startsBoard: dialect.startsBoard},
	}
	if err := r.readAll(); err != errEnoughRead {
		return err
	}
	return nil
}

func (r *boardReader) readAll() error {
	for count := 0; r.at(0).line > 0; count++ {
		if r.wish != wantsBoards && count > maxTextItems {
			return textTooLarge(r.at(0).line, "lines round one board", maxTextItems)
		}
		if err := r.readFront(r.at(0)); err != nil {
			return err
		}
	}
	switch {
	case r.err != io.EOF:
		return r.err
	case r.headings.owing != nil:
		return r.give(unansweredHeading(r.headings.owing))
	case r.sizeLine > 0 && r.isFirst():
		if err := checkStatedSize(r.sizeLine, r.size); err != nil {
			return err
		}
		return r.give(problemReading(r.sizeLine, Problem{N: r.size}))
	case r.sizeLine > 0 && r.last.isRead() && r.wish != wantsBoards && r.last.size != r.size:
		return r.give(r.sizeFault(r.last.textReading))
	}
	return nil
}

// readFront takes the items of one board, or passes over the first item.
func (r *boardReader) readFront(first *textItem) error {
	var found gathering
	for i := 0; i < len(textForms) && found.items == 0 && !first.isBlank(); i++ {
		found = textForms[i](&r.gatherer, first)
	}
	if found.line > 0 && !found.isRead() && r.err != nil && r.err != io.EOF {
		return r.err // which may have cut this board short
	}
	if unanswered := r.headings.note(first.source); unanswered != nil {
		if err := r.give(unansweredHeading(unanswered)); err != nil {
			return err
		}
	}
	if found.items == 0 {
		defer r.drop(1)
		return r.passOver(first)
	}
	if r.sizeLine > 0 && found.size != r.size && (found.isRead() || found.size > 0) {
		found.textReading = r.sizeFault(found.textReading)
	}
	for _, it := range r.reader.items[:found.items] {
		if it.source == nil {
			continue
		}
		it.source.waiting, it.source.isUsed, r.settled = it.source.waiting-1, true, it.line
		if fault := found.fault; fault != nil && fault.quote == "" && fault.line == it.line {
			fault.quote = it.source.fault(it.line, "").quote
		}
	}
	if r.drop(found.items); found.line == 0 {
		return nil
	}
	return r.giveBoard(found)
}

func (r *boardReader) giveBoard(found gathering) error {
	r.last, r.isUnderBoard = found, true
	r.headings.answer()
	return r.give(found.textReading)
}

func (r *boardReader) give(found textReading) error {
	switch {
	case found.fault != nil && found.fault.kind == ErrTooLarge:
		return found.fault.export()
	case !r.yield(found):
		return errEnoughRead
	}
	return nil
}

// passOver deals with an item that no form has taken. Its line is skipped if the same is true of all its items.
func (r *boardReader) passOver(it *textItem) error {
	r.isUnderBoard = r.isUnderBoard && it.isGap && !it.isBlank()
	if it.isGap {
		return nil
	}
	var fault *textFault
	source := it.source
	switch source.waiting--; {
	case it.parent().isArray() && it.parent().parts > 1:
		fault = spoiledSibling(source, it.bracket.start-1, it.bracket.end+1)
	case source.waiting > 0 || source.isUsed:
		return nil
	default:
		fault = r.reader.spoiledLine(source)
	}
	if fault != nil {
		source.isUsed = true
		return r.giveBoard(gathering{textReading: textReading{line: fault.line, fault: fault}})
	}
	isComment := !r.hasTitles && strings.IndexAny(strings.TrimSpace(source.text), "#%$") == 0
	r.hasTitles, r.areColumnsFirst = r.hasTitles || !isComment, saysColumnsFirst(source.text)
	return r.tell(source)
}

// tell reports each line of a record to Skip.
func (r *boardReader) tell(record *textRecord) error {
	if r.Skip == nil {
		return nil
	}
	for line := record.line; line <= record.line+len(record.moreRaw); line++ {
		raw := record.rawLine(line)
		if line <= r.settled || line > record.line && isBorder(plainText(raw)) {
			continue
		}
		r.settled = line
		if err := r.Skip(line, raw); err != nil {
			return err
		}
	}
	return nil
}

// sizeFault stands in for a board that is not of the stated size.
func (r *boardReader) sizeFault(found textReading) textReading {
	const cause = " starts a board of size %d, but line %d gives the size %d"
	fault := invalidTextf(found.line, cause, found.size, r.sizeLine, r.size).advise("mend one or the other")
	return textReading{line: found.line, fault: fault}
}

// spoiled takes a fault that the reader of items has found.
func (g *gatherer) spoiled(it *textItem) gathering {
	if it.fault == nil {
		return gathering{}
	}
	return gathering{textReading: textReading{line: it.line, fault: it.fault}, items: 1}
}

// statedSize takes a line that is nothing but a size, such as "n = 8". It binds the boards below it.
func (g *gatherer) statedSize(it *textItem) gathering {
	n, isSize := sizeOf(it.source.text)
	if !isSize {
		return gathering{}
	}
	if g.wish != wantsBoards && g.sizeLine > 0 && n != g.size {
		return refusal(it, 1, fmt.Sprintf("gives another size than line %d does", g.sizeLine), "keep one")
	}
	g.size, g.sizeLine = n, it.line
	return gathering{items: 1}
}

// emptyArray takes the 0×0 board, which JSON writes as [[]], and the [] that it writes for no boards.
func (g *gatherer) emptyArray(it *textItem) gathering {
	switch {
	case it.isEmpty && (g.Format == FormatJSON || g.isWholeText()):
		return gathering{textReading: textReading{line: it.line, board: Board{}}, items: 1}
	case strings.TrimSpace(it.source.text) == "[]" && g.isWholeText():
		return gathering{items: 1}
	}
	return gathering{}
}

// drawing takes FEN, or chess squares.
func (g *gatherer) drawing(it *textItem) gathering {
	const chessboard = 8
	p := it.drawn
	if p.N == 0 || !g.reader.reads(it.format) {
		return gathering{}
	}
	if it.format == FormatAlgebraic {
		isPartial, isFew := len(p.Queens) < p.N, len(p.Queens) < fewestParts
		isSizeKnown := !isPartial || p.N == chessboard || g.Format == FormatAlgebraic
		switch {
		case isFew && it.word != "", isFew && (!isSizeKnown || p.N > maxPartialAlgebraic) && !g.isWholeText():
			return gathering{}
		case columnsNamedBy(it.source.text) > 0 && (isPartial || g.following().numbers != nil):
			return gathering{} // such as "Q1,Q2,Q3,Q4"
		case isPartial && p.N > maxPartialAlgebraic:
			return oversize(it.line, "rows for squares that leave rows empty", maxPartialAlgebraic)
		case !isSizeKnown:
			const cause = "has squares that leave rows empty, so the size is unknown"
			found := refusal(it, 1, cause, fmt.Sprintf("unless it is %d×%[1]d, draw a grid", p.N))
			found.fault.choices, found.fault.flaw = []Reader{{Format: FormatAlgebraic}}, firstEmptyRow(p)
			return found
		}
	}
	found := drawnReading(p, onLine(it.line))
	if g.Format == FormatAuto {
		found.guess = "the format " + it.format.String()
	}
	return gathering{textReading: found, items: 1}
}
