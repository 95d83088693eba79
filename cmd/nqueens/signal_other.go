//go:build !unix

package main

import (
	"os"
	"syscall"
)

var stopSignals = []stopSignal{interrupt, {syscall.SIGTERM, exitTerminated, "terminated"}}

// dieOf does nothing, as a process here has only its status to tell how it ended.
func dieOf(os.Signal) {}

func standardError() *os.File { return os.Stderr }
