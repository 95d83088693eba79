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
	blocks  int      // the layers, then the tree's
	layers  []uint32 // the offset of each one's first counter
	forks   []fork   // in preorder
	safe    []laneSet
	offsets []uint32
	layered []entry // by lane, while the layers are built
}

func blocksFor(entries int) int { return (entries + blockLanes - 1) / blockLanes }

func (x *index) setsPerBlock() int { return 1 + x.probed.height*x.probed.width }

func (x *index) block(i int) block {
	return block{x.safe[i*x.setsPerBlock():][:x.setsPerBlock()], (*[blockLanes]uint32)(x.offsets[i*blockLanes:])}
}

// build indexes the entries, which each have so many queens and an offset below end. It reorders them.
func (x *index) build(ctx context.Context, entries []entry, queens, end int) error {
	x.layers, x.layered, x.forks = x.layers[:0], x.layered[:0], x.forks[:0]
	if x.probed.queens > 0 && max(x.probed.queens, queens) <= maxLayerQueens {
		// The more queens in a pair, the fewer match, and the more entries a layer needs to beat the tree.
		fewest := [...]int{30, 80, 180}[max(0, x.probed.queens+queens-8)]
		entries = x.takeLayers(entries, end, fewest)
	}
	x.blocks = len(x.layers) + blocksFor(len(entries))
	x.safe, x.offsets = resized(x.safe, x.blocks*x.setsPerBlock()), resized(x.offsets, x.blocks*blockLanes)
	for i := range x.layers {
		x.fill(x.block(i), x.layered[i*blockLanes:][:blockLanes])
	}
	return x.divide(ctx, entries, len(x.layers), 0)
}

// takeLayers makes each layer that gets at least fewest entries, and returns those left over.
func (x *index) takeLayers(entries []entry, end, fewest int) []entry {
	runs := (end + layerWidth - 1) / layerWidth
	sizes := make([]uint8, runs*layerWidth) // by offset
	for _, e := range entries {
		sizes[e.offset]++
	}
	firstLayer := make([]int, runs+1)
	for run := range runs {
		for below := 0; ; below += layerDepth {
			filled := 0
			for _, size := range sizes[run*layerWidth:][:layerWidth] {
				filled += min(max(int(size)-below, 0), layerDepth)
			}
			if filled < fewest {
				break
			}
			x.layers = append(x.layers, uint32(run*layerWidth))
		}
		firstLayer[run+1] = len(x.layers)
	}
	x.layered = resized(x.layered, len(x.layers)*blockLanes)
	for i := range x.layered {
		x.layered[i].diagonals = math.MaxUint64 // an unused lane attacks every square
	}
	clear(sizes)
	rest := entries[:0]
	for _, e := range entries {
		run, rank := e.offset/layerWidth, uint32(sizes[e.offset])
		sizes[e.offset]++
		if layer := firstLayer[run] + int(rank/layerDepth); layer < firstLayer[run+1] {
			x.layered[layer*blockLanes+int(e.offset%layerWidth*layerDepth+rank%layerDepth)] = e
		} else {
			rest = append(rest, e)
		}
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
			x.fill(x.block(firstBlock), some)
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

func (x *index) fill(b block, entries []entry) {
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
	q, inUse := x.probed, b.safe[0]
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
