package nqueens

// This file holds what the forms of a board share while they gather it: the items ahead, and the text so far.

// maxTextHeld limits the text of one board, as all of it waits in memory. The widest matrix takes three quarters of it.
const maxTextHeld = 1 << 30

// A gatherer holds the items that have been read and not yet taken.
type gatherer struct {
	interpreter
	reader itemReader
	end    textItem // stands for each item past the end
	err    error    // which ends the items
	held   int      // bytes of text that were read to look ahead

	last            gathering // the last board
	areColumnsFirst bool      // the header "col,row" has come
	isUnderBoard    bool      // no blank line or title has come since then
	hasTitles       bool      // a line other than a comment has been skipped
	size, sizeLine  int       // as last stated

	// These keep a long run of numbers from being searched for a wrapped list again and again.
	searchedTo, unwrappedTo int
}

// A gathering is what a form makes of the items at the front. With no items, they are not in that form.
// With no line in its reading, they belong to the boards round them, as a size does.
type gathering struct {
	textReading
	items    int
	isGrid   bool
	isDigits bool // it was written as 2413 is
}

// refusal takes so many items, and says why they are no board and what to do. The cause is about the line of one.
func refusal(at *textItem, items int, cause, advice string) gathering {
	fault := at.source.fault(at.line, cause).advise(advice)
	return gathering{textReading: textReading{line: at.line, fault: fault}, items: items}
}

func oversize(line int, unit string, limit int) gathering {
	return gathering{textReading: textReading{line: line, fault: oversizeText(line, unit, limit)}, items: 1}
}

// at returns the i'th item from the front. It reads no further than that, so boards come as soon as they can.
func (g *gatherer) at(i int) *textItem {
	for g.err == nil && len(g.reader.items) <= i {
		before := g.reader.records.lines.size
		g.err = g.reader.read()
		switch g.held += int(g.reader.records.lines.size - before); {
		case i > maxTextItems:
			g.err = textTooLarge(g.reader.items[0].line, "lines or pairs in one board", maxTextItems)
		case g.held > maxTextHeld:
			g.err = textTooLarge(g.reader.items[0].line, "bytes in one board", maxTextHeld)
		}
	}
	if len(g.reader.items) <= i {
		return &g.end
	}
	return g.reader.items[i]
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

// drop forgets so many items at the front, which must not be used again.
func (g *gatherer) drop(count int) {
	g.reader.drop(count)
	g.held = 0
}

// pastGaps returns the place of the first item from the i'th on that is no blank line or border.
func (g *gatherer) pastGaps(i int) int {
	for g.at(i).isGap && !g.at(i).isRow() || g.at(i).isRule() {
		i++
	}
	return i
}

func (g *gatherer) following() *textItem { return g.at(g.pastGaps(1)) }

// isFirst reports whether only gaps, comments and sizes have come so far.
func (g *gatherer) isFirst() bool { return g.last.line == 0 && !g.hasTitles }

// isWholeText reports whether the first item is all that the text has.
func (g *gatherer) isWholeText() bool { return g.isFirst() && g.following().line == 0 }

// isRule reports whether an item is a line like "----", which may be a row or a border.
func (it *textItem) isRule() bool {
	cells := it.cells[noRanks]
	return it.isGap && cells != "" && textMadeOf(cells, cells[:1])
}
