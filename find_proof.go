package nqueens

// The proof by weights needs no search. Put a price on each column, and one of at least 0 on each diagonal.
// A square costs the prices of its three lines.
// A solution uses every column and no diagonal twice, so it pays at most the sum of all prices.
// It also pays at least the sum, over the rows, of the cheapest square of each.
// If the second sum is the greater, there is no solution.
//
// Balancing finds such prices whenever no fractional solution exists: a line's price is how fast
// its weight falls. Floating point only suggests them. They are rounded to integers and checked
// exactly, and as any prices make a sound test, no rounding error can make a false proof.

import (
	"context"
	"errors"
	"math"
	"slices"
)

const (
	// proofSweeps is the effort of a proof that has to be cheap.
	proofSweeps = 512
	// With less excess than this, the shares are as good as a fractional solution.
	settledExcess = 0.02
)

// provedImpossible reports whether weights prove that a valid problem has no solution.
// It is false if they leave that undecided, if the board is too large to weigh, or if ctx ends.
// It takes at most proofSweeps sweeps of the free squares, and a few on a loose board.
func provedImpossible(ctx context.Context, p Problem) bool {
	if !p.IsPuzzle() {
		return false
	}
	d, err := newDraft(ctx, p, MaxComplete)
	if err != nil {
		return errors.Is(err, ErrNoSolution)
	}
	return d.provedImpossible()
}

func (d *draft) provedImpossible() bool {
	w, err := weighDraft(d)
	return err == nil && newProver(d.ctx, w).refute(d.ctx, proofSweeps)
}

// A prover seeks a proof by weights, and can go on from where it left off.
type prover struct {
	*weighing
	sweeps, nextCheck int
	settled           bool      // so that no proof will come
	last, checked     []float64 // the weights after the last sweep, and at the last check
}

// newProver first takes from w the squares that the sums rule out.
func newProver(ctx context.Context, w *weighing) *prover {
	trimBySums(ctx, w)
	return &prover{weighing: w, nextCheck: 2, last: slices.Clone(w.weight), checked: slices.Clone(w.weight)}
}

// refute makes up to so many more sweeps, and reports whether they made a proof.
// Each gathers momentum from those before, by Nesterov's rule, which saves
// nine sweeps in ten on a board that is only just impossible.
func (p *prover) refute(ctx context.Context, sweeps int) bool {
	const maxMomentum = 0.98
	if slices.ContainsFunc(p.rows, func(r openRow) bool { return len(r.cols) == 0 }) {
		return true
	}
	spare := make([]float64, len(p.weight))
	for ; sweeps > 0 && !p.settled; sweeps-- {
		excess, err := p.balance(ctx, 1, capDiagonals)
		if err != nil {
			return false
		}
		p.settled = excess < settledExcess
		p.sweeps++
		if p.sweeps == p.nextCheck || p.settled {
			if overpriced(ctx, p.weighing, pricesOf(p.checked, p.weight)) {
				return true
			}
			copy(p.checked, p.weight)
			p.nextCheck += 2 + p.sweeps/4
		}
		copy(spare, p.weight)
		p.extrapolate(p.last, min(float64(p.sweeps-1)/float64(p.sweeps+2), maxMomentum))
		p.last, spare = spare, p.last
	}
	return false
}

// trimBySums strikes out the squares that the sums rule out: all of them, if there is no slack.
// That takes two passes, where the weights could take thousands to starve them. It stops if ctx ends.
func trimBySums(ctx context.Context, w *weighing) {
	if w.n > maxSummed {
		return
	}
	meter := workMeter{ctx: ctx}
	s := newSurvey(w.n, func(yield func(Square) bool) {
		for _, r := range w.rows {
			for _, col := range r.cols {
				if !meter.spend(1) || !yield(Square{r.row, int(col)}) {
					return
				}
			}
		}
	})
	lines := s.unusable(w.n)
	if meter.err != nil || len(lines) == 0 {
		return
	}
	struck := newBitset(len(w.weight))
	for _, line := range lines {
		struck.add(line)
	}
	for i := 0; i < len(w.rows) && meter.spend(len(w.rows[i].cols)); i++ {
		r := &w.rows[i]
		r.cols = slices.DeleteFunc(r.cols, func(col int32) bool {
			cross := lineIndexes(w.n, r.row, int(col))
			return struck.has(cross[1]) || struck.has(cross[2])
		})
	}
}

// pricesOf says how far each weight fell, as a logarithm. Its unit is fine enough to lose
// little, and coarse enough that the prices of 5·MaxComplete lines cannot overflow.
func pricesOf(earlier, later []float64) []int64 {
	const unit = 0x1p-24
	prices := make([]int64, len(later))
	for line, weight := range later {
		if weight != earlier[line] {
			prices[line] = int64(portableLog(earlier[line]/weight) / unit)
		}
	}
	return prices
}

// portableLog is math.Log to five places. That differs between machines in its last bit, and this does not.
func portableLog(x float64) float64 {
	fraction, exponent := math.Frexp(x * math.Sqrt2)
	z := (fraction - 1/math.Sqrt2) / (fraction + 1/math.Sqrt2)
	series := 2 + float64(z*z*(2.0/3+float64(z*z*0.4))) // for ln((1+z) / (1-z)), over z
	return float64(z*series) + float64(float64(exponent-1)*math.Ln2)
}

// overpriced reports whether the open rows must pay more than all the lines cost.
// Each row must have a free square, and each line with a queen the price 0. No diagonal is left below 0.
func overpriced(ctx context.Context, w *weighing, prices []int64) bool {
	meter := workMeter{ctx: ctx}
	var balance int64
	for line := range prices {
		if line >= w.n {
			prices[line] = max(prices[line], 0)
		}
		balance += prices[line]
	}
	for _, r := range w.rows {
		if !meter.spend(len(r.cols)) {
			return false
		}
		cheapest := int64(math.MaxInt64)
		for _, col := range r.cols {
			lines := lineIndexes(w.n, r.row, int(col))
			cheapest = min(cheapest, prices[lines[0]]+prices[lines[1]]+prices[lines[2]])
		}
		balance -= cheapest
	}
	return balance < 0
}
