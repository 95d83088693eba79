package nqueens

// This file holds the exported types of the wing, which all its other files use.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Format is a way to put boards into text, for both reading and writing.
// It works with [flag.TextVar].
type Format int

// The formats, each shown with the board {1, 3, 0, 2} or its first row.
const (
	FormatAuto      Format = iota // a guess when reading, and a grid when writing
	FormatGrid                    // .Q..
	FormatSpaced                  // . Q . .
	FormatUnicode                 // · ♛ · ·
	FormatList                    // 1 3 0 2, with -1 for an empty row
	FormatList1                   // 2 4 1 3, with 0 for an empty row
	FormatJSON                    // [[".Q..","...Q","Q...","..Q."]]
	FormatAlgebraic               // a2 b4 c1 d3, in any order
	FormatFEN                     // 1Q2/3Q/Q3/2Q1 w - - 0 1
	FormatSVG                     // a picture, which describes its boards so that it can be read back
	FormatDIMACS                  // written, one problem as CNF; read, a SAT solver's model of that
)

var formatNames = [...]string{
	"auto", "grid", "spaced", "unicode", "list", "list1", "json", "algebraic", "fen", "svg", "dimacs",
}

// String returns the format's name, such as "grid".
func (f Format) String() string {
	if f.check() != nil {
		return fmt.Sprintf("Format(%d)", int(f))
	}
	return formatNames[f]
}

// MarshalText returns the format's name.
func (f Format) MarshalText() ([]byte, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	return []byte(f.String()), nil
}

// UnmarshalText sets f to the named format. The error for an unknown name lists the known ones.
func (f *Format) UnmarshalText(name []byte) error {
	i := slices.Index(formatNames[:], strings.ToLower(string(name)))
	if i < 0 {
		return fmt.Errorf("%w: unknown format %q; the formats are %s",
			ErrInvalid, name, strings.Join(formatNames[:], ", "))
	}
	*f = Format(i)
	return nil
}

const (
	maxAlgebraic = 26 + 26*26 + 26*26*26 // files a to zzz
	maxSVGRows   = 100_000               // in all the boards of a sheet
	maxDIMACS    = 1000                  // whose CNF takes 360 MB
)

// MaxSize returns the largest n that f can write, so that a caller need not find a board only to have it refused.
func (f Format) MaxSize() int {
	switch f {
	case FormatAlgebraic:
		return maxAlgebraic
	case FormatSVG:
		return maxSVGRows
	case FormatDIMACS:
		return maxDIMACS
	}
	return MaxSize
}

func (f Format) check() error {
	if uint(f) >= uint(len(formatNames)) {
		return fmt.Errorf("%w: unknown format %d", ErrInvalid, int(f))
	}
	return nil
}

func (f Format) isGrid() bool { return f == FormatGrid || f == FormatSpaced || f == FormatUnicode }

func (f Format) isList() bool { return f == FormatList || f == FormatList1 }

// gridMarks returns how f draws a row.
func (f Format) gridMarks() (empty, queen, gap string) {
	switch f {
	case FormatSpaced:
		return ".", "Q", " "
	case FormatUnicode:
		return "·", "♛", " "
	}
	return ".", "Q", ""
}

// A Reader says how to read boards and problems. The zero Reader guesses everything,
// and each field that is set settles a guess. docs/formats.md has the rules.
type Reader struct {
	Format Format
	// The marks in a grid that stand for a queen, a blocked square and a free one, such as "*".
	// With any of these set, no mark is guessed, and those not named keep their usual meaning.
	Queen, Blocked, Free string
	Header               bool // a line that counts up, as 0,1,2,3 does, names the columns
	Labelled             bool // each list starts with a number that is no column, such as an index or the size
	// Warn, if not nil, is told where text was read in the usual way but may mean
	// something else. It hears of each kind of doubt once.
	Warn func(*ParseError)
	// Skip, if not nil, is told of each line that is skipped, other than blank lines and borders.
	// It gets the line's number, from 1, and its text as the file has it, of which there may be only the first 64 KiB.
	// An error from Skip ends the reading, and is returned as it is.
	Skip func(line int, text string) error
}

func (reader Reader) checkMarks() error {
	queen, blocked, free := strings.ToLower(reader.Queen), strings.ToLower(reader.Blocked), strings.ToLower(reader.Free)
	isShared := strings.ContainsAny(queen, blocked+free) || strings.ContainsAny(blocked, free)
	if isShared || strings.ContainsAny(queen+blocked+free, " \t\n,;|\"'`[](){}23456789") {
		return fmt.Errorf("%w: a mark has one meaning, and is no separator, bracket or digit above 1", ErrInvalid)
	}
	return nil
}

// A ParseError is a fault or a doubt at one line of a text. Find it with [errors.As].
type ParseError struct {
	Line    int      // from 1
	Err     error    // the cause, which names the line; unless it is a warning, it wraps ErrInvalid or ErrTooLarge
	Choices []Reader // the settings, if any, that would settle it
}

// Error gives the cause and then the choices.
func (e *ParseError) Error() string {
	text := fmt.Sprintf("line %d cannot be read", e.Line)
	if e.Err != nil {
		text = e.Err.Error()
	}
	for i, choice := range e.Choices {
		if i == 0 {
			text += "; give " + choice.settings("the format ")
		} else {
			text += " or " + choice.settings("")
		}
	}
	return text
}

// settings names the fields that are set, with the given words before the format.
func (reader Reader) settings(beforeFormat string) string {
	var set []string
	add := func(isSet bool, setting string) {
		if isSet {
			set = append(set, setting)
		}
	}
	add(reader.Format != FormatAuto, beforeFormat+reader.Format.String())
	add(reader.Queen != "", fmt.Sprintf("Queen %q", reader.Queen))
	add(reader.Blocked != "", fmt.Sprintf("Blocked %q", reader.Blocked))
	add(reader.Free != "", fmt.Sprintf("Free %q", reader.Free))
	add(reader.Header, "Header true")
	add(reader.Labelled, "Labelled true")
	return strings.Join(set, " and ")
}

// Unwrap returns the cause.
func (e *ParseError) Unwrap() error { return e.Err }

// A textFault holds the facts of a ParseError, and is its cause.
type textFault struct {
	kind    error // ErrInvalid or ErrTooLarge; nil for a warning or a verdict
	line    int
	cause   string // which goes on from "line 3"
	quote   string // of that line, or ""
	advice  string // what to do, if the choices are not all that there is to say
	choices []Reader
	flaw    error  // a Conflict or an ErrEmptyRow, if the text is a board that is no solution on any reading
	proof   string // which leads from the cause to the flaw in a verdict, unless the cause names it
}

func (f *textFault) Error() string {
	switch {
	case f.kind != nil:
		text := fmt.Sprintf("%v: line %d%s", f.kind, f.line, f.cause)
		if f.quote != "" {
			text += " (" + f.quote + ")"
		}
		if f.advice != "" {
			text += "; " + f.advice
		}
		return text
	case f.flaw != nil && f.proof != "":
		return fmt.Sprintf("line %d%s%s%v", f.line, f.cause, f.proof, f.flaw)
	}
	return fmt.Sprintf("line %d%s", f.line, f.cause)
}

func (f *textFault) advise(advice string) *textFault {
	f.advice = advice
	return f
}

func (f *textFault) Unwrap() error { return cmp.Or(f.kind, f.flaw) }

func (f *textFault) export() *ParseError { return &ParseError{f.line, f, f.choices} }

// verdict returns a fault that has a flaw as the verdict on one board.
func (f *textFault) verdict() *ParseError {
	return (&textFault{line: f.line, cause: f.cause, flaw: f.flaw, proof: f.proof}).export()
}

func invalidText(line int, cause string, choices ...Reader) *textFault {
	return &textFault{kind: ErrInvalid, line: line, cause: cause, choices: choices}
}

func oversizeText(line int, unit string, limit int) *textFault {
	return &textFault{kind: ErrTooLarge, line: line, cause: fmt.Sprintf(" goes past the limit of %d %s", limit, unit)}
}

func invalidTextf(line int, format string, args ...any) *textFault {
	return invalidText(line, fmt.Sprintf(format, args...))
}

func textError(line int, format string, args ...any) error {
	return invalidTextf(line, format, args...).export()
}

func textTooLarge(line int, unit string, limit int) error {
	return oversizeText(line, unit, limit).export()
}
