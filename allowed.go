package nqueens

// The searches of boards with up to 64 rows keep their allowed squares as one word for each row,
// with a bit for each column. This file makes and narrows those words.

import "slices"

// allowedSquares returns, for each row of a valid problem of up to 64 rows, a bit
// for each column that is neither blocked nor attacked by a given queen.
// A given queen's own row keeps her square alone, and nothing if she is in conflict.
func (p Problem) allowedSquares() []uint64 {
	allowed := emptySquares(p.N)
	for _, s := range p.Blocked {
		allowed[s.Row] &^= 1 << s.Col
	}
	for _, q := range p.Queens {
		placeQueen(allowed, q)
	}
	return allowed
}

// emptySquares returns the allowed squares of an empty board.
func emptySquares(n int) []uint64 { return slices.Repeat([]uint64{lowBits(n)}, n) }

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

// hasChoice reports whether a row has more than one allowed square.
func hasChoice(squares uint64) bool { return squares&(squares-1) != 0 }

func rowsWithChoice(allowed []uint64) (rows int) {
	for _, squares := range allowed {
		rows += oneIf(hasChoice(squares))
	}
	return rows
}
