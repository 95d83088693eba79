package nqueens

import "fmt"

// A Square is a place on the board. Both numbers count from 0, and row 0 is on top.
type Square struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// String returns the square as "(row, col)".
func (s Square) String() string { return fmt.Sprintf("(%d, %d)", s.Row, s.Col) }

// A Problem asks for N queens on an N×N board; Problem{N: 8} is the classic puzzle.
//
// A square listed twice counts once. Given queens that attack each other, or
// stand on a blocked square, make a valid problem that has no solution.
type Problem struct {
	N       int      `json:"n"`
	Queens  []Square `json:"queens,omitempty"`  // already placed
	Blocked []Square `json:"blocked,omitempty"` // take no queen, and stop no attack
}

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
		if uint(s.Row) >= uint(p.N) || uint(s.Col) >= uint(p.N) {
			return fmt.Errorf("%w: %s %v is off the %d×%d board", ErrInvalid, kind, s, p.N, p.N)
		}
	}
	return nil
}

// allowedSquares returns, for each row of a valid problem of up to 64 rows, a bit
// for each column that is neither blocked nor attacked by a given queen.
// A given queen's own row keeps her square alone, and nothing if she is in conflict.
func (p Problem) allowedSquares() []uint64 {
	allowed := make([]uint64, p.N)
	for row := range allowed {
		allowed[row] = lowBits(p.N)
	}
	for _, s := range p.Blocked {
		allowed[s.Row] &^= 1 << s.Col
	}
	for _, q := range p.Queens {
		placeQueen(allowed, q)
	}
	return allowed
}

// placeQueen narrows allowed to the squares that go with a queen on q.
func placeQueen(allowed []uint64, q Square) {
	queen := uint64(1) << q.Col
	for row := range allowed {
		if distance := max(row-q.Row, q.Row-row); distance == 0 {
			allowed[row] &= queen
		} else {
			allowed[row] &^= queen | queen<<distance | queen>>distance
		}
	}
}

// hasDeadLine reports whether some row or column has no allowed square.
func hasDeadLine(allowed []uint64) bool {
	var columns uint64
	for _, squares := range allowed {
		if squares == 0 {
			return true
		}
		columns |= squares
	}
	return columns != lowBits(len(allowed))
}
