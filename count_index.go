package nqueens

import (
	"context"
	"math"
	"math/bits"
	"slices"
)

const (
	laneBits     = 9
	blockLanes   = 1 << laneBits // placements tested at once
	blockWords   = blockLanes / 64
	laneSetBytes = blockLanes / 8

	layerDepth = 8 // entries for each counter: a byte
	layerWidth = blockLanes / layerDepth
	// Five queens have at most 5! placements on given lines, and (5!)² pairs fit a counter with no carry.
	maxLayerQueens = 5
)

// A laneSet has a bit for each placement of a block.
type laneSet [blockWords]uint64

// An entry is a placement on the indexed side of a join.
type entry struct {
	diagonals uint64
	offset    uint32 // its share of the position of a pair's counter
}

// A block is up to blockLanes entries, turned so that a probe meets them all at once.
type block struct {
	// safe[0] has the lanes in use; safe[1+s] those that do not attack square s of the probes' quarter.
	safe    []laneSet
	offsets *[blockLanes]uint32
}

// position returns the counter of a pair, given as its probe's tag plus its entry's lane.
func (b block) position(pair uint32) uint32 { return pair>>laneBits + b.offsets[pair%blockLanes] }

// A fork divides a run of blocks: all the entries of the first few are on one diagonal.
type fork struct {
	diagonal ticket // its bit, or 0 if the run is not divided
	blocks   int32  // how many are on it
	rest     int32  // the fork of the others; that of the first few comes next after this one
}

// An index holds entries in blocks of two kinds. Where many pairs match, it pays to
// count them in bulk: a layer is a block with a byte for each of a run of counters,
// so that a population count of each byte is what to add to them. The other blocks
// are packed full and hang in a tree, and their matches are counted one by one.
type index struct {
	probed  *quarter
	layers  []uint32             // the offset of each one's first counter
	forks   []fork               // in preorder
	safe    []laneSet            // the layers', then the tree's
	offsets [][blockLanes]uint32 // the tree's
}

// safeOf returns a block's sets. Until it is turned, the first 64 hold its entries' diagonals.
func (x *index) safeOf(block int) []laneSet {
	size := x.setsPerBlock()
	return x.safe[block*size:][:size]
}

func (x *index) setsPerBlock() int { return max(64, 1+x.probed.height*x.probed.width) }

func setLane(safe []laneSet, lane int, diagonals uint64) {
	safe[lane&63][lane>>6&(blockWords-1)] = diagonals
}

func (x *index) treeBlock(i int) block { return block{x.safeOf(len(x.layers) + i), &x.offsets[i]} }

// allocate makes room for the layers, and for a tree of so many entries.
func (x *index) allocate(entries int) {
	x.offsets = resized(x.offsets, (entries+blockLanes-1)/blockLanes)
	x.safe = resized(x.safe, (len(x.layers)+len(x.offsets))*x.setsPerBlock())
}

// build indexes the entries, which each have so many queens and an offset below end. It reorders them.
func (x *index) build(ctx context.Context, entries []entry, queens, end int) error {
	x.layers, x.forks = x.layers[:0], x.forks[:0]
	if x.probed.queens > 0 && max(x.probed.queens, queens) <= maxLayerQueens {
		// The more queens in a pair, the fewer match, and the more entries a layer needs to beat the tree.
		fewest := [...]int{30, 80, 180}[max(0, x.probed.queens+queens-8)]
		entries = x.takeLayers(entries, end, fewest)
	} else {
		x.allocate(len(entries))
	}
	return x.divide(ctx, entries, 0, 0)
}

// takeLayers makes each layer that gets at least fewest entries, and returns those left over.
func (x *index) takeLayers(entries []entry, end, fewest int) []entry {
	runs := (end + layerWidth - 1) / layerWidth
	sizes := make([]uint8, runs*layerWidth) // by offset
	for _, e := range entries {
		sizes[e.offset]++
	}
	firstLayer, left := make([]int, runs+1), len(entries)
	for run := range runs {
		for below := 0; ; below += layerDepth {
			filled := 0
			for _, size := range sizes[run*layerWidth:][:layerWidth] {
				filled += min(max(int(size)-below, 0), layerDepth)
			}
			if filled < fewest {
				break
			}
			x.layers, left = append(x.layers, uint32(run*layerWidth)), left-filled
		}
		firstLayer[run+1] = len(x.layers)
	}
	x.allocate(left)
	const all = math.MaxUint64 // an unused lane attacks every square
	for i := range x.safe[:len(x.layers)*x.setsPerBlock()] {
		x.safe[i] = laneSet{all, all, all, all, all, all, all, all}
	}
	clear(sizes)
	rest, size := entries[:0], x.setsPerBlock()
	for _, e := range entries {
		run, rank := e.offset/layerWidth, uint32(sizes[e.offset])
		sizes[e.offset]++
		if layer := firstLayer[run] + int(rank/layerDepth); layer < firstLayer[run+1] {
			setLane(x.safe[layer*size:], int(e.offset%layerWidth*layerDepth+rank%layerDepth), e.diagonals)
		} else {
			rest = append(rest, e)
		}
	}
	for layer := range x.layers {
		x.turn(x.safeOf(layer), blockLanes)
	}
	return rest
}

// divide builds the tree of some entries, which all use the shared diagonals.
func (x *index) divide(ctx context.Context, entries []entry, firstBlock int, shared uint64) error {
	at := len(x.forks)
	x.forks = append(x.forks, fork{})
	var diagonal uint64
	var blocks int
	if len(entries) > blockLanes {
		diagonal = busiestDiagonal(entries, shared)
		// Entries on the diagonal that fill no whole block stay with the rest, so that no lane is wasted.
		blocks = min(partition(entries, diagonal), len(entries)-1) / blockLanes
	}
	if blocks == 0 {
		for some := range slices.Chunk(entries, blockLanes) {
			if err := ctx.Err(); err != nil {
				return err
			}
			b := x.treeBlock(firstBlock)
			for lane, e := range some {
				setLane(b.safe, lane, e.diagonals)
				b.offsets[lane] = e.offset
			}
			x.turn(b.safe, len(some))
			firstBlock++
		}
		return nil
	}
	if err := x.divide(ctx, entries[:blocks*blockLanes], firstBlock, shared|diagonal); err != nil {
		return err
	}
	x.forks[at] = fork{ticket(central(diagonal)) << 32, int32(blocks), int32(len(x.forks))}
	return x.divide(ctx, entries[blocks*blockLanes:], firstBlock+blocks, shared)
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
		length := 16 - max(i%16-8, 8-i%16)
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

// turn replaces the diagonals of a block's first lanes by the lanes that are safe for each square.
func (x *index) turn(safe []laneSet, lanes int) {
	users := [64]laneSet(safe)
	transposeWords(&users) // now by diagonal
	q, inUse := x.probed, &safe[0]
	for word := range inUse {
		inUse[word] = lowBits(min(max(lanes-64*word, 0), 64))
	}
	for col := range q.width {
		diag, anti := q.diagonalsOf(0, col)
		markSafe(safe[1+col*q.height:][:q.height], inUse, users[diag:], users[anti:])
	}
}
