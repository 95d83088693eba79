package nqueens

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A draft is a board being filled, in memory that grows with n and the blocked squares.
// Once its meter has an error, its loops end early and their results mean nothing.
type draft struct {
	*workMeter
	n        int
	board    Board               // a row's entry counts only once the row is filled
	fixed    int                 // the number of queens placed for good
	filled   bitset              // the rows that hold one of those
	taken    bitset              // the other lines that hold a queen, by lineIndexes
	blocked  map[[2]int32]uint64 // by wordOf: a bit a column
	hasBlock bitset              // the rows and columns that appear in blocked; spares most look-ups
	seed     *rand.PCG           // nil, unless the caller has a say in which solution is found
}

// newSource returns the random numbers for one method. With no seed they are the same each time, and any would do.
func (d *draft) newSource() *rand.PCG {
	if d.seed == nil {
		return rand.NewPCG(1848, 1850)
	}
	return rand.NewPCG(d.seed.Uint64(), d.seed.Uint64())
}

func blankDraft(ctx context.Context, n int) *draft {
	// The sets have room for a window at their last member.
	filled, taken := newBitset(n+64), newBitset(5*n+64)
	return &draft{workMeter: &workMeter{ctx: ctx}, n: n, board: make(Board, n), filled: filled, taken: taken}
}

// newDraft sets out a problem of up to limit rows. Given queens that clash
// make an error that wraps ErrNoSolution and the Conflict.
func newDraft(ctx context.Context, p Problem, limit int) (*draft, error) {
	if err := p.validateUpTo(limit); err != nil {
		return nil, err
	}
	if err := pollContext(ctx); err != nil {
		return nil, err
	}
	d := blankDraft(ctx, p.N)
	for _, q := range p.Queens {
		if !d.spend(1) {
			return nil, d.err
		}
		if d.isFree(q.Row, q.Col) {
			d.fix(q)
		} else if !d.holds(q) {
			return nil, d.clash(q, p.Queens)
		}
	}
	blocked, hasBlock := map[[2]int32]uint64{}, newBitset(2*p.N)
	for _, s := range p.Blocked {
		if !d.spend(1) {
			return nil, d.err
		}
		if d.isFree(s.Row, s.Col) {
			blocked[wordOf(s.Row, s.Col)] |= 1 << (s.Col & 63)
			hasBlock.add(s.Row)
			hasBlock.add(p.N + s.Col)
		} else if d.holds(s) {
			return nil, fmt.Errorf("%w: %w", ErrNoSolution, Conflict{A: s, B: s})
		}
	}
	if len(blocked) > 0 {
		d.blocked, d.hasBlock = blocked, hasBlock
	}
	return d, nil
}

// draftOfMasks sets out the board that has the given allowed squares, a bit a column for each row.
func draftOfMasks(ctx context.Context, allowed []uint64) *draft {
	d := blankDraft(ctx, len(allowed))
	d.blocked = make(map[[2]int32]uint64, d.n)
	d.hasBlock = bitset{math.MaxUint64, math.MaxUint64} // every row and column
	for row, squares := range allowed {
		d.blocked[wordOf(row, 0)] = ^squares
		col := bits.TrailingZeros64(squares)
		if bits.OnesCount64(squares) == 1 && d.isFree(row, col) {
			d.fix(Square{row, col})
		}
	}
	return d
}

// clash names the conflict of q with the nearest queen that attacks her: on a tie, the one listed first.
func (d *draft) clash(q Square, queens []Square) error {
	distance := func(s Square) int { return max(s.Row-q.Row, q.Row-s.Row, s.Col-q.Col, q.Col-s.Col) }
	nearest := q
	for _, other := range queens {
		if !d.spend(1) {
			return d.err
		}
		isNearer := nearest == q || distance(other) < distance(nearest)
		if isNearer && other != q && q.LineTo(other) != "" {
			nearest = other
		}
	}
	// Conflicts sorts its queens and cannot be cancelled, so it gets only these two.
	pair := Problem{N: d.n, Queens: []Square{q, nearest}}
	return fmt.Errorf("%w: %w", ErrNoSolution, slices.Collect(pair.Conflicts())[0])
}

// fix places a queen for good.
func (d *draft) fix(q Square) {
	d.board[q.Row] = q.Col
	d.fixed++
	d.filled.add(q.Row)
	for _, line := range lineIndexes(d.n, q.Row, q.Col) {
		d.taken.add(line)
	}
}

// forkWith returns a draft that has some more queens. It shares d's board, and changes only the open rows of that.
func (d *draft) forkWith(queens []Square) *draft {
	fork := *d
	fork.filled, fork.taken = slices.Clone(d.filled), slices.Clone(d.taken)
	for i := 0; i < len(queens) && d.spend(1); i++ {
		fork.fix(queens[i])
	}
	return &fork
}

// with returns a copy of the board, with some more queens.
func (d *draft) with(queens []Square) Board {
	b := slices.Clone(d.board)
	for _, q := range queens {
		b[q.Row] = q.Col
	}
	return b
}

func (d *draft) openRows() int { return d.n - d.fixed }

func (d *draft) holds(q Square) bool { return d.filled.has(q.Row) && d.board[q.Row] == q.Col }

func (d *draft) isFree(row, col int) bool {
	return !d.filled.has(row) && !d.taken.has(col) && d.fits(row, col)
}

// fits is isFree for a row and a column that are known to be open.
func (d *draft) fits(row, col int) bool {
	lines := lineIndexes(d.n, row, col)
	return !d.taken.has(lines[1]) && !d.taken.has(lines[2]) && (d.blocked == nil || !d.isBlocked(row, col))
}

func (d *draft) isBlocked(row, col int) bool {
	return d.hasBlock.has(row) && d.hasBlock.has(d.n+col) && d.blocked[wordOf(row, col)]>>(col&63)&1 != 0
}

// wordOf names the run of 64 squares that holds a square.
func wordOf(row, col int) [2]int32 { return [2]int32{int32(row), int32(col >> 6)} }

// openLines lists the rows and the columns that have no queen; there are as many of each.
func (d *draft) openLines() (rows, cols []int) {
	rows, cols = make([]int, 0, d.openRows()), make([]int, 0, d.openRows())
	for i := 0; i < d.n && d.spend(1); i++ {
		if !d.filled.has(i) {
			rows = append(rows, i)
		}
		if !d.taken.has(i) {
			cols = append(cols, i)
		}
	}
	return rows, cols
}
