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
		allowed := p.allowedSquares()
		return lendListed(ctx, newPlan(allowed), allowed, workers, copying(yield))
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
		p := problems(1, 10).Draw(t, "problem")
		want, workers := solveAll(t, Naive{}, p), rapid.IntRange(1, 3).Draw(t, "workers")
		if diff := cmp.Diff(want, sorted(solveAll(t, alwaysSplit(workers), p)), equalBoards); diff != "" {
			t.Fatalf("(-naive +split):\n%s", diff)
		}
		asIfLight := SolverFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
			return lendListed(ctx, emptyPlan(p.N), p.allowedSquares(), workers, yield)
		})
		if diff := cmp.Diff(want, sorted(scribbled(t, Search(context.Background(), asIfLight, p))), equalBoards); diff != "" {
			t.Fatalf("(-naive +filtered):\n%s", diff)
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
		boards := new(imageBoards)
		err := l.listAll(t.Context(), func(solutions []packedSolution) error {
			for _, s := range solutions {
				boards.draw(p.N, s)
				for image := range boards {
					if s.images>>image&1 != 0 {
						got = append(got, slices.Clone(boards[image][:p.N]))
					}
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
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
	halfOfFirstRow := blockedWhere(16, func(_, row, col int) bool { return row == 0 && col < 8 })
	mostOfAColumn := blockedWhere(16, func(_, row, col int) bool { return row > 0 && col == 3 })
	for _, test := range []struct {
		p    Problem
		want string
	}{
		{Problem{N: minSplit - 1}, "backtracking"},
		{Problem{N: minSplit}, "the empty board"},
		{Problem{N: maxSplit}, "the empty board"},
		{Problem{N: maxSplit + 1}, "backtracking"},
		{Problem{N: 16, Blocked: []Square{{0, 0}}}, "the empty board"},
		{Problem{N: 24, Blocked: []Square{{0, 0}, {5, 9}}}, "the empty board"},
		{halfOfFirstRow, "the empty board"},
		{mostOfAColumn, "the puzzle"},
		{Problem{N: 24, Queens: []Square{{17, 3}, {19, 9}}}, "the puzzle"},
		{Problem{N: 20, Queens: randomSolution(t, 20, 1).Problem().Queens[:9]}, "backtracking"},
		{mostlyBlocked(22, 22*9, 1), "backtracking"},
		{blockedWhere(24, patterns["even"]), "backtracking"},
	} {
		got := "backtracking"
		if plan := splitPlan(t.Context(), test.p); plan != nil && plan.plain {
			got = "the empty board"
		} else if plan != nil {
			got = "the puzzle"
		}
		if p := test.p; got != test.want {
			t.Errorf("n = %d, %d queens, %d blocked: got %s, want %s", p.N, len(p.Queens), len(p.Blocked), got, test.want)
		}
	}
}

func TestTheGuessIsNearTheTruth(t *testing.T) {
	check := func(p Problem, truth, factor float64) {
		if ratio := guessSolutions(p.allowedSquares()) / truth; ratio < 1/factor || ratio > factor {
			t.Errorf("%v: the guess is %.2f of the truth", p, ratio)
		}
	}
	for n := minSplit; n < len(publishedCounts); n++ {
		check(Problem{N: n}, float64(publishedCounts[n]), 1.1)
	}
	for _, p := range []Problem{{N: 13, Queens: []Square{{0, 4}, {1, 7}}}, mostlyBlocked(14, 150, 1)} {
		check(p, float64(len(solveAll(t, nil, p))), 4)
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
	err := newLister(plan).list(t.Context(), strips[3], func(solutions []packedSolution) error {
		if len(solutions) > 5*listedAtOnce {
			t.Fatalf("%d solutions at once", len(solutions))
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
