package main

import (
	"bytes"
	"io"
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

// A recorder keeps what is read through it until it is stopped, so that the text can be read again.
type recorder struct {
	io.Reader
	seen    bytes.Buffer
	stopped bool
}

func (r *recorder) Read(p []byte) (int, error) {
	const longestProblem = 256 << 20 // more would be refused, and need not be kept
	n, err := r.Reader.Read(p)
	if !r.stopped && r.seen.Len() <= longestProblem {
		r.seen.Write(p[:n])
	}
	return n, err
}

func (r *recorder) stop() { r.seen, r.stopped = bytes.Buffer{}, true }
