package nqueens

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/big"
	"math/bits"
	"runtime"
	"runtime/debug"
	"slices"
)

// minCountProved is the least n at which a count takes long enough to try a proof first.
const minCountProved = 17

// A batch is some units of one strip, which a worker counts together to share their lists.
type batch struct {
	strip *strip
	units []int32
	work  uint64 // what it should cost
}

// splits returns the batch as a strip with only its own odd-row sets.
func (b batch) splits() strip {
	s := *b.strip
	s.oddRows = make([]lineSet, len(b.units))
	for i, unit := range b.units {
		s.oddRows[i] = b.strip.oddRows[int(unit)-s.firstUnit]
	}
	return s
}

// unitSplits returns the number of splits in each unit of the strip.
func (s *strip) unitSplits() uint64 {
	return uint64(len(s.evenRows)) * uint64(len(s.evenCols)) * uint64(len(s.oddCols))
}

// unitWork estimates the cost of each unit of a strip. Only the ratios within one plan have a meaning.
func (p *plan) unitWork(s *strip) uint64 {
	darkQueens := bits.OnesCount32(s.evenRows[0].mask)
	darkPlacements := typicalPlacements(p.n, darkQueens) + typicalPlacements(p.n, darkQueens-p.n%2)
	placements := darkPlacements + 2*typicalPlacements(p.n, p.lines(0)-darkQueens)
	// The power is fitted to timings of n = 20 to 26. A panel costs as much when it is not full.
	panels := (len(s.oddCols) + panelSets - 1) / panelSets
	return 1 + uint64(float64(len(s.evenRows)*len(s.evenCols)*panels)*math.Pow(placements, 0.75))
}

// batchSize returns the most units in a batch. More share their lists better, but
// each worker needs several batches, and a crash loses those in flight.
func (s *strip) batchSize(unitsPerWorker int) int {
	const batchesPerWorker = 6
	splits, size := s.unitSplits()+1, 32
	switch {
	case splits < 1<<12: // too little work to share out
		return 64
	case splits < 1<<18: // up to about n = 19, listing is a large part of the work
		size = 64
	case splits > 1<<24: // from about n = 26, a unit takes seconds
		size = 16
	}
	return max(1, min(size, unitsPerWorker/batchesPerWorker))
}

// A job counts some units of a plan, on several goroutines.
type job struct {
	plan    *plan
	workers int // as in Counter

	// units yields each unit of the job in rising order, and whether it is already finished.
	units iter.Seq2[int, bool]

	// Both of these are called on the goroutine that calls run.
	keep     func([]record) error // takes units as they are finished
	progress progressFunc
}

// A progressFunc has the meaning of Counter.Progress, and is never nil.
type progressFunc func(done, total uint64)

func ignoreProgress(_, _ uint64) {}

// A record is a finished unit.
type record struct {
	unit int
	sum  *big.Int
}

// pendingBatches returns the units that are still to count, and the work that is done and in all.
func (j job) pendingBatches(ctx context.Context, workers int) (batches []batch, done, total uint64) {
	strips := j.plan.strips
	pending := make([][]int32, len(strips))
	finished := make([]uint64, len(strips))
	units, at := 0, 0
	for unit, isFinished := range j.units {
		for unit >= strips[at].firstUnit+len(strips[at].oddRows) {
			at++
			if pollContext(ctx) != nil {
				return nil, 0, 0
			}
		}
		units++
		if isFinished {
			finished[at]++
		} else {
			pending[at] = append(pending[at], int32(unit))
		}
	}
	for i, pending := range pending {
		strip := &strips[i]
		work := j.plan.unitWork(strip)
		done += finished[i] * work
		total += (finished[i] + uint64(len(pending))) * work
		for len(pending) > 0 && pollContext(ctx) == nil {
			size := evenShare(len(pending), strip.batchSize(units/workers))
			batches = append(batches, batch{strip, pending[:size], uint64(size) * work})
			pending = pending[size:]
		}
	}
	if total == 0 {
		return nil, 1, 1
	}
	return batches, done, total
}

// spreadingStep returns a step that visits each of so many batches once. It is near their golden
// section, so the first few are spread evenly over them all, and the time so far tells the time left.
func spreadingStep(batches int) int {
	step := int(float64(batches) / math.Phi)
	for !areCoprime(step, batches) {
		step++
	}
	return step
}

func areCoprime(a, b int) bool {
	for b != 0 {
		a, b = b, a%b
	}
	return a == 1
}

// spread yields each batch once, by the spreadingStep.
func spread(batches []batch) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		step, next := spreadingStep(len(batches)), 0
		for range batches {
			if !yield(batches[next]) {
				return
			}
			next = (next + step) % len(batches)
		}
	}
}

// A result is a finished batch.
type result struct {
	records []record
	work    uint64
}

// run counts the units that are not finished, and keeps them.
func (j job) run(ctx context.Context) error {
	workers := joinFootprint(j.plan.n, j.plan.units).workers(j.workers)
	batches, done, total := j.pendingBatches(ctx, workers)
	if err := pollContext(ctx); err != nil {
		return err
	}
	j.progress(done, total)

	newWorker := func() taskFunc[batch, result] {
		w := &worker{plan: j.plan, tiler: newTiler(j.plan, fastestKernels())}
		return w.count
	}
	var keepErr error
	err := crew[batch, result]{size: workers, newWorker: newWorker}.run(ctx, spread(batches), func(r result) bool {
		keepErr = j.keep(r.records)
		if keepErr != nil {
			return false
		}
		done += r.work
		j.progress(done, total)
		return true
	})
	if keepErr == nil && done == total {
		return nil // even if ctx ended just then
	}
	return cmp.Or(keepErr, err)
}

// runUnlessImpossible runs a job, unless a proof shows that the sum of each of its units is 0.
func (j job) runUnlessImpossible(ctx context.Context) error {
	if j.plan.plain || j.plan.n < minCountProved || !draftOfMasks(ctx, j.plan.allowed).provedImpossible() {
		return j.run(ctx)
	}
	const recordsAtOnce = 1 << 12
	zero := new(big.Int)
	records := make([]record, 0, recordsAtOnce)
	for unit, finished := range j.units {
		if !finished {
			records = append(records, record{unit, zero})
		}
		if len(records) < recordsAtOnce {
			continue
		}
		j.progress(uint64(unit), uint64(j.plan.units))
		err := j.keep(records)
		if err := cmp.Or(err, pollContext(ctx)); err != nil {
			return err
		}
		records = records[:0]
	}
	if err := j.keep(records); err != nil {
		return err
	}
	all := uint64(max(1, j.plan.units))
	j.progress(all, all)
	return nil
}

// A worker holds the tables of one goroutine, which it reuses from batch to batch.
type worker struct {
	plan   *plan
	tiler  *tiler
	direct directCount
}

// count sends the records of a batch. It fails only if ctx ends.
func (w *worker) count(ctx context.Context, b batch, send func(result) bool) error {
	sums, err := w.sum(ctx, b)
	if err != nil {
		return err
	}
	r := result{work: b.work}
	for i, unit := range b.units {
		r.records = append(r.records, record{int(unit), &sums[i]})
	}
	send(r)
	return nil
}

// sum tries a puzzle's batch by backtracking first, on a budget that the join would not notice.
func (w *worker) sum(ctx context.Context, b batch) ([]big.Int, error) {
	const splitsPerNode = 64
	splits := b.splits()
	if !w.plan.plain {
		w.direct.ctx = ctx
		w.direct.budget = int64(b.strip.unitSplits()/splitsPerNode) * int64(len(b.units))
		sums, ok := w.direct.sum(w.plan, splits)
		if ok {
			return sums, nil
		}
	}
	return w.tiler.sum(ctx, splits)
}

// A footprint is the most memory that some work takes, in bytes.
type footprint struct{ shared, eachWorker int64 }

// workers returns the number of workers that was asked for or, if that is 0, one for
// each core, as far as they fit the runtime's memory limit. There is always one.
func (f footprint) workers(asked int) int {
	if asked > 0 {
		return asked
	}
	limit := debug.SetMemoryLimit(-1) // which only reads it
	fitting := (limit - f.shared) / max(f.eachWorker, 1)
	return int(max(1, min(fitting, int64(runtime.GOMAXPROCS(0)))))
}

// joinFootprint is that of a count by the join. A worker's part is mostly its tiler's indexes.
func joinFootprint(n, units int) footprint {
	const megabyte, bytesPerUnit = 1e6, 40 // for its place in a batch and in the ledger
	f := footprint{shared: bytesPerUnit * int64(units)}
	switch {
	case n <= 20:
		f.eachWorker = 40 * megabyte
	case n <= 22:
		f.eachWorker = 80 * megabyte
	case n == 23:
		f.eachWorker = 280 * megabyte
	default:
		f.eachWorker = 600 * megabyte
	}
	return f
}

// sumInParallel adds up the counts of the searches from some starts.
func sumInParallel[Start any](ctx context.Context, starts []Start, workers int, progress progressFunc,
	count func(context.Context, Start) (uint64, error),
) (sum uint64, err error) {
	if len(starts) == 0 {
		progress(1, 1)
		return 0, nil
	}
	countOne := func(ctx context.Context, start Start, send func(uint64) bool) error {
		total, err := count(ctx, start)
		if err == nil {
			send(total)
		}
		return err
	}
	searchers := crew[Start, uint64]{size: workers, newWorker: func() taskFunc[Start, uint64] { return countOne }}
	done, all := uint64(0), uint64(len(starts))
	progress(done, all)
	err = searchers.run(ctx, slices.Values(starts), func(total uint64) bool {
		sum += total
		done++
		progress(done, all)
		return true
	})
	return sum, err
}
