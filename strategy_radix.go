package nqueens

// This file sorts the words into which the default solver packs its boards.

import "slices"

// keyBuckets holds keys by their top byte, in blocks that are used again and again.
// So its memory is little more than that of the most keys that it has held at once.
type keyBuckets struct {
	filling [256][]uint64
	full    [256][][]uint64
	spare   [][]uint64
}

func (k *keyBuckets) add(keys []uint64) {
	const blockSize = 256
	for _, key := range keys {
		top := key >> 56
		block := &k.filling[top]
		if len(*block) == cap(*block) {
			if *block != nil {
				k.full[top] = append(k.full[top], *block)
			}
			if len(k.spare) == 0 {
				k.spare = append(k.spare, make([]uint64, blockSize))
			}
			*block, k.spare = k.spare[len(k.spare)-1][:0], k.spare[:len(k.spare)-1]
		}
		*block = append(*block, key)
	}
}

// take empties a bucket onto the end of keys.
func (k *keyBuckets) take(keys []uint64, top int) []uint64 {
	for _, block := range k.full[top] {
		keys = append(keys, block...)
	}
	keys = append(keys, k.filling[top]...)
	k.spare = append(k.spare, k.full[top]...)
	k.full[top], k.filling[top] = k.full[top][:0], k.filling[top][:0]
	return keys
}

// A radixSort is several times as fast as slices.Sort, whose branches cannot be predicted.
type radixSort struct {
	scratch []uint64
	next    []int32
}

// sort sorts by a few digits below the bit top, and then by insertion. It is for words that agree above
// that bit, and of which few agree in all those digits. The result may be in other memory than words.
func (r *radixSort) sort(words []uint64, top, digits, digitBits int) []uint64 {
	r.scratch = slices.Grow(r.scratch[:0], len(words))[:len(words)]
	r.next = slices.Grow(r.next[:0], 1<<digitBits)[:1<<digitBits]
	for shift := max(top-digits*digitBits, 0); shift < top; shift += digitBits {
		sortByDigit(r.scratch, words, shift, r.next)
		words, r.scratch = r.scratch, words
	}
	for i, word := range words {
		for ; i > 0 && words[i-1] > word; i-- {
			words[i] = words[i-1]
		}
		words[i] = word
	}
	return words
}

// sortByDigit copies words in the order of one digit, and keeps the order of those that tie.
// next has a place for each value of the digit.
func sortByDigit(to, words []uint64, shift int, next []int32) {
	clear(next)
	mask := uint64(len(next) - 1)
	for _, word := range words {
		next[word>>(shift&63)&mask]++
	}
	before := int32(0)
	for digit, count := range next {
		next[digit] = before
		before += count
	}
	for _, word := range words {
		at := &next[word>>(shift&63)&mask]
		to[*at] = word
		*at++
	}
}
