package nqueens

import (
	"context"
	"errors"
	"math/bits"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestSolutionsRestarts(t *testing.T) {
	boards := Solutions(4)
	for range 2 {
		if diff := cmp.Diff([]Board{{1, 3, 0, 2}, {2, 0, 3, 1}}, slices.Collect(boards)); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
	if got := slices.Collect(Solutions(0)); len(got) != 1 || got[0].Validate() != nil {
		t.Errorf("n = 0 gives %#v, want the empty board", got)
	}
}

// If it were not lazy, this would take days.
func TestSolutionsIsLazy(t *testing.T) {
	before := runtime.NumGoroutine()
	for b := range Solutions(24) {
		if err := b.Validate(); err != nil {
			t.Error(err)
		}
		break
	}
	if after := runtime.NumGoroutine(); after > before {
		t.Errorf("goroutines went from %d to %d", before, after)
	}
}

func TestSolutionsPanicsAtTheCall(t *testing.T) {
	for n, want := range map[int]error{-1: ErrInvalid, MaxSearch + 1: ErrTooLarge} {
		func() {
			defer func() {
				if err, _ := recover().(error); !errors.Is(err, want) {
					t.Errorf("n = %d: panicked with %v, want %v", n, err, want)
				}
			}()
			Solutions(n)
		}()
	}
}

func TestAnyEarlyStop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, s := problems(0, 9).Draw(t, "problem"), rapid.SampledFrom(orderedSolvers).Draw(t, "solver")
		all := solveAll(t, s, p)
		limit := rapid.IntRange(1, len(all)+1).Draw(t, "limit")
		var got []Board
		err := s.Solve(context.Background(), p, func(b Board) bool { got = append(got, b); return len(got) < limit })
		if diff := cmp.Diff(all[:min(limit, len(all))], got, equalBoards); diff != "" || err != nil {
			t.Fatalf("error %v; (-want +got):\n%s", err, diff)
		}
	})
}

func TestSearchYieldsOneErrorLast(t *testing.T) {
	for _, test := range []struct {
		ctx  context.Context
		p    Problem
		want error
	}{
		{t.Context(), Problem{N: -1}, ErrInvalid},
		{t.Context(), Problem{N: 4, Blocked: []Square{{0, 4}}}, ErrInvalid},
		{t.Context(), Problem{N: MaxSearch + 1}, ErrTooLarge},
		{cancelledAfter(0), Problem{N: 2}, context.Canceled},
		{cancelledAfter(30), Problem{N: 12}, context.Canceled},
	} {
		var errs []error
		for b, err := range Search(test.ctx, nil, test.p) {
			if err != nil || errs != nil {
				errs = append(errs, err)
			}
			if (b == nil) == (err == nil) {
				t.Errorf("%+v: yielded %#v with %v", test.p, b, err)
			}
		}
		if len(errs) != 1 || !errors.Is(errs[0], test.want) {
			t.Errorf("%+v: ended with %v, want %v", test.p, errs, test.want)
		}
	}
}

func TestSearchSurvivesASolverThatIgnoresBreak(t *testing.T) {
	stubborn := SolverFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
		return errors.Join(Bits{}.Solve(ctx, p, func(b Board) bool { yield(b); return true }), errors.ErrUnsupported)
	})
	if got := firstBoards(t, Search(t.Context(), stubborn, Problem{N: 8}), 3); len(got) != 3 {
		t.Errorf("got %d boards, want 3", len(got))
	}
}

func TestVisitYieldsWhatSearchDoes(t *testing.T) {
	withCores(t, 3)
	check := func(t rapid.TB, s Solver, p Problem) {
		want, got := solveAll(t, s, p), scribbled(t, Visit(context.Background(), s, p))
		if !slices.EqualFunc(sorted(want), sorted(got), slices.Equal) || slices.ContainsFunc(got, isNil) {
			t.Fatalf("%v, %v: Visit has %d boards that are not the %d of Search", s, p, len(got), len(want))
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		check(t, rapid.SampledFrom(builtInSolvers()).Draw(t, "solver"), problems(0, 9).Draw(t, "problem"))
	})
	tight := mostlyBlocked(26, 26*8, 1) // whose boards come from the exact search
	for _, p := range []Problem{{N: 11}, {N: 13}, {N: 13, Blocked: []Square{{0, 0}, {5, 7}}}, tight} {
		for _, s := range []Solver{nil, Split{}, Parallel{}, Parallel{Solver: Split{}}} {
			check(t, s, p)
		}
	}
}

func isNil(b Board) bool { return b == nil }

// forwarding is a solver of a user's own that lends the boards of another.
func forwarding(s Solver) LendFunc {
	return func(ctx context.Context, p Problem, yield func(Board) bool) error {
		for b, err := range Visit(ctx, s, p) {
			if err != nil || !yield(b) {
				return err
			}
		}
		return nil
	}
}

func TestALendFuncLendsOnlyInVisit(t *testing.T) {
	withCores(t, 3)
	lender := forwarding(Bits{})
	shared := Parallel{lender, 3}
	for _, s := range []Solver{lender, &lender, Parallel{lender, 1}, shared, Parallel{shared, 2}} {
		for _, p := range []Problem{{N: 0}, {N: 4}, {N: 10}, nauck} {
			want, kept, lent := solveAll(t, Bits{}, p), solveAll(t, s, p), scribbled(t, Visit(t.Context(), s, p))
			if diff := cmp.Diff([][]Board{want, want}, [][]Board{kept, lent}, equalBoards); diff != "" {
				t.Errorf("%v, %v (-bits +Search and Visit):\n%s", s, p, diff)
			}
		}
	}
	if lent := gather(t, Visit(t.Context(), lender, Problem{N: 4})); &lent[0][0] != &lent[1][0] {
		t.Error("Visit copied a lent board")
	}
}

// nilSafe has a Solve that is meant for a nil pointer too.
type nilSafe struct{}

func (*nilSafe) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return Bits{}.Solve(ctx, p, yield)
}

func TestANilFunctionOrPointerIsRefused(t *testing.T) {
	withCores(t, 2)
	for _, alone := range []Solver{
		SolverFunc(nil), LendFunc(nil), new(SolverFunc), new(LendFunc), (*SolverFunc)(nil), (*LendFunc)(nil),
		(*Naive)(nil), (*Sets)(nil), (*Bits)(nil), (*Forward)(nil), (*Rule)(nil), (*Propagate)(nil), (*Split)(nil),
		(*Parallel)(nil), (*mirrored)(nil),
	} {
		for _, s := range []Solver{alone, Parallel{alone, 1}, Parallel{alone, 2}, &Parallel{Parallel{alone, 2}, 2}} {
			for call, err := range map[string]error{
				"Search":            endOf(Search(t.Context(), s, Problem{N: 8})),
				"Visit":             endOf(Visit(t.Context(), s, Problem{N: 8})),
				"SearchFundamental": endOf(SearchFundamental(t.Context(), s, 8)),
				"CheckSolver":       CheckSolver(t.Context(), s),
			} {
				if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), "the solver is a nil ") {
					t.Errorf("%s of a %T in a %T: got %v", call, alone, s, err)
				}
			}
		}
	}
	if got := solveAll(t, (*nilSafe)(nil), Problem{N: 4}); len(got) != 2 {
		t.Errorf("a solver that takes a nil pointer gave %v", got)
	}
}

// mirrored embeds a built-in solver, but has a Solve of its own.
type mirrored struct{ Bits }

func (m mirrored) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return m.Bits.Solve(ctx, p, func(b Board) bool { return yield(b.Mirror()) })
}

func TestVisitCallsASolversOwnSolve(t *testing.T) {
	for _, s := range []Solver{mirrored{}, &mirrored{}, Parallel{mirrored{}, 2}} {
		got := scribbled(t, Visit(t.Context(), s, Problem{N: 4}))
		if diff := cmp.Diff([]Board{{2, 0, 3, 1}, {1, 3, 0, 2}}, got); diff != "" {
			t.Errorf("%T (-want +got):\n%s", s, diff)
		}
	}
}

func TestVisitAllocatesNothingForEachBoard(t *testing.T) {
	withCores(t, 2)
	check := func(s Solver, n int) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := endOf(Visit(t.Context(), s, Problem{N: n}))
		runtime.ReadMemStats(&after)
		if made := after.Mallocs - before.Mallocs; err != nil || made > publishedCounts[n]/4 {
			t.Errorf("%v: %d allocations for %d boards, and the error %v", s, made, publishedCounts[n], err)
		}
	}
	for _, s := range []Solver{Naive{}, Sets{}, Bits{}, &Bits{}, Forward{}, Rule(func(Board) bool { return true })} {
		check(s, 9)
	}
	for _, s := range []Solver{nil, Split{}, Parallel{}, Parallel{Solver: Bits{}}, Parallel{Solver: Split{}}} {
		check(s, 13)
	}
	forwarded := forwarding(Split{})
	for _, s := range []Solver{forwarded, &forwarded, Parallel{forwarded, 2}, forwarding(Parallel{Split{}, 2})} {
		check(s, 13)
	}
}

func TestAKeptBoardKeepsNoOther(t *testing.T) {
	const n, oneIn = 13, 16
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	for _, s := range []Solver{nil, Split{}, Parallel{Split{}, 2}, Parallel{Bits{}, 2}} {
		kept, seen := make([]Board, 0, publishedCounts[n]/oneIn), 0
		before := heap()
		for b, err := range Search(t.Context(), s, Problem{N: n}) {
			if err != nil {
				t.Fatal(err)
			}
			if seen++; seen%oneIn == 0 {
				kept = append(kept, b)
			}
		}
		if held, own := heap()-before, int64(len(kept)*n*bits.UintSize/8); held > 2*own {
			t.Errorf("%v: boards of %d bytes in all hold %d", s, own, held)
		}
		runtime.KeepAlive(kept)
	}
}
