package main

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/nqueens/nqueens"
	"golang.org/x/text/encoding/unicode"
)

func savedProblem(t *testing.T, p nqueens.Problem) (name string) {
	text, err := json.Marshal(p)
	if err != nil {
		t.Fatal(err)
	}
	name = filepath.Join(t.TempDir(), "problem.json")
	if err := os.WriteFile(name, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

// stepOn is a line of a replay that says no more than it must.
func stepOn(kind string, row, col int, more ...string) string {
	return fmt.Sprintf(`{"kind":%q,"square":{"row":%d,"col":%d}%s}`+"\n", kind, row, col, strings.Join(more, ""))
}

func TestReplayOfASearchIsThatSearch(t *testing.T) {
	for _, p := range lessonProblems(5, 40) {
		trace := "trace " + savedProblem(t, p)
		for search := range searches {
			steps := runLine(t, trace+" -format json -strategy "+search, "").Out
			for _, format := range []string{"text", "json", "svg"} {
				want := runLine(t, trace+" -strategy "+search+" -format "+format, "")
				got := runLine(t, trace+" -replay - -format "+format, steps)
				if diff := cmp.Diff(want, got); diff != "" || got.Status != 0 {
					t.Fatalf("%s on %+v, as %s (-want +got):\n%s%s", search, p, format, diff, got.Err)
				}
			}
		}
	}
}

var replayPuzzle = nqueens.Problem{
	N: 4, Queens: []nqueens.Square{{Row: 3, Col: 2}}, Blocked: []nqueens.Square{{Row: 0, Col: 0}},
}

func TestReplayFillsInWhatIsLeftOut(t *testing.T) {
	steps := stepOn("rejected", 0, 0) + stepOn("placed", 2, 0, `,"note":"mine"`) + "\n" + stepOn("struck", 1, 0) +
		stepOn("rejected", 1, 2) + stepOn("placed", 1, 3) + stepOn("placed", 0, 1) + `{"kind": "solution"}`
	want := outcome{0, `reject (0, 0): blocked
place (2, 0)
  strike out (1, 0): same column as (2, 0)
  reject (1, 2): same column as (3, 2)
  place (1, 3)
    place (0, 1)
    solution [1 3 0 2]
`, ""}
	windows := strings.ReplaceAll(steps, "\n", "\r\n")
	powerShell, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	if err != nil {
		t.Fatal(err)
	}
	for _, input := range []string{steps, "\ufeff" + windows, powerShell} {
		got := runLine(t, "trace -replay - "+savedProblem(t, replayPuzzle), input)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", input, diff)
		}
	}
}

func TestReplayWarnsOnceOfQueensUnderAttack(t *testing.T) {
	got := runLine(t, "trace 4 -replay -", stepOn("placed", 0, 0)+stepOn("placed", 1, 1)+stepOn("placed", 2, 2))
	const warning = "nqueens: warning: line 2 places a queen on (1, 1), which the queen on (0, 0) attacks\n"
	if got.Status != 0 || got.Err != warning || strings.Count(got.Out, "place") != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestReplaysPictureGivesNoTickToAQueenUnderAttack(t *testing.T) {
	steps := stepOn("placed", 0, 2) + stepOn("backtrack", 0, 2) + stepOn("placed", 0, 1) + stepOn("placed", 1, 1)
	var svg element
	picture := runLine(t, "trace -replay - -format svg "+savedProblem(t, replayPuzzle), steps).Out
	if err := xml.Unmarshal([]byte(picture), &svg); err != nil {
		t.Fatal(err)
	}
	for beat, want := range []string{"#clashing 2 0", "#backtrack 2 0", "#placed 1 0", "#clashing 1 1"} {
		if got := svg.showing(beat); got[0] != want {
			t.Errorf("step %d: got %q, want the mark %q", beat+1, got, want)
		}
	}
}

func TestReplayWarnsOnceOfRepeatedSolutionsAndCountsThemOnce(t *testing.T) {
	search := runLine(t, "trace 4 -format json", "").Out
	got := runLine(t, "trace 4 -replay - -format svg", strings.Repeat(search, 3))
	const warning = "nqueens: warning: line 109 repeats the solution [1 3 0 2] of line 31\n"
	if got.Status != 0 || got.Err != warning {
		t.Errorf("got status %d and %q", got.Status, got.Err)
	}
	for _, caption := range []string{">Solution 2 again<", ">2 solutions in all<"} {
		if !strings.Contains(got.Out, caption) {
			t.Errorf("the picture lacks %s", caption)
		}
	}
}

func TestReplayKeepsNoRepeatedClueToLookThrough(t *testing.T) {
	p := replayPuzzle
	p.Queens, p.Blocked = slices.Repeat(p.Queens, 1000), slices.Repeat(p.Blocked, 1000)
	if diff := cmp.Diff(newReplay(replayPuzzle), newReplay(p), cmp.AllowUnexported(replay{})); diff != "" {
		t.Errorf("(-once +repeated):\n%.1000s", diff)
	}
}

func TestReplayRefusesWhatCannotBe(t *testing.T) {
	problem := savedProblem(t, replayPuzzle)
	before := stepOn("placed", 0, 1) + "\n" + stepOn("placed", 1, 3)
	for _, test := range []struct{ step, want string }{
		{stepOn("placed", 4, 0), "(4, 0) is off the 4×4 board"},
		{stepOn("placed", 2, 4), "(2, 4) is off"},
		{stepOn("rejected", -1, 0), "(-1, 0) is off"},
		{stepOn("struck", 2, -1), "(2, -1) is off"},
		{stepOn("solution", 9, 9), "(9, 9) is off"},
		{stepOn("row-empty", 4, -1), "row 4 is off"},
		{stepOn("row-empty", 2, 4), "(2, 4) is off"},
		{stepOn("rejected", 2, 1, `,"by":{"row":0,"col":7}`), "(0, 7) is off"},
		{stepOn("placed", 2, 0, `,"by":{"row":0,"col":7}`), "(0, 7) is off"},
		{stepOn("placed", 0, 0), "a queen cannot go on (0, 0), which is blocked"},
		{stepOn("placed", 1, 0), "a queen cannot go on (1, 0) until a backtrack takes off the one on (1, 3)"},
		{stepOn("placed", 3, 0), "a queen cannot go on (3, 0), as her row has the given queen on (3, 2)"},
		{stepOn("backtrack", 2, 0), "no queen has been placed on (2, 0)"},
		{stepOn("backtrack", 0, 1), "the queen on (0, 1) cannot come off before the one on (1, 3)"},
		{stepOn("rejected", 2, 0), "no queen attacks (2, 0), so it cannot be rejected"},
		{stepOn("rejected", 2, 1, `,"blocked":true`), "(2, 1) is not blocked"},
		{stepOn("rejected", 2, 1, `,"by":{"row":1,"col":1}`), `"by" is (1, 1), where no queen stands`},
		{stepOn("struck", 2, 1, `,"by":{"row":1,"col":3}`), "the queen on (1, 3) does not attack (2, 1)"},
		{stepOn("rejected", 2, 1, `,"line":"row"`), `no queen attacks (2, 1) along the line "row"`},
		{stepOn("row-empty", 2, -1), "row 2 is not empty, as it still has (2, 0)"},
		{stepOn("row-empty", 1, -1), "row 1 is not empty, as it has the queen on (1, 3)"},
		{`{"kind":"row-empty"}`, `an empty row needs "square"`},
		{`{"kind":"solution"}`, "the queens on the board are no solution"},
		{stepOn("</script>\x1b", 2, 0), "invalid character"},
		{stepOn("place", 2, 0), `"kind" is "place", and must be placed,`},
		{`null`, `"kind" is ""`},
		{`{"kind":"placed","square":{"row":2}}`, `this step needs "square" with a "row" and a "col"`},
		{`{"kind":"placed","square":[2,0]}`, `"square" cannot be a JSON array`},
		{`{"kind":"placed","square":{"row":2.5,"col":0}}`, `"square.row" cannot be a JSON number 2.5`},
		{`[1,3,0,2]`, "this is a JSON array; each line is one step"},
		{`{"kind":"placed",`, "unexpected end of JSON input; each line is one step"},
		{strings.Repeat(" ", 1<<16), "it is over 65536 bytes long"},
	} {
		for format, f := range traceFormats {
			got := runLine(t, "trace -replay - -format "+format+" "+problem, before+test.step)
			leavesHalfAFile := f.maxSteps > 0 && got.Out != ""
			if got.Status != 2 || !strings.Contains(got.Err, "line 4: "+test.want) || leavesHalfAFile {
				t.Errorf("%.80s as %s: got status %d and %q, want %q", test.step, format, got.Status, got.Err, test.want)
			}
		}
	}
}

func TestReplayRefusesBadUse(t *testing.T) {
	for _, test := range []struct{ line, input, want string }{
		{"4 -replay -", "\n", "there is no step to replay"},
		{"4 -replay - -strategy plain", "", "cannot be used together"},
		{"- -replay -", "", "cannot both come from standard input"},
		{"4 -replay=", "", "name a file"},
		{"4 -replay absent.jsonl", "", "absent.jsonl"},
		{"65 -replay -", stepOn("placed", 0, 0), "the limit is 64"},
		{"1 -replay -", stepOn("placed", 0, 0) + `{"kind":"solution","board":[1]}`, `line 2: "board" differs`},
	} {
		got := runLine(t, "trace "+test.line, test.input)
		if got.Status != 2 || !strings.Contains(got.Err, test.want) {
			t.Errorf("%s: got %+v, want %q", test.line, got, test.want)
		}
	}
}

func TestOnlyAReplaysPageHoldsSteps(t *testing.T) {
	step := strings.TrimSpace(stepOn("placed", 0, 0))
	got := runLine(t, "trace 4 -replay - -format html -limit 1", step+"\n"+stepOn("placed", 1, 2))
	if !strings.Contains(got.Out, `"cut":true,"steps":[`+step+`]}`) {
		t.Errorf("the page lacks the first step: %s", got.Err)
	}
	if strings.Contains(runLine(t, "trace 4 -format html", "").Out, `"steps":`) {
		t.Error("the page holds steps that it can find for itself")
	}
}
