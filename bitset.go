package nqueens

// A bitset is a dense set of small non-negative integers.
type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }

func (s bitset) has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }
func (s bitset) add(i int)      { s[i>>6] |= 1 << (i & 63) }

// lowBits returns a word with its lowest n bits set, for n from 0 to 64.
func lowBits(n int) uint64 { return 1<<n - 1 }
