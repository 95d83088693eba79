package nqueens

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"
)

func crewOf(size int, inOrder bool, do taskFunc[int, int]) crew[int, int] {
	return crew[int, int]{size: size, inOrder: inOrder, newWorker: func() taskFunc[int, int] { return do }}
}

func countingUp(yield func(int) bool) {
	for i := 0; yield(i); i++ {
	}
}

func TestCrewBringsBackEveryResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size, inOrder := rapid.IntRange(1, 6).Draw(t, "size"), rapid.Bool().Draw(t, "in order")
		results := rapid.SliceOf(rapid.IntRange(0, 9)).Draw(t, "results of each task")
		var tasks, want, got []int
		for task, count := range results {
			tasks = append(tasks, task)
			want = append(want, slices.Repeat([]int{task}, count)...)
		}
		err := crewOf(size, inOrder, func(_ context.Context, task int, send func(int) bool) error {
			for range results[task] {
				runtime.Gosched()
				send(task)
			}
			return nil
		}).run(context.Background(), slices.Values(tasks), func(result int) bool {
			got = append(got, result)
			return true
		})
		if !inOrder {
			slices.Sort(got)
		}
		if err != nil || !slices.Equal(want, got) {
			t.Fatalf("got %v and %v, want %v", got, err, want)
		}
	})
}

func TestCrewTakesFewTasksAhead(t *testing.T) {
	var begun atomic.Int32
	err := crewOf(3, true, func(_ context.Context, task int, send func(int) bool) error {
		begun.Add(1)
		send(task)
		return nil
	}).run(t.Context(), countingUp, func(int) bool { return false })
	if err != nil || begun.Load() > 3*tasksAhead {
		t.Errorf("began %d tasks, and returned %v", begun.Load(), err)
	}
}

// The other tasks end with the context's error, which must not hide the cause.
func TestCrewReturnsTheFirstError(t *testing.T) {
	errFirst := errors.New("first")
	for _, inOrder := range []bool{false, true} {
		err := crewOf(3, inOrder, func(ctx context.Context, task int, _ func(int) bool) error {
			if task == 2 {
				return errFirst
			}
			<-ctx.Done()
			return ctx.Err()
		}).run(t.Context(), countingUp, nil)
		if !errors.Is(err, errFirst) {
			t.Errorf("in order %t: got %v", inOrder, err)
		}
	}
}

func TestCrewReturnsTheContextsErrorAndNotItsCause(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	err := crewOf(2, false, func(context.Context, int, func(int) bool) error {
		cancel(errors.ErrUnsupported)
		return nil
	}).run(ctx, countingUp, nil)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// A user's solver may call t.Fatal, which is runtime.Goexit.
func TestCrewCarriesGoexitToItsCaller(t *testing.T) {
	returned := make(chan bool, 1)
	go func() {
		defer close(returned)
		_ = crewOf(2, true, func(context.Context, int, func(int) bool) error {
			runtime.Goexit()
			return nil
		}).run(t.Context(), countingUp, nil)
		returned <- true
	}()
	if <-returned {
		t.Error("run returned")
	}
}

func brokenRule(Board) bool { panic("broken") }

// Only a crash shows the trace, so the test runs itself again.
func TestAWorkersPanicNamesItsFunction(t *testing.T) {
	const variable = "NQUEENS_TEST_CRASH"
	if os.Getenv(variable) != "" {
		runtime.GOMAXPROCS(2)
		solveAll(t, Parallel{Solver: Rule(brokenRule)}, Problem{N: 8})
	}
	self := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	self.Env = append(os.Environ(), variable+"=1")
	trace, err := self.CombinedOutput()
	if !errors.As(err, new(*exec.ExitError)) {
		t.Skipf("this platform cannot run the test again: %v", err)
	}
	if !bytes.Contains(trace, []byte("in a worker")) || !bytes.Contains(trace, []byte("nqueens.brokenRule")) {
		t.Errorf("the trace does not name the rule:\n%s", trace)
	}
}
