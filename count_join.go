package nqueens

import (
	"context"
	"slices"
)

const (
	maxGroup = 31   // probes: each can add 8 to a byte
	maxMatch = 4096 // probes in one call of the assembly, which cannot be preempted
)

// A probe is a placement on the side of a join that is not indexed. The kernels rely on its layout.
type probe struct {
	squares [14]uint16 // byte offsets into a block's laneSets; 0 after the last queen
	tag     uint32     // its share of the position of a pair's counter, << laneBits
}

// A ticket is a probe's number in its low half, and its central diagonals in the high.
type ticket uint64

// central picks the 32 longest diagonals, where most clashes are.
func central(diagonals uint64) uint32 { return uint32(diagonals>>8&0xffff | diagonals>>24&0xffff0000) }

// A join counts, for one colour, the pairs of a probe and an entry that share no diagonal.
type join struct {
	probed, indexed *quarter
	counters        counters

	entries []entry
	index   index

	probes    []probe
	tickets   []ticket // one for each probe, then a stack of sifted lists
	groups    []probeGroup
	maxProbes int // that wait to be run

	kernel *kernel
}

// A probeGroup is a run of probes with the same tag. The kernels rely on its layout.
type probeGroup struct{ size, offset uint32 }

func newJoin(probed, indexed *quarter, k *kernel) join {
	return join{probed: probed, indexed: indexed, index: index{probed: probed}, maxProbes: 1 << 17, kernel: k}
}

// A layout gives the placements on one column set their share of a counter's position:
// base + stride × the number of their row set. Row sets before the first are left out.
type layout struct{ first, base, stride int }

func (l layout) offset(set int) uint32 { return uint32(l.base + l.stride*set) }

func (j *join) addEntries(ctx context.Context, columns lineSet, l layout) error {
	return j.indexed.placements(ctx, columns, func(placements []placement) error {
		j.entries = roomFor(j.entries, len(placements))
		for _, p := range placements {
			if set := j.indexed.setOf(p); set >= l.first {
				j.entries = append(j.entries, entry{p.diagonals, l.offset(set)})
			}
		}
		return nil
	})
}

// addProbes runs the probes whenever there are many; the caller must run the last.
func (j *join) addProbes(ctx context.Context, columns lineSet, l layout) error {
	q := j.probed
	tops := make([]uint16, 0, maxQuarterQueens) // the top square of each column, last first
	for col := q.width - 1; col >= 0; col-- {
		if (columns.mask^q.flipCols)>>col&1 != 0 {
			tops = append(tops, uint16(1+col*q.height))
		}
	}
	return q.placements(ctx, columns, func(placements []placement) error {
		next := j.addGroups(placements, l)
		for _, p := range placements {
			set := q.setOf(p)
			if set < l.first {
				continue
			}
			at := next[set]
			next[set]++
			j.tickets[at] = ticket(central(p.diagonals))<<32 | ticket(at)
			j.probes[at] = probe{tag: l.offset(set) << laneBits}
			squares, rows := &j.probes[at].squares, p.rows>>16
			for i, top := range tops {
				squares[i] = (top + uint16(rows&15)) * laneSetBytes
				rows >>= 4
			}
		}
		if len(j.probes) < j.maxProbes {
			return nil
		}
		return j.run(ctx)
	})
}

// addGroups makes room for the placements' probes, and returns where those of each row set begin.
func (j *join) addGroups(placements []placement, l layout) (starts [maxRowSets]int) {
	var sizes [maxRowSets]int
	for _, p := range placements {
		sizes[j.probed.setOf(p)]++
	}
	end := len(j.probes)
	for set := l.first; set < j.probed.rowSets; set++ {
		for left := sizes[set]; left > 0; left -= maxGroup {
			j.groups = append(j.groups, probeGroup{uint32(min(left, maxGroup)), l.offset(set)})
		}
		starts[set], end = end, end+sizes[set]
	}
	j.probes, j.tickets = roomFor(j.probes, len(placements))[:end], roomFor(j.tickets, len(placements))[:end]
	return starts
}

// run adds each pair that shares no diagonal to its counter, and forgets the probes.
func (j *join) run(ctx context.Context) error {
	defer j.forgetProbes()
	if len(j.probes) == 0 {
		return ctx.Err()
	}
	for i, offset := range j.index.layers {
		if err := ctx.Err(); err != nil {
			return err
		}
		countLayer(j.index.safeOf(i), j.probes, j.probed.queens, j.groups, j.counters.low[offset:])
	}
	return j.descend(ctx, 0, 0, len(j.index.offsets), 0)
}

func (j *join) forgetProbes() {
	j.probes, j.tickets, j.groups = j.probes[:0], j.tickets[:0], j.groups[:0]
}

// descend joins the blocks under a fork with the tickets on top of the stack, which begin at list.
func (j *join) descend(ctx context.Context, at, firstBlock, endBlock, list int) error {
	top := len(j.tickets)
	if list == top {
		return nil
	}
	for ; j.index.forks[at].diagonal != 0; at = int(j.index.forks[at].rest) {
		f := j.index.forks[at]
		j.tickets = roomFor(j.tickets, top-list+siftSlack)
		kept := sift(j.tickets[top:cap(j.tickets)], j.tickets[list:top], f.diagonal)
		j.tickets = j.tickets[:top+kept]
		if err := j.descend(ctx, at+1, firstBlock, firstBlock+int(f.blocks), top); err != nil {
			return err
		}
		j.tickets = j.tickets[:top]
		firstBlock += int(f.blocks)
	}
	for i := firstBlock; i < endBlock; i++ {
		for from := list; from < top; from += maxMatch {
			if err := ctx.Err(); err != nil {
				return err
			}
			j.kernel.match(j.index.treeBlock(i), j.probes, j.probed.queens, j.tickets[from:min(from+maxMatch, top)], &j.counters)
		}
	}
	return nil
}

// roomFor returns s with room for more. It doubles, as append's smaller steps leave more garbage.
func roomFor[T entry | probe | ticket](s []T, more int) []T {
	if len(s)+more > cap(s) {
		return slices.Grow(s, len(s)+more)
	}
	return s
}

// resized returns s with a new length, and any contents.
func resized[T laneSet | [blockLanes]uint32 | uint16](s []T, length int) []T {
	if length > cap(s) {
		return make([]T, length, length+length/4)
	}
	return s[:length]
}
