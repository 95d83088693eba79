package nqueens

import (
	"math/big"
	"math/bits"
	"slices"
	"testing"
)

// fillings counts, by plain backtracking, the ways to fill rows and columns from squares of one colour.
func fillings(n, colour int, rows, cols, diags, antis uint64) (total uint64) {
	if rows == 0 {
		return 1
	}
	row := bits.TrailingZeros64(rows)
	for safe := cols & colourMask(row, colour) &^ (diags>>(n-1-row) | antis>>row); safe != 0; safe &= safe - 1 {
		queen := safe & -safe
		total += fillings(n, colour, rows&(rows-1), cols^queen, diags|queen<<(n-1-row), antis|queen<<row)
	}
	return total
}

func interleaved(even, odd lineSet) (lines uint64) {
	for i := range 16 {
		lines |= uint64(even.mask>>i&1)<<(2*i) | uint64(odd.mask>>i&1)<<(2*i+1)
	}
	return lines
}

// plainSum is the sum of a strip's splits with one odd-row set, by its definition.
func plainSum(n int, s strip, oddRows lineSet) (sum uint64) {
	for _, evenRows := range s.evenRows {
		for _, evenCols := range s.evenCols {
			for _, oddCols := range s.oddCols {
				if w := weight(evenRows, oddRows, evenCols, oddCols); w != 0 {
					rows, cols := interleaved(evenRows, oddRows), interleaved(evenCols, oddCols)
					sum += w * fillings(n, dark, rows, cols, 0, 0) * fillings(n, light, lowBits(n)^rows, lowBits(n)^cols, 0, 0)
				}
			}
		}
	}
	return sum
}

// around returns up to width sets from the one with a mask on, or nil if there is no such set.
func around(sets []lineSet, mask uint32, width int) []lineSet {
	i := slices.IndexFunc(sets, func(s lineSet) bool { return s.mask == mask })
	if i < 0 {
		return nil
	}
	return sets[i:min(i+width, len(sets))]
}

// No full count is possible here, so a piece around a solution is held to a plain search.
func TestPiecesOfLargeCounts(t *testing.T) {
	for n := 22; n <= MaxCount; n++ {
		p := newPlan(Problem{N: n}.allowedSquares())
		tiler := newTiler(p)
		pieces, width, mostOfAColour := 1, 1, 15
		if n <= 24 {
			width = 2
		}
		if *slow {
			pieces, width, mostOfAColour = 3, 2, n/2+3
		}
		for seed := uint64(0); pieces > 0; seed++ {
			at := splitOf(randomSolution(t, n, seed))
			darkQueens := bits.OnesCount32(at[0]) + bits.OnesCount32(at[1])
			if max(darkQueens, n-darkQueens) > max(mostOfAColour, (n+3)/2) || weightIn(p, at) == 0 {
				continue
			}
			pieces--
			s := p.strips[slices.IndexFunc(p.strips, func(s strip) bool { return around(s.evenRows, at[0], 1) != nil })]
			s = strip{around(s.evenRows, at[0], width), around(s.oddRows, at[1], width), around(s.evenCols, at[2], width), around(s.oddCols, at[3], width), 0, 0}
			for i, got := range stripSums(t, tiler, s) {
				if want := plainSum(n, s, s.oddRows[i]); !got.IsUint64() || got.Uint64() != want || i == 0 && want == 0 {
					t.Errorf("n = %d, piece %v: got %v, want %d", n, s, &got, want)
				}
			}
		}
	}
}

// Counters of the largest boards pass 15 bits too seldom to find one, so these are made up.
func TestProductsIncludeCarries(t *testing.T) {
	sets := []lineSet{{mask: 1, key: noKey, factor: 1}, {mask: 2, key: noKey, factor: 1}}
	tile := strip{evenRows: []lineSet{{key: 0, factor: 3}, {key: 0, factor: 6}}, oddRows: sets, evenCols: sets, oddCols: sets}
	var tiler tiler
	want := make([]big.Int, 2)
	tiler.dark.counters.reset(16)
	tiler.light.counters.reset(16)
	for at := range uint32(16) {
		darkCount, lightCount := int64(at%3)*30_000+5, int64(at%5)*20_000+int64(at)
		for range darkCount {
			tiler.dark.counters.increment(at)
		}
		for range lightCount {
			tiler.light.counters.increment(at&9 | at&2<<1 | at&4>>1) // its rows lie the other way round
		}
		sum := &want[at/2%2]
		sum.Add(sum, big.NewInt(darkCount*lightCount*int64(tile.evenRows[at/4%2].factor)))
	}
	got := make([]big.Int, 2)
	tiler.addProducts(got, tile, 2)
	if got[0].Cmp(&want[0]) != 0 || got[1].Cmp(&want[1]) != 0 {
		t.Errorf("got %v and %v, want %v and %v", &got[0], &got[1], &want[0], &want[1])
	}
}
