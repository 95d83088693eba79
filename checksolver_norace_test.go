//go:build !race

package nqueens

import (
	"context"
	"runtime"
	"sync/atomic"
	"testing"
)

// This solver's fault is a data race, which the race detector would report first.
func TestCheckSolverCatchesALentBoardThatChangesEarly(t *testing.T) {
	hasty := LendFunc(func(ctx context.Context, p Problem, yield func(Board) bool) error {
		return Bits{}.Solve(ctx, p, func(b Board) bool {
			var hasReturned atomic.Bool
			defer hasReturned.Store(true)
			go func() {
				for ; !hasReturned.Load(); runtime.Gosched() {
					b[0]++
				}
			}()
			return yield(b)
		})
	})
	e := &exam{ctx: t.Context(), solver: SolverFunc(hasty), lends: true}
	e.checkOneAtATime()
	mustBreakOnly(t, "hasty", e.verdict(), ruleLending, "changed before yield had returned")
}
