//go:build !amd64 || purego

package nqueens

// With no assembly, each vector routine is its portable twin.

func walkAuto(s *search) { walkBits(s) }

// A kernel is a worker's scratch space for matching.
type kernel struct{ queue matchQueue }

func (k *kernel) match(b block, probes []probe, queens int, candidates []candidate, c *counters) {
	matchPortable(b, probes, queens, candidates, c, &k.queue)
}

func sift(kept, candidates []candidate, diagonal candidate) int {
	return siftPortable(kept, candidates, diagonal)
}

func dot(a, b []uint16) uint64 { return dotPortable(a, b) }
