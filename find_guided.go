package nqueens

// Some boards are too tight for local search and too large for the exact one, so the weights guide a search.
// On a board with few free squares, belief propagation first places nearly all the queens. A walk places the rest.
//
// In a walk, a row with no queen draws a square by the weights, and its new queen drives off any that
// attack her. A line that holds a queen has its weight multiplied by a small power of two, which can
// be undone exactly. So nearly every move drives off one queen or none, and the empty rows wander until they are gone.

import (
	"context"
	"math/rand/v2"
	"slices"
)

const (
	// maxGuided is the largest n that has a guide, whose memory grows by some 500 bytes a row.
	maxGuided = 1 << 17
	// maxBeliefSquares is the number of free squares a row, on average, up to which beliefs pay.
	maxBeliefSquares = 32
)

// A guide holds the methods that need weights. It weighs the board at the first
// turn of one, so an easy board pays nothing. On a board too large for that, they do nothing.
type guide struct {
	*draft
	hasTried bool      // to weigh the board
	proof    *prover   // nil if it could not
	weights  *weighing // for seeking, by the other rule
	squares  int       // that are free
	random   *rand.Rand
	attempts int // at a solution
}

// weigh sets the guide up if this is its first turn, and reports whether it has weights.
func (g *guide) weigh() bool {
	if g.hasTried || g.n > maxGuided {
		return g.proof != nil
	}
	g.hasTried = true
	w, err := weighDraft(g.draft)
	if err != nil {
		return false
	}
	g.proof = newProver(g.ctx, w)
	g.weights = w.clone()
	g.random = rand.New(g.newSource())
	for _, row := range w.rows {
		g.squares += len(row.cols)
	}
	return true
}

// sweeps is the number of passes over the board that a budget pays for.
func (g *guide) sweeps(b budget) int { return int(b / budget(g.squares+2*g.n)) }

// prove is the method that goes on with the proof by weights.
func (g *guide) prove(b budget) (verdict, Board) {
	if g.weigh() && g.proof.refute(g.ctx, g.sweeps(b)) {
		return impossible, nil
	}
	return undecided, nil
}

// seek is the method that makes one attempt at a solution.
func (g *guide) seek(b budget) (verdict, Board) {
	const leastSweeps, mostSweeps = 6, 64 // that are worth making before an attempt
	if !g.weigh() {
		return undecided, nil
	}
	w, err := sharpen(g.ctx, g.weights, min(max(g.sweeps(b)/8, leastSweeps), mostSweeps))
	if err != nil {
		return undecided, nil
	}
	var start []Square
	if g.squares <= maxBeliefSquares*len(w.rows) {
		start = propagateBeliefs(g.workMeter, w, g.sweeps(b), g.random)
		b /= 4 // few rows are left
	}
	// A large board needs a cautious walk and a small one a bolder, so the turns try both.
	crowded := [...]float64{0x1p-15, 0x1p-12}[g.attempts%2]
	g.attempts++
	queens := walk(g.workMeter, w, start, b, crowded, g.random)
	if queens == nil {
		return undecided, nil
	}
	return solved, g.with(queens)
}

// sharpen balances w for twice so many sweeps, and returns a copy with its drift extrapolated.
// That starves the squares that no solution uses, where a queen would hold a walk up for long.
func sharpen(ctx context.Context, w *weighing, sweeps int) (*weighing, error) {
	if _, err := w.balance(ctx, sweeps, easeDiagonals); err != nil {
		return nil, err
	}
	earlier := slices.Clone(w.weight)
	if _, err := w.balance(ctx, sweeps, easeDiagonals); err != nil {
		return nil, err
	}
	sharp := w.clone()
	sharp.extrapolate(earlier, 16)
	_, err := sharp.balance(ctx, sweeps, easeDiagonals)
	return sharp, err
}

// A belief is what belief propagation holds of one free square.
type belief struct {
	square Square
	lines  [4]int32   // the three of lineIndexes, and its row, numbered on from those
	claims [4]float64 // on each line: the square's odds of a queen, if that line had no say
	bias   float64    // its own past chance, fed back
}

// propagateBeliefs makes up to so many sweeps of belief propagation with reinforcement, and returns the
// most queens that it placed with no attack. A line adds up the claims of its squares, and 1 for
// staying empty if it is a diagonal. A square's odds are its bias over the other claims on each line.
// The bias is the square's last chance to a power that grows from 0 to 1, so likely squares
// grow likelier until the beliefs freeze. The slower that goes, the tighter the board that it solves.
func propagateBeliefs(meter *workMeter, w *weighing, sweeps int, random *rand.Rand) (best []Square) {
	const least, most = 1e-9, 1e6 // keep the differences of sums meaningful
	beliefs := firstBeliefs(w, random)
	totals, takenIn := make([]float64, 6*w.n), make([]int, 6*w.n) // by line
	var queens []Square
	for sweep, frozen := 1, sweeps; sweep <= frozen && len(best) < len(w.rows); sweep++ {
		if sweep%8 == 1 {
			addClaims(totals, beliefs, w.n) // afresh, as rounding errors build up
		}
		exponent := float64(sweep) / float64(sweeps)
		queens = queens[:0]
		for i := range beliefs {
			if !meter.spend(1) {
				return nil
			}
			b := &beliefs[i]
			var others [4]float64
			for k, line := range &b.lines {
				others[k] = atLeast(totals[line]-b.claims[k], least)
			}
			odds := b.bias / (others[0] * others[1] * (others[2] * others[3]))
			for k, line := range &b.lines {
				b.claims[k] = atMost(float64(odds*others[k]), most)
				totals[line] = others[k] + b.claims[k]
			}
			b.bias = roughPower(atLeast(odds/(1+odds), least), exponent)
			if odds > 1 && !slices.ContainsFunc(b.lines[:], func(line int32) bool { return takenIn[line] == sweep }) {
				queens = append(queens, b.square)
				for _, line := range &b.lines {
					takenIn[line] = sweep
				}
			}
		}
		if len(queens) > len(best) {
			best, queens = queens, best
			if 10*len(best) > 9*len(w.rows) {
				frozen = min(sweep+sweeps/16, sweeps)
			}
		}
	}
	return best
}

// firstBeliefs lists the free squares in a random order, with a little noise to break ties.
func firstBeliefs(w *weighing, random *rand.Rand) (beliefs []belief) {
	for _, r := range w.rows {
		for _, col := range r.cols {
			b := belief{square: Square{r.row, int(col)}, claims: [4]float64{1, 1, 1, 1}, bias: 1 + random.Float64()/100}
			cross := lineIndexes(w.n, r.row, int(col))
			b.lines = [4]int32{int32(cross[0]), int32(cross[1]), int32(cross[2]), int32(len(w.weight) + r.row)}
			beliefs = append(beliefs, b)
		}
	}
	random.Shuffle(len(beliefs), func(i, j int) { beliefs[i], beliefs[j] = beliefs[j], beliefs[i] })
	return beliefs
}

func addClaims(totals []float64, beliefs []belief, n int) {
	for line := range totals {
		totals[line] = float64(oneIf(line >= n && line < 5*n)) // the diagonals
	}
	for i := range beliefs {
		for k, line := range &beliefs[i].lines {
			totals[line] += beliefs[i].claims[k]
		}
	}
}

// atLeast and atMost are max and min without the care for NaN, which takes as long as all the rest.
func atLeast(x, least float64) float64 {
	if x < least {
		return least
	}
	return x
}

func atMost(x, most float64) float64 {
	if x > most {
		return most
	}
	return x
}

// A walker is one attempt to fill a board by a walk. It spoils the weights.
type walker struct {
	*weighing
	meter   *workMeter
	random  *rand.Rand
	crowded float64 // the factor on the weight of a line that holds a queen

	// A row is known by its place in rows.
	cols   []int     // by row: its queen's, or Empty
	idle   []float64 // by row: the weight of making no move
	holder []int32   // by line: 1 + the row of its queen
	empty  []int     // the rows that have no queen

	scratch []float64
}

// walk places some queens, and then tries to fill the other rows within a budget. It returns all the queens, or nil.
func walk(meter *workMeter, w *weighing, start []Square, b budget, crowded float64, random *rand.Rand) []Square {
	k := walker{weighing: w, meter: meter, random: random, crowded: crowded}
	if !k.setUp(start) {
		return nil
	}
	work := meter.allow(b)
	for len(k.empty) > 0 {
		k.move()
		if !work.lasts() {
			return nil
		}
	}
	queens := make([]Square, len(w.rows))
	for i, r := range w.rows {
		queens[i] = Square{r.row, k.cols[i]}
	}
	return queens
}

// setUp places the first queens, and reports whether the context lets the walk go on.
func (k *walker) setUp(start []Square) bool {
	const patience = 4096 // lets a row wait for a move that drives off only one
	k.cols, k.idle = emptyBoard(len(k.rows)), make([]float64, len(k.rows))
	k.holder = make([]int32, len(k.weight))
	for i, r := range k.rows {
		if !k.meter.spend(len(r.cols)) {
			return false
		}
		var total float64
		k.scratch, total = k.products(r, k.scratch)
		k.idle[i] = float64(k.crowded / patience * total)
	}
	given := emptyBoard(k.n)
	for _, q := range start {
		given[q.Row] = q.Col
	}
	for i, r := range k.rows {
		k.cols[i] = given[r.row]
		if k.cols[i] == Empty {
			k.empty = append(k.empty, i)
		} else {
			k.mark(i, int32(i+1), k.crowded)
		}
	}
	return true
}

// mark sets the holder of the lines through a row's queen, and scales their weights.
func (k *walker) mark(i int, holder int32, factor float64) {
	for _, line := range lineIndexes(k.n, k.rows[i].row, k.cols[i]) {
		k.holder[line] = holder
		k.weight[line] *= factor
	}
}

// move has a random empty row draw a square, or draw to wait.
func (k *walker) move() {
	pick := k.random.IntN(len(k.empty))
	i := k.empty[pick]
	r := k.rows[i]
	k.meter.spend(4 + len(r.cols)/4) // a product takes a quarter of a step, and the rest about four
	var total float64
	k.scratch, total = k.products(r, k.scratch)
	draw := float64(k.random.Float64() * (total + k.idle[i]))
	for j, product := range k.scratch {
		draw -= product
		if draw < 0 {
			k.empty = slices.Delete(k.empty, pick, pick+1)
			k.place(i, int(r.cols[j]))
			return
		}
	}
}

// place gives an empty row a queen, who drives off her attackers.
func (k *walker) place(i, col int) {
	k.cols[i] = col
	for _, line := range lineIndexes(k.n, k.rows[i].row, col) {
		if other := int(k.holder[line]) - 1; other >= 0 {
			k.mark(other, 0, 1/k.crowded)
			k.empty = append(k.empty, other)
		}
	}
	k.mark(i, int32(i+1), k.crowded)
}
