package nqueens

// The lister, in strategy_lister.go, finds solutions far faster than backtracking does, but in no order.
// This file puts them in order, for the default solver on a CPU that has no vector search.
//
// A board of up to 16 rows packs into a key: one word, whose order as a number is the order wanted. The keys of
// all the solutions would take too much memory, so we keep one key from each class of rotations and reflections.
// Then, for each square of the first row in turn, we pick the images that have a queen there, and sort those.

import (
	"context"
	"math/bits"
	"slices"
)

const (
	keyBits = 4            // for each row of a key, from the top of the word down
	keyRows = 64 / keyBits // the most that a key holds
)

// repaysSorting reports whether sorting is the quickest way to all the solutions on the allowed squares.
func repaysSorting(allowed []uint64) bool {
	return !hasVectorSearch && len(allowed) >= minSplit && len(allowed) <= keyRows && isLight(allowed)
}

// boardsBeforeSorting is how many boards a loop gets by backtracking, before the default solver sorts the rest.
// The classes must all be listed before one board can be sorted, and a loop that wants only a few boards should
// not wait for that. Backtracking to this many boards takes about a third as long as the listing,
// so a loop that stops just after the listing has waited about four times as long as it need have.
func boardsBeforeSorting(n int) uint64 {
	const least, share = 1024, 1.0 / 160
	return max(least, uint64(share*guessSolutions(emptySquares(n))))
}

// walkThenSort takes so many boards from a walk that keeps lexicographic order.
// If the loop wants more, it stops the walk, and finds the later boards by sorting.
func walkThenSort(s *search, walk func(*search), walked uint64) {
	var firstSorted Board
	allowed, yield := s.allowed, s.yield
	s.yield = func(b Board) bool {
		if s.yielded <= walked {
			return yield(b)
		}
		firstSorted = slices.Clone(b)
		return false
	}
	walk(s)
	if firstSorted != nil {
		s.allowed, s.yield, s.stopped = allowed, yield, false
		sortFrom(s, firstSorted)
	}
}

// sortFrom yields the given solution and all the later ones, in order.
func sortFrom(s *search, first Board) {
	classes, err := listClasses(s.ctx, s.n)
	s.stopFor(err)
	t := &sorter{search: s, filter: newRowFilter(s.allowed, emptySquares(s.n))}
	least := packKey(first[1:])
	for squares := s.allowed[0] &^ lowBits(first[0]); squares != 0 && s.poll(); squares &= squares - 1 {
		col := bits.TrailingZeros64(squares)
		t.fillBuckets(classes, col)
		t.yieldBuckets(col, least)
		least = 0
	}
}

// A sorter puts in order the solutions that have their first queen on one column, and keeps its memory for the next.
// Its keys leave out the first row, so that their top byte spreads them over the buckets.
type sorter struct {
	*search
	filter  rowFilter // for a puzzle, as the classes are those of the empty board
	buckets keyBuckets
	keys    []uint64 // on their way into a bucket, or out of one
	radix   radixSort
}

func (t *sorter) fillBuckets(classes *classTable, col int) {
	for group := range classes {
		t.keys = classes.appendImages(t.keys[:0], group, t.n, col)
		t.buckets.add(t.keys)
		if len(t.keys) > 0 && !t.poll() {
			return
		}
	}
}

// yieldBuckets empties the buckets. From the least key on, it yields the boards that the filter keeps, each once.
func (t *sorter) yieldBuckets(col int, least uint64) {
	const belowTopByte, widestDigit = 56, 12
	s := t.search
	for top := 0; top < len(t.buckets.filling) && !s.stopped; top++ {
		keys := t.buckets.take(t.keys[:0], top)
		t.keys = t.radix.sort(keys, belowTopByte, 2, min(bits.Len(uint(len(keys)))+1, widestDigit))
		for _, key := range t.keys {
			if key < least {
				continue
			}
			least = key + 1
			s.next[0] = col
			unpackKey(s.next[1:], key)
			if t.filter.keeps(s.next) && !s.yieldNext() {
				return
			}
		}
	}
}

func packKey(rows Board) (key uint64) {
	for _, col := range rows {
		key = key<<keyBits | uint64(col)
	}
	return key << (64 - keyBits*len(rows))
}

func unpackKey(rows Board, key uint64) {
	for ; len(rows) >= 4; rows, key = rows[4:], key<<(4*keyBits) { // four at a time, as that is faster
		rows[0], rows[1], rows[2], rows[3] = columnIn(key, 0), columnIn(key, 1), columnIn(key, 2), columnIn(key, 3)
	}
	for row := range rows {
		rows[row] = columnIn(key, row)
	}
}

// A classTable has the key of at least one solution from each class of an empty board. They are grouped by how far
// the queen on each edge is from a corner, since each image of a board has one of those queens in its first row.
type classTable [1 << (4 * distanceBits)][]uint64

const distanceBits = keyBits - 1

func listClasses(ctx context.Context, n int) (*classTable, error) {
	table, b := new(classTable), make(Board, n)
	err := newLister(emptyPlan(n)).listAll(ctx, func(solutions []packedSolution) error {
		for _, solution := range solutions {
			solution.unpack(b)
			key, group := packKey(b), 0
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
