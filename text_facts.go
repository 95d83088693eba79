package nqueens

// This file reads problems in the languages of constraint solvers:
// the parameter files of Essence', and the facts of answer set programming.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// maxTextRanged limits the squares that ranges stand for, so that a few bytes cannot ask for gigabytes.
const maxTextRanged = 1 << 20

// A textFacts reads statements. After an error it acts as if the text had ended.
type textFacts struct {
	textProblem
	token, rest string
	line        int
	err         error

	named     map[string]int // the value of each "#const", and 0 for each "letting"
	numbered  []textRange    // by num facts
	fromRange int            // squares that ranges have added
}

// A textRange is the numbers from low to high, written "1..4".
type textRange struct{ low, high int }

func parseTextFacts(text string) (Problem, error) {
	f := textFacts{rest: text, line: 1, named: map[string]int{}}
	for f.advance(); f.token != ""; {
		switch {
		case f.accept("letting"):
			f.letting()
		case f.accept("#"):
			f.expect("const")
			name := f.name()
			f.expect("=")
			f.named[name] = f.number()
			f.expect(".")
		case f.accept("num"):
			f.num()
		case f.accept("block"):
			f.squareFact(&f.Blocked)
		case f.accept("queen"):
			f.squareFact(&f.Queens)
		default:
			f.expected("letting, num, block or queen")
		}
	}
	if f.err != nil {
		return Problem{}, f.err
	}
	slices.SortFunc(f.numbered, func(a, b textRange) int { return cmp.Compare(a.low, b.low) })
	covered := 0
	for _, r := range f.numbered {
		if r.low < 1 || r.low-1 > covered {
			return Problem{}, textError(f.sizeLine, fmt.Sprintf(": the num facts must run from 1 to n, but %d comes where %d is due", r.low, covered+1))
		}
		covered = max(covered, r.high)
	}
	f.N = cmp.Or(f.N, covered)
	if f.numbered != nil && f.N != covered {
		return Problem{}, textError(f.sizeLine, fmt.Sprintf(": n is both %d and %d", f.N, covered))
	}
	return f.finish()
}

// advance moves to the next word, number or sign, past comments and the "language" header.
func (f *textFacts) advance() {
	for f.token = ""; f.token == "" && f.rest != "" && f.err == nil; {
		s, rest := f.rest, f.rest[1:]
		switch {
		case strings.HasPrefix(s, "%*"):
			var closed bool
			if _, rest, closed = strings.Cut(s[2:], "*%"); !closed {
				f.fail(textError(f.line, " opens a comment that is never closed"))
			}
		case s[0] == '%' || s[0] == '$' || strings.HasPrefix(s, "language "):
			_, rest, _ = strings.Cut(s, "\n")
		case strings.HasPrefix(s, ".."):
			f.token, rest = "..", s[2:]
		case !strings.Contains(" \t\n", s[:1]):
			word := strings.TrimLeftFunc(s, func(r rune) bool { return unicode.IsLetter(r) || isTextDigit(r) || r == '_' || r == '-' })
			rest = s[max(1, len(s)-len(word)):]
			f.token = s[:len(s)-len(rest)]
		}
		if rest != "" {
			f.line += strings.Count(s[:len(s)-len(rest)], "\n")
		}
		f.rest = rest
	}
}

func (f *textFacts) fail(err error) {
	if err != nil && f.err == nil {
		f.err, f.token = err, ""
	}
}

func (f *textFacts) expected(what string) {
	found := "the end"
	if f.token != "" {
		found = fmt.Sprintf("%.40q", f.token)
	}
	f.fail(textError(f.line, fmt.Sprintf(": expected %s, and found %s", what, found)))
}

func (f *textFacts) accept(token string) bool {
	found := f.token == token
	if found {
		f.advance()
	}
	return found
}

func (f *textFacts) expect(token string) {
	if !f.accept(token) {
		f.expected(strconv.Quote(token))
	}
}

// name reads a name that is being defined.
func (f *textFacts) name() string {
	name := f.token
	if _, defined := f.named[name]; defined {
		f.fail(textError(f.line, fmt.Sprintf(" defines %.40q a second time", name)))
	}
	f.named[name] = 0
	f.advance()
	return name
}

func (f *textFacts) number() int {
	number, err := f.named[f.token], error(nil)
	if number == 0 {
		number, err = parseTextInt(f.line, f.token)
	}
	f.fail(err)
	f.advance()
	return number
}

func parseTextInt(line int, s string) (int, error) {
	number, err := strconv.Atoi(s)
	if errors.Is(err, strconv.ErrRange) && number > 0 {
		return 0, fmt.Errorf("%w: line %d has %.40s, and the limit is %d", ErrTooLarge, line, s, MaxSize)
	} else if err != nil {
		return 0, textError(line, fmt.Sprintf(": expected a whole number, and found %.40q", s))
	}
	return number, nil
}

func (f *textFacts) numbers() textRange {
	low := f.number()
	if !f.accept("..") {
		return textRange{low, low}
	}
	r := textRange{low, f.number()}
	if r.low < 0 || r.high < r.low {
		f.fail(textError(f.line, fmt.Sprintf(": the range %d..%d is empty or negative", r.low, r.high)))
	}
	return r
}

func (f *textFacts) letting() {
	if !slices.Contains([]string{"n", "init", "blocks"}, f.token) {
		f.expected("n, init or blocks")
	}
	name := f.name()
	if !f.accept("be") {
		f.expect("=")
	}
	to, base := &f.Queens, 0
	switch name {
	case "n":
		f.sizeLine = f.line
		f.N = f.number()
		return
	case "blocks":
		to, base = &f.Blocked, 1
	}
	for f.expect("["); f.token == "["; f.accept(",") {
		line := f.line
		f.advance()
		row := f.number()
		f.expect(",")
		col := f.number()
		f.expect("]")
		f.fail(f.add(to, line, Square{row, col}, base))
	}
	f.expect("]")
}

func (f *textFacts) num() {
	f.sizeLine = f.line
	f.expect("(")
	for more := true; more; more = f.accept(";") {
		f.numbered = append(f.numbered, f.numbers())
	}
	f.expect(")")
	f.expect(".")
}

func (f *textFacts) squareFact(to *[]Square) {
	line := f.line
	f.expect("(")
	rows := f.numbers()
	f.expect(",")
	cols := f.numbers()
	f.expect(")")
	f.expect(".")
	for row := rows.low; row <= rows.high && f.err == nil; row++ {
		for col := cols.low; col <= cols.high && f.err == nil; col++ {
			f.fail(f.add(to, line, Square{row, col}, 1))
			if row > rows.low || col > cols.low {
				if f.fromRange++; f.fromRange > maxTextRanged {
					f.fail(textTooLarge(line, "squares in ranges", maxTextRanged))
				}
			}
		}
	}
}
