package nqueens

// The count wing says how many solutions there are. docs/counting.md explains the join, which counts
// them without visiting any. This file picks the method. Each file uses only those below it.
//
//	count_estimate.go           runs trials until the error of their mean is small enough
//	count_estimate_trial.go     one trial: an unbiased guess at a count
//	count_squares.go            a count for each square, which lists solutions by the strategy wing
//	count_merge.go              adds up the files of a count's parts, and audits them
//	count.go                    Count and Counter
//	count_checkpoint.go         locks a file, and appends finished units to it
//	count_checkpoint_ledger.go  adds up and checks the units of files
//	count_checkpoint_format.go  the lines of a file
//	count_fundamental.go        symmetric solutions, and what they say of a total
//	count_search.go             visits the solutions of a puzzle that is too wide for the join
//	count_workers.go            shares the work among as many workers as fit in memory
//	count_direct.go             backtracking, for boards that the join does not suit
//	count_tile.go               cuts a batch into tiles, and multiplies the two colours' counters
//	count_join.go               indexes one quarter's placements, and sends the other's through them
//	count_kernel*               the inner loops, in Go and in assembly
//	count_quarter.go            lists a quarter's placements
//	count_plan.go               lists the splits, with their weights, in units

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
)

const (
	maxCountUint64 = 28 // the count for 29 overflows
	maxCountDirect = 9  // past this, an empty board is faster by the join
)

// Count returns the number of solutions for n queens, using every core. It visits
// none of them, and so is far faster than ranging over them.
//
// n may be up to 28, as the next count overflows a uint64. For more, and for
// puzzles, progress and checkpoints, use a [Counter].
func Count(ctx context.Context, n int) (uint64, error) {
	if n > maxCountUint64 {
		return 0, &CountLimitError{N: n, Limit: maxCountUint64}
	}
	total, err := Counter{}.Count(ctx, Problem{N: n})
	if err != nil {
		return 0, err
	}
	return total.Uint64(), nil
}

// A CountLimitError says that a board is too large to count exactly. It wraps [ErrTooLarge].
type CountLimitError struct {
	N, Limit   int
	Checkpoint bool // whether it is the checkpoint that sets this limit
}

// Error names the size and the limit, and points to [Counter.Estimate] if that takes the size.
func (e *CountLimitError) Error() string {
	text := fmt.Sprintf("%v: n = %d, and the limit is %d", ErrTooLarge, e.N, e.Limit)
	if e.Checkpoint {
		text += " with a checkpoint"
	}
	if e.N <= MaxEstimate {
		text += "; Counter.Estimate gives an approximate count for larger boards"
	}
	return text
}

// Unwrap returns [ErrTooLarge].
func (*CountLimitError) Unwrap() error { return ErrTooLarge }

// Kernels names the inner loops that a count uses on this CPU: "avx512", "avx2", "neon" or "portable".
// They differ only in speed.
func Kernels() string { return fastestKernels().name }

// A Counter counts solutions. The zero value uses every core, and keeps no checkpoint.
type Counter struct {
	// Workers is the number of goroutines that count. 0 means runtime.GOMAXPROCS, or fewer if
	// their tables would pass the runtime's memory limit, which GOMEMLIMIT sets. Each takes
	// up to 40 MB at n = 20, and 600 MB from n = 24.
	Workers int

	// Progress, if not nil, is called on the caller's goroutine as the work begins
	// and whenever a piece of it ends. done/total is the share that is finished,
	// with all that the checkpoint held. Only that ratio has a meaning.
	Progress func(done, total uint64)

	// Checkpoint, if not empty, names a file that keeps the finished work, and is
	// created if need be. The same call goes on from it after a cancellation or a
	// crash, with any number of workers, on any CPU. A file that is damaged or belongs
	// to another count is [ErrInvalid], and one that another count has locked is
	// [ErrInUse]; either is left as it was. A finished file may be read-only. On AIX,
	// Plan 9 and WebAssembly no file can be locked, and the error is [errors.ErrUnsupported].
	Checkpoint string
}

// Count returns the number of solutions of p. For n up to [MaxCount] it does not visit them.
//
// A puzzle, which is a problem with queens or blocked squares, may have n up to [MaxPropagate].
// Past MaxCount it cannot have a checkpoint, and its solutions are visited, so they must be few.
func (c Counter) Count(ctx context.Context, p Problem) (*big.Int, error) {
	if err := c.validate(ctx, p); err != nil {
		return nil, err
	}
	if p.N > MaxCount {
		return countBySearch(ctx, p, searchFootprint(p.N).workers(c.Workers), c.report)
	}
	allowed := p.allowedSquares()
	if c.Checkpoint == "" {
		if total, ok := countIfEasy(ctx, p, allowed); ok {
			c.report(1, 1)
			return new(big.Int).SetUint64(total), nil
		}
	}
	plan := newPlan(allowed)
	sum, err := c.sumShare(ctx, plan, share{0, 1})
	if err != nil {
		return nil, err
	}
	total, err := checkedTotal(plan, sum)
	return total, checkpointError(c.Checkpoint, err)
}

// countIfEasy counts without the join, and gives up before the join would have been the quicker.
func countIfEasy(ctx context.Context, p Problem, allowed []uint64) (total uint64, ok bool) {
	const glance = 5000 // nodes
	if p.N > maxCountDirect && isPlain(allowed) {
		return 0, false
	}
	direct := directCount{ctx: ctx}
	if p.N >= minCountProved {
		direct.budget = glance
		total, ok = direct.count(allowed)
		if ok {
			return total, true
		}
		if provedImpossible(ctx, p) {
			return 0, true
		}
	}
	direct.budget = glance + 1<<p.N/8 // the join's least cost, too, doubles with each row
	return direct.count(allowed)
}

// CountFundamental returns the number of solutions for n queens that differ under
// rotation and reflection, for n up to [MaxCount]. It costs little more than
// [Counter.Count], and uses the same checkpoint file.
func (c Counter) CountFundamental(ctx context.Context, n int) (*big.Int, error) {
	total, err := c.Count(ctx, Problem{N: n})
	if err != nil {
		return nil, err
	}
	classes, err := countClasses(ctx, n, total, c.Workers, ignoreProgress)
	return classes, checkpointError(c.Checkpoint, err)
}

// CountPart does one of several shares of a count, and keeps it in c.Checkpoint,
// which must be set. Run each part from 0 to parts-1, anywhere and with a file of its
// own, and add them up with [Merge]. There may be up to a million parts, and n may be up to [MaxCount].
//
// It returns no number, since a part's subtotal means nothing alone.
func (c Counter) CountPart(ctx context.Context, p Problem, part, parts int) error {
	s := share{part, parts}
	if err := s.validate(); err != nil {
		return err
	}
	if c.Checkpoint == "" {
		return fmt.Errorf("%w: a part needs a checkpoint file to keep its work", ErrInvalid)
	}
	if err := c.validate(ctx, p); err != nil {
		return err
	}
	_, err := c.sumShare(ctx, newPlan(p.allowedSquares()), s)
	return err
}

func (c Counter) validate(ctx context.Context, p Problem) error {
	return cmp.Or(checkCountable(p, c.Checkpoint != ""), c.ready(ctx))
}

// checkCountable refuses a problem that is not valid, or is too large to count.
func checkCountable(p Problem, withCheckpoint bool) error {
	limit := MaxCount
	if p.IsPuzzle() && !withCheckpoint {
		limit = MaxPropagate
	}
	if p.N > limit {
		return &CountLimitError{N: p.N, Limit: limit, Checkpoint: p.IsPuzzle() && withCheckpoint}
	}
	return p.Validate()
}

func (c Counter) ready(ctx context.Context) error {
	return cmp.Or(checkWorkers(c.Workers), pollContext(ctx))
}

func (c Counter) refuseCheckpoint(job string) error {
	if c.Checkpoint == "" {
		return nil
	}
	return fmt.Errorf("%w: %s keeps no checkpoint", ErrInvalid, job)
}

func (c Counter) report(done, total uint64) {
	if c.Progress != nil {
		c.Progress(done, total)
	}
}

// sumShare returns the sum of a share's units, counting those that the checkpoint lacks.
func (c Counter) sumShare(ctx context.Context, p *plan, s share) (sum *big.Int, err error) {
	book := newLedger(p, s.parts)
	work := job{plan: p, workers: c.Workers, units: book.unitsOf(s), keep: book.add, progress: c.report}
	if c.Checkpoint == "" {
		return &book.sum, work.run(ctx)
	}
	file, err := openCheckpoint(ctx, c.Checkpoint, header{p.allowed, s}, book)
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, file.close()) }() // deferred, as Progress may panic
	work.keep = func(records []record) error { return cmp.Or(file.append(records), book.add(records)) }
	return &book.sum, work.runUnlessImpossible(ctx)
}

// A gauge gives one measure of progress to work that has several stages. It never goes back.
type gauge struct {
	report progressFunc
	share  float64 // of the whole, as last reported
}

// show reports that a share of the whole, from 0 to 1, is done.
func (g *gauge) show(share float64) {
	const ticks = 1 << 30 // so fine that a count of years moves within a second
	g.share = min(max(g.share, share), 1)
	g.report(uint64(g.share*ticks), ticks)
}

// stage returns the progress of the next stage, at whose end a share of the whole is done.
func (g *gauge) stage(end float64) progressFunc {
	start := g.share
	return func(done, total uint64) {
		left := float64(total-done) / float64(total)
		g.show(end - left*(end-start))
	}
}
