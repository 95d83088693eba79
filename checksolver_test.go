package nqueens

import (
	"context"
	"errors"
	"math/rand/v2"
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
		err := CheckSolver(t.Context(), test.solver)
		if err == nil {
			t.Errorf("%s: passed", name)
			continue
		}
		isOnlyRule := strings.Count(err.Error(), "broken rule") == 1 && strings.Contains(err.Error(), ruleNames[test.rule])
		if !isOnlyRule || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want only %q, with %q", name, err, ruleNames[test.rule], test.want)
		}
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
