package nqueens

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// patterns say which squares of a board are blocked.
var patterns = map[string]func(n, row, col int) bool{
	"quarter": func(n, row, col int) bool { return max(row, col) < n/2 },
	"even":    func(_, row, col int) bool { return row%2+col%2 == 0 },
	"centre":  func(n, row, col int) bool { return min(row, col) >= n/4 && max(row, col) < 3*n/4 },
	"corner":  func(n, row, col int) bool { return max(row, col) < n*2/5 },
	"band":    func(n, row, col int) bool { return max(row-col, col-row) > n*2/5 },
	"disc":    func(n, row, col int) bool { return (2*row+1-n)*(2*row+1-n)+(2*col+1-n)*(2*col+1-n) > n*n },
}

func blockedWhere(n int, isBlocked func(n, row, col int) bool) Problem {
	p := Problem{N: n}
	for i := range n * n {
		if isBlocked(n, i/n, i%n) {
			p.Blocked = append(p.Blocked, Square{i / n, i % n})
		}
	}
	return p
}

func TestWeightsMakeAFractionalSolution(t *testing.T) {
	p := blockedWhere(60, patterns["disc"])
	solution, err := Complete(t.Context(), p)
	mustSolve(t, p, solution, err)
	whole, err := newWeighing(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	p.Queens = solution.Problem().Queens[10:25]
	for _, rule := range []diagonalRule{capDiagonals, easeDiagonals} {
		w := whole.after(p.Queens)
		if excess, err := w.balance(t.Context(), 200, rule); excess > 1e-3 || err != nil {
			t.Fatalf("excess %v, error %v", excess, err)
		}
		allowed, loads := p.allowedSquares(), make([]float64, 5*p.N)
		for _, r := range w.rows {
			for i, share := range w.shares(r, nil) {
				allowed[r.row] ^= 1 << r.cols[i]
				for _, line := range lineIndexes(p.N, r.row, int(r.cols[i])) {
					loads[line] += share
				}
			}
			if allowed[r.row] != 0 {
				t.Errorf("row %d lists the wrong squares: %v", r.row, r.cols)
			}
		}
		for line, load := range loads {
			if load > 1.001 || line < p.N && w.weight[line] != 0 && math.Abs(load-1) > 0.001 {
				t.Errorf("line %d has the load %v", line, load)
			}
		}
	}
}

func TestWeightsNeverRefuteASolvableBoard(t *testing.T) {
	proofs := 0
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			n := rapid.IntRange(1, 12).Draw(t, "n")
			p := mostlyBlocked(n, min(n*n, rapid.IntRange(3*n, 6*n).Draw(t, "free")), rapid.Uint64().Draw(t, "seed"))
			p.Queens = problems(n, n).Draw(t, "queens").Queens
			if provedImpossible(context.Background(), p) {
				proofs += oneIf(!hasDeadLine(p.allowedSquares()))
				if boards := solveAll(t, Bits{}, p); len(boards) > 0 {
					t.Fatalf("refuted %+v, which has the solution %v", p, []int(boards[0]))
				}
			}
		}
	})
	if proofs < 50 {
		t.Errorf("only %d boards needed the weights", proofs)
	}
}

// exactVerdict is what the exact search alone makes of a problem, within a budget.
func exactVerdict(t *testing.T, p Problem, b budget) verdict {
	d, err := newDraft(t.Context(), p, MaxPropagate)
	if err != nil {
		t.Fatal(err)
	}
	v, _ := (&wholeSearch{draft: d}).try(b)
	return v
}

// Branching alone would take some 29! steps on each of these.
func TestMatchingSeesPigeonholes(t *testing.T) {
	isAmong29 := func(line, step int) bool { return line >= 0 && line%step == 0 && line/step < 29 }
	for name, isBlocked := range map[string]func(n, row, col int) bool{
		"30 rows, 29 columns":       func(_, row, col int) bool { return row < 30 && !isAmong29(col, 3) },
		"30 columns, 29 rows":       func(_, row, col int) bool { return col < 30 && !isAmong29(row, 3) },
		"30 rows, 29 diagonals":     func(_, row, col int) bool { return row < 30 && !isAmong29(col-row, 2) },
		"30 rows, 29 antidiagonals": func(_, row, col int) bool { return row < 30 && !isAmong29(row+col-30, 2) },
	} {
		p := blockedWhere(100, isBlocked)
		if v := exactVerdict(t, p, 1<<20); v != impossible {
			t.Errorf("%s: the exact search gave verdict %d", name, v)
		}
		if _, err := Complete(cancelledAfter(1000), p); !errors.Is(err, ErrNoSolution) {
			t.Errorf("%s: Complete gave %v, want ErrNoSolution", name, err)
		}
	}
}

// The search for the first board of n = 39 meets this dead end.
// Refuting it takes 33,000 steps with the sums, and over 16 million without.
func TestSumsPruneTheExactSearch(t *testing.T) {
	p := Problem{N: 39}
	for row, col := range []int{0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 7, 18, 6, 21} {
		p.Queens = append(p.Queens, Square{row, col})
	}
	if v := exactVerdict(t, p, 100_000); v != impossible {
		t.Errorf("the exact search gave verdict %d", v)
	}
	if _, err := Complete(cancelledAfter(1000), p); !errors.Is(err, ErrNoSolution) {
		t.Errorf("Complete gave %v, want ErrNoSolution", err)
	}
}

// This takes 5 polls, and 148 if the weights have to starve the squares that the sums rule out.
func TestSumsShortenTheProofByWeights(t *testing.T) {
	p := blockedWhere(60, func(n, row, col int) bool { return row+col < n/2 })
	if _, err := Complete(cancelledAfter(30), p); !errors.Is(err, ErrNoSolution) {
		t.Errorf("got %v, want ErrNoSolution", err)
	}
}

func TestPropagateConforms(t *testing.T) {
	if err := CheckSolver(t.Context(), Propagate{}); err != nil {
		t.Error(err)
	}
	if err := (Propagate{}).Solve(t.Context(), Problem{N: MaxPropagate + 1}, nil); !errors.Is(err, ErrTooLarge) {
		t.Errorf("past MaxPropagate: got %v", err)
	}
}

func comparePropagate(t rapid.TB, p Problem) {
	got := solveAll(t, Propagate{}, p)
	slices.SortFunc(got, slices.Compare)
	if want := solveAll(t, Bits{}, p); !slices.EqualFunc(want, got, slices.Equal) {
		t.Fatalf("(-Bits +Propagate):\n%s", cmp.Diff(want, got))
	}
}

func TestPropagateAgreesWithBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { comparePropagate(t, problems(0, 10).Draw(t, "problem")) })
	for seed := range uint64(5) {
		comparePropagate(t, mostlyBlocked(20, 140, seed))
	}
}

// These boards start too large for a small search, and are too slow for Bits. Striking out
// a square and placing a queen on it split the solutions, and send the search different ways.
func TestPropagateSplitsLargeBoards(t *testing.T) {
	total := 0
	for seed := range uint64(3) {
		p := mostlyBlocked(38, 272, seed)
		all := solveAll(t, Propagate{}, p)
		if total += len(all); len(all) == 0 {
			continue
		}
		s := Square{19, all[0][19]}
		parts := append(solveAll(t, Propagate{}, Problem{p.N, []Square{s}, p.Blocked}),
			solveAll(t, Propagate{}, Problem{p.N, nil, append(p.Blocked, s)})...)
		slices.SortFunc(all, slices.Compare)
		slices.SortFunc(parts, slices.Compare)
		if diff := cmp.Diff(all, slices.CompactFunc(parts, slices.Equal)); diff != "" {
			t.Errorf("seed %d (-whole +parts):\n%s", seed, diff)
		}
		for _, b := range all {
			mustSolve(t, p, b, nil)
		}
	}
	if total == 0 {
		t.Error("no board had a solution")
	}
}

func TestPropagateKeepsPolling(t *testing.T) {
	for _, p := range []Problem{{N: 15}, {N: 200}, mostlyBlocked(80, 700, 1)} {
		err := Propagate{}.Solve(cancelledAfter(30), p, func(Board) bool { return true })
		if !errors.Is(err, context.Canceled) {
			t.Errorf("n = %d: got %v", p.N, err)
		}
	}
}

// Complete and Propagate would branch for ever on these. The poll counts bound the work.
func TestPatternsAreRefuted(t *testing.T) {
	barely := blockedWhere(60, func(n, row, col int) bool { return max(row, col) < n*47/100 })
	problems := []Problem{barely}
	for _, n := range []int{30, 31, 90} {
		problems = append(problems, blockedWhere(n, patterns["quarter"]), blockedWhere(n, patterns["even"]))
	}
	for i, p := range problems {
		if _, err := Complete(cancelledAfter(3000), p); !errors.Is(err, ErrNoSolution) {
			t.Errorf("problem %d: Complete gave %v", i, err)
		}
		solvers := []Solver{Propagate{}, auto{}}
		for _, s := range solvers[:1+oneIf(p.N <= MaxSearch)] {
			if err := s.Solve(cancelledAfter(3000), p, func(Board) bool { panic("a solution") }); err != nil {
				t.Errorf("problem %d: %v gave %v", i, s, err)
			}
		}
		if !provedImpossible(t.Context(), p) || provedImpossible(cancelledAfter(0), p) {
			t.Errorf("problem %d: want a proof, and none once cancelled", i)
		}
	}
}

// The check must stand whatever floating point makes of the prices, so here they are noise.
// Each board is one solution and a few more squares, which leaves the check the least room.
func TestNoPricesRefuteASolvableBoard(t *testing.T) {
	random := seededRand(1)
	for seed := range uint64(300) {
		n := 4 + random.IntN(12)
		solution := randomSolution(t, n, seed)
		p := blockedWhere(n, func(_, row, col int) bool { return solution[row] != col && random.IntN(n) > 0 })
		p.Queens = solution.Problem().Queens[:random.IntN(3)]
		w, err := newWeighing(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		prices := make([]int64, len(w.weight))
		for range 20 {
			for line, weight := range w.weight {
				prices[line] = int64(oneIf(weight != 0)) * (random.Int64N(12) - 10) << 28
			}
			if overpriced(t.Context(), w, prices) {
				t.Fatalf("the prices %v refute %+v", prices, p)
			}
		}
		prover := newProver(t.Context(), w)
		for range 50 {
			if prover.settled = false; prover.refute(t.Context(), 4) {
				t.Fatalf("refuted %+v", p)
			}
		}
	}
}

func TestPortableArithmetic(t *testing.T) {
	for x := 1e-40; x < 1e40; x *= 1.37 {
		if got := portableLog(x); math.Abs(got-math.Log(x)) > 1e-5 {
			t.Fatalf("portableLog(%v) = %v", x, got)
		}
		if got := roughPower(x, 0.3); math.Abs(got/math.Pow(x, 0.3)-1) > 0.07 {
			t.Fatalf("roughPower(%v, 0.3) = %v", x, got)
		}
	}
}
