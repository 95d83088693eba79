package nqueens

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// orderedSolvers are behind every test of a strategy that keeps lexicographic order.
var orderedSolvers = []Solver{Naive{}, Sets{}, Bits{}, auto{}, Forward{}, Rule(nil)}

func forEachSolver(t *testing.T, test func(*testing.T, Solver)) {
	for _, s := range orderedSolvers {
		t.Run(fmt.Sprint(s), func(t *testing.T) { test(t, s) })
	}
}

// fits reports whether b has the queens of p, and none on its blocked squares.
func fits(b Board, p Problem) bool {
	on := func(s Square) bool { return b[s.Row] == s.Col }
	return len(b) == p.N && !slices.ContainsFunc(p.Blocked, on) &&
		!slices.ContainsFunc(p.Queens, func(s Square) bool { return !on(s) })
}

func randomSolution(t rapid.TB, n int, seed uint64) Board {
	b, err := Random(context.Background(), n, seededRand(seed))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// wideProblem keeps all but some rows of a random solution, so that any strategy can finish it.
func wideProblem(t *rapid.T, n, freeRows int) (Problem, Board) {
	solution := randomSolution(t, n, rapid.Uint64().Draw(t, "seed"))
	b := slices.Clone(solution)
	for _, row := range rapid.SliceOfN(rapid.IntRange(0, n-1), freeRows, freeRows).Draw(t, "free rows") {
		b[row] = Empty
	}
	return b.Problem(), solution
}

func TestPublishedCounts(t *testing.T) {
	forEachSolver(t, func(t *testing.T, s Solver) {
		for _, n := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 1} {
			if got := len(solveAll(t, s, Problem{N: n})); uint64(got) != publishedCounts[n] {
				t.Errorf("n = %d: %d solutions, want %d", n, got, publishedCounts[n])
			}
		}
	})
}

func TestPublishedFirstSolutions(t *testing.T) {
	firsts := []Board{ // OEIS A141843, less one; from 13 on, Rosetta Code
		{0}, {1, 3, 0, 2}, {0, 2, 4, 1, 3}, {1, 3, 5, 0, 2, 4}, {0, 2, 4, 6, 1, 3, 5},
		{0, 4, 7, 5, 2, 6, 1, 3}, {0, 2, 5, 7, 1, 3, 8, 6, 4}, {0, 2, 5, 7, 9, 4, 8, 1, 3, 6},
		{0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9}, {0, 2, 4, 7, 9, 11, 5, 10, 1, 6, 8, 3},
		{0, 2, 4, 1, 8, 11, 9, 12, 3, 5, 7, 10, 6}, {0, 2, 4, 6, 11, 9, 12, 3, 13, 8, 1, 5, 7, 10},
		{0, 2, 4, 1, 9, 11, 13, 3, 12, 8, 5, 14, 6, 10, 7},
	}
	forEachSolver(t, func(t *testing.T, s Solver) {
		for _, want := range firsts {
			got := firstBoards(t, Search(t.Context(), s, Problem{N: len(want)}), 1)
			if diff := cmp.Diff([]Board{want}, got); diff != "" {
				t.Errorf("n = %d (-want +got):\n%s", len(want), diff)
			}
		}
		if diff := cmp.Diff(Board{7, 3, 0, 2, 5, 1, 6, 4}, solveAll(t, s, Problem{N: 8})[91]); diff != "" {
			t.Errorf("last board for n = 8 (-want +got):\n%s", diff)
		}
		if diff := cmp.Diff([]Board{{4, 0, 7, 3, 1, 6, 2, 5}, {4, 6, 0, 3, 1, 7, 5, 2}}, solveAll(t, s, nauck)); diff != "" {
			t.Errorf("Nauck's puzzle (-want +got):\n%s", diff)
		}
	})
}

// The strategies share allowedSquares, so they are held to a filter that does not use it.
func TestStrategiesAgree(t *testing.T) {
	var all [12][]Board
	for n := range all {
		all[n] = solveAll(t, Naive{}, Problem{N: n})
		for i, b := range all[n] {
			if err := b.Validate(); err != nil || i > 0 && slices.Compare(all[n][i-1], b) >= 0 {
				t.Fatalf("n = %d: board %d is out of order, or invalid: %v", n, i, err)
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, len(all)-1).Draw(t, "problem")
		var want []Board
		for _, b := range all[p.N] {
			if fits(b, p) {
				want = append(want, b)
			}
		}
		for _, s := range orderedSolvers {
			if diff := cmp.Diff(want, solveAll(t, s, p), equalBoards); diff != "" {
				t.Fatalf("%v (-want +got):\n%s", s, diff)
			}
		}
		if diff := cmp.Diff(want, sorted(solveAll(t, Forward{FewestFirst: true}, p)), equalBoards); diff != "" {
			t.Fatalf("fewest first (-want +got):\n%s", diff)
		}
		if total, err := (Counter{}).Count(context.Background(), p); err != nil || total.Int64() != int64(len(want)) {
			t.Fatalf("Count = %v, %v; want %d", total, err, len(want))
		}
	})
}

func TestStrategiesAgreeAtWordSizes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, solution := wideProblem(t, rapid.SampledFrom([]int{31, 32, 33, 63, 64}).Draw(t, "n"), 13)
		want := solveAll(t, Naive{}, p)
		if !containsBoard(want, solution) {
			t.Fatalf("naive missed %v", []int(solution))
		}
		for _, s := range orderedSolvers[1:] {
			if diff := cmp.Diff(want, solveAll(t, s, p), equalBoards); diff != "" {
				t.Fatalf("%v (-naive +got):\n%s", s, diff)
			}
		}
	})
}

// The same tree for all three is what makes their speeds differ by a constant factor.
func TestStrategiesVisitTheSameNodes(t *testing.T) {
	nodes := func(t rapid.TB, p Problem, walk func(*search)) (visited []Board) {
		s, err := newSearch(context.Background(), p, func(Board) bool { return true })
		if err != nil {
			t.Fatal(err)
		}
		s.pollEvery, s.untilPoll = 1, 1
		s.ctx = pollingContext{s.ctx, func() { visited = append(visited, slices.Clone(s.board)) }}
		walk(s)
		return visited
	}
	if got := len(nodes(t, Problem{N: 8}, walkNaive)); got != 2057 { // the sum of row 8 of OEIS A319284
		t.Errorf("n = 8 has %d nodes, want 2057", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 8).Draw(t, "problem")
		want := nodes(t, p, walkNaive)
		for name, walk := range map[string]func(*search){"sets": walkSets, "bits": walkBits} {
			if diff := cmp.Diff(want, nodes(t, p, walk), equalBoards); diff != "" {
				t.Fatalf("%s (-naive +got):\n%s", name, diff)
			}
		}
	})
}

func TestHopelessProblemsEndAtOnce(t *testing.T) {
	var lastColumn []Square
	for row := range 64 {
		lastColumn = append(lastColumn, Square{row, 63})
	}
	forEachSolver(t, func(t *testing.T, s Solver) {
		for _, p := range []Problem{
			{N: 64, Queens: []Square{{62, 0}, {63, 1}}},
			{N: 64, Queens: []Square{{63, 0}, {63, 5}}},
			{N: 64, Queens: []Square{{63, 9}}, Blocked: []Square{{63, 9}}},
			{N: 64, Blocked: lastColumn},
		} {
			if boards := gather(t, Search(cancelledAfter(1), s, p)); len(boards) > 0 {
				t.Errorf("%v has the solution %v", p.Queens, boards[0])
			}
		}
	})
}

func TestCancelWhileFindingNothing(t *testing.T) {
	forEachSolver(t, func(t *testing.T, s Solver) {
		for _, n := range []int{32, 64} {
			err := s.Solve(cancelledAfter(20), Problem{N: n}, func(Board) bool { return false })
			if !errors.Is(err, context.Canceled) {
				t.Errorf("n = %d: got %v, want context.Canceled", n, err)
			}
		}
	})
}

// builtInSolvers has each of them, alone and in Parallel.
func builtInSolvers() []Solver {
	alone := append(slices.Clone(orderedSolvers), Forward{FewestFirst: true}, Propagate{}, Split{}, &Bits{}, &Split{})
	alone = append(alone, Rule(func(Board) bool { return true }))
	all := slices.Clone(alone)
	for _, s := range alone {
		all = append(all, Parallel{s, 2})
	}
	return append(all, &Parallel{Parallel{}, 2})
}

func TestNoBoardComesAfterACancellation(t *testing.T) {
	check := func(s Solver, n, last int) {
		for _, search := range []func(context.Context, Solver, Problem) iter.Seq2[Board, error]{Search, Visit} {
			ctx, cancel := context.WithCancel(t.Context())
			boards, ending := 0, error(nil)
			for _, ending = range search(ctx, s, Problem{N: n}) {
				if boards += oneIf(ending == nil); boards == last {
					cancel()
				}
			}
			cancel()
			if boards != last || !errors.Is(ending, context.Canceled) {
				t.Errorf("%v, n = %d: got %d boards and %v, want %d and context.Canceled", s, n, boards, ending, last)
			}
		}
	}
	for _, s := range builtInSolvers() {
		check(s, 8, 60)
		check(s, 8, 91)
		check(s, 13, 1)
	}
	check(nil, 13, 20_000) // which is sorted
	check(Split{}, 20, 1)
}

func TestStrategiesKeepTheContract(t *testing.T) {
	forEachSolver(t, func(t *testing.T, s Solver) {
		if err := CheckSolver(t.Context(), s); err != nil {
			t.Error(err)
		}
		if err := s.Solve(t.Context(), Problem{N: MaxSearch + 1}, nil); !errors.Is(err, ErrTooLarge) {
			t.Errorf("n = 65: got %v, want ErrTooLarge", err)
		}
	})
}

func TestFewestFirstKeepsTheContract(t *testing.T) {
	if err := CheckSolver(t.Context(), Forward{FewestFirst: true}); err != nil {
		t.Error(err)
	}
}

func TestAutoKeepsTheOrderOfBits(t *testing.T) {
	for _, n := range []int{11, 12, 13} {
		if !slices.EqualFunc(solveAll(t, Bits{}, Problem{N: n}), solveAll(t, nil, Problem{N: n}), slices.Equal) {
			t.Errorf("n = %d: the default solver and Bits differ", n)
		}
	}
	// The first boards of n = 24 lie thousands of roots apart.
	for _, n := range []int{16, 20, 24} {
		want := firstBoards(t, Search(t.Context(), Bits{}, Problem{N: n}), 200)
		if diff := cmp.Diff(want, firstBoards(t, Search(t.Context(), nil, Problem{N: n}), 200), equalBoards); diff != "" {
			t.Errorf("n = %d (-bits +auto):\n%s", n, diff)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		p, limit := problems(11, 16).Draw(t, "problem"), rapid.IntRange(1, 400).Draw(t, "limit")
		want := firstBoards(t, Search(context.Background(), Bits{}, p), limit)
		if diff := cmp.Diff(want, firstBoards(t, Search(context.Background(), nil, p), limit), equalBoards); diff != "" {
			t.Fatalf("(-bits +auto):\n%s", diff)
		}
	})
}

// Past n = 16 the default solver prunes, lists and sorts. Boards of n = 17 to 20 go on to backtracking.
func TestAutoPrunesInOrder(t *testing.T) {
	random := seededRand(1)
	for seed := range uint64(18) {
		n := 17 + random.IntN(6)
		p := mostlyBlocked(n, n*(6+random.IntN(7)), seed)
		if seed%3 == 0 {
			p = blockedWhere(n, func(_, row, col int) bool { return random.IntN(9) == 0 })
			p.Queens = []Square{{n - 1, n / 2}}
		}
		want := firstBoards(t, Search(t.Context(), Bits{}, p), 60)
		if diff := cmp.Diff(want, firstBoards(t, Search(t.Context(), nil, p), 60), equalBoards); diff != "" {
			t.Fatalf("seed %d (-bits +auto):\n%s", seed, diff)
		}
		if half := len(want) / 2; half > 1 {
			got := firstBoards(t, SearchAfter(t.Context(), p, want[half-1]), len(want)-half)
			if diff := cmp.Diff(want[half:], got, equalBoards); diff != "" {
				t.Fatalf("seed %d, second page (-bits +auto):\n%s", seed, diff)
			}
		}
	}
}

// The exact search is spared the proof that a branch is solvable just when it has already found a board there.
func TestAutoUsesItsWitnesses(t *testing.T) {
	for seed := range uint64(3) {
		var found []Board
		spared := 0
		ask := func(ctx context.Context, allowed []uint64, solvable bool, steps budget) ([]Board, bool, error) {
			isInBranch := func(b Board) bool {
				for row, col := range b {
					if allowed[row]>>col&1 == 0 {
						return false
					}
				}
				return true
			}
			if want := slices.ContainsFunc(found, isInBranch); solvable != want {
				t.Errorf("seed %d: a branch is taken as solvable: %t, want %t", seed, solvable, want)
			}
			spared += oneIf(solvable)
			boards, all, err := someSolutions(ctx, allowed, solvable, steps)
			found = append(found, boards...)
			return boards, all, err
		}
		err := backtrack(t.Context(), mostlyBlocked(36, 36*10, seed), func(Board) bool { return false }, func(s *search) {
			watched := newPruner(s)
			watched.ask = ask
			watched.place(s.allowed, nil)
		})
		if err != nil || spared == 0 {
			t.Errorf("seed %d: %d proofs spared, and the error %v", seed, spared, err)
		}
	}
}

// With little patience, backtracking stalls before, between and after boards.
func TestAutoGoesOnWhereBacktrackingStalls(t *testing.T) {
	for _, p := range []Problem{{N: 18}, mostlyBlocked(20, 200, 1), {N: 33, Queens: randomSolution(t, 33, 1).Problem().Queens[:15]}} {
		want := firstBoards(t, Search(t.Context(), Bits{}, p), 300)
		for _, patience := range []budget{0, 2, 40, 600} {
			hasty := SolverFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
				return backtrack(ctx, p, yield, func(s *search) {
					hasty := newPruner(s)
					hasty.patience = patience
					hasty.place(s.allowed, nil)
				})
			})
			if diff := cmp.Diff(want, firstBoards(t, Search(t.Context(), hasty, p), 300), equalBoards); diff != "" {
				t.Errorf("n = %d, patience %d (-bits +auto):\n%s", p.N, patience, diff)
			}
		}
	}
}

// Backtracking alone would poll many times as often.
func TestAutoSkipsDeadBranches(t *testing.T) {
	for _, p := range []Problem{{N: 37}, mostlyBlocked(42, 440, 1), blockedWhere(40, patterns["even"])} {
		boards := firstBoards(t, Search(cancelledAfter(50_000), nil, p), 2)
		for _, b := range boards {
			mustSolve(t, p, b, nil)
		}
		if !slices.IsSortedFunc(boards, slices.Compare) || len(boards) < 2 && !provedImpossible(t.Context(), p) {
			t.Errorf("n = %d: got %v", p.N, boards)
		}
	}
}

// The vector search sorts its boards in batches, and a loop that wants one board should not pay for a batch.
func TestTheFirstBoardWaitsForNoOthers(t *testing.T) {
	if got := firstBoards(t, Search(cancelledAfter(12), nil, Problem{N: 15}), 1); len(got) != 1 {
		t.Errorf("got %v", got)
	}
}
