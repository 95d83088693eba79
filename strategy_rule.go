package nqueens

import (
	"context"
	"math/bits"
)

// A Rule adds a constraint to the puzzle. It is a [Solver] that searches as [Bits] does, and calls the function
// after each queen is placed. If the function returns false, the search skips every board that begins that way.
// A nil Rule accepts everything. A rule can only forbid boards: it cannot switch off a queen's attacks,
// as it is never shown queens that attack each other.
//
// rows holds the columns of the queens placed so far, so its length runs from 1 up to the size of the board.
// The rule has already accepted all but the last queen, so only the last needs a look.
// rows is a copy that is lent for the call: the rule may change it, and needs [slices.Clone] to keep it.
//
// Write a rule as a function of rows alone. A rule that keeps state, such as a running cost, is right for only one
// search at a time, even under a lock, and [Parallel] runs several. So make such a rule, and its state,
// inside a [SolverFunc].
//
// It yields in lexicographic order, for n up to [MaxSearch].
type Rule func(rows Board) bool

// String returns "rule".
func (Rule) String() string { return "rule" }

// Solve implements [Solver].
func (r Rule) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return backtrack(ctx, p, yield, r.walk)
}

func (r Rule) walk(s *search) {
	if r == nil {
		walkBits(s)
		return
	}
	s.pollEvery, s.untilPoll = rulePollInterval, rulePollInterval
	r.place(s, new(ruleRows), 0, 0, 0, 0)
}

// rulePollInterval is short, as a rule may take its time over each node.
const rulePollInterval = 32

// ruleRows keeps the search's queens apart from those that the rule is shown, and may change.
type ruleRows struct{ placed, shown [MaxSearch]int }

// show returns a fresh copy of the queens above a row, and one more.
func (r *ruleRows) show(row, col int) Board {
	const few = 16 // a copy of constant size needs no call and no branch
	*(*[few]int)(r.shown[:]) = [few]int(r.placed[:])
	if row > few {
		copy(r.shown[few:], r.placed[few:row])
	}
	r.placed[row], r.shown[row] = col, col
	return r.shown[: row+1 : row+1]
}

// place is placeBits, with the rule's say.
func (r Rule) place(s *search, rows *ruleRows, row int, cols, diags, antis uint64) {
	if !s.visit(row) {
		return
	}
	for safe := s.allowed[row] &^ (cols | diags | antis); safe != 0 && !s.stopped; safe &= safe - 1 {
		queen := safe & -safe
		s.board[row] = bits.TrailingZeros64(queen)
		if r(rows.show(row, s.board[row])) {
			r.place(s, rows, row+1, cols|queen, (diags|queen)<<1, (antis|queen)>>1)
		} else {
			s.visit(row) // a refusal takes time too
		}
	}
}
