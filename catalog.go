package nqueens

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
)

// A Catalog numbers the solutions of a problem from 0, in lexicographic order. It finds one by counting the
// puzzles that fix its first rows, and remembers those counts, in at most about 20 MB.
//
// A first look-up costs up to a dozen times what [Count] does. On one core of an x86 server, that is at most
// 0.03 s at n = 14, 0.3 s at 16 and 4 s at 18, and each row more takes some six times as long.
// Later look-ups get ever cheaper. The counts use every core.
//
// It is safe for concurrent use, and a cancelled call loses nothing that it had counted.
type Catalog struct {
	problem Problem
	open    [][]bool
	size    uint64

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

	mostCountedWide = 1e10 // solutions above MaxCount, where a count takes a microsecond or more for each
)

// NewCatalog counts the solutions of p, which may be any problem that [Counter.Count] takes.
//
// The error wraps [ErrTooLarge], and comes at once, if there may be more solutions than a uint64 holds,
// as on an empty board above n = 28. Above [MaxCount], where they must be visited, the limit is ten billion.
func NewCatalog(ctx context.Context, p Problem) (*Catalog, error) {
	if !p.IsPuzzle() && p.N > maxCountUint64 {
		return nil, fmt.Errorf("%w: n = %d, and the limit is %d", ErrTooLarge, p.N, maxCountUint64)
	}
	if err := p.validateUpTo(MaxPropagate); err != nil {
		return nil, err
	}
	if err := refuseTooMany(ctx, p); err != nil {
		return nil, err
	}
	c := &Catalog{mostSorted: mostSorted, mostVisited: mostVisited, counts: make(map[string]uint64)}
	c.problem = Problem{p.N, p.inReadingOrder(p.Queens), p.inReadingOrder(p.Blocked)}
	c.open, _ = c.problem.Open() // it is valid
	size, err := Counter{}.Count(ctx, c.problem)
	if err != nil {
		return nil, err
	}
	if !size.IsUint64() {
		return nil, fmt.Errorf("%w: there are %v solutions, which is more than a uint64 holds", ErrTooLarge, size)
	}
	c.size = size.Uint64()
	return c, nil
}

// refuseTooMany goes by the weights on which an estimate rests, since a count could take years to prove too large.
func refuseTooMany(ctx context.Context, p Problem) error {
	if p.N <= maxCountUint64 {
		return nil
	}
	limit := float64(math.MaxUint64 / 8) // as the weights can guess low
	if p.N > MaxCount {
		limit = mostCountedWide
	}
	w, err := newWeighing(ctx, p)
	root := sample{rest: w}
	isTooLarge := err == nil && newTrial(ctx, p.N, nil).assess(&root, firstSweeps) && root.promise > math.Log(limit)
	if !isTooLarge || provedImpossible(ctx, p) {
		return nil // the count will tell of any other fault, or of a cancellation
	}
	return cmp.Or(pollContext(ctx),
		fmt.Errorf("%w: this puzzle seems to have over %.2g solutions, too many to count", ErrTooLarge, limit))
}

// Len returns the number of solutions.
func (c *Catalog) Len() uint64 { return c.size }

// At returns solution number k. The error wraps [ErrInvalid] if k is not below [Catalog.Len].
func (c *Catalog) At(ctx context.Context, k uint64) (Board, error) {
	if k >= c.size {
		return nil, fmt.Errorf("%w: no solution has the number %d, as the %d count from 0", ErrInvalid, k, c.size)
	}
	boards, first, err := c.find(ctx, func(number uint64, _ Square) bool { return k < number })
	if err != nil {
		return nil, err
	}
	return boards[k-first], nil
}

// Index returns the number of a solution. For any other board, it fails as [Problem.Check] does.
func (c *Catalog) Index(ctx context.Context, b Board) (uint64, error) {
	if err := c.problem.Check(b); err != nil {
		return 0, err
	}
	boards, first, err := c.find(ctx, func(_ uint64, s Square) bool { return b[s.Row] < s.Col })
	if err != nil {
		return 0, err
	}
	at, _ := slices.BinarySearchFunc(boards, b, slices.Compare)
	return first + uint64(at), nil
}

// A target is a solution that is looked for. It reports whether that comes before a place in the order, which it is
// told in two ways: as the number of the next solution, and as the next square to try in the row that is being settled.
type target func(number uint64, next Square) bool

// A shelf is the solutions that begin with the same rows, and go on with one of some columns.
type shelf struct {
	rows        Board
	cols        []int
	first, size uint64
}

// find returns a few solutions in order, with the target among them, and the number of the first.
func (c *Catalog) find(ctx context.Context, isBefore target) (boards []Board, first uint64, err error) {
	s := shelf{size: c.size}
	for s.size > c.mostSorted {
		s.cols = c.safeColumns(s.rows)
		visits := s.size <= c.mostVisited
		for len(s.cols) > 1 {
			cols, size, err := c.cut(ctx, s, isBefore, visits)
			if err != nil {
				return nil, 0, err
			}
			if isBefore(s.first+size, Square{len(s.rows), s.cols[cols]}) {
				s.cols, s.size = s.cols[:cols], size
			} else {
				s.cols, s.first, s.size = s.cols[cols:], s.first+size, s.size-size
			}
		}
		s.rows = append(s.rows, s.cols[0])
	}
	for b, err := range Search(ctx, c.solver(), c.beginningWith(s.rows)) {
		if err != nil {
			return nil, 0, err
		}
		boards = append(boards, b)
	}
	slices.SortFunc(boards, slices.Compare)
	return boards, s.first, nil
}

// cut divides a shelf in two, and returns the number of columns and of solutions on the left.
// It counts one column, at the end that is nearer the target, and has the others by subtraction.
func (c *Catalog) cut(ctx context.Context, s shelf, isBefore target, visits bool) (cols int, size uint64, err error) {
	count := func(i int) (uint64, error) { return c.count(ctx, append(slices.Clip(s.rows), s.cols[i]), visits) }
	middle, last := len(s.cols)/2, len(s.cols)-1
	switch {
	case !c.problem.IsPuzzle() && len(s.cols) == c.problem.N: // the halves of an empty board mirror each other
		if len(s.cols)%2 == 1 {
			size, err = count(middle)
		}
		return middle, (s.size - size) / 2, err
	case isBefore(s.first+s.size/2, Square{len(s.rows), s.cols[middle]}):
		size, err = count(0)
		return 1, size, err
	}
	size, err = count(last)
	return last, s.size - size, err
}

// count returns the number of solutions that begin with some rows.
func (c *Catalog) count(ctx context.Context, rows Board, visits bool) (size uint64, err error) {
	if last := c.problem.N - 1; !c.problem.IsPuzzle() && rows[0] > last-rows[0] {
		for row, col := range rows {
			rows[row] = last - col
		}
	}
	key := string(appendColumns(nil, rows))
	c.mu.Lock()
	size, isKnown := c.counts[key]
	c.mu.Unlock()
	if isKnown {
		return size, nil
	}
	if size, err = c.countAfresh(ctx, c.beginningWith(rows), visits); err != nil {
		return 0, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held < mostHeld { // the counts that cost the most come first
		const bytesPerEntry = 64
		c.counts[key] = size
		c.held += bytesPerEntry + len(key)
	}
	return size, nil
}

func (c *Catalog) countAfresh(ctx context.Context, p Problem, visits bool) (size uint64, err error) {
	if visits {
		err = lending(c.solver())(ctx, p, func(Board) bool {
			size++
			return true
		})
		return size, err
	}
	total, err := Counter{}.Count(ctx, p)
	if err != nil {
		return 0, err
	}
	return total.Uint64(), nil
}

func (c *Catalog) solver() Solver {
	if c.problem.N > MaxCount {
		return Propagate{}
	}
	return Split{}
}

func (c *Catalog) beginningWith(rows Board) Problem {
	return Problem{c.problem.N, slices.Concat(c.problem.Queens, rows.Problem().Queens), c.problem.Blocked}
}

// safeColumns returns the open columns of the next row that no queen above attacks.
func (c *Catalog) safeColumns(above Board) (cols []int) {
	for col, isOpen := range c.open[len(above)] {
		if isOpen && attacker(above, col) < 0 {
			cols = append(cols, col)
		}
	}
	return cols
}
