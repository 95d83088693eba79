package nqueens

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
)

const (
	maxRowSets       = 64 // that a quarter can want at once
	maxQuarterQueens = 12 // what a placement has room for; fitsDiagonals allows no more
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

	rowSets int // how many are wanted
	queens  int // in each placement

	levels [maxQuarterQueens][]placement // scratch space, by columns left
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

// wantRows chooses the row sets, at most maxRowSets, that later placements may fill.
func (q *quarter) wantRows(sets []lineSet) {
	clear(q.nextRows)
	q.rowSets, q.queens = len(sets), bits.OnesCount32(sets[0].mask^q.flipRows)
	for i, s := range sets {
		rows := s.mask ^ q.flipRows
		q.rowSet[rows] = uint8(i)
		for missing := rows; missing != 0; missing = (missing - 1) & rows {
			q.nextRows[rows^missing] |= uint16(missing)
		}
	}
}

// placements lends use every way to fill the columns and a wanted row set, some thousands at a time.
func (q *quarter) placements(ctx context.Context, columns lineSet, use func([]placement) error) error {
	return q.fill(ctx, []placement{{}}, columns.mask^q.flipCols, use)
}

func (q *quarter) fill(ctx context.Context, begun []placement, cols uint32, use func([]placement) error) error {
	if cols == 0 {
		return cmp.Or(ctx.Err(), use(begun))
	}
	level := &q.levels[bits.OnesCount32(cols)-1]
	for some := range slices.Chunk(begun, 4096) {
		*level = q.extend((*level)[:0], some, bits.TrailingZeros32(cols))
		if err := q.fill(ctx, *level, cols&(cols-1), use); err != nil {
			return err
		}
	}
	return nil
}

// extend appends each way to add a queen in col to one of the placements.
// Writing two a time with no branch, needed or not, gained only 5%.
func (q *quarter) extend(longer, placements []placement, col int) []placement {
	diag, anti := q.diagonalsOf(0, col)
	allowed, topQueen := uint64(q.allowed[col]), uint64(1)<<diag|1<<anti
	for _, p := range placements {
		rows := p.rows & 0xffff
		safe := uint64(q.nextRows[rows]) & allowed &^ (p.diagonals>>(diag&63) | p.diagonals>>(anti&63))
		for rows |= (p.rows - rows) << 4; safe != 0; safe &= safe - 1 {
			row, bit := bits.TrailingZeros64(safe), safe&-safe
			longer = append(longer, placement{p.diagonals | topQueen*bit, rows | bit | uint64(row)<<16})
		}
	}
	return longer
}

// setOf returns the index of the wanted row set that p fills.
func (q *quarter) setOf(p placement) int { return int(q.rowSet[uint16(p.rows)] % maxRowSets) }
