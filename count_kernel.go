package nqueens

import "math/bits"

// The count's inner loops, in Go. Each has a twin in AVX2 assembly.

const (
	siftSlack = 4  // candidates past the end that sift may write
	dotSlack  = 16 // counters past the end that dot may read
)

// siftPortable copies the candidates that are off a diagonal to kept, and returns their number.
func siftPortable(kept, candidates []candidate, diagonal candidate) int {
	count := 0
	for _, c := range candidates {
		kept[count] = c
		count += oneIf(c&diagonal == 0)
	}
	return count
}

func dotPortable(a, b []uint16) (sum uint64) {
	b = b[:len(a)]
	for i := range a {
		sum += uint64(a[i]) * uint64(b[i])
	}
	return sum
}

// A match is the lanes, among 64, that go with a probe.
type match struct {
	lanes uint64
	tag   uint32 // the probe's, plus the first lane
}

type matchQueue [256]match

// matchPortable increments the counter of each pair of a candidate and an entry of b
// that share no diagonal. Which lanes match cannot be predicted, so they are queued
// and not branched on.
func matchPortable(b block, probes []probe, queens int, candidates []candidate, c *counters, queue *matchQueue) {
	pending := 0
	for _, candidate := range candidates {
		p := &probes[uint32(candidate)]
		s := &b.safe[p.squares[0]/(8*blockWords)]
		w0, w1, w2, w3, w4, w5, w6, w7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for _, square := range p.squares[1:max(queens, 1)] {
			s = &b.safe[square/(8*blockWords)]
			w0, w1, w2, w3, w4, w5, w6, w7 = w0&s[0], w1&s[1], w2&s[2], w3&s[3], w4&s[4], w5&s[5], w6&s[6], w7&s[7]
		}
		for word, lanes := range &[...]uint64{w0, w1, w2, w3, w4, w5, w6, w7} {
			queue[uint8(pending)] = match{lanes, p.tag + uint32(64*word)}
			pending += oneIf(lanes != 0)
		}
		for pending > len(queue)-blockWords {
			pending = countFirstLanes(queue, pending, b.offsets, c)
		}
	}
	for pending > 0 {
		pending = countFirstLanes(queue, pending, b.offsets, c)
	}
}

// countFirstLanes counts the first lane of each pending match, and returns how many have more.
func countFirstLanes(queue *matchQueue, pending int, offsets *[blockLanes]uint32, c *counters) int {
	left := 0
	for _, m := range queue[:pending] {
		c.increment(m.tag>>laneBits + offsets[(m.tag+uint32(bits.TrailingZeros64(m.lanes)))%blockLanes])
		m.lanes &= m.lanes - 1
		queue[uint8(left)] = m
		left += oneIf(m.lanes != 0)
	}
	return left
}
