package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// A meter shows a count's progress: as a bar on a terminal, and otherwise as an occasional line.
type meter struct {
	quit, stopped chan struct{}

	mu          sync.Mutex
	first, last reading
}

// A reading is the share of the work that was done at a time. The zero time means no reading yet.
type reading struct {
	share float64
	at    time.Time
}

func startMeter(w io.Writer) *meter {
	m := &meter{quit: make(chan struct{}), stopped: make(chan struct{})}
	go m.show(w)
	return m
}

// terminalWidth returns the columns that w has just now, or 0 if it is no terminal.
func terminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	columns, _, _ := term.GetSize(int(file.Fd()))
	if columns <= 0 {
		return 80 // a serial line has no size
	}
	return columns
}

func (m *meter) update(done, total uint64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.last = reading{float64(done) / float64(total), time.Now()}
	if m.first.at.IsZero() {
		m.first = m.last
	}
}

func (m *meter) stop() {
	close(m.quit)
	<-m.stopped
}

// show ignores failed writes, which are no reason to end a count.
func (m *meter) show(w io.Writer) {
	defer close(m.stopped)
	const redraw, longestWait = 200 * time.Millisecond, 10 * time.Minute
	wait, wipe := 10*time.Second, ""
	if terminalWidth(w) > 0 {
		wait = time.Second
	}
	for {
		select {
		case <-m.quit:
			_, _ = io.WriteString(w, wipe)
			return
		case <-time.After(wait):
		}
		m.mu.Lock()
		first, last := m.first, m.last
		m.mu.Unlock()
		switch status, columns := describe(first, last, time.Now()), terminalWidth(w); {
		case last.at.IsZero():
		case columns > 0:
			line := progressLine(last.share, status, columns)
			_, _ = io.WriteString(w, "\r"+line)
			wait = redraw
			wipe = "\r" + strings.Repeat(" ", len(line)) + "\r"
		default:
			console{err: w}.note(status)
			wait = min(2*wait, longestWait)
		}
	}
}

// progressLine returns a bar, if there is room, and the status, padded to cover the last line.
// It leaves the last column free, as writing there takes some terminals to a new line.
func progressLine(share float64, status string, columns int) string {
	const widest, shortestBar, besideBar = 70, 10, len("[] 99.9% done, about 71h59m59s left")
	width := min(columns-1, widest)
	if bar := width - besideBar; bar >= shortestBar {
		status = fmt.Sprintf("[%-*s] %s", bar, strings.Repeat("#", int(share*float64(bar))), status)
	}
	if len(status) > width {
		status, _, _ = strings.Cut(status, ",") // part of a time would mislead
	}
	return fmt.Sprintf("%-*.*s", width, width, status)
}

// describe judges the time left by this run's pace alone, as the first reading has a checkpoint's work.
func describe(first, last reading, now time.Time) string {
	tenths := int(1000 * last.share) // rounded down, so that 100% means done
	status := fmt.Sprintf("%.1f%% done", float64(tenths)/10)
	if last.share == first.share {
		return status
	}
	pace := last.at.Sub(first.at).Seconds() / (last.share - first.share)
	seconds := max(1, pace*(1-last.share)-now.Sub(last.at).Seconds())
	if days := seconds / (24 * 60 * 60); days >= 3 { // a Duration ends at 292 years
		return fmt.Sprintf("%s, about %.0f days left", status, days)
	}
	return fmt.Sprintf("%s, about %v left", status, time.Duration(seconds+0.5)*time.Second)
}
