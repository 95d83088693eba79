package nqueens

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// A countingSolver counts its calls, those under way, and its boards.
type countingSolver struct {
	Solver
	calls, running, boards atomic.Int64
}

func (s *countingSolver) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	s.calls.Add(1)
	s.running.Add(1)
	defer s.running.Add(-1)
	return s.Solver.Solve(ctx, p, func(b Board) bool {
		s.boards.Add(1)
		return yield(b)
	})
}

// withCores lets Parallel start so many workers, whatever the machine has.
func withCores(t *testing.T, cores int) {
	was := runtime.GOMAXPROCS(cores)
	t.Cleanup(func() { runtime.GOMAXPROCS(was) })
	if runtime.GOMAXPROCS(0) != cores {
		t.Skip("this platform has one thread")
	}
}

func TestParallelStartsNoMoreWorkersThanCores(t *testing.T) {
	withCores(t, 3)
	var running, most atomic.Int64
	watched := SolverFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
		most.Store(max(most.Load(), running.Add(1)))
		defer running.Add(-1)
		time.Sleep(100 * time.Microsecond)
		return Bits{}.Solve(ctx, p, yield)
	})
	nested := Parallel{watched, 16}
	for i, s := range []Solver{Parallel{watched, 10_000}, Parallel{nested, 16}, Parallel{SolverFunc(nested.Solve), 16}} {
		most.Store(0)
		if got := len(solveAll(t, s, Problem{N: 8})); got != 92 || most.Load() > 3 {
			t.Errorf("solver %d: %d boards, and %d calls at once", i, got, most.Load())
		}
	}
}

func TestParallelKeepsTheOrder(t *testing.T) {
	withCores(t, 9)
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 10).Draw(t, "problem")
		inner := rapid.SampledFrom([]Solver{nil, Naive{}, Bits{}, Forward{}, Rule(nil)}).Draw(t, "solver")
		got := solveAll(t, Parallel{inner, rapid.IntRange(0, 9).Draw(t, "workers")}, p)
		if diff := cmp.Diff(solveAll(t, Naive{}, p), got, equalBoards); diff != "" {
			t.Fatalf("(-naive +parallel):\n%s", diff)
		}
	})
}

// Here the pieces change size as the search goes on.
func TestParallelKeepsTheOrderOnLargerBoards(t *testing.T) {
	withCores(t, 5)
	for n, limit := range map[int]int{13: 100_000, 16: 50_000, 22: 2000, 30: 3} {
		want := firstBoards(t, Search(t.Context(), nil, Problem{N: n}), limit)
		if got := firstBoards(t, Search(t.Context(), Parallel{Workers: 5}, Problem{N: n}), limit); !slices.EqualFunc(want, got, slices.Equal) {
			t.Errorf("n = %d: the boards differ", n)
		}
	}
}

func TestParallelKeepsTheContract(t *testing.T) {
	withCores(t, 4)
	for _, s := range []Solver{Parallel{}, Parallel{Bits{}, 1}, Parallel{Propagate{}, 4}, Parallel{Parallel{}, 2}, Parallel{&Split{}, 2}} {
		if err := CheckSolver(t.Context(), s); err != nil {
			t.Errorf("%v: %v", s, err)
		}
	}
}

// lifting is a solver that starts from Problem.Open, but has its own idea of whether two pieces attack each other.
func lifting(attacks func(down, aside int) bool) LendFunc {
	return func(ctx context.Context, p Problem, yield func(Board) bool) error {
		open, err := p.Open()
		if err != nil {
			return err
		}
		var fill func(above Board) bool
		fill = func(above Board) bool {
			if len(above) == p.N {
				return yield(slices.Clone(above))
			}
			for col, isSafe := range open[len(above)] {
				for row, other := range above {
					isSafe = isSafe && !attacks(len(above)-row, col-other)
				}
				if isSafe && !fill(append(above, col)) {
					return false
				}
			}
			return true
		}
		fill(Board{})
		return ctx.Err()
	}
}

func TestParallelRefusesASolverThatLiftsAttacks(t *testing.T) {
	withCores(t, 64)
	rooks := lifting(func(_, aside int) bool { return aside == 0 })
	if got := len(solveAll(t, rooks, Problem{N: 8})); got != 40_320 {
		t.Fatalf("eight rooks have %d boards", got)
	}
	for name, lifter := range map[string]LendFunc{
		"rooks":        rooks,
		"one diagonal": lifting(func(down, aside int) bool { return aside == 0 || aside == down }),
		"short sight":  lifting(func(down, aside int) bool { return aside == 0 || down == 1 && aside*aside == 1 }),
	} {
		for n := 4; n <= 9; n++ {
			if name == "short sight" && n == 4 {
				continue // where its two boards are those of queens
			}
			for _, workers := range []int{1, 2, 7, 64} {
				p, s := Problem{N: n}, Parallel{lifter, workers}
				for _, err := range []error{endOf(Search(t.Context(), s, p)), endOf(Visit(t.Context(), s, p))} {
					if !errors.Is(err, ErrInvalid) || !errors.As(err, new(Conflict)) {
						t.Errorf("%s, n = %d, %d workers: got %v", name, n, workers, err)
					}
				}
			}
		}
	}
}

// Each piece would have all the boards.
func TestParallelRefusesASolverThatIgnoresGivenQueens(t *testing.T) {
	withCores(t, 2)
	careless := misreading(func(p *Problem) { p.Queens = nil })
	if err := endOf(Search(t.Context(), Parallel{careless, 2}, Problem{N: 8})); !errors.As(err, new(MissingQueenError)) {
		t.Errorf("got %v", err)
	}
}

func TestSpotCheckLooksPastTheFirstBoards(t *testing.T) {
	goesAstray := tampering(func(i int, b Board, yield func(Board) bool) bool {
		if i > 100 {
			slices.Sort(b)
		}
		return yield(b)
	})
	if err := endOf(Search(t.Context(), Parallel{goesAstray, 1}, Problem{N: 9})); !errors.Is(err, ErrInvalid) {
		t.Errorf("got %v", err)
	}
}

func TestParallelNamesItsSolver(t *testing.T) {
	for want, s := range map[string]Solver{
		"auto":               nil,
		"bits":               &Bits{},
		"parallel split":     Parallel{Solver: Split{}},
		"nqueens.SolverFunc": SolverFunc(Bits{}.Solve),
		"nqueens.LendFunc":   forwarding(nil),
		"*nqueens.nilSafe":   &nilSafe{},
		"<nil>":              (*Bits)(nil),
	} {
		if got := fmt.Sprint(Parallel{Solver: s}); got != "parallel "+want {
			t.Errorf("got %q, want %q", got, "parallel "+want)
		}
	}
}

func TestParallelRefuses(t *testing.T) {
	for _, test := range []struct {
		s    Parallel
		n    int
		want error
	}{
		{Parallel{Workers: -1}, 4, ErrInvalid},
		{Parallel{Workers: 2}, MaxSearch + 1, ErrTooLarge},
		{Parallel{Split{}, 2}, MaxSearch + 1, ErrTooLarge},
	} {
		if err := test.s.Solve(t.Context(), Problem{N: test.n}, nil); !errors.Is(err, test.want) {
			t.Errorf("%+v, n = %d: got %v, want %v", test.s, test.n, err, test.want)
		}
	}
}

func TestParallelTakesWhatItsSolverTakes(t *testing.T) {
	want := randomSolution(t, 200, 1)
	p := want.Problem()
	p.Queens = p.Queens[3:]
	if got := solveAll(t, Parallel{Propagate{}, 2}, p); !containsBoard(got, want) {
		t.Errorf("got %d boards, without the known one", len(got))
	}
}

// The two pieces can end only if they run at once.
func TestParallelRunsPiecesTogether(t *testing.T) {
	withCores(t, 2)
	var calls atomic.Int32
	meeting := make(chan struct{})
	sociable := SolverFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
		switch calls.Add(1) {
		case 1:
			<-meeting
		case 2:
			close(meeting)
		}
		return Bits{}.Solve(ctx, p, yield)
	})
	if got := solveAll(t, Parallel{sociable, 2}, Problem{N: 6}); len(got) != 4 {
		t.Errorf("got %d boards", len(got))
	}
}

// Each piece has one board, and then searches until it is cancelled.
func TestParallelHoldsBackNoRareBoard(t *testing.T) {
	withCores(t, 2)
	endless := SolverFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
		time.Sleep(20 * time.Millisecond) // so that the loop has found the mailbox empty
		if b, err := Complete(ctx, p); err == nil {
			yield(b)
		}
		<-ctx.Done()
		return ctx.Err()
	})
	if got := firstBoards(t, Search(t.Context(), Parallel{endless, 2}, Problem{N: 14}), 1); len(got) != 1 {
		t.Errorf("got %v", got)
	}
}

func TestParallelWaitsForASlowLoop(t *testing.T) {
	withCores(t, 3)
	const workers = 3
	flood := &countingSolver{Solver: SolverFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
		b, err := Complete(ctx, p)
		for err == nil && yield(b) {
		}
		return nil
	})}
	taken := int64(0)
	for _, err := range Search(t.Context(), Parallel{flood, workers}, Problem{N: 20}) {
		if err != nil {
			t.Fatal(err)
		}
		runtime.Gosched()
		if taken++; taken == 5*mailboxSize {
			break
		}
	}
	if ahead := flood.boards.Load() - taken; ahead > (workers+1)*(mailboxSize+1) {
		t.Errorf("the workers ran %d boards ahead", ahead)
	}
}

func TestParallelEndsEveryWorker(t *testing.T) {
	withCores(t, 4)
	errBroken := errors.New("broken")
	for _, ending := range []string{"break", "cancel", "loop panic", "worker error", "worker panic"} {
		t.Run(ending, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var pieces atomic.Int32
			inner := &countingSolver{Solver: SolverFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
				isLate := pieces.Add(1) == 30
				switch {
				case isLate && ending == "worker error":
					return errBroken
				case isLate && ending == "worker panic":
					panic(errBroken)
				}
				return Bits{}.Solve(ctx, p, yield)
			})}
			var got []Board
			var outcome string
			func() {
				defer func() { outcome += fmt.Sprint(" ", recover()) }()
				outcome = fmt.Sprint(Parallel{inner, 4}.Solve(ctx, Problem{N: 15}, func(b Board) bool {
					got = append(got, b)
					switch {
					case len(got) < 100:
					case ending == "cancel":
						cancel()
					case ending == "loop panic":
						panic(errBroken)
					}
					return ending != "break" || len(got) < 100
				}))
			}()
			want := map[string]string{
				"break": "<nil> <nil>", "cancel": "context canceled <nil>", "worker error": "broken <nil>",
				"loop panic": " broken", "worker panic": " broken",
			}[ending]
			if outcome != want || inner.running.Load() != 0 {
				t.Errorf("ended with %q and %d workers running, want %q and none", outcome, inner.running.Load(), want)
			}
			if !strings.HasPrefix(ending, "worker") && len(got) != 100 {
				t.Errorf("the loop got %d boards, want 100", len(got))
			}
			first := firstBoards(t, Search(t.Context(), Bits{}, Problem{N: 15}), len(got)+1)
			if !slices.EqualFunc(first[:len(got)], got, slices.Equal) {
				t.Error("the boards before the end have a gap")
			}
		})
	}
}

func TestCutterLearnsTheSizeOfAPiece(t *testing.T) {
	// A rule that lets few boards through makes pieces that are not worth handing over.
	sparse := &countingSolver{Solver: Rule(func(rows Board) bool { return len(rows) < 3 })}
	solveAll(t, Parallel{sparse, 2}, Problem{N: 20})
	if calls := sparse.calls.Load(); calls > 1000 {
		t.Errorf("a search with no boards was cut into %d pieces", calls)
	}
	c := newCutter(Problem{N: 20}, 2)
	for range piecesJudged {
		c.learn(mailboxSize)
	}
	if c.rowsLeft != firstRowsLeft-1 {
		t.Errorf("after full mailboxes, a piece has %d rows", c.rowsLeft)
	}
}

// Finding the first board in order would take years.
func TestParallelLeavesASolverItsOwnWayOnLargeBoards(t *testing.T) {
	for _, s := range []Solver{Forward{FewestFirst: true}, Propagate{}} {
		for _, n := range []int{maxCutDeep + 1, 50, MaxSearch} {
			got := firstBoards(t, Search(t.Context(), Parallel{s, 2}, Problem{N: n}), 1)
			mustSolve(t, Problem{N: n}, got[0], nil)
		}
	}
}
