package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
)

func solve(t *testing.T, args ...string) (status int, out, messages string) {
	var stdout, stderr strings.Builder
	c := console{in: strings.NewReader(""), out: &stdout, err: &stderr}
	status = run(t.Context(), c, append([]string{"solve"}, args...))
	return status, stdout.String(), stderr.String()
}

func TestPagesMakeTheWhole(t *testing.T) {
	for _, line := range []string{
		"8 -format list", "8 -format list -fundamental", "7 -format fen", "6 -format algebraic",
		"8 -format list -workers 3",
	} {
		_, want, _ := solve(t, strings.Fields(line)...)
		var got string
		var after []string
		for range 50 {
			status, page, messages := solve(t, append(strings.Fields(line+" -limit 3"), after...)...)
			if status != exitDone {
				t.Fatalf("%s %q: status %d, and %s", line, after, status, messages)
			}
			if page == "" {
				break
			}
			boards := strings.Split(strings.TrimSpace(page), "\n")
			got, after = got+page, []string{"-after", boards[len(boards)-1]}
		}
		if got != want || want == "" {
			t.Errorf("%s: the pages are\n%swant\n%s", line, got, want)
		}
	}
}

func TestAfterClaimsNoTotal(t *testing.T) {
	const want = "Solution 1:\n..Q.\nQ...\n...Q\n.Q..\n\nRemaining solutions for 4-Queens: 1\n"
	if _, got, _ := solve(t, "4", "-format", "grid", "-after", "1 3 0 2"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAfterCountsAsThePagesDo(t *testing.T) {
	for format, want := range map[string]string{"list": "", "list1": "3 1 4 2\n"} {
		if status, got, _ := solve(t, "4", "-format", format, "-after", "3 1 1 1"); status != exitDone || got != want {
			t.Errorf("%s: status %d and %q, want %q", format, status, got, want)
		}
	}
}

func TestAfterIsRefused(t *testing.T) {
	for want, args := range map[string][]string{
		"has 4 rows, and n = 8": {"8", "-after", "1 3 0 2"},
		"leave out -strategy":   {"4", "-after", "1 3 0 2", "-strategy", "propagate"},
		"-after: invalid input": {"4", "-after", "nonsense"},
		"no board found":        {"4", "-after", ""},
	} {
		status, out, messages := solve(t, args...)
		if status != exitBadInput || out != "" || !strings.Contains(messages, want) {
			t.Errorf("%q: status %d, output %q, and %q", args, status, out, messages)
		}
	}
}

func TestEveryStrategyListsTheSameBoards(t *testing.T) {
	_, want, _ := solve(t, "12", "-format", "list")
	inAnyOrder := func(text string) []string { return slices.Sorted(strings.Lines(text)) }
	for options, keepsOrder := range map[string]bool{
		"-workers 0": true, "-workers 3 -strategy bits": true, "-strategy forward": true,
		"-strategy fewest": false, "-strategy split": false, "-strategy split -workers 2": false,
	} {
		status, got, messages := solve(t, strings.Fields("12 -format list "+options)...)
		if status != exitDone || (got == want) != keepsOrder || !slices.Equal(inAnyOrder(got), inAnyOrder(want)) {
			t.Errorf("%s: status %d, %d bytes of %d, and %q", options, status, len(got), len(want), messages)
		}
	}
}

func TestNegativeWorkersAreRefused(t *testing.T) {
	status, out, messages := solve(t, "4", "-workers", "-2")
	if status != exitBadInput || out != "" || !strings.Contains(messages, "-2") {
		t.Errorf("status %d, output %q, and %q", status, out, messages)
	}
}

func TestSkipStartsAtThatNumber(t *testing.T) {
	for _, problem := range []string{"0", "1", "3", "8", "9 -workers 2", "9 -place 4,4", "9 -forbid 0,0 -forbid 3,1"} {
		_, whole, _ := solve(t, strings.Fields(problem+" -format list")...)
		lines := slices.Collect(strings.Lines(whole))
		for _, skip := range []int{0, 1, len(lines) / 2, max(len(lines)-1, 0), len(lines), len(lines) + 5} {
			status, got, messages := solve(t, strings.Fields(fmt.Sprint(problem, " -format list -skip ", skip))...)
			if want := strings.Join(lines[min(skip, len(lines)):], ""); status != exitDone || got != want {
				t.Errorf("%s -skip %d: status %d, %q and\n%swant\n%s", problem, skip, status, messages, got, want)
			}
		}
	}
	const want = "Solution 2:\n..Q.\nQ...\n...Q\n.Q..\n\nRemaining solutions for 4-Queens: 1\n"
	if _, got, _ := solve(t, "4", "-skip", "1"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSkipIsRefused(t *testing.T) {
	for line, want := range map[string]string{
		"8 -skip 1 -workers -1":    "is negative",
		"65 -skip 1":               "the limit is 64",
		"8 -skip 1 -strategy bits": "leave out -strategy",
		"8 -skip 1 -fundamental":   "cannot be used together",
		"4 -skip 1 -after 1302":    "cannot be used together",
		"8 -skip -1":               "invalid value",
	} {
		status, out, messages := solve(t, strings.Fields(line)...)
		if status != exitBadInput || out != "" || !strings.Contains(messages, want) {
			t.Errorf("%s: status %d, output %q, and %q", line, status, out, messages)
		}
	}
}

// A count of any of these would take minutes to centuries, so the deadline is no test of speed.
func TestSmallSkipNeedsNoCount(t *testing.T) {
	for _, problem := range []string{"23", "23 -workers 0", "24 -forbid 0,0", "29", "33 -place 0,16"} {
		_, want, _ := solve(t, strings.Fields(problem+" -format list -limit 4")...)
		lines := slices.Collect(strings.Lines(want))
		got := runLine(t, "solve "+problem+" -format list -skip 2 -limit 2 -timeout 2m", "")
		if got.Status != exitDone || len(lines) != 4 || got.Out != lines[2]+lines[3] {
			t.Errorf("%s: got %+v, want the last two of\n%s", problem, got, want)
		}
	}
}

func TestLargeSkipIsLookedUp(t *testing.T) {
	_, first, _ := solve(t, "14", "-format", "list", "-limit", "1")
	for _, workers := range []string{"1", "0"} {
		_, last, _ := solve(t, "14", "-format", "list", "-skip", "365595", "-workers", workers)
		b, err := nqueens.ParseBoard(last)
		if err != nil || fmt.Sprint([]int(b.Mirror())) != "["+strings.TrimSpace(first)+"]" {
			t.Errorf("the last board is %q, and the first %q", last, first)
		}
	}
}

func TestFundamentalPagesMakeTheWhole(t *testing.T) {
	for _, n := range []string{"1", "4", "5", "9", "10"} {
		_, whole, _ := solve(t, n, "-fundamental", "-format", "list")
		lines := slices.Collect(strings.Lines(whole))
		for i := 0; i < len(lines); i += 1 + len(lines)/9 {
			workers := fmt.Sprint(1 + i%2)
			status, got, _ := solve(t, n, "-fundamental", "-format", "list", "-workers", workers, "-after", lines[i])
			if want := strings.Join(lines[i+1:], ""); status != exitDone || got != want {
				t.Errorf("n = %s, after %s: status %d and\n%swant\n%s", n, lines[i], status, got, want)
			}
		}
	}
}

// Some 10¹¹ boards begin with the middle column of n = 23, and none of them is canonical.
func TestLastFundamentalPageSiftsNoBoards(t *testing.T) {
	after := "11" + strings.Repeat(" 0", 22)
	status, got, messages := solve(t, "23", "-fundamental", "-format", "list", "-after", after, "-timeout", "2m")
	if status != exitDone || got != "" {
		t.Errorf("status %d, output %q, and %q", status, got, messages)
	}
}
