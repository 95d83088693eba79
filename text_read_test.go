package nqueens

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
)

// readAsLists returns the boards of r as "1 3 0 2;2 0 3 1", and the error that ends them.
func readAsLists(r io.Reader, f Format) (string, error) {
	var lists []string
	for b, err := range ReadBoards(r, f) {
		if err != nil {
			return strings.Join(lists, ";"), err
		}
		lists = append(lists, string(appendColumns(nil, b)))
	}
	return strings.Join(lists, ";"), nil
}

func wantTextError(t *testing.T, err, kind error, cause string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got the error %v, want %q with %q", err, kind, cause)
	}
}

func TestReadSamples(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile("testdata/boards/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	for _, line := range strings.Split(strings.TrimSpace(read("expected.tsv")), "\n")[1:] {
		name, want, _ := strings.Cut(line, "\t")
		text := read(name)
		t.Run(name, func(t *testing.T) {
			if cause, bad := strings.CutPrefix(want, "error: "); bad {
				_, err := ParseBoard(text)
				wantTextError(t, err, ErrInvalid, cause)
				return
			}
			for change, text := range harmlessTextChanges(text) {
				if got, err := readAsLists(iotest.OneByteReader(strings.NewReader(text)), FormatAuto); got != want || err != nil {
					t.Errorf("%s: got %q, %v; want %q", change, got, err, want)
				}
			}
		})
	}
}

func harmlessTextChanges(text string) map[string]string {
	if strings.Contains(text, "\x00") {
		return map[string]string{"none": text}
	}
	wide := func(order binary.AppendByteOrder, s string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune(s)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	return map[string]string{
		"none":          text,
		"CRLF":          strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":            strings.ReplaceAll(text, "\n", "\r"),
		"upper case":    strings.ToUpper(text),
		"stray space":   "\n \t" + strings.ReplaceAll(text, "\n", " \t\n  "),
		"double spaced": strings.ReplaceAll(text, "\n", "\n\n"),
		"no-break":      strings.ReplaceAll(text, " ", "\u00a0"),
		"fenced":        "# 8 queens, 2024-01-15 10:30:00\n```text\n" + text + "\n```\nFound in 0.02 s (876 nodes)\n",
		"UTF-16LE":      wide(binary.LittleEndian, "\ufeffThe 👑 puzzle\n"+text),
		"UTF-16BE":      wide(binary.BigEndian, " "+text),
	}
}

const (
	textFirst = "1 3 0 2"
	textBoth  = "1 3 0 2;2 0 3 1"
)

var readableTexts = []struct{ name, text, want string }{
	{"nothing", " \n", ""},
	{"no solutions", "Total solutions for 3-Queens: 0\n", ""},
	{"no solutions in JSON", "[]", ""},
	{"n = 1", "Solution 1:\nQ\n\nTotal solutions for 1-Queens: 1\n", "0"},
	{"1×1 lists", "0\n1\n[0]\n-1", "0;0;0;-1"},
	{"limited", "Solution 1:\n· ♛ · ·\n· · · ♛\n♛ · · ·\n· · ♛ ·\n\nStopped after 1 solutions for 4-Queens\n", textFirst},
	{"fundamental", ".Q..\n...Q\nQ...\n..Q.\n\nTotal fundamental solutions for 8-Queens: 12\nCount: 100\nSolving: ...", textFirst},
	{"labelled lists", "Solution 1: [1, 3, 0, 2]\nSolution 2: 2 0 3 1", textBoth},
	{"numbered lists", "1. 1 3 0 2\n2) [2, 0, 3, 1]\n3: 1 3 0 2\n[1] 3 1 4 2", textBoth + ";" + textBoth},
	{"wordless titles", "n = 4\n1.\n1 3 0 2\n--- 2 ---\n2 0 3 1", textBoth},
	{"asides", "[INFO] Board (4x4)\nSolution (1)\nSolution [1]\n(1, 3, 0, 2)", textFirst},
	{"lists on a line", "[2 4 1 3 ] [3 1 4 2 ]", textBoth},
	{"nested lists", "{{1,3,0,2},\n{2,0,\n3,1}};", textBoth},
	{"numpy", "array([[0., 1., 0., 0.],\n [0., 0., 0., 1.],\n [1., 0., 0., 0.],\n [0., 0., 1., 0.]])", textFirst},
	{"numpy's savetxt", "1.0e+00 3.0e+00 0.0e+00 2.0e+00\nNodes: 14,200", textFirst},
	{"Prolog", "Qs = [2, 4, 1, 3] ;\nQs = [3, 1, 4, 2].", textBoth},
	{"Java", "[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]", textBoth},
	{"Go", "[[.Q.. ...Q Q... ..Q.] [..Q. Q... ...Q .Q..]]", textBoth},
	{"Python cells", "['.', 'Q', '.', '.']\n['.', '.', '.', 'Q']\n['Q', '.', '.', '.']\n['.', '.', 'Q', '.']", textFirst},
	{"indented JSON", "Output: [\n [\n  \".Q..\",\n  \"...Q\",\n  \"Q...\",\n  \"..Q.\"\n ],\n [\"Q\"],\n [\"Q\"]\n]", textFirst + ";0;0"},
	{"quoted rows", "\".Q..\",\n\"...Q\",\n\"Q...\",\n\"..Q.\"", textFirst},
	{"bracketed cells", "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]", textFirst},
	{"back to back", ".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..", textBoth},
	{"compact matrices", "0100\n0001\n1000\n0010\n0010\n1000\n0001\n0100", textBoth},
	{"zeros and queens", "0 Q 0 0\n0 0 0 0\nQ 0 0 0\n0 0 0 Q", "1 -1 0 3"},
	{"lists of zeros and ones", "0 0 0 0\n1 3 0 2\n0 1 1\n1 0 1", "0 0 0 0;1 3 0 2;0 1 1;1 0 1"},
	{"ascending lists", "0 1 2 3\n1 2 3 4\n\n.Q..\n...Q\nQ...\n..Q.", "0 1 2 3;0 1 2 3;" + textFirst},
	{"digit header", "  0 1 2 3\n0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .\n  0 1 2 3", textFirst},
	{"framed matrix", "    1 2 3 4\n  +--------\n1 | 0 1 0 0\n2 | 0 0 0 1\n3 | 1 0 0 0\n4 | 0 0 1 0", textFirst},
	{"named rows", "Row 0: . Q . .\nRow 1: . . . Q\nRow 2: Q . . .\nRow 3: . . Q .", textFirst},
	{"ranks on both sides", " abcd\n4.Q..4\n3...Q3\n2Q...2\n1..Q.1", textFirst},
	{"ranks on the right", "+---+---+\n|   | Q | 2\n+---+---+\n|   |   | 1\n+---+---+\n  a   b\nKey: 8F8F01D4562F59FB", "1 -1"},
	{"Markdown", "| | 1 | 2 |\n|---|:-:|---|\n| **A** | | ♕ |\n| **B** | Q | |", "1 0"},
	{"blank Markdown header", "| | | |\n|-|-|-|\n| |Q| |\n| | | |\n|Q| | |", "1 -1 0"},
	{"box drawing", "┌─┬─┐\n│ │♛│\n├─┼─┤\n│♛│ │\n└─┴─┘", "1 0"},
	{"underscores", " _ _ _ _\n|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|", textFirst},
	{"emoji", "⬜️👑⬜️⬛️\n⬛⬜⬛👑\n👑⬛⬜⬛\n⬛⬜👑⬜", textFirst},
	{"dark squares", "| |Q| |#|\n|#| |#|Q|\n|Q|#| |#|\n|#| |Q| |", textFirst},
	{"stars for queens", "-*--\n---*\n*---\n--*-", textFirst},
	{"stars for squares", "*Q**\n****\nQ***\n****", "1 -1 0 -1"},
	{"dashed rules", "----\n-Q--\n---Q\nQ---\n--Q-\n----\n--Q-\nQ---\n---Q\n-Q--\n----", textBoth},
	{"dashed rows", "----\n---Q\n----\n--Q-", "-1 3 -1 2"},
	{"pieces", "Queens: Qa2, Qb4, ♛c1, Qd3\n['a3', 'b1', 'c4', 'd2']", textBoth},
	{"part of a chessboard", "a8 e7", "0 4 -1 -1 -1 -1 -1 -1"},
	{"FEN", "Fen: 1q2/3q/q3/2q1 b KQkq - 0 1\n3/3/3", textFirst + ";-1 -1 -1"},
}

func TestReadBoards(t *testing.T) {
	for _, c := range readableTexts {
		if got, err := readAsLists(strings.NewReader(c.text), FormatAuto); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

var unreadableTexts = []struct{ text, cause string }{
	{"Hello, world", "line 1 onward: no board found"},
	{"Queen 1: (0, 1)\nQueen 2: (1, 3)", "no board found"},
	{"1 3 0 2\nThe next is 2 0 3 1", "line 2"},
	{"1 3 0 2\n2 0 3 1 is valid", "line 2"},
	{"1 3 0 2\nthen a3 b1 c4 d2", "line 2"},
	{"1 3 0 2\nSolution: 2-0-3-1", "line 2"},
	{"1 3 0 2\nSolution: 3142", "line 2"},
	{"1 3 0 2\nqueen(1,3) queen(2,1) queen(3,4) queen(4,2)", "line 2"},
	{"1 3 0 2\nEEQE\nQEEE\nEEEQ\nEQEE", "line 2"},
	{"1 3 0 2\n[False, True, False, False]", "line 2"},
	{"1 3 0 2\n2 O 3 1", "line 2"},
	{"1 3 0 2\n.Q.. first row", "line 2"},
	{"1 3 0 2\nSolution 2: 2 O 3 1", "line 2"},
	{"1 3 0 2\n[1, None, 0, None]", "line 2"},
	{"1,,0,2", "line 1"},
	{"4\n1 3 0 2", "lone number 4"},
	{`{"n": 4, "solution": [1, 3, 0, 2]}`, "JSON object"},
	{"| Q     |\n\n|   Q   |", "line 1"},
	{"####\n#.Q#\n#Q.#\n####", "may be a frame"},
	{"\x00\x00\x00\x00", "neither UTF-8 nor UTF-16"},
	{"0 4 1 2", "both 0 and 4 appear"},
	{"1 3 0 7", "has column 7"},
	{"1 3 0 99999999999999999999", "line 1"},
	{"[(0, 1), (1, 3), (2, 0), (3, 2)]", "pair of numbers"},
	{"{0: 1, 1: 3, 2: 0, 3: 2}", "line 1"},
	{"0 1 0 0\n0 0 0 1\n1 0 0 0", "line 1 starts a grid 4 wide that ends after 3"},
	{"0 1 0 0\n0 0 0 1\n1 0 0\n0 0 1 0", "line 3 is shorter"},
	{"0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n0 0 1 0", "line 5"},
	{"[0 1 0 0; 0 0 0 1; 1 0 0 0; 0 0 1 0]", "line 1"},
	{"4 0 1 0 0\n3 0 0 0 1\n2 1 0 0 0\n1 0 0 1 0", "matrix with a label"},
	{".Q.\n...Q\nQ...\n..Q.", "line 1 is shorter"},
	{".Q..\n...Q.\nQ...\n..Q.", "line 2 is longer"},
	{".Q..\n....\nQ...\n..Q.\n...Q", "line 5 is one row too many"},
	{".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..", "one row too many"},
	{".Q..\n..?Q\nQ...\n..Q.", "line 2"},
	{"3 .Q.\n1 Q..\n2 ...", "line 2 has the label"},
	{" Q\n   Q\nQ\n  Q", "line 2"},
	{",Q,,\n,,,\nQ,,,\n,,,", "line 1"},
	{"[0][1][0][0]", "line 1"},
	{".X..\n....\nX...\n....", "# for a blocked square"},
	{".#\n#.", "a problem, not a board"},
	{"[\n\".Q..\",\n\"..Q\",\n\"Q...\",\n\"..Q.\"\n]", "line 3 is shorter"},
	{"[1, 3, 0, 2", "without a closing ]"},
	{"[1, 3, 0, 2)", "closes nothing"},
	{"[1, [3], 0, 2]", "before a list"},
	{"[[1, 3, 0, 2], 5]", "outside its lists"},
	{"d5 b4", "size is unknown"},
	{"a0 b1", "rank 0"},
	{"a2 b2", "two queens"},
	{"1Q2/3Q/Q3/2K1", "not a queen"},
	{"1Q2/3Q/Q3", "3 ranks"},
	{"\xff\xfeQ\x00\n", "half a character"},
}

func TestReadBoardsRefuses(t *testing.T) {
	for _, c := range unreadableTexts {
		t.Run(c.text, func(t *testing.T) {
			_, err := readAsLists(strings.NewReader(c.text), FormatAuto)
			wantTextError(t, err, ErrInvalid, c.cause)
		})
	}
}

func TestGivenFormatSettlesReading(t *testing.T) {
	for _, c := range []struct {
		format            Format
		text, want, cause string
	}{
		{FormatList, "1 3 1 2\n0 1\n1 0", "1 3 1 2;0 1;1 0", ""},
		{FormatList1, "1 3 1 2\n0 4 1 2", "0 2 0 1;-1 3 0 1", ""},
		{FormatGrid, "0", "-1", ""},
		{FormatAlgebraic, "b3", "1 -1 -1", ""},
		{FormatList, "2 4 1 3", "", "has column 4"},
		{FormatList, "Q", "", "looks like the format grid, not list"},
		{FormatSpaced, "1 3 0 2", "", "looks like the format list"},
		{FormatJSON, "a1", "", "looks like the format algebraic"},
		{FormatSVG, "", "", "not read"},
		{-1, "", "", "unknown format"},
	} {
		got, err := readAsLists(strings.NewReader(c.text), c.format)
		if c.cause != "" {
			wantTextError(t, err, ErrInvalid, c.cause)
		} else if got != c.want || err != nil {
			t.Errorf("%q as %v: got %q, %v; want %q", c.text, c.format, got, err, c.want)
		}
	}
}

func TestParseBoardWantsOne(t *testing.T) {
	_, err := ParseBoard("1 3 0 2\n\n2 0 3 1")
	wantTextError(t, err, ErrInvalid, "line 3 starts a second board")
	for _, text := range []string{"[[]]", "Solution 1:\n\n\nTotal solutions for 0-Queens: 1\n"} {
		if b, err := ParseBoard(text); b == nil || len(b) > 0 {
			t.Errorf("%q: got %#v, %v; want the empty board", text, b, err)
		}
	}
}

// An endlessText repeats itself.
type endlessText string

func (text endlessText) Read(p []byte) (int, error) { return copy(p, text), nil }

func TestReadBoardsIsLazy(t *testing.T) {
	for _, text := range []endlessText{"1 3 0 2\n", ".Q..\n...Q\nQ...\n..Q.\n", "[2, 4, 1, 3],\n"} {
		var got []Board
		for b, err := range ReadBoards(text, FormatAuto) {
			if got = append(got, b); err != nil || len(got) == 3 {
				break
			}
		}
		if diff := cmp.Diff(slices.Repeat([]Board{{1, 3, 0, 2}}, 3), got); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestReadErrorLeavesNoHalfBoard(t *testing.T) {
	broken := errors.New("broken")
	got, err := readAsLists(io.MultiReader(strings.NewReader("1 3 0 2\n2 0 1"), iotest.ErrReader(broken)), FormatAuto)
	if got != textFirst || err != broken {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestReadLimits(t *testing.T) {
	for _, text := range []string{"a99999999", strings.Repeat("[", 9), strings.Repeat(".", maxTextGrid+1), strings.Repeat(". ", 9*maxTextGrid)} {
		_, err := ParseBoard(text)
		wantTextError(t, err, ErrTooLarge, "line 1")
	}
	_, err := ParseBoard(strings.Repeat("|", 17*maxTextGrid))
	wantTextError(t, err, ErrInvalid, "no board found")
	err = scanTextLines(endlessText("1 "), 1000, func(int, string) error { return nil })
	wantTextError(t, err, ErrTooLarge, "1000 bytes")
}

func TestReadLongList(t *testing.T) {
	want := make(Board, 100_000)
	if *slow {
		want = make(Board, 10_000_000)
	}
	for row := range want {
		want[row] = len(want) - 1 - row
	}
	for _, text := range []string{want.String(), fmt.Sprintf("q = [%s];", strings.ReplaceAll(want.String(), " ", ",\n"))} {
		if got, err := ParseBoard(text); !slices.Equal(got, want) {
			t.Errorf("got %d columns, %v", len(got), err)
		}
	}
}

func FuzzReadBoards(f *testing.F) {
	for _, c := range readableTexts {
		f.Add(c.text, uint8(FormatAuto))
	}
	for i, c := range unreadableTexts {
		f.Add(c.text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, format uint8) {
		ended := false
		for b, err := range ReadBoards(strings.NewReader(text), Format(format)%FormatSVG) {
			if ended {
				t.Fatal("the error was not last")
			}
			if ended = err != nil; ended && !errors.Is(err, ErrInvalid) && !errors.Is(err, ErrTooLarge) {
				t.Fatalf("unclassed error: %v", err)
			}
			if !ended && checkWritable(b) != nil {
				t.Fatalf("read the bad board %#v", b)
			}
		}
	})
}

func TestAnIndexIsNotReadAsAColumn(t *testing.T) {
	for _, text := range []string{"3;1 3 0 2", "4,1 3 0 2", "4, 1 3 0 2", "3;1,3,0,2"} {
		if b, err := ParseBoard(text); !errors.Is(err, ErrInvalid) {
			t.Errorf("%q: got %v, %v; want ErrInvalid", text, []int(b), err)
		}
	}
}
