package nqueens

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

func catalogOf(t rapid.TB, p Problem) *Catalog {
	t.Helper()
	c, err := NewCatalog(context.Background(), p)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func shelvesOf(c *Catalog) *shelves { return c.solutions.(*shelves) }

func checkNumber(t rapid.TB, c *Catalog, k int, want Board) {
	t.Helper()
	got, atErr := c.At(context.Background(), uint64(k))
	number, indexErr := c.Index(context.Background(), want)
	if err := errors.Join(atErr, indexErr); err != nil || !slices.Equal(got, want) || number != uint64(k) {
		t.Errorf("At(%d) = %v, Index(%v) = %d, and the error is %v", k, []int(got), []int(want), number, err)
	}
}

// checkFrom spoils each board that it is given, as the caller may.
func checkFrom(t rapid.TB, boards iter.Seq2[Board, error], want []Board) {
	t.Helper()
	if got := scribbled(t, boards); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %d boards that are not the last %d solutions", len(got), len(want))
	}
}

func TestCatalogAgreesWithNaive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 9).Draw(t, "problem")
		if rapid.Bool().Draw(t, "empty") {
			p = Problem{N: p.N}
		}
		want, c := solveAll(t, Naive{}, p), catalogOf(t, p)
		shelvesOf(c).mostSorted = rapid.Uint64Range(1, 20).Draw(t, "most sorted")
		shelvesOf(c).mostVisited = rapid.Uint64Range(0, 100).Draw(t, "most visited")
		if _, err := c.At(context.Background(), c.Len()); c.Len() != uint64(len(want)) || !errors.Is(err, ErrInvalid) {
			t.Fatalf("Len = %d, want %d, and past the end the error is %v", c.Len(), len(want), err)
		}
		for _, k := range seededRand(1).Perm(len(want))[:min(len(want), 40)] {
			checkNumber(t, c, k, want[k])
		}
		k := rapid.IntRange(0, len(want)+1).Draw(t, "first")
		checkFrom(t, c.From(context.Background(), uint64(k)), want[min(k, len(want)):])
	})
}

func TestCatalogOnLargerBoards(t *testing.T) {
	wide := randomSolution(t, 70, 1).Problem()
	wide.Queens = wide.Queens[:57]
	for _, p := range []Problem{{N: 12}, {N: 13}, mostlyBlocked(24, 24*7, 1), wide} {
		solver := Solver(nil)
		if p.N > MaxSearch {
			solver = Propagate{}
		}
		want, c := sorted(solveAll(t, solver, p)), catalogOf(t, p)
		shelvesOf(c).mostSorted, shelvesOf(c).mostVisited = 2, 2000
		if len(want) < 4 {
			t.Fatalf("n = %d has only %d solutions", p.N, len(want))
		}
		for _, k := range []int{0, 1, len(want) / 3, len(want)/2 - 1, len(want) / 2, len(want) - 1} {
			checkNumber(t, c, k, want[k])
		}
		k := max(1, len(want)-500)
		checkFrom(t, c.From(t.Context(), uint64(k)), want[k:])
	}
}

func TestCatalogServesManyAtOnceAndSurvivesCancellation(t *testing.T) {
	p := Problem{N: 11}
	want, c := solveAll(t, Bits{}, p), catalogOf(t, p)
	shelvesOf(c).mostSorted, shelvesOf(c).mostVisited = 4, 500
	var callers sync.WaitGroup
	for caller := range 4 {
		callers.Add(1)
		go func() {
			defer callers.Done()
			for polls := range 30 {
				k := (caller*701 + polls*89) % len(want)
				b, err := c.At(cancelledAfter(polls), uint64(k))
				if !errors.Is(err, context.Canceled) && (polls == 0 || !slices.Equal(b, want[k])) {
					t.Errorf("cancelled after %d polls: got %v and %v", polls, []int(b), err)
				}
				checkNumber(t, c, k, want[k])
			}
		}()
	}
	callers.Wait()
}

func TestCatalogRemembersCountsUpToItsLimit(t *testing.T) {
	want, c := solveAll(t, Bits{}, Problem{N: 10}), catalogOf(t, Problem{N: 10})
	s := shelvesOf(c)
	s.mostSorted = 1
	checkNumber(t, c, 100, want[100])
	known := len(s.counts)
	checkNumber(t, c, len(want)-1-100, want[100].Mirror())
	if known == 0 || len(s.counts) > 2*known-2 {
		t.Errorf("a board took %d counts, and with its mirror image %d", known, len(s.counts))
	}
	known, s.held = len(s.counts), mostHeld
	checkNumber(t, c, 300, want[300])
	if len(s.counts) != known {
		t.Errorf("a full catalog went from %d counts to %d", known, len(s.counts))
	}
}

func TestCatalogKeepsItsOwnProblem(t *testing.T) {
	p := Problem{N: 8, Queens: slices.Clone(nauck.Queens)}
	c := catalogOf(t, p)
	p.Queens[0] = Square{0, 0}
	checkNumber(t, c, 1, Board{4, 6, 0, 3, 1, 7, 5, 2})
}

func TestCatalogIndexBlamesTheBoard(t *testing.T) {
	c := catalogOf(t, nauck)
	for _, b := range []Board{
		nil, {0}, {0, 1, 2, 3, 4, 5, 6, 7}, {0, 4, 7, 5, 2, 6, 1, 3}, {4, 0, 7, 3, 1, 6, 2, Empty},
	} {
		_, err := c.Index(t.Context(), b)
		reason := nauck.Check(b)
		if !errors.Is(err, ErrInvalid) || !strings.HasSuffix(err.Error(), reason.Error()) ||
			errors.As(err, new(Conflict)) != errors.As(reason, new(Conflict)) ||
			errors.Is(err, ErrEmptyRow) != errors.Is(reason, ErrEmptyRow) {
			t.Errorf("%v: got %v, want ErrInvalid and %v", []int(b), err, reason)
		}
	}
}

func TestCatalogWithNoSolution(t *testing.T) {
	for _, c := range []*Catalog{
		catalogOf(t, Problem{N: 3}),
		quickCatalogOf(t, Problem{N: 2000, Queens: []Square{{0, 0}, {1, 1}}}),
		quickCatalogOf(t, mostlyBlocked(40, 40*5, 1)),
	} {
		_, atErr := c.At(t.Context(), 0)
		_, randomErr := c.Random(t.Context(), nil)
		boards := gather(t, c.From(t.Context(), 0))
		if !errors.Is(atErr, ErrInvalid) || !strings.Contains(atErr.Error(), "has none") ||
			!errors.Is(randomErr, ErrNoSolution) || len(boards) > 0 {
			t.Errorf("n = %d: At gave %v, Random %v, and From %d boards", c.problem.N, atErr, randomErr, len(boards))
		}
	}
}

func TestCatalogDrawsEachSolutionAlike(t *testing.T) {
	const drawsEach = 100
	for _, c := range []*Catalog{catalogOf(t, Problem{N: 5}), quickCatalogOf(t, partlyGiven(t, 60, 14))} {
		drawn, random := map[string]int{}, seededRand(1)
		for range drawsEach * c.Len() {
			b, err := c.Random(t.Context(), random)
			mustSolve(t, c.problem, b, err)
			drawn[fmt.Sprint([]int(b))]++
		}
		for b, times := range drawn {
			if c.Len() < 3 || uint64(len(drawn)) != c.Len() || times < drawsEach*6/10 || times > drawsEach*14/10 {
				t.Errorf("%d boards of %d were drawn, and %s %d times", len(drawn), c.Len(), b, times)
			}
		}
		b, err := c.Random(t.Context(), nil)
		mustSolve(t, c.problem, b, err)
	}
}

func quickCatalogOf(t rapid.TB, p Problem) *Catalog {
	t.Helper()
	c, err := NewQuickCatalog(context.Background(), p)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestQuickCatalogListsPuzzlesWithFewSolutions(t *testing.T) {
	staircases, _ := Construct(1000)
	full := randomSolution(t, 2000, 1)
	for _, p := range []Problem{
		mostlyBlocked(24, 24*7, 1), partlyGiven(t, 70, 15), partlyGiven(t, 3000, 20), full.Problem(),
		{N: 1000, Queens: staircases.Problem().Queens[28:]},
	} {
		c := quickCatalogOf(t, p)
		boards := gather(t, c.From(t.Context(), 0))
		if p.N <= MaxPropagate && !slices.EqualFunc(boards, sorted(solveAll(t, Propagate{}, p)), slices.Equal) {
			t.Errorf("n = %d: the %d boards are not the solutions in order", p.N, len(boards))
		}
		if len(boards) == 0 || uint64(len(boards)) != c.Len() {
			t.Fatalf("n = %d: %d boards, and Len is %d", p.N, len(boards), c.Len())
		}
		for _, k := range []int{0, len(boards) / 2, len(boards) - 1} {
			mustSolve(t, p, boards[k], nil)
			checkNumber(t, c, k, boards[k])
		}
		_, atErr := c.At(cancelledAfter(0), 0)
		_, err := c.Index(cancelledAfter(0), boards[0])
		if !errors.Is(err, context.Canceled) || !errors.Is(atErr, err) {
			t.Errorf("n = %d: when cancelled, At gave %v and Index %v", p.N, atErr, err)
		}
	}
}

func TestQuickCatalogCountsUpTo16OpenRows(t *testing.T) {
	for _, p := range []Problem{{N: 0}, {N: 16}, partlyGiven(t, 26, 16)} {
		if c := quickCatalogOf(t, p); c.Len() != catalogOf(t, p).Len() {
			t.Errorf("n = %d: Len is %d", p.N, c.Len())
		}
	}
}

// The polls measure the work: each stands for some tens of microseconds.
func TestQuickCatalogRefusesWithLittleWork(t *testing.T) {
	corner := []Square{{0, 0}}
	for _, test := range []struct {
		p     Problem
		polls int
	}{
		{Problem{N: 17}, 1},
		{Problem{N: MaxComplete}, 1},
		{Problem{N: MaxComplete + 1, Queens: corner}, 1},
		{Problem{N: 17, Blocked: corner}, 20},
		{Problem{N: 28, Blocked: corner}, 20},
		{Problem{N: MaxPropagate, Queens: corner}, 20},
		{Problem{N: 100_000, Queens: corner}, 20},
		{mostlyBlocked(28, 28*11, 1), 2500},  // too many to list
		{mostlyBlocked(150, 150*8, 1), 2500}, // too hard
	} {
		if _, err := NewQuickCatalog(cancelledAfter(test.polls), test.p); !errors.Is(err, ErrTooLarge) {
			t.Errorf("n = %d: got %v", test.p.N, err)
		}
	}
	if _, err := NewQuickCatalog(t.Context(), Problem{N: 40, Queens: []Square{{40, 0}}}); !errors.Is(err, ErrInvalid) {
		t.Errorf("a queen off the board: got %v", err)
	}
}

// The context allows far too few polls for any of these counts.
func TestCatalogRefusesAtOnce(t *testing.T) {
	corner := []Square{{0, 0}}
	for _, test := range []struct {
		p    Problem
		want error
	}{
		{Problem{N: -1}, ErrInvalid},
		{Problem{N: 4, Queens: []Square{{4, 0}}}, ErrInvalid},
		{Problem{N: 29}, ErrTooLarge},
		{Problem{N: MaxSize}, ErrTooLarge},
		{Problem{N: 29, Blocked: corner}, ErrTooLarge},
		{Problem{N: 31, Queens: corner}, ErrTooLarge},
		{Problem{N: MaxPropagate, Queens: corner}, ErrTooLarge},
		{Problem{N: MaxPropagate + 1, Queens: corner}, ErrTooLarge},
		{mostlyBlocked(60, 60*30, 1), ErrTooLarge},
		{blockedWhere(60, func(_, row, col int) bool { return (row+col)%3 == 0 }), ErrTooLarge},
	} {
		if _, err := NewCatalog(cancelledAfter(20_000), test.p); !errors.Is(err, test.want) {
			t.Errorf("n = %d: got %v, want %v", test.p.N, err, test.want)
		}
	}
}

func TestCatalogTakesPuzzlesThatLookLooseButHaveFewSolutions(t *testing.T) {
	solution, _ := Construct(40)
	longer, _ := Construct(1000)
	deadColumn := blockedWhere(40, func(_, row, col int) bool { return row > 1 && col == 0 })
	deadColumn.Queens = []Square{{0, 1}}
	for name, p := range map[string]Problem{
		"a pattern":        blockedWhere(60, patterns["even"]),
		"queens attack":    {N: 500, Queens: []Square{{0, 0}, {1, 1}}},
		"a dead column":    deadColumn,
		"forced queens":    blockedWhere(40, func(_, row, col int) bool { return row < 22 && col != solution[row] }),
		"packed diagonals": {N: 1000, Queens: longer.Problem().Queens[28:]},
	} {
		if err := checkCatalog(t.Context(), p); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// BenchmarkCatalog is for GOMAXPROCS=1. Each size has its yardstick first.
func BenchmarkCatalog(b *testing.B) {
	lookUp := func(b *testing.B, n int, numbers ...uint64) {
		for b.Loop() {
			c := catalogOf(b, Problem{N: n})
			for _, k := range numbers {
				if _, err := c.At(b.Context(), k); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
	for _, n := range []int{14, 16, 18} {
		b.Run(fmt.Sprintf("n=%d/count", n), func(b *testing.B) { lookUp(b, n) })
		for percent := uint64(1); percent < 50; percent += 4 {
			name := fmt.Sprintf("n=%d/first/at=%d%%", n, percent)
			b.Run(name, func(b *testing.B) { lookUp(b, n, publishedCounts[n]/100*percent) })
		}
	}
	benchmarkSolvers(b, []int{14}, 0, Bits{})
	random, numbers := seededRand(1), make([]uint64, 1000)
	for i := range numbers {
		numbers[i] = random.Uint64N(publishedCounts[14])
	}
	b.Run("n=14/thousand", func(b *testing.B) { lookUp(b, 14, numbers...) })
}
