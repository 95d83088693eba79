package nqueens

import (
	"context"
	"fmt"
	"testing"
)

// A lent solver is timed as Visit calls it.
type lent struct{ Solver }

func (s lent) String() string { return fmt.Sprint("visit ", s.Solver) }

func (s lent) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	for b, err := range Visit(ctx, s.Solver, p) {
		if err != nil || !yield(b) {
			return err
		}
	}
	return nil
}

// BenchmarkListing is for GOMAXPROCS=1 and 2, as the collector costs more on two threads, and Parallel needs them.
// Set that in the environment: the flag -cpu takes effect only after the first b.Loop has been timed.
func BenchmarkListing(b *testing.B) {
	for _, s := range []Solver{Bits{}, auto{}, Split{}} {
		benchmarkSolvers(b, []int{15, 16, 17}, 0, s, lent{s}, Parallel{Solver: s}, lent{Parallel{Solver: s}})
	}
}

// BenchmarkPuzzleListing has puzzles on each side of the thresholds in strategy_guess.go.
func BenchmarkPuzzleListing(b *testing.B) {
	for name, p := range map[string]Problem{
		"corner/n=16":     {N: 16, Blocked: []Square{{0, 0}}},
		"queen/n=17":      {N: 17, Queens: []Square{{3, 4}}},
		"two queens/n=18": {N: 18, Queens: []Square{{0, 5}, {1, 9}}},
		"a fifth/n=17":    mostlyBlocked(17, 17*17*4/5, 1),
		"a third/n=17":    mostlyBlocked(17, 17*17*2/3, 1),
	} {
		for _, s := range []Solver{Bits{}, auto{}, Split{}} {
			b.Run(fmt.Sprint(name, "/", s), func(b *testing.B) {
				for b.Loop() {
					if err := endOf(Search(b.Context(), s, p)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkLendFunc shows what it costs to lend the boards of Split through a solver of one's own.
func BenchmarkLendFunc(b *testing.B) {
	forwarded := forwarding(Split{})
	for i, s := range []Solver{Split{}, forwarded, struct{ Solver }{Split{}}, Parallel{Solver: forwarded}} {
		b.Run([]string{"split", "forwarded", "embedded", "parallel forwarded"}[i], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := endOf(Visit(b.Context(), s, Problem{N: 16})); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkRule(b *testing.B) {
	benchmarkSolvers(b, []int{13}, 0, Bits{}, Rule(func(Board) bool { return true }))
}

func BenchmarkFundamental(b *testing.B) {
	const n = 14
	for _, s := range []Solver{Bits{}, auto{}} {
		b.Run(fmt.Sprint(s), func(b *testing.B) {
			for b.Loop() {
				found := 0
				for _, err := range SearchFundamental(b.Context(), s, n) {
					if err != nil {
						b.Fatal(err)
					}
					found++
				}
				if found != publishedFundamental[n] {
					b.Fatalf("%d boards", found)
				}
			}
		})
	}
}

func BenchmarkFirstBoard(b *testing.B) {
	benchmarkSolvers(b, []int{12, 16, 20, 24, 28, 30}, 1, Bits{}, auto{})
}

// benchmarkInOrder takes the first few boards of each problem from the default solver.
func benchmarkInOrder(b *testing.B, boards int, problems ...Problem) {
	for b.Loop() {
		for _, p := range problems {
			got := firstBoards(b, Search(b.Context(), nil, p), boards)
			mustSolve(b, p, got[boards-1], nil)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*len(problems)), "s/problem")
}

func BenchmarkInOrder(b *testing.B) {
	sizes := []int{31, 32, 33, 34, 35, 37, 39}
	if *slow {
		sizes = append(sizes, 36, 38, 41, 43)
	}
	for _, n := range sizes {
		b.Run(fmt.Sprintf("empty/n=%d", n), func(b *testing.B) { benchmarkInOrder(b, 1, Problem{N: n}) })
	}
	for _, size := range []struct{ n, free int }{{40, 10}, {52, 10}, {52, 12}} {
		b.Run(fmt.Sprintf("puzzle/n=%d/free=%d", size.n, size.free), func(b *testing.B) {
			benchmarkInOrder(b, 1, threeBoards(size.n, size.free)...)
		})
	}
	b.Run("hundred/empty/n=35", func(b *testing.B) { benchmarkInOrder(b, 100, Problem{N: 35}) })
	b.Run("hundred/puzzle/n=40/free=10", func(b *testing.B) { benchmarkInOrder(b, 100, threeBoards(40, 10)...) })
}

// BenchmarkSmallPiece lists the solutions below the first rows of a board, as a worker of Parallel does.
func BenchmarkSmallPiece(b *testing.B) {
	for _, n := range []int{16, 20, 30, 40} {
		for _, open := range []int{1, 11, 12, 13, 14} {
			b.Run(fmt.Sprintf("n=%d/open=%d", n, open), func(b *testing.B) {
				p := Problem{N: n, Queens: randomSolution(b, n, 1).Problem().Queens[:n-open]}
				for b.Loop() {
					solveAll(b, nil, p)
				}
			})
		}
	}
}
