package nqueens

import (
	"fmt"
	"iter"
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
	A    Square `json:"a"` // the upper queen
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

// sharedLine returns the line through two different squares, or "".
func sharedLine(a, b Square) Line {
	switch down, right := b.Row-a.Row, b.Col-a.Col; {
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
		lastRow := make([]int32, 5*len(b)) // by line: 1 + the row of its lowest queen so far
		for row, col := range b {
			if !b.hasQueen(row) {
				continue
			}
			for kind, line := range lineIndexes(len(b), row, col) {
				above := int(lastRow[line]) - 1
				if above >= 0 && !yield(Conflict{Square{above, b[above]}, Square{row, col}, crossLines[kind]}) {
					return
				}
				lastRow[line] = int32(row + 1)
			}
		}
	}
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
