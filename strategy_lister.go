package nqueens

// A lister turns the counter's work into boards. The counter says, for a few nanoseconds a board, which
// splits have both a dark and a light half; docs/counting.md explains splits, quarters and cells. For each
// of those, plain loops join the two cells of each colour, and each dark half goes with each light one.

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"sync"
)

const (
	minSplit = 12                    // the least n for which the tables cost less than the whole search
	maxSplit = 2 * (64 / columnBits) // the largest board for which the columns of every other row fit a word

	joinedAtOnce = 4       // placements on odd rows; each cell of those is padded to a multiple
	listedAtOnce = 256     // solutions
	maxListIndex = 1 << 19 // entries; a larger index would gain little, and keep the first board waiting
)

// A half is some of a solution's queens. Each word has columnBits for every other row, and 0 where there is none.
type half struct{ evenRows, oddRows uint64 }

// A packedSolution is both halves of a solution, and those of its images that it stands for.
type packedSolution struct {
	half
	images imageSet
}

func (s packedSolution) unpack(b Board) {
	this, next := s.evenRows, s.oddRows
	for row := range b {
		b[row] = int(this % (1 << columnBits))
		this, next = next, this>>columnBits
	}
}

// An imageSet has a bit for each of a board's eight images. An image's number adds up the reflections that
// make it: 1 for left to right, 2 for top to bottom, and 4 for then exchanging rows with columns.
type imageSet uint8

const (
	allImages        imageSet = 0b11111111
	onlyItself       imageSet = 0b00000001
	withoutLeftRight imageSet = 0b01010101
	withoutUpDown    imageSet = 0b00110011
	withoutDiagonal  imageSet = 0b00001111
)

// imagesOf returns the images that a split's solutions stand for, such that each board comes exactly once.
//
// A plan keeps the splits whose even rows lead: they have the greatest key and, on an odd board, they and the even
// columns are no greater than their reverses. Most boards have one image like that. Where a tie gives them more,
// a reflection leads from one to another, and it is left out: the board that it would make has a split of its own.
func (p *plan) imagesOf(evenRows, oddRows, evenCols, oddCols lineSet) imageSet {
	if !p.plain {
		return onlyItself
	}
	isOwnMirror := func(s lineSet) bool { return p.n%2 == 1 && s.mask == reversed(s.mask, p.lines(0)) }
	images, key := allImages, evenRows.key
	if isOwnMirror(evenCols) {
		images &= withoutLeftRight
	}
	if isOwnMirror(evenRows) || oddRows.key == key {
		images &= withoutUpDown
	}
	if evenCols.key == key || oddCols.key == key {
		images &= withoutDiagonal
	}
	return images
}

func emptyPlan(n int) *plan { return newPlan(emptySquares(n)) }

// richestFirst yields the work of a plan, in parts of a few milliseconds on a board that can be listed whole.
// Splits with about as many dark queens as light have the most solutions, so the first board comes soonest there.
func (p *plan) richestFirst(yield func(strip) bool) {
	const evenColSets = 64
	imbalance := func(s strip) int {
		excess := 2*(2*bits.OnesCount32(s.evenRows[0].mask)-p.n%2) - p.n
		return max(excess, -excess)
	}
	byImbalance := func(a, b strip) int { return cmp.Compare(imbalance(a), imbalance(b)) }
	for _, s := range slices.SortedStableFunc(slices.Values(p.strips), byImbalance) {
		if len(s.oddRows) == 0 {
			continue
		}
		for s.evenCols = range slices.Chunk(s.evenCols, evenColSets) {
			if !yield(s) {
				return
			}
		}
	}
}

// listPlan lends use the solutions of a plan, some hundreds at a time, on the caller's goroutine.
func listPlan(ctx context.Context, p *plan, workers int, use func([]packedSolution) error) error {
	if workers == 1 {
		return newLister(p).listAll(ctx, use)
	}
	type batch = *[]packedSolution
	spares := sync.Pool{New: func() any { return new([]packedSolution) }}
	newWorker := func() taskFunc[strip, batch] {
		l := newLister(p)
		return func(ctx context.Context, s strip, send func(batch) bool) error {
			return l.list(ctx, s, func(solutions []packedSolution) error {
				b := spares.Get().(batch)
				*b = append((*b)[:0], solutions...)
				send(b)
				return ctx.Err()
			})
		}
	}
	var ended error
	err := crew[strip, batch]{size: workers, newWorker: newWorker}.run(ctx, p.richestFirst, func(b batch) bool {
		ended = use(*b)
		spares.Put(b)
		return ended == nil
	})
	return cmp.Or(err, ended)
}

type lister struct {
	*tiler
	plan *plan

	// The tile's quarters, named by the parity of their rows and then of their columns.
	// Those with odd rows hold one row set at a time.
	evenEven, evenOdd, oddEven, oddOdd cellTable

	darks, lights []half
	solutions     []packedSolution // that are not yet handed over
}

func newLister(p *plan) *lister {
	l := &lister{tiler: newTiler(p, fastestKernels()), plan: p}
	l.maxEntries = maxListIndex
	return l
}

func (l *lister) listAll(ctx context.Context, use func([]packedSolution) error) error {
	for s := range l.plan.richestFirst {
		if err := l.list(ctx, s, use); err != nil {
			return err
		}
	}
	return nil
}

// list lends use the solutions in s, some hundreds at a time.
func (l *lister) list(ctx context.Context, s strip, use func([]packedSolution) error) error {
	return l.eachTile(ctx, s, func(tile strip) error {
		return l.countTile(ctx, tile, func(o int) error {
			if err := l.fillCells(ctx, tile, o); err != nil {
				return err
			}
			for e := range tile.evenRows {
				if err := l.listFace(tile, e, o, use); err != nil {
					return err
				}
			}
			return l.handOver(use)
		})
	})
}

// fillCells lists the quarters on the o-th odd-row set and, for the first of those, on the even rows.
func (l *lister) fillCells(ctx context.Context, tile strip, o int) error {
	oddRows := tile.oddRows[o : o+1]
	err := cmp.Or(
		l.oddEven.fill(ctx, l.light.index.quarter, oddRows),
		l.oddOdd.fill(ctx, l.dark.probed, oddRows))
	if err != nil || o > 0 {
		return err
	}
	return cmp.Or(
		l.evenEven.fill(ctx, l.dark.index.quarter, tile.evenRows),
		l.evenOdd.fill(ctx, l.light.probed, tile.evenRows))
}

// listFace lists the splits of a tile that have its e-th even-row set and its o-th odd-row set.
func (l *lister) listFace(tile strip, e, o int, use func([]packedSolution) error) error {
	f := tile.face(e, o)
	if f.oddRows.key > f.evenRows.key {
		return nil
	}
	for c, evenCols := range tile.evenCols {
		solvable := bothCounted(&l.dark.counters[f.dark+c], &l.light.counters[f.light+c])
		for ; solvable != 0; solvable &= solvable - 1 {
			column := bits.TrailingZeros32(solvable)
			darks := l.dark.total(counterPlace{f.dark + c, column})
			lights := l.light.total(counterPlace{f.light + c, column})
			l.darks = joinCells(l.darks[:0], l.evenEven.cell(e, c), l.oddOdd.cell(0, column), darks)
			l.lights = joinCells(l.lights[:0], l.evenOdd.cell(e, column), l.oddEven.cell(0, c), lights)
			l.addSolutions(l.plan.imagesOf(f.evenRows, f.oddRows, evenCols, tile.oddCols[column]))
			if len(l.solutions) < listedAtOnce {
				continue
			}
			if err := l.handOver(use); err != nil {
				return err
			}
		}
	}
	return nil
}

// addSolutions puts each dark half together with each light one.
func (l *lister) addSolutions(images imageSet) {
	for _, dark := range l.darks {
		for _, light := range l.lights {
			whole := half{dark.evenRows | light.evenRows, dark.oddRows | light.oddRows}
			l.solutions = append(l.solutions, packedSolution{whole, images})
		}
	}
}

func (l *lister) handOver(use func([]packedSolution) error) error {
	solutions := l.solutions
	if len(solutions) == 0 {
		return nil
	}
	l.solutions = solutions[:0]
	return use(solutions)
}

// bothCounted returns a bit for each column in which neither row has 0.
func bothCounted(a, b *counterRow) (columns uint32) {
	const topBits = (maxCounter + 1) * eachCounter
	const gather = 1<<45 | 1<<30 | 1<<15 | 1 // moves the four top bits to the top of the word
	for word := range a {
		both := (a[word] + maxCounter*eachCounter) & (b[word] + maxCounter*eachCounter) & topBits
		columns |= uint32(both*gather>>60) << (4 * word)
	}
	return columns
}

// joinCells appends the pairs of placements that share no diagonal, and stops once it has the known number.
func joinCells(halves []half, onEvenRows, onOddRows []packedPlacement, known uint64) []half {
	for ; ; onOddRows = onOddRows[joinedAtOnce:] {
		four := (*[joinedAtOnce]packedPlacement)(onOddRows)
		for evens := skipClashing(onEvenRows, four); len(evens) > 0; evens = skipClashing(evens[1:], four) {
			even, end := evens[0], len(halves)
			halves = slices.Grow(halves, joinedAtOnce)[:end+joinedAtOnce]
			for _, odd := range four { // with no branch to mispredict
				halves[end] = half{even.columns, odd.columns}
				end += oneIf((even.diagonals|noDiagonal)&odd.diagonals == 0)
			}
			if halves = halves[:end]; uint64(end) == known {
				return halves
			}
		}
	}
}

// skipClashing drops placements until one shares no diagonal with one of the four, which stay in registers.
func skipClashing(placements []packedPlacement, four *[joinedAtOnce]packedPlacement) []packedPlacement {
	a, b, c, d := four[0].diagonals, four[1].diagonals, four[2].diagonals, four[3].diagonals
	for i := range placements {
		used := placements[i].diagonals | noDiagonal                // so that padding clashes even with no queens
		if int64((used&a-1)|(used&b-1)|(used&c-1)|(used&d-1)) < 0 { // no diagonal has the top bit, so only 0 borrows it
			return placements[i:]
		}
	}
	return nil
}

// A packedPlacement is a placement whose columns are those of the whole board, as in a word of a half.
type packedPlacement struct{ diagonals, columns uint64 }

// A cellTable holds a quarter's placements, by row set and then by column set.
type cellTable struct {
	cells   [][]packedPlacement
	colSets int
}

func (t *cellTable) cell(rowSet, colSet int) []packedPlacement {
	return t.cells[rowSet*t.colSets+colSet]
}

// fill lists the placements on each of the row sets, and each column set that q wants.
func (t *cellTable) fill(ctx context.Context, q *quarter, rowSets []lineSet) error {
	t.colSets = len(q.wanted)
	count := len(rowSets) * t.colSets
	t.cells = slices.Grow(t.cells[:0], count)[:count]
	for i, rows := range rowSets {
		cells := t.cells[i*t.colSets:][:t.colSets]
		for set := range cells {
			cells[set] = cells[set][:0]
		}
		err := q.placements(ctx, rows, func(placements []placement) error {
			for _, p := range placements {
				set := q.setOf[p.mask()]
				cells[set] = append(cells[set], q.pack(p, rows))
			}
			return nil
		})
		if err != nil {
			return err
		}
		for set := range cells {
			for q.rowParity == 1 && len(cells[set])%joinedAtOnce != 0 {
				cells[set] = append(cells[set], packedPlacement{diagonals: everyDiagonal})
			}
		}
	}
	return nil
}

func (q *quarter) pack(p placement, rows lineSet) packedPlacement {
	packed, queens := packedPlacement{diagonals: p.diagonals}, p.queens()
	for left := rows.mask ^ q.flipRows; left != 0; left &= left - 1 {
		col := 2*(queens%maxQuarterWidth) + uint64(q.colParity)
		packed.columns |= col << (columnBits * bits.TrailingZeros32(left))
		queens >>= quarterBits
	}
	return packed
}

// A rowFilter tells a puzzle's solutions from the others of a plan. It has the rows in which the puzzle allows less.
type rowFilter []narrowedRow

type narrowedRow struct {
	row     int
	allowed uint64
}

func newRowFilter(allowed, planned []uint64) (f rowFilter) {
	for row := range allowed {
		if allowed[row] != planned[row] {
			f = append(f, narrowedRow{row, allowed[row]})
		}
	}
	return f
}

func (f rowFilter) keeps(b Board) bool {
	for _, narrowed := range f {
		if narrowed.allowed>>(b[narrowed.row]&63)&1 == 0 {
			return false
		}
	}
	return true
}
