package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/nqueens/nqueens"
)

// How long a meter waits.
const (
	beforeBar   = time.Second
	beforeLine  = 10 * time.Second // and then twice as long for each further line,
	longestWait = 10 * time.Minute // up to this
	redraw      = 200 * time.Millisecond
)

// A meter keeps long work from being silent. If it is told the progress, it shows that: as a bar on a terminal, and
// otherwise as an occasional line. If not, it says now and then that the work goes on, unless results are coming.
type meter struct {
	quit, stopped chan struct{}
	err           io.Writer
	out           *promptWriter // nil if the results go elsewhere

	mu          sync.Mutex // never held during a write, so that a blocked standard error cannot stall the work
	first, last reading

	screen         sync.Mutex
	start, news    time.Time // of the work, and of its latest result or progress
	due            time.Time // of the next line
	wait           time.Duration
	writes         uint64
	charactersUsed int // by the bar
}

// A reading is the share of the work that was done at a time. The zero time means no reading yet.
type reading struct {
	share float64
	at    time.Time
}

func (c console) newMeter(now time.Time) *meter {
	m := &meter{quit: make(chan struct{}), stopped: make(chan struct{}), err: c.err, start: now}
	if m.out, _ = c.out.(*promptWriter); m.out != nil {
		m.writes, _ = m.out.activity()
	}
	m.waitAfresh(now)
	return m
}

// startMeter starts a meter, which must be stopped. Start it after reading the input, which may be slow to come.
func (c console) startMeter() *meter {
	m := c.newMeter(time.Now())
	go func() {
		defer close(m.stopped)
		for {
			select {
			case <-m.quit:
				return
			case now := <-time.After(redraw):
				m.show(now)
			}
		}
	}()
	return m
}

// watch shows the counter's progress until stop is called.
func (c console) watch(counter *nqueens.Counter) (stop func()) {
	m := c.startMeter()
	counter.Progress = m.update
	return m.stop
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

// update takes the progress. When all is done, it removes the bar, so that results can follow.
func (m *meter) update(done, total uint64) {
	m.mu.Lock()
	m.last = reading{float64(done) / float64(total), time.Now()}
	if m.first.at.IsZero() {
		m.first = m.last
	}
	m.mu.Unlock()
	if done == total {
		m.wipe()
	}
}

func (m *meter) stop() {
	close(m.quit)
	<-m.stopped
	m.wipe()
}

func (m *meter) wipe() {
	m.screen.Lock()
	defer m.screen.Unlock()
	if m.charactersUsed > 0 {
		_, _ = io.WriteString(m.err, "\r"+strings.Repeat(" ", m.charactersUsed)+"\r")
		m.charactersUsed = 0
	}
}

// show writes whatever is due. It ignores failed writes, which are no reason to end the work.
func (m *meter) show(now time.Time) {
	m.screen.Lock()
	defer m.screen.Unlock()
	m.mu.Lock()
	first, last := m.first, m.last
	m.mu.Unlock()
	isMeasured := !last.at.IsZero() && last.share < 1
	switch columns := terminalWidth(m.err); {
	case isMeasured && columns > 0:
		if now.Sub(m.start) >= beforeBar {
			line := progressLine(last.share, describe(first, last, now), columns)
			_, _ = io.WriteString(m.err, "\r"+line)
			m.charactersUsed = len(line)
		}
		m.waitAfresh(now)
	case isMeasured:
		m.news = now
		m.noteIfDue(now, describe(first, last, now))
	case m.hasNewResults():
		m.waitAfresh(now)
	default:
		m.noteIfDue(now, fmt.Sprintf("still working, with nothing new for %v", now.Sub(m.news).Round(time.Second)))
	}
}

func (m *meter) hasNewResults() bool {
	if m.out == nil {
		return false
	}
	writes, isBusy := m.out.activity()
	if isBusy || writes == m.writes {
		return isBusy
	}
	m.writes = writes
	return true
}

func (m *meter) waitAfresh(now time.Time) {
	m.news, m.due, m.wait = now, now.Add(beforeLine), beforeLine
}

func (m *meter) noteIfDue(now time.Time, message string) {
	if now.Before(m.due) {
		return
	}
	console{err: m.err}.note(message)
	m.wait = min(2*m.wait, longestWait)
	m.due = now.Add(m.wait)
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

// describe says how much is done, and how long is left. It goes by the pace since the first reading,
// because that reading may include the work of earlier runs, from a checkpoint.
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
