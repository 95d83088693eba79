package nqueens

// An estimate is the mean of independent trials (count_estimate_trial.go), and its error comes
// from how they scatter. This file runs the trials, and decides when to try harder, when to
// count exactly instead, and when to stop. Each decision rests on the trials in the order of
// their seeds and on counts of work, never on a clock, so a seed fixes the result.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
)

// An Estimate says about how many solutions a problem has. About 95 times in 100, the true number is within two
// standard errors of Count, which is between Count × (1 - 2×RelErr) and Count × (1 + 2×RelErr).
type Estimate struct {
	Count  *big.Float // the estimated number of solutions
	RelErr float64    // the standard error as a share of Count, so 0.01 is 1%; 0 means that Count is exact
}

// Estimate returns about how many solutions p has, for n up to [MaxEstimate]. It averages random trials until
// the result's RelErr is at most tolerance. The tolerance must be above 0 and at most 1, so pass 0.01 for 1%.
// Halving it makes the call about four times as long. If counting is quicker than the trials, Estimate returns
// the exact count, with a RelErr of 0.
//
// If the error is nil, a Count of 0 means that it is proved that p has no solution. If the trials find no
// solution, but there is no such proof, Estimate returns an error. That error is not [ErrNoSolution], since
// [Complete] may yet find one.
//
// If ctx ends first, Estimate returns the estimate so far together with the context's error. That estimate is
// safe to print and to store as JSON, because Count is not nil and RelErr is finite. Its Count is 0 if no trial
// has found a solution yet, and its RelErr is 1 if there have been too few trials to tell the error. With any
// other error, Count is nil.
//
// The same state of r gives the same result with any number of workers, within one release and on one kind of
// CPU. If r is nil, each call uses a random seed. An estimate keeps no checkpoint, so the error wraps
// [ErrInvalid] if c.Checkpoint is set.
func (c Counter) Estimate(ctx context.Context, p Problem, tolerance float64, r *rand.Rand) (Estimate, error) {
	err := cmp.Or(p.validateUpTo(MaxEstimate), c.refuseCheckpoint("an estimate"),
		checkWorkers(c.Workers), checkTolerance(tolerance))
	if err != nil {
		return Estimate{}, err
	}
	e := newEstimator(c, p, tolerance, r)
	err = e.run(ctx)
	if errors.Is(err, errNoneSampled) {
		return Estimate{}, err
	}
	return e.best, err
}

func checkTolerance(tolerance float64) error {
	if tolerance > 0 && tolerance <= 1 {
		return nil
	}
	return fmt.Errorf("%w: the tolerance, %v, must be above 0 and at most 1, as in 0.01 for 1%%", ErrInvalid, tolerance)
}

var errNoneSampled = errors.New(
	"no sample found a solution, so there is no estimate; that is no proof that there are none")

// A trial's effort is the sum of the sizes of its samples. If the guesses of the first trials scatter widely,
// the trials start again with effortGrowth times the effort.
const (
	effortPerRow             = 1000
	smallEffort, largeEffort = 40_000, 100_000 // the bounds on the first effort
	mostEffort               = 5_000_000
	effortGrowth             = 4

	wideVariance = 1.5 // guesses scatter widely if their variance is over this times the square of their mean
	pilotTrials  = 8   // the fewest trials from which to judge the scatter
)

// trialsFirst is how long the trials run before an exact count takes over, as a share of the time that the
// count should take. A count that is stopped has no result, so the trials make sure that there is an estimate
// to return.
const trialsFirst = 0.1

// countMargin is how many times quicker than the remaining trials an exact count must seem, for it to take
// over. It allows for the first few trials, which can overstate how many more are needed.
const countMargin = 3

// To choose between methods, work is reckoned in seconds of a typical core. Only the ratios matter.
// No threshold on n could choose: the trials grow a hundredfold as the tolerance shrinks tenfold.
const (
	secondsPerEffort   = 1e-7
	secondsPerSolution = 1e-6 // of the exact search
	secondsPerStep     = 6e-9 // of a workMeter
)

// countSeconds is about how long Counter.Count takes on a board of up to MaxCount rows, of which openRows have
// no queen.
func countSeconds(openRows int, isPuzzle bool) float64 {
	const secondsFor18, growthPerRow = 0.3, 6
	seconds := secondsFor18 * math.Pow(growthPerRow, float64(openRows-18))
	if isPuzzle {
		return 8 * seconds // it has no symmetry to spare it work
	}
	return seconds
}

type estimator struct {
	counter   Counter
	problem   Problem
	tolerance float64
	seeds     *rand.PCG
	progress  gauge

	root            sample
	effort          int
	best            Estimate // the answer, or what to return if the context ends
	bestTrials      float64  // on which it rests
	spent, searched float64  // seconds on trials, and on the longest exact search
}

func newEstimator(c Counter, p Problem, tolerance float64, r *rand.Rand) *estimator {
	return &estimator{
		counter: c, problem: p, tolerance: tolerance, seeds: sourceFrom(r),
		progress: gauge{report: c.report},
		effort:   min(max(smallEffort, effortPerRow*p.N), largeEffort),
		best:     noEstimate(),
	}
}

// A trialVerdict is what to do after a trial.
type trialVerdict int

const (
	sampleOn trialVerdict = iota
	answerNow
	tryHarder
	countExactly
	giveUp
)

// run leaves its answer in e.best.
func (e *estimator) run(ctx context.Context) error {
	verdict, err := e.begin(ctx)
	for err == nil {
		switch verdict {
		case sampleOn:
			verdict, err = e.average(ctx)
		case tryHarder:
			e.effort *= effortGrowth
			verdict = sampleOn
		case countExactly:
			verdict, err = answerNow, e.count(ctx)
		case giveUp:
			return cmp.Or(pollContext(ctx), errNoneSampled)
		case answerNow:
			e.progress.show(1)
			return nil
		}
	}
	return err
}

// begin tries what is quicker than sampling, and otherwise makes the root ready for trials.
func (e *estimator) begin(ctx context.Context) (trialVerdict, error) {
	if err := pollContext(ctx); err != nil {
		return giveUp, err
	}
	e.progress.show(0)
	w, err := newWeighing(ctx, e.problem)
	if errors.Is(err, ErrNoSolution) {
		e.settle(new(big.Int))
		return answerNow, nil
	}
	if err != nil {
		return giveUp, err
	}
	e.root.rest = w
	pilotSeconds := pilotTrials * e.trialSeconds()
	if e.exactSeconds() <= 2*pilotSeconds {
		return countExactly, nil
	}
	if provedImpossible(ctx, e.problem) || !newTrial(ctx, w.n, nil).assess(&e.root, firstSweeps) {
		if err := pollContext(ctx); err != nil {
			return giveUp, err
		}
		e.settle(new(big.Int))
		return answerNow, nil
	}
	if e.search(ctx, e.root.promise, pilotSeconds) {
		return answerNow, nil
	}
	e.effort += e.root.size
	return sampleOn, nil
}

// average runs trials of one effort, and judges them in the order of their seeds, until there is something else to do.
func (e *estimator) average(ctx context.Context) (trialVerdict, error) {
	// How many seeds are drawn ahead depends on the workers, so they have a source of their own.
	seeds := rand.NewPCG(e.seeds.Uint64(), e.seeds.Uint64())
	sources := func(yield func(rand.Source) bool) {
		for yield(rand.NewPCG(seeds.Uint64(), seeds.Uint64())) {
		}
	}
	workers := trialFootprint(e.effort).workers(e.counter.Workers)
	samplers := crew[rand.Source, float64]{
		size:      min(workers, runtime.GOMAXPROCS(0)), // more would only take memory
		inOrder:   true,
		newWorker: func() taskFunc[rand.Source, float64] { return e.guess },
	}
	var tally trialTally
	verdict := sampleOn
	err := samplers.run(ctx, sources, func(logGuess float64) bool {
		tally.add(logGuess)
		e.spent += e.trialSeconds()
		e.keepIfBetter(&tally)
		verdict = e.judge(ctx, &tally)
		return verdict == sampleOn
	})
	return verdict, err
}

// guess runs one trial, and sends the logarithm of its guess.
func (e *estimator) guess(ctx context.Context, source rand.Source, send func(float64) bool) error {
	logGuess, err := newTrial(ctx, e.problem.N, source).run(e.root, e.effort)
	if err == nil {
		send(logGuess)
	}
	return err
}

// keepIfBetter makes the tally's estimate the best so far. After the trials have started again, the old
// estimate stays until the new tally has pilotTrials trials, or as many as the old one had.
func (e *estimator) keepIfBetter(tally *trialTally) {
	isBetter := tally.trials >= min(pilotTrials, e.bestTrials)
	if tally.found() && isBetter {
		e.best, e.bestTrials = tally.estimate(), tally.trials
	}
}

func (e *estimator) judge(ctx context.Context, tally *trialTally) trialVerdict {
	if tally.trials < pilotTrials {
		return sampleOn
	}
	needed := tally.needed(e.tolerance)
	if tally.trials >= needed || e.search(ctx, tally.logMean(), 2*e.spent) {
		return answerNow
	}
	isCountQuicker := countMargin*e.exactSeconds() < (needed-tally.trials)*e.trialSeconds()
	isScattered := tally.trials <= leastTrials && tally.variance() > wideVariance
	switch {
	case isCountQuicker && e.spent >= trialsFirst*e.exactSeconds():
		return countExactly
	case isScattered && effortGrowth*e.effort <= mostEffort:
		return tryHarder
	case e.best.Count.Sign() == 0:
		return giveUp
	}
	e.progress.show(tally.trials / needed)
	return sampleOn
}

func (e *estimator) trialSeconds() float64 { return secondsPerEffort * float64(e.effort) }

// exactSeconds is about how long Counter.Count would take, if it can do better than a search.
func (e *estimator) exactSeconds() float64 {
	if e.problem.N > MaxCount {
		return math.Inf(1)
	}
	return countSeconds(len(e.root.rest.rows), e.problem.IsPuzzle())
}

// settle makes an exact count the answer.
func (e *estimator) settle(count *big.Int) { e.best = Estimate{Count: new(big.Float).SetInt(count)} }

func (e *estimator) count(ctx context.Context) error {
	counter := e.counter
	counter.Progress = e.progress.stage(1)
	total, err := counter.Count(ctx, e.problem)
	if err == nil {
		e.settle(total)
	}
	return err
}

// search tries to count exactly, by visiting every solution within the given seconds, and reports whether it
// did. It does not try if logCount, the logarithm of the estimate so far, suggests too many solutions for that
// time. Nothing tells how long a search will take, so one that failed is tried again once it can have four
// times the seconds.
func (e *estimator) search(ctx context.Context, logCount, seconds float64) bool {
	if seconds < 4*e.searched || math.Exp(logCount)*secondsPerSolution > seconds {
		return false
	}
	e.searched = seconds
	ways, finished := countWithin(ctx, e.root.rest, budget(seconds/secondsPerStep))
	if finished {
		e.settle(new(big.Int).SetUint64(ways))
	}
	return finished
}

// unknownErr is the RelErr of too few trials to judge by. It is finite, as JSON has no infinity.
const unknownErr = 1

// noEstimate is what there is to say before any trial has found a solution.
func noEstimate() Estimate { return Estimate{Count: new(big.Float), RelErr: unknownErr} }

// leastTrials is the fewest trials whose scatter gives a reliable standard error.
const leastTrials = 40

// A trialTally keeps the mean of some guesses, and the sums of the squares and cubes of their
// distances from it, by Welford's method. All are in units of the greatest guess so far.
type trialTally struct {
	trials, logUnit      float64
	mean, squares, cubes float64
}

func (t *trialTally) add(logGuess float64) {
	guess := 0.0
	if !math.IsInf(logGuess, -1) {
		if !t.found() || logGuess > t.logUnit {
			t.changeUnit(logGuess)
		}
		guess = math.Exp(logGuess - t.logUnit)
	}
	t.trials++
	step := (guess - t.mean) / t.trials
	gain := step * step * t.trials * (t.trials - 1)
	t.mean += step
	t.cubes += gain*step*(t.trials-2) - 3*step*t.squares
	t.squares += gain
}

func (t *trialTally) changeUnit(logUnit float64) {
	shrink := math.Exp(min(t.logUnit-logUnit, 0))
	t.logUnit = logUnit
	t.mean *= shrink
	t.squares *= shrink * shrink
	t.cubes *= shrink * shrink * shrink
}

func (t *trialTally) found() bool { return t.mean > 0 }

func (t *trialTally) logMean() float64 { return t.logUnit + math.Log(t.mean) }

// variance is that of one guess, over the square of the mean. Dividing by 3 less than the
// trials, and not 1, allows for its own uncertainty, as Student's t distribution does.
func (t *trialTally) variance() float64 {
	if t.trials <= 3 || !t.found() {
		return math.Inf(1)
	}
	return t.squares / (t.trials - 3) / (t.mean * t.mean)
}

// needed returns how many trials it should take to meet a tolerance, with an error that can be trusted. The
// standard error assumes that the mean of the guesses is normally distributed. If the guesses are skewed, that
// takes many of them. Cochran's rule of thumb asks for 25 times the square of their skewness.
func (t *trialTally) needed(tolerance float64) float64 {
	needed := max(leastTrials, t.variance()/tolerance/tolerance)
	if cubed := t.squares * t.squares * t.squares; cubed > 0 {
		squaredSkew := t.trials * t.cubes * t.cubes / cubed
		needed = max(needed, 25*squaredSkew)
	}
	return needed
}

// estimate is for a tally that has found a solution.
func (t *trialTally) estimate() Estimate {
	const rounding = 1e-12 // trials that all agree are still not exact
	whole, fraction := math.Modf(t.logMean() / math.Ln2)
	count := big.NewFloat(math.Exp2(fraction))
	count.SetMantExp(count, int(whole))
	relErr := math.Sqrt(t.variance() / t.trials)
	if math.IsInf(relErr, 1) {
		relErr = unknownErr
	}
	return Estimate{count, max(relErr, rounding)}
}

// trialFootprint is that of an estimate's trials, whose samples have sizes that sum to about effort.
func trialFootprint(effort int) footprint {
	const bytesPerSquare, generations = 4, 6 // two are live, and the others wait for the collector
	whole := bytesPerSquare * int64(effort)
	return footprint{shared: whole, eachWorker: generations * whole}
}
