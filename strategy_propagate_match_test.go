package nqueens

import (
	"errors"
	"testing"
)

// Branching alone would take some 29! steps on each of these.
func TestPigeonholesAreSeenAtOnce(t *testing.T) {
	for name, allowed := range map[string]func(row, col int) bool{
		"30 rows, 29 columns":       func(row, col int) bool { return row >= 30 || col%3 == 0 && col < 87 },
		"30 columns, 29 rows":       func(row, col int) bool { return col >= 30 || row%3 == 0 && row < 87 },
		"30 rows, 29 diagonals":     func(row, col int) bool { return row >= 30 || col >= row && (col-row)%2 == 0 && col-row < 58 },
		"30 rows, 29 antidiagonals": func(row, col int) bool { return row >= 30 || row+col >= 30 && (row+col)%2 == 0 && row+col < 88 },
	} {
		p := Problem{N: 100}
		for i := range p.N * p.N {
			if !allowed(i/p.N, i%p.N) {
				p.Blocked = append(p.Blocked, Square{i / p.N, i % p.N})
			}
		}
		if _, err := Complete(cancelledAfter(1000), p); !errors.Is(err, ErrNoSolution) {
			t.Errorf("%s: got %v, want ErrNoSolution", name, err)
		}
	}
}
