package nqueens

import (
	"fmt"
	"strings"
)

// A Board holds at most one queen a row: Board[row] is the queen's column, or
// [Empty]. Both count from 0, and row 0 is on top.
type Board []int

// Empty marks a row of a [Board] that has no queen.
const Empty = -1

// maxDrawn is the largest board that String and Spaced draw, as a grid takes n² bytes.
const maxDrawn = 100

// String draws the board as rows like ".Q..", with no newline after the last.
// A board of more than 100 rows, or with a column out of range, comes as its
// list of columns instead: "1 3 0 2".
func (b Board) String() string { return b.draw("") }

// Spaced is like [Board.String], with a space between squares: ". Q . .".
func (b Board) Spaced() string { return b.draw(" ") }

func (b Board) draw(gap string) string {
	if len(b) > maxDrawn || b.checkRange() != nil {
		return string(appendColumns(nil, b))
	}
	return strings.Join(b.markedRows(".", "Q", gap), "\n")
}

// Rows returns each row as a string like ".Q..", the form of LeetCode's problem 51.
// It takes O(n) memory. A row whose column is out of range has no queen.
func (b Board) Rows() []string { return b.markedRows(".", "Q", "") }

// markedRows draws each row with the given marks, as a window on one shared string.
func (b Board) markedRows(empty, queen, gap string) []string {
	n, step := len(b), len(empty)+len(gap)
	empties := strings.Repeat(empty+gap, n)
	strip := empties + queen + gap + empties
	rows := make([]string, n)
	for row, col := range b {
		if b.hasQueen(row) {
			rows[row] = strip[(n-col)*step:][:(n-1)*step+len(queen)]
		} else {
			rows[row] = strip[:n*step-len(gap)]
		}
	}
	return rows
}

// Validate returns nil if b is a solution, and otherwise says why it is not, in O(n) time.
// The error wraps [ErrInvalid] if b is nil or has a column out of range. Failing that, it is
// a [Conflict] if two queens attack each other, or else wraps [ErrEmptyRow].
// The empty, non-nil Board is the one solution for n = 0.
func (b Board) Validate() error {
	if b == nil {
		return fmt.Errorf("%w: the board is nil", ErrInvalid)
	}
	if err := b.checkRange(); err != nil {
		return err
	}
	if err := b.firstConflict(); err != nil {
		return err
	}
	for row, col := range b {
		if col == Empty {
			return fmt.Errorf("row %d has %w", row, ErrEmptyRow)
		}
	}
	return nil
}

// Problem returns the problem of finishing b: its size, with its queens given.
func (b Board) Problem() Problem {
	p := Problem{N: len(b)}
	for row, col := range b {
		if col != Empty {
			p.Queens = append(p.Queens, Square{row, col})
		}
	}
	return p
}

func emptyBoard(n int) Board {
	b := make(Board, n)
	for row := range b {
		b[row] = Empty
	}
	return b
}

func (b Board) hasQueen(row int) bool { return uint(b[row]) < uint(len(b)) }

// checkRange refuses an entry that is neither a column nor Empty.
func (b Board) checkRange() error {
	for row, col := range b {
		if uint(col-Empty) > uint(len(b)) {
			return fmt.Errorf("%w: row %d has column %d, and the last is %d", ErrInvalid, row, col, len(b)-1)
		}
	}
	return nil
}
