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
	maxKeys int    // of a branch, by the guess; each takes 16 bytes

	// A listing must end before the loop sees a board of it. So that a loop which stops early wastes little,
	// it may have only so many solutions for each board that the loop has taken.
	branchGrowth, classGrowth float64

	suitsBranch, suitsClasses func(allowed []uint64) bool
}

var defaultSortPolicy = sortPolicy{
	warmUp: 1024, maxKeys: 1 << 20, branchGrowth: 8, classGrowth: 40,
	suitsBranch: func(allowed []uint64) bool {
		const maxSorted = 19 // above this, a branch that fits in memory has too few solutions for its tables
		return !hasVectorSearch && len(allowed) <= maxSorted && repaysListing(allowed)
	},
	suitsClasses: func(allowed []uint64) bool {
		return len(allowed) >= minSplit && len(allowed) <= keyRows && isLight(allowed)
	},
}

// A sorter keeps its memory from one branch to the next.
type sorter struct {
	*sortPolicy
	lister        *lister
	keys, scratch []uint64
}

// suits reports whether sorting would pay somewhere on the allowed squares, if the loop goes on for long enough.
func (t *sorter) suits(allowed []uint64) bool {
	return t.suitsClasses(allowed) || t.suitsBranch(allowed)
}

// place yields the solutions on the allowed squares, in order.
// It reports false, and has yielded nothing, if they are not worth sorting or are too many.
func (t *sorter) place(s *search, allowed []uint64) bool {
	var err error
	switch taken := float64(s.yielded); {
	case t.suitsClasses(allowed) && guessSolutions(emptySquares(s.n)) <= t.classGrowth*taken:
		err = t.placeFromClasses(s, allowed)
	case t.suitsBranch(allowed) && rowsWithChoice(allowed) <= keyRows &&
		guessSolutions(allowed) <= min(t.branchGrowth*taken, float64(t.maxKeys)):
		err = t.placeBranch(s, allowed)
	default:
		return false
	}
	if errors.Is(err, errTooManyKeys) {
		return false
	}
	if err != nil {
		s.err, s.stopped = err, true
	}
	return true
}

var errTooManyKeys = errors.New("the branch has far more solutions than were guessed")

func (t *sorter) placeBranch(s *search, allowed []uint64) error {
	plan, layout := newPlan(allowed), newKeyLayout(allowed)
	if t.lister == nil {
		t.lister = newLister(plan)
	}
	t.lister.reuseFor(plan)
	t.keys = t.keys[:0]
	err := t.lister.listAll(s.ctx, func(solutions []packedSolution) error {
		if len(t.keys) > t.maxKeys+t.maxKeys/2 {
			return errTooManyKeys
		}
		for _, solution := range solutions {
			solution.unpack(s.lent)
			t.keys = append(t.keys, layout.pack(s.lent))
		}
		return nil
	})
	if err == nil {
		t.yieldKeys(s, layout, nil)
	}
	return err
}

func (t *sorter) placeFromClasses(s *search, allowed []uint64) error {
	classes, err := listClasses(s.ctx, s.n)
	if err != nil {
		return err
	}
	empty := emptySquares(s.n)
	layout, filter := newKeyLayout(empty), newRowFilter(allowed, empty)
	for squares := allowed[0]; squares != 0 && !s.stopped; squares &= squares - 1 {
		t.keys = t.keys[:0]
		for _, chunk := range classes {
			if !s.poll() {
				return nil
			}
			t.keys = appendImages(t.keys, chunk, s.n, bits.TrailingZeros64(squares))
		}
		t.yieldKeys(s, layout, filter)
	}
	return nil
}

// yieldKeys yields the boards of t.keys that the filter keeps, in order, and each once.
func (t *sorter) yieldKeys(s *search, layout *keyLayout, filter rowFilter) {
	t.scratch = slices.Grow(t.scratch[:0], len(t.keys))[:len(t.keys)]
	sortWords(t.keys, t.scratch)
	for i, key := range t.keys {
		if i > 0 && key == t.keys[i-1] {
			continue
		}
		layout.unpack(s.lent, key)
		if filter.keeps(s.lent) && !s.lend() {
			return
		}
	}
}

// A keyLayout says how the boards of a branch are packed. A key has the rows that have a choice,
// and for each, the rank of its queen's column among the columns that those rows share.
type keyLayout struct {
	fixed Board // the queens of the other rows
	rows  []int
	cols  [keyRows]int            // by rank
	ranks [1 << columnBits]uint64 // by column
}

// newKeyLayout needs a board with no more than keyRows that have a choice.
func newKeyLayout(allowed []uint64) *keyLayout {
	l, free := &keyLayout{fixed: emptyBoard(len(allowed))}, lowBits(len(allowed))
	for row, squares := range allowed {
		if hasChoice(squares) {
			l.rows = append(l.rows, row)
		} else {
			l.fixed[row], free = bits.TrailingZeros64(squares), free&^squares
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

func (l *keyLayout) unpack(b Board, key uint64) {
	if len(l.rows) < len(b) {
		copy(b, l.fixed)
	}
	for _, row := range l.rows {
		b[row] = l.cols[key>>(64-keyBits)]
		key <<= keyBits
	}
}

// listClasses returns the key of at least one solution from each class of an empty board,
// in chunks that fit the fastest cache.
func listClasses(ctx context.Context, n int) (chunks [][]uint64, err error) {
	const chunkSize = 2048
	layout, b := newKeyLayout(emptySquares(n)), make(Board, n)
	var chunk []uint64
	err = newLister(emptyPlan(n)).listAll(ctx, func(solutions []packedSolution) error {
		for _, solution := range solutions {
			if len(chunk) == cap(chunk) {
				chunks, chunk = append(chunks, chunk), make([]uint64, 0, chunkSize)
			}
			solution.unpack(b)
			chunk = append(chunk, layout.pack(b))
		}
		return nil
	})
	return append(chunks, chunk), err
}

// appendImages appends those images of some solutions of n rows that have their first queen on col.
func appendImages(images, solutions []uint64, n, col int) []uint64 {
	const eachRow = 0x1111_1111_1111_1111
	unused := (64 - keyBits*n) & 63
	lastColumn := uint64(n-1) * eachRow << unused
	for image := range 8 {
		how, transposes := reflection(image%4), image >= 4
		from := Square{0, col} // the square that comes to be the first queen's
		if transposes {
			from = Square{col, 0}
		}
		if how&upDown != 0 {
			from.Row = n - 1 - from.Row
		}
		if how&leftRight != 0 {
			from.Col = n - 1 - from.Col
		}
		start := len(images)
		images = appendWithQueen(images, solutions, from)
		for i, key := range images[start:] {
			if how&leftRight != 0 {
				key = lastColumn - key
			}
			if how&upDown != 0 {
				key = reverseRows(key) << unused
			}
			if transposes {
				key = transposeKey(key, n)
			}
			images[start+i] = key
		}
	}
	return images
}

// appendWithQueen appends the keys that have a queen on a square, with no branch to mispredict.
func appendWithQueen(kept, keys []uint64, queen Square) []uint64 {
	shift := 64 - keyBits*(queen.Row+1)
	mask, want := uint64(keyRows-1)<<shift, uint64(queen.Col)<<shift
	end := len(kept)
	kept = slices.Grow(kept, len(keys))[:end+len(keys)]
	for _, key := range keys {
		kept[end] = key
		end += oneIf(key&mask == want)
	}
	return kept[:end]
}

func reverseRows(key uint64) uint64 {
	const everyOther = 0x0f0f_0f0f_0f0f_0f0f
	key = bits.ReverseBytes64(key)
	return key>>keyBits&everyOther | key&everyOther<<keyBits
}

func transposeKey(key uint64, n int) (image uint64) {
	for row := range uint64(n) {
		col := key >> (64 - keyBits)
		image |= row << ((64 - keyBits - keyBits*col) & 63)
		key <<= keyBits
	}
	return image
}

// sortWords sorts by the top bits in which the words differ, and then by insertion. scratch is as long as words.
// It is several times as fast as slices.Sort, whose branches cannot be predicted.
func sortWords(words, scratch []uint64) {
	sortRoughly(words, scratch)
	for i, word := range words {
		for ; i > 0 && words[i-1] > word; i-- {
			words[i] = words[i-1]
		}
		words[i] = word
	}
}

// sortRoughly leaves each word within a few places of where it belongs.
func sortRoughly(words, scratch []uint64) {
	const few = 12
	var differing uint64
	for _, word := range words {
		differing |= word ^ words[0]
	}
	if differing == 0 {
		return
	}
	shift := max(bits.Len64(differing)-8, 0) & 63
	var next [256]int32
	for _, word := range words {
		next[byte(word>>shift)]++
	}
	before, most := int32(0), int32(0)
	for digit, count := range &next {
		next[digit] = before
		before, most = before+count, max(most, count)
	}
	for _, word := range words {
		digit := byte(word >> shift)
		scratch[next[digit]] = word
		next[digit]++
	}
	copy(words, scratch)
	if most <= few {
		return
	}
	start := int32(0)
	for _, end := range &next {
		if end-start > few {
			sortRoughly(words[start:end], scratch[:end-start])
		}
		start = end
	}
}
