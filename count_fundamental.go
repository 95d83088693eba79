package nqueens

import (
	"context"
	"math/big"
	"math/bits"
)

// CountFundamental returns the number of solutions for n queens that differ under
// rotation and reflection, for n up to [MaxCount]. It costs little more than
// [Counter.Count], and uses the same checkpoint file.
func (c Counter) CountFundamental(ctx context.Context, n int) (*big.Int, error) {
	total, err := c.Count(ctx, Problem{N: n})
	if err != nil || n <= 1 {
		return total, err
	}
	// By Burnside's lemma it is the mean, over the eight symmetries, of the solutions that
	// each leaves unchanged. A reflection leaves none, and the two quarter turns the same ones.
	for _, quarterTurns := range [...]int{1, 2, 1} {
		unchanged, err := countSymmetric(ctx, n, quarterTurns)
		if err != nil {
			return nil, err
		}
		total.Add(total, new(big.Int).SetUint64(unchanged))
	}
	return total.Rsh(total, 3), nil
}

// An orbit is the lines of the queens that a turn carries one queen through.
type orbit struct{ rows, cols, diags, antis uint64 }

func (o orbit) with(other orbit) orbit {
	return orbit{o.rows | other.rows, o.cols | other.cols, o.diags | other.diags, o.antis | other.antis}
}

// A symmetricSearch backtracks by whole orbits.
type symmetricSearch struct {
	ctx     context.Context
	n       int
	orbits  [MaxCount][MaxCount]orbit
	allowed [MaxCount]uint64 // by row: the squares whose orbit does not attack itself
	nodes   uint64
	err     error
}

// countSymmetric returns the number of solutions that so many quarter turns leave unchanged.
func countSymmetric(ctx context.Context, n, quarterTurns int) (uint64, error) {
	s := symmetricSearch{ctx: ctx, n: n}
	for row := range n {
		for col := range n {
			o, queens := orbitOf(n, Square{row, col}, quarterTurns)
			if min(bits.OnesCount64(o.rows), bits.OnesCount64(o.cols), bits.OnesCount64(o.diags), bits.OnesCount64(o.antis)) == queens {
				s.orbits[row][col] = o
				s.allowed[row] |= 1 << col
			}
		}
	}
	// The top queen shares a column with her image if she is in the middle, so a mirror pairs off all solutions.
	s.allowed[0] &= lowBits(n / 2)
	return 2 * s.count(orbit{}), s.err
}

func orbitOf(n int, start Square, quarterTurns int) (o orbit, queens int) {
	for q := start; queens == 0 || q != start; queens++ {
		o = o.with(orbit{1 << q.Row, 1 << q.Col, 1 << (n - 1 - q.Row + q.Col), 1 << (q.Row + q.Col)})
		for range quarterTurns {
			q = Square{q.Col, n - 1 - q.Row}
		}
	}
	return o, queens
}

func (s *symmetricSearch) count(taken orbit) (total uint64) {
	row := bits.TrailingZeros64(^taken.rows)
	if row == s.n {
		return 1
	}
	if s.nodes++; s.nodes%pollInterval == 0 {
		s.err = s.ctx.Err()
	}
	// What is taken is symmetric, so if one queen of an orbit is safe then all are.
	safe := s.allowed[row] &^ (taken.cols | taken.diags>>(s.n-1-row) | taken.antis>>row)
	for ; safe != 0 && s.err == nil; safe &= safe - 1 {
		total += s.count(taken.with(s.orbits[row][bits.TrailingZeros64(safe)]))
	}
	return total
}
