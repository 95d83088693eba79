package nqueens

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestFormatNames(t *testing.T) {
	for want := range FormatDIMACS + 1 {
		var got Format
		name, err := want.MarshalText()
		if err := errors.Join(err, got.UnmarshalText(name)); got != want || err != nil {
			t.Errorf("%v reads back as %v, %v", want, got, err)
		}
	}
	wantTextError(t, new(Format).UnmarshalText([]byte("png")), ErrInvalid, "auto, grid, spaced")
	_, err := Format(99).MarshalText()
	wantTextError(t, err, ErrInvalid, "99")
}

func TestWriteBoards(t *testing.T) {
	for f, want := range map[Format]string{
		FormatAuto:      ".Q\n..\n\nQ\n",
		FormatSpaced:    ". Q\n. .\n\nQ\n",
		FormatUnicode:   "· ♛\n· ·\n\n♛\n",
		FormatList:      "1 -1\n0\n",
		FormatList1:     "2 0\n1\n",
		FormatJSON:      "[[\".Q\",\"..\"],\n [\"Q\"]]\n",
		FormatAlgebraic: "b2\na1\n",
		FormatFEN:       "1Q/2 w - - 0 1\nQ w - - 0 1\n",
	} {
		var got strings.Builder
		if err := WriteBoards(&got, f, slices.Values([]Board{{1, Empty}, {0}})); got.String() != want || err != nil {
			t.Errorf("%v: got %q, %v; want %q", f, &got, err, want)
		}
	}
}

func TestSolutionsReadBackByGuessing(t *testing.T) {
	var solutions []Board
	for n := 4; n <= 8; n++ {
		solutions = slices.AppendSeq(solutions, Solutions(n))
	}
	// Steps of two columns solve any n that is prime to 6. The last has files beyond qa.
	for _, n := range []int{11, 29, 101, 445} {
		b := make(Board, n)
		for row := range b {
			b[row] = 2 * row % n
		}
		solutions = append(solutions, b)
	}
	check := func(t rapid.TB, f Format, want []Board) {
		var text strings.Builder
		if err := WriteBoards(&text, f, slices.Values(want)); err != nil {
			t.Fatal(err)
		}
		if got := gather(t, ReadBoards(strings.NewReader(text.String()), FormatAuto)); !slices.EqualFunc(want, got, slices.Equal) {
			t.Fatalf("%v: %s", f, cmp.Diff(want, got))
		}
	}
	for f := range FormatSVG {
		check(t, f, solutions)
		check(t, f, []Board{{0}}) // alone, as a lone number beside other boards is an index
	}
	rapid.Check(t, func(t *rapid.T) {
		check(t, Format(rapid.IntRange(0, int(FormatFEN)).Draw(t, "format")), rapid.SliceOfN(rapid.SampledFrom(solutions[:len(solutions)-1]), 0, 4).Draw(t, "boards"))
	})
}

func TestBoardsReadBackInTheirFormat(t *testing.T) {
	boards := rapid.Custom(func(t *rapid.T) Board {
		n := rapid.IntRange(1, 12).Draw(t, "n")
		return rapid.SliceOfN(rapid.IntRange(Empty, n-1), n, n).Draw(t, "columns")
	})
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(boards, 1, 4).Draw(t, "boards")
		for f := FormatGrid; f < FormatDIMACS; f++ {
			var text strings.Builder
			if err := WriteBoards(&text, f, slices.Values(want)); f == FormatAlgebraic && errors.Is(err, ErrInvalid) {
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, gather(t, ReadBoards(strings.NewReader(text.String()), f))); diff != "" {
				t.Fatalf("%v: %s", f, diff)
			}
		}
	})
}

func TestProblemsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 9).Draw(t, "problem")
		if rapid.Bool().Draw(t, "open") {
			p.Blocked = nil
		}
		inOrder := func(squares []Square) string { return fmt.Sprint(p.inReadingOrder(squares)) }
		drawable := p.N > 0 && !slices.ContainsFunc(p.Queens, func(q Square) bool { return slices.Contains(p.Blocked, q) })
		for f := range FormatDIMACS {
			var text strings.Builder
			if err := WriteProblem(&text, f, p); err != nil {
				if !errors.Is(err, ErrInvalid) || text.Len() > 0 || f == FormatJSON || f == FormatSVG || f.isGrid() && drawable {
					t.Fatalf("%v: wrote %q, then %v", f, &text, err)
				}
				continue
			}
			if got, err := ParseProblem(text.String()); err != nil || !cmp.Equal(p, got, cmp.Transformer("sorted", inOrder)) {
				t.Fatalf("%v: %q reads back as %v, %v", f, &text, got, err)
			}
		}
	})
}

func TestWriteRefuses(t *testing.T) {
	for f := range FormatDIMACS + 1 {
		wantTextError(t, WriteBoard(io.Discard, f, nil), ErrInvalid, "nil")
		wantTextError(t, WriteBoard(io.Discard, f, Board{1}), ErrInvalid, "column 1")
		wantTextError(t, WriteProblem(io.Discard, f, Problem{N: -1}), ErrInvalid, "negative")
	}
	wantTextError(t, WriteProblem(io.Discard, FormatDIMACS, Problem{N: maxDIMACS + 1}), ErrTooLarge, "1000")
	wantTextError(t, WriteBoards(io.Discard, FormatDIMACS, Solutions(4)), ErrInvalid, "several boards")
	wantTextError(t, WriteBoards(io.Discard, FormatDIMACS, Solutions(3)), ErrInvalid, "no board")
	wantTextError(t, WriteBoard(io.Discard, 99, Board{0}), ErrInvalid, "unknown format")
	wantTextError(t, WriteBoard(io.Discard, FormatAlgebraic, Board{Empty, 0}), ErrInvalid, "2×2")
	wantTextError(t, WriteBoard(io.Discard, FormatAlgebraic, make(Board, maxAlgebraic+1)), ErrTooLarge, "18278")
	wantTextError(t, WriteBoard(io.Discard, FormatSVG, make(Board, maxSVGRows+1)), ErrTooLarge, "100000")
	wantTextError(t, WriteProblem(io.Discard, FormatSVG, Problem{N: MaxSize}), ErrTooLarge, "100000")
}

// A closedTextWriter fails, and keeps the size of what it was offered.
type closedTextWriter struct{ offered int }

func (w *closedTextWriter) Write(p []byte) (int, error) {
	w.offered += len(p)
	return 0, io.ErrClosedPipe
}

func TestWriteStreamsAndStopsAtAnError(t *testing.T) {
	const n = 10_000
	for f := range FormatSVG {
		var w closedTextWriter
		err := WriteBoards(&w, f, func(yield func(Board) bool) {
			if yield(make(Board, n)) {
				t.Errorf("%v: asked for a board after the error", f)
			}
		})
		if err != io.ErrClosedPipe || w.offered > 20*n {
			t.Errorf("%v: offered %d bytes at once, and got %v", f, w.offered, err)
		}
	}
	for _, f := range []Format{FormatGrid, FormatSVG} {
		var w closedTextWriter
		if err := WriteProblem(&w, f, Problem{N: n}); err != io.ErrClosedPipe || w.offered > 20*n {
			t.Errorf("%v: offered %d bytes of a problem at once, and got %v", f, w.offered, err)
		}
	}
}

func TestWriteSearchThatIsCutShortDoesNotLookWhole(t *testing.T) {
	for f, want := range map[Format]string{FormatList: "0\n", FormatJSON: `[["Q"]`, FormatSVG: "", FormatDIMACS: ""} {
		var got strings.Builder
		err := WriteSearch(&got, f, func(yield func(Board, error) bool) {
			if yield(Board{0}, nil) && yield(nil, io.ErrUnexpectedEOF) {
				t.Errorf("%v: asked for a board after the error", f)
			}
		})
		if got.String() != want || !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%v: got %q, %v; want %q and the error", f, &got, err, want)
		}
	}
}

func TestWriteKeepsNoBoardThatIsLent(t *testing.T) {
	for f := range FormatDIMACS + 1 {
		var got, want strings.Builder
		lend := func(yield func(Board) bool) {
			b := Board{1, 3, 0, 2}
			yield(b)
			clear(b)
		}
		err := errors.Join(WriteBoards(&got, f, lend), WriteBoard(&want, f, Board{1, 3, 0, 2}))
		if diff := cmp.Diff(want.String(), got.String()); diff != "" || err != nil {
			t.Errorf("%v: %v\n%s", f, err, diff)
		}
	}
}

func TestZeroParseErrorPrints(t *testing.T) {
	if got := new(ParseError).Error(); got != "line 0 cannot be read" {
		t.Errorf("got %q", got)
	}
}

func TestWriteListAllocatesNothingPerBoard(t *testing.T) {
	boards := slices.Collect(Solutions(8))
	for _, f := range []Format{FormatList, FormatList1} {
		allocations := testing.AllocsPerRun(5, func() {
			if err := WriteBoards(io.Discard, f, slices.Values(boards)); err != nil {
				t.Fatal(err)
			}
		})
		if allocations > 20 {
			t.Errorf("%v: %v allocations for %d boards", f, allocations, len(boards))
		}
	}
}

func numbersIn(t *testing.T, line string) (numbers []int) {
	for field := range strings.FieldsSeq(line) {
		number, err := strconv.Atoi(field)
		if err != nil {
			t.Fatal(err)
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// countModels tries both values of each variable in turn, and backs up when a clause that ends with it is false.
func countModels(endingWith [][][]int, values []bool) (models int) {
	if len(values) == len(endingWith) {
		return 1
	}
	for _, value := range []bool{false, true} {
		values := append(values, value)
		if !slices.ContainsFunc(endingWith[len(values)-1], func(clause []int) bool {
			return !slices.ContainsFunc(clause, func(literal int) bool { return values[max(literal, -literal)-1] == (literal > 0) })
		}) {
			models += countModels(endingWith, values)
		}
	}
	return models
}

func TestDIMACSHasAModelForEachSolution(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 18 {
		p := Problem{N: min(i, 4)}
		if i > 4 {
			p.Queens, p.Blocked = []Square{{r.IntN(4), r.IntN(4)}}[:i%2], []Square{{r.IntN(4), r.IntN(4)}}
		}
		var text strings.Builder
		if err := WriteProblem(&text, FormatDIMACS, p); err != nil {
			t.Fatal(err)
		}
		comments, cnf, _ := strings.Cut(text.String(), "p cnf ")
		lines := strings.Split(strings.TrimSpace(cnf), "\n")
		sizes := numbersIn(t, lines[0])
		if sizes[1] != len(lines)-1 || p.N > 1 && !strings.Contains(comments, fmt.Sprintf("c %d = (1, 0)\n", p.N+1)) {
			t.Fatalf("%v: wrong header or comments:\n%s", p, &text)
		}
		endingWith := make([][][]int, sizes[0])
		for _, line := range lines[1:] {
			clause := numbersIn(t, strings.TrimSuffix(line, " 0"))
			last := max(slices.Max(clause), -slices.Min(clause)) - 1
			endingWith[last] = append(endingWith[last], clause)
		}
		if got, want := countModels(endingWith, nil), len(gather(t, Search(t.Context(), Naive{}, p))); got != want {
			t.Errorf("%v: %d models, and %d solutions", p, got, want)
		}
	}
}
