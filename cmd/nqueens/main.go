// Nqueens solves, counts, checks and draws the N-Queens puzzle. Run "nqueens help" for its usage.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens"
)

// Exit statuses.
const (
	exitDone        = 0
	exitNotSolved   = 1
	exitBadInput    = 2
	exitTimedOut    = 124 // as timeout(1) has it
	exitHungUp      = 129 // as a shell reports SIGHUP,
	exitInterrupted = 130 // SIGINT
	exitTerminated  = 143 // and SIGTERM
)

// These end a check that has said all there is to say.
var (
	errNotSolved  = errors.New("a board is not a solution")
	errUnreadable = errors.New("some of the input cannot be read")
)

// A usageError is followed by the list of commands.
type usageError string

func (e usageError) Error() string { return string(e) }

// A command's setUp declares its flags, and returns what to do once they are parsed.
type command struct {
	name, operand, summary string
	setUp                  func(*flag.FlagSet) action
}

type action func(ctx context.Context, c console, operands []string) error

type console struct {
	in       io.Reader
	out, err io.Writer
	reader   reader
	subject  string           // what each message starts with, where several files are read
	exit     func(status int) // nil if the process is not the command's to end
}

var commands = []command{
	{"solve", "PROBLEM", "print every solution, as it is found", solveCommand},
	{"compare", "PROBLEM", "time each strategy, and print a row for each", compareCommand},
	{"count", "PROBLEM", "print the number of solutions", countCommand},
	{"estimate", "PROBLEM", "print about how many solutions there are", estimateCommand},
	{"one", "PROBLEM", "print one solution, fast", oneCommand},
	{"check", "FILE...", "print a verdict for each board, and with -all what is missing", checkCommand},
	{"show", "FILE", "print each board, or a PROBLEM, in another format", showCommand},
	{"trace", "PROBLEM", "print the search, step by step", traceCommand},
	{"puzzle", "PROBLEM", "print a puzzle that has one solution", puzzleCommand},
	{"hint", "PROBLEM", "print the next deduction that solves a puzzle", hintCommand},
	{"merge", "FILE...", "print the total of a count's parts", mergeCommand},
	{"version", "", "print the version, and the kernels in use", versionCommand},
}

func main() {
	ctx := cancelOnSignal()
	exit := func(status int) { exitProcess(ctx, status) }
	exit(run(ctx, console{in: os.Stdin, out: os.Stdout, err: standardError(), exit: exit}, os.Args[1:]))
}

func run(ctx context.Context, c console, args []string) int {
	err := dispatch(ctx, c, args)
	status, message := outcomeOf(ctx, err)
	hasLineBreak := func(arg string) bool { return strings.Contains(arg, "\n") }
	switch {
	case message == "":
	case errors.As(err, new(usageError)):
		c.note(message)
		_, _ = fmt.Fprintf(c.err, "\n%s\n", usage())
	case slices.ContainsFunc(args, hasLineBreak): // a name must not pass for a line of the message
		c.note(message)
	default:
		for line := range strings.SplitSeq(message, "\n") {
			c.note(line)
		}
	}
	return status
}

// outcomeOf returns the exit status of a command that ended with err, and what is left to say.
func outcomeOf(ctx context.Context, err error) (status int, message string) {
	switch {
	case err == nil:
		return exitDone, ""
	case errors.Is(err, errNotSolved):
		return exitNotSolved, ""
	case errors.Is(err, errUnreadable):
		return exitBadInput, ""
	case errors.Is(err, context.DeadlineExceeded):
		return exitTimedOut, "timed out"
	case errors.Is(err, context.Canceled):
		stop, found := stoppedBy(ctx)
		if !found {
			stop = interrupt
		}
		return stop.status, stop.message
	case errors.Is(err, nqueens.ErrNoSolution):
		return exitNotSolved, err.Error()
	case errors.Is(err, nqueens.ErrSeveralSolutions): // an answer, and no failure
		return exitDone, err.Error()
	}
	return exitBadInput, err.Error()
}

func dispatch(ctx context.Context, c console, args []string) error {
	switch {
	case len(args) == 0:
		return usageError("no command given")
	case args[0] == "-version" || args[0] == "--version":
		return dispatch(ctx, c, []string{"version"})
	case asksForHelp(args[0]) && len(args) > 1 && args[1] == "reading":
		_, err := io.WriteString(c.out, readingHelp())
		return err
	case asksForHelp(args[0]) && len(args) > 1 && !asksForHelp(args[1]):
		return dispatch(ctx, c, []string{args[1], "-h"})
	case asksForHelp(args[0]):
		_, err := fmt.Fprintln(c.out, usage())
		return err
	}
	i := slices.IndexFunc(commands, func(cmd command) bool { return cmd.name == args[0] })
	if i < 0 {
		return usageError(fmt.Sprintf("unknown command %q", args[0]))
	}
	return commands[i].run(ctx, c, args[1:])
}

func (cmd command) run(ctx context.Context, c console, args []string) error {
	flags := flag.NewFlagSet(cmd.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := cmd.setUp(flags)
	if cmd.readsText() {
		c.reader = readerFlags(flags)
	}
	var timeout time.Duration
	if cmd.operand != "" {
		timeoutFlag(flags, &timeout)
	}
	operands, err := parseAnywhere(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return cmd.help(c.out, flags)
	case err != nil:
		return fmt.Errorf("%w; see \"nqueens help %s\"", err, cmd.name)
	}
	if err := cmd.checkOperands(operands); err != nil {
		return err
	}
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	unwatch := c.exitIfStuck(ctx, isSet(flags, "checkpoint"))
	defer unwatch()
	out := newPromptWriter(c.out)
	c.out = out
	err = act(ctx, c, operands)
	return cmp.Or(out.Flush(), err)
}

// How long a command may outlast its context.
const (
	stopPatience = 500 * time.Millisecond
	syncPatience = 20 * time.Second      // to sync a checkpoint; Slurm and Kubernetes allow 30
	notePatience = 50 * time.Millisecond // for the last message, as standard error may be blocked too
)

// exitIfStuck ends the process if it outlasts ctx, until the returned function is called.
// The library stops on the context, but a blocked read or write does not.
func (c console) exitIfStuck(ctx context.Context, mustSync bool) (unwatch func() bool) {
	patience := stopPatience
	if mustSync {
		patience = syncPatience
	}
	return context.AfterFunc(ctx, func() {
		if c.exit == nil {
			return
		}
		time.Sleep(patience)
		status, message := outcomeOf(ctx, ctx.Err())
		go c.note(message)
		time.Sleep(notePatience)
		c.exit(status)
	})
}

func (cmd command) String() string { return strings.TrimSpace(cmd.name + " " + cmd.operand) }

// readsText reports whether the operands hold boards or a problem. Those of merge are checkpoints.
func (cmd command) readsText() bool { return cmd.operand != "" && cmd.name != "merge" }

func (cmd command) checkOperands(operands []string) error {
	switch {
	case cmd.operand == "" && len(operands) > 0:
		return fmt.Errorf("%s takes nothing, and was given %q", cmd.name, operands)
	case cmd.operand != "" && len(operands) == 0:
		return fmt.Errorf("%s needs a %s; see \"nqueens help\"", cmd.name, cmd.operand)
	case len(operands) > 1 && cmd.operand != "FILE...":
		return fmt.Errorf("%s takes one %s, and was given %q", cmd.name, cmd.operand, operands)
	}
	return nil
}

func versionCommand(*flag.FlagSet) action {
	return func(_ context.Context, c console, _ []string) error {
		version := "(devel)"
		if info, ok := debug.ReadBuildInfo(); ok {
			version = cmp.Or(info.Main.Version, version)
		}
		_, err := fmt.Fprintf(c.out, "nqueens %s, built by %s for %s/%s\nkernels: %s\n",
			version, runtime.Version(), runtime.GOOS, runtime.GOARCH, nqueens.Kernels())
		return err
	}
}
