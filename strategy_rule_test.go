package nqueens

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

// randomRule refuses about one in so many of all beginnings, by a hash of all their columns.
func randomRule(seed, oneIn uint32) Rule {
	return func(rows Board) bool {
		hash := seed
		for _, col := range rows {
			hash = (hash + uint32(col) + 1) * 2654435761
		}
		return hash>>16%oneIn != 0
	}
}

func TestRuleFiltersNaive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 9).Draw(t, "problem")
		rule := randomRule(rapid.Uint32().Draw(t, "seed"), rapid.Uint32Range(1, 30).Draw(t, "one in"))
		want := slices.DeleteFunc(solveAll(t, Naive{}, p), func(b Board) bool {
			for k := 1; k <= len(b); k++ {
				if !rule(b[:k]) {
					return true
				}
			}
			return false
		})
		for _, s := range []Solver{rule, Parallel{rule, 3}} {
			if diff := cmp.Diff(want, solveAll(t, s, p), cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("%v (-want +got):\n%s", s, diff)
			}
		}
	})
}

func TestRuleSeesEachSafeBeginningOnce(t *testing.T) {
	byLength := make([]int, 7)
	solveAll(t, Rule(func(rows Board) bool {
		byLength[len(rows)]++
		_ = append(rows, Empty) // must harm nothing
		return true
	}), Problem{N: 6})
	if want := []int{0, 6, 20, 36, 46, 40, 4}; !slices.Equal(byLength, want) { // OEIS A319284
		t.Errorf("got %v, want %v", byLength, want)
	}
}

func TestSlowRuleIsCancelledSoon(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	err := Rule(func(rows Board) bool {
		calls++
		cancel()
		return len(rows) < 3 // so that most calls lead to no node
	}).Solve(ctx, Problem{N: MaxSearch}, nil)
	if !errors.Is(err, context.Canceled) || calls > 2*rulePollInterval {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

// The counts are OEIS A051223.
func TestRuleCountsSuperqueens(t *testing.T) {
	superqueens := Rule(func(rows Board) bool {
		last := len(rows) - 1
		for row, col := range rows[:last] {
			if area := (last - row) * (rows[last] - col); area == 2 || area == -2 {
				return false
			}
		}
		return true
	})
	for n, want := range map[int]int{9: 0, 10: 4, 13: 1876} {
		if got := len(solveAll(t, Parallel{Solver: superqueens}, Problem{N: n})); got != want {
			t.Errorf("n = %d: %d solutions, want %d", n, got, want)
		}
	}
}

func TestARuleMayChangeItsArgument(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, tidy := problems(0, 8).Draw(t, "problem"), randomRule(rapid.Uint32().Draw(t, "seed"), 20)
		spoil := rapid.SampledFrom([]func(Board){slices.Sort[Board], slices.Reverse[Board], func(b Board) { clear(b) }})
		change := spoil.Draw(t, "change")
		messy := Rule(func(rows Board) bool {
			defer change(rows)
			return tidy(rows)
		})
		if diff := cmp.Diff(solveAll(t, tidy, p), solveAll(t, messy, p), equalBoards); diff != "" {
			t.Fatalf("(-tidy +messy):\n%s", diff)
		}
	})
}

func TestARuleWithStateOfItsOwnIsRightInParallel(t *testing.T) {
	withCores(t, 4)
	cheap := SolverFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
		cost := make([]int, p.N+1)
		return Rule(func(rows Board) bool {
			k := len(rows)
			cost[k] = cost[k-1] + k*rows[k-1]%7
			return cost[k] <= 25
		}).Solve(ctx, p, yield)
	})
	want, got := solveAll(t, cheap, Problem{N: 10}), solveAll(t, Parallel{Solver: cheap}, Problem{N: 10})
	if diff := cmp.Diff(want, got, equalBoards); diff != "" || len(want) == 0 {
		t.Errorf("%d boards alone; (-alone +parallel):\n%s", len(want), diff)
	}
}
