package nqueens

import (
	"errors"
	"fmt"
	"testing"
)

// BenchmarkOneBoard has rand.Perm as the floor for any random board.
func BenchmarkOneBoard(b *testing.B) {
	r := seededRand(1)
	for _, n := range []int{1000, 1_000_000, 10_000_000} {
		run := func(name string, find func() (Board, error)) {
			b.Run(fmt.Sprintf("n=%d/%s", n, name), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if _, err := find(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		run("Construct", func() (Board, error) { return Construct(n) })
		run("Perm", func() (Board, error) { return r.Perm(n), nil })
		run("Random", func() (Board, error) { return Random(b.Context(), n, r) })
	}
}

// BenchmarkRandomSmall spans the change from drawing permutations to local search.
func BenchmarkRandomSmall(b *testing.B) {
	r := seededRand(1)
	for _, n := range []int{8, 10, maxUniform, maxUniform + 1} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			for b.Loop() {
				if _, err := Random(b.Context(), n, r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkCompleteLoose(b *testing.B) {
	for n := 100; n <= MaxComplete; n *= 10 {
		for _, percent := range []float64{1, 50, 90, 99, 99.9, 99.99} {
			open := int(float64(n)*(100-percent)/100 + 0.5)
			if open == 0 {
				continue
			}
			b.Run(fmt.Sprintf("n=%d/given=%v%%", n, percent), func(b *testing.B) {
				p := partlyGiven(b, n, open)
				var board Board
				var err error
				for b.Loop() {
					board, err = Complete(b.Context(), p)
				}
				mustSolve(b, p, board, err)
			})
		}
	}
}

// BenchmarkCompleteBlocked settles five random boards, of the sizes and densities of CSPLib's problem 80.
func BenchmarkCompleteBlocked(b *testing.B) {
	for _, size := range []struct{ n, free int }{{28, 189}, {48, 342}, {50, 358}, {56, 402}} {
		b.Run(fmt.Sprint("n=", size.n), func(b *testing.B) {
			var boards []Problem
			for seed := range uint64(5) {
				boards = append(boards, mostlyBlocked(size.n, size.free, seed))
			}
			for b.Loop() {
				for _, p := range boards {
					if _, err := Complete(b.Context(), p); err != nil && !errors.Is(err, ErrNoSolution) {
						b.Fatal(err)
					}
				}
			}
		})
	}
}

// benchmarkComplete settles each problem once a round, and checks the answers.
func benchmarkComplete(b *testing.B, want error, problems ...Problem) {
	for b.Loop() {
		for _, p := range problems {
			board, err := Complete(b.Context(), p)
			if want == nil {
				mustSolve(b, p, board, err)
			} else if !errors.Is(err, want) {
				b.Fatalf("got %v, want %v", err, want)
			}
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*len(problems)), "s/board")
}

// threeBoards returns random boards with so many free squares a row.
func threeBoards(n, free int) []Problem {
	return []Problem{mostlyBlocked(n, n*free, 2), mostlyBlocked(n, n*free, 3), mostlyBlocked(n, n*free, 4)}
}

func BenchmarkCompleteTight(b *testing.B) {
	for _, size := range []struct{ n, free int }{{300, 9}, {300, 10}, {1000, 10}, {1000, 12}} {
		b.Run(fmt.Sprintf("n=%d/free=%d", size.n, size.free), func(b *testing.B) {
			benchmarkComplete(b, nil, threeBoards(size.n, size.free)...)
		})
	}
}

func BenchmarkCompletePattern(b *testing.B) {
	for _, test := range []struct {
		name string
		n    int
		want error
	}{
		{"quarter", 30, ErrNoSolution}, {"quarter", 400, ErrNoSolution},
		{"even", 30, ErrNoSolution}, {"even", 400, ErrNoSolution}, {"centre", 700, nil},
	} {
		b.Run(fmt.Sprintf("%s/n=%d", test.name, test.n), func(b *testing.B) {
			benchmarkComplete(b, test.want, blockedWhere(test.n, patterns[test.name]))
		})
	}
}
