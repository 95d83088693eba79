package main

import (
	"io"
	"strings"
	"testing"
	"time"
)

// A meterRig shows a meter at each second of a clock of its own.
type meterRig struct {
	*meter
	notes strings.Builder
	now   time.Time
}

func newMeterRig(out io.Writer) *meterRig {
	r := &meterRig{now: time.Now()}
	r.meter = console{out: out, err: &r.notes}.newMeter(r.now)
	return r
}

// after returns what the meter says in the next so many seconds.
func (r *meterRig) after(seconds int) string {
	r.notes.Reset()
	for range seconds {
		r.now = r.now.Add(time.Second)
		r.show(r.now)
	}
	return r.notes.String()
}

func TestMeterBreaksALongSilence(t *testing.T) {
	const still = "nqueens: still working, with nothing new for "
	r := newMeterRig(newPromptWriter(io.Discard))
	if early, late := r.after(9), r.after(70); early != "" || late != still+"10s\n"+still+"30s\n"+still+"1m10s\n" {
		t.Errorf("it said %q, and then %q", early, late)
	}
	for range 20 {
		r.out.writes++
		if got := r.after(9); got != "" {
			t.Fatalf("while results came, it said %q", got)
		}
	}
	if got := r.after(2); got != still+"10s\n" {
		t.Errorf("when they stopped, it said %q", got)
	}
}

func TestMeterIsQuietWhileTheOutputIsBlocked(t *testing.T) {
	r := newMeterRig(newPromptWriter(io.Discard))
	r.out.mu.Lock() // as a write holds it while a pager is not reading
	if got := r.after(100); got != "" {
		t.Errorf("it said %q", got)
	}
}

func TestMeterShowsProgressUntilThatIsDone(t *testing.T) {
	r := newMeterRig(io.Discard)
	r.update(0, 4)
	r.update(1, 4)
	if got := r.after(10); !strings.HasPrefix(got, "nqueens: 25.0% done") {
		t.Errorf("it said %q", got)
	}
	r.charactersUsed = 3 // as if it had drawn a bar
	r.notes.Reset()
	r.update(4, 4)
	if wiped, later := r.notes.String(), r.after(30); wiped != "\r   \r" || !strings.Contains(later, "still working") {
		t.Errorf("at the end it wrote %q, and then %q", wiped, later)
	}
}
