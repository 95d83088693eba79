package nqueens

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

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

// These boards start too large for a pocket, and are too slow for Bits. Striking out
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
		if err := (Propagate{}).Solve(cancelledAfter(30), p, func(Board) bool { return true }); !errors.Is(err, context.Canceled) {
			t.Errorf("n = %d: got %v", p.N, err)
		}
	}
}
