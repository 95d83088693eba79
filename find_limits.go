package nqueens

const (
	// MaxPropagate is the largest n for [Propagate]. It is also the largest n at which a [Counter] counts a
	// puzzle.
	MaxPropagate = 1000
	// MaxComplete is the largest n for [Complete].
	MaxComplete = 10_000_000
)
