package nqueens

import (
	"fmt"
	"iter"
	"math"
	"slices"
)

// A Line is what two queens attack each other along.
type Line string

// The lines of a [Conflict].
const (
	Row          Line = "row"
	Column       Line = "column"
	Diagonal     Line = "diagonal"     // runs down to the right: row - col is constant
	Antidiagonal Line = "antidiagonal" // runs down to the left: row + col is constant
)

// A Conflict is two queens that attack each other, with no queen between them.
// It is also the error by which [Board.Validate] and [Complete] name the squares at fault.
// For a given queen that stands on a blocked square, A equals B and Line is "".
type Conflict struct {
	A    Square `json:"a"` // the upper queen, or in one row the left
	B    Square `json:"b"`
	Line Line   `json:"line"`
}

// Error names the squares and their line.
func (c Conflict) Error() string {
	switch c.Line {
	case "":
		return fmt.Sprintf("the queen on %v stands on a blocked square", c.A)
	case Antidiagonal:
		return fmt.Sprintf("queens on %v and %v share an %s", c.A, c.B, c.Line)
	}
	return fmt.Sprintf("queens on %v and %v share a %s", c.A, c.B, c.Line)
}

// LineTo returns the line along which a queen on s attacks another square, or "" if there is none.
// No queen attacks her own square.
func (s Square) LineTo(other Square) Line {
	switch down, right := other.Row-s.Row, other.Col-s.Col; {
	case s == other:
		return ""
	case down == 0:
		return Row
	case right == 0:
		return Column
	case down == right:
		return Diagonal
	case down == -right:
		return Antidiagonal
	}
	return ""
}

// crossLines are the lines that cross rows, in the order of lineIndexes.
var crossLines = [3]Line{Column, Diagonal, Antidiagonal}

// lineIndexes numbers the three lines through a square, among the 5n of its board.
func lineIndexes(n, row, col int) [3]int {
	return [3]int{col, 2*n + row - col, 3*n + row + col}
}

// Conflicts yields the queens that attack each other, in order of the lower queen's row.
// Only neighbours on a line are paired, so there are fewer than 3n conflicts.
// Rows that are empty or out of range take no part.
func (b Board) Conflicts() iter.Seq[Conflict] {
	return func(yield func(Conflict) bool) {
		lastRows := make([]int32, 5*len(b))
		enter := func(line int, row int32) (last int32) {
			last, lastRows[line] = lastRows[line], row
			return last
		}
		for row, col := range b {
			if b.hasQueen(row) && !attacksFromAbove(len(b), Square{row, col}, enter, yield) {
				return
			}
		}
	}
}

// Attacks returns the number of pairs of queens that share a line, whatever stands between them, in O(n) time.
// That is the cost which local search brings down to 0. Rows that are empty or out of range take no part.
func (b Board) Attacks() int {
	var pairs int64
	queensOn := make([]int32, 5*len(b))
	for row, col := range b {
		if !b.hasQueen(row) {
			continue
		}
		for _, line := range lineIndexes(len(b), row, col) {
			pairs += int64(queensOn[line])
			queensOn[line]++
		}
	}
	return int(min(pairs, math.MaxInt)) // a 32-bit int can be too small
}

// Conflicts yields what is wrong with the given queens: each two that attack each other, and each
// that stands on a blocked square. Unlike a [Board], a problem can have two queens in one row,
// so it suits the position of a game. The memory needed depends on the squares listed, and not on N.
//
// Conflicts come in reading order of the later queen, and only neighbours on a line are paired.
// Squares off the board take no part, and a size out of range has no conflicts: see [Problem.Validate].
func (p Problem) Conflicts() iter.Seq[Conflict] {
	return func(yield func(Conflict) bool) {
		if checkSize(p.N, MaxSize) != nil {
			return
		}
		lastRows := make(map[int]int32)
		enter := func(line int, row int32) (last int32) {
			last, lastRows[line] = lastRows[line], row
			return last
		}
		queens, blocked := p.inReadingOrder(p.Queens), p.inReadingOrder(p.Blocked)
		for i, q := range queens {
			_, isBlocked := slices.BinarySearchFunc(blocked, q, compareSquares)
			if isBlocked && !yield(Conflict{A: q, B: q}) {
				return
			}
			sharesRow := i > 0 && queens[i-1].Row == q.Row
			if sharesRow && !yield(Conflict{queens[i-1], q, Row}) {
				return
			}
			if !attacksFromAbove(p.N, q, enter, yield) {
				return
			}
		}
	}
}

// attacksFromAbove yields the conflicts of q with the queens before her, and reports whether to go on.
// enter stores the row of a line's latest queen, counting from 1, and returns that of the one before, or 0.
func attacksFromAbove(n int, q Square, enter func(line int, row int32) int32, yield func(Conflict) bool) bool {
	colsPerRow := [len(crossLines)]int{0, 1, -1}
	for kind, line := range lineIndexes(n, q.Row, q.Col) {
		row := int(enter(line, int32(q.Row+1))) - 1
		above := Square{row, q.Col - colsPerRow[kind]*(q.Row-row)}
		if row >= 0 && !yield(Conflict{above, q, crossLines[kind]}) {
			return false
		}
	}
	return true
}

// firstConflict returns the first of b's conflicts, or nil.
func (b Board) firstConflict() error {
	if b.hasConflict() {
		for c := range b.Conflicts() {
			return c
		}
	}
	return nil
}

// hasConflict needs a bit a line where Conflicts needs 32, which tells on huge boards.
func (b Board) hasConflict() bool {
	taken := newBitset(5 * len(b))
	for row, col := range b {
		if !b.hasQueen(row) {
			continue
		}
		for _, line := range lineIndexes(len(b), row, col) {
			if taken.has(line) {
				return true
			}
			taken.add(line)
		}
	}
	return false
}
