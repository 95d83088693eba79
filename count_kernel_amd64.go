//go:build !purego

package nqueens

// queueTarget is how many matches are queued before they are counted: few enough to stay in the cache.
const queueTarget = 384

// A kernel is a worker's scratch space for matching.
type kernel struct {
	// A queue of matches of 32 lanes. Each can come round 32 times; one probe can add 16.
	lanes, tags [32*(queueTarget+16) + 8]uint32
	portable    matchQueue
}

// match is matchPortable. It is not inlined, so that the scheduler can stop a goroutine here.
//
//go:noinline
func (k *kernel) match(b block, probes []probe, queens int, candidates []candidate, c *counters) {
	if !useAVX2 {
		matchPortable(b, probes, queens, candidates, c, &k.portable)
		return
	}
	for len(candidates) > 0 {
		used, queued := matchAVX2(k, &b.safe[0], &probes[0], queens, candidates)
		candidates = candidates[used:]
		pairs := k.tags[:spreadAVX2(k, queued)]
		Stats[queens][1] += uint64(len(pairs))
		for len(pairs) > 0 {
			counted, carry := tallyAVX2(&c.low[0], b.offsets, pairs)
			if last := pairs[counted-1]; carry {
				c.carry(last>>laneBits + b.offsets[last%blockLanes])
			}
			pairs = pairs[counted:]
		}
	}
}

func sift(kept, candidates []candidate, diagonal candidate) int {
	if !useAVX2 {
		return siftPortable(kept, candidates, diagonal)
	}
	whole := len(candidates) &^ 3
	count := siftAVX2(&kept[0], candidates[:whole], diagonal)
	return count + siftPortable(kept[count:], candidates[whole:], diagonal)
}

func dot(a, b []uint16) uint64 {
	if !useAVX2 {
		return dotPortable(a, b)
	}
	return dotAVX2(a, b)
}

// matchAVX2 queues the matches of candidates until it passes queueTarget or they run out.
//
//go:noescape
func matchAVX2(k *kernel, safe *laneSet, probes *probe, queens int, candidates []candidate) (used, queued int)

// spreadAVX2 turns the queued matches into a tag, plus its lane, for each pair.
//
//go:noescape
func spreadAVX2(k *kernel, queued int) (pairs int)

// tallyAVX2 increments the pairs' counters, and stops early after one that must carry.
//
//go:noescape
func tallyAVX2(low *uint16, offsets *[blockLanes]uint32, pairs []uint32) (counted int, carry bool)

//go:noescape
func siftAVX2(kept *candidate, candidates []candidate, diagonal candidate) int

//go:noescape
func dotAVX2(a, b []uint16) uint64
