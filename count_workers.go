package nqueens

import (
	"cmp"
	"context"
	"math/big"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// A batch is some units of one strip, which a worker counts together to share their lists.
type batch struct {
	strip *strip
	units []int32
	turn  uint32 // its place in the order of work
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

// unitWork estimates the cost of each unit of the strip, in splits whose colours are even.
func (s *strip) unitWork() uint64 {
	splits := uint64(len(s.evenRows)) * uint64(len(s.evenCols)) * uint64(len(s.oddCols))
	// Measured at n = 20 and 24: a split costs double where a colour is ahead by 8, and sixfold at 12.
	squared := uint64(s.darkLead * s.darkLead)
	return 1 + splits + splits*squared*squared/4096
}

// batchSize returns the most units in a batch. More share their lists better, but
// each worker needs several batches, and a crash loses those in flight.
func (s *strip) batchSize(unitsPerWorker int) int {
	const mostSplits = 1 << 27 // some seconds' work at n = 22
	return max(1, min(maxRowSets, unitsPerWorker/6, int(mostSplits/s.unitWork())))
}

// pendingBatches returns the units of a share that the ledger lacks, and the work that it has.
func pendingBatches(ctx context.Context, p *plan, s share, book *ledger, workers int) (batches []batch, done, total uint64) {
	for i := 0; i < len(p.strips) && ctx.Err() == nil; i++ {
		strip := &p.strips[i]
		var pending []int32
		for unit := s.firstFrom(strip.firstUnit); unit < strip.firstUnit+len(strip.oddRows); unit += s.parts {
			total += strip.unitWork()
			if book.has(unit) {
				done += strip.unitWork()
			} else {
				pending = append(pending, int32(unit))
			}
		}
		for len(pending) > 0 {
			size := evenShare(len(pending), strip.batchSize(p.units/s.parts/workers))
			batches, pending = append(batches, batch{strip: strip, units: pending[:size]}), pending[size:]
		}
	}
	// Splits differ in cost. So that the time so far tells the time left, step through the
	// batches by the golden ratio: any first few of that order are spread evenly over them all.
	for i := range batches {
		batches[i].turn = uint32(i) * 0x9e3779b9
	}
	slices.SortFunc(batches, func(a, b batch) int { return cmp.Compare(a.turn, b.turn) })
	if total == 0 {
		return nil, 1, 1
	}
	return batches, done, total
}

// A result is a finished batch.
type result struct {
	records []record
	work    uint64
}

// sumUnits counts the units of a share that the ledger lacks, keeps them, and adds them to its sum.
func (c Counter) sumUnits(ctx context.Context, p *plan, s share, book *ledger, keep func([]record) error) error {
	workers := c.Workers
	if workers == 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	batches, done, total := pendingBatches(ctx, p, s, book, workers)
	if err := ctx.Err(); err != nil {
		return err
	}
	c.report(done, total)

	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	workers = min(workers, len(batches))
	results := make(chan result, workers)
	var taken atomic.Int64
	for range workers {
		running.Add(1)
		go func() {
			defer running.Done()
			ctx, cancel := context.WithCancel(ctx) // its own, as Err can take a lock
			defer cancel()
			w := worker{plan: p, tiler: newTiler(p)}
			for i := taken.Add(1) - 1; i < int64(len(batches)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
				if r, err := w.count(ctx, batches[i]); err == nil {
					select {
					case results <- r:
					case <-ctx.Done():
					}
				}
			}
		}()
	}

	for range batches {
		if err := ctx.Err(); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case r := <-results:
			if err := keep(r.records); err != nil {
				return err
			}
			for _, record := range r.records {
				book.sum.Add(&book.sum, record.sum)
			}
			done += r.work
			c.report(done, total)
		}
	}
	return nil
}

type worker struct {
	plan   *plan
	tiler  *tiler
	direct directCount
}

// count fails only if ctx ends.
func (w *worker) count(ctx context.Context, b batch) (result, error) {
	r, splits := result{work: b.strip.unitWork() * uint64(len(b.units))}, b.splits()
	var sums []big.Int
	var ok bool
	if !w.plan.plain {
		w.direct.ctx, w.direct.budget = ctx, int64(r.work/64)
		sums, ok = w.direct.sum(w.plan, splits)
	}
	if !ok {
		var err error
		if sums, err = w.tiler.sum(ctx, splits); err != nil {
			return result{}, err
		}
	}
	for i, unit := range b.units {
		r.records = append(r.records, record{int(unit), &sums[i]})
	}
	return r, nil
}
