package nqueens

const (
	// MaxCount is the largest n at which a [Counter] counts an empty board. It is also the largest n of any
	// count that keeps a checkpoint.
	MaxCount = 30
	// MaxEstimate is the largest n for [Counter.Estimate].
	MaxEstimate = 4000
)
