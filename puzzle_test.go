package nqueens

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var allLevels = []Level{Easy, Medium, Hard}

// A worksheet is a puzzle as a player keeps it. It states the levels' definitions
// as plainly as can be, and shares no code with the puzzle wing.
type worksheet struct {
	n      int
	queens []Square
	open   []Square // not counting the queens' own squares
}

func newWorksheet(p Problem) worksheet {
	w := worksheet{n: p.N}
	for i := range p.N * p.N {
		w.open = append(w.open, Square{i / p.N, i % p.N})
	}
	w = w.without(p.Blocked...)
	for _, q := range p.inReadingOrder(p.Queens) {
		w = w.withQueen(q)
	}
	return w
}

func (w worksheet) without(squares ...Square) worksheet {
	w.open = slices.DeleteFunc(slices.Clone(w.open), func(s Square) bool { return slices.Contains(squares, s) })
	return w
}

func (w worksheet) withQueen(q Square) worksheet {
	w.queens = append(slices.Clone(w.queens), q)
	w.open = slices.DeleteFunc(slices.Clone(w.open), func(s Square) bool { return q.LineTo(s) != "" })
	return w
}

// on returns the open squares of a line, and whether it still needs a queen.
func (w worksheet) on(line Line, index int) (open []Square, needsQueen bool) {
	isOn := func(s Square) bool { return line == Row && s.Row == index || line == Column && s.Col == index }
	for _, s := range w.open {
		if isOn(s) {
			open = append(open, s)
		}
	}
	return open, !slices.ContainsFunc(w.queens, isOn)
}

// linesWith returns the open squares of each line that needs a queen and has just so many.
func (w worksheet) linesWith(count int) (lines [][]Square) {
	for _, line := range []Line{Row, Column} {
		for index := range w.n {
			if open, needsQueen := w.on(line, index); needsQueen && len(open) == count {
				lines = append(lines, open)
			}
		}
	}
	return lines
}

func (w worksheet) rulesOut(s Square, level Level) bool {
	for w = w.withQueen(s); w.linesWith(0) == nil; {
		forced := w.linesWith(1)
		if level < Hard || forced == nil {
			return false
		}
		w = w.withQueen(forced[0][0])
	}
	return true
}

// nextQueen crosses out what the level allows, until a line has one square left.
func (w worksheet) nextQueen(level Level) (next worksheet, found bool) {
	for w.linesWith(1) == nil {
		wrong := slices.IndexFunc(w.open, func(s Square) bool { return level > Easy && w.rulesOut(s, level) })
		if wrong < 0 {
			return w, false
		}
		w = w.without(w.open[wrong])
	}
	return w.withQueen(w.linesWith(1)[0][0]), true
}

func (w worksheet) yieldsTo(level Level) bool {
	found := true
	for found && len(w.queens) < w.n {
		w, found = w.nextQueen(level)
	}
	return found
}

func (w worksheet) needsJust(level Level) bool {
	return w.yieldsTo(level) && (level == Easy || !w.yieldsTo(level-1))
}

// fault returns what is wrong with the reason that a hint gives, or "".
func (w worksheet) fault(h Hint) string {
	if !slices.Contains(w.open, h.Square) {
		return "the square is not open"
	}
	if h.Queen != (h.Level == Easy) || h.Level != Hard && h.Forced != nil {
		return "the level is not that of the deduction"
	}
	if h.Queen {
		if open, _ := w.on(h.Line, h.Index); !slices.Equal(open, []Square{h.Square}) {
			return "the line has other squares"
		}
		return ""
	}
	if _, found := w.nextQueen(h.Level - 1); found {
		return "an easier level places a queen"
	}
	if h.Level == Hard && h.Forced == nil {
		if _, found := w.nextQueen(Hard); found {
			return "there is no need for trial and error"
		}
		return ""
	}
	w = w.withQueen(h.Square)
	if !w.emptiesLine(h.Forced, h) {
		return "the line is not left empty"
	}
	if last := len(h.Forced) - 1; last >= 0 && w.emptiesLine(h.Forced[:last], h) {
		return "the last forced queen is not needed"
	}
	return ""
}

// emptiesLine reports whether the queens are forced in turn, and leave no square on the hint's line.
func (w worksheet) emptiesLine(forced []Square, h Hint) bool {
	for _, q := range forced {
		if !slices.ContainsFunc(w.linesWith(1), func(open []Square) bool { return open[0] == q }) {
			return false
		}
		w = w.withQueen(q)
	}
	open, needsQueen := w.on(h.Line, h.Index)
	return open == nil && needsQueen
}

// followHints checks each hint of p against its solutions and the definitions. It returns
// the hints, the queens on the board after them, and the error that ended them.
func followHints(t rapid.TB, p Problem, solutions []Board) (hints []Hint, queens []Square, end error) {
	t.Helper()
	w := newWorksheet(p)
	for h, err := range Hints(context.Background(), p) {
		if err != nil {
			end = err
			break
		}
		for _, b := range solutions {
			if (b[h.Square.Row] == h.Square.Col) != h.Queen {
				t.Fatalf("%v: %q contradicts %v", p, h, []int(b))
			}
		}
		if fault := w.fault(h); fault != "" {
			t.Fatalf("%v: after %q comes %q, but %s", p, hints, h, fault)
		}
		if h.Queen {
			w = w.withQueen(h.Square)
		} else {
			w = w.without(h.Square)
		}
		hints = append(hints, h)
	}
	if len(hints) > 0 && !hints[len(hints)-1].Queen {
		t.Fatalf("%v: the last of %q leads nowhere", p, hints)
	}
	return hints, p.inReadingOrder(w.queens), end
}

// checkPuzzle holds a puzzle that was made from start to all that Generate promises.
func checkPuzzle(t rapid.TB, start, puzzle Problem, level Level) {
	t.Helper()
	solutions := solveAll(t, Naive{}, puzzle)
	if len(solutions) != 1 || start.Check(solutions[0]) != nil {
		t.Fatalf("%v from %v has the solutions %v", puzzle, start, solutions)
	}
	if !newWorksheet(puzzle).needsJust(level) {
		t.Fatalf("%v is not %v", puzzle, level)
	}
	hints, queens, err := followHints(t, puzzle, solutions)
	if err != nil || len(queens) != puzzle.N {
		t.Fatalf("%v: the hints end with %v and %v", puzzle, queens, err)
	}
	if hardest := slices.MaxFunc(hints, func(a, b Hint) int { return int(a.Level - b.Level) }); hardest.Level != level {
		t.Fatalf("%v is %v, and its hardest hint is %+v", puzzle, level, hardest)
	}
	if left := puzzle.N - len(puzzle.Queens); left < min(3, start.N-len(start.inReadingOrder(start.Queens))) {
		t.Fatalf("%v from %v leaves %d queens to place", puzzle, start, left)
	}
	given := slices.Concat(start.Queens, start.Blocked)
	clues := slices.Concat(puzzle.Queens, puzzle.Blocked)
	for _, s := range given {
		if !slices.Contains(clues, s) {
			t.Fatalf("%v has lost %v", puzzle, s)
		}
	}
	for _, clue := range clues {
		isClue := func(s Square) bool { return s == clue }
		fewer := Problem{
			N:       puzzle.N,
			Queens:  slices.DeleteFunc(slices.Clone(puzzle.Queens), isClue),
			Blocked: slices.DeleteFunc(slices.Clone(puzzle.Blocked), isClue),
		}
		if !slices.Contains(given, clue) && newWorksheet(fewer).yieldsTo(level) {
			t.Fatalf("%v is still %v without %v", puzzle, level, clue)
		}
	}
}

func mustGenerate(t rapid.TB, p Problem, level Level, seed uint64) Problem {
	t.Helper()
	puzzle, err := Generate(context.Background(), p, level, seededRand(seed))
	if err != nil {
		t.Fatalf("%v at %v, seed %d: %v", p, level, seed, err)
	}
	return puzzle
}

func TestGenerateFromASize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := Problem{N: rapid.IntRange(5, 11).Draw(t, "n")}
		level := rapid.SampledFrom(allLevels).Draw(t, "level")
		puzzle := mustGenerate(t, start, level, rapid.Uint64().Draw(t, "seed"))
		checkPuzzle(t, start, puzzle, level)
	})
}

func TestGenerateLargePuzzles(t *testing.T) {
	for _, n := range []int{20, 33, MaxSearch} {
		for _, level := range allLevels {
			puzzle := mustGenerate(t, Problem{N: n}, level, 1)
			solutions := solveAll(t, Propagate{}, puzzle)
			_, queens, err := followHints(t, puzzle, solutions)
			if len(solutions) != 1 || len(queens) != n || err != nil || !newWorksheet(puzzle).needsJust(level) {
				t.Errorf("%v at %v: %d solutions, %d queens, %v", puzzle, level, len(solutions), len(queens), err)
			}
		}
	}
}

func TestGenerateFromAProblem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := problems(0, 9).Draw(t, "start")
		level := rapid.SampledFrom(allLevels).Draw(t, "level")
		before := fmt.Sprint(start)
		puzzle, err := Generate(context.Background(), start, level, seededRand(rapid.Uint64().Draw(t, "seed")))
		w := newWorksheet(start)
		switch {
		case fmt.Sprint(start) != before:
			t.Fatalf("the problem became %v", start)
		case len(solveAll(t, Naive{}, start)) == 0:
			if !errors.Is(err, ErrNoSolution) {
				t.Fatalf("got %v, want no solution", err)
			}
		case err == nil:
			checkPuzzle(t, start, puzzle, level)
		case !errors.Is(err, ErrInvalid):
			t.Fatalf("got %v", err)
		case len(w.queens) < w.n && (level == Easy || w.needsJust(level)):
			t.Fatalf("there is such a puzzle, yet got %v", err)
		}
	})
}

// With three queens to place and two ways to do it, a fourth given queen would leave too few.
func TestGenerateBlocksSquaresToLeaveThreeQueens(t *testing.T) {
	tried := 0
	for _, b := range solveAll(t, Bits{}, Problem{N: 9}) {
		start := Problem{N: 9, Queens: b.Problem().Queens[:6]}
		if len(solveAll(t, Bits{}, start)) > 1 {
			tried++
			checkPuzzle(t, start, mustGenerate(t, start, Easy, 1), Easy)
		}
	}
	if tried == 0 {
		t.Error("no start had two solutions")
	}
}

func TestGenerateLeavesTheCallersListsAlone(t *testing.T) {
	queens := []Square{{0, 0}, {7, 7}, {7, 7}, {7, 7}, {7, 7}}
	before := slices.Clone(queens)
	mustGenerate(t, Problem{N: 8, Queens: queens[:1]}, Easy, 1)
	if !slices.Equal(queens, before) {
		t.Errorf("the list became %v", queens)
	}
}

// Any puzzle is as hard as some set of blocked squares, and at n = 4 a mirror turns one solution into the other.
func TestFourQueensAreNeverHard(t *testing.T) {
	solution := Board{1, 3, 0, 2}
	wrong := newWorksheet(Problem{N: 4}).without(solution.Problem().Queens...).open
	for set := range uint64(1) << len(wrong) {
		p := Problem{N: 4}
		for i := range eachBit(set) {
			p.Blocked = append(p.Blocked, wrong[i])
		}
		if newWorksheet(p).needsJust(Hard) {
			t.Fatalf("%v is hard", p)
		}
	}
	for _, level := range []Level{Easy, Medium} {
		checkPuzzle(t, Problem{N: 4}, mustGenerate(t, Problem{N: 4}, level, 1), level)
	}
}

func TestGenerateRefuses(t *testing.T) {
	for _, test := range []struct {
		p     Problem
		level Level
		kind  error
		cause string
	}{
		{Problem{N: 0}, Easy, ErrInvalid, "no queen to place"},
		{Board{1, 3, 0, 2}.Problem(), Easy, ErrInvalid, "no queen to place"},
		{Problem{N: 1}, Medium, ErrInvalid, "already easier than medium"},
		{Problem{N: 4, Queens: []Square{{0, 1}}}, Hard, ErrInvalid, "already easier than hard"},
		{Problem{N: 3}, Easy, ErrNoSolution, ""},
		{Problem{N: 8, Queens: []Square{{0, 0}, {2, 2}}}, Easy, ErrNoSolution, "(0, 0) and (2, 2)"},
		{Problem{N: 4}, Hard, ErrInvalid, "no hard puzzle on this 4×4 board"},
		{Problem{N: 8}, Hard + 1, ErrInvalid, "unknown level 3"},
		{Problem{N: 8}, Easy - 1, ErrInvalid, "unknown level -1"},
		{Problem{N: -1}, Easy, ErrInvalid, "negative"},
		{Problem{N: 8, Blocked: []Square{{8, 0}}}, Easy, ErrInvalid, "off the"},
		{Problem{N: MaxSearch + 1}, Easy, ErrTooLarge, "the limit is 64"},
	} {
		_, err := Generate(t.Context(), test.p, test.level, nil)
		if !errors.Is(err, test.kind) || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

func TestPuzzlesFollowTheSeed(t *testing.T) {
	const seeds = 20
	for _, level := range allLevels {
		seen := make(map[string]bool)
		for seed := range uint64(seeds) {
			seen[fmt.Sprint(mustGenerate(t, Problem{N: 12}, level, seed))] = true
			seen[fmt.Sprint(mustGenerate(t, Problem{N: 12}, level, seed))] = true
		}
		if len(seen) != seeds {
			t.Errorf("%v: %d seeds, each used twice, gave %d puzzles", level, seeds, len(seen))
		}
	}
	first, err1 := Generate(t.Context(), Problem{N: 20}, Easy, nil)
	second, err2 := Generate(t.Context(), Problem{N: 20}, Easy, nil)
	if err1 != nil || err2 != nil || cmp.Equal(first, second) {
		t.Errorf("with no source: got %v, %v and %v, %v", first, err1, second, err2)
	}
}

// Taking the first set of clues that will do, and not the smallest of several, gives about 300.
func TestPuzzlesHaveFewClues(t *testing.T) {
	clues := 0
	for seed := range uint64(100) {
		puzzle := mustGenerate(t, Problem{N: 8}, Hard, seed)
		clues += len(puzzle.Queens) + len(puzzle.Blocked)
	}
	if clues > 260 {
		t.Errorf("100 puzzles have %d clues", clues)
	}
}

// checkHints wants the hints of p to place just the queens that its solutions share.
func checkHints(t rapid.TB, p Problem, solutions []Board) []Hint {
	t.Helper()
	hints, queens, err := followHints(t, p, solutions)
	if len(solutions) == 0 {
		if hints != nil || !errors.Is(err, ErrNoSolution) {
			t.Fatalf("%v has no solution, and got %q, %v", p, hints, err)
		}
		return nil
	}
	shared := solutions[0].Problem().Queens
	for _, b := range solutions {
		shared = slices.DeleteFunc(shared, func(q Square) bool { return b[q.Row] != q.Col })
	}
	var want error
	if len(solutions) > 1 {
		want = ErrSeveralSolutions
	}
	if !slices.Equal(queens, shared) || !errors.Is(err, want) {
		t.Fatalf("%v: got %v and %v, want %v and %v", p, queens, err, shared, want)
	}
	return hints
}

func TestHintsOfAnyProblem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 9).Draw(t, "p")
		checkHints(t, p, solveAll(t, Naive{}, p))
	})
}

func TestHintsFallBackOnTrialAndError(t *testing.T) {
	trials := 0
	for seed := range uint64(12) {
		p := mostlyBlocked(16, 105, seed)
		for _, h := range checkHints(t, p, solveAll(t, Bits{}, p)) {
			if strings.Contains(h.String(), "dead end, whichever square you then tried in row") {
				trials++
			}
		}
	}
	if trials == 0 {
		t.Error("no board needed trial and error")
	}
}

// Each square that is crossed out either clears the next queen's line, or is part of a later hint's reason.
func TestHintsLeaveOutWhatLeadsNowhere(t *testing.T) {
	for seed := range uint64(50) {
		puzzle := mustGenerate(t, Problem{N: 9}, Medium, seed)
		hints, _, _ := followHints(t, puzzle, nil)
		for i, dropped := range hints {
			if !dropped.Queen && holdUntilAQueen(newWorksheet(puzzle), hints, i) {
				t.Errorf("%v: %q can do without number %d", puzzle, hints, i)
			}
		}
	}
}

// holdUntilAQueen reports whether, if one hint is dropped, those up to the next queen still hold.
func holdUntilAQueen(w worksheet, hints []Hint, dropped int) bool {
	for i, h := range hints {
		switch {
		case i == dropped:
		case h.Queen && i > dropped:
			return w.fault(h) == ""
		case h.Queen:
			w = w.withQueen(h.Square)
		case !w.rulesOut(h.Square, h.Level):
			return false
		default:
			w = w.without(h.Square)
		}
	}
	return false
}

func TestHardHintsLeaveOutIdleQueens(t *testing.T) {
	named, followed := 0, 0
	for seed := range uint64(30) {
		puzzle := mustGenerate(t, Problem{N: 14}, Hard, seed)
		at, _, _ := newPosition(t.Context(), puzzle)
		for h, err := range Hints(t.Context(), puzzle) {
			if err != nil {
				t.Fatal(err)
			}
			if h.Level == Hard {
				forced, _, _ := at.try(h.Square, at.n)
				followed += len(forced)
				named += len(h.Forced)
			}
			at.apply(h)
		}
	}
	if named >= followed {
		t.Errorf("the hints name %d forced queens, of %d that were followed", named, followed)
	}
}

func TestHintsNameAConflict(t *testing.T) {
	_, _, err := followHints(t, Problem{N: 8, Queens: []Square{{2, 1}, {2, 5}}}, nil)
	var got Conflict
	if !errors.Is(err, ErrNoSolution) || !errors.As(err, &got) || got != (Conflict{Square{2, 1}, Square{2, 5}, Row}) {
		t.Errorf("got %v", err)
	}
}

func TestHintsRefuse(t *testing.T) {
	for n, want := range map[int]error{-1: ErrInvalid, MaxSearch + 1: ErrTooLarge} {
		for h, err := range Hints(t.Context(), Problem{N: n}) {
			if !errors.Is(err, want) || !cmp.Equal(h, Hint{}) {
				t.Errorf("n = %d: got %+v, %v", n, h, err)
			}
		}
	}
}

// Wherever the context ends, the result is either its error or what an unhurried call gives.
func TestPuzzlesCancelledAtEachPoll(t *testing.T) {
	puzzle := mustGenerate(t, Problem{N: 6}, Hard, 1)
	for polls := 0; ; polls++ {
		got, err := Generate(cancelledAfter(polls), Problem{N: 6}, Hard, seededRand(1))
		if errors.Is(err, context.Canceled) {
			continue
		}
		if polls == 0 || !cmp.Equal(got, puzzle) {
			t.Errorf("Generate, after %d polls: got %v, %v", polls, got, err)
		}
		break
	}
	all, _, _ := followHints(t, puzzle, nil)
	for polls, given := 0, 0; given < len(all); polls++ {
		given = 0
		var end error
		for h, err := range Hints(cancelledAfter(polls), puzzle) {
			if end = err; err == nil && cmp.Equal(h, all[given]) {
				given++
			} else if !errors.Is(err, context.Canceled) {
				t.Fatalf("Hints, after %d polls: got %q, %v", polls, h, err)
			}
		}
		if (end == nil) != (given == len(all)) || given > polls {
			t.Fatalf("Hints, after %d polls: got %d hints and %v", polls, given, end)
		}
	}
}

func TestHintsSurviveJSON(t *testing.T) {
	hints, _, _ := followHints(t, mustGenerate(t, Problem{N: 8}, Hard, 1), nil)
	text, err := json.Marshal(hints)
	if err != nil {
		t.Fatal(err)
	}
	var back []Hint
	if err := json.Unmarshal(text, &back); err != nil || !cmp.Equal(back, hints) {
		t.Errorf("%s came back as %v, %v", text, back, err)
	}
	if _, err := Level(7).MarshalText(); !errors.Is(err, ErrInvalid) || Level(7).String() != "Level(7)" {
		t.Errorf("%v: got %v", Level(7), err)
	}
}
