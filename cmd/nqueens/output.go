package main

import (
	"bufio"
	"io"
	"sync"
	"time"
)

// A promptWriter buffers, for speed when boards come fast, but holds nothing back
// for long, as the next board may be minutes away.
type promptWriter struct {
	mu      sync.Mutex
	buffer  *bufio.Writer
	pending bool // a flush is due
}

func newPromptWriter(w io.Writer) *promptWriter {
	return &promptWriter{buffer: bufio.NewWriterSize(w, 64<<10)}
}

func (w *promptWriter) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.pending {
		w.pending = true
		time.AfterFunc(20*time.Millisecond, func() { _ = w.Flush() }) // the buffer keeps an error for the next call
	}
	return w.buffer.Write(text)
}

func (w *promptWriter) Flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pending = false
	return w.buffer.Flush()
}
