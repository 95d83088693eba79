//go:build unix

package main

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

var stopSignals = []stopSignal{
	interrupt,
	{syscall.SIGTERM, exitTerminated, "terminated"},
	{syscall.SIGHUP, exitHungUp, "hung up"},
}

// dieOf raises a signal with its usual effect, and returns only if that cannot end the process.
func dieOf(s os.Signal) {
	// A container's first process is immune to its own signals, and Go would then exit with 2.
	if os.Getpid() == 1 {
		return
	}
	signal.Reset(s)
	if syscall.Kill(os.Getpid(), s.(syscall.Signal)) == nil {
		time.Sleep(time.Second) // another thread may be the one to take it
	}
}

// standardError returns a copy of the descriptor. A write to a broken pipe kills a Go program only on
// descriptors 1 and 2, and a count must outlive whatever was reading its progress.
func standardError() *os.File {
	copied, err := syscall.Dup(syscall.Stderr)
	if err != nil {
		return os.Stderr
	}
	return os.NewFile(uintptr(copied), os.Stderr.Name())
}
