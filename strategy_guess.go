package nqueens

// This file holds the rules of thumb by which a search chooses between backtracking and the lister.
// A wrong guess costs time, and never a board.

import (
	"math"
	"math/bits"
)

// hasVectorSearch says that backtracking uses vector instructions, and so is several times as hard to beat.
var hasVectorSearch = false

// guessSolutions returns about how many solutions there are. An empty board has near 2.5 n! / 2.57ⁿ, where 2.57 is
// e to the power of Simkin's constant, 1.94, less one. Each row that has a choice then keeps its share of those.
func guessSolutions(allowed []uint64) float64 {
	solutions, rows, row := 2.5, float64(rowsWithChoice(allowed)), 0.0
	for _, squares := range allowed {
		if hasChoice(squares) {
			row++
			solutions *= row / 2.57 * float64(bits.OnesCount64(squares)) / rows
		}
	}
	return solutions
}

// isLight reports whether a puzzle seems to keep so many of the empty board's solutions that the quickest way is
// to list those, which symmetry makes eight times as cheap, and drop the rest.
func isLight(allowed []uint64) bool {
	const leastShare = 1.0 / 6
	shareOf := func(lines []uint64) float64 {
		share := 1.0
		for _, squares := range lines {
			share *= float64(bits.OnesCount64(squares)) / float64(len(lines))
		}
		return share
	}
	return shareOf(allowed) >= leastShare && shareOf(transposed(allowed)) >= leastShare
}

// repaysListing reports whether a puzzle seems to have enough solutions to repay tables of its own.
func repaysListing(allowed []uint64) bool {
	least := math.Ldexp(1, len(allowed)-2) // the tables' cost doubles with each row
	if hasVectorSearch {
		least *= 64
	}
	return len(allowed) >= minSplit && guessSolutions(allowed) >= least
}
