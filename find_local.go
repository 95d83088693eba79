package nqueens

// Local search, after Sosič and Gu: deal the open columns to the open rows so
// that few queens share a diagonal, then swap columns until none does.
//
// A queen that fits nowhere when dealt is a stray: she holds a column, but no
// diagonals. The others never attack each other, so one bit a line is all the
// state, and a board with no strays is a solution. Dealing takes O(n) time and
// leaves few strays, each mended in some tens of swaps on a loose board.

import (
	"math/bits"
	"math/rand/v2"
)

// basePatience is the number of fruitless swaps in a row that a loose board hardly ever needs.
func basePatience(openRows int) int { return 64 * min(openRows, 1024) }

// A swapper is one attempt to fill a draft by local search.
type swapper struct {
	*draft
	source  *rand.PCG
	rows    []int  // the open rows; nil if all are
	strays  []int  // the rows of the strays, and some that no longer are
	isStray bitset // by row

	patience  int // the fruitless swaps in a row that it takes to stall
	fruitless int
	fewest    int // strays so far
}

// dealAround starts an attempt to finish the board with some more queens fixed.
func (d *draft) dealAround(queens []Square, source *rand.PCG, patience int) *swapper {
	s := &swapper{draft: d.forkWith(queens), source: source, patience: patience}
	if s.openRows() > 0 {
		rows, cols := s.openLines()
		s.rows = rows
		s.dealAll(cols)
	}
	return s
}

// dealAll gives cols to the open rows. If all rows are open, cols may be the board itself.
func (s *swapper) dealAll(cols []int) {
	s.isStray = newBitset(s.n)
	s.shuffle(cols)
	for top := 0; top < s.n && s.spend(1); top += 64 {
		cols = s.deal(top, cols)
	}
	s.fewest = len(s.strays)
}

// shuffle draws a batch of places before it swaps any, so that their cache misses overlap.
func (s *swapper) shuffle(cols []int) {
	var places [256]int
	for start := 0; start < len(cols) && s.spend(len(places)); start += len(places) {
		batch := cols[start:min(start+len(places), len(cols))]
		for i := range batch {
			places[i] = s.below(start + i + 1)
		}
		for i, j := range places[:len(batch)] {
			batch[i], cols[j] = cols[j], batch[i]
		}
	}
}

// below returns a random number under n. Its bias, less than n/2⁶⁴, is not worth a branch.
func (s *swapper) below(n int) int {
	high, _ := bits.Mul64(s.source.Uint64(), uint64(n))
	return int(high)
}

// deal gives the first of cols to the open rows among the 64 from top, and returns the rest.
//
// Going down a column, the diagonals have consecutive numbers, so two loads test
// all 64 rows.
func (s *swapper) deal(top int, cols []int) []int {
	const maxMisses = 64
	var dealt [64]int // held back, as cols may be the board
	rows := lowBits(min(64, s.n-top)) &^ s.filled.window(top)
	for open, misses := rows, 0; open != 0 && s.spend(1); {
		col := cols[0]
		lines := lineIndexes(s.n, top, col)
		safe := open &^ (s.taken.window(lines[1]) | s.taken.window(lines[2]))
		if s.blocked != nil {
			safe = s.skipBlocked(top, col, safe)
		}
		i := bits.TrailingZeros64(safe)
		switch {
		case safe != 0:
			s.taken.add(lines[1] + i)
			s.taken.add(lines[2] + i)
		case misses < min(maxMisses, len(cols)):
			misses++
			other := s.below(len(cols))
			cols[0], cols[other] = cols[other], col
			continue
		default:
			i = bits.TrailingZeros64(open)
			s.unsettle(top + i)
		}
		dealt[i&63] = col
		cols, misses = cols[1:], 0
		open &^= 1 << (i & 63)
	}
	for ; rows != 0; rows &= rows - 1 {
		i := bits.TrailingZeros64(rows)
		s.board[top+i] = dealt[i&63]
	}
	return cols
}

// skipBlocked drops the first of some rows, a bit for each from top, for as long as they are blocked at col.
func (s *swapper) skipBlocked(top, col int, rows uint64) uint64 {
	for rows != 0 && s.spend(1) && s.isBlocked(top+bits.TrailingZeros64(rows), col) {
		rows &= rows - 1
	}
	return rows
}

func (s *swapper) hasStalled() bool { return s.fruitless > s.patience }

// mend swaps the columns of a stray and a random queen whenever one of the two then fits.
// The strays never grow in number, and one that cannot settle wanders until she can.
// It reports whether the board is a solution. If not, it can go on later, unless it has stalled.
func (s *swapper) mend(limit budget) bool {
	for work := s.allow(limit); len(s.strays) > 0 && work.lasts(); {
		last := len(s.strays) - 1
		a := s.strays[last]
		if !s.isStray.has(a) {
			s.strays = s.strays[:last]
			continue
		}
		if last < s.fewest {
			s.fewest, s.fruitless = last, 0
		}
		s.fruitless++
		if s.hasStalled() || !s.spend(1) {
			return false
		}
		b := s.randomRow()
		helps := a != b && (s.fits(a, s.board[b]) || s.fits(b, s.board[a]))
		if !helps {
			continue
		}
		s.strays = s.strays[:last]
		if !s.isStray.has(b) {
			lines := lineIndexes(s.n, b, s.board[b])
			s.taken.remove(lines[1])
			s.taken.remove(lines[2])
		}
		s.board[a], s.board[b] = s.board[b], s.board[a]
		s.settle(a)
		s.settle(b)
	}
	return len(s.strays) == 0 && s.err == nil
}

func (s *swapper) randomRow() int {
	if s.rows == nil {
		return s.below(s.n)
	}
	return s.rows[s.below(len(s.rows))]
}

// settle gives a row's queen her diagonals if she fits, and otherwise lists her as a stray.
func (s *swapper) settle(row int) {
	if !s.fits(row, s.board[row]) {
		s.unsettle(row)
		return
	}
	lines := lineIndexes(s.n, row, s.board[row])
	s.taken.add(lines[1])
	s.taken.add(lines[2])
	s.isStray.remove(row)
}

func (s *swapper) unsettle(row int) {
	s.strays = append(s.strays, row)
	s.isStray.add(row)
}
