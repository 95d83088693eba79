package nqueens

// The puzzle wing makes puzzles and explains them. Each file uses only those below it.
//
//	puzzle_generate.go  Generate: clues are dropped for as long as deductions still solve the puzzle
//	puzzle_hints.go     Hints: deductions are gathered until a queen follows, and the idle ones dropped
//	puzzle.go           the levels of deduction, and a board part way through, on which they are made
//
// No result depends on which solution the find wing finds, so its searches can change without changing a puzzle.

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// ErrSeveralSolutions means that a puzzle has more than one solution, and that its solutions have no further
// queen in common. [Hints] yields it when it has no more hints to give for such a puzzle.
var ErrSeveralSolutions = errors.New("several solutions remain, and no other queen is certain")

// A Level says how hard a deduction is. A puzzle's level is that of the hardest deduction that the player
// needs. A Level can be a command-line flag, by way of [flag.TextVar].
type Level int

// The levels, from the easiest. A square is "left" if it is not blocked, no queen attacks it,
// and no earlier deduction has crossed it out.
const (
	// Easy places a queen on the only square that is left in a row or a column.
	Easy Level = iota
	// Medium crosses out a square if a queen there would attack every square left in another row or column.
	Medium
	// Hard supposes that a square has a queen, and makes the Easy deductions that follow.
	// If they leave a row or a column with no square, it crosses out the square that it began with.
	Hard
)

var levelNames = [...]string{"easy", "medium", "hard"}

// String returns the level's name, such as "easy".
func (l Level) String() string {
	if l.check() != nil {
		return fmt.Sprintf("Level(%d)", int(l))
	}
	return levelNames[l]
}

// MarshalText returns the level's name. For a value that is none of the three levels, the error wraps
// [ErrInvalid].
func (l Level) MarshalText() ([]byte, error) {
	if err := l.check(); err != nil {
		return nil, err
	}
	return []byte(l.String()), nil
}

// UnmarshalText sets l to the level that is named "easy", "medium" or "hard", in upper or lower case. For any
// other name, the error wraps [ErrInvalid], and lists those three.
func (l *Level) UnmarshalText(name []byte) error {
	i := slices.Index(levelNames[:], strings.ToLower(string(name)))
	if i < 0 {
		return fmt.Errorf("%w: unknown level %q; the levels are easy, medium and hard", ErrInvalid, name)
	}
	*l = Level(i)
	return nil
}

func (l Level) check() error {
	if l < Easy || l > Hard {
		return fmt.Errorf("%w: unknown level %d", ErrInvalid, int(l))
	}
	return nil
}

// A Hint is one deduction, which either places a queen on a square or crosses the square out. It prints as a
// sentence, and its fields name the squares and the row or column that a game would highlight.
type Hint struct {
	Level  Level  `json:"level"`
	Square Square `json:"square"`
	Queen  bool   `json:"queen"` // true if a queen goes on Square, and false if Square is to be crossed out

	// Line and Index name the row or column that the deduction rests on, such as [Row] 3 or [Column] 0. If
	// Queen is true, Square is the only square left there. Otherwise a queen on Square would lead to there
	// being none.
	Line  Line `json:"line"`
	Index int  `json:"index"`

	// Forced is for a Hard hint. It lists, in order, the queens that a queen on Square would force. If a Hard
	// hint lists none, the puzzle needs trial and error: with a queen on Square, every square left in the named
	// row leads to a dead end.
	Forced []Square `json:"forced,omitempty"`
}

// String returns the hint as a sentence, such as "Row 3 has one square left, so its queen goes on (3, 5)."
func (h Hint) String() string {
	line := fmt.Sprintf("%s %d", h.Line, h.Index)
	if h.Queen {
		subject := strings.ToUpper(line[:1]) + line[1:]
		return fmt.Sprintf("%s has one square left, so its queen goes on %v.", subject, h.Square)
	}
	var outcome string
	switch {
	case len(h.Forced) > 0:
		outcome = fmt.Sprintf("force one on %s, and leave no square in %s", inTurn(h.Forced), line)
	case h.Level == Hard:
		outcome = fmt.Sprintf("lead to a dead end, whichever square you then tried in %s", line)
	default:
		outcome = fmt.Sprintf("attack every square left in %s", line)
	}
	return fmt.Sprintf("A queen on %v would %s, so cross out %[1]v.", h.Square, outcome)
}

func inTurn(squares []Square) string {
	names := make([]string, len(squares))
	for i, s := range squares {
		names[i] = s.String()
	}
	return strings.Join(names, ", then ")
}

// A position is a puzzle part way through. A square is open if no block, queen or deduction has ruled it out.
// A position is a plain value, so a copy serves to try a queen.
type position struct {
	n        int
	open     [MaxSearch]uint64 // by row: a bit for each open square; a filled row keeps its queen's
	unfilled uint64            // a bit for each row that has no queen
	vacant   uint64            // a bit for each column that has no queen
}

// newPosition sets out a problem, and returns one of its solutions. The errors are those of Complete.
func newPosition(ctx context.Context, p Problem) (position, Board, error) {
	if err := p.validateUpTo(MaxSearch); err != nil {
		return position{}, nil, err
	}
	solution, err := Complete(ctx, p)
	if err != nil {
		return position{}, nil, err
	}
	at := position{n: p.N, unfilled: lowBits(p.N), vacant: lowBits(p.N)}
	copy(at.open[:], p.allowedSquares())
	for _, q := range p.Queens {
		at.fill(q)
	}
	return at, solution, nil
}

func (at *position) solved() bool         { return at.unfilled == 0 }
func (at *position) queensLeft() int      { return bits.OnesCount64(at.unfilled) }
func (at *position) isOpen(s Square) bool { return at.open[s.Row]>>s.Col&1 != 0 }
func (at *position) crossOut(s Square)    { at.open[s.Row] &^= 1 << s.Col }

func (at *position) place(q Square) {
	placeQueen(at.open[:at.n], q)
	at.fill(q)
}

func (at *position) fill(q Square) {
	at.unfilled &^= 1 << q.Row
	at.vacant &^= 1 << q.Col
}

func (at *position) apply(h Hint) {
	if h.Queen {
		at.place(h.Square)
	} else {
		at.crossOut(h.Square)
	}
}

// eachBit yields the places of the bits that are set, from the lowest.
func eachBit(word uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for word != 0 && yield(bits.TrailingZeros64(word)) {
			word &= word - 1
		}
	}
}

// choices returns the open squares of the unfilled rows, in reading order.
func (at *position) choices() []Square {
	var squares []Square
	for row := range eachBit(at.unfilled) {
		for col := range eachBit(at.open[row]) {
			squares = append(squares, Square{row, col})
		}
	}
	return squares
}

// complete is Complete for the position.
func (at *position) complete(ctx context.Context) (Board, error) {
	p := Problem{N: at.n}
	for row := range at.n {
		if at.unfilled>>row&1 == 0 {
			p.Queens = append(p.Queens, at.firstOn(lane{Row, row}))
			continue
		}
		for col := range eachBit(at.vacant &^ at.open[row]) {
			p.Blocked = append(p.Blocked, Square{row, col})
		}
	}
	return Complete(ctx, p)
}

// A lane is one row or one column.
type lane struct {
	line  Line
	index int
}

// squaresOn returns the open squares of a lane, as a bit for each place along it.
func (at *position) squaresOn(l lane) uint64 {
	if l.line == Row {
		return at.open[l.index]
	}
	var rows uint64
	for row := range eachBit(at.unfilled) {
		if at.isOpen(Square{row, l.index}) {
			rows |= 1 << row
		}
	}
	return rows
}

func (at *position) countOn(l lane) int { return bits.OnesCount64(at.squaresOn(l)) }

// firstOn returns the first open square of a lane that has one.
func (at *position) firstOn(l lane) Square {
	along := bits.TrailingZeros64(at.squaresOn(l))
	if l.line == Row {
		return Square{l.index, along}
	}
	return Square{along, l.index}
}

// tightest returns a lane that has no queen, and how many open squares it has. It prefers a lane with no open
// square, then a lane with one, and otherwise takes the row with the fewest. The position must be unsolved.
func (at *position) tightest() (l lane, squares int) {
	var once, twice uint64 // the columns with at least so many open squares
	squares = at.n + 1
	for row := range eachBit(at.unfilled) {
		twice |= once & at.open[row]
		once |= at.open[row]
		if count := bits.OnesCount64(at.open[row]); count < squares {
			l, squares = lane{Row, row}, count
		}
	}
	columnsByCount := [...]uint64{at.vacant &^ once, once &^ twice}
	for count, columns := range columnsByCount {
		if columns != 0 && count < squares {
			return lane{Column, bits.TrailingZeros64(columns)}, count
		}
	}
	return l, squares
}

// easyHint returns the deduction for a lane with one open square.
func (at *position) easyHint(l lane) Hint {
	return Hint{Level: Easy, Square: at.firstOn(l), Queen: true, Line: l.line, Index: l.index}
}

// follow places at most the given number of queens by Easy deductions, and returns the lanes that forced them.
// It also returns the tightest lane of the position where it stopped, and whether that lane has no open square.
func (at *position) follow(most int) (forced []lane, last lane, deadEnd bool) {
	for !at.solved() {
		l, squares := at.tightest()
		if squares != 1 || len(forced) == most {
			return forced, l, squares == 0
		}
		at.place(at.firstOn(l))
		forced = append(forced, l)
	}
	return forced, lane{}, false
}

// force places a queen on each lane in turn, for as long as it has just one square, and returns those queens.
func (at *position) force(lanes []lane) (queens []Square) {
	for _, l := range lanes {
		if at.countOn(l) != 1 {
			break
		}
		q := at.firstOn(l)
		at.place(q)
		queens = append(queens, q)
	}
	return queens
}

// try puts a queen on s in a copy of the position, and returns what follow then does.
func (at position) try(s Square, most int) (forced []lane, last lane, deadEnd bool) {
	at.place(s)
	return at.follow(most)
}

// deduce returns the position that deductions up to the level lead to, without trial and error.
// Their order makes no difference, as none spoils another. It stops short if ctx ends.
func (at position) deduce(ctx context.Context, level Level) position {
	furtherSteps := 0
	if level == Hard {
		furtherSteps = at.n
	}
	for pollContext(ctx) == nil {
		at.follow(at.n)
		if level == Easy {
			break
		}
		before := at
		for _, s := range at.choices() {
			if _, _, deadEnd := at.try(s, furtherSteps); deadEnd {
				at.crossOut(s)
			}
		}
		if at == before {
			break
		}
	}
	return at
}

// pare drops each item in turn, from the last, if those that remain still suffice.
func pare[T any](items []T, suffice func([]T) bool) []T {
	for i := len(items) - 1; i >= 0; i-- {
		fewer := slices.Concat(items[:i], items[i+1:])
		if suffice(fewer) {
			items = fewer
		}
	}
	return items
}
