package nqueens

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// largeCounts follows on from publishedCounts: OEIS A000170 to n = 27, then peterallenwebb/pnqueens.
var largeCounts = map[int]float64{
	22: 2691008701644, 23: 24233937684440, 24: 227514171973736, 25: 2207893435808352, 26: 22317699616364044,
	27: 234907967154122528, 28: 2564269152506723832, 29: 28898919943828158328,
}

func knownCount(n int) float64 {
	if n < len(publishedCounts) {
		return float64(publishedCounts[n])
	}
	return largeCounts[n]
}

func seededEstimate(t *testing.T, c Counter, p Problem, tolerance float64, seed uint64) Estimate {
	t.Helper()
	e, err := c.Estimate(t.Context(), p, tolerance, rand.New(rand.NewPCG(seed, uint64(p.N))))
	if err != nil || e.RelErr > tolerance {
		t.Fatalf("n = %d, seed %d: got %v, %v; want an error within %v", p.N, seed, e, err, tolerance)
	}
	return e
}

// errorsOff returns how many of its own standard errors an estimate is above the truth.
func errorsOff(e Estimate, truth float64) float64 {
	count, _ := e.Count.Float64()
	return (count - truth) / (count * e.RelErr)
}

// scatteredPuzzle leaves about so many squares of each row unblocked.
func scatteredPuzzle(n int, free float64, seed uint64) Problem {
	p, r := Problem{N: n}, rand.New(rand.NewPCG(seed, 1))
	for i := range n * n {
		if r.Float64()*float64(n) >= free {
			p.Blocked = append(p.Blocked, Square{i / n, i % n})
		}
	}
	return p
}

// begunPuzzle gives all but so many queens of a random solution.
func begunPuzzle(t *testing.T, n, open int, seed uint64) Problem {
	r := rand.New(rand.NewPCG(seed, 2))
	b, err := Random(t.Context(), n, r)
	if err != nil {
		t.Fatal(err)
	}
	p := Problem{N: n}
	for _, row := range r.Perm(n)[open:] {
		p.Queens = append(p.Queens, Square{row, b[row]})
	}
	return p
}

func searchedCount(t *testing.T, p Problem) (count float64) {
	if err := searchExact(t.Context(), p, func(Board) bool { count++; return true }); err != nil {
		t.Fatal(err)
	}
	return count
}

func TestEstimateIsExactWhereThatIsQuicker(t *testing.T) {
	check := func(t rapid.TB, p Problem, want float64) {
		e, err := Counter{}.Estimate(context.Background(), p, 0.01, nil)
		if err != nil || e.RelErr != 0 || e.Count.Cmp(big.NewFloat(want)) != 0 {
			t.Fatalf("n = %d: got %v, %v; want exactly %v", p.N, e, err, want)
		}
	}
	for n := range 15 {
		check(t, Problem{N: n}, knownCount(n))
	}
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 8).Draw(t, "p")
		check(t, p, float64(len(solveAll(t, Bits{}, p))))
	})
	quarter := Problem{N: 100} // only weights refute it
	for i := range 50 * 50 {
		quarter.Blocked = append(quarter.Blocked, Square{i / 50, i % 50})
	}
	check(t, quarter, 0)
	check(t, Problem{N: 100, Queens: []Square{{0, 0}, {5, 5}}}, 0)
	for _, p := range []Problem{
		scatteredPuzzle(28, 7, 1), scatteredPuzzle(34, 5, 1), begunPuzzle(t, 300, 20, 1), begunPuzzle(t, 300, 0, 1),
	} {
		check(t, p, searchedCount(t, p))
	}
}

func TestEstimateIsTheSameForAnyWorkers(t *testing.T) {
	var shares []float64
	watched := Counter{Workers: 1, Progress: recordShares(&shares)}
	alone := seededEstimate(t, watched, Problem{N: 27}, 0.05, 1)
	together := seededEstimate(t, Counter{Workers: 3}, Problem{N: 27}, 0.05, 1)
	if alone.Count.Cmp(together.Count) != 0 || alone.RelErr != together.RelErr {
		t.Errorf("one worker gives %v, and three %v", alone, together)
	}
	if off := errorsOff(alone, knownCount(27)); !(math.Abs(off) < 4) {
		t.Errorf("%v is %.1f errors from the published count", alone, off)
	}
	if len(shares) < 3 || shares[0] != 0 || shares[len(shares)-1] != 1 || !slices.IsSorted(shares) {
		t.Errorf("the progress does not rise from 0 to 1: %v", shares)
	}
}

// Trials of little effort keep few samples, so a slip in what a sample stands for would show.
func TestTrialsAreUnbiased(t *testing.T) {
	for _, p := range []Problem{
		{N: 13}, scatteredPuzzle(18, 9, 1), scatteredPuzzle(27, 9, 1), begunPuzzle(t, 50, 17, 1),
	} {
		w, err := newWeighing(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		root, trial := sample{rest: w}, newTrial(t.Context(), p.N, rand.NewPCG(1, 2))
		if !trial.assess(&root, firstSweeps) {
			t.Fatalf("n = %d: no square is free in some line", p.N)
		}
		var tally trialTally
		for range 150 {
			guess, err := trial.run(root, 12*root.size)
			if err != nil {
				t.Fatal(err)
			}
			tally.add(guess)
		}
		if e, want := tally.estimate(), searchedCount(t, p); e.RelErr > 0.15 || !(math.Abs(errorsOff(e, want)) < 4) {
			t.Errorf("n = %d: got %v, want %v", p.N, e, want)
		}
	}
}

func TestTrialTally(t *testing.T) {
	const logUnit = 5000 // far past the range of a float64
	var tally trialTally
	// From the mean, 3, the squares sum to 104, and the cubes to 666.
	for _, guess := range []float64{0, 2, 1, 12, 0, 3} {
		tally.add(logUnit + math.Log(guess))
	}
	for name, pair := range map[string][2]float64{
		"mean":                  {math.Exp(tally.logMean() - logUnit), 3},
		"error":                 {tally.estimate().RelErr, math.Sqrt(104.0/3/6) / 3},
		"trials for 10%":        {tally.needed(0.1), 104.0 / 3 / 9 * 100},
		"trials for their skew": {tally.needed(1), 25 * 6 * 666 * 666.0 / (104 * 104 * 104)},
	} {
		if !(math.Abs(pair[0]/pair[1]-1) < 1e-9) {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestEstimateStoppedEarlyGivesWhatItHas(t *testing.T) {
	e := stoppedAtReport(t, 3, Problem{N: 29}, 1e-4, 1)
	if e.RelErr > 0.2 || !(math.Abs(errorsOff(e, knownCount(29))) < 4) {
		t.Errorf("got %v; want a rough estimate", e)
	}
}

// stoppedAtReport returns what an estimate has when it is cancelled at a report of its progress.
func stoppedAtReport(t *testing.T, report int, p Problem, tolerance float64, seed uint64) Estimate {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	counter := Counter{Progress: func(_, _ uint64) {
		report--
		if report == 0 {
			cancel()
		}
	}}
	e, err := counter.Estimate(ctx, p, tolerance, seededRand(seed))
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("n = %d: got %v, %v; want the context's error", p.N, e, err)
	}
	return e
}

// At this tolerance the exact count is the quicker, and it has nothing to show until it ends.
func TestEstimateStoppedOnTheWayToAnExactCount(t *testing.T) {
	for _, test := range []struct {
		p     Problem
		truth float64
	}{
		{Problem{N: 18}, knownCount(18)},
		{Problem{N: 20}, knownCount(20)},
		{Problem{N: 25}, knownCount(25)},
		{blockedWhere(20, func(n, row, col int) bool { return row == 0 && col < n/2 }), knownCount(20) / 2},
	} {
		e := stoppedAtReport(t, 2, test.p, 1e-6, 1)
		if e.RelErr > 0.2 || !(math.Abs(errorsOff(e, test.truth)) < 4) {
			t.Errorf("n = %d: got %v, want about %v", test.p.N, e, test.truth)
		}
	}
}

func TestTrialsTakeASmallShareOfAnExactCount(t *testing.T) {
	e := newEstimator(Counter{}, Problem{N: 19}, 1e-4, seededRand(1))
	_, beginErr := e.begin(t.Context())
	verdict, err := e.average(t.Context())
	share := e.spent / e.exactSeconds()
	if beginErr != nil || err != nil || verdict != countExactly || share < 0.05 || share > 0.2 {
		t.Errorf("got verdict %d and %v, %v after %.2f of the count's time", verdict, beginErr, err, share)
	}
}

func checkSafeToStore(t *testing.T, e Estimate) {
	t.Helper()
	if e.Count == nil || e.RelErr == 0 || strings.Contains(fmt.Sprint(e), "Inf") {
		t.Fatalf("got %v, want a finite estimate that is not exact", e)
	}
	stored, err := json.Marshal(e)
	if err != nil {
		t.Fatal(err)
	}
	var loaded Estimate
	err = json.Unmarshal(stored, &loaded)
	if err != nil || loaded.RelErr != e.RelErr || loaded.Count.String() != e.Count.String() {
		t.Errorf("%v came back from %s as %v, %v", e, stored, loaded, err)
	}
}

func TestStoppedEstimateIsSafeToStore(t *testing.T) {
	for _, p := range []Problem{{N: 0}, {N: 8}, {N: 20}, {N: MaxEstimate}, scatteredPuzzle(100, 8, 1)} {
		for polls := range min(1+p.N/8, 3) {
			e, err := Counter{}.Estimate(cancelledAfter(polls), p, 0.01, nil)
			checkSafeToStore(t, e)
			if !errors.Is(err, context.Canceled) || e.Count.Sign() != 0 || e.RelErr != 1 {
				t.Errorf("n = %d: got %v, %v; want 0, an unknown error, and the context's", p.N, e, err)
			}
		}
	}
	e := newEstimator(Counter{}, Problem{N: 1000}, 0.01, nil)
	var tally trialTally
	for trials := 1; trials <= pilotTrials; trials++ {
		tally.add(5000 + float64(trials%2)/10)
		e.keepIfBetter(&tally)
		checkSafeToStore(t, e.best)
		if isUnknown := e.best.RelErr == 1; isUnknown != (trials <= 3) || e.best.Count.Sign() == 0 {
			t.Errorf("after %d trials: got %v", trials, e.best)
		}
	}
	before, restarted := e.best, trialTally{}
	restarted.add(1)
	e.keepIfBetter(&restarted)
	if e.best != before {
		t.Errorf("one trial of a greater effort replaced %v with %v", before, e.best)
	}
}

func TestEstimateTriesHarderWhileTrialsScatter(t *testing.T) {
	e := newEstimator(Counter{}, scatteredPuzzle(40, 14, 1), 0.2, seededRand(1))
	e.effort = 1 // and so about one sample
	// Each trial polls about twice, so this fails if the trials stay feeble and go on for ever.
	if err := e.run(cancelledAfter(2000)); err != nil {
		t.Fatal(err)
	}
	if e.effort < effortGrowth*e.root.size || e.best.RelErr > 0.2 {
		t.Errorf("got %v, at an effort of %d for a root of size %d", e.best, e.effort, e.root.size)
	}
}

func TestVerdictsOnTrials(t *testing.T) {
	steady, oneFind, none := []float64{9, 11}, []float64{1, 0, 0, 0, 0, 0, 0, 0}, []float64{0}
	for name, test := range map[string]struct {
		n, effort, trials int
		guesses           []float64 // in turn
		tolerance         float64
		want              trialVerdict
	}{
		"too few to judge":      {50, smallEffort, pilotTrials - 1, oneFind, 1, sampleOn},
		"too few to trust":      {50, smallEffort, leastTrials - 1, steady, 1, sampleOn},
		"enough":                {50, smallEffort, leastTrials, steady, 1, answerNow},
		"short of a tolerance":  {50, smallEffort, leastTrials, steady, 0.001, sampleOn},
		"scattered":             {50, smallEffort, pilotTrials, oneFind, 0.01, tryHarder},
		"scattered, late on":    {50, smallEffort, 2 * leastTrials, oneFind, 0.01, sampleOn},
		"scattered at the most": {50, mostEffort, pilotTrials, oneFind, 0.01, sampleOn},
		"no find":               {50, smallEffort, pilotTrials, none, 0.01, tryHarder},
		"no find at the most":   {50, mostEffort, pilotTrials, none, 0.01, giveUp},
		"a count is quicker":    {18, smallEffort, pilotTrials, steady, 1e-4, countExactly},
		"trials come first":     {22, smallEffort, pilotTrials, steady, 1e-6, sampleOn},
	} {
		e := newEstimator(Counter{}, Problem{N: test.n}, test.tolerance, nil)
		e.root.rest = &weighing{rows: make([]openRow, test.n)}
		e.effort, e.searched = test.effort, math.Inf(1)
		e.spent = float64(test.trials) * e.trialSeconds()
		var tally trialTally
		for i := range test.trials {
			tally.add(math.Log(test.guesses[i%len(test.guesses)]))
		}
		e.keepIfBetter(&tally)
		if got := e.judge(t.Context(), &tally); got != test.want {
			t.Errorf("%s: got verdict %d, want %d", name, got, test.want)
		}
	}
}

func TestTrialsGiveWayToAnExactAnswer(t *testing.T) {
	judged := func(p Problem, logGuess, spent float64) (*estimator, trialVerdict) {
		w, err := newWeighing(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		e := newEstimator(Counter{}, p, 0.01, nil)
		e.root.rest, e.effort, e.spent = w, mostEffort, spent
		var tally trialTally
		for range pilotTrials {
			tally.add(logGuess)
		}
		e.keepIfBetter(&tally)
		return e, e.judge(t.Context(), &tally)
	}
	few := scatteredPuzzle(34, 5, 1)
	e, verdict := judged(few, 0, 1)
	if verdict != answerNow || e.best.RelErr != 0 || e.best.Count.Cmp(big.NewFloat(searchedCount(t, few))) != 0 {
		t.Errorf("few solutions were not searched for: verdict %d, and %v", verdict, e.best)
	}
	if _, verdict := judged(Problem{N: 20}, math.Inf(-1), 2); verdict != countExactly {
		t.Errorf("trials that found nothing did not give way to a short count: verdict %d", verdict)
	}
}

func TestEstimateWithNoFindIsNoZero(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	e, err := Counter{}.Estimate(t.Context(), scatteredPuzzle(150, 9, 1), 0.01, rand.New(rand.NewPCG(1, 1)))
	if !errors.Is(err, errNoneSampled) || errors.Is(err, ErrNoSolution) || e.Count != nil {
		t.Errorf("got %v, %v; want no estimate, and no claim of a proof", e, err)
	}
}

func TestEstimateRefuses(t *testing.T) {
	for _, test := range []struct {
		counter   Counter
		p         Problem
		tolerance float64
		want      error
	}{
		{Counter{}, Problem{N: -1}, 0.01, ErrInvalid},
		{Counter{}, Problem{N: MaxEstimate + 1}, 0.01, ErrTooLarge},
		{Counter{}, Problem{N: 50, Blocked: []Square{{50, 0}}}, 0.01, ErrInvalid},
		{Counter{}, Problem{N: 50}, 0, ErrInvalid},
		{Counter{}, Problem{N: 50}, 5, ErrInvalid},
		{Counter{}, Problem{N: 50}, math.NaN(), ErrInvalid},
		{Counter{Workers: -1}, Problem{N: 50}, 0.01, ErrInvalid},
		{Counter{Checkpoint: "unused"}, Problem{N: 50}, 0.01, ErrInvalid},
	} {
		e, err := test.counter.Estimate(t.Context(), test.p, test.tolerance, nil)
		if !errors.Is(err, test.want) || e.Count != nil {
			t.Errorf("%+v: got %v, %v", test, e, err)
		}
	}
}

// A coverage gathers how far estimates are from the truth.
type coverage struct{ runs, withinOne, withinTwo, worst, ratios, squaredErrors float64 }

func (c *coverage) add(off, ratio, relErr float64) {
	c.runs++
	c.withinOne += float64(oneIf(math.Abs(off) <= 1))
	c.withinTwo += float64(oneIf(math.Abs(off) <= 2))
	c.worst = max(c.worst, math.Abs(off))
	c.ratios += ratio
	c.squaredErrors += relErr * relErr
}

func (c *coverage) check(t *testing.T) {
	share, bias, biasErr := c.withinTwo/c.runs, c.ratios/c.runs-1, math.Sqrt(c.squaredErrors)/c.runs
	t.Logf("%.0f runs: %.1f%% within one error, %.1f%% within two, the worst %.1f off; "+
		"their mean is %+.2f%% ± %.2f%% from the truth",
		c.runs, 100*c.withinOne/c.runs, 100*share, c.worst, 100*bias, 100*biasErr)
	if !(math.Abs(share-0.95) <= 0.01+3*math.Sqrt(0.95*0.05/c.runs)) || !(math.Abs(bias) <= 4*biasErr) {
		t.Error("the errors are not honest")
	}
}

// TestEstimateCoverage measures the figures in docs/estimates.md.
func TestEstimateCoverage(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	type boardMaker func(t *testing.T, i int) (p Problem, truth float64)
	measure := func(name string, tolerance float64, boards, seeds int, board boardMaker) {
		t.Run(name, func(t *testing.T) {
			var c coverage
			for i := range boards {
				p, truth := board(t, i)
				for seed := range seeds {
					e := seededEstimate(t, Counter{}, p, tolerance, uint64(i*seeds+seed))
					if count, _ := e.Count.Float64(); e.RelErr > 0 {
						c.add(errorsOff(e, truth), count/truth, e.RelErr)
					} else if count != truth {
						t.Errorf("n = %d: got exactly %v, want %v", p.N, count, truth)
					}
				}
			}
			c.check(t)
		})
	}
	measure("published", 0.025, 12, 100, func(_ *testing.T, i int) (Problem, float64) {
		return Problem{N: 18 + i}, knownCount(18 + i)
	})
	t.Run("stopped", func(t *testing.T) { // after the fewest trials that precede an exact count
		var c coverage
		for seed := range uint64(600) {
			n := 18 + int(seed%12)
			e := stoppedAtReport(t, 2, Problem{N: n}, 1e-6, seed)
			count, _ := e.Count.Float64()
			c.add(errorsOff(e, knownCount(n)), count/knownCount(n), e.RelErr)
		}
		c.check(t)
	})
	measure("blocked", 0.1, 6, 60, func(t *testing.T, i int) (Problem, float64) {
		p := scatteredPuzzle(21+i, 12.2-0.3*float64(i), uint64(i))
		return p, searchedCount(t, p)
	})
	measure("begun", 0.05, 8, 40, func(t *testing.T, i int) (Problem, float64) {
		p := begunPuzzle(t, 32+4*i, 19+i/3, uint64(i))
		return p, searchedCount(t, p)
	})
}

// Nothing is published for these sizes, so each run is held to the mean of them all.
func TestLargeEstimatesAgree(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	for _, size := range []struct{ n, runs int }{{100, 100}, {1000, 12}} {
		var estimates []Estimate
		sum, squares := new(big.Float), 0.0
		for seed := range size.runs {
			e := seededEstimate(t, Counter{}, Problem{N: size.n}, 0.1, uint64(seed))
			estimates, squares = append(estimates, e), squares+e.RelErr*e.RelErr
			sum.Add(sum, e.Count)
		}
		runs := float64(size.runs)
		mean, within, chiSquared := sum.Quo(sum, big.NewFloat(runs)), 0, 0.0
		for _, e := range estimates {
			ratio, _ := new(big.Float).Quo(e.Count, mean).Float64()
			off := (ratio - 1) / (ratio * e.RelErr) * math.Sqrt(runs/(runs-1))
			within, chiSquared = within+oneIf(math.Abs(off) <= 2), chiSquared+off*off
		}
		scatter := math.Sqrt(chiSquared / runs)
		t.Logf("n = %d: %.3e ± %.1f%%; %d of %d runs are within two errors, and the scatter is %.2f errors",
			size.n, mean, 100*math.Sqrt(squares)/runs, within, size.runs, scatter)
		if !(math.Abs(scatter-1) <= 3/math.Sqrt(2*runs)) {
			t.Errorf("n = %d: the errors are not honest", size.n)
		}
	}
}
