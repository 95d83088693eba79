package nqueens

// This file cuts a text into lines of plain characters.

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	textBuffer = 64 << 10 // bytes; a longer line comes in fragments

	terminalEscape = '\x1b'
)

// A textLine is a line, or a fragment of a long one.
type textLine struct {
	number     int
	raw        string // as the file has it, less the line end
	plain      string // with one kind of space, dash, bar and quotation mark, and no terminal codes
	hasBracket bool
	isCut      bool // more of the line follows
}

type lineReader struct {
	in      *bufio.Reader
	ended   int   // how many lines have ended
	size    int64 // bytes read
	afterCR bool
}

// next returns io.EOF after the last line.
func (r *lineReader) next() (textLine, error) {
	data, err := peekLine(r.in, 0)
	if r.afterCR && string(data) == "\n" {
		_, _ = r.in.Discard(1) // which cannot fail after a peek
		data, err = peekLine(r.in, 0)
	}
	line := textLine{number: r.ended + 1, isCut: err == bufio.ErrBufferFull}
	switch {
	case line.isCut:
		data = data[:safeCut(data)]
	case err != nil && (err != io.EOF || len(data) == 0):
		return line, err
	default:
		r.ended++
	}
	last := data[len(data)-1]
	line.raw, r.afterCR = string(data[:len(data)-oneIf(last == '\r' || last == '\n')]), last == '\r'
	_, _ = r.in.Discard(len(data))
	r.size += int64(len(data))
	kinds := kindsIn(line.raw)
	if line.plain, line.hasBracket = line.raw, kinds&kindBracket != 0; kinds&kindNotPlain == 0 {
		return line, nil
	}
	if line.plain = plainText(line.raw); strings.Contains(line.plain, "\x00") {
		return line, textError(line.number, " holds zero bytes; save it as UTF-8, or as UTF-16 with a byte-order mark")
	}
	return line, nil
}

// peekLine returns the unread line that starts at an offset, with its CR or LF. It waits for no more than that.
// The error says why the line has no end.
func peekLine(in *bufio.Reader, from int) ([]byte, error) {
	for end := from; ; {
		data, err := in.Peek(max(end+1, in.Buffered()))
		fresh, _, hasEnd := bytes.Cut(data[end:], []byte("\n"))
		if cr := bytes.IndexByte(fresh, '\r'); cr >= 0 {
			fresh, hasEnd = fresh[:cr], true
		}
		if end += len(fresh); hasEnd {
			return data[from : end+1], nil
		}
		if err != nil {
			return data[from:], err
		}
	}
}

// safeCut returns a place near the end of a full buffer that is inside no character and no terminal code.
func safeCut(data []byte) int {
	const longestCode = 64
	tail := len(data) - longestCode
	if i := bytes.LastIndexByte(data[tail:], terminalEscape); i >= 0 {
		return tail + i
	}
	cut := len(data) - 1
	for cut > tail && !utf8.RuneStart(data[cut]) {
		cut--
	}
	return cut
}

func plainText(raw string) string { return strings.Map(plainRune, withoutTerminalCodes(raw)) }

// withoutTerminalCodes drops each escape and what follows it, such as the "[31m" of a colour.
func withoutTerminalCodes(raw string) string {
	before, code, found := strings.Cut(raw, string(terminalEscape))
	if !found {
		return raw
	}
	kept := []byte(before)
	for found {
		if strings.HasPrefix(code, "[") || strings.HasPrefix(code, "(") {
			code = strings.TrimLeft(code[1:], textDigits+":;<=>?") // its parameters
		}
		afterFinalByte := code[min(1, len(code)):]
		before, code, found = strings.Cut(afterFinalByte, string(terminalEscape))
		kept = append(kept, before...)
	}
	return string(kept)
}

// plainRune returns the usual kind of a quotation mark, a dash, a bar or a space, or -1 for a rune that shows nothing.
func plainRune(c rune) rune {
	switch c {
	case '\'', '`', '“', '”', '‘', '’':
		return '"'
	case '−', '–', '—':
		return '-'
	case '│', '┃', '║':
		return '|'
	case '\x1a': // which ends a DOS file
		return -1
	}
	switch {
	case unicode.IsSpace(c):
		return ' '
	case c > unicode.MaxLatin1 && unicode.In(c, unicode.Cf, unicode.Variation_Selector):
		return -1
	case '─' <= c && c <= '╿': // the rest of box drawing
		return '+'
	}
	return c
}

// quoteText quotes a user's text for a message, and cuts it short if it is long.
func quoteText(text string) string {
	const longest = 60
	format := "%.*q"
	if text = strings.TrimSpace(text); strings.ContainsAny(text, "\"\\\t") {
		format = "%#.*q" // in backquotes, with no escapes
	}
	if utf8.RuneCountInString(text) > longest {
		format += "..."
	}
	return fmt.Sprintf(format, longest, text)
}
