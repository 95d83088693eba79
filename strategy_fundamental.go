package nqueens

import (
	"context"
	"iter"
	"slices"
)

// SearchFundamental is like [Search] on an empty board of n rows, but yields one solution for each
// class of rotations and reflections that s reaches. [Counter.CountFundamental] gives the number of classes.
//
// With one of this package's own solvers, the board from each class is the one that [Board.Canonical] gives,
// and most other boards are never searched for. A [Rule] or a solver of your own may leave that board out.
// So with those, SearchFundamental yields the first board of each class that comes, and remembers
// the classes that it has seen, in about 100 bytes each.
func SearchFundamental(ctx context.Context, s Solver, n int) iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) {
		problems, isWanted := canonicalProblems(n), isCanonical
		if !traitsOf(s).reachesAll {
			problems, isWanted = []Problem{{N: n}}, firstOfItsClass()
		}
		for _, p := range problems {
			for b, err := range Visit(ctx, s, p) {
				if err != nil {
					yield(nil, err)
					return
				}
				if isWanted(b) && !yield(slices.Clone(b), nil) {
					return
				}
			}
		}
	}
}

// firstOfItsClass returns a test that each class passes once. A board that has no class always does.
func firstOfItsClass() func(Board) bool {
	seen := make(map[string]bool)
	return func(b Board) bool {
		canonical, err := b.Canonical()
		key := string(appendColumns(nil, canonical))
		isFirst := err != nil || !seen[key]
		seen[key] = true
		return isFirst
	}
}

// canonicalProblems returns, in order, problems that hold all the canonical solutions and few others.
// Each image of a board begins with the distance from a corner of the queen on some edge.
// So if the first queen of a canonical board is on column c, no edge has its queen nearer a corner than that.
func canonicalProblems(n int) []Problem {
	if n < 1 || n > MaxSearch {
		return []Problem{{N: n}}
	}
	var problems []Problem
	var nearCorners []Square
	for c, last := 0, n-1; c <= last-c; c++ {
		problems = append(problems, Problem{n, []Square{{0, c}}, slices.Clip(nearCorners)})
		for _, at := range [...]int{c, last - c} {
			nearCorners = append(nearCorners, Square{at, 0}, Square{at, last}, Square{last, at})
		}
	}
	return problems
}
