package nqueens

import (
	"context"
	"math/bits"
	"slices"
)

const (
	laneBits   = 9
	blockLanes = 1 << laneBits // placements tested at once
	blockWords = blockLanes / 64
)

// A laneSet has a bit for each placement of a block.
type laneSet [blockWords]uint64

// An entry is a placement on the indexed side of a join.
type entry struct {
	diagonals uint64
	offset    uint32 // its share of the position of a pair's counter
}

// A probe is a placement on the other side. The kernels rely on its layout.
type probe struct {
	squares [14]uint16 // byte offsets into a block's laneSets; 0 after the last queen
	tag     uint32     // its share of the position of a pair's counter, << laneBits
}

// A candidate is a probe's number in its low half, and its central diagonals in the high.
type candidate uint64

// central picks the 32 longest diagonals, where most clashes are.
func central(diagonals uint64) uint32 { return uint32(diagonals>>8&0xffff | diagonals>>24&0xffff0000) }

// A block is up to blockLanes entries, turned so that a probe meets them all at once.
type block struct {
	// safe[0] has the lanes in use; safe[1+s] those that do not attack square s of the probes' quarter.
	safe    []laneSet
	offsets *[blockLanes]uint32
}

// A fork divides a run of blocks: all the entries of the first few are on one diagonal.
type fork struct {
	diagonal candidate // its bit, or 0 if the run is not divided
	blocks   int32     // how many are on it
	rest     int32     // the fork of the others; that of the first few comes next after this one
}

// A join counts, for one colour, the pairs of a probe and an entry that share no diagonal.
type join struct {
	probed, indexed *quarter
	counters        counters

	entries []entry
	forks   []fork // a tree, in preorder
	safe    []laneSet
	offsets []uint32

	probes     []probe
	queens     int         // in each probe
	candidates []candidate // one for each probe, then a stack of sifted lists

	kernel *kernel
}

// addEntries adds the placements on some columns, for the row sets from the first on.
// A placement's offset is base + stride × the number of its row set.
func (j *join) addEntries(columns lineSet, first, base, stride int) {
	for _, p := range j.indexed.placements(columns) {
		if set := j.indexed.setOf(p); set >= first {
			j.entries = append(j.entries, entry{p.diagonals, uint32(base + stride*set)})
		}
	}
}

// addProbes is like addEntries, for the other side.
func (j *join) addProbes(columns lineSet, first, base, stride int) {
	q := j.probed
	var topSquares [len(probe{}.squares)]uint16
	j.queens = 0
	for col := q.width - 1; col >= 0; col-- {
		if (columns.mask^q.flipCols)>>col&1 != 0 {
			topSquares[j.queens] = uint16(1+col*q.height) * 8 * blockWords
			j.queens++
		}
	}
	for _, p := range q.placements(columns) {
		set := q.setOf(p)
		if set < first {
			continue
		}
		j.candidates = append(j.candidates, candidate(central(p.diagonals))<<32|candidate(len(j.probes)))
		j.probes = append(j.probes, probe{tag: uint32(base+stride*set) << laneBits})
		squares, rows := &j.probes[len(j.probes)-1].squares, p.rows>>16
		for i, top := range topSquares[:j.queens] {
			squares[i] = top + uint16(rows&15)*8*blockWords
			rows >>= 4
		}
	}
}

func blocksFor(entries int) int { return (entries + blockLanes - 1) / blockLanes }

func (j *join) setsPerBlock() int { return 1 + j.probed.height*j.probed.width }

func (j *join) block(i int) block {
	return block{j.safe[i*j.setsPerBlock():][:j.setsPerBlock()], (*[blockLanes]uint32)(j.offsets[i*blockLanes:])}
}

// index sorts the entries into a tree of blocks.
func (j *join) index(ctx context.Context) error {
	blocks := blocksFor(len(j.entries))
	j.safe, j.offsets = resized(j.safe, blocks*j.setsPerBlock()), resized(j.offsets, blocks*blockLanes)
	j.forks = j.forks[:0]
	return j.divide(ctx, j.entries, 0, 0)
}

// divide builds the tree of some entries, which all use the shared diagonals.
func (j *join) divide(ctx context.Context, entries []entry, firstBlock int, shared uint64) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	at := len(j.forks)
	j.forks = append(j.forks, fork{})
	var diagonal uint64
	var blocks int
	if len(entries) > blockLanes {
		diagonal = busiestDiagonal(entries, shared)
		// Entries on the diagonal that fill no whole block stay with the rest, so that no lane is wasted.
		blocks = min(partition(entries, diagonal), len(entries)-1) / blockLanes
	}
	if blocks == 0 {
		for some := range slices.Chunk(entries, blockLanes) {
			j.fill(j.block(firstBlock), some)
			firstBlock++
		}
		return nil
	}
	if err := j.divide(ctx, entries[:blocks*blockLanes], firstBlock, shared|diagonal); err != nil {
		return err
	}
	j.forks[at] = fork{candidate(central(diagonal)) << 32, int32(blocks), int32(len(j.forks))}
	return j.divide(ctx, entries[blocks*blockLanes:], firstBlock+blocks, shared)
}

// busiestDiagonal returns the central diagonal on which entries and probes should
// clash most: judged by a sample of the entries, and for the probes by its length.
func busiestDiagonal(entries []entry, except uint64) uint64 {
	var sample [64]uint64
	for i := range sample {
		first, second := entries[2*i*(len(entries)/128)], entries[(2*i+1)*(len(entries)/128)]
		sample[i] = uint64(central(first.diagonals&^except))<<32 | uint64(central(second.diagonals&^except))
	}
	transpose(&sample)
	best, bestScore := uint64(0), 0
	for i := range 32 {
		length := Tlen - max(i%16-8, 8-i%16)
		if score := length * (bits.OnesCount64(sample[i]) + bits.OnesCount64(sample[32+i])); score > bestScore {
			best, bestScore = 1<<(8+i+i&16), score
		}
	}
	return best
}

// partition moves the entries on a diagonal to the front, and returns their number.
func partition(entries []entry, diagonal uint64) int {
	front := 0
	for i, e := range entries { // with no branch to mispredict
		entries[i], entries[front] = entries[front], e
		front += oneIf(e.diagonals&diagonal != 0)
	}
	return front
}

func (j *join) fill(b block, entries []entry) {
	var users [64]laneSet // by diagonal
	b.safe[0] = laneSet{}
	for word := 0; word*64 < len(entries); word++ {
		some := entries[word*64 : min(word*64+64, len(entries))]
		var square [64]uint64
		for i, e := range some {
			square[i], b.offsets[word*64+i] = e.diagonals, e.offset
		}
		transpose(&square)
		for diagonal := range square {
			users[diagonal][word] = square[diagonal]
		}
		b.safe[0][word] = lowBits(len(some))
	}
	q, inUse := j.probed, b.safe[0]
	for col := range q.width {
		for row := range q.height {
			diag, anti := q.diagonalsOf(row, col)
			safe, onDiag, onAnti := &b.safe[1+col*q.height+row], &users[diag], &users[anti]
			for word := range safe {
				safe[word] = inUse[word] &^ (onDiag[word] | onAnti[word])
			}
		}
	}
}

// run adds each pair that shares no diagonal to its counter, and forgets the probes.
func (j *join) run(ctx context.Context) error {
	err := j.descend(ctx, 0, 0, blocksFor(len(j.entries)), 0)
	j.probes, j.candidates = j.probes[:0], j.candidates[:0]
	return err
}

// descend joins the blocks under a fork with the candidates on top of the stack, which begin at list.
func (j *join) descend(ctx context.Context, at, firstBlock, endBlock, list int) error {
	top := len(j.candidates)
	if list == top {
		return nil
	}
	for ; j.forks[at].diagonal != 0; at = int(j.forks[at].rest) {
		f := j.forks[at]
		j.candidates = slices.Grow(j.candidates, top-list+siftSlack)
		kept := sift(j.candidates[top:cap(j.candidates)], j.candidates[list:top], f.diagonal)
		j.candidates = j.candidates[:top+kept]
		if err := j.descend(ctx, at+1, firstBlock, firstBlock+int(f.blocks), top); err != nil {
			return err
		}
		j.candidates = j.candidates[:top]
		firstBlock += int(f.blocks)
	}
	for i := firstBlock; i < endBlock; i++ {
		// Assembly cannot be preempted, so each call is kept short.
		for from := list; from < top; from += 4096 {
			if err := ctx.Err(); err != nil {
				return err
			}
			Stats[j.queens][0] += uint64(min(from+4096, top) - from)
			j.kernel.match(j.block(i), j.probes, j.queens, j.candidates[from:min(from+4096, top)], &j.counters)
		}
	}
	return nil
}

// resized returns s with a new length, and any contents.
func resized[T laneSet | uint32 | uint16](s []T, length int) []T {
	if length > cap(s) {
		return make([]T, length, length+length/4)
	}
	return s[:length]
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
