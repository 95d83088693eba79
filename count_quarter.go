package nqueens

import (
	"math/bits"
	"slices"
)

// A quarter is the squares with a given parity of row and of column: a board of half the size.
// It lists the ways to fill a set of its columns and any one of some sets of its rows.
type quarter struct {
	n                    int
	rowParity, colParity int
	height, width        int
	flipRows, flipCols   uint32   // turn a lineSet's mask into the lines of this colour
	allowed              []uint32 // by column: its allowed rows

	// Both are indexed by a mask of rows.
	nextRows []uint16 // the rows that lead on towards a wanted set
	rowSet   []uint8  // which wanted set it is

	level, nextLevel []placement
}

// A placement is some queens of a quarter, on a set of columns that the context tells.
type placement struct {
	diagonals uint64 // see diagonalsOf
	rows      uint64 // the mask of rows, then from bit 16 each queen's row in 4 bits, last column first
}

func newQuarter(p *plan, rowParity, colParity int) *quarter {
	q := &quarter{n: p.n, rowParity: rowParity, colParity: colParity, height: p.lines(rowParity), width: p.lines(colParity)}
	if rowParity != colParity {
		q.flipRows, q.flipCols = 1<<q.height-1, 1<<q.width-1
	}
	q.allowed = make([]uint32, q.width)
	for col := range q.width {
		for row := range q.height {
			q.allowed[col] |= uint32(p.allowed[2*row+rowParity]>>(2*col+colParity)&1) << row
		}
	}
	q.nextRows, q.rowSet = make([]uint16, 1<<q.height), make([]uint8, 1<<q.height)
	return q
}

// diagonalsOf returns the bit numbers of the two diagonals through a square: one
// in each half of a word, with the longest in the middle of that half.
// The two quarters of a colour agree on them. One row down, each is one more.
func (q *quarter) diagonalsOf(row, col int) (diag, anti uint) {
	row, col = 2*row+q.rowParity, 2*col+q.colParity
	return uint(row-col+32) / 2, 32 + uint(row+col-q.n+33)/2
}

// wantRows chooses the row sets, at most 256, that later placements may fill.
func (q *quarter) wantRows(sets []lineSet) {
	clear(q.nextRows)
	for i, s := range sets {
		rows := s.mask ^ q.flipRows
		q.rowSet[rows] = uint8(i)
		for missing := rows; missing != 0; missing = (missing - 1) & rows {
			q.nextRows[rows^missing] |= uint16(missing)
		}
	}
}

// placements returns every way to fill the columns and a wanted row set.
// The result is good until the next call.
func (q *quarter) placements(columns lineSet) []placement {
	q.level = append(q.level[:0], placement{})
	for cols := columns.mask ^ q.flipCols; cols != 0; cols &= cols - 1 {
		q.nextLevel = q.extend(q.nextLevel[:0], q.level, bits.TrailingZeros32(cols))
		q.level, q.nextLevel = q.nextLevel, q.level
	}
	return q.level
}

// extend appends each way to add a queen in col to one of the placements.
func (q *quarter) extend(longer, placements []placement, col int) []placement {
	diag, anti := q.diagonalsOf(0, col)
	diag, anti = diag&63, anti&63
	allowed, topQueen := uint64(q.allowed[col]), uint64(1)<<diag|1<<anti
	for _, p := range placements {
		longer = slices.Grow(longer, 16)
		rows := p.rows & 0xffff
		safe := uint64(q.nextRows[rows]) & allowed &^ (p.diagonals>>diag | p.diagonals>>anti)
		for rows |= (p.rows - rows) << 4; safe != 0; safe &= safe - 1 {
			row, bit := bits.TrailingZeros64(safe), safe&-safe
			longer = append(longer, placement{p.diagonals | topQueen*bit, rows | bit | uint64(row)<<16})
		}
	}
	return longer
}

// setOf returns the index of the wanted row set that p fills.
func (q *quarter) setOf(p placement) int { return int(q.rowSet[uint16(p.rows)]) }
