package nqueens

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestCompleteRandomAnswersAsCompleteDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(0, 12).Draw(t, "problem")
		_, want := Complete(context.Background(), p)
		b, err := CompleteRandom(context.Background(), p, seededRand(rapid.Uint64().Draw(t, "seed")))
		if want == nil {
			mustSolve(t, p, b, err)
		} else if b != nil || !errors.Is(err, ErrNoSolution) || err.Error() != want.Error() {
			t.Errorf("got %v and %v, want %v", b, err, want)
		}
	})
}

// Local search solves the first two, the exact search the next two, and the walk the last.
func TestCompleteRandomFollowsTheSeed(t *testing.T) {
	const seeds = 4
	for _, p := range []Problem{
		{N: 28, Blocked: []Square{{0, 0}}}, partlyGiven(t, 2000, 1000),
		mostlyBlocked(50, 50*12, 1), mostlyBlocked(100, 100*12, 1), blockedWhere(100, patterns["centre"]),
	} {
		drawn := map[string]bool{}
		for seed := range uint64(seeds) {
			b, err := CompleteRandom(t.Context(), p, seededRand(seed))
			mustSolve(t, p, b, err)
			drawn[fmt.Sprint([]int(b))] = true
		}
		again, _ := CompleteRandom(t.Context(), p, seededRand(0))
		if len(drawn) != seeds || !drawn[fmt.Sprint([]int(again))] {
			t.Errorf("n = %d: %d seeds gave %d boards, or one did not repeat", p.N, seeds, len(drawn))
		}
	}
}

// This runs on every architecture, and so shows that they agree.
func TestCompleteRandomIsTheSameEverywhere(t *testing.T) {
	b, err := CompleteRandom(t.Context(), mostlyBlocked(100, 100*12, 1), seededRand(1))
	if want := (Board{81, 93, 65, 52, 49, 69, 13, 7}); err != nil || !slices.Equal(b[:8], want) {
		t.Errorf("the board begins %v, want %v; the error is %v", []int(b[:8]), []int(want), err)
	}
}

// Complete is lucky on this board, and some seeds are not.
func TestCompleteRandomFallsBackWhenUnlucky(t *testing.T) {
	staircases, _ := Construct(100)
	p := Problem{N: 100, Queens: staircases.Problem().Queens[50:]}
	plain := &pollLimit{Context: t.Context(), most: math.MaxInt64}
	fallback, _ := Complete(plain, p)
	fallbacks := 0
	for seed := range uint64(12) {
		b, err := CompleteRandom(cancelledAfter(5*int(plain.polls)+512), p, seededRand(seed))
		mustSolve(t, p, b, err)
		fallbacks += oneIf(slices.Equal(b, fallback))
	}
	if fallbacks == 0 || fallbacks > 6 {
		t.Errorf("%d seeds of 12 gave Complete's own board", fallbacks)
	}
}
