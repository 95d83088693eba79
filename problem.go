package nqueens

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A Square is a place on the board. Both numbers count from 0, and row 0 is on top.
type Square struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// String returns the square as "(row, col)".
func (s Square) String() string { return fmt.Sprintf("(%d, %d)", s.Row, s.Col) }

// compareSquares orders squares as one reads: by row, and then by column.
func compareSquares(a, b Square) int {
	return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col))
}

// MaxSize is the largest n of any [Problem].
const MaxSize = 100_000_000

// A Problem asks for N queens on an N×N board; Problem{N: 8} is the classic puzzle.
//
// A square listed twice counts once. Given queens that attack each other, or
// stand on a blocked square, make a valid problem that has no solution.
type Problem struct {
	N       int      `json:"n"`
	Queens  []Square `json:"queens,omitempty"`  // already placed
	Blocked []Square `json:"blocked,omitempty"` // take no queen, and stop no attack
}

// String describes p on one line, as in "n = 8; queens (3, 3), (4, 1); blocked (0, 0)".
func (p Problem) String() string {
	text := fmt.Appendf(nil, "n = %d", p.N)
	list := func(before string, squares []Square) {
		for _, s := range squares {
			text = fmt.Append(text, before, s)
			before = ", "
		}
	}
	list("; queens ", p.Queens)
	list("; blocked ", p.Blocked)
	return string(text)
}

// IsPuzzle reports whether p has a given queen or a blocked square, and so is more than an empty board.
func (p Problem) IsPuzzle() bool { return len(p.Queens)+len(p.Blocked) > 0 }

// Validate returns an error that wraps [ErrInvalid] if N is negative or a square
// is off the board, or [ErrTooLarge] if N is above [MaxSize].
func (p Problem) Validate() error { return p.validateUpTo(MaxSize) }

func (p Problem) validateUpTo(limit int) error {
	if err := checkSize(p.N, limit); err != nil {
		return err
	}
	if err := p.checkSquares("queen", p.Queens); err != nil {
		return err
	}
	return p.checkSquares("blocked square", p.Blocked)
}

func (p Problem) checkSquares(kind string, squares []Square) error {
	for _, s := range squares {
		if p.isOffBoard(s) {
			return fmt.Errorf("%w: %s %v is off the %d×%d board", ErrInvalid, kind, s, p.N, p.N)
		}
	}
	return nil
}

func (p Problem) isOffBoard(s Square) bool { return min(s.Row, s.Col) < 0 || max(s.Row, s.Col) >= p.N }

// inReadingOrder returns a sorted copy of those squares that are on the board, with each once.
func (p Problem) inReadingOrder(squares []Square) []Square {
	squares = slices.DeleteFunc(slices.Clone(squares), p.isOffBoard)
	slices.SortFunc(squares, compareSquares)
	return slices.Compact(squares)
}

// maxOpen is the largest n for Open, whose table then takes 100 MB.
const maxOpen = 10_000

// Open returns, by row and then column, whether a square may hold a queen: it is not blocked, and no
// given queen attacks it. In a given queen's row only her own square is open, and not even that if she
// is in a [Conflict]. So a [Solver] that fills every row from the open squares has kept to the problem.
//
// The table takes n² bytes, and is the caller's. The error wraps [ErrTooLarge] if n is above 10,000,
// and is otherwise that of [Problem.Validate].
func (p Problem) Open() ([][]bool, error) {
	if err := p.validateUpTo(maxOpen); err != nil {
		return nil, err
	}
	filled, taken := newBitset(p.N), newBitset(5*p.N)
	for _, q := range p.Queens {
		filled.add(q.Row)
		for _, line := range lineIndexes(p.N, q.Row, q.Col) {
			taken.add(line)
		}
	}
	open := make([][]bool, p.N)
	for row := range open {
		open[row] = make([]bool, p.N)
		for col := range open[row] {
			lines := lineIndexes(p.N, row, col)
			open[row][col] = !filled.has(row) && !slices.ContainsFunc(lines[:], taken.has)
		}
	}
	for _, q := range p.Queens {
		open[q.Row][q.Col] = true
	}
	for c := range p.Conflicts() {
		open[c.A.Row][c.A.Col] = false
		open[c.B.Row][c.B.Col] = false
	}
	for _, s := range p.Blocked {
		open[s.Row][s.Col] = false
	}
	return open, nil
}

// Check returns nil if b is a solution of p, and otherwise says why it is not, in linear time.
//
// A problem that is not valid gives the error of [Problem.Validate]. The error wraps [ErrInvalid] if b
// is nil, is of another size, or has a column out of range. Failing that, it is a [Conflict] if two queens
// attack each other or one is on a blocked square; or a [MissingQueenError] if b lacks a given queen;
// or, if the only fault is that b is not full, it wraps [ErrEmptyRow].
func (p Problem) Check(b Board) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if b != nil && len(b) != p.N {
		return fmt.Errorf("%w: the board has %d rows, and n = %d", ErrInvalid, len(b), p.N)
	}
	fault := b.Validate()
	if fault != nil && !errors.Is(fault, ErrEmptyRow) {
		return fault
	}
	for _, s := range p.Blocked {
		if b[s.Row] == s.Col {
			return Conflict{A: s, B: s}
		}
	}
	for _, q := range p.Queens {
		if b[q.Row] != q.Col {
			return MissingQueenError{q}
		}
	}
	return fault
}

// A MissingQueenError is how [Problem.Check] names a given queen that a board lacks.
type MissingQueenError struct{ Square Square }

// Error names her square.
func (e MissingQueenError) Error() string {
	return fmt.Sprintf("the given queen on %v is missing", e.Square)
}
