package main

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"
)

// note writes a line to standard error, after which there is nowhere to report a failure.
// Results that came before it are written first, so that a terminal shows both in order.
func (c console) note(message string) {
	if results, isBuffered := c.out.(*promptWriter); isBuffered {
		_ = results.Flush() // the buffer keeps an error for the next call
	}
	_, _ = fmt.Fprintln(c.err, "nqueens:", printable(c.subject+message))
}

// printable escapes whatever a terminal might obey, as a message can quote the name of a file or flag.
func printable(text string) string {
	var escaped strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		character := text[:size]
		if !strconv.IsGraphic(r) || !utf8.ValidString(character) {
			character = strings.Trim(strconv.Quote(character), `"`)
		}
		escaped.WriteString(character)
		text = text[size:]
	}
	return escaped.String()
}

// shellQuote returns word as a POSIX shell must be given it, in quotes only if it needs them.
func shellQuote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.,/:+@"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

const (
	pipeCapacity = 64 << 10              // on Linux; a larger write would only wait
	longestHold  = 20 * time.Millisecond // too short for the eye to notice
)

// A promptWriter buffers, for speed when boards come fast, but holds nothing back
// for long, as the next board may be minutes away.
type promptWriter struct {
	mu      sync.Mutex
	buffer  *bufio.Writer
	pending bool // a flush is due
	writes  uint64
}

func newPromptWriter(w io.Writer) *promptWriter {
	return &promptWriter{buffer: bufio.NewWriterSize(w, pipeCapacity)}
}

func (w *promptWriter) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.writes++
	if !w.pending {
		w.pending = true
		time.AfterFunc(longestHold, func() { _ = w.Flush() }) // the buffer keeps an error for the next call
	}
	return w.buffer.Write(text)
}

// activity returns the number of writes so far, unless one is under way, as when a pager is not reading.
func (w *promptWriter) activity() (writes uint64, isBusy bool) {
	if !w.mu.TryLock() {
		return 0, true
	}
	defer w.mu.Unlock()
	return w.writes, false
}

func (w *promptWriter) Flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pending = false
	return w.buffer.Flush()
}
