package nqueens

// To find solution number k, count the solutions whose first queen is in column 0. If there are more than k, the
// first row is settled. If not, go on to column 1 with what is left of k. Then do the same for the next row.
// Counting from whichever end is nearer the target, and mirroring an empty board, spares most of those counts.

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"sync"
)

// shelves find the solutions of a problem by counting, and remember the counts.
type shelves struct {
	problem Problem
	open    [][]bool
	size    uint64
	workers int // as in Counter

	// Only tests change these.
	mostSorted, mostVisited uint64

	mu     sync.Mutex
	counts map[string]uint64 // by the first rows
	held   int               // bytes in counts
}

const (
	mostSorted  = 64      // solutions, of a branch that is searched whole
	mostVisited = 1 << 18 // solutions, of a branch whose own branches are counted by visiting theirs
	mostHeld    = 20e6    // bytes
)

// countShelves counts the solutions of a valid problem. Later counts have as many workers as this one.
func countShelves(ctx context.Context, p Problem, counter Counter) (*shelves, error) {
	size, err := counter.Count(ctx, p)
	if err != nil {
		return nil, err
	}
	if !size.IsUint64() {
		return nil, fmt.Errorf("%w: there are %v solutions, which is more than a uint64 holds", ErrTooLarge, size)
	}
	return newShelves(p, size.Uint64(), counter.Workers), nil
}

func newShelves(p Problem, size uint64, workers int) *shelves {
	s := &shelves{size: size, workers: workers, mostSorted: mostSorted, mostVisited: mostVisited}
	s.problem = Problem{p.N, p.inReadingOrder(p.Queens), p.inReadingOrder(p.Blocked)}
	s.open, _ = s.problem.Open() // it is valid
	s.counts = make(map[string]uint64)
	return s
}

func (s *shelves) from(ctx context.Context, k uint64, yield func(Board) bool) error {
	for k < s.size {
		boards, first, err := s.find(ctx, numbered(k), &gauge{report: ignoreProgress})
		if err != nil {
			return err
		}
		last := slices.Clone(boards[len(boards)-1]) // the loop may change its own
		for _, b := range boards[k-first:] {
			if err := pollContext(ctx); err != nil || !yield(b) {
				return err
			}
		}
		k = first + uint64(len(boards))
		if k < s.size && s.problem.N <= MaxSearch { // then listing can go on from here, with no more counts
			return cursor(last).Solve(ctx, s.problem, yield)
		}
	}
	return nil
}

func (s *shelves) index(ctx context.Context, solution Board) (uint64, error) {
	isBefore := func(_ uint64, next Square) bool { return solution[next.Row] < next.Col }
	boards, first, err := s.find(ctx, isBefore, &gauge{report: ignoreProgress})
	if err != nil {
		return 0, err
	}
	at, _ := slices.BinarySearchFunc(boards, solution, slices.Compare)
	return first + uint64(at), nil
}

// A target is a solution that is looked for. The function reports whether that solution comes before some place in
// the order. The place is given in two ways: as the number of the next solution, and as the next square to try.
type target func(number uint64, next Square) bool

func numbered(k uint64) target { return func(number uint64, _ Square) bool { return k < number } }

// A shelf is the solutions that begin with the same rows, and go on with one of some columns.
type shelf struct {
	rows        Board
	cols        []int
	first, size uint64
}

// likelyPlace guesses which of the shelf's columns the target has, by taking them all to hold as many solutions.
func (s shelf) likelyPlace(isBefore target) int {
	each := s.size / uint64(len(s.cols))
	return sort.Search(len(s.cols)-1, func(i int) bool {
		return isBefore(s.first+each*uint64(i+1), Square{len(s.rows), s.cols[i+1]})
	})
}

// find returns a few solutions in order, with the target among them, and the number of the first.
func (s *shelves) find(ctx context.Context, isBefore target, progress *gauge) (_ []Board, first uint64, _ error) {
	at := shelf{size: s.size}
	for at.size > s.mostSorted {
		at.cols = s.safeColumns(at.rows)
		count := s.countByVisiting
		for visits := at.size <= s.mostVisited; len(at.cols) > 1; {
			place := at.likelyPlace(isBefore)
			if !visits {
				count = s.countWithProgress(progress, countsLeft(min(place, len(at.cols)-1-place)))
			}
			cols, size, err := s.cut(ctx, at, place, count)
			if err != nil {
				return nil, 0, err
			}
			if isBefore(at.first+size, Square{len(at.rows), at.cols[cols]}) {
				at.cols, at.size = at.cols[:cols], size
			} else {
				at.cols, at.first, at.size = at.cols[cols:], at.first+size, at.size-size
			}
		}
		at.rows = append(at.rows, at.cols[0])
	}
	var boards []Board
	for b, err := range Search(ctx, s.solver(), s.beginningWith(at.rows)) {
		if err != nil {
			return nil, 0, err
		}
		boards = append(boards, b)
	}
	slices.SortFunc(boards, slices.Compare)
	return boards, at.first, nil
}

// countsLeft is about how many counts of this row's size a look-up has yet to make, if so many columns lie between
// its target and the nearer end. It counts those columns and the target's own, and then the rows below.
func countsLeft(colsBetween int) float64 {
	const rowsBelow = 1.5
	return float64(colsBetween) + 1 + rowsBelow
}

// A countFunc returns the number of solutions of a puzzle.
type countFunc func(context.Context, Problem) (uint64, error)

// cut divides a shelf in two, and returns the number of columns and of solutions on the left.
// It counts one column, at the end that is nearer the target's likely place, and has the others by subtraction.
func (s *shelves) cut(ctx context.Context, at shelf, place int, count countFunc) (cols int, size uint64, err error) {
	sizeOf := func(i int) (uint64, error) { return s.recall(ctx, append(slices.Clip(at.rows), at.cols[i]), count) }
	middle, last := len(at.cols)/2, len(at.cols)-1
	switch {
	case !s.problem.IsPuzzle() && len(at.cols) == s.problem.N: // the halves of an empty board mirror each other
		if len(at.cols)%2 == 1 {
			size, err = sizeOf(middle)
		}
		return middle, (at.size - size) / 2, err
	case place < middle:
		size, err = sizeOf(0)
		return 1, size, err
	}
	size, err = sizeOf(last)
	return last, at.size - size, err
}

// recall returns the number of solutions that begin with some rows, and counts them if it has not done so before.
func (s *shelves) recall(ctx context.Context, rows Board, count countFunc) (size uint64, err error) {
	if last := s.problem.N - 1; !s.problem.IsPuzzle() && rows[0] > last-rows[0] {
		for row, col := range rows {
			rows[row] = last - col
		}
	}
	key := string(appendColumns(nil, rows))
	s.mu.Lock()
	size, isKnown := s.counts[key]
	s.mu.Unlock()
	if isKnown {
		return size, nil
	}
	if size, err = count(ctx, s.beginningWith(rows)); err != nil {
		return 0, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held < mostHeld { // the counts that cost the most come first
		const bytesPerEntry = 64
		s.counts[key] = size
		s.held += bytesPerEntry + len(key)
	}
	return size, nil
}

func (s *shelves) countByVisiting(ctx context.Context, p Problem) (size uint64, err error) {
	for _, err := range Visit(ctx, s.solver(), p) {
		if err != nil {
			return 0, err
		}
		size++
	}
	return size, nil
}

// countWithProgress returns a count that shows itself as the first of so many alike, which will fill the gauge.
func (s *shelves) countWithProgress(progress *gauge, counts float64) countFunc {
	return func(ctx context.Context, p Problem) (uint64, error) {
		end := progress.share + (1-progress.share)/counts
		size, err := Counter{Workers: s.workers, Progress: progress.stage(end)}.Count(ctx, p)
		if err != nil {
			return 0, err
		}
		return size.Uint64(), nil
	}
}

func (s *shelves) solver() Solver {
	if s.problem.N > MaxCount {
		return Propagate{}
	}
	return Split{}
}

func (s *shelves) beginningWith(rows Board) Problem {
	return Problem{s.problem.N, slices.Concat(s.problem.Queens, rows.Problem().Queens), s.problem.Blocked}
}

// safeColumns returns the open columns of the next row that no queen above attacks.
func (s *shelves) safeColumns(above Board) (cols []int) {
	for col, isOpen := range s.open[len(above)] {
		if isOpen && attacker(above, col) < 0 {
			cols = append(cols, col)
		}
	}
	return cols
}
