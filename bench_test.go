package nqueens

import (
	"context"
	"fmt"
	"testing"
)

// mapSets is Sets as textbooks write it, with maps. It is here to be timed.
type mapSets struct{}

func (mapSets) String() string { return "maps" }

func (mapSets) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return backtrack(ctx, p, yield, func(s *search) {
		placeMaps(s, 0, map[int]bool{}, map[int]bool{}, map[int]bool{})
	})
}

func placeMaps(s *search, row int, cols, diags, antis map[int]bool) {
	if !s.visit(row) {
		return
	}
	for col := 0; col < s.n && !s.stopped; col++ {
		if !cols[col] && !diags[row-col] && !antis[row+col] && s.allows(row, col) {
			s.board[row] = col
			cols[col], diags[row-col], antis[row+col] = true, true, true
			placeMaps(s, row+1, cols, diags, antis)
			delete(cols, col)
			delete(diags, row-col)
			delete(antis, row+col)
		}
	}
}

// benchmarkSolvers times each solver on each size, up to a number of boards, or on all if that is 0.
func benchmarkSolvers(b *testing.B, sizes []int, limit uint64, solvers ...Solver) {
	for _, n := range sizes {
		for _, s := range solvers {
			b.Run(fmt.Sprintf("n=%d/%v", n, s), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					var boards uint64
					err := s.Solve(b.Context(), Problem{N: n}, func(Board) bool { boards++; return boards != limit })
					if err != nil || boards != limit && boards != publishedCounts[n] {
						b.Fatalf("%d boards, and the error %v", boards, err)
					}
				}
			})
		}
	}
}

func BenchmarkStrategies(b *testing.B) {
	benchmarkSolvers(b, []int{8, 10, 13}, 0, Naive{}, mapSets{}, Sets{}, Bits{}, auto{})
}
