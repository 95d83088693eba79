package nqueens

import (
	"context"
	"errors"
	"testing"
)

func TestCountFundamental(t *testing.T) {
	for n, want := range publishedFundamental[:15] {
		if got, err := (Counter{}).CountFundamental(t.Context(), n); err != nil || got.Int64() != int64(want) {
			t.Errorf("n = %d: got %v, %v; want %d", n, got, err, want)
		}
	}
	if _, err := (Counter{}).CountFundamental(t.Context(), MaxCount+1); !errors.Is(err, ErrTooLarge) {
		t.Errorf("n = 31: got %v, want ErrTooLarge", err)
	}
}

func TestCountSymmetric(t *testing.T) {
	published := map[int][]uint64{ // by quarter turns, from n = 2
		2: {0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184, 144620},                      // OEIS A032522
		1: {0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328, 3264, 0, 0, 32896, 43776, 0}, // OEIS A033148
	}
	for quarterTurns, counts := range published {
		for i, want := range counts {
			if got, err := countSymmetric(t.Context(), i+2, quarterTurns); got != want || err != nil {
				t.Errorf("n = %d, %d quarter turns: got %d, %v; want %d", i+2, quarterTurns, got, err, want)
			}
		}
	}
	if _, err := countSymmetric(cancelledAfter(3), MaxCount, 2); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}
