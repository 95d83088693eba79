package nqueens

import "context"

// auto is the default Solver: the fastest that yields in lexicographic order.
type auto struct{}

func (auto) String() string { return "auto" }

func (auto) Solve(ctx context.Context, p Problem, yield func(Board) bool) error {
	return backtrack(ctx, p, yield, walkAuto)
}

func walkAuto(s *search) { walkBits(s) }
