package nqueens

// The exact search is quick where lines have few free squares, and local search where they have
// many. So the exact search fills only the tight lines, those with few, and local search fills
// the rest. If the tight lines alone cannot be filled, neither can the board.
// Each time local search fails, "few" grows, until all lines are tight.

import "math/rand/v2"

const (
	maxExactRows = 64      // open rows up to which all lines count as tight from the start
	firstFew     = 8       // free squares on a tight line, once local search alone has failed
	tightGrowth  = 4       // of few, and of local search's patience, after each failure
	maxPatience  = 1 << 28 // swaps: some seconds' worth
)

// A tightSearch is a series of attempts to fill a draft.
type tightSearch struct {
	*draft
	source        *rand.PCG
	few, patience int

	// The attempt that is under way, first one and then the other.
	exact *cover
	local *swapper
}

func newTightSearch(d *draft) *tightSearch {
	s := &tightSearch{draft: d, source: d.newSource(), patience: basePatience(d.openRows())}
	if d.openRows() <= maxExactRows && d.seed == nil { // a seed sways local search far more
		s.few = d.openRows()
	}
	return s
}

// try is the method. It works on the open rows of the draft's own board, as that may be huge.
func (s *tightSearch) try(b budget) (verdict, Board) {
	for work := s.allow(b); work.lasts(); {
		switch {
		case s.exact != nil:
			switch s.exact.next(work.left()) {
			case impossible:
				return impossible, nil
			case solved:
				s.exact, s.local = nil, s.dealAround(s.exact.queens, s.source, s.patience)
			}
		case s.local != nil:
			if s.local.mend(work.left()) {
				return solved, s.board
			}
			if s.local.hasStalled() {
				s.local = nil
				s.few = max(tightGrowth*s.few, firstFew)
				s.patience = min(tightGrowth*s.patience, maxPatience)
			}
		default:
			s.begin(work.left())
		}
	}
	return undecided, nil
}

// begin starts an attempt, unless the budget is too small to list the tight lines.
// If they have too many squares to list, the series starts again from no tight lines.
func (s *tightSearch) begin(b budget) {
	if s.few == 0 {
		s.local = s.dealAround(nil, s.source, s.patience)
		return
	}
	c, finished := s.tightLines(s.few, b)
	if finished {
		s.exact = c
	} else if c.isOverfull() {
		s.few = 0
	}
}
