package nqueens

// The lister finds solutions far faster than backtracking does, but in no order. This file puts them in order.
// A solution with up to 16 rows to fill packs into a key: one word, whose order as a number is the order wanted.
// So the default solver has the keys of a branch listed, sorts them, and unpacks them as the loop goes on.
//
// A branch is a puzzle, and so has no symmetry to spare the lister work. But up to n = 16, one solution from each
// class of the empty board fits in memory. Then the keys for each square of the first row are picked from their images.

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"
)

const (
	keyBits = 4            // for each row of a key, from the top of the word down
	keyRows = 64 / keyBits // the most that a key holds
)

// A sortPolicy says when the default solver sorts. Only tests use another than defaultSortPolicy.
type sortPolicy struct {
	warmUp  uint64 // boards come from backtracking before anything is listed
	maxKeys int    // of a branch; each takes 8 bytes

	// A listing must end before the loop sees a board of it. So that a loop which stops early wastes little,
	// it may have only so many solutions for each board that the loop has taken.
	branchGrowth, classGrowth float64

	suitsBranch, suitsClasses func(allowed []uint64) bool
}

var defaultSortPolicy = sortPolicy{
	warmUp: 1024, maxKeys: 2 << 20, branchGrowth: 8, classGrowth: 160,
	suitsBranch: func(allowed []uint64) bool {
		const maxSorted = 20 // above this, a branch that fits in memory has too few solutions for its tables
		return !hasVectorSearch && len(allowed) <= maxSorted && repaysListing(allowed)
	},
	suitsClasses: func(allowed []uint64) bool {
		return !hasVectorSearch && len(allowed) >= minSplit && len(allowed) <= keyRows && isLight(allowed)
	},
}

// A sorter keeps its memory from one branch to the next.
type sorter struct {
	*sortPolicy
	lister  *lister
	buckets *keyBuckets
	keys    []uint64 // on their way into a bucket, or out of one
	radix   radixSort
}

// neverSorted is more boards than any loop takes.
const neverSorted = math.MaxUint64

// boardsBefore returns how many boards the loop must have taken before any on the allowed squares are sorted.
func (t *sorter) boardsBefore(allowed []uint64) uint64 {
	switch {
	case t.suitsClasses(allowed):
		return max(t.warmUp, uint64(guessSolutions(emptySquares(len(allowed)))/t.classGrowth))
	case t.suitsBranch(allowed):
		return t.warmUp
	}
	return neverSorted
}

// placeByClasses yields, in order, the solutions on the allowed squares that come after a board, which may be nil.
func (t *sorter) placeByClasses(s *search, allowed []uint64, after Board) {
	t.lister, t.buckets = nil, new(keyBuckets) // no branch is left that needs the old ones
	classes, err := listClasses(s.ctx, s.n)
	s.stopFor(err)
	empty := emptySquares(s.n)
	layout, filter := newKeyLayout(empty), newRowFilter(allowed, empty)
	layout.rows = layout.rows[1:] // as in appendImages
	squares := allowed[0]
	if after != nil {
		squares &^= lowBits(after[0])
	}
	for ; squares != 0 && s.poll(); squares &= squares - 1 {
		col := bits.TrailingZeros64(squares)
		layout.fixed = []Square{{0, col}}
		for group := range classes {
			t.keys = classes.appendImages(t.keys[:0], group, s.n, col)
			t.buckets.add(t.keys)
			if len(t.keys) > 0 && !s.poll() {
				return
			}
		}
		var least uint64
		if after != nil && col == after[0] {
			least = layout.pack(after) + 1
		}
		t.yieldKeys(s, layout, filter, least)
	}
}

// placeBranch yields the solutions on the allowed squares, in order, unless they are too few or too many to sort.
func (t *sorter) placeBranch(s *search, allowed []uint64) (done bool) {
	most := min(t.branchGrowth*float64(s.yielded), float64(t.maxKeys)/2) // the guess runs low
	if !t.suitsBranch(allowed) || rowsWithChoice(allowed) > keyRows || guessSolutions(allowed) > most {
		return false
	}
	layout := newKeyLayout(allowed)
	err := t.listBranch(s, allowed, layout)
	if errors.Is(err, errTooManyKeys) {
		t.buckets = new(keyBuckets)
		return false
	}
	s.stopFor(err)
	t.yieldKeys(s, layout, nil, 0)
	return true
}

var errTooManyKeys = errors.New("the branch has far more solutions than were guessed")

// listBranch fills the buckets.
func (t *sorter) listBranch(s *search, allowed []uint64, layout *keyLayout) error {
	plan, held := newPlan(allowed), 0
	if t.lister == nil {
		t.lister, t.buckets = newLister(plan), new(keyBuckets)
	}
	t.lister.reuseFor(plan)
	return t.lister.listAll(s.ctx, func(solutions []packedSolution) error {
		held += len(solutions)
		if held > t.maxKeys {
			return errTooManyKeys
		}
		t.keys = t.keys[:0]
		for _, solution := range solutions {
			solution.unpack(s.next)
			t.keys = append(t.keys, layout.pack(s.next))
		}
		t.buckets.add(t.keys)
		return nil
	})
}

// yieldKeys empties the buckets. From the least key on, it yields the boards that the filter keeps,
// in order and each once.
func (t *sorter) yieldKeys(s *search, layout *keyLayout, filter rowFilter, least uint64) {
	const belowTopByte, widestDigit = 56, 12
	for top := range 256 {
		keys := t.buckets.take(t.keys[:0], top)
		keys = t.radix.sort(keys, belowTopByte, 2, min(bits.Len(uint(len(keys)))+1, widestDigit))
		t.keys = keys
		for _, key := range keys {
			if key < least {
				continue
			}
			least = key + 1
			layout.unpack(s.next, key)
			if filter.keeps(s.next) && !s.yieldNext() {
				return
			}
		}
	}
}

// A keyLayout says how the boards of a branch are packed. A key has the rows that have a choice,
// and for each, the rank of its queen's column among the columns that those rows share.
type keyLayout struct {
	fixed []Square // the queens of the other rows
	rows  []int
	cols  [keyRows]int            // by rank
	ranks [1 << columnBits]uint64 // by column
}

// newKeyLayout needs a board with no more than keyRows that have a choice.
func newKeyLayout(allowed []uint64) *keyLayout {
	l, free := new(keyLayout), lowBits(len(allowed))
	for row, squares := range allowed {
		if hasChoice(squares) {
			l.rows = append(l.rows, row)
		} else {
			l.fixed = append(l.fixed, Square{row, bits.TrailingZeros64(squares)})
			free &^= squares
		}
	}
	for rank := range l.rows {
		col := bits.TrailingZeros64(free)
		l.cols[rank], l.ranks[col] = col, uint64(rank)
		free &= free - 1
	}
	return l
}

func (l *keyLayout) pack(b Board) (key uint64) {
	for _, row := range l.rows {
		key = key<<keyBits | l.ranks[b[row]&(len(l.ranks)-1)]
	}
	return key << (64 - keyBits*len(l.rows))
}

// unpack takes four rows at a time where it can, which halves its cost.
func (l *keyLayout) unpack(b Board, key uint64) {
	for _, queen := range l.fixed {
		b[queen.Row] = queen.Col
	}
	rows, cols := l.rows, &l.cols
	for ; len(rows) >= 4; rows, key = rows[4:], key<<(4*keyBits) {
		b[rows[0]], b[rows[1]] = cols[columnIn(key, 0)], cols[columnIn(key, 1)]
		b[rows[2]], b[rows[3]] = cols[columnIn(key, 2)], cols[columnIn(key, 3)]
	}
	for i, row := range rows {
		b[row] = cols[columnIn(key, i)]
	}
}

// A classTable has the key of at least one solution from each class of an empty board. They are grouped by how far
// the queen on each edge is from a corner, since each image of a board has one of those queens in its first row.
type classTable [1 << (4 * distanceBits)][]uint64

const distanceBits = keyBits - 1

func listClasses(ctx context.Context, n int) (*classTable, error) {
	table, layout, b := new(classTable), newKeyLayout(emptySquares(n)), make(Board, n)
	err := newLister(emptyPlan(n)).listAll(ctx, func(solutions []packedSolution) error {
		for _, solution := range solutions {
			solution.unpack(b)
			key, group := layout.pack(b), 0
			turned := transposeKey(key, n)
			for edge, at := range [...]int{b[0], b[n-1], columnIn(turned, 0), columnIn(turned, n-1)} {
				group |= min(at, n-1-at) << (distanceBits * edge)
			}
			table[group] = append(table[group], key)
		}
		return nil
	})
	for group, keys := range table {
		table[group] = slices.Clone(keys) // without the room that append left
	}
	return table, err
}

// appendImages appends those images of a group's solutions that have their first queen on col.
// Their keys leave out that row. Some may come twice.
func (t *classTable) appendImages(images []uint64, group, n, col int) []uint64 {
	const eachRow = 0x1111_1111_1111_1111
	unused := (64 - keyBits*n) & 63
	lastColumn := uint64(n-1) * eachRow << unused
	for edge := range 4 { // the top, the bottom, the left and the right
		if group>>(distanceBits*edge)%(1<<distanceBits) != min(col, n-1-col) {
			continue
		}
		for _, key := range t[group] {
			if edge >= 2 {
				key = transposeKey(key, n)
			}
			if edge%2 == 1 {
				key = reverseRows(key) << unused
			}
			if mirrored := lastColumn - key; columnIn(key, 0) != col {
				key = mirrored
			}
			images = append(images, key<<keyBits)
			if col == n-1-col { // a middle queen stays where she is in the mirror
				images = append(images, (lastColumn-key)<<keyBits)
			}
		}
	}
	return images
}

func columnIn(key uint64, row int) int { return int(key << (keyBits * row & 63) >> (64 - keyBits)) }

func reverseRows(key uint64) uint64 {
	const everyOther = 0x0f0f_0f0f_0f0f_0f0f
	key = bits.ReverseBytes64(key)
	return key>>keyBits&everyOther | key&everyOther<<keyBits
}

// rowUnits has, for each row, the key with 1 in that row.
var rowUnits = func() (units [keyRows]uint64) {
	for row := range units {
		units[row] = 1 << (64 - keyBits*(row+1))
	}
	return units
}()

// transposeKey exchanges rows with columns. It takes four rows at a time, and then takes off what the unused ones gave.
func transposeKey(key uint64, n int) (image uint64) {
	for row := uint64(0); row < keyRows; row, key = row+4, key<<(4*keyBits) {
		a, b := rowUnits[columnIn(key, 0)], rowUnits[columnIn(key, 1)]
		c, d := rowUnits[columnIn(key, 2)], rowUnits[columnIn(key, 3)]
		image += row*(a+b+c+d) + b + 2*c + 3*d
	}
	return image - uint64((keyRows-n)*(keyRows-1+n)/2)*rowUnits[0]
}
