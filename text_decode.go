package nqueens

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	maxTextBytes = 256 << 20 // in a line, a bracketed list or a whole problem
	maxTextGrid  = 16 << 10  // squares in a row that is read, so that a grid is within maxTextBytes
)

// textError returns an ErrInvalid that starts "line 3"; the cause goes on from there.
func textError(line int, cause string) error {
	return fmt.Errorf("%w: line %d%s", ErrInvalid, line, cause)
}

func textTooLarge(line int, unit string, limit int) error {
	return fmt.Errorf("%w: line %d goes past the limit of %d %s", ErrTooLarge, line, limit, unit)
}

// scanTextLines calls each for every line of src, numbered from 1 and folded by foldTextRune,
// until it returns an error. No line may be longer than limit bytes.
func scanTextLines(src io.Reader, limit int, each func(number int, line string) error) error {
	in := bufio.NewReader(src)
	start, err := in.Peek(2)
	if err != nil && err != io.EOF {
		return err
	}
	source := &textSource{Reader: in}
	if len(start) == 2 && (string(start) == "\xff\xfe" || start[1] == 0) {
		source.Reader = &utf16Text{in: in, order: binary.LittleEndian}
	} else if len(start) == 2 && (string(start) == "\xfe\xff" || start[0] == 0) {
		source.Reader = &utf16Text{in: in, order: binary.BigEndian}
	}
	lines := bufio.NewScanner(source)
	lines.Buffer(nil, limit+len("\r\n"))
	lines.Split(source.splitLine)
	number := 1
	for ; lines.Scan(); number++ {
		if err := each(number, strings.Map(foldTextRune, lines.Text())); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return textTooLarge(number, "bytes", limit)
	}
	return lines.Err()
}

// A textSource is a stream being cut into lines.
type textSource struct {
	io.Reader
	searched int  // bytes known to hold no line end, or short reads would take quadratic time
	failed   bool // the last line is cut short, and must not pass for a board
}

func (s *textSource) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	s.failed = err != nil && err != io.EOF
	return n, err
}

// splitLine is like bufio.ScanLines, but a lone CR ends a line too.
func (s *textSource) splitLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := len(data)
	if i := bytes.IndexAny(data[s.searched:], "\r\n"); i >= 0 {
		end = s.searched + i
	}
	switch rest := data[end:]; {
	case bytes.HasPrefix(rest, []byte("\r\n")):
		advance = end + 2
	case len(rest) > 1 || len(rest) == 1 && (rest[0] == '\n' || atEOF):
		advance = end + 1
	case atEOF && end > 0 && !s.failed:
		advance = end
	default:
		s.searched = end
		return 0, nil, nil
	}
	s.searched = 0
	return advance, data[:end], nil
}

// foldTextRune takes out the differences that mean nothing, such as case and kinds of space.
func foldTextRune(r rune) rune {
	switch {
	case r < utf8.RuneSelf && r >= ' ' || r == '\t':
		return unicode.ToLower(r)
	case unicode.IsSpace(r):
		return ' '
	case r == '\x1a' || unicode.In(r, unicode.Cf, unicode.Variation_Selector): // DOS's end of file, a BOM
		return -1
	case strings.ContainsRune("♛♕👑👸", r):
		return 'q'
	case strings.ContainsRune("·∙⋅□▢☐◻⬜░⭘", r):
		return '.'
	case strings.ContainsRune("•●○■◼⬛▒▓█", r):
		return '*'
	case strings.ContainsRune("−–—", r):
		return '-'
	case strings.ContainsRune("“”‘’", r):
		return '"'
	case strings.ContainsRune("│┃║", r):
		return '|'
	case '─' <= r && r <= '╿': // the rest of box drawing
		return '+'
	}
	return unicode.ToLower(r)
}

// A utf16Text reads UTF-16 as UTF-8.
type utf16Text struct {
	in      *bufio.Reader
	order   binary.ByteOrder
	decoded bytes.Buffer
	pair    [2]byte
}

func (t *utf16Text) Read(p []byte) (int, error) {
	for t.decoded.Len() == 0 || t.in.Buffered() >= 4 {
		r, err := t.next()
		if err == nil && utf16.IsSurrogate(r) {
			var low rune
			low, err = t.next()
			if r = utf16.DecodeRune(r, low); r == utf8.RuneError && (err == nil || err == io.EOF) {
				err = io.ErrUnexpectedEOF
			}
		}
		if err == io.ErrUnexpectedEOF {
			err = fmt.Errorf("%w: the UTF-16 text holds half a character", ErrInvalid)
		} else if err == nil && r == 0 {
			err = fmt.Errorf("%w: the input holds zero bytes, and is neither UTF-8 nor UTF-16 text", ErrInvalid)
		}
		if err != nil {
			return 0, err
		}
		t.decoded.WriteRune(r)
	}
	return t.decoded.Read(p)
}

func (t *utf16Text) next() (rune, error) {
	_, err := io.ReadFull(t.in, t.pair[:])
	return rune(t.order.Uint16(t.pair[:])), err
}
