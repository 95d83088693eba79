package nqueens

// Give each column and diagonal a weight, and each free square the product of its three.
// A square's share is its product over the total of its row, so a row's shares sum to 1.
// Sinkhorn's method scales each kind of line in turn until the shares also sum to 1 down
// each column, and to at most 1 along each diagonal. They are then a fractional solution,
// and say about how likely each square is to hold a queen.
//
// If not even a fractional solution exists, the weights never settle, and the way that they
// drift is a proof of it. Estimates and tight puzzles use the shares; proofs use the drift.
//
// Every product that is added to something is rounded first, by float64(x*y). That forbids a
// fused multiply-add, so the weights are the same to the last bit on every machine.

import (
	"context"
	"fmt"
	"math"
	"slices"
)

const (
	// maxWeighed bounds the free squares of a weighing, which take 4 bytes each.
	// An empty board of n = 5,792 just fits.
	maxWeighed = 1 << 25
	// Weights stay between these, so that no share is ever 0, infinite or NaN.
	leastWeight, mostWeight = 0x1p-160, 0x1p160
)

// A weighing is the open part of a board, with weights on its lines. It takes 4 bytes a
// free square and 40n besides. Only balance and extrapolate change it, so goroutines may share one otherwise.
type weighing struct {
	n      int
	rows   []openRow // the rows that have no queen, from the top
	weight []float64 // by lineIndexes; 0 for a line that holds a queen, and otherwise positive
}

// An openRow lists a row's free squares, those neither blocked nor attacked. There may be none.
type openRow struct {
	row  int
	cols []int32 // ascending
}

// A diagonalRule says how a diagonal is scaled. Under both, its weight stays at most 1.
type diagonalRule bool

const (
	// capDiagonals holds a diagonal back only if its shares sum to more than 1. It suits proofs.
	capDiagonals diagonalRule = false
	// easeDiagonals counts staying empty as one more square of a diagonal, so that its weight
	// becomes the chance that it has no queen. Its shares are nearer the truth, and suit sampling.
	easeDiagonals diagonalRule = true
)

// newWeighing sets out p with every open line at weight 1; call balance next.
// The error wraps ErrInvalid, or ErrTooLarge past maxWeighed free squares, or ErrNoSolution
// and a Conflict if the given queens clash, or is the context's.
func newWeighing(ctx context.Context, p Problem) (*weighing, error) {
	d, err := newDraft(ctx, p, MaxComplete)
	if err != nil {
		return nil, err
	}
	return weighDraft(d)
}

// weighDraft is newWeighing for what a draft leaves open.
func weighDraft(d *draft) (*weighing, error) {
	rows, cols := d.openLines()
	w := &weighing{n: d.n, rows: make([]openRow, len(rows)), weight: make([]float64, 5*d.n)}
	for line := 0; line < len(w.weight) && d.spend(1); line++ {
		w.weight[line] = float64(oneIf(!d.taken.has(line)))
	}
	var free []int32
	listed := 0
	for i, row := range rows {
		free = free[:0]
		for _, col := range cols {
			if !d.spend(1) {
				return nil, d.err
			}
			if d.fits(row, col) {
				free = append(free, int32(col))
			}
		}
		if listed += len(free); listed > maxWeighed {
			return nil, fmt.Errorf("%w: the board has more than %d free squares", ErrTooLarge, maxWeighed)
		}
		w.rows[i] = openRow{row, slices.Clone(free)}
	}
	return w, d.err
}

// after returns what is left of w once some more queens are placed, on free squares and
// with no attack among them. It keeps w's weights, so a few sweeps of balance renew them.
// It leaves w as it was, and takes one pass over the free squares of the rows that stay open.
func (w *weighing) after(queens []Square) *weighing {
	rest := &weighing{n: w.n, rows: make([]openRow, 0, len(w.rows)-len(queens)), weight: slices.Clone(w.weight)}
	filled := newBitset(w.n)
	for _, q := range queens {
		filled.add(q.Row)
		for _, line := range lineIndexes(w.n, q.Row, q.Col) {
			rest.weight[line] = 0
		}
	}
	var free []int32
	for _, r := range w.rows {
		if filled.has(r.row) {
			continue
		}
		cols, diags, antis := rest.crossing(r.row)
		free = slices.Grow(free[:0], len(r.cols))[:len(r.cols)]
		kept := 0
		for _, col := range r.cols {
			free[kept] = col
			kept += oneIf(cols[col]*diags[w.n-int(col)]*antis[col] != 0)
		}
		rest.rows = append(rest.rows, openRow{r.row, slices.Clone(free[:kept])})
	}
	return rest
}

// clone returns a copy of w with weights of its own.
func (w *weighing) clone() *weighing { return &weighing{w.n, w.rows, slices.Clone(w.weight)} }

// crossing returns the weights of the lines that cross a row.
// Those of its square in column c are cols[c], diags[n-c] and antis[c].
func (w *weighing) crossing(row int) (cols, diags, antis []float64) {
	first := lineIndexes(w.n, row, 0)
	return w.weight[first[0]:], w.weight[first[1]-w.n:], w.weight[first[2]:]
}

// shares returns the share of each free square of r, in the order of r.cols. They are positive,
// and sum to 1 unless there are none. It reuses the memory of buffer, which may be nil.
func (w *weighing) shares(r openRow, buffer []float64) []float64 {
	shares, total := w.products(r, buffer)
	scale := 1 / total
	for i := range shares {
		shares[i] *= scale
	}
	return shares
}

// products is like shares, but leaves the division by the total to its caller.
func (w *weighing) products(r openRow, buffer []float64) (products []float64, total float64) {
	products = slices.Grow(buffer[:0], len(r.cols))[:len(r.cols)]
	cols, diags, antis := w.crossing(r.row)
	for i, col := range r.cols {
		product := float64(cols[col] * diags[w.n-int(col)] * antis[col])
		products[i] = product
		total += product
	}
	return products, total
}

// balance makes some sweeps, each of which scales the columns, the diagonals and the antidiagonals,
// at one pass over the free squares apiece. Some 60 sweeps settle fresh weights, and 8 renew them.
//
// It returns the last sweep's excess: by how many queens in all the shares overfilled their lines.
// That tends to 0 if a fractional solution exists. The only error is the context's.
func (w *weighing) balance(ctx context.Context, sweeps int, rule diagonalRule) (excess float64, err error) {
	meter := workMeter{ctx: ctx}
	load := make([]float64, len(w.weight)) // by line: the sum of its shares
	var products []float64
	for range sweeps {
		excess = 0
		for kind, lines := range [3][2]int{{0, w.n}, {w.n, 3 * w.n}, {3 * w.n, 5 * w.n}} {
			step := [3]int{1, -1, 1}[kind] // from one column's line to the next's
			for _, r := range w.rows {
				if !meter.spend(1 + len(r.cols)) {
					return 0, meter.err
				}
				var total float64
				products, total = w.products(r, products)
				first, scale := lineIndexes(w.n, r.row, 0)[kind], 1/total
				for i, col := range r.cols {
					load[first+step*int(col)] += float64(products[i] * scale)
				}
			}
			if !meter.spend(w.n) {
				return 0, meter.err
			}
			excess += rescale(w.weight[lines[0]:lines[1]], load[lines[0]:lines[1]], crossLines[kind], rule)
		}
	}
	return excess, nil
}

// rescale gives the lines of one kind the weights that suit their loads, clears the loads, and returns their excess.
func rescale(weights, loads []float64, kind Line, rule diagonalRule) (excess float64) {
	for i, load := range loads {
		if load == 0 {
			continue
		}
		weight, most := weights[i], 1.0
		if load > 1 {
			excess += load - 1
		}
		if kind == Column {
			most = mostWeight
		} else if rule == easeDiagonals {
			load += weight
		}
		weights[i], loads[i] = min(max(weight/load, leastWeight), most), 0
	}
	return excess
}

// extrapolate moves each weight on by so many times the way that it has come since earlier.
// Weights that drift, as they do to starve a square that is in no fractional solution,
// get there in far fewer sweeps. A sweep must follow, to mend what this overshoots.
func (w *weighing) extrapolate(earlier []float64, times float64) {
	const maxDrift = 0x1p16 // keeps the power in range, for up to 32 times
	for line, weight := range w.weight {
		if weight == earlier[line] {
			continue
		}
		most, drift := 1.0, min(max(weight/earlier[line], 1/maxDrift), maxDrift)
		if line < w.n {
			most = mostWeight
		}
		w.weight[line] = min(max(weight*roughPower(drift, times), leastWeight), most)
	}
}

// roughPower is math.Pow roughly, for a positive x and a result in range. It is many
// times as fast, and the same on every machine: a float's bits, less those of 1, are nearly its logarithm.
func roughPower(x, exponent float64) float64 {
	one := int64(math.Float64bits(1))
	log := int64(math.Float64bits(x)) - one
	return math.Float64frombits(uint64(one + int64(exponent*float64(log))))
}
