package main

import (
	"iter"

	"github.com/nqueens/nqueens"
)

// atMost ends boards after limit of them, unless that is 0.
func atMost(limit uint64, boards iter.Seq2[nqueens.Board, error]) iter.Seq2[nqueens.Board, error] {
	if limit == 0 {
		return boards
	}
	return func(yield func(nqueens.Board, error) bool) {
		left := limit
		for b, err := range boards {
			left--
			if !yield(b, err) || left == 0 {
				return
			}
		}
	}
}
