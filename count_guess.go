package nqueens

// A count could take years to show that it is too large. This file judges that beforehand, by the
// weights on which an estimate rests. On a loose board they guess some five times too low.

import (
	"cmp"
	"context"
	"fmt"
	"math"
)

// mostCountedWide is the most solutions that are counted above MaxCount. Visiting so many takes decades of one core.
const mostCountedWide = 1e15

// refuseMoreThan returns an error that wraps ErrTooLarge if a valid puzzle seems to have over so many solutions.
func refuseMoreThan(ctx context.Context, p Problem, solutions float64) error {
	d, err := newDraft(ctx, p, MaxPropagate)
	isTooLarge := err == nil && seemsToHaveOver(d, solutions) && !d.provedImpossible()
	if !isTooLarge {
		return nil // the count will tell of any other fault, or of a cancellation
	}
	return cmp.Or(pollContext(ctx),
		fmt.Errorf("%w: this puzzle seems to have over %.2g solutions, too many to count", ErrTooLarge, solutions))
}

// seemsToHaveOver reports whether the weights guess that there are more than so many ways to finish a draft.
func seemsToHaveOver(d *draft, solutions float64) bool {
	w, err := weighDraft(d)
	root := sample{rest: w}
	return err == nil && newTrial(d.ctx, d.n, nil).assess(&root, firstSweeps) && root.promise > math.Log(solutions)
}
