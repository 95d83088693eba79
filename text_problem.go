package nqueens

// This file reads a problem that is written as statements: CSPLib's parameters, and the facts of
// answer set programming (ASP). It also holds what those share with JSON.

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/scanner"
	"unicode"
)

// maxTextRanged limits the squares that ranges and diagonals stand for, so that a few bytes cannot ask
// for gigabytes, and those that are repeated, so that an endless text is soon refused.
const maxTextRanged = 1 << 20

// A meteredText counts the lines that are read through it, and ends at maxTextBytes.
type meteredText struct {
	in             io.Reader
	size, lineEnds int
	err            error // other than io.EOF
}

func (m *meteredText) Read(p []byte) (int, error) {
	n, err := m.in.Read(p)
	m.size, m.lineEnds = m.size+n, m.lineEnds+bytes.Count(p[:n], []byte("\n"))
	if m.size > maxTextBytes {
		n, err = 0, textTooLarge(m.lineEnds+1, "bytes", maxTextBytes)
	}
	if err != io.EOF {
		m.err = err
	}
	return n, err
}

func checkStatedSize(line, n int) error {
	if err := checkSize(n, MaxSize); err != nil {
		return &ParseError{Line: line, Err: fmt.Errorf("%w, on line %d", err, line)}
	}
	return nil
}

// problemReading is the reading of a form that states a problem. That is also a board if it has enough queens.
func problemReading(line int, p Problem) textReading {
	found := textReading{line: line, size: p.N, fault: invalidText(line, " starts a problem, not a board")}
	if len(p.Queens) >= p.N {
		found = drawnReading(p, onLine(line))
	}
	found.problem = &p
	return found
}

// A statementReader reads a token at a time. After an error it acts as if the text had ended.
type statementReader struct {
	Problem
	tokens    scanner.Scanner
	token     string // in lower case
	tokenLine int
	err       error

	sizeLine       int    // 0 until the size is given, which may be after the squares
	farthest       Square // the square with the greatest coordinate, as it was written
	reach, farLine int    // the smallest n that holds it, and its line

	named     map[string]int // the value of each "#const", and 0 for each parameter
	numbered  []textRange    // by num facts
	diagonals []Square       // as [d, kind]
	ranged    int            // squares that ranges and diagonals have added
}

// A textRange is the numbers from low to high, written "1..4".
type textRange struct{ low, high int }

func readStatements(r io.Reader, yield func(textReading) bool) error {
	text, s := &meteredText{in: r}, statementReader{named: map[string]int{}}
	s.tokens.Init(text)
	s.tokens.Mode = scanner.ScanIdents
	s.tokens.IsIdentRune = func(c rune, i int) bool {
		return i < maxTextRecord && (unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' || c == '-' && i == 0)
	}
	s.tokens.Error = func(*scanner.Scanner, string) {} // a bad byte is refused as a token
	for s.advance(); s.token != ""; {
		s.statement()
	}
	s.settleSize()
	s.blockDiagonals()
	if text.err == nil && s.err == nil {
		yield(problemReading(1, s.Problem))
	}
	return cmp.Or(text.err, s.err)
}

// advance moves to the next word, number or sign, past comments and the "language" line.
func (s *statementReader) advance() {
	for s.token = ""; s.token == "" && s.err == nil; {
		kind := s.tokens.Scan()
		switch text := strings.ToLower(s.tokens.TokenText()); {
		case kind == scanner.EOF:
			return
		case kind > 0 && plainRune(kind) <= ' ' && kind != 0:
		case kind == '%' && s.tokens.Peek() == '*':
			s.skipBlockComment()
		case kind == '%' || kind == '$' || text == "language":
			for c := kind; c != '\n' && c != '\r' && c != scanner.EOF; {
				c = s.tokens.Next()
			}
		case kind == '.' && s.tokens.Peek() == '.':
			s.token, s.tokenLine = "..", s.tokens.Line
			s.tokens.Next()
		default:
			s.token, s.tokenLine = text, s.tokens.Line
		}
	}
}

func (s *statementReader) skipBlockComment() {
	line := s.tokens.Line
	for s.tokens.Next(); s.tokens.Next() != '*' || s.tokens.Peek() != '%'; {
		if s.tokens.Peek() == scanner.EOF {
			s.refuse(line, " opens a comment that is never closed")
			return
		}
	}
	s.tokens.Next()
}

// fail ends the text, if there is an error.
func (s *statementReader) fail(err error) {
	if s.err = cmp.Or(s.err, err); s.err != nil {
		s.token = ""
	}
}

func (s *statementReader) refuse(line int, format string, args ...any) {
	s.fail(textError(line, format, args...))
}

func (s *statementReader) expected(what string) {
	found := "the end"
	if s.token != "" {
		found = fmt.Sprintf("%.40q", s.token)
	}
	s.refuse(s.tokenLine, ": expected %s, and found %s", what, found)
}

func (s *statementReader) accept(token string) bool {
	found := s.token == token
	if found {
		s.advance()
	}
	return found
}

func (s *statementReader) expect(token string) {
	if !s.accept(token) {
		s.expected(strconv.Quote(token))
	}
}

func (s *statementReader) integer() int {
	number, err := strconv.Atoi(s.token) // the greatest int, if it is too large
	if errors.Is(err, strconv.ErrSyntax) {
		if number = s.named[s.token]; number == 0 {
			s.expected("a whole number")
		}
	}
	s.advance()
	return number
}

func (s *statementReader) statement() {
	switch {
	case s.accept("#"):
		s.expect("const")
		name := s.define()
		s.named[name] = s.integer()
		s.expect(".")
		return
	case s.accept("board"):
		s.expect("(")
		s.setSize(s.tokenLine, s.integer())
	case s.accept("num"):
		s.expect("(")
		s.numbered = append(s.numbered, s.numbers())
	case s.accept("block"):
		s.squareFact(&s.Blocked)
	case s.accept("queen"):
		s.squareFact(&s.Queens)
	default:
		s.parameter()
		return
	}
	s.expect(")")
	s.expect(".")
}

func (s *statementReader) setSize(line, n int) {
	if s.sizeLine > 0 && n != s.N {
		s.refuse(line, ": n is both %d and %d", s.N, n)
	}
	s.sizeLine, s.N = line, n
}

// define reads a name that is being given a value, and the "=" or "be" after it.
func (s *statementReader) define() string {
	name := s.token
	if _, isDefined := s.named[name]; isDefined {
		s.refuse(s.tokenLine, " defines %.40q a second time", name)
	}
	s.named[name] = 0
	s.advance()
	if !s.accept("be") {
		s.expect("=")
	}
	return name
}

func (s *statementReader) parameter() {
	s.accept("letting")
	if !slices.Contains([]string{"n", "init", "blocks", "diags", "numdiags"}, s.token) {
		s.expected("n, init, blocks or diags, or the fact num, board, block or queen")
	}
	switch line, name := s.tokenLine, s.define(); name {
	case "n":
		s.setSize(line, s.integer())
	case "numdiags":
		s.named[name] = s.integer()
	default:
		for s.expect("["); s.token != "]" && s.err == nil; s.accept(",") {
			s.listedPair(name)
		}
		s.expect("]")
	}
	s.accept(";")
}

func (s *statementReader) listedPair(list string) {
	s.expect("[")
	row := s.integer()
	s.expect(",")
	switch pair := (Square{row, s.integer()}); list {
	case "init":
		s.add(&s.Queens, pair, 0)
	case "blocks":
		s.add(&s.Blocked, pair, 1)
	default:
		s.diagonals = append(s.diagonals, pair)
		s.countRanged()
	}
	s.expect("]")
}

func (s *statementReader) numbers() textRange {
	low := s.integer()
	if !s.accept("..") {
		return textRange{low, low}
	}
	high := s.integer()
	if low < 0 || high < low {
		s.refuse(s.tokenLine, ": the range %d..%d is empty or negative", low, high)
	}
	return textRange{low, high}
}

func (s *statementReader) squareFact(to *[]Square) {
	s.expect("(")
	rows := s.numbers()
	s.expect(",")
	cols := s.numbers()
	for row := rows.low; row <= rows.high && s.err == nil; row++ {
		for col := cols.low; col <= cols.high && s.err == nil; col++ {
			s.add(to, Square{row, col}, 1)
			if row > rows.low || col > cols.low {
				s.countRanged()
			}
		}
	}
}

// add appends a square that was written with the given base.
func (s *statementReader) add(to *[]Square, at Square, base int) {
	if reach := max(at.Row, at.Col) - base + 1; min(at.Row, at.Col) < base || max(at.Row, at.Col) > MaxSize {
		s.refuse(s.tokenLine, ": %v is off the board, where squares count from %d", at, base)
	} else if reach > s.reach {
		s.farthest, s.reach, s.farLine = at, reach, s.tokenLine
	}
	if int64(len(*to))-int64(s.reach)*int64(s.reach) > maxTextRanged {
		s.fail(textTooLarge(s.tokenLine, "repeated squares", maxTextRanged))
	}
	*to = append(*to, Square{at.Row - base, at.Col - base})
}

func (s *statementReader) countRanged() {
	if s.ranged++; s.ranged > maxTextRanged {
		s.fail(textTooLarge(s.tokenLine, "squares in ranges and diagonals", maxTextRanged))
	}
}

// settleSize takes the size from the num facts, if there are any, and checks the squares against it.
func (s *statementReader) settleSize() {
	slices.SortFunc(s.numbered, func(a, b textRange) int { return cmp.Compare(a.low, b.low) })
	covered := 0
	for _, r := range s.numbered {
		if r.low < 1 || r.low-1 > covered {
			const cause = " onward: the num facts must run from 1 to n, but %d comes where %d is due"
			s.refuse(1, cause, r.low, covered+1)
		}
		covered = max(covered, r.high)
	}
	if s.numbered != nil {
		s.setSize(cmp.Or(s.sizeLine, 1), covered)
	}
	if s.sizeLine == 0 {
		s.refuse(1, " onward: the size n is not given")
	}
	if s.fail(checkStatedSize(s.sizeLine, s.N)); s.reach > s.N {
		s.refuse(s.farLine, ": %v is off the %d×%[2]d board", s.farthest, s.N)
	}
}

// blockDiagonals follows CSPLib: [d, 1] is the squares with row + col = d, and [d, 0] is its mirror image.
func (s *statementReader) blockDiagonals() {
	if listed := s.named["numdiags"]; listed != 0 && listed != len(s.diagonals) {
		s.refuse(s.tokenLine, ": numdiags is %d, but diags has %d", listed, len(s.diagonals))
	}
	for _, diagonal := range s.diagonals {
		n, d, kind := s.N, diagonal.Row, diagonal.Col
		if d < 0 || d > 2*n-2 || uint(kind) > 1 {
			s.refuse(s.tokenLine, ": [%d, %d] is no diagonal of the %d×%[3]d board", d, kind, n)
		}
		for row := max(0, d-(n-1)); row <= min(d, n-1) && s.err == nil; row++ {
			col := d - row
			if kind == 0 {
				col = n - 1 - col
			}
			s.Blocked = append(s.Blocked, Square{row, col})
			s.countRanged()
		}
	}
}
