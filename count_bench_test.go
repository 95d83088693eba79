package nqueens

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func BenchmarkCount(b *testing.B) {
	for _, n := range []int{8, 10, 12, 14, 16, 17, 18} {
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if total, err := Count(b.Context(), n); total != publishedCounts[n] {
					b.Fatalf("got %d, %v", total, err)
				}
			}
		})
	}
}

// BenchmarkProjected estimates a whole count on one thread from a sample of its tiles, as one job and
// as one of many parts. Each iteration is one sample, so give it several: -benchtime 40x.
func BenchmarkProjected(b *testing.B) {
	for n := 20; n <= MaxCount; n++ {
		for _, parts := range []int{1, 1000} {
			b.Run(fmt.Sprintf("n=%d/parts=%d", n, parts), func(b *testing.B) {
				p, r := newPlan(Problem{N: n}.allowedSquares()), rand.New(rand.NewPCG(1, 2))
				firstPart := job{plan: p, units: newLedger(p, parts).unitsOf(share{0, parts})}
				batches, _, work := firstPart.pendingBatches(b.Context(), 1)
				t := newTiler(p, fastestKernels())
				var samples, sum, squares float64
				for b.Loop() {
					// Steps of the golden ratio spread the samples evenly over the work.
					_, share := math.Modf(0.5 + samples*math.Phi)
					chosen := batchAt(batches, uint64(share*float64(work)))
					scale := float64(work) * float64(parts) / float64(chosen.work)
					hours := projectBatch(b, t, chosen.splits(), r).Hours() * scale
					samples++
					sum += hours
					squares += hours * hours
				}
				b.ReportMetric(sum/samples, "core-hours")
				b.ReportMetric(100*math.Sqrt(max(0, squares/sum/sum-1/samples)), "%error")
			})
		}
	}
}

// batchAt returns the batch that is under way once so much work is done.
func batchAt(batches []batch, work uint64) batch {
	for work >= batches[0].work {
		work, batches = work-batches[0].work, batches[1:]
	}
	return batches[0]
}

// projectBatch times one index and one tile of s, and scales each up by the number that s has.
func projectBatch(b *testing.B, t *tiler, s strip, r *rand.Rand) time.Duration {
	tile, width := s, t.tileWidth(s)
	tile.evenCols = s.evenCols[r.IntN(len(s.evenCols)-width+1):][:width]
	start := time.Now()
	tile, err := t.indexFirst(b.Context(), tile)
	indexing := time.Since(start)
	panels := slices.Collect(slices.Chunk(s.oddCols, panelSets))
	tile.oddCols = panels[r.IntN(len(panels))]
	if err := cmp.Or(err, t.addTile(b.Context(), make([]big.Int, len(s.oddRows)), tile)); err != nil {
		b.Fatal(err)
	}
	whole := indexing + (time.Since(start)-indexing)*time.Duration(len(panels))
	return whole / time.Duration(len(tile.evenCols)) * time.Duration(len(s.evenCols))
}

// BenchmarkEstimate runs on one thread, with a new seed each time.
func BenchmarkEstimate(b *testing.B) {
	for _, target := range []struct{ n, percent int }{{19, 1}, {24, 1}, {30, 1}, {100, 1}, {1000, 10}} {
		b.Run(fmt.Sprintf("n=%d/percent=%d", target.n, target.percent), func(b *testing.B) {
			r := rand.New(rand.NewPCG(1850, 0))
			for b.Loop() {
				tolerance := float64(target.percent) / 100
				_, err := Counter{Workers: 1}.Estimate(b.Context(), Problem{N: target.n}, tolerance, r)
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkCountBySquare runs on one thread. The puzzles have a plain listing beside them.
func BenchmarkCountBySquare(b *testing.B) {
	run := func(name string, p Problem) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := (Counter{Workers: 1}).CountBySquare(b.Context(), p); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	for _, n := range []int{16, 18} {
		run(fmt.Sprintf("n=%d", n), Problem{N: n})
	}
	for _, n := range []int{15, 17} {
		p := Problem{N: n, Queens: []Square{{3, 4}}}
		run(fmt.Sprintf("queen/n=%d", n), p)
		b.Run(fmt.Sprintf("queen/n=%d/listing", n), func(b *testing.B) {
			for b.Loop() {
				if err := (Split{}).Solve(b.Context(), p, func(Board) bool { return true }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// The join has no part in these counts: one is a proof, and the other is past MaxCount.
func BenchmarkCountPuzzle(b *testing.B) {
	solution, err := Construct(40)
	if err != nil {
		b.Fatal(err)
	}
	tenOpenRows := Problem{N: 40}
	for row := 10; row < 40; row++ {
		tenOpenRows.Queens = append(tenOpenRows.Queens, Square{row, solution[row]})
	}
	for name, p := range map[string]Problem{
		"quarter-30":       blockedWhere(30, patterns["quarter"]),
		"ten-open-rows-40": tenOpenRows,
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := (Counter{Workers: 1}).Count(b.Context(), p); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
