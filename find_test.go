package nqueens

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func seededRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// partlyGiven returns a random solution with the queens of some random rows taken off.
func partlyGiven(t rapid.TB, n, open int) Problem {
	b := randomSolution(t, n, 1)
	for _, row := range seededRand(2).Perm(n)[:open] {
		b[row] = Empty
	}
	return b.Problem()
}

// mostlyBlocked returns a board with all but some random squares blocked.
func mostlyBlocked(n, free int, seed uint64) Problem {
	p := Problem{N: n}
	for _, i := range seededRand(seed).Perm(n * n)[free:] {
		p.Blocked = append(p.Blocked, Square{i / n, i % n})
	}
	return p
}

// confined returns an open board on which each of the rows may use only the given columns.
func confined(n int, rows []int, cols ...int) Problem {
	p := Problem{N: n}
	for _, row := range rows {
		for col := range n {
			if !slices.Contains(cols, col) {
				p.Blocked = append(p.Blocked, Square{row, col})
			}
		}
	}
	return p
}

func transposedProblem(p Problem) Problem {
	q := Problem{N: p.N}
	for _, s := range p.Blocked {
		q.Blocked = append(q.Blocked, Square{s.Col, s.Row})
	}
	return q
}

func mustSolve(t rapid.TB, p Problem, b Board, err error) {
	t.Helper()
	if err := errors.Join(err, b.Validate()); err != nil || len(b) != p.N {
		t.Fatalf("n = %d: got %d rows and %v", p.N, len(b), err)
	}
	if !fits(b, p) {
		t.Fatalf("n = %d: the board does not fit the problem", p.N)
	}
}

func TestConstructEverySize(t *testing.T) {
	for n := range 2001 {
		if n != 2 && n != 3 {
			b, err := Construct(n)
			mustSolve(t, Problem{N: n}, b, err)
		}
	}
}

func TestRandomSolvesAndRepeats(t *testing.T) {
	for _, n := range []int{0, 1, 4, 5, 6, 7, 8, 9, 10, 13, 63, 64, 65, 128, 257, 1000, 30_000} {
		for seed := range uint64(3 + 2000/(n+10)) {
			b, err := Random(t.Context(), n, seededRand(seed))
			mustSolve(t, Problem{N: n}, b, err)
			if again, _ := Random(t.Context(), n, seededRand(seed)); !slices.Equal(b, again) {
				t.Fatalf("n = %d, seed %d: two different boards", n, seed)
			}
		}
	}
	b, err := Random(t.Context(), 50, nil)
	mustSolve(t, Problem{N: 50}, b, err)
}

// Pearson's chi-squared has the mean k-1 and the variance 2(k-1), for k solutions that are equally likely.
func TestRandomIsUniform(t *testing.T) {
	largest, draws := 10, 2000.0
	if *slow {
		largest, draws = 12, 40_000 // it takes so many to show a bias among 14,200 solutions
	}
	for n := 4; n <= largest; n++ {
		times, r := map[string]float64{}, seededRand(1)
		for range int(draws) {
			b, err := Random(t.Context(), n, r)
			mustSolve(t, Problem{N: n}, b, err)
			times[b.String()]++
		}
		solutions := float64(publishedCounts[n])
		chiSquared := -draws
		for _, seen := range times {
			chiSquared += seen * seen * solutions / draws
		}
		if off := (chiSquared - (solutions - 1)) / math.Sqrt(2*(solutions-1)); math.Abs(off) > 4 {
			t.Errorf("n = %d: chi-squared is %.0f, which is %.1f deviations off", n, chiSquared, off)
		}
	}
	got, err := Random(t.Context(), 12, seededRand(1))
	if want := uniformSolution(12, sourceFrom(seededRand(1))); err != nil || !slices.Equal(got, want) {
		t.Errorf("n = 12 is drawn in another way: got %v and %v", []int(got), err)
	}
}

func TestFindersRefuseSizes(t *testing.T) {
	for n, want := range map[int]error{-1: ErrInvalid, 2: ErrNoSolution, 3: ErrNoSolution, MaxSize + 1: ErrTooLarge} {
		_, construct := Construct(n)
		_, random := Random(t.Context(), n, nil)
		_, complete := Complete(t.Context(), Problem{N: n})
		if !errors.Is(construct, want) || !errors.Is(random, want) || !errors.Is(complete, want) {
			t.Errorf("n = %d: got %v, %v and %v, want %v", n, construct, random, complete, want)
		}
	}
	if _, err := Complete(t.Context(), Problem{N: MaxComplete + 1}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("past MaxComplete: got %v", err)
	}
}

func TestCompleteAgreesWithBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 10).Draw(t, "problem")
		b, err := Complete(context.Background(), p)
		if len(solveAll(t, Bits{}, p)) > 0 {
			mustSolve(t, p, b, err)
			return
		}
		clash := slices.ContainsFunc(p.Queens, func(a Square) bool {
			attacks := func(b Square) bool { return a != b && a.LineTo(b) != "" }
			return slices.Contains(p.Blocked, a) || slices.ContainsFunc(p.Queens, attacks)
		})
		if b != nil || !errors.Is(err, ErrNoSolution) || errors.As(err, new(Conflict)) != clash {
			t.Fatalf("got %v and %v, with clash %v", b, err, clash)
		}
	})
}

func TestCompleteNamesTheClash(t *testing.T) {
	for want, p := range map[Conflict]Problem{
		{Square{1, 2}, Square{1, 5}, Row}:          {Queens: []Square{{1, 5}, {1, 2}}},
		{Square{0, 3}, Square{7, 3}, Column}:       {Queens: []Square{{7, 3}, {0, 3}}},
		{Square{4, 4}, Square{6, 6}, Diagonal}:     {Queens: []Square{{0, 0}, {6, 6}, {4, 4}}},
		{Square{0, 7}, Square{7, 0}, Antidiagonal}: {Queens: []Square{{0, 7}, {7, 0}}},
		{A: Square{2, 2}, B: Square{2, 2}}:         {Queens: []Square{{2, 2}}, Blocked: []Square{{2, 2}}},
	} {
		p.N = 8
		var got Conflict
		if _, err := Complete(t.Context(), p); !errors.Is(err, ErrNoSolution) || !errors.As(err, &got) {
			t.Errorf("%+v: got %v", p, err)
		} else if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%+v (-want +got):\n%s", p, diff)
		}
	}
}

func TestCompleteLargeBoards(t *testing.T) {
	solvable := []Problem{confined(5000, []int{10, 2000, 4000}, 7, 900, 3333), mostlyBlocked(100, 1400, 1)}
	solvable = append(solvable, transposedProblem(solvable[0]))
	for _, n := range []int{100, 1000, 20_000} {
		for _, open := range []int{0, 1, 30, maxExactRows, maxExactRows + 1, n / 2, n - 1} {
			solvable = append(solvable, partlyGiven(t, n, open))
		}
	}
	for _, p := range solvable {
		b, err := Complete(t.Context(), p)
		mustSolve(t, p, b, err)
		if again, _ := Complete(t.Context(), p); !slices.Equal(b, again) {
			t.Errorf("n = %d: two different boards", p.N)
		}
	}
}

// Local search stalls on these, and the exact search would take years.
func tightProblems(t rapid.TB) []Problem {
	given := mostlyBlocked(200, 2600, 2)
	b, err := Complete(context.Background(), given)
	mustSolve(t, given, b, err)
	given.Queens = b.Problem().Queens[50:60]
	return []Problem{mostlyBlocked(300, 3000, 1), given, blockedWhere(240, patterns["centre"])}
}

// The sums are not published figures. They show a board that changes with the machine, as it would through a
// fused multiply-add. Complete's may change with its methods, between releases.
func TestBoardsAreTheSameOnEveryMachine(t *testing.T) {
	sum := func(problems ...Problem) uint32 {
		var text []byte
		for _, p := range problems {
			b, err := Complete(cancelledAfter(10_000), p)
			mustSolve(t, p, b, err)
			text = appendColumns(text, b)
		}
		return crc32.ChecksumIEEE(text)
	}
	var small []Problem
	for n := 8; n <= maxExactRows; n++ {
		small = append(small, Problem{N: n}, mostlyBlocked(n, min(n, 12)*n, 1))
	}
	random := crc32.ChecksumIEEE(appendColumns(nil, randomSolution(t, 1000, 1)))
	got := []uint32{random, sum(small...), sum(tightProblems(t)...)}
	if want := []uint32{2369841548, 1459670131, 2093918720}; !slices.Equal(got, want) {
		t.Errorf("Random, the exact search and the guided searches: got the sums %d, want %d", got, want)
	}
}

// The weights keep meters of their own, so they have their own ways to mistake a cancellation for an answer.
func TestGuidedMethodsStopInEveryPhase(t *testing.T) {
	for i, p := range []Problem{
		mostlyBlocked(140, 1500, 1), blockedWhere(120, patterns["centre"]), blockedWhere(70, patterns["quarter"]),
	} {
		for polls := 0; ; polls += 1 + polls/3 {
			b, err := Complete(cancelledAfter(polls), p)
			if errors.Is(err, context.Canceled) && b == nil {
				continue
			}
			if i < 2 || !errors.Is(err, ErrNoSolution) {
				mustSolve(t, p, b, err)
			}
			break
		}
	}
}

func TestCompleteRefutesLargeBoards(t *testing.T) {
	for name, p := range map[string]Problem{
		"a dead line":               confined(20_000, []int{777}),
		"three lines with two ways": confined(5000, []int{10, 2000, 4000}, 7, 900),
		"few free squares":          mostlyBlocked(150, 700, 1),
	} {
		for _, p := range []Problem{p, transposedProblem(p)} {
			if _, err := Complete(cancelledAfter(50_000), p); !errors.Is(err, ErrNoSolution) {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}

// Half of a closed form leaves too few diagonals for chance. It takes 137 polls, and over 3,000 with no staircases.
func TestStaircasesFinishAClosedForm(t *testing.T) {
	whole, err := Construct(1000)
	mustSolve(t, Problem{N: 1000}, whole, err)
	p := Problem{N: 1000, Queens: whole.Problem().Queens[:500]}
	b, err := Complete(cancelledAfter(500), p)
	mustSolve(t, p, b, err)
}

// Wherever the cancellation falls, it must never pass for a proof or a solution.
func TestFindersStopInEveryPhase(t *testing.T) {
	calls := map[string]func(context.Context) (Board, error){
		"Random": func(ctx context.Context) (Board, error) { return Random(ctx, 50_000, seededRand(1)) },
	}
	for i, p := range []Problem{
		partlyGiven(t, 30_000, 40), partlyGiven(t, 30_000, 20_000), confined(3000, []int{5, 70, 900}, 1, 40, 2000),
	} {
		calls[fmt.Sprint("Complete ", i)] = func(ctx context.Context) (Board, error) { return Complete(ctx, p) }
	}
	for name, call := range calls {
		for polls := 0; ; polls++ {
			b, err := call(cancelledAfter(polls))
			if err == nil {
				if err := b.Validate(); err != nil || polls < 5 {
					t.Errorf("%s: ended after %d polls, and Validate says %v", name, polls, err)
				}
				break
			}
			if b != nil || !errors.Is(err, context.Canceled) {
				t.Fatalf("%s, cancelled at poll %d: got %v", name, polls, err)
			}
		}
	}
}
