//go:build !race

package nqueens

import (
	"context"
	"testing"
	"time"
)

// This solver's fault is a data race, which the race detector would report first.
func TestCheckSolverCatchesALentBoardThatChangesEarly(t *testing.T) {
	hasty := LendFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
		return Bits{}.Solve(ctx, p, func(b Board) bool {
			next := time.AfterFunc(500*time.Microsecond, func() { clear(b) })
			defer next.Stop()
			return yield(b)
		})
	})
	e := &exam{ctx: t.Context(), solver: SolverFunc(hasty), lends: true}
	e.checkOneAtATime()
	mustBreakOnly(t, "hasty", e.verdict(), ruleLending, "changed before yield had returned")
}
