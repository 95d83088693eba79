package nqueens

import (
	"cmp"
	"context"
	"math/big"
	"slices"
)

// countBySearch counts a valid puzzle that is too wide for the join, by visiting its solutions.
// Most such puzzles have few, and one search finds them all. Only if there prove to be many is
// the puzzle cut up for the workers, as the search chooses its own branches better.
func countBySearch(ctx context.Context, p Problem, workers int, progress progressFunc) (*big.Int, error) {
	const many, startsPerWorker = 1 << 10, 4
	if err := refuseMoreThan(ctx, p, mostCountedWide); err != nil {
		return nil, err
	}
	total, varies, err := countUpTo(ctx, p, many)
	if err != nil {
		return nil, err
	}
	if total < many {
		progress(1, 1)
		return new(big.Int).SetUint64(total), nil
	}
	countFrom := func(ctx context.Context, start []Square) (total uint64, err error) {
		narrowed := Problem{p.N, slices.Concat(p.Queens, start), p.Blocked}
		err = searchExact(ctx, narrowed, func(Board) bool {
			total++
			return true
		})
		return total, err
	}
	starts := startsOf(p, varies, startsPerWorker*min(workers, many))
	total, err = sumInParallel(ctx, starts, workers, progress, countFrom)
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(total), nil
}

// countUpTo visits at most so many solutions, and says for each row whether they differ there.
func countUpTo(ctx context.Context, p Problem, most uint64) (total uint64, varies []bool, err error) {
	if provedImpossible(ctx, p) {
		return 0, nil, nil
	}
	var first Board
	varies = make([]bool, p.N)
	err = searchExact(ctx, p, func(b Board) bool {
		if total == 0 {
			first = b
		}
		total++
		for row, col := range b {
			varies[row] = varies[row] || col != first[row]
		}
		return total < most
	})
	return total, varies, err
}

// startsOf returns every way to put queens on the open squares of some of the chosen rows.
// It takes the rows with the fewest such squares first, until there are enough ways.
func startsOf(p Problem, chosen []bool, enough int) [][]Square {
	open, _ := p.Open() // p is valid, and no larger than MaxPropagate
	var rows [][]Square
	for row := range open {
		if !chosen[row] {
			continue
		}
		var squares []Square
		for col, isOpen := range open[row] {
			if isOpen {
				squares = append(squares, Square{row, col})
			}
		}
		rows = append(rows, squares)
	}
	slices.SortStableFunc(rows, func(a, b []Square) int { return cmp.Compare(len(a), len(b)) })
	starts := [][]Square{nil}
	for ; len(rows) > 0 && len(starts) < enough; rows = rows[1:] {
		var longer [][]Square
		for _, start := range starts {
			for _, q := range rows[0] {
				longer = append(longer, append(slices.Clip(start), q))
			}
		}
		starts = longer
	}
	return starts
}

// searchFootprint is that of exact searches, each of which may list every square.
func searchFootprint(n int) footprint {
	const bytesPerSquare = 100
	return footprint{eachWorker: bytesPerSquare * int64(n) * int64(n)}
}
