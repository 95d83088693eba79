package nqueens

import (
	"context"
	"errors"
	"slices"
)

// MaxPropagate is the largest n for [Propagate].
const MaxPropagate = 1000

// Propagate is the [Solver] for puzzles. It places every queen that is forced, and
// then branches on the row or column that looks to have the least search below it.
// It is the quick way to ask whether a puzzle's solution is unique: stop at the second.
// An open board is its worst case: the first solution takes O(n³) time.
//
// It yields in no stated order, for n up to [MaxPropagate], in memory that grows with the free squares.
type Propagate struct{}

// String returns "propagate".
func (Propagate) String() string { return "propagate" }

// Solve implements [Solver].
func (Propagate) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	d, err := newDraft(ctx, p, MaxPropagate)
	if errors.As(err, new(Conflict)) {
		return nil
	} else if err != nil {
		return err
	}
	c, _ := d.tightLines(p.N) // all of them, and they fit
	return c.solve(func(queens []Square) bool {
		b := slices.Clone(d.board)
		for _, q := range queens {
			b[q.Row] = q.Col
		}
		return yield(b)
	})
}

// maxListed bounds the squares of a cover, and so its memory and the time between looks at the context.
const maxListed = MaxPropagate * MaxPropagate

// tightLines returns the problem of filling the open rows and columns that have at most
// few free squares. It reports false if they have more than maxListed between them.
func (d *draft) tightLines(few int) (c *cover, fitted bool) {
	c = &cover{workMeter: d.workMeter, n: d.n, numbers: map[int]int32{}}
	rows, cols := d.openLines()
	var free []Square
	for kind, lines := range [2][]int{rows, cols} {
		for _, line := range lines {
			free = free[:0]
			for i := 0; i < len(rows) && len(free) <= few; i++ {
				if !d.spend(1) {
					return c, true
				}
				s := Square{line, cols[i]}
				if kind == 1 {
					s = Square{rows[i], line}
				}
				if d.fits(s.Row, s.Col) {
					free = append(free, s)
				}
			}
			if len(free) > few {
				continue
			}
			c.require(linesThrough(d.n, line, line)[kind], free)
			if len(free) == 0 || len(c.squares) > maxListed {
				return c, len(free) == 0
			}
		}
	}
	return c, true
}
