package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
)

// A stopSignal asks the command to clean up and end. It is the cause with which the context is cancelled.
type stopSignal struct {
	signal  os.Signal
	status  int // as a shell reports it
	message string
}

func (s stopSignal) Error() string { return s.message }

var interrupt = stopSignal{os.Interrupt, exitInterrupted, "interrupted"}

// cancelOnSignal returns a context that the first of the stopSignals cancels.
func cancelOnSignal() context.Context {
	if runtime.GOARCH == "wasm" { // which has no signals, so that signal.Ignored panics
		return context.Background()
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	received := make(chan os.Signal, 1)
	causes := make(map[os.Signal]stopSignal)
	for _, stop := range stopSignals {
		causes[stop.signal] = stop
		if !signal.Ignored(stop.signal) { // as nohup, or a script's "&", leaves it
			signal.Notify(received, stop.signal)
		}
	}
	go func() {
		cancel(causes[<-received])
		signal.Reset(os.Interrupt) // a second Ctrl-C kills at once
	}()
	return ctx
}

// stoppedBy returns the signal that cancelled ctx, if one did.
func stoppedBy(ctx context.Context) (stop stopSignal, found bool) {
	found = errors.As(context.Cause(ctx), &stop)
	return stop, found
}

// exitProcess ends the process with the status or, if a signal has come, by that signal.
// A shell leaves its loop or script only if the command died of Ctrl-C, and not if it exited with 130.
func exitProcess(ctx context.Context, status int) {
	if stop, found := stoppedBy(ctx); found {
		dieOf(stop.signal)
	}
	os.Exit(status)
}
