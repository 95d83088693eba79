package nqueens

import "math/big"

// counterBits is narrow so that the counters stay in the cache, and fit a signed multiply.
const counterBits = 15

// counters hold one colour's number of placements for each split of a tile.
// No width need be proved enough: a counter that fills up carries.
type counters struct {
	low     []uint16
	carries map[uint32]uint64 // by position; empty on all but the largest boards
}

func (c *counters) reset(size int) {
	c.low = resized(c.low, size+dotSlack)[:size]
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

// carriedProducts yields, for each position with a carry, what the product of
// the two full counts adds to the product of their low parts.
func (c *counters) carriedProducts(other *counters, yield func(at int, extra *big.Int)) {
	product := func(a, b uint64) *big.Int {
		p := new(big.Int).SetUint64(a)
		return p.Mul(p, new(big.Int).SetUint64(b))
	}
	for at, carried := range c.carries {
		yield(int(at), product(carried<<counterBits, other.carries[at]<<counterBits+uint64(other.low[at])))
	}
	for at, carried := range other.carries {
		yield(int(at), product(uint64(c.low[at]), carried<<counterBits))
	}
}
