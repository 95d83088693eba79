package main

import (
	"errors"
	"go/version"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/nqueens/nqueens"
)

type outcome struct {
	Status   int
	Out, Err string
}

func runLine(t *testing.T, line, input string) outcome {
	var out, errs strings.Builder
	status := run(t.Context(), console{in: strings.NewReader(input), out: &out, err: &errs}, strings.Fields(line))
	return outcome{status, out.String(), errs.String()}
}

const nauck = "letting n = 8 letting init = [[3, 3], [4, 1]]"

func TestOutput(t *testing.T) {
	for _, test := range []struct {
		line, input string
		status      int
		want        string
	}{
		{"solve 4", "", 0, "Solution 1:\n.Q..\n...Q\nQ...\n..Q.\n\n" +
			"Solution 2:\n..Q.\nQ...\n...Q\n.Q..\n\nTotal solutions for 4-Queens: 2\n"},
		{"solve 3", "", 0, "Total solutions for 3-Queens: 0\n"},
		{"solve -limit 1 4 --format=spaced", "", 0, "Solution 1:\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n\n" +
			"Stopped after 1 solution for 4-Queens\n"},
		{"solve -fundamental 4", "", 0, "Solution 1:\n.Q..\n...Q\nQ...\n..Q.\n\n" +
			"Total fundamental solutions for 4-Queens: 1\n"},
		{"solve - -format list -strategy sets", nauck, 0, "4 0 7 3 1 6 2 5\n4 6 0 3 1 7 5 2\n"},
		{"solve 20 -format list -limit 1", "", 0, "0 2 4 1 3 12 14 11 17 19 16 8 15 18 7 9 6 13 5 10\n"},
		{"solve 2 -format json", "", 0, "[]\n"},
		{"count 12 -workers 3", "", 0, "14200\n"},
		{"count -- 0", "", 0, "1\n"},
		{"count -", nauck, 0, "2\n"},
		{"count 8 -fundamental", "", 0, "12\n"},
		{"count 8 -fundamental -strategy propagate", "", 0, "12\n"},
		{"count 8 -strategy auto", "", 0, "92\n"},
		{"one -", ".#..\n....\n....\n....", 0, "..Q.\nQ...\n...Q\n.Q..\n"},
		{"show - -format fen", "[1, 3, 0, 2]", 0, "1Q2/3Q/Q3/2Q1 w - - 0 1\n"},
		{"trace 1", "", 0, "place (0, 0)\nsolution [0]\nbacktrack from (0, 0)\n"},
	} {
		if diff := cmp.Diff(outcome{test.status, test.want, ""}, runLine(t, test.line, test.input)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.line, diff)
		}
	}
}

func TestFailures(t *testing.T) {
	for _, test := range []struct {
		line, input string
		status      int
		cause       string
	}{
		{"one 3", "", 1, "no solution"},
		{"one -", "Q...\n.Q..\n....\n....", 1, "(0, 0) and (1, 1)"},
		{"", "", 2, "Usage:"},
		{"solv 4", "", 2, `unknown command "solv"`},
		{"solve", "", 2, "needs a PROBLEM"},
		{"solve 4 5", "", 2, "takes one PROBLEM"},
		{"solve -1", "", 2, "n = -1 is negative"},
		{"solve -1 -format json", "", 2, "n = -1 is negative"},
		{"solve 65 -format svg", "", 2, "the limit is 64"},
		{"solve eight", "", 2, "neither a size nor a file"},
		{"solve 99999999999999999999", "", 2, "is outside"},
		{"solve 4 -limit -1", "", 2, "-limit"},
		{"solve 4 -limit", "", 2, "needs an argument"},
		{"solve 4 -strategy magic", "", 2, "naive, sets, bits"},
		{"solve 4 -format pdf", "", 2, "spaced"},
		{"solve - -fundamental", nauck, 2, "for an empty board"},
		{"count - -fundamental", nauck, 2, "for an empty board"},
		{"count 31", "", 2, "the limit is 30"},
		{"count 8 -workers -2", "", 2, "negative"},
		{"count 8 -strategy bits -checkpoint x", "", 2, "cannot be used together"},
		{"count 8 -part 0/2", "", 2, "-checkpoint FILE"},
		{"count 8 -part 1", "", 2, "write I/K"},
		{"count 8 -part 0/2 -checkpoint x -fundamental", "", 2, "cannot be used together"},
		{"check -", ".Q..\n..Q\nQ...\n..Q.", 2, "line 2"},
		{"show -", "", 2, "no board found"},
		{"show - -format svg", "", 2, "no board found"},
		{"merge nowhere.ckpt", "", 2, "nowhere.ckpt"},
		{"merge x -workers 2", "", 2, "add -audit"},
		{"merge x -audit -1", "", 2, "negative"},
		{"version 2", "", 2, "takes nothing"},
		{"count 8 -timeout 10", "", 2, "with its unit"},
		{"count 8 -timeout -1s", "", 2, "positive"},
		{"count 28 -timeout 1ms", "", 124, "timed out"},
		{"count 28 -strategy bits -timeout 1ms", "", 124, "timed out"},
		{"solve 60 -strategy naive -timeout 1ms", "", 124, "timed out"},
	} {
		got := runLine(t, test.line, test.input)
		if got.Status != test.status || got.Out != "" || !strings.Contains(got.Err, test.cause) {
			t.Errorf("%s: got %+v; want status %d and %q", test.line, got, test.status, test.cause)
		}
	}
}

func TestOutputPassesCheck(t *testing.T) {
	for line, boards := range map[string]int{
		"solve 6": 4, "solve 1": 1, "solve 1 -format list": 1, "solve 8 -limit 3 -format unicode": 3, "solve 5 -format json": 10,
		"one 9": 1, "one 50000": 1, "one 16384 -format list1": 1, "one 30 -seed 0 -format algebraic": 1,
	} {
		got := runLine(t, "check -", runLine(t, line, "").Out)
		if got.Status != 0 || strings.Count(got.Out, "a solution for") != boards {
			t.Errorf("%s | check: got %+v, want %d solutions", line, got, boards)
		}
	}
	if got := runLine(t, "one 101", ""); strings.Count(got.Out, "\n") != 1 {
		t.Errorf("a wide board is no list:\n%s", got.Out)
	}
}

func TestSeedRepeats(t *testing.T) {
	first := runLine(t, "one 40 -seed 7", "")
	if first != runLine(t, "one -seed 7 40", "") || first == runLine(t, "one 40 -seed 8", "") {
		t.Error("the board does not follow the seed")
	}
}

func TestTraceIndentsByRow(t *testing.T) {
	want := outcome{0, "place (0, 0)\n  reject (1, 0): same column as (0, 0)\n", "nqueens: stopped after 2 steps\n"}
	if diff := cmp.Diff(want, runLine(t, "trace 4 -limit 2", "")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestShowDrawsBlockedSquares(t *testing.T) {
	draw := func(input string) string { return runLine(t, "show - -format svg", input).Out }
	plain, puzzle, sheet := draw("Q..\n...\n..."), draw("Q..\n..#\n..."), draw("1 3 0 2\n2 0 3 1")
	solved := runLine(t, "solve 4 -format svg", "").Out
	if !strings.Contains(plain, "<svg") || len(puzzle) <= len(plain) || sheet != solved {
		t.Errorf("got:\n%s\n%s\n%s", plain, puzzle, sheet)
	}
}

func TestPartsAndMerge(t *testing.T) {
	files := []string{filepath.Join(t.TempDir(), "0"), filepath.Join(t.TempDir(), "1")}
	for i, part := range []string{"0/2", "1/2"} {
		if got := runLine(t, "count 12 -part "+part+" -checkpoint "+files[i], ""); got.Status != 0 || got.Out != "" {
			t.Errorf("part %s: got %+v, want no subtotal", part, got)
		}
	}
	got := runLine(t, "merge "+files[1], "")
	if got.Status != 2 || got.Out != "" || !strings.Contains(got.Err, "missing: 0") {
		t.Errorf("one part: got %+v", got)
	}
	if got := runLine(t, "merge "+strings.Join(files, " "), ""); got != (outcome{0, "14200\n", ""}) {
		t.Errorf("both parts: got %+v", got)
	}
	got = runLine(t, "merge -audit 5 -workers 1 "+strings.Join(files, " "), "")
	if got != (outcome{0, "14200\n", ""}) {
		t.Errorf("an audit: got %+v", got)
	}
}

func TestHelp(t *testing.T) {
	for line, want := range map[string]string{
		"help": "merge FILE...", "help help": "merge FILE...", "help -h": "merge FILE...",
		"help count": "-part I/K", "solve -h": "-limit N", "help merge": "-timeout time",
		"help reading": "-labelled\n", "help check": `see "nqueens help reading"`,
		"help version": "nqueens version: ", "help puzzle": "-level level", "help hint": "-place ROW,COL",
		"version": "\nkernels: " + nqueens.Kernels(), "--version": runtime.Version(),
	} {
		if got := runLine(t, line, ""); got.Status != 0 || !strings.Contains(got.Out, want) {
			t.Errorf("%s: got %+v, want %q", line, got, want)
		}
	}
}

func TestNamesInErrorsAreEscaped(t *testing.T) {
	const name, escaped = "é\x1b[2J\n\r\x9b\u202e", `é\x1b[2J\n\r\x9b\u202e`
	for _, args := range [][]string{
		{"check", name}, {"merge", name}, {"count", name}, {"count", "8", "-" + name}, {"count", "8", "-workers", name},
		{"count", "8", "-checkpoint", filepath.Join(name, "x")},
	} {
		var errs strings.Builder
		run(t.Context(), console{out: &errs, err: &errs}, args)
		got := strings.TrimSuffix(errs.String(), "\n")
		if args[0] == "check" {
			got = got[:strings.LastIndex(got, "\n")] // less its closing line
		}
		if !strings.Contains(got, escaped) || strings.ContainsAny(got, "\x1b\n\r\u202e") {
			t.Errorf("%q: got %q", args, got)
		}
	}
}

func TestContainerLimitIsRespected(t *testing.T) {
	info, ok := debug.ReadBuildInfo()
	if !ok || version.Compare(runtime.Version(), "go1.25") < 0 {
		t.Skip("this Go knows nothing of containers")
	}
	if strings.Contains(info.String(), "containermaxprocs=0") {
		t.Errorf("the limit is turned off:\n%v", info)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestFailedOutputEndsTheRun(t *testing.T) {
	for _, line := range []string{"count 8", "solve 20", "solve 20 -format list", "trace 20"} {
		var errs strings.Builder
		status := run(t.Context(), console{out: fullDisk{}, err: &errs}, strings.Fields(line))
		if status != 2 || !strings.Contains(errs.String(), "no space") {
			t.Errorf("%s: got %d, %q", line, status, &errs)
		}
	}
}

func TestDescribeProgress(t *testing.T) {
	at := func(seconds int) time.Time { return time.Unix(int64(seconds), 0) }
	for want, last := range map[string]reading{
		"50.0% done":                         {0.5, at(0)},
		"75.0% done, about 1m30s left":       {0.75, at(100)},
		"50.0% done, about 621378 days left": {0.5 + 1.0/(1<<30), at(100)},
	} {
		if got := describe(reading{0.5, at(0)}, last, at(110)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
