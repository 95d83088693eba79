package nqueens

// A trial is one unbiased guess at a count, by sequential importance sampling.
//
// It keeps a population of samples. A sample is a partly filled board, and it stands
// for some number of others. Every step below leaves one thing the same on average:
// the sum, over the samples, of what each stands for times the ways to complete it.
// That sum begins as the count, and ends as the guess.
//
//	resample  copies the promising samples and drops the others, and shares out what they stood for
//	extend    places some more queens at random, and divides by the chance of each choice
//	assess    renews the weights on the lines, and works out a sample's promise from them
//	finish    counts the completions of a sample that has few, and takes it out
//
// So the weights and the promise cannot bias a trial; they only make it vary less. Without
// the renewing and the resampling, rare samples would carry most of the count, and a run
// that met none of them would come out far too low with a small error.

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// These suit empty, patterned and randomly blocked boards of 20 to 1,000 rows.
const (
	renewalSweeps = 2
	stageShare    = 0.4     // the most of the open rows that are filled between renewals
	fewWays       = 1 << 24 // backtracking finishes a sample if the product of its rows' lengths is at most this
)

// A puzzle's walks meet far more dead ends than an empty board's, so they take three more precautions.
const (
	// A stage ends once its choices should have added this much variance to ln(standsFor).
	stageSpread = 0.4
	// A row goes first if two draws from its shares agree more often than this.
	narrowRow = 0.1
	// The exact search finishes a sample with so few free squares and so little promise, if it can in so many steps.
	tightSquares, tightPromise, tightSteps = 250, 3.5, 200 << 13
)

// firstSweeps balance the weights of the whole board.
const firstSweeps = 40

// A sample is what some queens leave of a board.
type sample struct {
	rest      *weighing
	standsFor float64 // as a logarithm
	promise   float64 // about the logarithm of the ways to complete it
	size      int     // its free squares and its lines, to which time and memory are proportional
}

type trial struct {
	workMeter
	random   *rand.Rand
	isPuzzle bool

	// Scratch space: by free square of a row, by line, and by free square of a sample that is finishing.
	shares, sums []float64
	stillOpen    []float64
	onLine       []uint64
	attacks      [64]uint64
}

func newTrial(ctx context.Context, n int, source rand.Source) *trial {
	return &trial{
		workMeter: workMeter{ctx: ctx},
		random:    rand.New(source),
		stillOpen: make([]float64, 5*n),
		onLine:    make([]uint64, 5*n),
	}
}

// run returns the logarithm of a guess at the ways to complete root. The sizes of the samples sum to about effort.
func (t *trial) run(root sample, effort int) (float64, error) {
	t.isPuzzle = root.size < root.rest.n*root.rest.n+len(root.rest.weight)
	guess := math.Inf(-1)
	for samples := []sample{root}; len(samples) > 0 && t.err == nil; {
		var next []sample
		for s := range t.resample(samples, effort) {
			if ways, finished := t.finish(&s); !finished {
				next = append(next, s)
			} else if ways > 0 {
				guess = logSum(guess, s.standsFor+math.Log(ways))
			}
		}
		samples = next
	}
	return guess, t.err
}

// logSum adds two numbers that are given as logarithms, of which one at least is finite.
func logSum(a, b float64) float64 { return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b))) }

// resample yields the next generation, and forgets each parent as it goes. A parent has
// children in proportion to its part of the count, rounded up or down at random.
func (t *trial) resample(parents []sample, effort int) iter.Seq[sample] {
	whole, sizes := math.Inf(-1), 0
	for _, s := range parents {
		whole, sizes = logSum(whole, s.standsFor+s.promise), sizes+s.size
	}
	population := math.Ceil(float64(effort) * float64(len(parents)) / float64(sizes))
	return func(yield func(sample) bool) {
		due := t.random.Float64()
		for i, parent := range parents {
			parents[i] = sample{}
			expected := population * math.Exp(parent.standsFor+parent.promise-whole)
			var children float64
			if children, due = math.Modf(due + expected); children > 0 {
				parent.standsFor -= math.Log(expected)
				if !t.extend(parent, int(children), yield) {
					return
				}
			}
		}
	}
}

// A sampleWalk is a sample to which queens are being added.
type sampleWalk struct {
	open      []uint8 // by line: 0 if one of these queens is on it, and otherwise 1
	queens    []Square
	standsFor logProduct
}

// extend fills some of the parent's rows in so many random ways, and yields those
// that meet no dead end. It reports whether to go on.
func (t *trial) extend(parent sample, children int, yield func(sample) bool) bool {
	w := parent.rest
	rows := t.nextRows(w)
	walks := make([]*sampleWalk, children)
	for i := range walks {
		open := slices.Repeat([]uint8{1}, 5*w.n)
		walks[i] = &sampleWalk{open, make([]Square, 0, len(rows)), logProduct{parent.standsFor, 1}}
	}
	for line := range t.stillOpen {
		t.stillOpen[line] = 1
	}
	for spread := 0.0; len(rows) > 0 && (spread <= stageSpread || !t.isPuzzle); rows = rows[1:] {
		if !t.spend(len(rows[0].cols) * (1 + len(walks))) {
			return false
		}
		proposal, added := t.proposal(w, rows[0])
		walks = slices.DeleteFunc(walks, func(k *sampleWalk) bool { return !t.place(k, w.n, rows[0], proposal) })
		spread += added
	}
	for _, k := range walks {
		// A line that is still open is now likelier to be wanted, so its weight starts that much higher.
		rest := w.after(k.queens)
		for line, chance := range t.stillOpen {
			rest.weight[line] /= chance
		}
		if !t.spend(parent.size) || !yield(sample{rest: rest, standsFor: k.standsFor.log()}) {
			return false
		}
	}
	return true
}

// nextRows returns the most rows that a stage may fill, in order. A puzzle's narrow rows go
// first, before they run dry. All others go from the top, which varies least on an open board.
func (t *trial) nextRows(w *weighing) []openRow {
	most := int(math.Ceil(stageShare * float64(len(w.rows))))
	if !t.isPuzzle {
		return w.rows[:most]
	}
	type ranked struct {
		index     int
		agreement float64
	}
	order := make([]ranked, len(w.rows))
	for i, r := range w.rows {
		t.spend(len(r.cols))
		agreement := 0.0
		t.shares = w.shares(r, t.shares)
		for _, share := range t.shares {
			agreement += share * share
		}
		order[i] = ranked{i, max(agreement, narrowRow)}
	}
	slices.SortFunc(order, func(a, b ranked) int {
		return cmp.Or(cmp.Compare(b.agreement, a.agreement), a.index-b.index)
	})
	rows := make([]openRow, most)
	for i := range rows {
		rows[i] = w.rows[order[i].index]
	}
	return rows
}

// proposal says how often to choose each square of the stage's next row, when it is free: its
// share, over the chance that the rows before have left its lines open. It brings those chances
// up to date, and returns about the variance that this row adds to ln(standsFor).
func (t *trial) proposal(w *weighing, r openRow) (proposal []float64, spread float64) {
	// The weights are only a guide, so no line is taken for certain, and no square is ruled out.
	const leastChance = 0.01
	leastProposal := 0.02 / float64(len(r.cols))
	t.shares = w.shares(r, t.shares)
	for i, share := range t.shares {
		chance := 1.0
		for _, line := range lineIndexes(w.n, r.row, int(r.cols[i])) {
			chance *= t.stillOpen[line]
			if t.stillOpen[line] -= share; t.stillOpen[line] < leastChance {
				t.stillOpen[line] = leastChance
			}
		}
		t.shares[i] = share/chance + leastProposal
		spread += share * (t.shares[i] - share)
	}
	return t.shares, spread
}

// place adds a queen on one of the row's squares that the walk has left free, and reports whether there is one.
func (t *trial) place(k *sampleWalk, n int, r openRow, proposal []float64) bool {
	first := lineIndexes(n, r.row, 0)
	cols, diags, antis := k.open, k.open[first[1]-n:], k.open[first[2]:]
	t.sums = slices.Grow(t.sums[:0], len(r.cols))
	sums, total := t.sums[:len(r.cols)], 0.0
	for i, col := range r.cols {
		keep := -uint64(cols[col] & diags[n-int(col)] & antis[col]) // a mask, as a branch would be a coin toss
		total += math.Float64frombits(math.Float64bits(proposal[i]) & keep)
		sums[i] = total
	}
	if total == 0 {
		return false
	}
	i, _ := slices.BinarySearch(sums, total*(1-t.random.Float64()))
	k.standsFor.multiply(total / proposal[i])
	k.queens = append(k.queens, Square{r.row, int(r.cols[i])})
	for _, line := range lineIndexes(n, r.row, int(r.cols[i])) {
		k.open[line] = 0
	}
	return true
}

// finish returns the ways to complete a sample if they are cheap to count. If not, it leaves the sample assessed.
func (t *trial) finish(s *sample) (ways float64, finished bool) {
	squares, choices := 0, 1.0
	for _, r := range s.rest.rows {
		if len(r.cols) == 0 {
			return 0, true
		}
		squares, choices = squares+len(r.cols), choices*float64(len(r.cols))
	}
	if squares <= len(t.attacks) && choices <= fewWays {
		return float64(t.backtrack(t.numberSquares(s.rest), math.MaxUint64)), true
	}
	if !t.assess(s, renewalSweeps) {
		return 0, true
	}
	if t.isPuzzle && squares <= tightSquares && s.promise <= tightPromise {
		found, ok := countWithin(t.ctx, s.rest, tightSteps)
		return float64(found), ok
	}
	return 0, false
}

// numberSquares gives each free square a bit, sets t.attacks, and returns each row's bits, shortest first.
func (t *trial) numberSquares(w *weighing) (rows []uint64) {
	clear(t.onLine)
	var lines [len(t.attacks)][3]int
	rows, squares := make([]uint64, len(w.rows)), 0
	for i, r := range w.rows {
		rows[i] = lowBits(len(r.cols)) << squares
		for _, col := range r.cols {
			lines[squares] = lineIndexes(w.n, r.row, int(col))
			for _, line := range &lines[squares] {
				t.onLine[line] |= 1 << squares
			}
			squares++
		}
	}
	for i, l := range lines[:squares] {
		t.attacks[i] = t.onLine[l[0]] | t.onLine[l[1]] | t.onLine[l[2]]
	}
	slices.SortFunc(rows, func(a, b uint64) int { return bits.OnesCount64(a) - bits.OnesCount64(b) })
	return rows
}

func (t *trial) backtrack(rows []uint64, free uint64) (ways uint64) {
	if len(rows) == 0 {
		return 1
	}
	for squares := rows[0] & free; squares != 0; squares &= squares - 1 {
		ways += t.backtrack(rows[1:], free&^t.attacks[bits.TrailingZeros64(squares)&63])
	}
	return ways
}

// assess balances a sample's weights, and sets its promise and size. It reports false if
// a row or a column has no free square, or if the context has ended.
//
// The promise is the Bethe entropy of the shares x, where s is the chance that a diagonal stays empty:
//
//	-Σ x ln x + 3 Σ (1-x) ln(1-x) - Σ s ln s
//
// It is worked out from the weights and a cubic in x, which needs no logarithm for each square,
// and is less upset by weights that have not quite settled.
func (t *trial) assess(s *sample, sweeps int) bool {
	w := s.rest
	if _, err := w.balance(t.ctx, sweeps, easeDiagonals); err != nil {
		t.err = err
		return false
	}
	clear(t.onLine)
	totals, weights, promise := logProduct{0, 1}, logProduct{0, 1}, -float64(len(w.rows))
	s.size = len(w.weight)
	for _, r := range w.rows {
		if len(r.cols) == 0 || !t.spend(len(r.cols)) {
			return false
		}
		var total float64
		t.shares, total = w.products(r, t.shares)
		totals.multiply(total)
		s.size += len(r.cols)
		scale := 1 / total
		for i, col := range r.cols {
			x, l := t.shares[i]*scale, lineIndexes(w.n, r.row, int(col))
			promise += 1.5 * x * x * (1 + x)
			t.onLine[l[0]], t.onLine[l[1]], t.onLine[l[2]] = 1, 1, 1
		}
	}
	for line, weight := range w.weight {
		switch isColumn := line < w.n; {
		case t.onLine[line] != 0:
			weights.multiply(weight)
			promise += float64(oneIf(!isColumn)) * (weight - 1)
		case isColumn && weight > 0:
			return false
		case weight > 0:
			w.weight[line] = 1 // an empty diagonal is never balanced, and extend would raise it without end
		}
	}
	s.promise = promise + totals.log() - weights.log()
	return true
}

// A logProduct is a product that may pass the range of a float64. It seldom takes a logarithm.
type logProduct struct{ logOfEarlier, recent float64 }

func (p *logProduct) multiply(x float64) {
	if p.recent *= x; p.recent < 0x1p-400 || p.recent > 0x1p400 {
		*p = logProduct{p.log(), 1}
	}
}

func (p *logProduct) log() float64 { return p.logOfEarlier + math.Log(p.recent) }

// countWithin counts the ways to complete w by the exact search, unless that takes more than the budget.
func countWithin(ctx context.Context, w *weighing, b budget) (ways uint64, finished bool) {
	c := newCover(&workMeter{ctx: ctx}, w.n)
	work := c.allow(b)
	var free []Square
	for _, r := range w.rows {
		free = free[:0]
		for _, col := range r.cols {
			free = append(free, Square{r.row, int(col)})
		}
		c.require(rowKind, r.row, free)
		if !work.lasts() || c.isOverfull() {
			return 0, false
		}
	}
	for col, weight := range w.weight[:w.n] {
		if weight > 0 {
			c.require(colKind, col, nil) // the rows have listed its squares
		}
	}
	for {
		v := c.next(work.left())
		if v != solved {
			return ways, v == impossible
		}
		ways++
	}
}
