package nqueens

// The default solver goes through the rows in order, as Bits does, but on a large board
// it asks the exact search before it enters a branch. The answer is one of three.
//
//   - There is no solution, so the branch is skipped.
//   - There are few, and here are all of them. They are sorted and yielded.
//   - There are many, and here are some. Each is a witness: the branch
//     below that holds it is known to have a solution, without asking.
//
// Where solutions lie thick, plain backtracking is many times faster. So it
// takes over the lower rows, for as long as it keeps finding boards. Where they lie thicker still,
// and the loop has shown that it wants many, they are listed and sorted: see strategy_sorted.go.

import (
	"context"
	"math/bits"
	"slices"
)

const (
	maxPlainSize  = 16      // boards up to this size are left to backtracking
	surePlainRows = 12      // and so are branches with up to so many open rows
	maxPlainRows  = 20      // it tries branches with up to so many open rows
	plainPolls    = 1 << 14 // and gives up after so many polls with no board: some tens of milliseconds
)

// The exact search's steps on listing a branch start at under a millisecond's worth, so that the
// first board comes soon. They grow with each board, as it wastes less on a few large branches.
const leastListing, mostListing budget = 1 << 15, 1 << 22

// auto is the default Solver: the fastest that yields in lexicographic order.
type auto struct{}

func (auto) String() string { return "auto" }

func (auto) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return backtrack(ctx, p, yield, walkAuto)
}

func walkAuto(s *search) { newPruner(s).place(s.allowed, nil) }

func orDefault(s Solver) Solver {
	if s == nil {
		return auto{}
	}
	return s
}

// walkFastest is the fastest plain backtracking. An architecture with a vector search fills this slot at start-up.
var walkFastest = walkBits

// A pruner is a search by the default solver.
type pruner struct {
	*search
	patience budget // plainPolls, except in tests
	listed   budget // the boards that came from the exact search
	sorter   sorter

	// ask is someSolutions, except in tests.
	ask func(ctx context.Context, allowed []uint64, solvable bool, steps budget) ([]Board, bool, error)
}

func newPruner(s *search) *pruner {
	return &pruner{search: s, patience: plainPolls, sorter: sorter{sortPolicy: &defaultSortPolicy}, ask: someSolutions}
}

// place yields the solutions on the allowed squares, in order. The witness is one of them, or nil.
func (s *pruner) place(allowed []uint64, witness Board) {
	if hasDeadLine(allowed) || !s.poll() {
		return
	}
	open, sortsFrom := rowsWithChoice(allowed), s.sorter.boardsBefore(allowed)
	var witnesses []Board
	switch {
	case s.n > maxPlainSize && open > surePlainRows:
		var done bool
		if witnesses, done = s.placeIfFew(allowed, witness); done {
			return
		}
	case sortsFrom == neverSorted || open == 0:
		s.allowed = allowed
		walkFastest(s.search)
		return
	}
	switch {
	case s.yielded < sortsFrom:
		if open <= maxPlainRows && s.placePlain(allowed, sortsFrom) {
			return
		}
	case s.sorter.suitsClasses(allowed):
		s.sorter.placeByClasses(s.search, allowed, nil)
		return
	case s.sorter.placeBranch(s.search, allowed):
		return
	}
	row := slices.IndexFunc(allowed, hasChoice)
	for squares := allowed[row]; squares != 0 && !s.stopped; squares &= squares - 1 {
		col, branch := bits.TrailingZeros64(squares), slices.Clone(allowed)
		placeQueen(branch, Square{row, col})
		witness = nil
		if i := slices.IndexFunc(witnesses, func(b Board) bool { return b[row] == col }); i >= 0 {
			witness = witnesses[i]
		}
		s.place(branch, witness)
	}
}

// placeIfFew asks the exact search, and yields the solutions if it found them all. Otherwise it returns some.
func (s *pruner) placeIfFew(allowed []uint64, witness Board) (witnesses []Board, done bool) {
	steps := leastListing
	if rowsWithChoice(allowed) > maxPlainRows {
		steps = min(steps*(1+s.listed), mostListing)
	}
	boards, all, err := s.ask(s.ctx, allowed, witness != nil, steps)
	switch {
	case err != nil:
		s.stopFor(err)
		return nil, true
	case !all && witness != nil:
		return append(boards, witness), false
	case !all:
		return boards, false
	}
	s.listed += budget(len(boards))
	slices.SortFunc(boards, slices.Compare)
	for _, b := range boards {
		copy(s.next, b)
		s.yieldNext()
	}
	return nil, true
}

// placeAfter is place for the boards that come after the given one.
func (s *pruner) placeAfter(allowed []uint64, after Board) {
	// A later board agrees with that one down to some row, and there has a greater column.
	lastFork := s.n - 1
	if row := slices.Index(after, Empty); row >= 0 {
		lastFork = row
	}
	for fork := lastFork; fork >= 0 && !s.stopped; fork-- {
		branch := slices.Clone(allowed)
		for row, col := range after[:fork] {
			placeQueen(branch, Square{row, col})
		}
		branch[fork] &^= lowBits(after[fork] + 1)
		s.place(branch, nil)
	}
}

// placePlain backtracks for as long as that pays, or until it is time to sort, and then has the rest done otherwise.
// It reports false, and has done nothing, if it gave up before its first board.
func (s *pruner) placePlain(allowed []uint64, sortsFrom uint64) bool {
	var last Board
	plain := *s.search
	plain.allowed, plain.polls = allowed, s.patience
	plain.yield = func(b Board) bool {
		last = append(last[:0], b...)
		plain.polls = s.patience
		s.stopped = !s.yield(b)
		return !s.stopped && plain.yielded < sortsFrom
	}
	walkFastest(&plain)
	s.next, s.yielded, s.err = plain.next, plain.yielded, plain.err
	s.stopped = s.stopped || s.err != nil
	switch {
	case s.stopped || !plain.stopped:
	case last == nil:
		return false
	case s.yielded >= sortsFrom && s.sorter.suitsClasses(allowed):
		s.sorter.placeByClasses(s.search, allowed, last)
	default:
		s.placeAfter(allowed, last)
	}
	return true
}
