package nqueens

// The default solver goes through the rows in order, as Bits does, but on a large board
// it asks the exact search (find_exact.go) before it enters a branch. The answer is one of three.
//
//   - There is no solution, so the branch is skipped.
//   - There are few, and here are all of them. They are sorted and yielded.
//   - There are many, and here are some. Each is a witness: the branch
//     below that holds it is known to have a solution, without asking.
//
// Where solutions lie thick, plain backtracking is many times faster. So it
// takes over the lower rows, for as long as it keeps finding boards.
//
// A small board needs no exact search. It is left to backtracking, which uses vector instructions where it can
// (strategy_auto_amd64.go). Where it cannot, a loop that takes many boards has them sorted (strategy_sorted.go).

import (
	"context"
	"math/bits"
	"slices"
)

const (
	maxPlainSize  = 16      // a board of up to this size is left to backtracking
	surePlainRows = 12      // so is a branch with up to this many rows to fill
	maxPlainRows  = 20      // backtracking is tried on a branch with up to this many rows to fill
	plainPolls    = 1 << 14 // that try ends after this many polls with no board: some tens of milliseconds
)

// The exact search gets a budget to list a branch's solutions. The budget starts at under a millisecond's work, so
// that the first board comes soon. It grows with each board listed, as a few large branches waste less than many small.
const leastListing, mostListing budget = 1 << 15, 1 << 22

// auto is the default Solver: it yields what Bits yields, in the same order.
type auto struct{}

func (auto) String() string { return "auto" }

func (auto) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return backtrack(ctx, p, yield, walkAuto)
}

func walkAuto(s *search) { walkOrSort(s, walkPruning) }

func walkPruning(s *search) { newPruner(s).place(s.allowed, nil) }

// walkOrSort runs a walk that keeps lexicographic order, and lets sorting take over from it where that is quicker.
func walkOrSort(s *search, walk func(*search)) {
	if repaysSorting(s.allowed) {
		walkThenSort(s, walk, boardsBeforeSorting(s.n))
	} else {
		walk(s)
	}
}

// walkFastest is the fastest plain backtracking. An architecture with a vector search fills this slot at start-up.
var walkFastest = walkBits

// A pruner is a search by the default solver.
type pruner struct {
	*search
	patience budget // plainPolls, except in tests
	listed   budget // the boards that came from the exact search

	// ask is someSolutions, except in tests.
	ask func(ctx context.Context, allowed []uint64, solvable bool, steps budget) ([]Board, bool, error)
}

func newPruner(s *search) *pruner {
	return &pruner{search: s, patience: plainPolls, ask: someSolutions}
}

// place yields the solutions on the allowed squares, in order. The witness is one of them, or nil.
func (s *pruner) place(allowed []uint64, witness Board) {
	if hasDeadLine(allowed) || !s.poll() {
		return
	}
	open := rowsWithChoice(allowed)
	if s.n <= maxPlainSize || open <= surePlainRows {
		s.allowed = allowed
		walkFastest(s.search)
		return
	}
	witnesses, done := s.placeIfFew(allowed, witness)
	if done || open <= maxPlainRows && s.placePlain(allowed) {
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

// placePlain backtracks for as long as it keeps finding boards, and then has the rest searched with pruning.
// It reports false, and has done nothing, if it gave up before its first board.
func (s *pruner) placePlain(allowed []uint64) bool {
	var last Board
	plain := *s.search
	plain.allowed, plain.polls = allowed, s.patience
	plain.yield = func(b Board) bool {
		last = append(last[:0], b...)
		plain.polls = s.patience
		s.stopped = !s.yield(b)
		return !s.stopped
	}
	walkFastest(&plain)
	s.next, s.yielded, s.err = plain.next, plain.yielded, plain.err
	s.stopped = s.stopped || s.err != nil
	switch {
	case s.stopped || !plain.stopped:
	case last == nil:
		return false
	default:
		s.placeAfter(allowed, last)
	}
	return true
}
