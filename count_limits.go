package nqueens

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// A CountLimitError says that a board is too large to count exactly. It wraps [ErrTooLarge].
type CountLimitError struct {
	N, Limit   int
	Checkpoint bool // whether it is the checkpoint that sets this limit
}

// Error names the size and the limit, and points to [Counter.Estimate] if that takes the size.
func (e *CountLimitError) Error() string {
	text := fmt.Sprintf("%v: n = %d, and the limit is %d", ErrTooLarge, e.N, e.Limit)
	if e.Checkpoint {
		text += " with a checkpoint"
	}
	if e.N <= MaxEstimate {
		text += "; Counter.Estimate gives an approximate count for larger boards"
	}
	return text
}

// Unwrap returns [ErrTooLarge].
func (*CountLimitError) Unwrap() error { return ErrTooLarge }

// checkCountable refuses a problem that is not valid, or is too large to count.
func checkCountable(p Problem, withCheckpoint bool) error {
	limit := MaxCount
	if p.IsPuzzle() && !withCheckpoint {
		limit = MaxPropagate
	}
	if p.N > limit {
		return &CountLimitError{N: p.N, Limit: limit, Checkpoint: p.IsPuzzle() && withCheckpoint}
	}
	return p.Validate()
}

// A footprint is the most memory that some work takes, in bytes.
type footprint struct{ shared, eachWorker int64 }

// workers returns the number of workers that was asked for or, if that is 0, one for
// each core, as far as they fit the runtime's memory limit. There is always one.
func (f footprint) workers(asked int) int {
	if asked > 0 {
		return asked
	}
	limit := debug.SetMemoryLimit(-1) // which only reads it
	fitting := (limit - f.shared) / max(f.eachWorker, 1)
	return int(max(1, min(fitting, int64(runtime.GOMAXPROCS(0)))))
}

// joinFootprint is that of a count by the join. A worker's part is mostly its tiler's indexes.
func joinFootprint(n, units int) footprint {
	const megabyte, bytesPerUnit = 1e6, 40 // for its place in a batch and in the ledger
	f := footprint{shared: bytesPerUnit * int64(units)}
	switch {
	case n <= 20:
		f.eachWorker = 40 * megabyte
	case n <= 22:
		f.eachWorker = 80 * megabyte
	case n == 23:
		f.eachWorker = 280 * megabyte
	default:
		f.eachWorker = 600 * megabyte
	}
	return f
}

// searchFootprint is that of exact searches, each of which may list every square.
func searchFootprint(n int) footprint {
	const bytesPerSquare = 100
	return footprint{eachWorker: bytesPerSquare * int64(n) * int64(n)}
}

// trialFootprint is that of an estimate's trials, whose samples have sizes that sum to about effort.
func trialFootprint(effort int) footprint {
	const bytesPerSquare, generations = 4, 6 // two are live, and the others wait for the collector
	whole := bytesPerSquare * int64(effort)
	return footprint{shared: whole, eachWorker: generations * whole}
}
