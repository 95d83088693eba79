package main

import (
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Each message must offer just the choices listed, and each choice must then give its result with no more doubt.
func TestAdviceCanBeFollowed(t *testing.T) {
	const (
		list   = "show - -format list"
		puzzle = "count -"
		stars  = "*...\n*...\n.*..\n...*"
	)
	type results = map[string]string
	for _, test := range []struct {
		line, input string
		status      int // 0 for a warning
		want        results
	}{
		{puzzle, "0 7 0 0 2 0 0 0", 2, results{"-from list": "0\n", "-from list1": "3\n"}},
		{puzzle, "0 3 0 0 8 0 0 0", 2, results{"-from list1": "3\n"}},
		{puzzle, "8 0 7 0 0 2 0 0 0", 2, results{"-from list": "0\n", "-from list1": "0\n", "-from list1 -labelled": "3\n"}},
		{puzzle, stars, 2, results{"-queen '*'": "0\n", "-blocked '*'": "1\n"}},
		{puzzle, ".*..\n....\n....\n....", 0, results{"-queen '*'": "1\n"}},
		{puzzle, ".Q..\n...*\n....\n....", 0, results{"-blocked '*'": "0\n"}},
		{puzzle, "*.**\n****\n****\n****", 2, results{"-blocked . -free '*'": "1\n", "-blocked '*'": "0\n"}},
		{puzzle, "XX..\n....\n....\n....", 2, results{"-queen X": "0\n", "-blocked X": "1\n"}},
		{puzzle, "1 1 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0", 2, results{"-queen 1": "0\n", "-blocked 1": "1\n", "-blocked 0 -free 1": "0\n"}},
		{"one - -format list", "d2", 2, results{"-from algebraic": "2 0 3 1\n"}},
		{"solve - -format list", "2 4 0 0", 2, results{"-from list1": "1 3 0 2\n"}},
		{list, "1 3 1 2", 2, results{"-from list": "1 3 1 2\n", "-from list1": "0 2 0 1\n"}},
		{list, "0 3 0 0", 0, results{"-from list1": "-1 2 -1 -1\n"}},
		{list, "0,1,2,3\n1,3,0,2", 0, results{"-header": "1 3 0 2\n"}},
		{list, "1 3 1 4 2\n2 2 4 1 3", 2, results{"-from list": "1 3 1 4 2\n2 2 4 1 3\n", "-from list1": "0 2 0 3 1\n1 1 3 0 2\n", "-from list1 -labelled": "2 0 3 1\n1 3 0 2\n"}},
		{list, "7 2 4 1 3", 2, results{"-from list1 -labelled": "1 3 0 2\n"}},
		{list, "3;1 3 0 2", 2, results{"-labelled": "1 3 0 2\n"}},
		{"check -", ".#..\n...#\n#...\n..#.", 2, results{"-queen '#'": "Board 1: a solution for 4-Queens\n" + closing(1, 0)}},
	} {
		first := runLine(t, test.line, test.input)
		_, advice, _ := strings.Cut(first.Err, "; give ")
		advice, _, _ = strings.Cut(advice, "\n")
		got := results{}
		for choice := range strings.SplitSeq(advice, " or ") {
			followed := runLine(t, test.line+" "+strings.ReplaceAll(choice, "'", ""), test.input)
			got[choice] = followed.Out + followed.Err
		}
		if diff := cmp.Diff(test.want, got); diff != "" || first.Status != test.status {
			t.Errorf("%s < %q: got %+v (-want +got):\n%s", test.line, test.input, first, diff)
		}
	}
}

func TestAdviceToEditCanBeFollowed(t *testing.T) {
	for _, test := range []struct{ line, input, advice, edited, want string }{
		{"show - -format list", "1 3 0 2\n1 3 0 x", "mend the line or remove it", "1 3 0 2", "1 3 0 2\n"},
		{"show - -format list", "2 4 6\n1 3 3", "needs brackets", "[2 4 6\n1 3 3]", "1 3 5 0 2 2\n"},
		{"count -", "(1, 2) (4, 3)", "write facts", "n = 4 queen(1,2). queen(4,3).", "1\n"},
	} {
		if got := runLine(t, test.line, test.input); !strings.Contains(got.Err, test.advice) {
			t.Errorf("%q: got %+v, want the advice %q", test.input, got, test.advice)
		}
		if got := runLine(t, test.line, test.edited); got != (outcome{0, test.want, ""}) {
			t.Errorf("%q: got %+v, want %q", test.edited, got, test.want)
		}
	}
}

func TestShowWritesPuzzles(t *testing.T) {
	const blocked = "num(1..3). block(1,1). queen(2,3)."
	for _, test := range []struct {
		format, input string
		want          outcome
	}{
		{"grid", blocked, outcome{0, "#..\n..Q\n...\n", ""}},
		{"spaced", "#..\n..Q\n...", outcome{0, "# . .\n. . Q\n. . .\n", ""}},
		{"json", "#.\n..", outcome{0, `{"n":2,"blocked":[{"row":0,"col":0}]}` + "\n", ""}},
		{"json", "Q.\n..", outcome{0, `[["Q.",".."]]` + "\n", ""}},
		{"list1", nauck, outcome{0, "0 0 0 4 2 0 0 0\n", ""}},
		{"grid", "letting n = 3\nletting init = [[0,1]]", outcome{0, ".Q.\n...\n...\n", ""}},
		{"grid", "#Q..\n...Q\nQ...\n..Q.", outcome{0, "#Q..\n...Q\nQ...\n..Q.\n", ""}},
		{"grid", "Q.\n..\n\n#Q\n..\n\n##\n.#", outcome{0, "Q.\n..\n\n#Q\n..\n\n##\n.#\n", ""}},
		{"json", "#Q\n..\n\n.Q\n#.", outcome{0, "[[\".Q\",\"..\"],\n [\".Q\",\"..\"]]\n",
			"nqueens: warning: the format json leaves out the blocked squares\n"}},
		{"grid", "2", outcome{0, "..\n..\n", ""}},
		{"list", "#..\n..Q\n...", outcome{0, "-1 2 -1\n", "nqueens: warning: the format list leaves out the blocked squares\n"}},
		{"list", "-1 0\n-1 0\n0 -1", outcome{0, "-1 0\n-1 0\n0 -1\n", ""}},
	} {
		if got := runLine(t, "show - -format "+test.format, test.input); got != test.want {
			t.Errorf("%q as %s: got %+v, want %+v", test.input, test.format, got, test.want)
		}
	}
	if got := runLine(t, "show - -format fen", blocked); got.Status != 2 || got.Out != "" || !strings.Contains(got.Err, "json can") {
		t.Errorf("a blocked square as FEN: got %+v", got)
	}
	for _, input := range []string{blocked, "#..\n..Q\n..."} {
		if got := runLine(t, "show - -format dimacs", input); !strings.Contains(got.Out, "\n6 0\n-1 0\n") {
			t.Errorf("%q as CNF: got %+v", input, got)
		}
	}
}

// A repeatedText never ends, and counts the bytes that it has given.
type repeatedText struct {
	text  string
	given int
}

func (r *repeatedText) Read(p []byte) (int, error) {
	n := copy(p, r.text[r.given%len(r.text):])
	r.given += n
	return n, nil
}

func TestEndlessInputIsRefusedEarly(t *testing.T) {
	for line, text := range map[string]string{
		"show - -format svg": "1 3 0 2\n", "show - -format dimacs": "1 3 0 2\n", "count -": "1 3 0 2\n",
		"one -": "letting n = 4\n", "solve -": `{"n": 4}` + "\n", "trace -": "\x00", "show -": `{"row": 1}` + "\n",
	} {
		in := &repeatedText{text: text}
		if status := run(t.Context(), console{in: in, out: io.Discard, err: io.Discard}, strings.Fields(line)); status != 2 || in.given > 1<<20 {
			t.Errorf("%s: got status %d after %d bytes", line, status, in.given)
		}
	}
}

func TestShowTakesASize(t *testing.T) {
	got, want := runLine(t, "show 8 -format dimacs", ""), runLine(t, "show - -format dimacs", "n = 8")
	if got != want || !strings.HasPrefix(got.Out, "c 8-Queens; given queens: 0;") {
		t.Errorf("got %.80q, %q", got.Out, got.Err)
	}
}

func TestAFormatsLimitIsMetBeforeTheBoardIsMade(t *testing.T) {
	for _, command := range []string{"one 100000000", "show 100000000 -place 0,0"} {
		for _, format := range []string{"algebraic", "svg", "dimacs"} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			got := runLine(t, command+" -format "+format, "")
			runtime.ReadMemStats(&after)
			if used := after.TotalAlloc - before.TotalAlloc; !strings.Contains(got.Err, "the limit is") || used > 50<<20 {
				t.Errorf("%s as %s: got %+v after %d bytes", command, format, got, used)
			}
		}
	}
}

func TestCheckAll(t *testing.T) {
	const right, first, second = ": a solution for 4-Queens\n", "1 3 0 2\n", "2 0 3 1\n"
	const lacksSecond = "  missing, with columns from 0: [2 0 3 1]\n"
	for _, test := range []struct {
		flags, input string
		status       int
		ending       string
	}{
		{"", second + first, 0, right + "Solutions: 2 of 2 found, 0 missing, 0 repeated\n"},
		{"", first + first, 1, right + "  repeats board 1\nSolutions: 1 of 2 found, 1 missing, 1 repeated\n" + lacksSecond},
		{"", first + second + first, 1, "2 of 2 found, 0 missing, 1 repeated\n"},
		{"", first + second + "0 2 4 1 3", 1, "2 of 2 found, 0 missing, 0 repeated\n"},
		{"-against 4 -forbid 0,2", first, 0, "1 of 1 found, 0 missing, 0 repeated\n"},
		{"-against 8", "", 1, "[1 3 5 7 2 0 6 4]\n  and 87 more\n"},
		{"-against 3", "", 0, "0 of 0 found, 0 missing, 0 repeated\n"},
		{"", "", 2, ""},
	} {
		got := runLine(t, "check - -all "+test.flags, test.input)
		if got.Status != test.status || !strings.HasSuffix(got.Out, test.ending) {
			t.Errorf("%s < %q: got %+v; want status %d and the ending %q", test.flags, test.input, got, test.status, test.ending)
		}
	}
}

func TestEveryCommandSaysWhatItSkipped(t *testing.T) {
	for line, want := range map[string]outcome{
		"show - -format list": {0, "1 -1 -1 -1\n", `nqueens: skipped 2 lines, of which the first is line 1: "A \x1b[1mpuzzle"` + "\n"},
		"count -": {0, "1\n",
			`nqueens: in reading the problem, skipped 2 lines, of which the first is line 1: "A \x1b[1mpuzzle"` + "\n"},
	} {
		if got := runLine(t, line, "A \x1b[1mpuzzle\n.Q..\n....\n....\n....\nGood luck"); got != want {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
}
