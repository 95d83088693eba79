package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/nqueens/nqueens"
)

const rightFour, wrongBoard = "a solution for 4-Queens\n", "not a solution\n  "

// closing is the last line of a check that had nothing to skip.
func closing(passed, failed uint64) string {
	return fmt.Sprintf("nqueens: %s passed and %d failed; skipped no line\n", counted(passed, "boards"), failed)
}

func TestCheckMarksEveryAnswer(t *testing.T) {
	for _, test := range []struct {
		line, input string
		want        outcome
	}{
		{"check - -from list1", "2 4 1 3", outcome{0, "Board 1: " + rightFour, closing(1, 0)}},
		{"check -", "0 1 2 1\n1 3 0 -1\n", outcome{1, `Board 1: not a solution
  queens on (0, 0) and (1, 1) share a diagonal
  queens on (1, 1) and (2, 2) share a diagonal
  queens on (1, 1) and (3, 1) share a column
  queens on (2, 2) and (3, 1) share an antidiagonal
  line 1 was read as a list that counts from 0
Board 2: not a solution
  row 3 has no queen
  line 2 was read as a list that counts from 0
`, closing(0, 2)}},
		{"check -", "QQ..\n....\n..Q.\n...Q\n\n1 3 0 2", outcome{1,
			"Board 1: " + wrongBoard + "line 1 holds two queens in one row, on (0, 0) and (0, 1)\n  line 1 was read as a grid\n" +
				"Board 2: " + rightFour, closing(1, 1)}},
		{"check - -from list", "[1,3,0,9]\n[1,3,0,2]", outcome{1,
			"Board 1: " + wrongBoard + "line 1 has column 9, but a list of 4 has columns 0 to 3\nBoard 2: " + rightFour, closing(1, 1)}},
		{"check - -against 6", "3 0 4 1 5", outcome{1, "Board 1: " + wrongBoard + "the board has 5 rows, and n = 6\n", closing(0, 1)}},
		{"check - -against 3", "Q", outcome{1, "Board 1: " + wrongBoard + "the board has 1 row, and n = 3\n", closing(0, 1)}},
		{"check - -against 4", "1 2 4 1 3", outcome{1, "Board 1: " + wrongBoard + "the board has 5 rows, and n = 4\n" +
			"  if each list starts with an index or the size, give -labelled\n", closing(0, 1)}},
		{"check - -against 4 -place 0,1 -from list", "1 3 0 2\n2 0 3 1", outcome{1,
			"Board 1: " + rightFour + "Board 2: " + wrongBoard + "the given queen on (0, 1) is missing\n", closing(1, 1)}},
		{"check - -against 4 -forbid 0,1 -from list", "1 3 0 2", outcome{1,
			"Board 1: " + wrongBoard + "the queen on (0, 1) stands on a blocked square\n", closing(0, 1)}},
		{"check - -quiet -from list", "Mine:\n1 3 0 2\n0 2 4 1 -1\n2 0 3 1\nDone", outcome{1,
			"Board 2: " + wrongBoard + "row 4 has no queen\n",
			`nqueens: 2 boards passed and 1 failed (2 of n = 4, 1 of n = 5); skipped 2 lines, of which the first is line 1: "Mine:"` + "\n"}},
		{"check - -quiet -all", "1 3 0 2\n2 0 3 1", outcome{0, "", closing(2, 0)}},
		{"check - -strict", "\n=======\n1 3 0 2\n", outcome{0, "Board 1: " + rightFour, closing(1, 0)}},
	} {
		if diff := cmp.Diff(test.want, runLine(t, test.line, test.input)); diff != "" {
			t.Errorf("%s < %q (-want +got):\n%s", test.line, test.input, diff)
		}
	}
}

func TestCheckGoesOnPastWhatItCannotRead(t *testing.T) {
	for _, spoiled := range []string{"1 3 NA 2", ".Q..\n..Q\nQ...\n..Q.\n", "[[1, 3, x, y], [1, 3, 0, 2]]", "n = 4\n0 2 4 1 3"} {
		got := runLine(t, "check -", spoiled+"\n2 0 3 1")
		if got.Status != 2 || !strings.HasSuffix(got.Out, rightFour) || !strings.Contains(got.Err, "0 failed; 1 error in reading") {
			t.Errorf("%q: got %+v", spoiled, got)
		}
	}
	for line, cause := range map[string]string{
		"check - -strict": `line 2 is no part of a board ("Done")`, "check - -against -": "only once", "check - -": "only once",
		"check - -place 0,1": "with -against",
	} {
		if got := runLine(t, line, "1 3 0 2\nDone"); got.Status != 2 || !strings.Contains(got.Err, cause) {
			t.Errorf("%s: got %+v, want %q", line, got, cause)
		}
	}
}

func TestNoBoardPassesOnlyIfThereIsNoSolution(t *testing.T) {
	statuses := map[string]int{
		"": 2, "-all": 2, "-against 4": 1, "-against 3": 0, "-against 2 -all": 0, "-against 4 -all": 1, "-against 100000": 1,
		"-against 4 -place 0,0": 0, "-against 4 -place 0,1": 1, "-against 0": 1,
	}
	for _, input := range []string{"", " \n", "[]", "None", "No solution :(", "Total: 0", "0", "-1", "n = 3", `{"solutions": []}`} {
		for flags, want := range statuses {
			if (input == "0" || input == "-1") && !strings.Contains(flags, "-against") {
				continue // with no problem to say otherwise, those are 1×1 boards
			}
			if got := runLine(t, "check - "+flags, input); got.Status != want || !strings.Contains(got.Err, "0 boards passed") {
				t.Errorf("check %s < %q: got %+v, want the status %d", flags, input, got, want)
			}
		}
	}
	for flags, want := range statuses {
		if got := runLine(t, "check - -from dimacs "+flags, "UNSAT"); got.Status != want {
			t.Errorf("check %s of a SAT solver's answer: got %+v, want the status %d", flags, got, want)
		}
	}
}

func TestCheckTakesSeveralFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"good": "1 3 0 2\n2 0 3 1", "bad": "Mine\n1 3 0 -1", "empty": ""} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want := outcome{1,
		"bad: Board 1: " + wrongBoard + "row 3 has no queen\nempty: No board: wrong, as the problem has a solution\n" +
			"good: Board 1: " + rightFour + "good: Board 2: " + rightFour,
		`nqueens: bad: 0 boards passed and 1 failed; skipped 1 line, which is line 1: "Mine"
nqueens: empty: 0 boards passed and 0 failed; skipped no line
nqueens: good: 2 boards passed and 0 failed; skipped no line
nqueens: in all, 1 of 3 files passed; 2 boards passed and 1 failed; skipped 1 line, which is line 1 of bad: "Mine"
`}
	if diff := cmp.Diff(want, runLine(t, "check bad empty good -against 4 -from list", "")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if got := runLine(t, "check good good -all -quiet", ""); got.Status != 0 || got.Out != "" {
		t.Errorf("each file is complete on its own: got %+v", got)
	}
	if got := runLine(t, "check missing good", ""); got.Status != 2 || strings.Count(got.Out, rightFour) != 2 {
		t.Errorf("a missing file: got %+v", got)
	}
}

func TestJudgeAgreesWithCheck(t *testing.T) {
	type squares = []nqueens.Square
	crowd := squares{{Row: 0, Col: 1}, {Row: 0, Col: 1}, {Row: 1, Col: 3}, {Row: 2, Col: 0}, {Row: 3, Col: 2}, {Row: 3, Col: 3}}
	blocked := squares{{Row: 3, Col: 2}, {Row: 0, Col: 0}, {Row: 0, Col: 1}, {Row: 3, Col: 2}}
	for _, p := range []nqueens.Problem{{N: 4, Queens: crowd}, {N: 4, Queens: crowd[:5]}, {N: 4, Blocked: blocked}} {
		for _, b := range []nqueens.Board{{1, 3, 0, 2}, {2, 0, 3, 1}, {1, -1, 0, 2}, {0, 1, 2, 3}, {0}} {
			if got, want := newJudge(p).check(b), p.Check(b); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%v against %v: got %v, want %v", []int(b), p, got, want)
			}
		}
	}
}
