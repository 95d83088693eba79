//go:build !purego

package nqueens

import (
	"math/bits"
)

// Backtracking loses most of its time to mispredicted branches. A sweep backtracks
// only through the top rows. Below each node there, a root, it gives eight nodes at a
// time their next queen, and packs together the children that live, with no branch.
// That finds solutions out of order, so each batch of roots has its own sorted.

const (
	minSweep   = 11  // below this, setting up costs more than it saves
	maxSweep   = 32  // a vector lane's bits
	sweptRows  = 11  // at the bottom of the board
	sweepLanes = 8   // nodes in a vector
	maxRoots   = 512 // in a batch
	levelFull  = 64  // nodes in a level that make it worth a pass
	lookahead  = 3   // rows below a child that must each have a safe square
)

// A batch ends at so many solutions. A large one is sorted and searched with less waste, but is less lazy.
const leastBatch, mostBatch = 128, 1024

// A level holds nodes with queens on the same rows, as in placeBits, one array a field.
// A path is the number of a node's root, then the column of each queen below it.
type level struct {
	cols, diags, antis, safe, pathHigh, pathLow [2*levelFull + sweepLanes]uint32
	count                                       int
}

type sweep struct {
	*search
	top    int              // the first row below the roots
	levels [sweptRows]level // by row, from top; an array, so that a short search leaves no garbage
	roots  []int            // the columns above each root of the batch
	found  []uint64
	radix  radixSort
	begun  bool // a board has been yielded
}

func init() {
	if useAVX2 {
		walkFastest, hasVectorSearch = walkSweep, true
	}
}

func walkSweep(s *search) {
	if s.n < minSweep || s.n > maxSweep {
		walkBits(s)
		return
	}
	w := sweep{search: s, top: max(3, s.n-sweptRows)}
	w.placeTop(0, 0, 0, 0)
	w.finishBatch()
}

func (w *sweep) placeTop(row int, cols, diags, antis uint32) {
	safe := uint32(w.allowed[row]) &^ (cols | diags | antis)
	if !w.visit(row) || safe == 0 {
		return
	}
	if row == w.top {
		w.addRoot(cols, diags, antis, safe)
		return
	}
	for ; safe != 0 && !w.stopped; safe &= safe - 1 {
		queen := safe & -safe
		w.board[row] = bits.TrailingZeros32(queen)
		w.placeTop(row+1, cols|queen, (diags|queen)<<1, (antis|queen)>>1)
	}
}

func (w *sweep) addRoot(cols, diags, antis, safe uint32) {
	l, root := &w.levels[0], len(w.roots)/w.top
	i := l.count
	l.cols[i], l.diags[i], l.antis[i], l.safe[i] = cols, diags, antis, safe
	l.pathHigh[i], l.pathLow[i] = 0, uint32(root)
	l.count++
	w.roots = append(w.roots, w.board[:w.top]...)
	w.drain(0, 1)
	isFull := root == maxRoots-1 || uint64(len(w.found)) >= min(leastBatch+w.yielded/8, mostBatch)
	hasFirstBoard := len(w.found) > 0 && !w.begun // which is not kept waiting for others
	if w.poll() && (isFull || hasFirstBoard) {
		w.finishBatch()
	}
}

// drain works on a level for as long as it has at least so many nodes.
// It leaves every level below it less than full, so that none can overflow.
func (w *sweep) drain(depth, least int) {
	l, row := &w.levels[depth], w.top+depth
	if row == w.n-1 { // a safe square on the last row is a solution
		for i := range l.count {
			w.found = append(w.found, uint64(l.pathHigh[i])<<32|uint64(l.pathLow[i]))
		}
		l.count = 0
		return
	}
	for l.count >= least {
		expandAVX2(l, &w.levels[depth+1], min(l.count, levelFull), w.allowed[row+1:min(row+1+lookahead, w.n)])
		w.drain(depth+1, levelFull)
	}
}

// finishBatch searches what is left below the roots, and yields their solutions in order.
func (w *sweep) finishBatch() {
	for depth := range w.n - w.top {
		w.drain(depth, 1)
	}
	pathBits := bits.Len(uint(len(w.roots)/w.top)) + columnBits*(w.n-1-w.top)
	w.found = w.radix.sort(w.found, pathBits, 3, 8)
	for _, path := range w.found {
		w.begun = true
		w.unpack(w.next, path)
		if !w.yieldNext() {
			break
		}
	}
	w.found, w.roots = w.found[:0], w.roots[:0]
}

func (w *sweep) unpack(b Board, path uint64) {
	last := w.n * (w.n - 1) / 2 // the sum of the columns, less those taken
	for row := w.n - 2; row >= w.top; row-- {
		b[row] = int(path % (1 << columnBits))
		last -= b[row]
		path >>= columnBits
	}
	for row, col := range w.roots[int(path)*w.top:][:w.top] {
		b[row] = col
		last -= col
	}
	b[w.n-1] = last
}

// expandAVX2 gives each of the last few nodes of parents a queen on its first safe square.
// It keeps the parents that have another, and appends the children that leave a safe
// square in each of the rows below, whose allowed squares it is given.
//
//go:noescape
func expandAVX2(parents, children *level, few int, below []uint64)
