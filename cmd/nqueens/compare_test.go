package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/nqueens/nqueens"
)

// once has compare run each search as few times as it can, and stop none.
const once = " -repeat 0s -patience 0s"

func compareAsJSON(t *testing.T, line, input string) (got jsonComparison) {
	t.Helper()
	ran := runLine(t, "compare -format json "+line, input)
	if err := json.Unmarshal([]byte(ran.Out), &got); err != nil || ran.Status != exitDone {
		t.Fatalf("%s: %+v: %v", line, ran, err)
	}
	return got
}

// withStrategy adds a strategy to those that the command knows, for the length of a test.
func withStrategy(t *testing.T, name string, inOrder bool, solver nqueens.SolverFunc) {
	known := strategies
	t.Cleanup(func() { strategies = known })
	strategies = append(slices.Clip(known), strategy{name, solver, inOrder})
}

func TestCompareCountsSolutionsAndQueens(t *testing.T) {
	var deadColumn string
	for row := range 40 {
		deadColumn += fmt.Sprintf(" -forbid %d,39", row)
	}
	for _, test := range []struct{ line, input, want string }{
		{"8", "", "naive 92 2056, sets 92 2056, bits 92 2056, forward 92 1724, fewest 92 1360, " +
			"propagate 92, auto 92, split 92"},
		{"8 -limit 1 -strategy naive,forward -strategy fewest,split", "",
			"naive 1 113, forward 1 88, fewest 1 75, split 1"},
		{"20 -limit 1 -strategy bits,fewest,auto,split", "", "bits 1 199635, fewest 1 145, auto 1, split 1"},
		{"8 -limit 1000 -strategy bits,fewest", "", "bits 92 2056, fewest 92 1360"},
		{"- -strategy sets,propagate", nauck, "sets 2 82, propagate 2"},
		{"0 -strategy naive,forward", "", "naive 1 0, forward 1 0"},
		{"3 -strategy naive,auto", "", "naive 0 5, auto 0"},
		{"8 -place 0,0 -place 1,1 -strategy bits,forward", "", "bits 0 0, forward 0 0"},
		{"40 -strategy bits,forward,fewest" + deadColumn, "", "bits 0 0, forward 0 0, fewest 0 0"},
		{"70 -limit 2 -strategy propagate", "", "propagate 2"},
	} {
		got := compareAsJSON(t, test.line+once, test.input)
		var rows []string
		for _, row := range got.Strategies {
			text := fmt.Sprint(row.Strategy, " ", row.Solutions)
			if row.Queens != nil {
				text += fmt.Sprint(" ", *row.Queens)
			}
			rows = append(rows, text)
			if baseline := got.Strategies[0]; row.Stopped || *row.Speed != *baseline.Seconds / *row.Seconds {
				t.Errorf("%s: %s has the speed %v", test.line, row.Strategy, *row.Speed)
			}
		}
		if diff := cmp.Diff(test.want, strings.Join(rows, ", ")); diff != "" || !*got.Agree {
			t.Errorf("%s: they agree: %t; (-want +got):\n%s", test.line, *got.Agree, diff)
		}
	}
}

func TestCompareMeasuresSpeedByNaiveOrElseTheFirst(t *testing.T) {
	for chosen, want := range map[string]string{"bits,naive": "naive", "split,bits": "split"} {
		if got := compareAsJSON(t, "4 -strategy "+chosen+once, "").Baseline; got != want {
			t.Errorf("%s: the baseline is %s, want %s", chosen, got, want)
		}
	}
}

func TestCompareRepeatsAShortSearch(t *testing.T) {
	c := &contest{problem: nqueens.Problem{N: 4}, repeatFor: 20 * time.Millisecond}
	if err := c.hold(t.Context(), strategies[:2], func(_, _ uint64) {}); err != nil {
		t.Fatal(err)
	}
	for _, e := range c.entrants {
		if e.spent < c.repeatFor || e.solutions != 2 {
			t.Errorf("%s found %d solutions, and was timed for %v", e.name, e.solutions, e.spent)
		}
	}
}

func TestARepeatThatIsCutShortLeavesTheSolutions(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c := &contest{problem: nqueens.Problem{N: 6}}
	e := &entrant{strategy: strategies[0], batch: 1}
	whole := c.timeBatch(ctx, e)
	cancel()
	if cut := c.timeBatch(ctx, e); whole != nil || cut == nil || e.solutions != 4 {
		t.Errorf("%d solutions, after the errors %v and %v", e.solutions, whole, cut)
	}
}

func TestCompareStopsASlowStrategy(t *testing.T) {
	got := runLine(t, "compare 64 -strategy naive,bits -patience 20ms", "")
	want := outcome{exitDone, `Strategy   Solutions  Queens placed          Time  Speed over naive
naive       0 so far                 over 20.0 ms           stopped
bits        0 so far                 over 20.0 ms           stopped
`, "nqueens: stopped 2 of the strategies after 20ms; to see them finish, raise -patience or set a -limit\n"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	wantRows := []jsonRow{{Strategy: "bits", Stopped: true}}
	if diff := cmp.Diff(wantRows, compareAsJSON(t, "64 -strategy bits -patience 20ms", "").Strategies); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// The command's own timeout is not a slow strategy's, and leaves the rows that are done.
func TestCompareKeepsItsRowsWhenItIsCutShort(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	withStrategy(t, "last", false, func(ctx context.Context, _ nqueens.Problem, _ func(nqueens.Board) bool) error {
		if ctx.Err() == nil {
			cancel()
		}
		return ctx.Err()
	})
	var out, errs strings.Builder
	status := run(ctx, console{out: &out, err: &errs}, strings.Fields("compare 6 -strategy bits,sets,last"+once))
	if lines := strings.Split(out.String(), "\n"); status != exitInterrupted || len(lines) != 4 {
		t.Errorf("status %d, and the output %q", status, lines)
	}
	if got := runLine(t, "compare 64 -timeout 20ms -patience 1h", ""); got.Status != exitTimedOut || got.Out != "" {
		t.Errorf("got %+v", got)
	}
}

func TestCompareFindsADisagreement(t *testing.T) {
	// Each of these changes the boards of Bits, which are numbered from 0. A nil board is left out.
	type change func(number int, b nqueens.Board) nqueens.Board
	skipsOne := func(number int, b nqueens.Board) nqueens.Board {
		if number == 2 {
			return nil
		}
		return b
	}
	mirrorsOne := func(number int, b nqueens.Board) nqueens.Board {
		if number == 2 {
			return b.Mirror()
		}
		return b
	}
	spoilsAll := func(_ int, b nqueens.Board) nqueens.Board { return slices.Sorted(slices.Values(b)) }
	for _, test := range []struct {
		change  change
		inOrder bool
		limit   int
		want    string
	}{
		{skipsOne, false, 0, "bits found 92 solutions, but odd found 91"},
		{mirrorsOne, false, 0, "bits and odd found different solutions"},
		{mirrorsOne, false, 500, "bits and odd found different solutions"},
		{mirrorsOne, true, 5, "bits and odd found different solutions"},
		{mirrorsOne, false, 5, ""},
		{spoilsAll, false, 1, "odd yielded a board that is no solution: queens on (0, 0) and (1, 1)"},
	} {
		t.Run(test.want, func(t *testing.T) {
			odd := func(ctx context.Context, p nqueens.Problem, yield func(nqueens.Board) bool) error {
				number := -1
				return nqueens.Bits{}.Solve(ctx, p, func(b nqueens.Board) bool {
					number++
					b = test.change(number, b)
					return b == nil || yield(b)
				})
			}
			withStrategy(t, "odd", test.inOrder, odd)
			status, verdict := exitNotSolved, "The strategies do not agree.\n"
			if test.want == "" {
				status, verdict = exitDone, "The 2 strategies agree.\n"
			}
			got := runLine(t, fmt.Sprint("compare 8 -strategy bits,odd -limit ", test.limit, once), "")
			if got.Status != status || !strings.HasSuffix(got.Out, verdict) || !strings.Contains(got.Err, test.want) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestCompareRefuses(t *testing.T) {
	for line, cause := range map[string]string{
		"65":                          "strategy naive: too large: n = 65, and the limit is 64",
		"65 -strategy propagate,auto": "strategy auto: too large",
		"1001 -strategy propagate":    "the limit is 1000",
		"-1":                          "n = -1 is negative",
		"8 -strategy bits,magic":      "choose naive, sets",
		"8 -strategy bits,":           "choose naive, sets",
		"8 -format svg":               "choose text or json",
		"8 -patience 5":               "with its unit",
		"8 -repeat -1s":               "a positive time",
	} {
		got := runLine(t, "compare "+line, "")
		if got.Status != exitBadInput || got.Out != "" || !strings.Contains(got.Err, cause) {
			t.Errorf("%s: got %+v, want %q", line, got, cause)
		}
	}
}

func TestComparisonTable(t *testing.T) {
	queens := uint64(27_358_552)
	naive := &entrant{strategy: strategies[0], solutions: 365_596, queens: &queens, samples: []float64{3, 2.5, 9}}
	slow := &entrant{strategy: strategies[5], solutions: 1234, wasStopped: true}
	fast := &entrant{strategy: strategies[7], solutions: 365_596, samples: []float64{0.0025}}
	for want, entrants := range map[string][]*entrant{
		`Strategy      Solutions  Queens placed         Time  Speed over naive
naive           365,596     27,358,552       3.00 s              1.0×
propagate  1,234 so far                 over 5.00 s           stopped
split           365,596                     2.50 ms            1,200×
The 2 strategies that finished agree.
`: {naive, slow, fast},
		`Strategy      Solutions  Queens placed         Time  Speed over propagate
propagate  1,234 so far                 over 5.00 s               stopped
split           365,596                     2.50 ms           over 2,000×
`: {slow, fast},
	} {
		var got strings.Builder
		err := writeComparisonText(&got, &contest{patience: 5 * time.Second, entrants: entrants, isExamined: true})
		if diff := cmp.Diff(want, got.String()); diff != "" || err != nil {
			t.Errorf("error %v; (-want +got):\n%s", err, diff)
		}
	}
}

func TestComparisonNumbers(t *testing.T) {
	for seconds, want := range map[float64]string{
		5e-10: "0.500 ns", 605e-9: "605 ns", 999.4e-9: "999 ns", 999.6e-9: "1.00 µs", 0.009996: "10.0 ms",
		0.09996: "100 ms", 1: "1.00 s", 3600: "3,600 s",
	} {
		if got := formatSeconds(seconds); got != want {
			t.Errorf("%g seconds: got %q, want %q", seconds, got, want)
		}
	}
	for times, want := range map[float64]string{
		0.0371: "0.037×", 0.999: "1.0×", 9.96: "10×", 107.4: "107×", 1e6: "1,000,000×",
	} {
		if got := formatSpeed(times); got != want {
			t.Errorf("%g times: got %q, want %q", times, got, want)
		}
	}
}
