package nqueens

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A textShape prints a board as some program does. Its fewest is the smallest n whose text can mean nothing else.
type textShape struct {
	name   string
	fewest int
	print  func(b []int) string
}

// eachQueen prints the row and the column of each queen, counting from base, with between after all but the last.
func eachQueen(b []int, base int, format, between string) string {
	items := make([]string, len(b))
	for row, col := range b {
		items[row] = fmt.Sprintf(format, row+base, col+base)
	}
	return strings.Join(items, between)
}

func queensShape(name string, fewest, base int, before, format, between, after string) textShape {
	return textShape{name, fewest, func(b []int) string {
		sized := strings.NewReplacer("$n", fmt.Sprint(len(b)))
		return sized.Replace(before) + eachQueen(b, base, format, between) + sized.Replace(after)
	}}
}

func eachCell(b []int, row int, queen, free, between string) string {
	cells := slices.Repeat([]string{free}, len(b))
	cells[b[row]] = queen
	return strings.Join(cells, between)
}

// gridShape prints each row by a format that takes its cells, its index from 0 and from 1, and its rank.
func gridShape(name string, fewest int, header func(b []int) string, queen, free, gap, format, between, after string) textShape {
	return textShape{name, fewest, func(b []int) string {
		rows := make([]string, len(b))
		for row := range b {
			rows[row] = fmt.Sprintf(format, eachCell(b, row, queen, free, gap), row, row+1, len(b)-row)
		}
		return header(b) + strings.Join(rows, between) + after
	}}
}

func fixedHeader(text string) func([]int) string {
	return func(b []int) string { return strings.ReplaceAll(text, "$n", fmt.Sprint(len(b))) }
}

func countingHeader(before string, base int, format, between string) func([]int) string {
	return func(b []int) string { return before + eachQueen(b, base, format, between) + "\n" }
}

var textShapes = []textShape{
	queensShape("spaces", 1, 0, "", "%[2]d", " ", " \n"),
	queensShape("CSV", 1, 1, "", "%[2]d", ",", "\r\n"),
	queensShape("quoted CSV", 1, 1, "", `"%[2]d"`, ";", "\n"),
	queensShape("padded", 3, 0, "", "%03[2]d", "\t", "\n"),
	queensShape("boxed list", 3, 1, "| ", "%[2]d", " | ", " |\n"),
	queensShape("Python list", 1, 0, "[", "%[2]d", ", ", "]\n"),
	queensShape("Python tuple", 3, 0, "(", "%[2]d", ", ", ")\n"),
	queensShape("Python strings", 1, 0, "[", "'%[2]d'", ", ", "]\n"),
	queensShape("Python list and score", 3, 0, "([", "%[2]d", ", ", "], 28)\n"),
	queensShape("dataclass", 3, 0, "Result(q=[", "%[2]d", ", ", "], status='ok')\n"),
	queensShape("log", 3, 0, "2024-01-15 10:30:00,123 [INFO] solver: n=$n found [", "%[2]d", ", ", "] in 0.3s\n"),
	queensShape("bullet", 1, 0, "- [", "%[2]d", ", ", "]\n"),
	queensShape("NumPy", 1, 0, "[", "%2[2]d", " ", "]\n"),
	queensShape("NumPy repr", 3, 0, "array([", "%[2]d", ",\n       ", "], shape=($n,), dtype=int32)\n"),
	queensShape("NumPy floats", 2, 0, "[", "%[2]d.", " ", "]\n"),
	queensShape("NumPy scalars", 3, 0, "[", "np.int64(%[2]d)", ", ", "]\n"),
	queensShape("NumPy argwhere", 3, 0, "[", "[%2d %2d]", "\n ", "]\n"),
	queensShape("NumPy scalar pairs", 3, 0, "[", "(np.int64(%d), np.int64(%d))", ", ", "]\n"),
	queensShape("pandas Series", 3, 0, "", "%-4d %d", "\n", "\nName: col, dtype: int64\n"),
	queensShape("CSV pairs", 3, 1, "row,col\n", "%d,%d", "\n", "\n"),
	queensShape("Julia typed", 3, 1, "Int32[", "%[2]d", ", ", "]\n"),
	queensShape("Julia indices", 3, 1, "CartesianIndex{2}[", "CartesianIndex(%d, %d)", ", ", "]\n"),
	queensShape("C initialiser", 3, 0, "int q[$n] = {", "%[2]d", ", ", "};\n"),
	queensShape("Go structs", 3, 0, "[", "{%d %d}", " ", "]\n"),
	queensShape("Rust pretty", 3, 0, "Some(\n    [\n", "        %[2]d,", "\n", "\n    ],\n)\n"),
	queensShape("Rust struct", 3, 0, "Board { n: $n, queens: [", "%[2]d", ", ", "] }\n"),
	queensShape("Rust options", 3, 0, "[", "Some(%[2]d)", ", ", "]\n"),
	queensShape("Haskell", 3, 1, "Just [", "%[2]d", ",", "]\n"),
	queensShape("OCaml", 3, 0, "- : int array = [|", "%[2]d", "; ", "|]\n"),
	queensShape("facts", 1, 1, "", "queen(%d,%d).", "\n", "\n"),
	queensShape("clingo", 1, 1, "clingo version 5.6.2\nReading from q.lp\nSolving...\nAnswer: 1 (Time: 0.002s)\n",
		"queen(%d,%d)", " ", "\nSATISFIABLE\n\nModels       : 1+\nCalls        : 1\n"),
	queensShape("DLV", 1, 1, "{", "q(%d,%d)", ", ", "}\n"),
	queensShape("MiniZinc", 3, 1, "q = array1d(1..$n, [", "%[2]d", ", ", "]);\n----------\n==========\n"),
	queensShape("JSON field", 3, 1, "{\n  \"n\": $n,\n  \"q\": [\n", "    %[2]d", ",\n", "\n  ],\n  \"errors\": [],\n  \"ok\": true\n}\n"),
	queensShape("JSON squares", 1, 0, `{"n":$n,"queens":[`, `{"row":%d,"col":%d}`, ",", "]}\n"),
	queensShape("JSON pairs", 3, 0, "[", "[%d, %d]", ", ", "]\n"),
	queensShape("tuples", 1, 0, "[", "(%d, %d)", ", ", "]\n"),
	queensShape("tuples in a row", 2, 1, "", "(%d, %d)", " ", "\n"),
	queensShape("tuples down", 2, 1, "", "(%d, %d)", "\n", "\n"),
	queensShape("labelled tuples", 3, 1, "", "Queen %[1]d: (%[1]d, %[2]d)", "\n", "\n"),

	gridShape("dots", 1, fixedHeader(""), "Q", ".", "", "%[1]s", "\n", "\n"),
	gridShape("dashes", 1, fixedHeader("Solution #1\n"), "Q", "-", " ", "%[1]s ", "\n", "\n"),
	gridShape("ranks", 2, fixedHeader(""), "♛", "·", " ", "%2[4]d %[1]s", "\n", "\n"),
	gridShape("boxes", 1, fixedHeader("+---+\n"), "Q", " ", " | ", "| %[1]s |", "\n+---+\n", "\n+---+\n"),
	gridShape("ranks on both sides", 2, fixedHeader(""), "Q", " ", " | ", "%[4]d | %[1]s | %[4]d", "\n", "\n"),
	gridShape("bracketed cells", 2, fixedHeader(""), "[Q]", "[ ]", "", "%[1]s", "\n", "\n"),
	gridShape("bits", 2, fixedHeader(""), "1", "0", "", "%[1]s", "\n", "\n"),
	gridShape("matrix", 2, fixedHeader("$n\n"), "1", "0", " ", "%[1]s", "\n", "\n"),
	gridShape("matrix with ranks", 3, fixedHeader(""), "1", "0", " ", "%[4]d %[1]s", "\n", "\n"),
	gridShape("LeetCode", 1, fixedHeader("Output: [["), "Q", ".", "", `"%[1]s"`, ",", "]]\n"),
	gridShape("Java strings", 1, fixedHeader("[["), "Q", ".", "", "%[1]s", ", ", "]]\n"),
	gridShape("Java booleans", 2, fixedHeader("["), "true", "false", ", ", "[%[1]s]", ", ", "]\n"),
	gridShape("Python cells", 1, fixedHeader(""), "'Q'", "'.'", ", ", "[%[1]s]", "\n", "\n"),
	gridShape("NumPy matrix", 2, fixedHeader("["), "1.", "0.", " ", "[%[1]s]", "\n ", "]\n"),
	gridShape("NumPy booleans", 2, fixedHeader("["), " True", "False", " ", "[%[1]s]", "\n ", "]\n"),
	gridShape("JSON matrix", 2, fixedHeader(`{"board": [`), "1", "0", ",\n", "[\n%[1]s\n]", ",\n", `], "steps": 8}`),
	gridShape("pandas matrix", 3, countingHeader("   ", 0, "%[1]d", "  "), "1", "0", "  ", "%-4[2]d%[1]s", "\n", "\n"),
	gridShape("pandas marks", 3, countingHeader("   ", 0, "%[1]d", "  "), "Q", ".", "  ", "%-4[2]d%[1]s", "\n", "\n"),
	gridShape("pandas booleans", 3, countingHeader("   ", 0, "%[1]d", "  "), "True", "False", "  ", "%-4[2]d%[1]s", "\n", "\n"),
	gridShape("pandas CSV", 3, countingHeader(",", 0, "%[1]d", ","), "1", "0", ",", "%[2]d,%[1]s", "\n", "\n"),
	gridShape("Markdown", 3, countingHeader("| | ", 0, "%[1]d |", " "), "1", "0", " | ", "| %[2]d | %[1]s |", "\n", "\n"),
	gridShape("Julia matrix", 2, fixedHeader("$n×$n Matrix{Int64}:\n"), "1", "0", "  ", " %[1]s", "\n", "\n"),
}

// oddShapes need not be read, but must not be misread.
var oddShapes = []textShape{
	queensShape("Python dict", 2, 0, "{", "%d: %d", ", ", "}\n"),
	queensShape("Julia Dict", 3, 1, "Dict(", "%d => %d", ", ", ")\n"),
	queensShape("Java map", 3, 0, "{", "%d=%d", ", ", "}\n"),
	queensShape("Prolog pairs", 3, 1, "S = [", "%d/%d", ", ", "].\n"),
	queensShape("MiniZinc indexed", 3, 1, "q = [", "%d: %d", ", ", "];\n----------\n"),
	queensShape("dashed pairs", 2, 0, "", "%d-%d", ", ", ", .\n"),
	queensShape("Julia vector", 3, 1, "$n-element Vector{Int64}:\n", " %[2]d", "\n", "\n"),
	queensShape("NumPy column", 3, 0, "[", "[%[2]d]", "\n ", "]\n"),
	queensShape("Python dict of names", 3, 1, "{", "'Q%d': %d", ", ", "}\n"),
	queensShape("among fields", 3, 1, "Best = [", "%[2]d", ", ", "], Score = 6, Times = [0.5, 912, 700]\n"),
	queensShape("YAML", 3, 1, "queens:\n", "  - %[2]d", "\n", "\n"),
	queensShape("pandas pairs", 3, 0, "   row  col\n", "%[1]d    %[1]d    %[2]d", "\n", "\n"),
	queensShape("CSV pairs turned", 3, 1, "col,row\n", "%[2]d,%[1]d", "\n", "\n"),
	queensShape("R dput", 3, 1, "c(", "%[2]dL", ", ", ")\n"),
	queensShape("R list", 1, 1, "[[1]]\n[1] ", "%[2]d", " ", "\n\n"),
	queensShape("MATLAB pairs", 3, 1, "[", "%d %d", ";", "]\n"),
	queensShape("Java points", 4, 0, "[", "java.awt.Point[x=%d,y=%d]", ", ", "]\n"),
	queensShape("Rust structs", 1, 0, "[", "Queen { row: %d, col: %d }", ", ", "]\n"),
	queensShape("Haskell array", 3, 1, "array (1,$n) [", "(%d,%d)", ",", "]\n"),
	queensShape("Lisp", 3, 1, "(", "(%d . %d)", " ", ")\n"),
	queensShape("Prolog", 3, 1, "?- queens($n, Qs).\nQs = [", "%[2]d", ", ", "] ;\nfalse.\n"),
	queensShape("JSON sorted keys", 1, 0, "[", `{"col": %[2]d, "row": %[1]d}`, ", ", "]\n"),
	queensShape("arrows", 3, 0, "", "%d -> %d", "\n", "\n"),
	queensShape("sentences", 1, 1, "", "Row %d: column %d", "\n", "\n"),
	queensShape("long sentences", 1, 1, "", "Queen %[1]d is at row %[1]d, column %[2]d.", "\n", "\n"),
	queensShape("variables", 3, 1, "[", "Q_%d = %d", ",\n ", "]\n"),
	queensShape("variables down", 3, 0, "", "q[%d] = %d", "\n", "\n"),
	queensShape("variables in a row", 3, 1, "", "x%d=%d", " ", "\n"),
	gridShape("R characters", 2, countingHeader("  ", 1, "[,%[1]d]", " "), `"Q"`, `"."`, " ", "[%[3]d,] %[1]s", "\n", "\n"),
	gridShape("R logicals", 2, countingHeader("  ", 1, "[,%[1]d]", " "), "TRUE", "FALSE", " ", "[%[3]d,] %[1]s", "\n", "\n"),
	gridShape("Julia literal", 2, fixedHeader("Bool["), "1", "0", " ", "%[1]s", "; ", "]\n"),
	gridShape("MiniZinc matrix", 2, fixedHeader("q = \n[| "), "true", "false", ", ", "%[1]s", "\n | ", "\n |];\n"),
	gridShape("MiniZinc flat", 3, fixedHeader("q = array2d(1..$n, 1..$n, ["), "1", "0", ", ", "%[1]s", ", ", "]);\n"),
	gridShape("R CSV", 2, countingHeader(`"",`, 1, `"V%[1]d"`, ","), "1", "0", ",", `"%[3]d",%[1]s`, "\n", "\n"),
}

// someBoard returns a solution if one is wanted and n has any, and otherwise a queen in each row and column.
func someBoard(t testing.TB, r *rand.Rand, n int, solved bool) Board {
	for !solved || n == 2 || n == 3 {
		b := r.Perm(n)
		if n < 3 || !slices.IsSorted(b) { // which counts up, as a header does
			return b
		}
	}
	b, err := Random(t.Context(), n, r)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestEveryShapeReadsBackAtEverySize(t *testing.T) {
	r := rand.New(rand.NewPCG(24, 1))
	var boards []Board
	for n := 1; n <= 112; n++ {
		if n <= 30 || n == 101 || n == 112 {
			boards = append(boards, someBoard(t, r, n, true), someBoard(t, r, n, false))
		}
	}
	for _, s := range textShapes {
		for _, b := range boards {
			if len(b) < s.fewest {
				continue
			}
			text, want := s.print(b), string(appendColumns(nil, b))
			if len(b) <= 12 && len(b) > 3 { // two in one text must not run together
				text, want = text+"\n"+text, want+";"+want
			}
			if got, err := readAsLists(strings.NewReader(text), FormatAuto); got != want || err != nil {
				t.Errorf("%s, n = %d: got %.60q, %v; want %.60q from %.150q", s.name, len(b), got, err, want, text)
				break
			}
		}
	}
}

// A board with two queens in one column must get that verdict in every shape, and never pass for another board.
func TestEveryShapeOfAWrongAnswerIsNoSolution(t *testing.T) {
	r := rand.New(rand.NewPCG(24, 2))
	for _, s := range textShapes {
		for n := 5; n <= 30; n++ {
			b := someBoard(t, r, n, true)
			row := r.IntN(n)
			b[row] = b[(row+1)%n]
			answers := 0
			for got, err := range (Reader{}).Answers(strings.NewReader(s.print(b))) {
				answers++
				if err == nil && !slices.Equal(got, b) || isTextFault(err) || answers > 1 {
					t.Errorf("%s: %v reads as %v, %v", s.name, []int(b), []int(got), err)
					n = 30
					break
				}
			}
		}
	}
}

// passesCheck reports whether a text is all solutions, with no warning, and returns them.
func passesCheck(text string, f Format) (solutions []Board, passes bool) {
	passes = true
	reader := Reader{Format: f, Warn: func(*ParseError) { passes = false }}
	for b, err := range reader.Boards(strings.NewReader(text)) {
		if err != nil || b.Validate() != nil {
			return nil, false
		}
		solutions = append(solutions, b)
	}
	return solutions, passes
}

func TestOddShapesAreReadRightOrFail(t *testing.T) {
	r := rand.New(rand.NewPCG(24, 3))
	for _, s := range oddShapes {
		for n := 4; n <= 12; n++ {
			b := someBoard(t, r, n, true)
			if got, passes := passesCheck(s.print(b), FormatAuto); passes && got != nil && (len(got) != 1 || !slices.Equal(got[0], b)) {
				t.Errorf("%s: %v passes as %#v", s.name, []int(b), got)
			}
		}
	}
}

// Each of these has no token but those of its board, so none can be spoiled without harm.
var bareShapes = []textShape{
	queensShape("spaces", 4, 0, "", "%[2]d", " ", "\n"),
	queensShape("CSV", 4, 1, "", "%[2]d", ",", "\n"),
	queensShape("brackets", 4, 0, "[", "%[2]d", ", ", "]\n"),
	queensShape("a label", 4, 1, "Best = ", "%[2]d", " ", "\n"),
	queensShape("bare pairs", 4, 0, "", "%d,%d", " ", "\n"),
	queensShape("tuples", 4, 0, "[", "(%d, %d)", ", ", "]\n"),
	queensShape("tuples down", 4, 1, "", "(%d, %d)", "\n", "\n\n"),
	queensShape("a pair a line", 4, 1, "", "%d %d", "\n", "\n\n"),
	queensShape("facts", 4, 1, "", "queen(%d,%d).", " ", "\n"),
	queensShape("facts down", 4, 1, "", "queen(%d,%d).", "\n", "\n\n"),
	queensShape("pairs in sentences", 4, 1, "", "A queen is on (%d, %d).", "\n", "\n\n"),
	queensShape("a list down the page", 4, 0, "[\n", "  %[2]d", ",\n", "\n]\n"),
	gridShape("matrix", 4, fixedHeader(""), "1", "0", " ", "%[1]s", "\n", "\n\n"),
	gridShape("touching grids", 4, fixedHeader(""), "Q", ".", "", "%[1]s", "\n", "\n"),
	gridShape("booleans", 4, fixedHeader("["), "True", "False", " ", "[%[1]s]", "\n ", "]\n"),
}

var boardToken = regexp.MustCompile(`True|False|[a-z]?\d+|[Q♛·]|\.\.`)

// isSameButForACorner allows for the one loss that no reader can see: without its first or last queen,
// if she is in a corner, a solution is still a solution.
func isSameButForACorner(got, want Board) bool {
	last, lessFirst := len(want)-1, slices.Clone(want[1:])
	for row := range lessFirst {
		lessFirst[row]--
	}
	return slices.Equal(got, want) || want[last] == last && slices.Equal(got, want[:last]) ||
		want[0] == 0 && slices.Equal(got, lessFirst)
}

func TestASpoiledTokenNeverPasses(t *testing.T) {
	spoilers := []string{"NA", "nan", "None", "x", "?", "1.5", "1O", "dl", "99", "-7", "error", "é"}
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		n := rapid.IntRange(4, 12).Draw(t, "n")
		var boards []Board
		for range 3 {
			b, err := Random(t.Context(), n, r)
			if err != nil {
				t.Fatal(err)
			}
			boards = append(boards, b)
		}
		spoil := func(text string, f Format) {
			if got, passes := passesCheck(text, f); !passes || !slices.EqualFunc(got, boards, slices.Equal) {
				t.Fatalf("%q reads as %v before it is spoiled", text, got)
			}
			tokens := boardToken.FindAllStringIndex(text, -1)
			at := tokens[r.IntN(len(tokens))]
			text = text[:at[0]] + spoilers[r.IntN(len(spoilers))] + text[at[1]:]
			// An x in the place of a free square is a blocked one, which harms no board.
			if got, passes := passesCheck(text, f); passes && !slices.EqualFunc(got, boards, isSameButForACorner) {
				t.Fatalf("as %v, %q passes as %#v", f, text, got)
			}
		}
		for f := FormatGrid; f <= FormatFEN; f++ {
			var text strings.Builder
			if err := WriteBoards(&text, f, slices.Values(boards)); err != nil {
				t.Fatal(err)
			}
			spoil(text.String(), f)
			spoil(text.String(), FormatAuto)
		}
		for _, s := range bareShapes {
			spoil(s.print(boards[0])+s.print(boards[1])+s.print(boards[2]), FormatAuto)
		}
	})
}
