package nqueens

// The catalog files number the solutions of a problem. Each uses only those below it.
//
//	catalog_skip.go     Counter.SearchFrom, which chooses between listing and a look-up
//	catalog.go          Catalog
//	catalog_listing.go  keeps every solution of a puzzle that has few
//	catalog_shelves.go  finds a solution by counting the puzzles that fix its first rows

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
)

// A Catalog numbers the solutions of a problem from 0, in lexicographic order. It can go straight to solution
// number k, give the number of a solution, and draw one fairly. It is safe for concurrent use.
//
// Making a catalog counts the solutions, and a look-up counts some smaller puzzles. Each of those counts uses every
// core, and the memory that [Counter] describes: up to 40 MB a core for n up to 20, and 600 MB a core from n = 24.
// The first look-ups take longer than making the catalog did. Later ones get ever quicker, because the
// catalog remembers its counts, in at most about 20 MB. docs/catalog.md gives the times.
//
// A look-up that is cancelled keeps the counts that it had finished, and loses the one that was under way.
// So a retry may get no further, unless it is given more time.
type Catalog struct {
	problem   Problem
	size      uint64
	solutions numbering
}

// A numbering is the way in which a Catalog finds its solutions.
type numbering interface {
	// from yields the solutions in order from number k, which must exist.
	from(ctx context.Context, k uint64, yield func(Board) bool) error
	index(ctx context.Context, solution Board) (uint64, error)
}

// NewCatalog counts the solutions of p, and so takes as long as [Counter.Count]: hours from n = 24.
// If it is cancelled, it keeps nothing. For a problem that comes from outside, use [NewQuickCatalog].
//
// The error wraps [ErrTooLarge], and comes at once, if there may be more solutions than a uint64 holds, as on an
// empty board above n = 28. A puzzle may have n up to [MaxPropagate], but above [MaxCount] it is refused in the same
// way if it seems to have over ten billion solutions.
func NewCatalog(ctx context.Context, p Problem) (*Catalog, error) {
	if err := checkCatalog(ctx, p); err != nil {
		return nil, err
	}
	s, err := countShelves(ctx, p, Counter{})
	if err != nil {
		return nil, err
	}
	return &Catalog{s.problem, s.size, s}, nil
}

// checkCatalog refuses a problem that is not valid, or seems to have too many solutions to number.
func checkCatalog(ctx context.Context, p Problem) error {
	const mostWide = 1e10 // as each look-up visits them again
	if !p.IsPuzzle() && p.N > maxCountUint64 {
		return fmt.Errorf("%w: n = %d, and the limit is %d", ErrTooLarge, p.N, maxCountUint64)
	}
	switch err := p.validateUpTo(MaxPropagate); {
	case err != nil || p.N <= maxCountUint64:
		return err
	case p.N <= MaxCount:
		return refuseMoreThan(ctx, p, math.MaxUint64/8) // as the guess can be low
	}
	return refuseMoreThan(ctx, p, mostWide)
}

// maxQuickRows is the most rows that NewQuickCatalog counts, if it cannot list the solutions.
const maxQuickRows = 16

// NewQuickCatalog is like [NewCatalog], but takes only the problems for which making the catalog, and each look-up,
// needs about a second or less. For any other, the error wraps [ErrTooLarge], and comes as quickly. It takes:
//
//   - any problem of n up to [MaxCount] that has at most 16 rows without a given queen;
//   - a puzzle of n up to [MaxComplete] if a short search finds all its solutions. It usually does if there are
//     a few thousand at most, they are not hard to find, and at most 1,000 rows lack a given queen.
//
// The search is limited by its work, and not by the clock. So, within a release,
// the same problems are taken on every machine.
func NewQuickCatalog(ctx context.Context, p Problem) (*Catalog, error) {
	if err := p.validateUpTo(MaxComplete); err != nil {
		return nil, err
	}
	if p.N <= MaxCount && rowsToFill(p) <= maxQuickRows {
		return NewCatalog(ctx, p)
	}
	l, err := listIfFew(ctx, p)
	if errors.Is(err, errNotFew) {
		return nil, fmt.Errorf("%w: n = %d, and the solutions cannot be counted quickly", ErrTooLarge, p.N)
	} else if err != nil {
		return nil, err
	}
	own := Problem{p.N, slices.Clone(p.Queens), slices.Clone(p.Blocked)}
	return &Catalog{own, uint64(len(l.endings)), l}, nil
}

// rowsToFill is what the cost of a count goes by. A row in which blocked squares force a queen spares it little.
func rowsToFill(p Problem) int { return p.N - len(p.inReadingOrder(p.Queens)) }

// Len returns the number of solutions.
func (c *Catalog) Len() uint64 { return c.size }

// At returns solution number k. The error wraps [ErrInvalid] if k is not below [Catalog.Len].
// Any other error is the context's.
func (c *Catalog) At(ctx context.Context, k uint64) (Board, error) {
	for b, err := range c.From(ctx, k) {
		return b, err
	}
	if c.size == 0 {
		return nil, fmt.Errorf("%w: there is no solution number %d, because the problem has none", ErrInvalid, k)
	}
	return nil, fmt.Errorf("%w: there is no solution number %d; the numbers run from 0 to %d", ErrInvalid, k, c.size-1)
}

// From lazily yields the solutions in order, starting with number k. It yields nothing if k is not below
// [Catalog.Len]. Each board is the caller's to keep.
//
// If ctx is cancelled, From yields that error once, last, with a nil board.
func (c *Catalog) From(ctx context.Context, k uint64) iter.Seq2[Board, error] {
	solveFrom := func(ctx context.Context, _ Problem, yield func(Board) bool) error {
		if k >= c.size {
			return nil
		}
		return c.solutions.from(ctx, k, yield)
	}
	return Search(ctx, SolverFunc(solveFrom), c.problem)
}

// Random returns a fair draw: every solution is exactly as likely as any other.
// If there is none, the error is [ErrNoSolution]. Any other error is the context's.
//
// The same state of r gives the same board on every machine; a nil r seeds itself.
// A [rand.Rand] is not safe to share among goroutines, so give each its own, or pass nil.
func (c *Catalog) Random(ctx context.Context, r *rand.Rand) (Board, error) {
	switch {
	case c.size == 0:
		return nil, ErrNoSolution
	case r == nil:
		return c.At(ctx, rand.Uint64N(c.size))
	}
	return c.At(ctx, r.Uint64N(c.size))
}

// Index returns the number of a solution. For any other board, the error wraps both [ErrInvalid]
// and the reason that [Problem.Check] gives, such as a [Conflict]. Any other error is the context's.
func (c *Catalog) Index(ctx context.Context, b Board) (uint64, error) {
	switch err := c.problem.Check(b); {
	case errors.Is(err, ErrInvalid):
		return 0, err
	case err != nil:
		return 0, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	return c.solutions.index(ctx, b)
}
