package nqueens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// tampering is Bits, with each board, numbered from 0, passed through a function.
func tampering(tamper func(i int, b Board, yield func(Board) bool) bool) SolverFunc {
	return func(ctx context.Context, p Problem, yield func(Board) bool) error {
		i := -1
		return Bits{}.Solve(ctx, p, func(b Board) bool { i++; return tamper(i, b, yield) })
	}
}

// misreading is Bits on a changed problem.
func misreading(change func(*Problem)) SolverFunc {
	return func(ctx context.Context, p Problem, yield func(Board) bool) error {
		change(&p)
		return Bits{}.Solve(ctx, p, yield)
	}
}

// racing yields the boards of Bits from two goroutines, through a lock if it is given one.
func racing(lock sync.Locker) SolverFunc {
	return func(ctx context.Context, p Problem, yield func(Board) bool) error {
		var all []Board
		err := Bits{}.Solve(ctx, p, func(b Board) bool {
			all = append(all, b)
			return true
		})
		var running sync.WaitGroup
		wanted := true
		for i, boards := range [][]Board{all[:len(all)/2], all[len(all)/2:]} {
			running.Add(1)
			go func() {
				defer running.Done()
				time.Sleep(time.Duration(i) * 2 * time.Millisecond) // by when a quick loop would have had the other half
				for _, b := range boards {
					if lock != nil {
						lock.Lock()
						wanted = wanted && yield(b)
						lock.Unlock()
					} else if !yield(b) {
						return
					}
				}
			}()
		}
		running.Wait()
		return err
	}
}

func TestCheckSolverBlamesEachFaultOnOneRule(t *testing.T) {
	buffer, arena, random := make(Board, 12), make(Board, 1<<20), rand.New(rand.NewPCG(1, 2))
	type yieldFunc = func(Board) bool
	for name, test := range map[string]struct {
		solver SolverFunc
		rule   contractRule
		want   string
	}{
		"one board missing": {
			tampering(func(i int, b Board, yield yieldFunc) bool { return i == 40 || yield(b) }),
			ruleEachOnce, "n = 8: missed [",
		},
		"every first board missing": {
			tampering(func(i int, b Board, yield yieldFunc) bool { return i == 0 || yield(b) }), ruleEachOnce, "missed [",
		},
		"boards missing at random": {
			tampering(func(_ int, b Board, yield yieldFunc) bool { return random.IntN(3) == 0 || yield(b) }),
			ruleEachOnce, "missed [",
		},
		"only the first board": {
			tampering(func(i int, b Board, yield yieldFunc) bool { return i == 0 && yield(b) }), ruleEachOnce, "missed [",
		},
		"no board": {tampering(func(int, Board, yieldFunc) bool { return false }), ruleEachOnce, "missed ["},
		"repeated board": {
			tampering(func(i int, b Board, yield yieldFunc) bool { return yield(slices.Clone(b)) && (i != 7 || yield(b)) }),
			ruleEachOnce, "twice",
		},
		"invalid board": {
			tampering(func(_ int, b Board, yield yieldFunc) bool { return yield(slices.Sorted(slices.Values(b))) }),
			ruleEachOnce, "no solution",
		},
		"board of another size": {
			tampering(func(i int, b Board, yield yieldFunc) bool { return yield(b) && (i != 7 || yield(Board{0})) }),
			ruleEachOnce, "has 1 rows, and n = 5",
		},
		"panic": {
			tampering(func(i int, b Board, yield yieldFunc) bool { return yield(b[:len(b)+i/50]) }),
			ruleEachOnce, "n = 8: panic: runtime error",
		},
		"reused buffer": {
			tampering(func(_ int, b Board, yield yieldFunc) bool { return yield(buffer[:copy(buffer, b)]) }),
			ruleOwnership, "changed after it was yielded",
		},
		"uncapped neighbours": {
			tampering(func(i int, b Board, yield yieldFunc) bool { return yield(append(arena[12*i:12*i:12*i+24], b...)) }),
			ruleOwnership, "changed after it was yielded",
		},
		"stop ignored": {
			tampering(func(_ int, b Board, yield yieldFunc) bool { return yield(b) || true }), ruleStop, "was called again",
		},
		"two goroutines": {racing(nil), ruleOneAtATime, "concurrently"},
		"cancellation ignored": {func(ctx context.Context, p Problem, yield yieldFunc) error {
			return Bits{}.Solve(context.WithoutCancel(ctx), p, yield)
		}, ruleCancel, "for a cancelled context"},
		"cancellation seen only at the start": {func(ctx context.Context, p Problem, yield yieldFunc) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return Bits{}.Solve(context.WithoutCancel(ctx), p, yield)
		}, ruleCancel, "only at the start"},
		"cancellation hidden": {func(ctx context.Context, p Problem, yield yieldFunc) error {
			err := errors.Join(p.Validate(), ctx.Err())
			_ = Bits{}.Solve(ctx, p, yield)
			return err
		}, ruleCancel, "ended early"},
		"blocked squares ignored": {
			misreading(func(p *Problem) {
				p.Blocked = slices.DeleteFunc(slices.Clone(p.Blocked), func(s Square) bool { return s.Col >= 0 })
			}),
			ruleBlocked, "does not fit",
		},
		"given queens ignored": {
			misreading(func(p *Problem) {
				p.Queens = slices.DeleteFunc(slices.Clone(p.Queens), func(s Square) bool { return s.Row < p.N })
			}),
			ruleGiven, "does not fit",
		},
		"problem changed":    {misreading(func(p *Problem) { slices.Reverse(p.Queens) }), ruleProblemKept, "changed the problem"},
		"bad input accepted": {misreading(func(p *Problem) { p.N = max(p.N, 0) }), ruleBadInput, "not ErrInvalid"},
		"panic on bad input": {
			misreading(func(p *Problem) { p.N = len(make(Board, p.N)) }), ruleBadInput, "n = -1: panic",
		},
	} {
		mustBreakOnly(t, name, CheckSolver(t.Context(), test.solver), test.rule, test.want)
	}
}

// lookingAtEachBoard is a solver that looks at its context at the start, at each board and at the end.
func lookingAtEachBoard(s Solver) SolverFunc {
	return func(ctx context.Context, p Problem, yield func(Board) bool) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := s.Solve(context.WithoutCancel(ctx), p, func(b Board) bool { return ctx.Err() == nil && yield(b) })
		return cmp.Or(err, ctx.Err())
	}
}

func TestCheckSolverCatchesASolverThatLooksOnlyAtEachBoard(t *testing.T) {
	solvers := []Solver{Naive{}}
	if *slow {
		solvers = append(solvers, Bits{}, Forward{FewestFirst: true}, auto{}, Propagate{}, Split{}, Parallel{})
	}
	for _, s := range solvers {
		err := CheckSolver(t.Context(), lookingAtEachBoard(s))
		mustBreakOnly(t, fmt.Sprint(s), err, ruleCancel, "past its deadline")
	}
}

func TestCheckSolverPassesEveryWayToStopInTime(t *testing.T) {
	// watching is Bits, with a test for whether to go on that runs once in so many nodes.
	watching := func(nodes int, newTest func(context.Context) func() bool) SolverFunc {
		return func(ctx context.Context, p Problem, yield func(Board) bool) error {
			placed, goesOn, test := 0, ctx.Err() == nil, newTest(ctx)
			err := Rule(func(Board) bool {
				placed++
				goesOn = goesOn && (placed%nodes != 0 || test())
				return goesOn
			}).Solve(context.WithoutCancel(ctx), p, yield)
			return cmp.Or(err, ctx.Err())
		}
	}
	var wasHeldUp bool
	for name, s := range map[string]SolverFunc{
		"seldom": watching(50_000, func(ctx context.Context) func() bool {
			return func() bool { return ctx.Err() == nil }
		}),
		"by a channel that it keeps": watching(100, func(ctx context.Context) func() bool {
			done := ctx.Done()
			return func() bool {
				runtime.Gosched() // for WebAssembly
				select {
				case <-done:
					return false
				default:
					return true
				}
			}
		}),
		"held up once": misreading(func(p *Problem) {
			if p.N == 15 && !wasHeldUp {
				wasHeldUp = true
				time.Sleep(200 * time.Millisecond)
			}
		}),
		"slow at every size": misreading(func(p *Problem) {
			if p.N == 8 && !p.IsPuzzle() {
				time.Sleep(10 * time.Millisecond)
			} else if p.N == 15 {
				time.Sleep(200 * time.Millisecond)
			}
		}),
		"refusing large boards": func(ctx context.Context, p Problem, yield func(Board) bool) error {
			if err := p.validateUpTo(12); err != nil {
				return err
			}
			return Bits{}.Solve(ctx, p, yield)
		},
		"with an array for small boards": misreading(func(p *Problem) { _ = new([13]int)[max(p.N, 0)] }),
	} {
		if err := CheckSolver(t.Context(), s); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestCheckSolverTestsALendFuncBothWays(t *testing.T) {
	if err := CheckSolver(t.Context(), forwarding(Bits{})); err != nil {
		t.Error(err)
	}
	// It writes only the rows that have changed, which is right in Search, where the loop has a copy.
	thrifty := LendFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
		var lent, last Board
		return Bits{}.Solve(ctx, p, func(b Board) bool {
			if lent == nil {
				lent, last = slices.Clone(b), b
			}
			for row, col := range b {
				if col != last[row] {
					lent[row] = col
				}
			}
			last = b
			return yield(lent)
		})
	})
	if err := CheckSolver(t.Context(), SolverFunc(thrifty.Solve)); err != nil {
		t.Errorf("without lending: %v", err)
	}
	for _, s := range []Solver{thrifty, &thrifty, Parallel{thrifty, 1}} {
		mustBreakOnly(t, fmt.Sprintf("%T", s), CheckSolver(t.Context(), s), ruleLending, "disturbed the search")
	}
	missing := LendFunc(tampering(func(i int, b Board, yield func(Board) bool) bool { return i == 40 || yield(b) }))
	mustBreakOnly(t, "one board missing", CheckSolver(t.Context(), missing), ruleEachOnce, "missed [")
}

// mustBreakOnly checks that CheckSolver's error names one rule, and holds some text.
func mustBreakOnly(t *testing.T, name string, err error, rule contractRule, text string) {
	t.Helper()
	got := fmt.Sprint(err)
	isOnlyRule := strings.Count(got, "broken rule") == 1 && strings.Contains(got, ruleNames[rule])
	if !isOnlyRule || !strings.Contains(got, text) {
		t.Errorf("%s: got %v, want only %q, with %q", name, err, ruleNames[rule], text)
	}
}

func TestCheckSolverReportsSeveralFaults(t *testing.T) {
	err := CheckSolver(t.Context(), misreading(func(p *Problem) { *p = Problem{N: p.N} }))
	for _, rule := range []contractRule{ruleGiven, ruleBlocked, ruleBadInput} {
		if err == nil || !strings.Contains(err.Error(), ruleNames[rule]) {
			t.Errorf("got %v, want %q among them", err, ruleNames[rule])
		}
	}
}

func TestCheckSolverCatchesALateBoard(t *testing.T) {
	var earlier func(Board) bool
	late := SolverFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
		if earlier != nil && earlier(Board{}) {
			t.Error("a late board was accepted")
		}
		earlier = yield
		return Bits{}.Solve(ctx, p, yield)
	})
	if err := CheckSolver(t.Context(), late); err == nil || !strings.Contains(err.Error(), "after Solve had returned") {
		t.Errorf("got %v", err)
	}
}

func TestCheckSolverAsksForNoOrderAndNoGoroutine(t *testing.T) {
	if err := CheckSolver(t.Context(), racing(new(sync.Mutex))); err != nil {
		t.Error(err)
	}
}

func TestCheckSolverBlamesNoSolverForItsOwnInput(t *testing.T) {
	if err := CheckSolver(cancelledAfter(5), Bits{}); err != context.Canceled {
		t.Errorf("cancelled: got %v, want context.Canceled alone", err)
	}
	if err := CheckSolver(t.Context(), nil); err != nil {
		t.Errorf("the default solver: %v", err)
	}
}

// expiring is a context whose deadline comes when the test says.
type expiring struct {
	context.Context
	err *error
}

func (c expiring) Err() error { return *c.err }

func TestCheckSolverNamesTheProblemAtADeadline(t *testing.T) {
	ctx := expiring{t.Context(), new(error)}
	stuck := misreading(func(p *Problem) {
		if p.N == 6 {
			*ctx.err = context.DeadlineExceeded
		}
	})
	err := CheckSolver(ctx, stuck)
	if !errors.Is(err, context.DeadlineExceeded) || !strings.HasSuffix(err.Error(), "while solving n = 6") {
		t.Errorf("got %v", err)
	}
}
