package nqueens

// This file tests the five rules of docs/formats.md: what is read, what is skipped, and what the caller hears.

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// storyOf tells all that a reader makes of a text, in order, as in "skip 1; 1 3 0 2; wrong 3; error 4".
func storyOf(reader Reader, text string) string {
	var story []string
	reader.Skip = func(line int, _ string) error {
		story = append(story, fmt.Sprint("skip ", line))
		return nil
	}
	for reading, err := range reader.Readings(strings.NewReader(text)) {
		var fault *ParseError
		switch {
		case !errors.As(err, &fault):
			story = append(story, string(appendColumns(nil, reading.Board)))
		case isTextFault(err):
			story = append(story, fmt.Sprint("error ", fault.Line))
		default:
			story = append(story, fmt.Sprint("wrong ", fault.Line))
		}
	}
	return strings.Join(story, "; ")
}

func TestTheFiveRules(t *testing.T) {
	const grid = ".Q..\n...Q\nQ...\n..Q.\n"
	for _, c := range []struct {
		rule       int
		format     Format
		text, want string
	}{
		{1, FormatAuto, "Best so far = [1, 3, 0, 2] after 12 steps", "1 3 0 2"},
		{1, FormatAuto, "  a b c d\n4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d", "1 3 0 2"},
		{1, FormatAuto, "1 3 0 2 (6)\nBest: 2 0 3 1 [x]\n [1] 2 4 6 1\n [5] 3 5", "1 3 0 2; 2 0 3 1; 1 3 5 0 2 4"},
		{1, FormatAuto, "Range: [0, 3]\nVersion: [1, 2, 3]", "skip 1; 0 1 2"},
		{1, FormatAuto, "[1,3,0,9]\n[1,3,0,2]", "wrong 1; 1 3 0 2"},
		{1, FormatAuto, "(4, 4)\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "skip 1; 1 3 0 2"},
		{1, FormatAuto, "(0, 1)\n(1, 3)\n(2, 0)\n(3, 2)\n(3, 3)", "wrong 1"},

		{2, FormatAuto, "Hello, world\nEEQE\nThe next is 2 0 3 1\nv2\nmd5", "skip 1; skip 2; skip 3; skip 4; skip 5"},
		{2, FormatAuto, "1 3 x y\n1 3 0 x\n1 3 0 2 x y\n1 3 0 2 4 x y\n2 0 3 1", "skip 1; error 2; skip 3; error 4; 2 0 3 1"},
		{2, FormatAuto, "[1, 3, 0, 2]\n[1, 3, x, y]\n[a, b]", "1 3 0 2; error 2; skip 3"},
		{2, FormatAuto, "id,Q1,Q2,Q3\n# 1 2 3 4\nSolution 0 1 2 3\nSolution 4 3 2 1", "skip 1; skip 2; error 3; error 4"},
		{2, FormatAuto, "Initial: 0 0 0 0 Final: 1 3 0 2\nSolution 1: 0 1 2 3 Solution 2: [1, 3, 0, 2]", "error 1; 1 3 0 2; error 2"},
		{2, FormatAuto, "Times: 0.1 0.2 0.3\n[2 4 1 3 ] []\nq[] = [1, 3, 0, 2]", "error 1; 1 3 0 2; error 2; 1 3 0 2"},
		{2, FormatAuto, "[[1, 3, 0, 2], \"\"]\n[[1, 3, 0, 2],\n... 1 more item\n] in all", "1 3 0 2; error 1; 1 3 0 2; error 3; skip 4"},
		{2, FormatAuto, "at (1, 2)\nat (x, 1)", "skip 1; error 2"},
		{2, FormatAuto, "Nodes: 1,234,567 of 2,000,000\n14,200", "skip 1; skip 2"},
		{2, FormatAuto, "No luck :(\n1 3 0 2\nSolving (please wait\n2 0 3 1\n:)", "skip 1; 1 3 0 2; skip 3; 2 0 3 1"},
		{2, FormatAuto, ".Q..\n..Q\nQ...\n..Q.\n\n" + grid, "error 2; 1 3 0 2"},
		{2, FormatAuto, ".Q..\n..?Q\nQ...\n..Q.\n\n" + grid, "error 2; 1 3 0 2"},
		{2, FormatAuto, "Solution 1: [1, 3, 0, 2]\nSolution 2: []", "1 3 0 2; skip 2; error 2"},
		{2, FormatAuto, "Case #1:\n1 3 0 2\nCase #2:\nnone\nCase #3:\n2 0 3 1", "skip 1; 1 3 0 2; skip 3; skip 4; error 3; skip 5; 2 0 3 1"},
		{2, FormatAuto, "Step 1\nStep 2\n1 3 0 2\nStep 3", "skip 1; skip 2; 1 3 0 2; skip 4"},
		{2, FormatAuto, "Copyright 2013\n1 3 0 2\nCopyright 2014", "skip 1; 1 3 0 2; skip 3"},
		{2, FormatAuto, "Took 0 ms\nTime: 1\n1 3 0 2\nTook 1 ms\nTime: 2", "skip 1; skip 2; 1 3 0 2; skip 4; skip 5"},

		{3, FormatAuto, "1\n1 3 0 2\n(1)\n[[1]]\n2\n2 0 3 1\n0", "skip 1; 1 3 0 2; skip 3; skip 4; skip 5; 2 0 3 1; skip 7"},
		{3, FormatAuto, "2413\n3141\n14200\nBoard: 3142", "1 3 0 2; 2 0 3 0; skip 3; skip 4"},
		{3, FormatAuto, "3141\n2413", "2 0 3 0; 1 3 0 2"},
		{3, FormatAuto, "92\n2\n4\n1\n3\n92", "skip 1; 1 3 0 2; skip 6"},
		{3, FormatAuto, "1", "0"},
		{3, FormatAuto, "\n[[0]]\n----", "0"},
		{3, FormatAuto, "n = 1\nq = [1];", "0"},
		{3, FormatAuto, "n = 1\nSolutions: [[0]]\n1", "0; skip 3"},
		{3, FormatAuto, "Solutions: 0", "skip 1"},
		{3, FormatAuto, "n = 4\n1 3 0 2\n0 2 4 1 3\nn = 5\n0 2 4 1 3\nn = 6", "1 3 0 2; error 3; 0 2 4 1 3"},
		{3, FormatAuto, "Solving for n = 8\nsize=8 [1, 3, 0, 2]", "skip 1; 1 3 0 2"},

		{4, FormatGrid, "1 3 NA 2\n1 3 0 2\nTimes: 0.1 0.2 0.3\nb4 d3 a2 c1\n[2, 4\n" + grid, "skip 1; skip 2; skip 3; skip 4; skip 5; 1 3 0 2"},
		{4, FormatGrid, "[1, 3, 0, 2]\n['.', 'Q']\n['Q', '.']", "skip 1; 1 0"},
		{4, FormatList, grid + "b4 d3 a2 x\n0 1 0 0\n1 3 NA 2", "skip 1; skip 2; skip 3; skip 4; skip 5; 0 1 0 0; error 7"},
		{4, FormatList, "0 1 2\n0 0 1\n0 1 0\n1 0 0", "0 1 2; 0 0 1; 0 1 0; 1 0 0"},
		{4, FormatJSON, "1 3 0 2\n(1, 3, 0, 2)\n[2, 0, 3, 1]", "skip 1; skip 2; 2 0 3 1"},
		{4, FormatAlgebraic, "1 3 0 2\nid,Q1,Q2,Q3,Q4\nb4 d3 a2 c1", "skip 1; skip 2; 1 3 0 2"},
		{4, FormatFEN, "1 3 NA 2\n12/31/2026\n1Q2/3Q/Q3/2Q1", "skip 1; skip 2; 1 3 0 2"},
		{4, FormatDIMACS, "c a comment\nA banner\nSAT\n1 0", "skip 2; 0"},

		{5, FormatAuto, "\n=====\n+--+--+\n* * *\n```\n...\n" + grid, "skip 6; 1 3 0 2"},
		{5, FormatAuto, "from (0, 0) to (3, 3)\nfrom (0, 0) by [1, 3, 0, 2]", "skip 1; 1 3 0 2"},
		{5, FormatAuto, "names = [\n\"a b\",\n\n\"c d\"\n]\n1 3 0 2", "skip 1; skip 2; skip 4; 1 3 0 2"},
		{5, FormatAuto, "[]", ""},
		{5, FormatAuto, "[1, 3, 0, 2]\n[]", "1 3 0 2; skip 2"},
		{5, FormatAuto, strings.Repeat("(a) ", textBuffer) + "\n1 3 0 2", "skip 1; 1 3 0 2"},
	} {
		if got := storyOf(Reader{Format: c.format}, c.text); got != c.want {
			t.Errorf("rule %d, %.80q as %v:\n got %s\nwant %s", c.rule, c.text, c.format, got, c.want)
		}
	}
}

func TestATableWithAnIndexReads(t *testing.T) {
	if got := storyOf(Reader{Labelled: true}, "id,Q1,Q2,Q3,Q4\n1,2,4,1,3\n2) 3 1 4 2"); got != "skip 1; 1 3 0 2; 2 0 3 1" {
		t.Errorf("got %s", got)
	}
}

func TestEveryTitleIsSkippedRoundEveryShape(t *testing.T) {
	data, err := os.ReadFile("testdata/titles.txt")
	if err != nil {
		t.Fatal(err)
	}
	shapes := slices.Concat(textShapes, bareShapes, []textShape{
		queensShape("a column", 4, 1, "", "%[2]d", "\n", "\n"), queensShape("digits", 4, 1, "", "%[2]d", "", "\n"),
	})
	// That shape is a language of its own, which takes no titles.
	shapes = slices.DeleteFunc(shapes, func(s textShape) bool { return s.name == "JSON squares" })
	turn := 0
	for title := range strings.Lines(string(data)) {
		for _, s := range shapes {
			turn++
			b, err := Construct(4 + turn%5)
			if err != nil {
				t.Fatal(err)
			}
			board, want := strings.TrimRight(s.print(b), "\n")+"\n", string(appendColumns(nil, b))
			text := title + board + title + title + board + title
			if got, err := readAsLists(strings.NewReader(text), FormatAuto); got != want+";"+want || err != nil {
				t.Errorf("%q round %s: got %q, %v", title, s.name, got, err)
			}
		}
	}
}

// A border may be as wide as its grid, and drawn in a mark that a grid can have.
func TestARuleAsWideAsTheGridIsABorder(t *testing.T) {
	for _, mark := range []string{"-", "_", "*", "#", "=", "* "} {
		for _, n := range []int{4, 7, 16} {
			b, err := Construct(n)
			if err != nil {
				t.Fatal(err)
			}
			rule, want := strings.Repeat(mark, n)+"\n", string(appendColumns(nil, b))
			if got := storyOf(Reader{}, rule+b.String()+"\n"+rule+rule+b.String()+"\n"+rule); got != want+"; "+want {
				t.Errorf("%q: got %s", rule, got)
			}
		}
	}
}

func TestSkipHearsTheLineAsItIsAndMayRefuseIt(t *testing.T) {
	const title = "\t\x1b[1m‘Q_0[2]’ – done\x1b[m "
	refusal := errors.New("no titles")
	var heard []string
	reader := Reader{Skip: func(line int, text string) error {
		heard = append(heard, fmt.Sprint(line, ":", text))
		return refusal
	}}
	var boards []Board
	var last error
	for b, err := range reader.Boards(strings.NewReader("1 3 0 2\r\n" + title + "\r\n2 0 3 1\r\nmore")) {
		boards, last = append(boards, b), err
	}
	if !cmp.Equal(heard, []string{"2:" + title}) || !cmp.Equal(boards, []Board{{1, 3, 0, 2}, nil}) || last != refusal {
		t.Errorf("heard %q, and got %v and %v", heard, boards, last)
	}
	if _, err := reader.Problem(strings.NewReader("A puzzle\n.Q\n..")); err != refusal {
		t.Errorf("a problem: got %v", err)
	}
}

func TestAMessageQuotesTheLineAsItIs(t *testing.T) {
	for _, line := range []string{
		"[np.int64(1), np.int64(3), np.nan, np.int64(2)]", "‘1’, ‘3’, ‘x’, ‘2’", "1\t3\t−0.5\t2", `[".Q..", "...Q", "?", "..Q."]`,
		"Best = [1, 3, 0, 9]", "Q_0(1, 3, x, 2)", "(0, 1) (1, 3) (2, 0)", "[1, 3, 0",
	} {
		_, err := readAsLists(strings.NewReader("2 0 3 1\n"+line), FormatAuto)
		if wantTextError(t, err, ErrInvalid, line); err != nil && !strings.Contains(err.Error(), "); ") {
			t.Errorf("%v: gives no advice", err)
		}
	}
}

// A stalledText fails a test that reads past what has been written so far.
type stalledText struct{ t *testing.T }

func (s stalledText) Read([]byte) (int, error) {
	s.t.Error("the reader waits for more, though it has a whole board")
	return 0, io.EOF
}

func TestNoFirstLineHoldsBackAStream(t *testing.T) {
	for _, title := range []string{
		"", "N-Queens", "Initial board", "# log", "% log", "$ ./queens", "n = 4", "Number of queens: 4", "Blocking call",
		"board(4) is next", "letting it run", `{"status": "started"}`, "<queens>", "Language: Go",
	} {
		for _, board := range []string{
			"init = [1, 3, 0, 2]", "1 3 0 2", ".Q..\n...Q\nQ...\n..Q.", `{"q": [1, 3, 0, 2]}`, "(0,1) (1,3) (2,0) (3,2)", "2413",
			"queen(1,2) queen(2,4) queen(3,1) queen(4,3)", "[[0, 1], [1, 3], [2, 0], [3, 2]]", "b4 d3 a2 c1",
		} {
			t.Run(title+" "+board, func(t *testing.T) {
				for b, err := range ReadBoards(io.MultiReader(strings.NewReader(title+"\n"+board+"\n"), stalledText{t}), FormatAuto) {
					if !slices.Equal(b, Board{1, 3, 0, 2}) {
						t.Errorf("got %v, %v", b, err)
					}
					return
				}
				t.Error("got no board")
			})
		}
	}
}

// A long line is read in fragments, and a long array in several records. No board may suffer where they part.
func TestALongLineOfBoardsReadsWhole(t *testing.T) {
	for _, board := range []string{
		`[".Q..","...Q","Q...","..Q."]`, "[(0, 1), (1, 3), (2, 0), (3, 2)]", "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]",
		"[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]", "['·♛··', '···♛', '♛···', \x1b[31m'··♛·'\x1b[m]",
	} {
		count := 2*textBuffer/len(board) + 1
		for indent := 0; indent < len(board); indent += 5 {
			text := strings.Repeat(" ", indent) + "[" + strings.Repeat(board+", ", count-1) + board + "] and no more\n"
			if got := storyOf(Reader{}, text); got != strings.Repeat("; 1 3 0 2", count)[2:] {
				t.Errorf("%q after %d spaces: got %q", board, indent, strings.ReplaceAll(got, "1 3 0 2; ", ""))
			}
		}
	}
}
