package main

// This file holds check -all, which compares a list of boards with all the solutions of a problem.

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math/big"

	"github.com/nqueens/nqueens"
)

// A tally holds, for each solution that it has seen, the number of the first board that was that solution.
type tally struct {
	first   map[string]int
	repeats int
}

func tallyKey(b nqueens.Board) string {
	key := make([]byte, 0, len(b))
	for _, col := range b {
		key = binary.AppendUvarint(key, uint64(col))
	}
	return string(key)
}

// add returns the number of the board that a solution repeats, or 0.
func (t *tally) add(number int, solution nqueens.Board) (earlier int) {
	key := tallyKey(solution)
	if earlier = t.first[key]; earlier > 0 {
		t.repeats++
	} else {
		t.first[key] = number
	}
	return earlier
}

// report says how many solutions of p were repeated and how many are missing, and shows the first few of those.
// It returns errNotSolved if any were or are.
func (t *tally) report(ctx context.Context, c console, p nqueens.Problem) error {
	const mostShown = 5
	total, err := nqueens.Counter{}.Count(ctx, p)
	if err != nil {
		return fmt.Errorf("-all needs the number of solutions: %w", err)
	}
	missing := new(big.Int).Sub(total, big.NewInt(int64(len(t.first))))
	isWhole := missing.Sign() == 0
	text := fmt.Sprintf("Solutions: %d of %d found, %d missing, %d repeated\n", len(t.first), total, missing, t.repeats)
	if !isWhole {
		shown := 0
		for b, err := range nqueens.Search(ctx, nil, p) {
			if err != nil {
				return err
			}
			if t.first[tallyKey(b)] > 0 {
				continue
			}
			text += fmt.Sprintf("  missing, with columns from 0: %v\n", []int(b))
			shown++
			if missing.Sub(missing, big.NewInt(1)).Sign() == 0 || shown == mostShown {
				break
			}
		}
		if missing.Sign() > 0 {
			text += fmt.Sprintf("  and %d more\n", missing)
		}
	}
	if _, err := io.WriteString(c.out, text); err != nil || isWhole && t.repeats == 0 {
		return err
	}
	return errNotSolved
}
