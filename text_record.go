package nqueens

// This file cuts a text into records, and each record into its runs and its label.
// A record is a line, and goes on while a bracket is open. Each innermost bracket is a run.
//
//	Best = [2, 4, 1, 3], Score = 6     has the run "2, 4, 1, 3" and the label "Best = (), Score = 6"

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"
)

const (
	maxTextBytes   = 256 << 20 // in a whole problem, or in a record that is a list, FEN or JSON's rows
	maxTextRecord  = 1 << 20   // bytes in any other record
	maxTextTitle   = 4 << 10   // bytes in a title or a label
	maxTextList    = 1 << 25   // numbers in a list
	maxTextNesting = 8

	textSeparators = " \n\",;" // a quotation mark only ever wraps what is read
	textDigits     = "0123456789"
	textLetters    = "abcdefghijklmnopqrstuvwxyz"
)

// A textRecord comes in parts if it has many runs, so that an array of boards is never all in memory.
type textRecord struct {
	line   int
	label  string // all that is outside the runs, with "()" in the place of each
	runs   []textRun
	isPart bool
	// Some of the label may stand between the items of an array, as the null does in "[[1, 3, 0, 2], null]".
	inArray bool
}

type textRun struct {
	line, depth int // depth counts the brackets round it
	opener      byte
	inArray     bool // the next bracket out is square
	text        string
}

type recordReader struct {
	in               *bufio.Reader
	openers, closers string // none, if each line is a record
	line             int
	text             bytes.Buffer // the label so far, and then the run that is open
	open             []openBracket
	size, room       int // the bytes read of this record, and how many may be before the next look at its length
	numbers, counted int // how many numbers start in so many bytes of text
	afterCR          bool
}

type openBracket struct {
	opener      byte
	line, start int // start is where its text begins, or 0 once it holds a run
}

// next returns io.EOF after the last record.
func (r *recordReader) next() (textRecord, error) {
	record := textRecord{line: r.line, isPart: len(r.open) > 0, inArray: r.inArray()}
	r.text.Reset()
	r.size, r.room, r.numbers, r.counted = 0, maxTextRecord, 0, 0
	for isDone := false; !isDone; {
		c, err := r.readToBreak()
		closer, depth := strings.IndexByte(r.closers, c), len(r.open)
		switch {
		case err == io.EOF && depth > 0:
			return record, textError(r.open[depth-1].line, " opens a %c that is never closed", r.open[depth-1].opener)
		case err == io.EOF && r.size > 0:
			isDone = true
		case err != nil:
			return record, err
		case c == '\n':
			r.line++
			r.text.WriteByte(c)
			isDone = depth == 0 || r.open[depth-1].start == 0
		case closer < 0 && depth == maxTextNesting:
			return record, textTooLarge(r.line, "nested brackets", maxTextNesting)
		case closer < 0:
			r.text.WriteByte(' ')
			r.open = append(r.open, openBracket{c, r.line, r.text.Len()})
		case depth == 0: // as in "2) 2 0 3 1"
			r.text.WriteByte(c)
		case r.openers[closer] != r.open[depth-1].opener:
			return record, textError(r.line, " has a %c that closes nothing", c)
		default:
			r.close(&record)
			isDone = r.size > maxTextTitle && (depth == 1 || r.open[depth-2].start == 0)
		}
	}
	record.label = string(bytes.TrimSpace(r.text.Bytes()))
	record.isPart = record.isPart || len(r.open) > 0
	return record, nil
}

func (r *recordReader) inArray() bool { return len(r.open) > 0 && r.open[len(r.open)-1].opener == '[' }

// close ends the innermost bracket. A wrapper round a number in a list, as in [np.int64(1), …], leaves the number.
func (r *recordReader) close(record *textRecord) {
	last := r.open[len(r.open)-1]
	if r.open = r.open[:len(r.open)-1]; last.start == 0 {
		return
	}
	before, inside := r.text.Bytes()[:last.start-1], string(r.text.Bytes()[last.start:])
	unnamed := bytes.TrimRightFunc(before, func(c rune) bool { return c == '.' || unicode.In(c, unicode.L, unicode.N) })
	if last.opener == '(' && len(r.open) > 0 && len(unnamed) < len(before) && isInteger(inside) {
		r.text.Truncate(len(unnamed))
		r.text.WriteString(inside)
		return
	}
	record.runs = append(record.runs, textRun{last.line, len(r.open) + 1, last.opener, r.inArray(), inside})
	record.inArray = record.inArray || r.inArray()
	r.text.Truncate(len(before))
	r.text.WriteString("()")
	for i := range r.open {
		r.open[i].start = 0
	}
}

// readToBreak adds text up to the next line end or bracket, which it returns.
func (r *recordReader) readToBreak() (byte, error) {
	for {
		ahead, _ := r.in.Peek(r.in.Buffered()) // which cannot fail, and nor can Discard
		plain := 0
		for plain < len(ahead) && ('*' <= ahead[plain] && ahead[plain] <= 'Z' || ahead[plain] == ' ') {
			plain++ // digits, separators and the usual marks need no second look
		}
		r.text.Write(ahead[:plain])
		_, _ = r.in.Discard(plain)
		raw, width, err := r.in.ReadRune()
		if r.size += plain + width; err == nil && r.size > r.room {
			err = r.makeRoom()
		}
		endsCRLF := r.afterCR && plain == 0 && raw == '\n'
		r.afterCR = raw == '\r'
		switch c := plainRune(raw); {
		case err != nil:
			return 0, err
		case c == 0:
			return 0, textError(r.line, " holds zero bytes; save it as UTF-8, or as UTF-16 with a byte-order mark")
		case c == '\x1b':
			r.skipTerminalCode()
		case endsCRLF || c < 0:
		case c == '\n' || strings.ContainsRune(r.openers, c) || strings.ContainsRune(r.closers, c):
			return byte(c), nil
		default:
			r.text.WriteRune(c)
		}
	}
}

// makeRoom lets a long record go on only if its latest text is of a form that can be so long.
func (r *recordReader) makeRoom() error {
	const sample, unfinished = 64 << 10, 64 // the last bytes may be part of a wrapper, or FEN's state
	text := r.text.Bytes()[:max(r.text.Len()-unfinished, 0)]
	latest := string(text[max(len(text)-sample, 0):])
	isMadeOf := func(items, between, others string) bool {
		return strings.ContainsAny(latest, items) && strings.ContainsAny(latest, between) &&
			textMadeOf(latest, items+between+others)
	}
	isList, isFEN := isMadeOf(textDigits, textSeparators, "|.-"), isMadeOf(textDigits+"Qq", "/", "")
	isRows := len(r.open) > 0 && isMadeOf(".Qq", textSeparators, "")
	if !isList && !isFEN && !isRows {
		return titleTooLong(r.line)
	}
	if isList && len(text) > 2*maxTextList { // no shorter list has too many numbers
		for ; r.counted+1 < len(text); r.counted++ {
			before, c := text[r.counted], text[r.counted+1]
			r.numbers += oneIf('0' <= c && c <= '9' && (before < '.' || before > '9'))
		}
	}
	if r.numbers > maxTextList {
		return textTooLarge(r.line, "numbers in a list", maxTextList)
	}
	if r.room += maxTextRecord; r.size > maxTextBytes {
		return textTooLarge(r.line, "bytes", maxTextBytes)
	}
	return nil
}

func titleTooLong(line int) error {
	cause := fmt.Sprintf(" is no board, and goes past the limit of %d bytes in a title", maxTextTitle)
	return (&textFault{kind: ErrTooLarge, line: line, cause: cause}).export()
}

// skipTerminalCode drops what follows an escape, such as the "[31m" of a colour: parameters, and one final byte.
func (r *recordReader) skipTerminalCode() {
	c, err := r.in.ReadByte() // an error will come again
	for isStart := c == '[' || c == '('; isStart && err == nil && r.size <= r.room; r.size++ {
		c, err = r.in.ReadByte()
		isStart = '0' <= c && c <= '?'
	}
}

// plainRune returns the usual kind of a line end, a quotation mark, a dash, a bar or a space,
// or -1 for a rune that shows nothing.
func plainRune(c rune) rune {
	for _, alike := range [...]string{"\n\r", "\"'`“”‘’", "-−–—", "|│┃║"} {
		if strings.ContainsRune(alike, c) {
			return rune(alike[0])
		}
	}
	switch {
	case unicode.IsSpace(c):
		return ' '
	case c == '\x1a' || c > unicode.MaxASCII && unicode.In(c, unicode.Cf, unicode.Variation_Selector):
		return -1 // \x1a ends a DOS file
	case '─' <= c && c <= '╿': // the rest of box drawing
		return '+'
	}
	return c
}

// textMadeOf reports whether s has no characters but the given ones.
func textMadeOf(s, chars string) bool { return strings.TrimLeft(s, chars) == "" }

func isInteger(s string) bool {
	digits := strings.TrimPrefix(s, "-")
	return digits != "" && textMadeOf(digits, textDigits)
}
