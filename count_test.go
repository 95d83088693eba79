package nqueens

import (
	"context"
	"errors"
	"math/big"
	"runtime"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestCountPublished(t *testing.T) {
	counts := publishedCounts[:17]
	if *slow {
		counts = publishedCounts
	}
	for n, want := range counts {
		if got, err := Count(t.Context(), n); got != want || err != nil {
			t.Errorf("n = %d: got %d, %v; want %d", n, got, err, want)
		}
	}
}

// joinCount counts by the join alone, which Counter.Count leaves out of easy problems.
// It holds at most piece placements at a time, as only large boards otherwise must.
func joinCount(t rapid.TB, p Problem, piece int) uint64 {
	plan := newPlan(p.allowedSquares())
	tiler, sum := newTiler(plan), new(big.Int)
	tiler.maxEntries, tiler.dark.maxProbes, tiler.light.maxProbes = piece, piece, piece
	for _, s := range plan.strips {
		for oddRows := range slices.Chunk(s.oddRows, 7) {
			s.oddRows = oddRows
			for _, unitSum := range stripSums(t, tiler, s) {
				sum.Add(sum, &unitSum)
			}
		}
	}
	total, err := unscaled(sum)
	if err != nil {
		t.Fatal(err)
	}
	return total.Uint64()
}

func stripSums(t rapid.TB, tiler *tiler, s strip) []big.Int {
	sums, err := tiler.sum(context.Background(), s)
	if err != nil {
		t.Fatal(err)
	}
	return sums
}

func TestJoinCountsSmallBoards(t *testing.T) {
	for n, want := range publishedCounts[:15] {
		for _, piece := range []int{100, 1 << 20} {
			if got := joinCount(t, Problem{N: n}, piece); got != want {
				t.Errorf("n = %d, in pieces of %d: got %d, want %d", n, piece, got, want)
			}
		}
	}
}

func TestEachWayToCountAgreesWithSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 12).Draw(t, "problem")
		want := uint64(len(solveAll(t, nil, p)))
		if got := joinCount(t, p, rapid.IntRange(1, 2000).Draw(t, "piece")); got != want {
			t.Fatalf("the join counts %d, want %d", got, want)
		}
		counter := Counter{Workers: rapid.IntRange(1, 5).Draw(t, "workers")}
		if sum, err := counter.sumShare(context.Background(), newPlan(p.allowedSquares()), share{0, 1}); err != nil || sum.Uint64() != 3*want {
			t.Fatalf("the units sum to %v, %v; want 3 × %d", sum, err, want)
		}
	})
}

// A join of the largest boards would take years; with few squares left, none is needed.
func TestCountLargePuzzles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, _ := wideProblem(t, rapid.IntRange(20, MaxCount).Draw(t, "n"), 16)
		want := len(solveAll(t, Bits{}, p))
		if got, err := (Counter{}).Count(context.Background(), p); err != nil || got.Int64() != int64(want) {
			t.Fatalf("got %v, %v; want %d", got, err, want)
		}
	})
}

func TestCountRefusesBadInput(t *testing.T) {
	failure := func(_ *big.Int, err error) error { return err }
	_, tooLarge := Count(t.Context(), 29)
	for name, test := range map[string]struct{ got, want error }{
		"Count(29)":        {tooLarge, ErrTooLarge},
		"n = 31":           {failure(Counter{}.Count(t.Context(), Problem{N: 31})), ErrTooLarge},
		"n = -1":           {failure(Counter{}.Count(t.Context(), Problem{N: -1})), ErrInvalid},
		"negative workers": {failure(Counter{Workers: -1}.Count(t.Context(), Problem{N: 4})), ErrInvalid},
		"cancelled":        {failure(Counter{}.Count(cancelledAfter(0), Problem{N: 4})), context.Canceled},
		"part, no file":    {Counter{}.CountPart(t.Context(), Problem{N: 4}, 0, 2), ErrInvalid},
		"part 2/2":         {Counter{Checkpoint: tempFile(t)}.CountPart(t.Context(), Problem{N: 4}, 2, 2), ErrInvalid},
		"part 0/0":         {Counter{Checkpoint: tempFile(t)}.CountPart(t.Context(), Problem{N: 4}, 0, 0), ErrInvalid},
		"too many parts":   {Counter{Checkpoint: tempFile(t)}.CountPart(t.Context(), Problem{N: 4}, 0, maxParts+1), ErrTooLarge},
	} {
		if !errors.Is(test.got, test.want) {
			t.Errorf("%s: got %v, want %v", name, test.got, test.want)
		}
	}
}

func TestCancelledCountLeavesNothingRunning(t *testing.T) {
	before := runtime.NumGoroutine()
	for _, p := range []Problem{{N: 22}, {N: 27}, {N: 24, Queens: []Square{{0, 3}}}, {N: 30, Blocked: []Square{{1, 1}}}} {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		if total, err := (Counter{Workers: 3}).Count(ctx, p); total != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%+v: got %v, %v; want the context's error", p, total, err)
		}
		cancel()
	}
	// A worker that has said it is done may take a moment to leave.
	for tries := 0; runtime.NumGoroutine() > before; tries++ {
		if runtime.Gosched(); tries > 1e7 {
			t.Fatalf("goroutines went from %d to %d", before, runtime.NumGoroutine())
		}
	}
}

// The race detector sees to it that calls are not concurrent.
func TestProgressRisesToItsTotal(t *testing.T) {
	for _, n := range []int{0, 8, 13} {
		var dones, totals []uint64
		counter := Counter{Workers: 4, Progress: func(done, total uint64) { dones, totals = append(dones, done), append(totals, total) }}
		if _, err := counter.Count(t.Context(), Problem{N: n}); err != nil {
			t.Fatal(err)
		}
		totals = slices.Compact(totals)
		if len(totals) != 1 || totals[0] == 0 || !slices.IsSorted(dones) || dones[len(dones)-1] != totals[0] || n == 13 && dones[0] != 0 {
			t.Errorf("n = %d: done went %v, of %v", n, dones, totals)
		}
	}
}
