package nqueens

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// alwaysSplit is Split with no threshold, so that small boards and tight puzzles reach its tables.
func alwaysSplit(workers int) Solver {
	return SolverFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
		if err := p.Validate(); err != nil || p.N == 0 {
			return Bits{}.Solve(ctx, p, yield)
		}
		if workers == 1 {
			return listAlone(ctx, newPlan(p.allowedSquares()), yield)
		}
		return listTogether(ctx, newPlan(p.allowedSquares()), workers, yield)
	})
}

func sorted(boards []Board) []Board {
	slices.SortFunc(boards, slices.Compare)
	return boards
}

// Every kind of tie and of symmetric board is among these sizes.
func TestSplitListsEachBoardOnce(t *testing.T) {
	for n := range 14 {
		want := solveAll(t, Bits{}, Problem{N: n})
		for _, s := range []Solver{Split{}, Parallel{Split{}, 3}, alwaysSplit(1), alwaysSplit(2)} {
			if got := sorted(solveAll(t, s, Problem{N: n})); !slices.EqualFunc(want, got, slices.Equal) {
				t.Errorf("n = %d: %T gave %d boards that are not the %d solutions", n, s, len(got), len(want))
			}
		}
	}
}

func TestSplitAgreesWithNaive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 10).Draw(t, "problem")
		got := solveAll(t, alwaysSplit(rapid.IntRange(1, 3).Draw(t, "workers")), p)
		if diff := cmp.Diff(solveAll(t, Naive{}, p), sorted(got), equalBoards); diff != "" {
			t.Fatalf("(-naive +split):\n%s", diff)
		}
	})
}

func TestSplitKeepsTheContract(t *testing.T) {
	for _, s := range []Solver{Split{}, alwaysSplit(1), alwaysSplit(3)} {
		if err := CheckSolver(t.Context(), s); err != nil {
			t.Error(err)
		}
	}
	if err := (Split{}).Solve(t.Context(), Problem{N: MaxSearch + 1}, nil); !errors.Is(err, ErrTooLarge) {
		t.Errorf("n = 65: got %v, want ErrTooLarge", err)
	}
}

// These sizes have several panels and tiles, and columns that need all their bits.
func TestSplitOnLargeBoards(t *testing.T) {
	for n := 15; n <= maxSplit+1; n++ {
		want := 20_000
		if n > maxSplit {
			want = 10
		}
		boards := sorted(firstBoards(t, Search(t.Context(), Split{}, Problem{N: n}), want))
		for _, b := range boards {
			if err := (Problem{N: n}).Check(b); err != nil {
				t.Fatalf("n = %d: %v: %v", n, []int(b), err)
			}
		}
		if got := len(slices.CompactFunc(boards, slices.Equal)); got != want {
			t.Errorf("n = %d: %d different boards, want %d", n, got, want)
		}
	}
}

func TestSplitWithSmallTiles(t *testing.T) {
	for _, p := range []Problem{{N: 11}, {N: 12}, {N: 12, Blocked: []Square{{3, 4}, {11, 0}}}} {
		plan := newPlan(p.allowedSquares())
		l := newLister(plan)
		l.maxCells = 40
		var got []Board
		for s := range plan.richestFirst {
			err := l.list(t.Context(), s, func(slabs []slab) error {
				return yieldSlabs(t.Context(), p.N, slabs, func(b Board) bool {
					got = append(got, b)
					return true
				})
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		if !slices.EqualFunc(solveAll(t, Bits{}, p), sorted(got), slices.Equal) {
			t.Errorf("%+v: the boards differ", p)
		}
	}
}

func TestSplitCountsTheLargerBoards(t *testing.T) {
	sizes := []int{14, 15}
	if *slow {
		sizes = append(sizes, 16, 17, 18)
	}
	for _, n := range sizes {
		var got uint64
		for _, err := range Search(t.Context(), Parallel{Solver: Split{}}, Problem{N: n}) {
			if err != nil {
				t.Fatal(err)
			}
			got++
		}
		if got != publishedCounts[n] {
			t.Errorf("n = %d: %d boards, want %d", n, got, publishedCounts[n])
		}
	}
}

func TestSplitChoosesItsProblems(t *testing.T) {
	for _, test := range []struct {
		p      Problem
		tables bool
	}{
		{Problem{N: minSplit - 1}, false},
		{Problem{N: minSplit}, true},
		{Problem{N: maxSplit}, true},
		{Problem{N: maxSplit + 1}, false},
		{Problem{N: 24, Blocked: []Square{{0, 0}, {5, 9}}}, true},
		{Problem{N: 24, Queens: []Square{{17, 3}, {19, 9}}}, true},
		{Problem{N: 20, Queens: randomSolution(t, 20, 1).Problem().Queens[:9]}, false},
		{mostlyBlocked(22, 22*9, 1), false},
	} {
		if p := test.p; (splitPlan(p) != nil) != test.tables {
			t.Errorf("n = %d, %d queens, %d blocked: want tables to be %t", p.N, len(p.Queens), len(p.Blocked), test.tables)
		}
	}
}

func TestGuessTreeIsNearTheTruth(t *testing.T) {
	allowed := Problem{N: 12}.allowedSquares()
	nodes, _ := guessTree(allowed, Forward{}, mostDives)
	_, solutions := guessTree(allowed, Forward{FewestFirst: true}, mostDives)
	const trueNodes = 856_188 // the sum of row 12 of OEIS A319284, less the root
	for _, ratio := range []float64{nodes / trueNodes, solutions / float64(publishedCounts[12])} {
		if ratio < 0.8 || ratio > 1.2 {
			t.Errorf("guessed %.0f nodes and %.0f solutions", nodes, solutions)
		}
	}
}

func TestSplitStopsWhenCancelled(t *testing.T) {
	for _, s := range []Solver{Split{}, Parallel{Split{}, 2}} {
		ctx, cancel := context.WithCancel(t.Context())
		boards := 0
		err := s.Solve(ctx, Problem{N: 20}, func(Board) bool {
			boards++
			cancel()
			return true
		})
		cancel()
		if boards != 1 || !errors.Is(err, context.Canceled) {
			t.Errorf("%v: got %d boards and %v, want 1 and context.Canceled", s, boards, err)
		}
	}
}

// The lister looks only at splits whose counters are not 0.
func TestAFullCounterIsNotZero(t *testing.T) {
	j := join{counters: make([]counterRow, 1), carries: map[counterPlace]uint64{}}
	at := counterPlace{0, 5}
	j.add(at, maxCounter+1)
	if got := bothCounted(&j.counters[0], &j.counters[0]); got != 1<<5 || j.total(at) != maxCounter+1 {
		t.Errorf("counted the columns %b, with a total of %d", got, j.total(at))
	}
}

// The default solver's boards would come in order.
func TestSplitListsFromItsTables(t *testing.T) {
	for _, s := range []Solver{Split{}, Parallel{Split{}, 2}, Parallel{&Split{}, 2}} {
		if slices.IsSortedFunc(solveAll(t, s, Problem{N: minSplit}), slices.Compare) {
			t.Errorf("%#v left the board to another search", s)
		}
	}
}

func TestListerHandsOverFewBoardsAtATime(t *testing.T) {
	plan := newPlan(Problem{N: 20}.allowedSquares())
	strips := slices.Collect(plan.richestFirst)
	handOvers := 0
	err := newLister(plan).list(t.Context(), strips[3], func(slabs []slab) error {
		if len(slabs) > 20*listedAtOnce {
			t.Fatalf("%d slabs at once", len(slabs))
		}
		handOvers++
		if handOvers == 100 {
			return errStopped
		}
		return nil
	})
	if !errors.Is(err, errStopped) {
		t.Errorf("ended after %d hand-overs, with %v", handOvers, err)
	}
}
