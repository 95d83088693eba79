package nqueens

// counterBits is narrow so that the counters stay in the cache, and fit a signed multiply.
const counterBits = 15

// counters hold one colour's number of placements for each split of a tile.
// No width need be proved enough: a counter that fills up carries.
type counters struct {
	low     []uint16
	carries map[uint32]uint64 // by position; empty on all but the largest boards
}

func (c *counters) reset(size int) {
	c.low = resized(c.low, size+counterSlack)[:size]
	clear(c.low)
	clear(c.carries)
}

func (c *counters) increment(at uint32) {
	if c.low[at]++; c.low[at] == 1<<counterBits {
		c.carry(at)
	}
}

func (c *counters) carry(at uint32) {
	if c.carries == nil {
		c.carries = make(map[uint32]uint64)
	}
	c.low[at] = 0
	c.carries[at]++
}

func (c *counters) full(at int) uint64 { return c.carries[uint32(at)]<<counterBits + uint64(c.low[at]) }
