package nqueens

import (
	"math/bits"
	"testing"
)

// A split is the dark queens' even rows, odd rows, even columns and odd columns.
type split [4]uint32

func splitOf(b Board) (s split) {
	for row, col := range b {
		if (row+col)%2 == dark {
			s[row%2] |= 1 << (row / 2)
			s[2+col%2] |= 1 << (col / 2)
		}
	}
	return s
}

// findSet returns the set with a mask, and whether the list has it.
func findSet(sets []lineSet, mask uint32) (lineSet, bool) {
	for _, s := range sets {
		if s.mask == mask {
			return s, true
		}
	}
	return lineSet{}, false
}

// weightIn returns the weight that a plan gives to a split.
func weightIn(p *plan, s split) (sum uint64) {
	for _, strip := range p.strips {
		evenRows, ok := findSet(strip.evenRows, s[0])
		if !ok {
			continue
		}
		oddRows, ok1 := findSet(strip.oddRows, s[1])
		evenCols, ok2 := findSet(strip.evenCols, s[2])
		oddCols, ok3 := findSet(strip.oddCols, s[3])
		if ok1 && ok2 && ok3 {
			sum += weight(evenRows, oddRows, evenCols, oddCols)
		}
	}
	return sum
}

// This tests the weights where no full count can: a solution's eight images must weigh eight in all.
func TestImagesOfASolutionWeighEight(t *testing.T) {
	for n := 4; n <= MaxCount; n++ {
		p := newPlan(Problem{N: n}.allowedSquares())
		for seed := range uint64(40) {
			b, sum := randomSolution(t, n, seed), uint64(0)
			if seed == 0 {
				b, _ = Construct(n) // it has symmetries, and so ties
			}
			for range 4 {
				b, _ = b.Rotate()
				sum += weightIn(p, splitOf(b)) + weightIn(p, splitOf(b.Mirror()))
			}
			if sum != 8*weightScale {
				t.Fatalf("the images of %v weigh %d/%d", []int(b), sum, weightScale)
			}
		}
	}
}

func TestEveryQuarterFitsAPlacement(t *testing.T) {
	for n := range MaxCount + 1 {
		for _, s := range newPlan(Problem{N: n, Blocked: make([]Square, min(n, 1))}.allowedSquares()).strips {
			darkQueens := bits.OnesCount32(s.evenRows[0].mask)
			if most := max(darkQueens, (n+1)/2-darkQueens); most > maxQuarterQueens {
				t.Fatalf("n = %d puts %d queens in a quarter", n, most)
			}
		}
	}
}
