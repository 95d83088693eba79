package nqueens

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime"
	"runtime/debug"
	"sync"
)

// A crew does tasks on several goroutines, and brings their results back to the caller's.
// All work that the package shares among goroutines goes through one.
type crew[Task, Result any] struct {
	size    int  // the most goroutines; at least 1
	inOrder bool // whether results come in the order of their tasks, or as soon as they are sent

	// newWorker is called once on each goroutine, so that its function can keep memory from task to task.
	newWorker func() taskFunc[Task, Result]
}

// A taskFunc does one task, and sends any number of results. Once ctx ends, send returns false.
type taskFunc[Task, Result any] func(ctx context.Context, task Task, send func(Result) bool) error

const (
	maxCrew    = 4096 // goroutines; more could only waste memory
	tasksAhead = 4    // for each goroutine, so that none waits while a slow task or result is dealt with
)

// An assignment is a task, and where its reports go.
type assignment[Task, Result any] struct {
	task  Task
	inbox chan<- report[Result]
}

// A report holds one result of a task, or else says that the task has ended.
type report[Result any] struct {
	result Result
	ended  bool
}

// run does the tasks, and calls use with each result until it returns false. It ranges over tasks on the
// caller's goroutine too, only a few ahead of the results, so there may be any number of them.
//
// Every goroutine has ended when it returns. The first error ends the work and is returned,
// as is the context's, and a task's panic is raised again on the caller's goroutine.
func (c crew[Task, Result]) run(ctx context.Context, tasks iter.Seq[Task], use func(Result) bool) error {
	team := newTeam(ctx)
	defer team.end()

	size, started := min(c.size, maxCrew), 0
	assignments := make(chan assignment[Task, Result], tasksAhead*size)
	inbox := make(chan report[Result], 2*cap(assignments))
	var awaited []chan report[Result] // an inbox for each task under way; all the same one, if not inOrder
	for task := range tasks {
		if started < size {
			started++
			team.start(func(ctx context.Context) error { return c.work(ctx, assignments) })
		}
		if c.inOrder {
			inbox = make(chan report[Result], 2) // a result and the end, so that a task need not wait for its turn
		}
		assignments <- assignment[Task, Result]{task, inbox}
		awaited = append(awaited, inbox)
		if len(awaited) < cap(assignments) {
			continue
		}
		if goOn, err := c.await(team, awaited[0], use); !goOn {
			return err
		}
		awaited = awaited[1:]
	}
	for _, inbox := range awaited {
		if goOn, err := c.await(team, inbox, use); !goOn {
			return err
		}
	}
	return nil
}

// work is the life of one goroutine.
func (c crew[Task, Result]) work(ctx context.Context, assignments <-chan assignment[Task, Result]) error {
	do := c.newWorker()
	var current assignment[Task, Result]
	post := func(r report[Result]) bool {
		select {
		case current.inbox <- r:
			return true
		case <-ctx.Done():
			return false
		}
	}
	send := func(result Result) bool { return post(report[Result]{result: result}) }
	for {
		select {
		case current = <-assignments:
		case <-ctx.Done():
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := do(ctx, current.task, send); err != nil {
			return err
		}
		post(report[Result]{ended: true})
	}
}

// await uses the results in an inbox until one task has ended.
func (crew[Task, Result]) await(t *team, inbox <-chan report[Result], use func(Result) bool) (goOn bool, err error) {
	for {
		var r report[Result]
		select {
		case r = <-inbox:
		case <-t.ctx.Done():
		}
		// Once the work is cancelled, a result may have a gap before it.
		if err := t.err(); err != nil {
			return false, err
		}
		if r.ended {
			return true, nil
		}
		if !use(r.result) {
			return false, nil
		}
	}
}

// A team is some goroutines that all end when one of them does.
type team struct {
	caller, ctx context.Context
	cancel      context.CancelCauseFunc
	running     sync.WaitGroup

	firstCrash sync.Once
	crash      func() // repeats the first panic, or call of runtime.Goexit; nil if there was none
}

func newTeam(caller context.Context) *team {
	ctx, cancel := context.WithCancelCause(caller)
	return &team{caller: caller, ctx: ctx, cancel: cancel}
}

func (t *team) start(work func(context.Context) error) {
	t.running.Add(1)
	go func() {
		defer t.running.Done()
		ctx, cancel := context.WithCancel(t.ctx) // its own, as Err can take a lock
		defer cancel()
		returned := false
		defer func() {
			if returned {
				return
			}
			crash := runtime.Goexit
			if cause := recover(); cause != nil {
				stack := debug.Stack()
				crash = func() { panicWithStack(cause, stack) }
			}
			t.firstCrash.Do(func() { t.crash = crash })
			t.cancel(nil)
		}()
		t.cancel(work(ctx))
		returned = true
	}()
}

// panicWithStack raises a worker's panic on top of another, which holds the worker's stack.
// A crash prints both, and recover returns the very value with which the worker panicked.
func panicWithStack(cause any, stack []byte) {
	defer func() { panic(cause) }()
	panic(fmt.Sprintf("%v\n\nin a worker, %s", cause, stack))
}

// err returns the error of the caller's context, or else that of the first goroutine to end.
func (t *team) err() error {
	cause := context.Cause(t.ctx) // read first, as the caller's own cause is not its error
	return cmp.Or(t.caller.Err(), cause)
}

func (t *team) end() {
	t.cancel(nil)
	t.running.Wait()
	if t.crash != nil {
		t.crash()
	}
}

// checkWorkers refuses a negative number of workers.
func checkWorkers(workers int) error {
	if workers < 0 {
		return fmt.Errorf("%w: the number of workers, %d, is negative", ErrInvalid, workers)
	}
	return nil
}
