package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
)

// Time in the loop is counted in beats. A step lasts one; a solution and the closing caption last longer.
const (
	beatMillis = 400
	pauseBeats = 5
)

// The values of a track with nothing to show: a position out of sight, and a path of no length.
const (
	offBoard = "0 -2"
	noAttack = "M0 0"
)

// Lengths are in pixels, and agree with lesson/loop.svg.
const (
	loopBoardSide = 400
	captionPitch  = 100
)

// A loop is a search as a picture that moves with no script: lesson/loop.svg plays its tracks.
type loop struct {
	nqueens.Problem
	drawing
	Rows     []*track          // where each row's queen is
	Struck   []*track          // one for each square that is struck out at one time
	Marks    map[string]*track // where each shape that marks a step is
	Attack   *track            // the line of attack, as a path
	Caption  *track            // shifts the list of Captions, which stand captionPitch apart
	Captions []string
	Summary  string        // the closing caption
	Still    nqueens.Board // the first solution, if any, for a viewer that shows no motion

	queens      []nqueens.Square // the given ones, and then those placed
	beat        int
	inUse       int   // how many tracks of Struck are on the board
	inUseBefore []int // inUse, as it was when each standing queen was placed
}

func writeLoop(w io.Writer, stream *stepStream) error {
	steps := slices.Collect(stream.all)
	if stream.err != nil {
		return stream.err
	}
	look, err := libraryDrawing()
	if err != nil {
		return err
	}
	l := &loop{Problem: stream.problem, drawing: look, Marks: map[string]*track{}}
	l.queens, _ = distinctSquares(l.Queens)
	l.Attack, l.Caption = l.newTrack(noAttack), l.newTrack("0 0")
	for range l.N {
		l.Rows = append(l.Rows, l.newTrack(offBoard))
	}
	var solutions []nqueens.Board // each once, though a replay may repeat them
	for _, step := range steps {
		if step.Kind != nqueens.StepSolution {
			l.move(step)
			continue
		}
		if i := slices.IndexFunc(solutions, func(b nqueens.Board) bool { return slices.Equal(b, step.Board) }); i >= 0 {
			l.pause(fmt.Sprintf("Solution %d again", i+1))
			continue
		}
		solutions = append(solutions, step.Board)
		l.Still = solutions[0]
		l.pause(fmt.Sprint("Solution ", len(solutions)))
	}
	l.Summary = counted(uint64(len(solutions)), "solutions") + " in all"
	if stream.cut {
		l.Summary = "Stopped after " + counted(stream.count, "steps")
	}
	l.pause(l.Summary)
	return render(w, "loop.svg", l)
}

// SquareSide is the side of a square in pixels.
func (l *loop) SquareSide() float32 { return loopBoardSide / float32(max(l.N, 1)) }

// CaptionTop is where the ith caption stands in the list.
func (l *loop) CaptionTop(i int) int { return i * captionPitch }

// move adds the beat of any step but a solution.
func (l *loop) move(step nqueens.Step) {
	s := step.Square
	position := fmt.Sprint(max(s.Col, 0), s.Row) // the mark of an empty row starts at its left
	mark, caption := string(step.Kind), "Blocked"
	if step.Line != "" {
		l.Attack.set(fmt.Sprintf("M%s %d %d", position, step.By.Col, step.By.Row))
		caption = "Same " + string(step.Line)
	}
	switch step.Kind {
	case nqueens.StepPlaced:
		l.Rows[s.Row].set(position)
		l.inUseBefore = append(l.inUseBefore, l.inUse)
		caption = "Safe: place a queen"
		if _, attacked := attackerOf(s, l.queens); attacked { // as only a replay's can be
			mark, caption = "clashing", "Placed under attack"
		}
		l.queens = append(l.queens, s)
	case nqueens.StepBacktrack:
		l.Rows[s.Row].set(offBoard)
		l.queens = l.queens[:len(l.queens)-1]
		l.restoreStruck()
		caption = "Backtrack"
	case nqueens.StepStruck:
		l.strike(position)
		caption = "Strike out: " + string(step.Line)
	case nqueens.StepRowEmpty:
		caption = "No square left"
	}
	if l.Marks[mark] == nil {
		l.Marks[mark] = l.newTrack(offBoard)
	}
	l.Marks[mark].set(position)
	l.say(caption)
	l.beat++
	l.Marks[mark].set(offBoard)
	l.Attack.set(noAttack)
}

func (l *loop) strike(position string) {
	if l.inUse == len(l.Struck) {
		l.Struck = append(l.Struck, l.newTrack(offBoard))
	}
	l.Struck[l.inUse].set(position)
	l.inUse++
}

// restoreStruck gives back the squares struck out since the latest queen was placed.
func (l *loop) restoreStruck() {
	latest := len(l.inUseBefore) - 1
	for _, struck := range l.Struck[l.inUseBefore[latest]:l.inUse] {
		struck.set(offBoard)
	}
	l.inUse, l.inUseBefore = l.inUseBefore[latest], l.inUseBefore[:latest]
}

func (l *loop) pause(caption string) {
	l.say(caption)
	l.beat += pauseBeats
}

func (l *loop) say(caption string) {
	if !slices.Contains(l.Captions, caption) {
		l.Captions = append(l.Captions, caption)
	}
	l.Caption.set(fmt.Sprint(0, -l.CaptionTop(slices.Index(l.Captions, caption))))
}

// A track is the values that one attribute takes, and the beats at which it takes them.
type track struct {
	now    *int // the loop's beat; once the loop is made, its length
	beats  []int
	values []string
}

func (l *loop) newTrack(first string) *track { return &track{&l.beat, []int{0}, []string{first}} }

// set changes the value from the present beat on.
func (t *track) set(value string) {
	if last := len(t.beats) - 1; t.beats[last] == *t.now {
		t.beats, t.values = t.beats[:last], t.values[:last]
	}
	t.beats, t.values = append(t.beats, *t.now), append(t.values, value)
}

// Values, KeyTimes and Millis are the attributes of an animate element.
func (t *track) Values() string { return strings.Join(t.values, ";") }

func (t *track) KeyTimes() string {
	var shares []string
	for _, beat := range t.beats {
		shares = append(shares, fmt.Sprintf("%.5g", float64(beat)/float64(*t.now)))
	}
	return strings.Join(shares, ";")
}

func (t *track) Millis() int { return *t.now * beatMillis }
