package nqueens

import (
	"encoding/binary"
	"encoding/json"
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

// These are in the shapes of judges' and solvers' files. A problem is checked by its count.
func TestReadFiles(t *testing.T) {
	table, err := os.ReadFile("testdata/files/expected.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		data, err := os.ReadFile("testdata/files/" + fields[0])
		if err != nil {
			t.Fatal(err)
		}
		for _, change := range []string{"none", "CRLF", "upper case", "no-break", "UTF-16BE"} {
			warned, text := "", strings.NewReader(harmlessTextChanges(string(data))[change])
			reader := Reader{Warn: func(*ParseError) { warned = " (warned)" }}
			var got []string
			if fields[1] == "problem" {
				var p Problem
				p, err = reader.Problem(text)
				got = append(got, fmt.Sprint(len(gather(t, Search(t.Context(), Bits{}, p)))))
			} else {
				var b Board
				for b, err = range reader.Boards(text) {
					got = append(got, string(appendColumns(nil, b)))
				}
			}
			if cause, bad := strings.CutPrefix(fields[2], "error: "); bad {
				wantTextError(t, err, ErrInvalid, cause)
			} else if got := strings.Join(got, ";") + warned; got != strings.TrimPrefix(fields[2], "none") || err != nil {
				t.Errorf("%s, %s: got %q, %v; want %q", fields[0], change, got, err, fields[2])
			}
		}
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
		"coloured":      "\x1b[2J\x1b[H" + strings.NewReplacer("\n", "\x1b(B\x1b[m\n", "1", "\x1b[1;31m1\x1b[K").Replace(text),
		"UTF-16LE":      wide(binary.LittleEndian, "\ufeffThe 👑 puzzle\n"+text),
		"UTF-16BE":      wide(binary.BigEndian, "\ufeff"+text),
	}
}

const (
	textFirst = "1 3 0 2"
	textBoth  = "1 3 0 2;2 0 3 1"
)

var readableTexts = []struct{ name, text, want string }{
	{"nothing", " \n", ""},
	{"no solutions", "Total solutions for 3-Queens: 0\n", ""},
	{"no solutions above a size", "No solutions\nn = 3", ""},
	{"no solutions in JSON", "[]", ""},
	{"no solutions in a tuple", "()", ""},
	{"n = 1", "Solution 1:\nQ\n\nTotal solutions for 1-Queens: 1\n", "0"},
	{"squares in one file", "b2 b1\nb2 b1", "1 1;1 1"},
	{"lists like ranked rows", "3 1 0 0\n3 1 0 0\n3 1 0 0", "3 1 0 0;3 1 0 0;3 1 0 0"},
	{"pairs among titles with numbers", "Solution 1 of 2:\n0 1\n1 3\n2 0\n3 2\nSteps: 12, restarts: 3", textFirst},
	{"a table and a total", "row,col\n1,2\n2,4\n3,1\n4,3\nNodes: 1,234,567", textFirst},
	{"a size like a row", "10\nFound:\n0 2 5 7 9 4 8 1 3 6", "0 2 5 7 9 4 8 1 3 6"},
	{"limited", "Solution 1:\n· ♛ · ·\n· · · ♛\n♛ · · ·\n· · ♛ ·\n\nStopped after 1 solutions for 4-Queens\n", textFirst},
	{"fundamental", ".Q..\n...Q\nQ...\n..Q.\n\nTotal fundamental solutions for 8-Queens: 12\nCount: 100\nSolving: ...", textFirst},
	{"labelled lists", "Solution 1: [1, 3, 0, 2]\nSolution 2: 2 0 3 1", textBoth},
	{"numbered lists", "#1: 1 3 0 2\n2) [2, 0, 3, 1]\n3: 1 3 0 2\n[1] 3 1 4 2", textBoth + ";" + textBoth},
	{"a comma after each number", "1,3,0,2,\n0,2,4,1,3,", textFirst + ";0 2 4 1 3"},
	{"a null beside a board", `{"error": null, "q": [[0, 1], [1, 3], [2, 0], [3, 2]], "tags": ["new"]}`, textFirst},
	{"pairs and a score", "1 2\n2 4\n3 1\n4 3\nConflicts: 0", textFirst},
	{"a title like a corner pair", "n = 4\nSolution 4\n0 1\n1 3\n2 0\n3 2", textFirst},
	{"asides", "[INFO] Board (4x4)\nSolution (1)\nSolution [1]\n(1, 3, 0, 2)", textFirst},
	{"a log", "[2024-01-15 10:30:00,123] INFO start\n[10:30]: 1 3 0 2\n[15/Jan/2024:10:30:02 +0000] [2, 0, 3, 1]", textBoth},
	{"steps", "me@host:~$ ./q 4\n[1/2] Solution\n1 3 0 2\n(2/2) found [2, 0, 3, 1]", textBoth},
	{"pairs in titles", "(4, 4) board\n1 3 0 2\nfrom (0, 0) to (3, 3)\n(0,2) (1,0) (2,3) (3,1)", textBoth},
	{"a number a line", "1\n3\n0\n2\nAnd:\n3\n1\n4\n2", textBoth},
	{"dates in words", "15 January 2024\n1 3 0 2\nJan 15, 2024 10:30", textFirst},
	{"sizes that are borne out", "n = 4\n1 3 0 2\nFound 1 for n = 4\nn = 5\n0 2 4 1 3", textFirst + ";0 2 4 1 3"},
	{"calls round pairs", ">>> solve(4, 1)\n(0,1) (1,3) (2,0) (3,2)\n>>> solve(4, 2)\n(0,2)\n(1,0)\n(2,3)\n(3,1)", textBoth},
	{"fields that go on", "Result(size: 4,\nbest: [1, 3,\n0, 2])", textFirst},
	{"a step in a comment", "# [01/92] found\n1 3 0 2", textFirst},
	{"a list that opens after a colon", "best:[\n1, 3,\n0, 2]", textFirst},
	{"lists on a line", "[2 4 1 3 ] [3 1 4 2 ]", textBoth},
	{"nested lists", "{{1,3,0,2},\n{2,0,\n3,1}};", textBoth},
	{"numpy", "array([[0., 1., 0., 0.],\n [0., 0., 0., 1.],\n [1., 0., 0., 0.],\n [0., 0., 1., 0.]])", textFirst},
	{"Prolog", "Qs = [2, 4, 1, 3] ;\nQs = [3, 1, 4, 2].", textBoth},
	{"Java", "[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]", textBoth},
	{"Go", "[[.Q.. ...Q Q... ..Q.] [..Q. Q... ...Q .Q..]]", textBoth},
	{"Python cells", "['.', 'Q', '.', '.']\n['.', '.', '.', 'Q']\n['Q', '.', '.', '.']\n['.', '.', 'Q', '.']", textFirst},
	{"indented JSON", "Output: [\n [\n  \".Q..\",\n  \"...Q\",\n  \"Q...\",\n  \"..Q.\"\n ],\n [\"Q\"],\n [\"Q\"]\n]", textFirst + ";0;0"},
	{"quoted rows", "\".Q..\",\n\"...Q\",\n\"Q...\",\n\"..Q.\"", textFirst},
	{"a stray blank line", ".Q..\n...Q\n \nQ...\n..Q.", textFirst},
	{"back to back", ".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..", textBoth},
	{"compact matrices", "0100\n0001\n1000\n0010\n0010\n1000\n0001\n0100", textBoth},
	{"zeros and queens", "0 Q 0 0\n0 0 0 0\nQ 0 0 0\n0 0 0 Q", "1 -1 0 3"},
	{"lists of zeros and ones", "0 0 0 0\n1 3 0 2\n0 1 1", "0 0 0 0;1 3 0 2;0 1 1"},
	{"ascending lists", "0 1 2 3\n1 2 3 4\n\n.Q..\n...Q\nQ...\n..Q.", "0 1 2 3;0 1 2 3;" + textFirst},
	{"digit header", "  0 1 2 3\n0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .\n  0 1 2 3", textFirst},
	{"framed matrix", "    1 2 3 4\n  +--------\n1 | 0 1 0 0\n2 | 0 0 0 1\n3 | 1 0 0 0\n4 | 0 0 1 0", textFirst},
	{"named rows", "Row 0: . Q . .\nRow 1: . . . Q\nRow 2: Q . . .\nRow 3: . . Q .", textFirst},
	{"ranks and files", " abcd\n4.Q..\n3...Q\n2Q...\n1..Q.", textFirst},
	{"Markdown", "| | 1 | 2 |\n|---|:-:|---|\n| A | | ♕ |\n| B | Q | |", "1 0"},
	{"box drawing", "┌─┬─┐\n│ │♛│\n├─┼─┤\n│♛│ │\n└─┴─┘", "1 0"},
	{"underscores", " _ _ _ _\n|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|", textFirst},
	{"emoji", "⬜️👑⬜️⬛️\n⬛⬜⬛👑\n👑⬛⬜⬛\n⬛⬜👑⬜", textFirst},
	{"dark squares", "| |Q| |#|\n|#| |#|Q|\n|Q|#| |#|\n|#| |Q| |", textFirst},
	{"stars for queens", "-*--\n---*\n*---\n--*-", textFirst},
	{"stars for squares", "*Q**\n****\nQ***\n****", "1 -1 0 -1"},
	{"dashed rules", "----\n-Q--\n---Q\nQ---\n--Q-\n----\n--Q-\nQ---\n---Q\n-Q--\n----", textBoth},
	{"an empty first row", "----\n---Q\nQ---\n--Q-\n====\n--Q-\nQ---\n---Q\n-Q--", "-1 3 0 2;2 0 3 1"},
	{"two rules", "----\n-------\n---Q\n----\n-Q--\n----", "3 -1 1 -1"},
	{"dashed rows", "----\n---Q\n----\n--Q-", "-1 3 -1 2"},
	{"pieces", "Queens: Qa2, Qb4, ♛c1, Qd3\n['a3', 'b1', 'c4', 'd2']", textBoth},
	{"part of a chessboard", "a8 e7", "0 4 -1 -1 -1 -1 -1 -1"},
	{"bare pairs", "0,1 1,3 2,0 3,2\n1,3; 4,2; 3,4; 2,1", textBoth},
	{"pairs in brackets", "[(0, 1), (1, 3), (2, 0), (3, 2)]\n(1,3) (2,1) (3,4) (4,2)\n(0,0) (1,0) (2,0) (3,0)", textBoth + ";0 0 0 0"},
	{"a pair a line", "4\n0 1\n1 3\n2 0\n3 2\n\n1 3\n2 1\n3 4\n4 2", textBoth},
	{"clingo", "clingo version 5.4.0\nSolving...\nAnswer: 1\nqueen(3,1) queen(1,2) queen(4,3) queen(2,4)\nAnswer: 2\n" +
		"q(1,3) q(2,1) q(3,4) q(4,2)\nSATISFIABLE\n\nModels       : 2\nCalls        : 1\n" +
		"Time         : 0.003s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)\nCPU Time     : 0.003s", textBoth},
	{"digits", "2413\n3142\n1234\n1302\n2", textBoth + ";0 1 2 3;" + textFirst},
	{"MiniZinc", "x = array1d(1..4, [2, 4, 1, 3]);\n----------\nx = array1d(0..3, [2, 0, 3, 1]);\n==========", textBoth},
	{"a size and a total", "4\n1 3 0 2\n2 0 3 1\n2\n", textBoth},
	{"a total like a row", "0 2 4 1 3\n10", "0 2 4 1 3"},
	{"a total like a list", "1 3 5 7 9 11 0 2 4 6 8 10\n14200", "1 3 5 7 9 11 0 2 4 6 8 10"},
	{"a list that starts like a row", "[10, 7, 5, 3, 9, 1, 2, 4, 6, 8]", "9 6 4 2 8 0 1 3 5 7"},
	{"named columns", "Q1,Q2,Q3,Q4\n2,4,1,3\n3,1,4,2", textBoth},
	{"pandas matrix", ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0", textFirst},
	{"an ellipsis", "1 3 0 2\n...\n. . . . .\n…\n2 0 3 1", textBoth},
	{"digits over a compact matrix", "1234\n0100\n0001\n1000\n0010", textFirst},
	{"ranks on both sides", "4.Q..4\n3...Q3\n2Q...2\n1..Q.1", textFirst},
	{"two lists on a line", "a = [2, 4, 1, 3], b = [3, 1, 4, 2]", textBoth},
	{"lists among numbers", "3 [1, 3, 0, 2] 0.25\n1,\"[2, 0, 3, 1]\",0.25", textBoth},
	{"pairs that start on a later row", "0,1 1,3 2,0 3,2\n4,2; 3,4; 2,1; 1,3", textBoth},
	{"pairs down that start on a later row", "0 1\n1 3\n2 0\n3 2\n\n4 2\n3 4\n2 1\n1 3", textBoth},
	{"double-spaced pairs that end in a corner", "0 1\n\n1 3\n\n2 0\n\n3 2\n\n4 4", "1 3 0 2 4"},
	{"a pair in each record", `[{"at": [0, 1]}, {"at": [1, 3]}, {"at": [2, 0]}, {"at": [3, 2]}]`, textFirst},
	{"a wrapped list and a total", "1 3 5\n0 2 4\n6", "1 3 5 0 2 4"},
	{"stray marks", "*\n1 3 0 2\n.\nPress: Q\n,Q,,\n:(", textFirst},
	{"a tuple down the page", "(\n1,\n3,\n0,\n2\n)", textFirst},
	{"FEN", "Fen: 1q2/3q/q3/2q1 b KQkq - 0 1\n3/3/3 w - - 0 1", textFirst + ";-1 -1 -1"},
}

func TestReadBoards(t *testing.T) {
	for _, c := range readableTexts {
		if got, err := readAsLists(strings.NewReader(c.text), FormatAuto); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

var unreadableTexts = []struct{ text, cause string }{
	{"1 3 0 2\nthen a3 b1 c4 d2", "line 2"},
	{"1 3 0 2\n1 3 NA 2", `line 2 is mostly a board, but "NA" is not the number of a column`},
	{"[1, 3, 0, 2]\n[1.5, 3, 0, 2]", "line 2"},
	{"b4 d3 a2 c1\nb4 dl a2 c1", "line 2"},
	{"n = 8\n0 2 4 1 3", "line 1 gives the size 8"},
	{"col,row\n2,1\n4,2\n1,3\n3,4", "other than a queen"},
	{"1 3 0 2\nqueen(1,3) queen(2,1) queen(4,2)", "line 2 starts pairs"},
	{"1 3 0 2\n2 O 3 1", "line 2"},
	{"1 3 0 2\nSolution 2: 2 O 3 1", "line 2"},
	{"1 3 0 2\n[1, None, 0, None]", "line 2"},
	{"1,,0,2", "empty field"},
	{"[, 1, 3, 0, 2]", "empty field"},
	{",2,4,1,3", "empty field"},
	{"2,4,1,3,,", "empty field"},
	{`[2,4,1,3,""]`, "empty field"},
	{"| | 2 | 4 | 1 | 3 |", "empty field"},
	{"[(0, 0, 0), (1, 3), (2, 1), (3, 4), (4, 2)]", "a bracket that is no pair"},
	{"(1, 3) (2, 1) (3, 4) (4, 2) (5, 5, 5)", "a bracket that is no pair"},
	{"[[1, 3, 0, 2], 7,\n[2, 0, 3, 1]]", `has "7" where a board`},
	{`[".Q..", "...Q", "Q..."]`, "4 wide that has 3 rows"},
	{"0 1 0\n1 0 0", "3 wide that ends after 2"},
	{"[[1, 3, 0, 2], []]", `has "[]" where a board`},
	{"[[1, 3, 0, 2], [0]]", `has "[0]" where a board`},
	{"[[1, 3, 0, 2], [\"....\"]]", "where a board"},
	{"[7, (0, 1), (1, 3), (2, 0), (3, 2)]", `has "7" where a board`},
	{"[1, 3, 0, 2] [2, 0, 3, 1)", "line 1"},
	{"[1, 3, 0, 2] 2 0 3 1", "line 1 is mostly a board"},
	{"[[1, 3, 0, 2],\n [2, 0, 3, 1],\n", "line 1 opens a [ that is never closed"},
	{"1.0e+00 3.0e+00 0.0e+00 2.0e+00", "line 1 is mostly a board"},
	{"Q4,Q3,Q2,Q1\n3,1,4,2", "line 1"},
	{"Q1,Q2,Q3,Q4\n2,NaN,1,3", "line 2"},
	{"0 1 0 0  0 0 1 0\n0 0 0 1  1 0 0 0\n1 0 0 0  0 0 0 1\n0 0 1 0  0 1 0 0", "8 wide"},
	{".Q..\n...Q\n2.\n..Q.", "line 3"},
	{"1. 1 3 0 2", "give Labelled"},
	{"1 3 0 2\n[nan nan nan nan]", "line 2"},
	{"1 3 0 2\nundefined,undefined,0,2", "line 2"},
	{"1 3 0 2\nThe best board found: 1.5 3.5 0.5 2.5", "line 2"},
	{"[[1, 3, 0, 2], null]", "line 1"},
	{"[\n[1, 3, 0, 2],\n\"timeout\"\n]", "line 3"},
	{`[[".Q..","...Q","Q...","..Q."],["error"]]`, "line 1"},
	{"2 4 6\n1 3 3", "wrapped over several lines"},
	{".Q..  ..Q.\n...Q  Q...\nQ...  ...Q\n..Q.  .Q..", "8 wide"},
	{"..Q.##..##\n##..##..Q.\nQ.##..##..\n##..Q.##..", "10 wide"},
	{"letting blocks = [[1,2],[2,4],[3,1],[4,3]]", "n is not given"},
	{"Blocked = [[1,2],[2,4],[3,1],[4,3]]", "other than a queen"},
	{"[0 1 2 ... 7 8 9]", "line 1"},
	{"[null, 3, 0, 2]", "line 1"},
	{"Qs = [2, 4, 6, 8, 3, 1, 7|...]", "line 1"},
	{"SAT\n-1 -2 3 0", "give the format dimacs"},
	{"s SATISFIABLE\nv -1 2 -3 0", "give the format dimacs"},
	{"\x00\x00\x00\x00", "zero bytes"},
	{"0 4 1 2", "both 0 and 4 appear"},
	{"1 3 0 7", "has column 7"},
	{"1 3 0 99999999999999999999", "line 1"},
	{"[(0, 1), (1, 3)]", "pairs of numbers"},
	{"0 1 0 0\n0 0 0 1\n1 0 0 0", "line 1 starts a grid 4 wide that ends after 3"},
	{"0 1 0 0\n0 0 0 1\n1 0 0\n0 0 1 0", "line 3 is shorter"},
	{"4 0 1 0 0\n3 0 0 0 1", "ends after 2"},
	{".Q.\n...Q\nQ...\n..Q.", "line 2 is longer"},
	{".Q..\n...Q.\nQ...\n..Q.", "line 2 is longer"},
	{".Q..\n....\nQ...\n..Q.\n...Q", "line 5 is one row too many"},
	{".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..", "one row too many"},
	{".Q..\n..?Q\nQ...\n..Q.", "line 2"},
	{"3 .Q.\n1 Q..\n2 ...", "line 2 has a label"},
	{" Q\n   Q\nQ\n  Q", "line 2"},
	{".X..\n....\nX...\n....", "# for a blocked square"},
	{".#\n#.", "a problem, not a board"},
	{"[\n\".Q..\",\n\"..Q\",\n\"Q...\",\n\"..Q.\"\n]", "line 3 has a row that is shorter"},
	{"[1, 3, 0, 2", "[ that is never closed"},
	{"[1, 3, 0, 2)", "[ that is never closed"},
	{"[1, [3], 0, 2]", "line 1"},
	{"d5 b4", "size is unknown"},
	{"a2 b2", "two queens"},
	{"1Q2/3Q/Q3/2K1", "FEN"},
	{"1Q2/3Q/Q3", "FEN"},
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
		{FormatFEN, "8/8/8/8/8/8/8/8\n2/2", "-1 -1 -1 -1 -1 -1 -1 -1;-1 -1", ""},
		{FormatList, "0\n-1\n1\n1 3 0 2\n92", "0;-1;1 3 0 2", ""},
		{FormatJSON, "[[],\n[\"Q\"]]", ";0", ""},
		{FormatList, "1 3 0 2\n1 3 NA 2", "", "line 2"},
		{FormatJSON, "[1, 3, 0, 2]\n[1.5, 3, 0, 2]", "", "line 2"},
		{FormatJSON, "[1 3 0 2]", "", "line 1 is mostly a board"},
		{FormatList, "2 4 1 3", "", "has column 4"},
		{FormatSVG, "<svg/>", "", "only a picture that nqueens drew"},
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
	for _, text := range []string{"[[]]", "{{}}", "((),)", "[()]"} {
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
	for text, cause := range map[endlessText]string{"1 999999\n": "pairs in one board", "\n": "lines round one board"} {
		_, err := ReadProblem(text)
		wantTextError(t, err, ErrTooLarge, cause)
	}
	for _, text := range []endlessText{".", "Q. ", "word ", "7", "[(", "| ", "a 1 ", " ", "[a 1, ", "\x1b[m", "() ", "é"} {
		endless := &io.LimitedReader{R: text, N: 4 << 20}
		_, err := readAsLists(endless, FormatAuto)
		wantTextError(t, err, ErrTooLarge, "line 1")
		if endless.N == 0 {
			t.Errorf("an endless line of %q is read for more than 4 MiB", text)
		}
	}
	_, err := ReadProblem(endlessText("1 3 0 2\n"))
	wantTextError(t, err, ErrInvalid, "line 2 starts a second board")
	if *slow {
		_, err = ReadProblem(endlessText("block(1,1).\n"))
		wantTextError(t, err, ErrTooLarge, "repeated")
	}
}

func TestAnEndlessListEndsAtTooManyNumbers(t *testing.T) {
	if !*slow {
		t.Skip("reads 64 MiB")
	}
	endless := &io.LimitedReader{R: endlessText(strings.Repeat("1 ", 512)), N: 2*maxTextList + 2*maxTextRecord}
	_, err := readAsLists(endless, FormatAuto)
	wantTextError(t, err, ErrTooLarge, "numbers in a list")
	if endless.N == 0 {
		t.Error("the list is read far past its limit")
	}
}

func TestReadLongList(t *testing.T) {
	want := make(Board, 200_000) // whose text is longer than any title may be
	if *slow {
		want = make(Board, 10_000_000)
	}
	for row := range want {
		want[row] = len(want) - 1 - row
	}
	var fen strings.Builder
	if err := WriteBoard(&fen, FormatFEN, want); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{want.String(), fen.String(), fmt.Sprintf("q = [%s];", strings.ReplaceAll(want.String(), " ", ",\n"))} {
		if got, err := ParseBoard(text); !slices.Equal(got, want) {
			t.Errorf("got %d columns, %v", len(got), err)
		}
	}
}

// isTextFault reports whether err is of a documented kind, and gives a line.
func isTextFault(err error) bool {
	var fault *ParseError
	return errors.As(err, &fault) && fault.Line > 0 && (errors.Is(err, ErrInvalid) || errors.Is(err, ErrTooLarge))
}

func TestErrorsGiveTheirLine(t *testing.T) {
	for text, want := range map[string]int{
		"Title\n.Q..\n..Q\nQ...\n..Q.": 3, "\r\n\r\n1 3 1 2": 3, "\n{\"n\": 4\n\"queens\": []}": 3,
		"num(1..4).\nblock(0,1).\n\nblock(1,1).": 2, "\n\n100000001": 3,
	} {
		var fault *ParseError
		if _, err := ParseProblem(text); !errors.As(err, &fault) || fault.Line != want {
			t.Errorf("%q: got %v, want a fault on line %d", text, err, want)
		}
	}
}

func TestReaderRefusesBadMarks(t *testing.T) {
	for _, way := range []Reader{{Queen: "|"}, {Free: "7"}, {Queen: "x", Blocked: "X"}} {
		_, err := way.Problem(strings.NewReader("8"))
		wantTextError(t, err, ErrInvalid, "a mark has one meaning")
	}
}

func TestBoardsUnmarshal(t *testing.T) {
	want := []Board{{1, 3, 0, 2}, {Empty, 0}, {}}
	var rows strings.Builder
	columns, err := json.Marshal(want)
	if err := errors.Join(err, WriteBoards(&rows, FormatJSON, slices.Values(want))); err != nil || string(columns) != "[[1,3,0,2],[-1,0],[]]" {
		t.Fatalf("marshalled %s, %v", columns, err)
	}
	for _, text := range []string{rows.String(), string(columns)} {
		var got []Board
		if err := json.Unmarshal([]byte(text), &got); err != nil || !cmp.Equal(want, got) {
			t.Errorf("%s: got %#v, %v", text, got, err)
		}
	}
	for _, text := range []string{`["QQ",".."]`, `["Q.","."]`, `["#"]`, `[0,"."]`, `"Q"`} {
		if got := (Board{7}); json.Unmarshal([]byte(text), &got) == nil || !slices.Equal(got, Board{7}) {
			t.Errorf("%s: got %#v and no error, or lost the board", text, got)
		}
	}
}

func TestJSONNullIsNeverZero(t *testing.T) {
	for text, want := range map[string]Board{"[1,3,null,2]": {1, 3, Empty, 2}, "[ null ]": {Empty}, "null": nil} {
		var got Board
		if err := json.Unmarshal([]byte(text), &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", text, diff)
		}
	}
	for _, text := range []string{`["Q.",null]`, `[null,"Q."]`} {
		if got := new(Board); json.Unmarshal([]byte(text), got) == nil {
			t.Errorf("%s: got %#v and no error", text, got)
		}
	}
	for _, square := range []string{`null`, `{"row":null,"col":1}`, `{"row":1}`} {
		var p Problem
		if err := json.Unmarshal([]byte(`{"n":4,"queens":[`+square+`]}`), &p); !errors.Is(err, ErrInvalid) {
			t.Errorf("%s: got %v, %v", square, p, err)
		}
	}
}

func TestWarnHearsOfEachKindOfDoubtOnce(t *testing.T) {
	var lines []int
	reader := Reader{Warn: func(doubt *ParseError) { lines = append(lines, doubt.Line) }}
	gather(t, reader.Boards(strings.NewReader("0,1,2,3\n1,3,0,2\n1\nAnd:\n1,3,0,2\n1\n\n0 7 0 0 2 0 0 0")))
	if diff := cmp.Diff([]int{1, 8}, lines); diff != "" {
		t.Errorf("the lines of the warnings: %s", diff)
	}
}

func TestAnswersGoOnPastWrongOnes(t *testing.T) {
	for text, want := range map[string]error{
		".Q.Q\n....\nQ...\n..Q.":   Conflict{Square{0, 1}, Square{0, 3}, Row},
		"(0,0) (1,1) (1,2) (3,3)":  Conflict{Square{1, 1}, Square{1, 2}, Row},
		"[6 4 7 3 6 2 5 1]":        Conflict{Square{0, 6}, Square{3, 3}, Antidiagonal},
		"1 3 1 2":                  Conflict{Square{0, 1}, Square{2, 1}, Column},
		"0 4 1 2":                  ErrEmptyRow,
		"[1,3,0,9]":                ErrEmptyRow,
		"[1,3,-2,0]":               ErrEmptyRow,
		"1 3 0 999999999":          ErrEmptyRow,
		"[(0, 1), (1, 3), (2, 0)]": ErrEmptyRow,
		"b4 d3 a2":                 ErrEmptyRow,
	} {
		var boards []Board
		var faults []error
		for b, err := range (Reader{}).Answers(strings.NewReader(text + "\n\n1 3 0 2")) {
			boards, faults = append(boards, b), append(faults, err)
		}
		if !cmp.Equal(boards, []Board{nil, {1, 3, 0, 2}}) || !errors.Is(faults[0], want) || faults[1] != nil {
			t.Errorf("%q: got %#v, %v; want the fault %v, and then a board", text, boards, faults, want)
		}
	}
	for _, text := range []string{"5 1 3 5 2 4", "1 2 4 1 3"} { // a size or an index, and then a solution
		for _, err := range (Reader{}).Answers(strings.NewReader(text)) {
			if !errors.As(err, new(Conflict)) || !strings.Contains(err.Error(), "may be an index or the size") {
				t.Errorf("%q: got %v", text, err)
			}
		}
	}
}

// modelOf returns the literals that a SAT solver would give for the CNF of b, with the helping variables all false.
func modelOf(b Board) []string {
	literals := make([]string, dimacsVariables(len(b)))
	for i := range literals {
		literals[i] = fmt.Sprint(-i - 1)
	}
	for row, col := range b {
		literals[row*len(b)+col] = fmt.Sprint(row*len(b) + col + 1)
	}
	return append(literals, "0")
}

func TestReadModels(t *testing.T) {
	for _, n := range []int{1, 4, 5, 8, 13, 30} {
		b, err := Construct(n)
		if err != nil {
			t.Fatal(err)
		}
		var cnf strings.Builder
		if err := WriteProblem(&cnf, FormatDIMACS, Problem{N: n}); err != nil {
			t.Fatal(err)
		}
		if header := fmt.Sprintf("p cnf %d ", dimacsVariables(n)); !strings.Contains(cnf.String(), header) {
			t.Errorf("the CNF for n = %d lacks %q", n, header)
		}
		cadical := "c\nc 12 variables, 0 conflicts\ns SATISFIABLE\n"
		for some := range slices.Chunk(modelOf(b), 20) {
			cadical += "v " + strings.Join(some, " ") + "\n"
		}
		for _, text := range []string{cadical + "c exit 10\n", "SAT\r\n" + strings.Join(modelOf(b), " ")} {
			if got := gather(t, ReadBoards(strings.NewReader(text), FormatDIMACS)); !cmp.Equal(got, []Board{b}) {
				t.Errorf("got %#v, want %#v from %.60q", got, b, text)
			}
		}
	}
	for _, c := range []struct {
		text  string
		kind  error
		cause string
	}{
		{"c hello\ns UNSATISFIABLE\n", ErrNoSolution, "unsatisfiable"},
		{"UNSAT\n", ErrNoSolution, "unsatisfiable"},
		{"s UNKNOWN\n", ErrInvalid, "gave up"},
		{"c a banner (with a bracket\nc UNKNOWN\nc exit 0", ErrInvalid, "line 2 says that the solver gave up"},
		{"SATISFIABLE\n", ErrInvalid, "no model found"},
		{"v 1 -2", ErrInvalid, "does not end with 0"},
		{"v 1 -2 3 0", ErrInvalid, "not of a CNF that nqueens wrote"},
		{"v 99999999 0", ErrTooLarge, "variables"},
	} {
		_, err := readAsLists(strings.NewReader(c.text), FormatDIMACS)
		wantTextError(t, err, c.kind, c.cause)
	}
}

func FuzzReadBoards(f *testing.F) {
	for _, c := range readableTexts {
		f.Add(c.text, uint8(FormatAuto))
	}
	for i, c := range unreadableTexts {
		f.Add(c.text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, settings uint8) {
		ended := false
		reader := Reader{Format: Format(settings&15) % (FormatDIMACS + 1), Labelled: settings&16 > 0, Header: settings&32 > 0}
		told := 0
		reader.Skip = func(line int, _ string) error {
			if line <= told {
				t.Fatalf("line %d is told of after line %d", line, told)
			}
			told = line
			return nil
		}
		if settings&64 > 0 {
			reader.Queen, reader.Free = "r", "+1"
		}
		for b, err := range reader.Boards(strings.NewReader(text)) {
			if ended {
				t.Fatal("the error was not last")
			}
			ended = err != nil
			if ended && !isTextFault(err) && !errors.Is(err, ErrNoSolution) {
				t.Fatalf("unclassed error: %v", err)
			}
			if !ended && checkWritable(b) != nil {
				t.Fatalf("read the bad board %#v", b)
			}
		}
		reader.Skip = nil
		for reading, err := range reader.Readings(strings.NewReader(text)) {
			if err == nil && (reading.N != len(reading.Board) || reading.Board == nil) {
				t.Fatalf("read %+v", reading)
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

var textBlocked = Problem{N: 4, Blocked: []Square{{0, 0}, {1, 1}, {3, 2}}}

var readableProblems = map[string]Problem{
	"#...\n.#..\n....\n..#.":       textBlocked,
	"#":                            {N: 1, Blocked: []Square{{0, 0}}},
	"##\n..":                       {N: 2, Blocked: []Square{{0, 0}, {0, 1}}},
	"XQ\n..":                       {N: 2, Queens: []Square{{0, 1}}, Blocked: []Square{{0, 0}}},
	".X#.\n...X\nX...\n..X.":       {N: 4, Queens: []Square{{0, 1}, {1, 3}, {2, 0}, {3, 2}}, Blocked: []Square{{0, 2}}},
	"*...\n.*..\n....\n..*.":       textBlocked,
	"4\n*...\n.*..\n....\n..*.\n0": textBlocked,
	"n = 8\nqueen(1,1).":           {N: 8, Queens: []Square{{0, 0}}},
	"# A comment\nsize: 8":         {N: 8},
	"%* two\nlines *%\nboard(4).":  {N: 4},
	"letting n\n= 4":               {N: 4},
	"n = 4\ninit = [[0, 1]]":       {N: 4, Queens: []Square{{0, 1}}},
	"9\n":                          {N: 9},
	"n = 1234":                     {N: 1234},
	"2413":                         Board{1, 3, 0, 2}.Problem(),
	"1000":                         {N: 1000},
	"0,1,2,3\n-1,-1,0,-1":          {N: 4, Queens: []Square{{2, 0}}},
	"0 1 2 3":                      {N: 4, Queens: []Square{{0, 0}, {1, 1}, {2, 2}, {3, 3}}},
	"board(4). block(1,1).\nblock(2,2). block(4,3).":   textBlocked,
	"n =  4\nnumdiags =  2\ndiags =  [[1, 1], [5, 0]]": {N: 4, Blocked: []Square{{0, 1}, {1, 0}, {2, 0}, {3, 1}}},
	"QQ\n..":                {N: 2, Queens: []Square{{0, 0}, {0, 1}}},
	"-1 -1 -1 3 1 -1 -1 -1": nauck,

	"init = [[3, 3], [4, 1]]\nletting n = 8":                                                      nauck,
	"blocks = [[1,1],[2,2],[4,3]]\nletting n = 4":                                                 textBlocked,
	"letting n = 8\nletting init = [[3, 3], [4, 1]]":                                              nauck,
	"language ESSENCE' 1.0\n$ Nauck, 1850\nletting init be [[3,3], $ d5\n[4,1],\n]letting n be 8": nauck,
	"letting n = 4\nletting blocks = [[1,1],[2,2],[4,3]]\nletting init = []":                      textBlocked,

	"num(1). num(2). num(3). num(4). block(1,1). block(2,2). block(4,3).":                                 textBlocked,
	"% block(3,3).\n#const n=4.\nnum(1..n). %* two\nblock(3,1). *%\nblock(1,1).block(2, 2).\nblock(4,3).": textBlocked,
	"num(2). num(1). block(1,1..2). queen(2,1).":                                                          {N: 2, Queens: []Square{{1, 0}}, Blocked: []Square{{0, 0}, {0, 1}}},

	`{"queens": [{"row": 3, "col": 3}, {"col": 1, "row": 4}], "blocked": null, "N": 8}`: nauck,
	"\ufeff{\"n\": 0}\r\n": {},
	`{"\u006e": 5}`:        {N: 5},
}

func TestParseProblem(t *testing.T) {
	for text, want := range readableProblems {
		got, err := ParseProblem(text)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

var unreadableProblems = []struct {
	text  string
	kind  error
	cause string
}{
	{"", ErrInvalid, "no board found"},
	{"XX..\n....\n....\n....", ErrInvalid, "# for a blocked square"},
	{"Q\n\nQ", ErrInvalid, "line 3 starts a second board"},
	{"letting init = [[0,0]]", ErrInvalid, "n is not given"},
	{"letting n = -1", ErrInvalid, "negative, on line 1"},
	{"letting n = 4\nletting n = 5", ErrInvalid, `line 2 defines "n" a second time`},
	{"letting n = 4\nletting rooks = [[1,0]]", ErrInvalid, "line 2: expected n, init, blocks or diags"},
	{"n = 4\ndiags = [[7,0]]", ErrInvalid, "no diagonal of the 4×4 board"},
	{"n = 4\nnumdiags = 2\ndiags = [[1,0]]", ErrInvalid, "numdiags is 2, but diags has 1"},
	{"n = 9999999\ndiags = [[9999999,0]]", ErrTooLarge, "ranges and diagonals"},
	{"n = 4\nn = 5\n0 2 4 1 3", ErrInvalid, "line 2 gives another size"},
	{"[1, -1, -1, -1], blocked: (1, 3)", ErrInvalid, "other than a queen"},
	{".Q..\n....\n....\n....\n(1, 3) is blocked", ErrInvalid, "line 5 starts pairs"},
	{"board(4). board(5).", ErrInvalid, "both 4 and 5"},
	{"n = 8;\nm = 2;\nrow = [2,5];\ncol = [3,1];", ErrInvalid, `no board found; line 2, "m = 2;"`},
	{"2\n0 4\n5 1", ErrInvalid, "line 2 starts pairs of numbers that leave rows empty"},
	{"8\n0 1\n1 3\n2 0\n3 2", ErrInvalid, "line 1 gives the size 8"},
	{"8\nA queen stands on row 3", ErrInvalid, "no board found; line 2"},
	{"letting n = 4\nletting blocks = [[0,1]]", ErrInvalid, "line 2: (0, 1) is off the board"},
	{"letting init = [\n[4,1]]\nletting n = 4", ErrInvalid, "line 2: (4, 1) is off the 4×4 board"},
	{"letting n = 4\nletting init = [[1,1],\n", ErrInvalid, `line 2: expected "[", and found the end`},
	{"letting n = 4 num(1..5).", ErrInvalid, "both 4 and 5"},
	{"num(1). num(3).", ErrInvalid, "3 comes where 2 is due"},
	{"num(0..3).", ErrInvalid, "0 comes where 1 is due"},
	{"num(4..1).", ErrInvalid, "empty"},
	{"num(1..4).\nblock(1,X) :- num(X).", ErrInvalid, "line 2: expected a whole number"},
	{"num(1..4). %* block(1,1).", ErrInvalid, "never closed"},
	{"n = 8\n0 2 4 1 3", ErrInvalid, "gives the size 8"},
	{"1 3 0 2\nn = 8", ErrInvalid, "gives the size 8"},
	{"8\nqueen(1,1).", ErrInvalid, "line 1 gives the size 8"},
	{`{"n": 4, "queens": [{"row": 0, "col": 1} {"row": 1, "col": 3}]}`, ErrInvalid, "not JSON"},
	{`{"n": 4, "queens": [], "queens": []}`, ErrInvalid, "repeated"},
	{`{"n": 4, "queens": [{"row": 4, "col": 0}]}`, ErrInvalid, "off the 4×4 board"},
	{`{}`, ErrInvalid, `"n" is missing`},
	{`{"n": null}`, ErrInvalid, "whole number"},
	{`{"n": "4"}`, ErrInvalid, "whole number"},
	{`{"n": 4.5}`, ErrInvalid, "whole number"},
	{`{"n": 4, "r\u00e9gions": 1}`, ErrInvalid, `unknown field "régions"`},
	{`{"n": 4, "n": 5}`, ErrInvalid, "repeated"},
	{"{\"n\": 4,\n\"blocks\": []}", ErrInvalid, `unknown field "blocks"`},
	{`{"n": 4, "queens": [{"row": 1}]}`, ErrInvalid, `"col" is missing`},
	{`{"n": 4, "queens": [[1, 1]]}`, ErrInvalid, "a problem is written"},
	{`{"n": 4, "queens": 1}`, ErrInvalid, "a problem is written"},
	{`{"n": 4} {"n": 5}`, ErrInvalid, "second board"},
	{`{"n": 4`, ErrInvalid, "line 1"},
	{`{"n": 1000000000}`, ErrTooLarge, "limit is 100000000"},
	{"letting n = 99999999999999999999", ErrTooLarge, "limit is 100000000"},
	{"num(1..2000000000).", ErrTooLarge, "limit is 100000000"},
	{"num(1..99999). block(1..99999,1..99999).", ErrTooLarge, "squares in ranges"},
}

func TestParseProblemRefuses(t *testing.T) {
	for _, c := range unreadableProblems {
		t.Run(c.text, func(t *testing.T) {
			_, err := ParseProblem(c.text)
			wantTextError(t, err, c.kind, c.cause)
		})
	}
}

func TestUnmarshalIsAsStrictAsReadProblem(t *testing.T) {
	for _, text := range []string{
		`{"size": 8}`, `{"n": 8, "queen": []}`, `{"n": 8, "n": 9}`, `{"n": -1}`, `[8]`,
		`{"n": 4, "blocked": [{"row": 4, "col": 0}]}`, `{"n": 4, "queens": [{"row": 1, "col": 0, "row": 2}]}`,
		`{"n": 4, "queens": [{"row": 1, "col": 0, "rank": 2}]}`,
	} {
		p := Problem{N: 7}
		if err := json.Unmarshal([]byte(text), &p); !errors.Is(err, ErrInvalid) || p.N != 7 {
			t.Errorf("%s: got %v, %v; want ErrInvalid, and the problem as it was", text, p, err)
		}
	}
}

func TestEachMarkIsItself(t *testing.T) {
	const squares = "•••••\n•■•••\n••••Q\n•••••\n•••••"
	want := Problem{N: 5, Queens: []Square{{2, 4}}, Blocked: []Square{{1, 1}}}
	if got, err := (Reader{Blocked: "■"}).Problem(strings.NewReader(squares)); !cmp.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	for text, mark := range map[string]string{squares: "■", ".Q..\n...O\n....\n....": "O", ".Q..\n...•\n....\n....": "•"} {
		var choices []Reader
		reader := Reader{Warn: func(doubt *ParseError) { choices = doubt.Choices }}
		if _, err := reader.Problem(strings.NewReader(text)); err != nil || len(choices) != 1 || choices[0].Blocked != mark {
			t.Errorf("%q: got %v, and the choices %v; want Blocked %q", text, err, choices, mark)
		}
	}
}

func TestClashingGuessIsTold(t *testing.T) {
	for format, want := range map[Format]string{FormatAuto: "read as a list that counts from 1", FormatList1: ""} {
		told := ""
		reader := Reader{Format: format, Warn: func(doubt *ParseError) { told = doubt.Error() }}
		_, err := reader.Problem(strings.NewReader("7 1 3 3 6 6 7"))
		if err != nil || !strings.Contains(told, want) || want == "" && told != "" {
			t.Errorf("%v: got %v, and was told %q; want %q", format, err, told, want)
		}
	}
}

func FuzzParseProblem(f *testing.F) {
	for text := range readableProblems {
		f.Add(text)
	}
	for _, c := range unreadableProblems {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParseProblem(text)
		if isTextFault(err) {
			return
		}
		var written strings.Builder
		if err := errors.Join(err, WriteProblem(&written, FormatJSON, p)); err != nil {
			t.Fatal(err)
		}
		if back, err := ParseProblem(written.String()); !cmp.Equal(p, back) {
			t.Fatalf("%v reads back as %v, %v", p, back, err)
		}
	})
}
