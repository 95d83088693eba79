package nqueens

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"
)

// This file cuts a count into units. Checkpoint files store the units' numbers
// and sums, so nothing here may change; docs/checkpoint-format.md states it as mathematics.

const (
	stripSize   = 16 // even-row sets in a strip
	weightScale = 3  // a weight can be 4/3, so sums are kept threefold
	noKey       = -1 // the key of a set that symmetry does not compare
)

// The colours of the squares: the parity of row + col.
const (
	dark = iota
	light
)

// A lineSet says which of the even, or odd, rows or columns hold dark queens.
type lineSet struct {
	mask   uint32 // bit i is line 2i, or 2i+1
	key    int32  // the same for sets that the board's symmetries exchange
	factor uint64 // its share of a split's weight
}

// A strip is a run of even-row sets, with all the sets that can complete a split
// with one of them. Each list is in order of key. A unit is a strip's splits
// with one of its odd-row sets.
type strip struct {
	evenRows, oddRows, evenCols, oddCols []lineSet
	firstUnit                            int
}

// A plan lists the units of a problem.
type plan struct {
	n       int
	allowed []uint64
	plain   bool // no square is ruled out, so the board has its symmetries
	strips  []strip
	units   int
}

func newPlan(allowed []uint64) *plan {
	n := len(allowed)
	p := &plan{n: n, allowed: allowed, plain: isPlain(allowed)}
	for size := n % 2; size <= p.lines(0); size++ {
		if fitsDiagonals(n, 2*size-n%2) {
			p.addStrips(size)
		}
	}
	return p
}

func isPlain(allowed []uint64) bool {
	return len(allowed) > 0 && slices.Min(allowed) == lowBits(len(allowed))
}

// lines returns the number of rows, or columns, of a parity.
func (p *plan) lines(parity int) int { return (p.n + 1 - parity) / 2 }

// fitsDiagonals reports whether a solution can have so many dark queens.
// Number the diagonals from the centre: in any solution the squares of the queens'
// numbers sum to n(n²-1)/3, and too many queens of one colour must exceed that.
func fitsDiagonals(n, darkQueens int) bool {
	least := func(queens, parity int) (sum int) {
		for i := range queens { // 0, ±2, ±4, ... or ±1, ±3, ...
			number := (i+1-parity)/2*2 + parity
			sum += number * number
		}
		return sum
	}
	lightQueens := n - darkQueens
	onDiagonals := least(darkQueens, 0) + least(lightQueens, 1)
	onAntidiagonals := least(darkQueens, 1-n%2) + least(lightQueens, n%2)
	return onDiagonals+onAntidiagonals <= n*(n*n-1)/3
}

// addStrips adds the splits with size dark queens on even rows.
func (p *plan) addStrips(size int) {
	columns := transposed(p.allowed)
	all := strip{
		evenRows: p.possibleSets(p.allowed, 0, size), oddRows: p.possibleSets(p.allowed, 1, size-p.n%2),
		evenCols: p.possibleSets(columns, 0, size), oddCols: p.possibleSets(columns, 1, size-p.n%2),
	}
	switch {
	case !p.plain:
		all.evenRows = reweigh(all.evenRows, func(s uint32) (int32, uint64) { return 0, weightScale })
	case p.n%2 == 0:
		all.weighEven(p.lines(0))
	default:
		all.weighOdd(p.lines(0))
	}
	for rows := range slices.Chunk(all.evenRows, stripSize) {
		end := rows[len(rows)-1].key + 1
		s := strip{
			evenRows: rows, oddRows: keysBelow(all.oddRows, end),
			evenCols: keysBelow(all.evenCols, end), oddCols: keysBelow(all.oddCols, end),
			firstUnit: p.units,
		}
		p.strips = append(p.strips, s)
		p.units += len(s.oddRows)
	}
}

// possibleSets lists the sets of size lines of a parity in which each line has an
// allowed dark square, and each line left out an allowed light one.
func (p *plan) possibleSets(allowed []uint64, parity, size int) []lineSet {
	var noDark, noLight uint32
	for i := range p.lines(parity) {
		line := 2*i + parity
		if allowed[line]&colourMask(line, dark) == 0 {
			noDark |= 1 << i
		}
		if allowed[line]&colourMask(line, light) == 0 {
			noLight |= 1 << i
		}
	}
	var sets []lineSet
	for mask := range uint32(1) << p.lines(parity) {
		isPossible := mask&noDark == 0 && noLight&^mask == 0
		if isPossible && bits.OnesCount32(mask) == size {
			sets = append(sets, lineSet{mask, noKey, 1})
		}
	}
	return sets
}

// weighEven keeps one split in eight of an even board. A mirror swaps the colours,
// so dark may be taken to be the fuller one. The other symmetries exchange the four
// sets, so the even rows may be taken to have the greatest key.
func (s *strip) weighEven(lines int) {
	rest := func(mask uint32) uint32 { return mask ^ (1<<lines - 1) }
	even := func(mask uint32) (int32, uint64) { return int32(min(mask, rest(mask))), 1 }
	odd := func(mask uint32) (int32, uint64) { return even(reversed(mask, lines)) }
	s.evenRows = reweigh(s.evenRows, func(mask uint32) (int32, uint64) {
		key, _ := even(mask)
		excess := 2*bits.OnesCount32(mask) - lines
		mirrorIsKept := excess < 0 || excess == 0 && mask > rest(mask)
		if mirrorIsKept {
			return key, 0
		}
		return key, 8 * weightScale
	})
	s.oddRows = reweigh(s.oddRows, odd)
	s.evenCols = reweigh(s.evenCols, even)
	s.oddCols = reweigh(s.oddCols, odd)
}

// weighOdd keeps about one split in eight of an odd board. The two mirrors reverse
// the even rows or the even columns, and transposing exchanges them.
func (s *strip) weighOdd(lines int) {
	halve := func(scale uint64) func(uint32) (int32, uint64) {
		return func(mask uint32) (int32, uint64) { // 2, 1 or 0 as it is below, at or above its reverse
			return int32(mask), scale * uint64(1-cmp.Compare(mask, reversed(mask, lines)))
		}
	}
	s.evenRows = reweigh(s.evenRows, halve(2*weightScale))
	s.evenCols = reweigh(s.evenCols, halve(1))
}

// weight returns weightScale times the number of splits that this one stands for:
// none unless its even rows have the greatest key, and less for each tie.
func weight(evenRows, oddRows, evenCols, oddCols lineSet) uint64 {
	key, whole := evenRows.key, evenRows.factor*evenCols.factor
	switch rival := max(oddRows.key, evenCols.key, oddCols.key); {
	case rival > key:
		return 0
	case rival < key:
		return whole
	}
	ties := oneIf(oddRows.key == key) + oneIf(evenCols.key == key) + oneIf(oddCols.key == key)
	return whole / uint64(1+ties)
}

// reweigh gives each set its key and factor, drops those of factor 0, and sorts by key, then mask.
func reweigh(sets []lineSet, weigh func(mask uint32) (key int32, factor uint64)) []lineSet {
	for i, s := range sets {
		sets[i].key, sets[i].factor = weigh(s.mask)
	}
	sets = slices.DeleteFunc(sets, func(s lineSet) bool { return s.factor == 0 })
	slices.SortFunc(sets, func(a, b lineSet) int {
		return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.mask, b.mask))
	})
	return sets
}

func keysBelow(sets []lineSet, end int32) []lineSet {
	return sets[:sort.Search(len(sets), func(i int) bool { return sets[i].key >= end })]
}

func reversed(mask uint32, width int) uint32 { return bits.Reverse32(mask) >> (32 - width) }

// colourMask returns the squares of a row, or column, that have a colour.
func colourMask(line, colour int) uint64 { return 0x5555555555555555 << ((line + colour) & 1) }

// transposed turns masks of columns by row into masks of rows by column.
func transposed(rows []uint64) []uint64 {
	columns := make([]uint64, len(rows))
	for row, squares := range rows {
		for col := range columns {
			columns[col] |= squares >> col & 1 << row
		}
	}
	return columns
}
