package nqueens

import (
	"cmp"
	"context"
	"errors"
	"slices"
)

// A listing holds every solution of a puzzle, in order.
type listing struct {
	given   Board   // its entries for the open rows mean nothing
	rows    []int   // the open ones, from the top
	endings [][]int // for each solution, its columns in those rows
}

// The limits of a short search. It takes under a fifth of a second, and keeps at most 20 MB.
const (
	shortSteps   budget = 1 << 24
	shortSquares        = 1 << 16 // that are free
	shortEntries        = 1 << 21 // columns, in all the endings

	// A puzzle that seems to have more solutions is not worth a try. The limits above fall far below
	// this, so it cannot matter that the guess, being in floating point, may differ between machines.
	shortSolutions = 1e7
)

var errNotFew = errors.New("a short search cannot list every solution")

// listIfFew lists the solutions of a valid puzzle by a short search. Its error is errNotFew, or the context's.
func listIfFew(ctx context.Context, p Problem) (*listing, error) {
	if !p.IsPuzzle() {
		return nil, errNotFew // which spares a draft of millions of rows
	}
	d, err := newDraft(ctx, p, MaxComplete)
	if errors.Is(err, ErrNoSolution) {
		return &listing{}, nil
	} else if err != nil {
		return nil, err
	}
	if !isWorthListing(d) {
		return nil, cmp.Or(pollContext(ctx), errNotFew)
	}
	l, search := &listing{given: d.board}, d.allLines()
	l.rows, _ = d.openLines()
	for work := d.allow(shortSteps); work.lasts() && len(l.endings)*len(l.rows) < shortEntries; {
		switch search.next(work.left()) {
		case solved:
			for _, q := range search.queens {
				l.given[q.Row] = q.Col
			}
			l.endings = append(l.endings, l.endingOf(l.given))
		case impossible:
			slices.SortFunc(l.endings, slices.Compare)
			return l, d.err
		}
	}
	return nil, cmp.Or(d.err, errNotFew)
}

// isWorthListing reports whether a short search has any chance. It takes a few milliseconds.
func isWorthListing(d *draft) bool {
	if d.openRows() > MaxPropagate {
		return false
	}
	rows, cols := d.openLines()
	free := 0
	for _, row := range rows {
		for _, col := range cols {
			free += oneIf(d.fits(row, col))
		}
		if free > shortSquares || !d.spend(len(cols)) {
			return false
		}
	}
	isCheapToWeigh := d.n <= MaxPropagate // every line has a weight, even if it holds a queen
	return !isCheapToWeigh || !seemsToHaveOver(d, shortSolutions)
}

func (l *listing) endingOf(solution Board) []int {
	ending := make([]int, len(l.rows))
	for i, row := range l.rows {
		ending[i] = solution[row]
	}
	return ending
}

func (l *listing) from(ctx context.Context, k uint64, yield func(Board) bool) error {
	for _, ending := range l.endings[k:] {
		if err := pollContext(ctx); err != nil {
			return err
		}
		b := slices.Clone(l.given)
		for i, row := range l.rows {
			b[row] = ending[i]
		}
		if !yield(b) {
			break
		}
	}
	return nil
}

func (l *listing) index(ctx context.Context, solution Board) (uint64, error) {
	if err := pollContext(ctx); err != nil {
		return 0, err
	}
	k, _ := slices.BinarySearchFunc(l.endings, l.endingOf(solution), slices.Compare)
	return uint64(k), nil
}
