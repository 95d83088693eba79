package nqueens

import (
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
	FormatSVG                     // a picture, which cannot be read
)

var formatNames = [...]string{"auto", "grid", "spaced", "unicode", "list", "list1", "json", "algebraic", "fen", "svg"}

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
		return fmt.Errorf("%w: unknown format %q; the formats are %s", ErrInvalid, name, strings.Join(formatNames[:], ", "))
	}
	*f = Format(i)
	return nil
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
