package nqueens

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func traceSteps(t rapid.TB, p Problem) []Step {
	t.Helper()
	return gatherSteps(t, Trace(context.Background(), p))
}

func gatherSteps(t rapid.TB, trace iter.Seq2[Step, error]) []Step {
	t.Helper()
	var steps []Step
	for step, err := range trace {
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

func TestStepSurvivesJSON(t *testing.T) {
	for _, p := range []Problem{
		{N: 0}, {N: 1}, {N: 5},
		{N: 5, Queens: []Square{{2, 2}}, Blocked: []Square{{0, 0}, {3, 0}}},
		{N: 2, Blocked: []Square{{1, 0}, {1, 1}}},
		{N: 3, Queens: []Square{{0, 0}, {2, 2}}},
		{N: 3, Queens: []Square{{1, 1}}, Blocked: []Square{{1, 1}}},
	} {
		want := append(traceSteps(t, p), gatherSteps(t, Forward{}.Trace(t.Context(), p))...)
		want = append(want, Step{}) // which comes with an error, or stands in a field that was never set
		text, err := json.Marshal(want)
		got := slices.Repeat([]Step{{By: Square{9, 9}, Line: "stale", Board: Board{9}}}, len(want))
		if err := errors.Join(err, json.Unmarshal(text, &got)); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%+v (-want +got):\n%s", p, diff)
		}
	}
}

func TestStepRefusesJSONThatLeavesItInDoubt(t *testing.T) {
	const square = `"square":{"row":1,"col":1}`
	for text, want := range map[string]string{
		`{}`:                                            "one of the kinds",
		`{"kind":"",` + square + `}`:                    "one of the kinds",
		`{"square":{"row":0,"col":0}}`:                  "one of the kinds",
		`[1]`:                                           "a step is written",
		`{"kind":7,` + square + `}`:                     "a step is written",
		`{"kind":"placed","square":[1,1]}`:              "a square is written",
		`{"board":[0.5],` + square + `}`:                "a board is a list",
		`{"kind":"place",` + square + `}`:               "one of the kinds",
		`{"kind":"placed"}`:                             `needs "square"`,
		`{"kind":"placed","square":{"row":1}}`:          "col",
		`{"kind":"solution",` + square + `}`:            `needs "board"`,
		`{"kind":"rejected",` + square + `}`:            `or "blocked"`,
		`{"kind":"struck","line":"row",` + square + `}`: `needs "by"`,
	} {
		err := json.Unmarshal([]byte(text), new(Step))
		if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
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

// A forward search is replayed on a table of squares, by the words of its definition.
type forwardReplay struct {
	t      *rapid.T
	fewest bool
	steps  []Step
}

func (r *forwardReplay) expect(kind StepKind, s Square) Step {
	if len(r.steps) == 0 || r.steps[0].Kind != kind || r.steps[0].Square != s {
		r.t.Fatalf("want %s on %v, and the steps left are %v", kind, s, r.steps)
	}
	step := r.steps[0]
	r.steps = r.steps[1:]
	return step
}

// fill takes the squares left in the unfilled rows, in reading order.
func (r *forwardReplay) fill(rows []int, left []Square, last Square) {
	if len(rows) == 0 {
		r.expect(StepSolution, last)
		return
	}
	inRow := func(squares []Square, row int) []Square {
		return slices.DeleteFunc(slices.Clone(squares), func(s Square) bool { return s.Row != row })
	}
	row := rows[0]
	if r.fewest {
		row = slices.MinFunc(rows, func(a, b int) int { return len(inRow(left, a)) - len(inRow(left, b)) })
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(other int) bool { return other == row })
	for _, queen := range inRow(left, row) {
		r.expect(StepPlaced, queen)
		var after []Square
		for _, s := range left {
			if line := s.LineTo(queen); line == "" {
				after = append(after, s)
			} else if line != Row {
				if step := r.expect(StepStruck, s); step.By != queen || step.Line != line {
					r.t.Fatalf("%v, after the queen on %v", step, queen)
				}
			}
		}
		if i := slices.IndexFunc(rows, func(row int) bool { return len(inRow(after, row)) == 0 }); i >= 0 {
			r.expect(StepRowEmpty, Square{rows[i], Empty})
		} else {
			r.fill(rows, after, queen)
		}
		r.expect(StepBacktrack, queen)
	}
}

func TestForwardTraceFollowsTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, f := problems(0, 7).Draw(t, "problem"), Forward{rapid.Bool().Draw(t, "fewest")}
		steps := gatherSteps(t, f.Trace(context.Background(), p))
		var solutions []Board
		for _, step := range steps {
			if step.Kind == StepSolution {
				solutions = append(solutions, step.Board)
			}
		}
		if diff := cmp.Diff(solveAll(t, f, p), solutions, equalBoards); diff != "" {
			t.Fatalf("(-Solve +Trace):\n%s", diff)
		}
		if slices.Collect(p.Conflicts()) != nil {
			if len(steps) != 1 || steps[0].Kind != StepRejected {
				t.Fatalf("given queens in conflict have the steps %v", steps)
			}
			return
		}
		open, _ := p.Open()
		replay := forwardReplay{t, f.FewestFirst, steps}
		var rows []int
		var left []Square
		for row := range open {
			if !slices.Contains(open[row], true) {
				replay.expect(StepRowEmpty, Square{row, Empty})
				return
			}
			rows = append(rows, row)
			for col, isOpen := range open[row] {
				if isOpen {
					left = append(left, Square{row, col})
				}
			}
		}
		replay.fill(rows, left, Square{})
		if len(replay.steps) > 0 {
			t.Fatalf("steps after the end: %v", replay.steps)
		}
	})
}

// The search polls at each node, if asked to, so its tree can be compared with the trace's.
func TestForwardVisitsWhatItTraces(t *testing.T) {
	for _, f := range []Forward{{}, {FewestFirst: true}} {
		want := 1
		for _, step := range gatherSteps(t, f.Trace(t.Context(), Problem{N: 8})) {
			want += oneIf(step.Kind == StepPlaced) - oneIf(step.Kind == StepRowEmpty)
		}
		got := 0
		err := backtrack(t.Context(), Problem{N: 8}, func(Board) bool { return true }, func(s *search) {
			s.pollEvery, s.untilPoll = 1, 1
			s.ctx = pollingContext{s.ctx, func() { got++ }}
			f.place(s, 0, s.allowed)
		})
		if got != want || err != nil {
			t.Errorf("%v visited %d nodes, and returned %v; its trace has %d", f, got, err, want)
		}
	}
}

func TestForwardStepString(t *testing.T) {
	var got []string
	for _, step := range gatherSteps(t, Forward{}.Trace(t.Context(), Problem{N: 2}))[:5] {
		got = append(got, step.String())
	}
	want := []string{
		"place (0, 0)", "strike out (1, 0): same column as (0, 0)", "strike out (1, 1): same diagonal as (0, 0)",
		"row 1 has no square left", "backtrack from (0, 0)",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
