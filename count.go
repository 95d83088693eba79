package nqueens

// The count wing says how many solutions there are. docs/counting.md explains the join, which counts them without
// building any. This file chooses between the join and a search. Each file uses only those below it.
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
//	count_guess.go              refuses a puzzle that seems to have too many solutions to visit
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

// Count returns the number of solutions for n queens, using every core. Except on the smallest boards, it
// counts the solutions without visiting them, and so is far faster than ranging over [Solutions]. Even so,
// n = 20 takes seconds of one core, n = 24 takes hours, and n = 28 over a year.
//
// n may be up to 28, as the count for 29 overflows a uint64. For a larger n, and for puzzles, progress and
// checkpoints, use a [Counter].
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
	N, Limit   int  // the size that was asked for, and the largest that the call takes
	Checkpoint bool // true if the limit is that for a puzzle with a checkpoint; without one, the limit is higher
}

// Error names the size and the limit. It suggests [Counter.Estimate] if the board is small enough for that
// method.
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

// Kernels names the version of the count's inner loops that runs on this CPU: "avx512", "avx2", "neon" or
// "portable". All the versions give the same results, and differ only in speed.
func Kernels() string { return fastestKernels().name }

// A Counter counts or estimates the solutions of a problem. Its fields say how many cores to use, where to
// report progress, and where to save a long count. The zero value uses every core, reports nothing and saves
// nothing.
type Counter struct {
	// Workers is the number of goroutines that count. Each needs memory of its own: allow 40 MB up to n = 20,
	// rising to 600 MB from n = 24. If Workers is 0, the count starts [runtime.GOMAXPROCS] of them, or fewer if
	// so many would not fit the memory limit that GOMEMLIMIT sets.
	//
	// In a container, GOMAXPROCS keeps to the CPU limit only in a program that is built by Go 1.25 or later.
	// The go line of the program's own go.mod must also say 1.25 or later, or else GODEBUG must have
	// containermaxprocs=1.
	Workers int

	// Progress, if not nil, is called as the work goes on. The ratio done/total is the share of the work that
	// is finished, including any that the checkpoint already held. The two numbers mean nothing by themselves.
	// Progress runs on the goroutine that called the Counter's method, so it needs no lock.
	Progress func(done, total uint64)

	// Checkpoint, if not empty, names a file in which a count saves its finished work. The file is created if
	// it does not exist. After a cancellation or a crash, make the same call again, and the count resumes from
	// the file, with any number of workers and on any machine. A finished file gives its total at once, and may
	// be read-only.
	//
	// If the file is damaged or belongs to another count, the error wraps [ErrInvalid]. If a running count has
	// locked it, the error wraps [ErrInUse]. In both cases the file is left as it was. AIX, Plan 9 and
	// WebAssembly cannot lock a file, so a count that would write one there fails with [errors.ErrUnsupported].
	Checkpoint string
}

// Count returns the number of solutions of p. An empty board may have n up to [MaxCount]. A problem that has no
// solution gives 0, and no error.
//
// A puzzle, which is a problem with given queens or blocked squares, may have n up to [MaxPropagate]. But above
// MaxCount its solutions are visited one by one, so the count ends in a useful time only if they are few, and
// it cannot keep a checkpoint. If there seem to be over 10¹⁵, the error wraps [ErrTooLarge], and comes at once.
//
// For a larger n, the error is a [*CountLimitError].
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

// countIfEasy tries to count by backtracking, or by a proof that there is no solution. It gives up, and reports
// false, before it has spent as long as the join would take.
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

// CountFundamental returns the number of solutions for n queens, where those that are rotations or reflections
// of each other count as one. n may be up to [MaxCount].
//
// It takes little longer than [Counter.Count] does for the empty board, and either method can resume the
// other's checkpoint.
func (c Counter) CountFundamental(ctx context.Context, n int) (*big.Int, error) {
	total, err := c.Count(ctx, Problem{N: n})
	if err != nil {
		return nil, err
	}
	classes, err := countClasses(ctx, n, total, c.Workers, ignoreProgress)
	return classes, checkpointError(c.Checkpoint, err)
}

// CountPart does one part of a count that is shared among machines, and saves it in c.Checkpoint, which must be
// set. Call it once for each part from 0 to parts-1, with the same p and parts, and with a different file each
// time. Then add up the files with [Merge]. There may be up to a million parts, and n may be up to [MaxCount].
//
// CountPart returns no number, because one part's share of the total means nothing by itself.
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

// A gauge turns the progress of several stages of work into one share of the whole, which never decreases.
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

// stage returns the progress function for the next stage. When that stage ends, the share end of the whole is
// done.
func (g *gauge) stage(end float64) progressFunc {
	start := g.share
	return func(done, total uint64) {
		left := float64(total-done) / float64(total)
		g.show(end - left*(end-start))
	}
}
