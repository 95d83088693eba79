package nqueens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
)

// Merge adds up the checkpoint files that [Counter.CountPart] wrote for the parts of one count, and returns the
// number of solutions. It changes no file. The files may come in any order, and a part that is given twice
// counts once.
//
// If some parts are missing or unfinished, the error names them, and wraps [ErrUnfinished]. If a file is
// damaged, belongs to another count, disagrees with another file, or holds a result that is impossible, the
// error wraps [ErrInvalid]. ErrUnfinished wraps ErrInvalid too, so test for ErrUnfinished first.
//
// Merge makes only the checks that take no time. Before you publish a total, use [Counter.Audit].
func Merge(ctx context.Context, paths ...string) (*big.Int, error) {
	book, err := readLedger(ctx, paths)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(book.err(), book.checkFinished()); err != nil {
		return nil, err
	}
	return checkedTotal(book.plan, &book.sum)
}

// Audit returns the total that [Merge] does, but first repeats some of the work, to catch a machine that has
// counted wrongly.
//
// A count is cut into pieces called units, and a checkpoint file has a line for each. Audit counts the given
// number of units again, or all of them if the count has no more than that. Each call chooses them afresh, at
// random. For an empty board, Audit also checks the total against the board's symmetry. It uses c.Workers and
// c.Progress, and ignores c.Checkpoint.
//
// If a check fails, the error wraps [ErrInvalid], and names the file and line of each unit whose recount
// differs. docs/long-counts.md says how likely an audit is to find an error.
func (c Counter) Audit(ctx context.Context, units int, paths ...string) (*big.Int, error) {
	if units < 0 {
		return nil, fmt.Errorf("%w: the number of units to audit, %d, is negative", ErrInvalid, units)
	}
	if err := c.ready(ctx); err != nil {
		return nil, err
	}
	book, err := readLedger(ctx, paths)
	if err != nil {
		return nil, err
	}
	if err := book.checkFinished(); err != nil {
		return nil, cmp.Or(book.err(), err)
	}
	return c.audit(ctx, book, book.sample(units))
}

// audit checks a finished ledger, of which it counts the chosen units again.
func (c Counter) audit(ctx context.Context, book *ledger, chosen []int) (*big.Int, error) {
	const symmetricUnits = 3 // counting the symmetric solutions takes about as long as this many units
	recounted := 1.0         // the share of the audit that is done after the recount
	if book.plan.plain {
		recounted = float64(len(chosen)) / float64(len(chosen)+symmetricUnits)
	}
	whole := gauge{report: c.report}
	recount := job{
		plan: book.plan, workers: c.Workers, units: asUnfinished(chosen),
		keep: book.compare, progress: whole.stage(recounted),
	}
	err := recount.runUnlessImpossible(ctx)
	if err := errors.Join(err, book.err()); err != nil {
		return nil, err
	}
	total, err := checkedTotal(book.plan, &book.sum)
	if err == nil && book.plan.plain {
		_, err = countClasses(ctx, book.plan.n, total, c.Workers, whole.stage(1))
	}
	if err != nil {
		return nil, err
	}
	return total, nil
}

// asUnfinished yields the units as a job takes them, with each marked as not yet counted.
func asUnfinished(units []int) iter.Seq2[int, bool] {
	return func(yield func(int, bool) bool) {
		for _, unit := range units {
			if !yield(unit, false) {
				return
			}
		}
	}
}

// readLedger enters the files of one count in a new ledger.
func readLedger(ctx context.Context, paths []string) (l *ledger, err error) {
	if len(paths) == 0 {
		return nil, fmt.Errorf("%w: no checkpoint file to merge", ErrInvalid)
	}
	read := func(path string) error {
		file, err := os.Open(path)
		if err != nil {
			return cmp.Or(checkLink(path), err)
		}
		defer func() { _ = file.Close() }() // it was only read
		reader := newCheckpointReader(file)
		h, err := reader.header()
		if err != nil {
			return err
		}
		if l == nil {
			l = newLedger(newPlan(h.allowed), h.share.parts)
		}
		if err := h.checkProblem(l.plan.allowed); err != nil {
			return err
		}
		if h.share.parts != len(l.present) {
			return fmt.Errorf("%w: the file is one of %d parts, not %d", ErrInvalid, h.share.parts, len(l.present))
		}
		return l.read(ctx, path, reader, h.share)
	}
	for _, path := range paths {
		if err := read(path); err != nil {
			return nil, checkpointError(path, err)
		}
	}
	return l, nil
}

// sample chooses size units at random, or all of them if there are no more, and returns them in rising order.
func (l *ledger) sample(size int) (units []int) {
	for unit := 0; unit < l.plan.units && len(units) < size; unit++ {
		if rand.IntN(l.plan.units-unit) < size-len(units) {
			units = append(units, unit)
		}
	}
	return units
}

// compare takes units that were counted again, and makes a fault of each that differs.
func (l *ledger) compare(records []record) error {
	for _, r := range records {
		if e := &l.entries[r.unit]; e.contradicts(r.sum) {
			l.fault(e, record{r.unit, e.value()}, fmt.Sprintf("and a recount gives %v", r.sum))
		}
	}
	return nil
}

// ErrUnfinished means that the checkpoint files given to [Merge] or [Counter.Audit] lack some parts of the
// count, or hold parts that are not finished. Run those parts, and try again. Test for it with [errors.Is], and
// do so before you test for [ErrInvalid], which it wraps.
var ErrUnfinished = fmt.Errorf("%w: parts are still to run", ErrInvalid)

// An unfinishedError is ErrUnfinished, with the parts named.
type unfinishedError struct {
	parts          int
	missing, begun []int // the parts that have no file, and those whose files lack units
}

func (e *unfinishedError) Error() string {
	text := fmt.Sprintf("%v: not all of the %d parts are done", ErrInvalid, e.parts)
	if len(e.missing) > 0 {
		text += "; missing: " + listParts(e.missing)
	}
	if len(e.begun) > 0 {
		text += "; unfinished: " + listParts(e.begun)
	}
	if e.parts == 1 {
		text += "; part 0 is the whole count, so run that again with the same checkpoint"
	}
	return text
}

func (*unfinishedError) Unwrap() error { return ErrUnfinished }

func (l *ledger) checkFinished() error {
	e := &unfinishedError{parts: len(l.present)}
	for part, isPresent := range l.present {
		switch {
		case !isPresent:
			e.missing = append(e.missing, part)
		case !l.isFinished(share{part, e.parts}):
			e.begun = append(e.begun, part)
		}
	}
	if len(e.missing)+len(e.begun) == 0 {
		return nil
	}
	return e
}

// listParts writes rising numbers as a Slurm job array does: "1,4-7".
func listParts(parts []int) string {
	var runs []string
	for len(parts) > 0 {
		length := 1
		for length < len(parts) && parts[length] == parts[0]+length {
			length++
		}
		run := fmt.Sprint(parts[0])
		if length > 1 {
			run += fmt.Sprintf("-%d", parts[length-1])
		}
		runs = append(runs, run)
		parts = parts[length:]
	}
	return strings.Join(runs, ",")
}
