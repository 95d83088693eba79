package nqueens

// This file joins lines into records, and finds their brackets.
// A record is one line, unless a list in brackets goes on over several. A long array comes as several
// records, each cut after a bracket, so that it is never all in memory.

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode"
)

const (
	maxTextBytes   = 256 << 20 // in a whole problem, or in a record that is a list, FEN or JSON's rows
	maxTextRecord  = 1 << 20   // bytes in any other record
	maxTextList    = 1 << 25   // numbers in a list
	maxTextItems   = 100_000   // lines or pairs in one board, or round the only one
	maxTextNesting = 8
)

type textRecord struct {
	line     int
	raw      string         // its first line, as the file has it
	moreRaw  []string       // and the others, unless there are very many
	text     string         // in plain characters
	brackets []*textBracket // the innermost ones
	within   *textBracket   // the bracket that was open where it starts
	// A cut parts one long line into two records.
	startsAtCut, endsAtCut bool

	// What has become of its items, which the later steps fill in.
	waiting int  // how many have not been taken or passed over
	isUsed  bool // some have been taken
}

// lineAt returns the number of the line that holds a place in the text.
func (r *textRecord) lineAt(place int) int { return r.line + strings.Count(r.text[:place], "\n") }

// rawLine returns one of the record's lines as the file has it, or "" if it was not kept.
func (r *textRecord) rawLine(line int) string {
	switch i := line - r.line; {
	case i == 0:
		return r.raw
	case 0 < i && i <= len(r.moreRaw):
		return r.moreRaw[i-1]
	}
	return ""
}

// fault returns a fault that quotes one of the record's lines.
func (r *textRecord) fault(line int, cause string) *textFault {
	fault := invalidText(line, " "+cause)
	if raw := r.rawLine(line); raw != "" {
		fault.quote = quoteText(raw)
	}
	return fault
}

type textBracket struct {
	opener     byte
	line       int
	raw        string       // that line
	start, end int          // of what it holds, in its record's text, if it is innermost
	parent     *textBracket // the next one out
	isOuter    bool         // it holds another
	isClosed   bool
	isBegun    bool // it went on past a line end with something in it

	// What it holds, which the reader of items fills in.
	holdsBoard   bool // at any depth
	parts, pairs int  // how many of its own brackets are parts of boards, and how many of those are pairs
}

// isArray is true of a square bracket, which holds things of one kind.
func (b *textBracket) isArray() bool { return b != nil && b.opener == '[' }

type recordReader struct {
	lines           lineReader
	startsBoard     func(text string) bool // whether a bracket that holds this much may hold a board
	ignoresBrackets bool                   // so that each line is a record

	line     textLine // of which only the unread part is left in plain
	isUnread bool     // some of that line is left, if only its end
	err      error    // which ends the lines
	open     []*textBracket
	text     longText
}

// next returns io.EOF after the last record.
func (r *recordReader) next() (*textRecord, error) {
	startsAtCut := r.isUnread && r.text.len() > 0
	r.text.reset()
	if !startsAtCut && len(r.open) > 0 {
		r.forgetIdleBrackets()
	}
	if err := r.nextLine(); err != nil {
		return nil, r.atEnd(err, false)
	}
	record := &textRecord{line: r.line.number, raw: r.line.raw, within: r.innermost(), startsAtCut: startsAtCut}
	if !r.line.isCut && !r.line.hasBracket {
		record.text, r.isUnread = r.line.plain, false
		return record, nil
	}
	for {
		goesOn, err := r.scanLine(record)
		if err != nil {
			return nil, err
		}
		if !goesOn {
			record.text = r.text.String()
			if !record.endsAtCut {
				r.text.reset()
			}
			return record, nil
		}
	}
}

// nextLine makes sure that there is an unread line.
func (r *recordReader) nextLine() error {
	if !r.isUnread && r.err == nil {
		r.line, r.err = r.lines.next()
		r.isUnread = r.err == nil
	}
	return r.err
}

func (r *recordReader) innermost() *textBracket {
	if len(r.open) == 0 {
		return nil
	}
	return r.open[len(r.open)-1]
}

// forgetIdleBrackets lets a title leave a bracket open, as "Solving (please wait" does.
func (r *recordReader) forgetIdleBrackets() {
	r.open = slices.DeleteFunc(r.open, func(b *textBracket) bool { return !b.holdsBoard && (!b.isArray() || !b.isOuter) })
}

// atEnd refuses a text that ends inside a board, or inside an array of boards.
func (r *recordReader) atEnd(err error, isInBoard bool) error {
	for _, b := range slices.Backward(r.open) {
		if err == io.EOF && (isInBoard || b.holdsBoard) {
			fault := invalidTextf(b.line, " opens a %c that is never closed", b.opener)
			fault.quote = quoteText(b.raw)
			return fault.advise("close it, or see whether the text was cut short").export()
		}
	}
	return err
}

// scanLine adds the rest of a line to a record, and reports whether the record goes on.
func (r *recordReader) scanLine(record *textRecord) (goesOn bool, err error) {
	start := r.text.len()
	for r.line.hasBracket && !r.ignoresBrackets {
		i := indexBracket(r.line.plain)
		if i < 0 {
			break
		}
		c, found := r.line.plain[i], len(record.brackets)
		r.text.add(r.line.plain[:i+1])
		r.line.plain = r.line.plain[i+1:]
		if err := r.bracket(record, c); err != nil {
			return false, err
		}
		if record.endsAtCut = len(record.brackets) > found && r.text.len() > textBuffer; record.endsAtCut {
			return false, nil
		}
	}
	r.text.add(r.line.plain)
	wasCut, rawSize := r.line.isCut, len(r.line.raw)+1
	r.isUnread = false
	if !wasCut && !r.goesOn(start) {
		if b := r.innermost(); b != nil && !b.isOuter {
			b.end, record.brackets = r.text.len(), append(record.brackets, b)
		}
		return false, nil
	}
	if err := r.text.checkLimits(record.line, rawSize, len(r.open) > 0); err != nil {
		return false, err
	}
	if err := r.nextLine(); err != nil {
		return false, r.atEnd(err, true)
	}
	if !wasCut {
		r.text.add("\n")
	}
	if !wasCut && r.text.len() <= maxTextRecord && len(record.moreRaw) < maxTextItems {
		record.moreRaw = append(record.moreRaw, r.line.raw)
	}
	return true, nil
}

// goesOn reports whether the bracket that is open at the end of a line goes on to the next.
func (r *recordReader) goesOn(lineStart int) bool {
	b := r.innermost()
	if b == nil || b.isOuter || b.isBegun {
		return b != nil && !b.isOuter
	}
	if inside := r.text.since(max(b.start, lineStart)); strings.TrimSpace(inside) != "" {
		b.isBegun = r.startsBoard(inside) || b.isArray() && b.line < r.line.number
		return b.isBegun
	}
	if b.isArray() {
		return true
	}
	// Other brackets end lines in titles too, as in "No luck :(". A tuple that is printed a number to a line has commas.
	if r.nextLine() != nil {
		return false // the error will come again
	}
	next := strings.TrimSpace(r.line.plain)
	return strings.HasSuffix(next, ",") && !r.line.hasBracket && r.startsBoard(next)
}

// bracket opens or closes a bracket, which is the last byte of the text so far.
// One that closes nothing is plain text, as in "2) 2 0 3 1".
func (r *recordReader) bracket(record *textRecord, c byte) error {
	b, closer := r.innermost(), strings.IndexByte(textClosers, c)
	switch {
	case closer < 0 && len(r.open) == maxTextNesting:
		return textTooLarge(r.line.number, "nested brackets", maxTextNesting)
	case closer < 0:
		opened := &textBracket{opener: c, line: r.line.number, raw: r.line.raw, start: r.text.len(), parent: b}
		r.open = append(r.open, opened)
	case b != nil && b.opener == textOpeners[closer]:
		r.open, b.isClosed, b.end = r.open[:len(r.open)-1], true, r.text.len()-1
		if b.isOuter || b.opener == '(' && len(r.open) > 0 && r.text.unwrapNumber(b.start) {
			return nil
		}
		record.brackets = append(record.brackets, b)
		for _, outer := range r.open {
			outer.isOuter = true
		}
	}
	return nil
}

func indexBracket(text string) int {
	for i := range len(text) {
		if kindOf[text[i]]&kindBracket != 0 {
			return i
		}
	}
	return -1
}

// A longText is the text of a record as it grows. It is kept in pieces, so that a huge list is copied only once.
type longText struct {
	pieces           []string
	inPieces         int // bytes
	latest           []byte
	unjudged         int // bytes of the file that have come since the last look at the limits
	numbers, counted int // how many numbers there are in how many of the pieces
}

func (t *longText) reset()          { *t = longText{latest: t.latest[:0]} }
func (t *longText) add(text string) { t.latest = append(t.latest, text...) }
func (t *longText) len() int        { return t.inPieces + len(t.latest) }

// since returns the text from a place on, or as much of that as is not yet in pieces.
func (t *longText) since(place int) string { return string(t.latest[max(place-t.inPieces, 0):]) }

func (t *longText) String() string { return strings.Join(append(t.pieces, string(t.latest)), "") }

// unwrapNumber turns a last bracket such as "np.int64(1)" or "Some(1)" into its number, and reports whether it did.
func (t *longText) unwrapNumber(start int) bool {
	if start -= t.inPieces; start < 1 {
		return false
	}
	named, inside := t.latest[:start-1], t.latest[start:len(t.latest)-1]
	unnamed := bytes.TrimRightFunc(named, func(c rune) bool { return c == '.' || unicode.In(c, unicode.L, unicode.N) })
	if len(unnamed) == len(named) || !isInteger(string(inside)) {
		return false
	}
	t.latest = append(unnamed, inside...)
	return true
}

// checkLimits notes that so many more bytes have been read. After each maxTextRecord of them,
// it lets the text go on only if its latest part is of a form that can be so long.
func (t *longText) checkLimits(line, read int, isInBrackets bool) error {
	const unfinished = 64 // the last bytes may be part of a wrapper, or FEN's state
	if t.unjudged += read; t.unjudged <= maxTextRecord {
		return nil
	}
	piece := string(t.latest[:max(len(t.latest)-unfinished, 0)])
	sample := piece[max(len(piece)-textBuffer, 0):]
	isMadeOf := func(items, between, others string) bool {
		return strings.ContainsAny(sample, items) && strings.ContainsAny(sample, between) &&
			textMadeOf(sample, items+between+others)
	}
	isList, isFEN := isMadeOf(textDigits, textSeparators, "|.-"), isMadeOf(textDigits+"Qq", "/", "")
	isRows := isInBrackets && isMadeOf(".Qq", textSeparators, "")
	t.pieces, t.inPieces, t.unjudged = append(t.pieces, piece), t.inPieces+len(piece), 0
	t.latest = append(t.latest[:0], t.latest[len(piece):]...)
	for ; isList && t.inPieces > 2*maxTextList && t.counted < len(t.pieces); t.counted++ { // no shorter list has too many
		t.numbers += countNumbers(t.pieces[t.counted])
	}
	switch {
	case !isList && !isFEN && !isRows:
		return lineTooLong(line)
	case t.numbers > maxTextList:
		return textTooLarge(line, "numbers in a list", maxTextList)
	case t.inPieces > maxTextBytes:
		return textTooLarge(line, "bytes", maxTextBytes)
	}
	return nil
}

func countNumbers(text string) (count int) {
	for i := 1; i < len(text); i++ {
		count += oneIf(isDigit(text[i]) && !isDigit(text[i-1]) && text[i-1] != '.')
	}
	return count
}

func lineTooLong(line int) error {
	return textTooLarge(line, "bytes in a line that is no list, FEN or JSON", maxTextRecord)
}
