package nqueens

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func traceSteps(t rapid.TB, p Problem) []Step {
	t.Helper()
	var steps []Step
	for step, err := range Trace(context.Background(), p) {
		if err != nil {
			t.Fatal(err)
		}
		steps = append(steps, step)
	}
	return steps
}

func TestTraceTally(t *testing.T) {
	// OEIS A319284: the nodes at each depth of the tree, by n.
	for n, want := range [][]int{
		{1}, {1, 1}, {1, 2, 0}, {1, 3, 2, 0}, {1, 4, 6, 4, 2}, {1, 5, 12, 14, 12, 10}, {1, 6, 20, 36, 46, 40, 4},
		{1, 7, 30, 76, 140, 164, 94, 40}, {1, 8, 42, 140, 344, 568, 550, 312, 92},
		{1, 9, 56, 234, 732, 1614, 2292, 2038, 1066, 352},
	} {
		got := make([]int, n+1)
		got[0] = 1
		for _, step := range traceSteps(t, Problem{N: n}) {
			if step.Kind == StepPlaced {
				got[step.Square.Row+1]++
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("n = %d: got %v, want %v", n, got, want)
		}
	}
}

func TestTraceReplays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 6).Draw(t, "problem")
		var placed []Square
		var solutions []Board
		for _, step := range traceSteps(t, p) {
			switch s := step.Square; step.Kind {
			case StepPlaced:
				placed = append(placed, s)
			case StepBacktrack:
				if placed[len(placed)-1] != s {
					t.Fatalf("%v, with queens on %v", step, placed)
				}
				placed = placed[:len(placed)-1]
			case StepSolution:
				solutions = append(solutions, step.Board)
			case StepRejected:
				by := step.By
				stands := s != by && (slices.Contains(placed, by) || slices.Contains(p.Queens, by))
				if !map[Line]bool{
					"":           s == by && slices.Contains(p.Blocked, s),
					Row:          stands && s.Row == by.Row,
					Column:       stands && s.Col == by.Col,
					Diagonal:     stands && s.Row-s.Col == by.Row-by.Col,
					Antidiagonal: stands && s.Row+s.Col == by.Row+by.Col,
				}[step.Line] {
					t.Fatalf("%v, with queens on %v", step, placed)
				}
			}
		}
		if diff := cmp.Diff(solveAll(t, Naive{}, p), solutions); diff != "" || len(placed) > 0 {
			t.Fatalf("queens left on %v\n%s", placed, diff)
		}
	})
}

func TestStepString(t *testing.T) {
	var got []string
	for _, p := range []Problem{{N: 1}, {N: 2, Queens: []Square{{1, 1}}, Blocked: []Square{{0, 1}}}, {N: 64, Queens: []Square{{62, 0}, {63, 0}}}} {
		for _, step := range traceSteps(t, p) {
			got = append(got, step.String())
		}
	}
	want := []string{
		"place (0, 0)", "solution [0]", "backtrack from (0, 0)",
		"reject (0, 0): same diagonal as (1, 1)", "reject (0, 1): blocked",
		"reject (63, 0): same column as (62, 0)",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTraceEndsWithItsError(t *testing.T) {
	for n, want := range map[int]error{-1: ErrInvalid, MaxSearch + 1: ErrTooLarge, MaxSearch: context.Canceled} {
		var got []error
		for _, err := range Trace(cancelledAfter(100), Problem{N: n}) {
			if err != nil || got != nil {
				got = append(got, err)
			}
		}
		if len(got) != 1 || !errors.Is(got[0], want) {
			t.Errorf("n = %d: ended with %v, want %v", n, got, want)
		}
	}
}
