package nqueens

import (
	"fmt"
	"slices"
)

// Mirror returns the board reflected from left to right. A column out of range stays as it is.
func (b Board) Mirror() Board {
	image := slices.Clone(b)
	for row, col := range b {
		if b.hasQueen(row) {
			image[row] = len(b) - 1 - col
		}
	}
	return image
}

// Rotate returns the board turned a quarter turn clockwise.
//
// Every solution can be turned. A board with a column out of range, or with two
// queens in a column, cannot, since a Board has one a row: the error wraps [ErrInvalid].
func (b Board) Rotate() (Board, error) {
	if err := b.checkRange(); err != nil || b == nil {
		return nil, err
	}
	image := emptyBoard(len(b))
	for row, col := range b {
		if col == Empty {
			continue
		}
		if image[col] != Empty {
			conflict := Conflict{Square{len(b) - 1 - image[col], col}, Square{row, col}, Column}
			return nil, fmt.Errorf("%w: cannot turn the board: %w", ErrInvalid, conflict)
		}
		image[col] = len(b) - 1 - row
	}
	return image, nil
}

// Symmetries returns the distinct boards among b's four rotations and their mirror
// images, in lexicographic order. It fails where [Board.Rotate] does.
func (b Board) Symmetries() ([]Board, error) {
	images := make([]Board, 0, 8)
	for range 4 {
		var err error
		b, err = b.Rotate()
		if err != nil {
			return nil, err
		}
		images = append(images, b, b.Mirror())
	}
	slices.SortFunc(images, slices.Compare)
	return slices.CompactFunc(images, slices.Equal), nil
}

// Canonical returns the first of [Board.Symmetries]. Two boards are the same up to
// rotation and reflection if their canonical forms are equal.
func (b Board) Canonical() (Board, error) {
	turned, err := b.Rotate()
	if err != nil {
		return nil, err
	}
	first := slices.Clone(b)
	for _, image := range [...]Board{b, turned} {
		for how := range bothWays + 1 {
			if how.comesBefore(image, first) {
				for row := range first {
					first[row] = how.column(image, row)
				}
			}
		}
	}
	return first, nil
}

// isCanonical reports whether a solution is its own canonical form. It builds only one image,
// as most comparisons are settled by the first row.
func isCanonical(b Board) bool {
	var room [MaxSearch]int // off the heap
	transposed := Board(append(room[:0], b...))
	for row, col := range b {
		if !b.hasQueen(row) {
			return false
		}
		transposed[col] = row
	}
	hasEarlierReflection := func(image Board) bool {
		return leftRight.comesBefore(image, b) || upDown.comesBefore(image, b) || bothWays.comesBefore(image, b)
	}
	return slices.Compare(b, transposed) <= 0 && !hasEarlierReflection(b) && !hasEarlierReflection(transposed)
}

// A reflection has a bit for each way in which it mirrors a board.
type reflection int

const leftRight, upDown, bothWays reflection = 1, 2, 3

// column returns the column that a row of b has once b is reflected.
func (how reflection) column(b Board, row int) int {
	if how&upDown != 0 {
		row = len(b) - 1 - row
	}
	if how&leftRight != 0 && b[row] != Empty {
		return len(b) - 1 - b[row]
	}
	return b[row]
}

// comesBefore reports whether an image, once reflected, is before b in lexicographic order.
func (how reflection) comesBefore(image, b Board) bool {
	for row, col := range b {
		if reflected := how.column(image, row); reflected != col {
			return reflected < col
		}
	}
	return false
}
