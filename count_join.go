package nqueens

// The join counts the pairs of placements, one from each quarter of a colour, that share no diagonal. The entries,
// which are those of one quarter, go into an index. The probes, which are those of the other, are sent through it.

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"
)

// An index holds the entries of a join: the placements of one quarter, in stacks of blocks.
// They are ordered so that all in a stack share some busy diagonals, since a probe
// on any of those can skip the stack.
type index struct {
	*quarter
	kernels *kernelSet

	depth     int      // blocks in a stack, and so entries in a lane, which are all of one cell
	diagonals []uint64 // by lane and then entry, until each stack is turned into transposed blocks
	cells     []uint16 // by lane: its row set × the number of column sets + its column set
	shared    []uint64 // by stack: the diagonals that all its entries use

	// Scratch space, which both colours use in turn.
	sample *block
	spare  *entryList
}

// An entryList is room for entries while they are sorted or partitioned.
type entryList struct {
	diagonals []uint64
	cells     []uint16
}

// depthFor returns the depth for placements of so many queens. In a deep stack, more entries share each
// tally, but they have fewer diagonals in common. That pays with few queens, as most lanes then match.
func (k *kernelSet) depthFor(queens int) int {
	switch {
	case queens < 5:
		return maxDepth
	case queens == 5:
		return 2 * k.minDepth
	}
	return k.minDepth
}

var errIndexFull = errors.New("the index is full")

// list makes an entry for each placement on one of the row sets and one of the column sets.
// If there are more than limit, and fewer column sets could be tried, it returns errIndexFull.
func (x *index) list(ctx context.Context, rowSets, colSets []lineSet, limit int) error {
	x.depth = x.kernels.depthFor(bits.OnesCount32(rowSets[0].mask ^ x.flipRows))
	x.diagonals, x.cells = x.diagonals[:0], x.cells[:0]
	x.want(colSets)
	listed, sizes := x.spare, make([]int, len(colSets))
	for i, rows := range rowSets {
		listed.diagonals, listed.cells = listed.diagonals[:0], listed.cells[:0]
		clear(sizes)
		weighed := x.weighed(rows)
		err := x.placements(ctx, rows, func(placements []placement) error {
			end := len(listed.cells)
			if len(x.diagonals)+end > limit && len(colSets) > 1 {
				return errIndexFull
			}
			diagonals := extended(listed.diagonals, len(placements), limit)
			sets := extended(listed.cells, len(placements), limit)
			for _, p := range placements {
				set := x.setOf[p.mask()]
				diagonals[end], sets[end] = p.diagonals, set
				sizes[set]++
				end += oneIf(set < weighed)
			}
			listed.diagonals, listed.cells = diagonals[:end], sets[:end]
			return nil
		})
		if err != nil {
			return err
		}
		x.addCells(listed, sizes[:weighed], i*len(colSets), limit)
	}
	return nil
}

// addCells appends the entries of one row set, by a counting sort on their cells, whose sizes it uses up.
// Each cell fills whole lanes.
func (x *index) addCells(listed *entryList, sizes []int, firstCell, limit int) {
	next := sizes
	for set, size := range sizes {
		next[set] = len(x.diagonals)
		x.addLanes((size+x.depth-1)/x.depth, uint16(firstCell+set), limit)
	}
	for i, set := range listed.cells {
		x.diagonals[next[set]] = listed.diagonals[i]
		next[set]++
	}
}

// addLanes appends empty lanes.
func (x *index) addLanes(lanes int, cell uint16, limit int) {
	firstEntry, firstLane := len(x.diagonals), len(x.cells)
	x.diagonals = extended(x.diagonals, lanes*x.depth, limit)
	x.cells = extended(x.cells, lanes, limit/x.kernels.minDepth)
	for i := range x.diagonals[firstEntry:] {
		x.diagonals[firstEntry+i] = everyDiagonal
	}
	for i := range lanes {
		x.cells[firstLane+i] = cell
	}
}

// extended returns s with more elements, of any value. To leave little garbage, and copy little while
// a cancellation waits, it doubles only while it is small, and then goes straight past the limit.
func extended[T uint16 | uint64](s []T, more, limit int) []T {
	const small, slack = 1 << 18, 1 << 16
	switch size := len(s) + more; {
	case size <= cap(s):
	case size > small && size <= limit+slack:
		s = append(make([]T, 0, limit+slack), s...)
	default:
		s = append(make([]T, 0, 2*size), s...)
	}
	return s[:len(s)+more]
}

// build turns the listed entries into stacks, for about so many probes.
func (x *index) build(ctx context.Context, probes, limit int) error {
	x.shared = x.shared[:0]
	x.addLanes((blockLanes-len(x.cells)%blockLanes)%blockLanes, 0, limit)
	x.spare.diagonals = extended(x.spare.diagonals[:0], len(x.diagonals), limit)
	x.spare.cells = extended(x.spare.cells[:0], len(x.cells), limit)
	return x.divide(ctx, x.diagonals, x.cells, 0, probes)
}

// divide orders whole stacks of entries, which all use the shared diagonals, as quicksort would:
// those on the busiest other diagonal go to the back, and then each side is divided.
// probes is a rough measure of how many a further division could turn away.
func (x *index) divide(ctx context.Context, diagonals []uint64, cells []uint16, shared uint64, probes int) error {
	if err := pollContext(ctx); err != nil {
		return err
	}
	const worthDividing = 10_000 // fewer probes save less time than a partition takes
	if len(cells) > blockLanes && probes > worthDividing {
		busiest := x.busiestDiagonal(diagonals, shared)
		// Lanes on the diagonal that fill no whole stack stay with the rest, so that none is wasted.
		back := x.partition(diagonals, cells, busiest) / blockLanes * blockLanes
		if back > 0 {
			rest := len(cells) - back
			// The rest has less busy diagonals to offer, and at the back, sift already drops 2 probes in 5.
			return cmp.Or(
				x.divide(ctx, diagonals[:rest*x.depth], cells[:rest], shared, probes/5*4),
				x.divide(ctx, diagonals[rest*x.depth:], cells[rest:], shared|busiest, probes/5*3))
		}
	}
	for stack := range slices.Chunk(diagonals, x.depth*blockLanes) {
		x.finish(stack)
	}
	return nil
}

// finish gives each block of a stack one entry of every lane, and transposes it.
func (x *index) finish(stack []uint64) {
	byLane, shared := append(x.spare.diagonals[:0], stack...), uint64(everyDiagonal)
	for i := range x.depth {
		b := (*block)(stack[i*blockLanes:])
		for lane := range b {
			b[lane] = byLane[lane*x.depth+i]
			shared &= b[lane]
		}
		x.kernels.transpose(b)
	}
	x.shared = append(x.shared, shared)
}

// busiestDiagonal returns the bit of the diagonal on which entries and probes should
// clash most: judged by a sample of the entries, and for the probes by its length.
func (x *index) busiestDiagonal(diagonals []uint64, except uint64) (busiest uint64) {
	step := len(diagonals)/blockLanes - 1 // not a multiple of the depth, as a cell's padding comes last
	for i := range x.sample {
		x.sample[i] = diagonals[i*step] &^ except
	}
	x.kernels.transpose(x.sample)
	mostClashes := 0
	for _, middle := range [...]int{middleDiag, middleAnti} {
		for away := -x.width / 2; away <= x.width/2; away++ {
			users := 0
			for _, lanes := range x.sample.set(middle + away) {
				users += bits.OnesCount64(lanes)
			}
			if length := x.width - max(away, -away); users*length > mostClashes {
				busiest, mostClashes = 1<<(middle+away), users*length
			}
		}
	}
	return busiest
}

// partition regroups each cell's entries so that those on a diagonal fill lanes of their own, as far as
// they go. It moves those lanes to the back, and returns their number. On each side, a cell stays together.
func (x *index) partition(diagonals []uint64, cells []uint16, diagonal uint64) int {
	depth, shift := x.depth, bits.TrailingZeros(uint(x.depth))&63 // a shift divides by the depth
	back, backCells := x.spare.diagonals, x.spare.cells
	on, off := 0, 0
	for first, end := 0, 0; first < len(cells); first = end {
		cell, onLane, offLane := cells[first], on>>shift, off>>shift
		for ; end < len(cells) && cells[end] == cell; end++ {
			backCells[onLane+end-first], cells[offLane+end-first] = cell, cell // more than either needs
		}
		for _, used := range diagonals[first*depth : end*depth] { // with no branch to mispredict
			back[on], diagonals[off] = used, used
			isOn := oneIf(used&diagonal != 0)
			on += isOn
			off += 1 - isOn
		}
		for on&(depth-1) != 0 { // too few to fill a lane
			on--
			diagonals[off] = back[on]
			off++
		}
	}
	copy(diagonals[off:], back)
	copy(cells[off>>shift:], backCells)
	return on >> shift
}

// A join counts, for one colour, the pairs of an entry and a probe that share no diagonal.
type join struct {
	index  index
	probed *quarter
	prober *prober

	// The counters have a row for each row set of the probes and, within that, each cell of the entries.
	counters []counterRow
	carries  map[counterPlace]uint64 // what did not fit; empty on all but the largest boards
}

// A counterPlace is where one counter lies.
type counterPlace struct{ row, column int }

// A prober is a worker's space for probes, which both colours use in turn.
type prober struct {
	kernels   *kernelSet
	bench     *workbench
	maxProbes int // that wait to be run

	rows      []rowDiagonals // of the probes' queens
	waiting   []placement
	probes    []probe   // those of waiting, by group
	diagonals []uint64  // of the probes, in siftOrder
	users     []laneSet // the same, transposed: see usersOf

	// For one stack of entries at a time.
	kept      []probe // those that sift lets through
	overflows []overflow
}

// typicalProbes returns about how many probes lie on these sets, up to what an int always holds.
func (j *join) typicalProbes(rowSets, colSets []lineSet) int {
	return int(min(int64(len(rowSets)*len(colSets))*int64(j.probed.typicalCell(rowSets[0])), math.MaxInt32))
}

// count fills the counters, for the probes on each row set and each wanted column set, which must be one panel.
func (j *join) count(ctx context.Context, rowSets []lineSet, cells int) error {
	j.counters = resized(j.counters, len(rowSets)*cells)
	clear(j.carries)
	p := j.prober
	for i, rows := range rowSets {
		firstRow := i * cells
		clear(j.counters[firstRow:][:cells])
		p.rows, p.waiting = p.rows[:0], p.waiting[:0]
		for left := rows.mask ^ j.probed.flipRows; left != 0; left &= left - 1 {
			p.rows = append(p.rows, j.probed.diagonalsOf(bits.TrailingZeros32(left)))
		}
		for len(p.rows) < fewestRows {
			p.rows = append(p.rows, rowDiagonals{}) // a row on noDiagonal, which every entry leaves safe
		}
		run := func() error {
			p.arrange(j.probed.setOf, j.probed.weighed(rows))
			return j.run(ctx, firstRow)
		}
		err := j.probed.placements(ctx, rows, func(placements []placement) error {
			p.waiting = append(p.waiting, placements...)
			if len(p.waiting) < p.maxProbes {
				return nil
			}
			return run()
		})
		if err == nil && len(p.waiting) > 0 {
			err = run()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// arrange turns the waiting placements into probes, by a counting sort on their groups.
// It drops those whose column set has no weight.
func (p *prober) arrange(setOf []uint16, weighed uint16) {
	var next [panelSets]int // by column set: first how many it has, then where the next goes
	for _, placement := range p.waiting {
		next[setOf[placement.mask()]%panelSets]++
	}
	count := 0
	for group := range panelSets {
		if set := counterOf(group); set < int(weighed) {
			next[set], count = count, count+next[set]
		}
	}
	whole := (count + blockLanes - 1) / blockLanes * blockLanes
	p.probes = resized(p.probes, whole+siftSlack)
	p.kept = resized(p.kept, whole+siftSlack)
	p.diagonals = resized(p.diagonals, whole)
	if whole > 0 { // the last block's spare lanes
		copy(p.diagonals[whole-blockLanes:], emptyBlock[:])
	}
	for _, placement := range p.waiting {
		if set := setOf[placement.mask()] % panelSets; set < weighed {
			at := next[set]
			next[set]++
			p.probes[at] = probe(placement.queens() | uint64(counterOf(int(set)))<<groupShift)
			p.diagonals[siftOrder(at)] = placement.diagonals
		}
	}
	p.users = p.kernels.usersOf(p.users, p.diagonals)
	p.waiting = p.waiting[:0]
}

// usersOf transposes whole blocks of diagonals, and returns their sets by diagonal and then
// by block, so that sift reads each diagonal's in one run. It reuses the memory of users.
func (k *kernelSet) usersOf(users []laneSet, diagonals []uint64) []laneSet {
	blocks := len(diagonals) / blockLanes
	users = resized(users, 64*blocks)
	for i := range blocks {
		b := (*block)(diagonals[i*blockLanes:])
		k.transpose(b)
		for diagonal := range 64 {
			users[diagonal*blocks+i] = *b.set(diagonal)
		}
	}
	return users
}

// run meets each stack of entries with the probes, and adds their matches to the counters from firstRow on.
func (j *join) run(ctx context.Context, firstRow int) error {
	p, x := j.prober, &j.index
	for i, shared := range x.shared {
		const stacksPerPoll = 16 // a few milliseconds on the largest boards
		if i%stacksPerPoll == 0 && pollContext(ctx) != nil {
			break
		}
		kept := p.kernels.sift(p.kept, p.probes, p.users, shared|noDiagonal)
		if kept > 0 {
			j.meet(i, p.kept[:kept], firstRow)
		}
	}
	return pollContext(ctx)
}

// meet counts the matches of one stack of entries with the probes that sift kept.
func (j *join) meet(stack int, kept []probe, firstRow int) {
	p, k, x := j.prober, j.prober.kernels, &j.index
	cells := (*[blockLanes]uint16)(x.cells[stack*blockLanes:])
	for i := range x.depth {
		entries := (*block)(x.diagonals[(stack*x.depth+i)*blockLanes:])
		k.markSafe(&p.bench.safe[i], entries, p.rows, max(j.probed.width, 1))
	}
	p.overflows = resized(p.overflows, x.depth*len(kept))
	overflowed := k.match(p.bench, append(kept, lastProbe), len(p.rows), x.depth, p.overflows)
	for _, o := range p.overflows[:overflowed] {
		for word, lanes := range o.lanes {
			for ; lanes != 0; lanes &= lanes - 1 {
				cell := cells[laneOf(word, bits.TrailingZeros64(lanes))]
				j.add(counterPlace{firstRow + int(cell), counterOf(o.group)}, maxSum+1)
			}
		}
	}
	if p.bench.matched == (laneSet{}) {
		return
	}
	// The sums of groups past the end of a short panel are all 0, either way round.
	for half := range (len(j.probed.wanted) + sumsInWord - 1) / sumsInWord {
		k.transpose(&p.bench.sums[half])
	}
	full := k.tally(p.bench, cells, j.counters[firstRow:])
	if full {
		for _, cell := range cells {
			for column := range panelSets {
				j.add(counterPlace{firstRow + int(cell), column}, 0)
			}
		}
	}
}

// add adds to a counter. If it is then full, it carries all but 1, so that a counter of 0 always means none.
func (j *join) add(at counterPlace, amount uint64) {
	row := &j.counters[at.row]
	amount += row.get(at.column)
	if amount > maxCounter {
		j.carries[at] += amount - 1
		amount = 1
	}
	row.set(at.column, amount)
}

// total returns a counter with all that it has carried.
func (j *join) total(at counterPlace) uint64 {
	return j.carries[at] + j.counters[at.row].get(at.column)
}

// resized returns s with a new length, and any contents.
func resized[T counterRow | probe | overflow | laneSet | uint64](s []T, length int) []T {
	if length > cap(s) {
		return make([]T, length, length+length/2)
	}
	return s[:length]
}
