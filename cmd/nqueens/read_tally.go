package main

// This file holds check -all, which compares a list of boards with all the solutions of a problem.

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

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

// mostShown is how many missing solutions are named.
const mostShown = 5

// A shortfall is the solutions that a tally lacks.
type shortfall struct {
	boards  []nqueens.Board // up to mostShown of them
	missing uint64          // their number, or as many as are known
	isExact bool
}

// report says how many solutions of p were repeated and how many are missing, and shows the first few of those.
// It returns errNotSolved if any were repeated or are missing.
func (t *tally) report(ctx context.Context, c console, p nqueens.Problem) error {
	meter := c.startMeter()
	lack, err := t.findMissing(ctx, p, meter)
	meter.stop()
	if err != nil {
		return err
	}
	found := uint64(len(t.first))
	text := fmt.Sprintf("Solutions: %d found, at least %d missing, %d repeated\n", found, lack.missing, t.repeats)
	if lack.isExact {
		const exact = "Solutions: %d of %d found, %d missing, %d repeated\n"
		text = fmt.Sprintf(exact, found, found+lack.missing, lack.missing, t.repeats)
	}
	for _, b := range lack.boards {
		text += fmt.Sprintf("  missing, with columns from 0: %v\n", []int(b))
	}
	if lack.missing > mostShown {
		text += fmt.Sprintf("  and %d more\n", lack.missing-mostShown)
	}
	if _, err := io.WriteString(c.out, text); err != nil || lack.missing == 0 && t.repeats == 0 {
		return err
	}
	return errNotSolved
}

// findMissing counts the solutions only if that is quick. Otherwise it looks at no more of them than it must.
func (t *tally) findMissing(ctx context.Context, p nqueens.Problem, m *meter) (lack shortfall, err error) {
	catalog, err := nqueens.NewQuickCatalog(ctx, p)
	if err == nil {
		lack = shortfall{missing: catalog.Len() - uint64(len(t.first)), isExact: true}
		lack.boards, err = t.pickMissing(nil, int(min(lack.missing, mostShown)), catalog.From(ctx, 0), m.update)
		return lack, err
	} else if !errors.Is(err, nqueens.ErrTooLarge) {
		return lack, err
	}
	// Random draws nearly always miss the file, and on a large board they come long before a listing's first board.
	lack.boards, err = t.pickMissing(nil, mostShown, draws(ctx, p, mostShown), func(_, _ uint64) {})
	switch isEnough := len(lack.boards) == mostShown || len(lack.boards) > 0 && p.N > nqueens.MaxSearch; {
	case errors.Is(err, nqueens.ErrNoSolution):
		return shortfall{isExact: true}, nil
	case err != nil || isEnough:
	case p.N > nqueens.MaxPropagate:
		err = fmt.Errorf("%w: -all found no missing solution, and cannot list them all to be sure: "+
			"n = %d, and the limit is %d", nqueens.ErrTooLarge, p.N, nqueens.MaxPropagate)
	default:
		lack.boards, err = t.pickMissing(lack.boards, mostShown, nqueens.Search(ctx, nqueens.Propagate{}, p), m.update)
		lack.isExact = len(lack.boards) < mostShown
	}
	lack.missing = uint64(len(lack.boards))
	return lack, err
}

// pickMissing adds to some missing solutions until there are as many as are wanted, or the solutions run out.
func (t *tally) pickMissing(
	missing []nqueens.Board, wanted int, solutions boardSeq, progress func(done, total uint64),
) ([]nqueens.Board, error) {
	const boardsPerReport = 64
	if len(missing) == wanted {
		return missing, nil
	}
	var seen uint64
	for b, err := range solutions {
		if err != nil {
			return nil, err
		}
		isNamed := func(other nqueens.Board) bool { return slices.Equal(b, other) }
		if t.first[tallyKey(b)] == 0 && !slices.ContainsFunc(missing, isNamed) {
			missing = append(missing, b)
		}
		if len(missing) == wanted {
			break
		}
		seen++
		if seen%boardsPerReport == 0 {
			progress(seen, uint64(len(t.first)+wanted))
		}
	}
	return missing, nil
}

// draws yields so many random solutions, which are the same each time.
func draws(ctx context.Context, p nqueens.Problem, count int) boardSeq {
	return func(yield func(nqueens.Board, error) bool) {
		random := rand.New(rand.NewPCG(0, 1)) // unlike any -seed, so the file is unlikely to hold these boards
		for range count {
			if !yield(nqueens.CompleteRandom(ctx, p, random)) {
				return
			}
		}
	}
}
