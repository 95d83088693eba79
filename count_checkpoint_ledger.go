package nqueens

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math/big"
	"os"
)

// maxFaults is the number of wrong records that an error names.
const maxFaults = 100

// A ledger adds up the units of a plan, and knows which of them were read from files.
type ledger struct {
	plan    *plan
	sum     big.Int
	paths   []string
	entries []ledgerEntry // by unit; nil until a file is read
	present []bool        // by part: whether a file of it was read
	faults  []error       // the first records whose sums are wrong
	wrong   int           // how many there are in all
}

// A ledgerEntry is a record and its place, packed, as a plan can have ten million units.
type ledgerEntry struct {
	sum        [12]byte // any possible sum fits
	file, line uint32   // line is 0 if there is no record
	faulty     bool
}

func newLedger(p *plan, parts int) *ledger { return &ledger{plan: p, present: make([]bool, parts)} }

// checkpointError names the file, if there is one, in an error, if there is one.
func checkpointError(path string, err error) error {
	if err == nil || path == "" {
		return err
	}
	return fmt.Errorf("checkpoint %s: %w", path, err)
}

// checkLink names a symbolic link that leads nowhere, for which "no such file" would puzzle.
func checkLink(path string) error {
	target, linkErr := os.Readlink(path)
	_, err := os.Stat(path)
	if linkErr == nil && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("it is a dangling symbolic link to %s: %w", target, fs.ErrNotExist)
	}
	return nil
}

// read enters the records of a share's file. Those with impossible sums become faults.
func (l *ledger) read(ctx context.Context, path string, reader *checkpointReader, s share) error {
	if l.entries == nil {
		l.entries = make([]ledgerEntry, l.plan.units)
	}
	l.paths = append(l.paths, path)
	l.present[s.part] = true
	isPossible := possibleSums(l.plan)
	for pollContext(ctx) == nil {
		r, err := reader.record()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		isInShare := 0 <= r.unit && r.unit < l.plan.units && r.unit%s.parts == s.part
		if !isInShare {
			return reader.damaged(fmt.Sprintf("part %v has no unit %d", s, r.unit))
		}
		known := &l.entries[r.unit]
		e := ledgerEntry{file: uint32(len(l.paths) - 1), line: uint32(reader.number)}
		switch {
		case known.contradicts(r.sum):
			l.fault(&e, r, fmt.Sprintf("which disagrees with the %v on line %d of %s",
				known.value(), known.line, l.paths[known.file]))
		case !isPossible(r.sum):
			l.fault(&e, r, "which it cannot have")
		default:
			r.sum.FillBytes(e.sum[:])
		}
		if known.line == 0 {
			*known = e
			l.sum.Add(&l.sum, r.sum)
		}
	}
	return pollContext(ctx)
}

func (e *ledgerEntry) value() *big.Int { return new(big.Int).SetBytes(e.sum[:]) }

// contradicts reports whether the entry has a sum that is not known to be wrong, and is not this one.
func (e *ledgerEntry) contradicts(sum *big.Int) bool {
	return e.line != 0 && !e.faulty && e.value().Cmp(sum) != 0
}

// possibleSums returns a test that the sum of every unit passes. A unit's solutions have their
// dark queens on one of a strip's sets of rows. For each set, the even columns go in some
// order to the rows that need one, and so do the odd columns.
func possibleSums(p *plan) func(sum *big.Int) bool {
	factorial := func(n int) *big.Int { return new(big.Int).MulRange(1, int64(n)) }
	most := big.NewInt(stripSize * 8 * weightScale) // no split stands for more than eight
	most.Mul(most, factorial(p.lines(0)))
	most.Mul(most, factorial(p.lines(1)))
	step, remainder := big.NewInt(weightScale), new(big.Int) // the step divides every weight
	if p.plain && p.n%2 == 0 {
		step.SetInt64(2) // the weights are 24, 12, 8 and 6
	}
	return func(sum *big.Int) bool { return sum.Cmp(most) <= 0 && remainder.Rem(sum, step).Sign() == 0 }
}

func (l *ledger) fault(e *ledgerEntry, r record, why string) {
	e.faulty = true
	l.wrong++
	if l.wrong <= maxFaults {
		err := fmt.Errorf("%w: line %d gives unit %d the sum %v, %s", ErrInvalid, e.line, r.unit, r.sum, why)
		l.faults = append(l.faults, checkpointError(l.paths[e.file], err))
	}
}

// err names the records that were found to be wrong, one to a line.
func (l *ledger) err() error {
	if more := l.wrong - len(l.faults); more > 0 {
		return fmt.Errorf("%w\nand %d more records are wrong", errors.Join(l.faults...), more)
	}
	return errors.Join(l.faults...)
}

// unitsOf yields each unit of a share, and whether a file has it.
func (l *ledger) unitsOf(s share) iter.Seq2[int, bool] {
	return func(yield func(int, bool) bool) {
		for unit := s.part; unit < l.plan.units; unit += s.parts {
			isRecorded := l.entries != nil && l.entries[unit].line != 0
			if !yield(unit, isRecorded) {
				return
			}
		}
	}
}

func (l *ledger) isFinished(s share) bool {
	for _, finished := range l.unitsOf(s) {
		if !finished {
			return false
		}
	}
	return true
}

// add takes units that have just been counted. It serves as a job's keep.
func (l *ledger) add(records []record) error {
	for _, r := range records {
		l.sum.Add(&l.sum, r.sum)
	}
	return nil
}

// checkedTotal turns the sum of all units into the number of solutions, with the checks that take no time.
func checkedTotal(p *plan, sum *big.Int) (*big.Int, error) {
	total, err := unscaled(sum)
	if err == nil && p.plain {
		err = checkQuarterTurns(p.n, total)
	}
	if err != nil {
		return nil, err
	}
	return total, nil
}

func unscaled(sum *big.Int) (*big.Int, error) {
	total, remainder := new(big.Int).QuoRem(sum, big.NewInt(weightScale), new(big.Int))
	if remainder.Sign() != 0 {
		return nil, wrongTotal(fmt.Sprintf("the units sum to %v, which is no multiple of %d", sum, weightScale))
	}
	return total, nil
}
