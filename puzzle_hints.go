package nqueens

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"
)

// Hints yields the deductions that solve p, one at a time as the loop asks for them, for n up to [MaxSearch].
// Each is of the easiest level that makes progress, and a hint crosses out a square only if that helps to place
// the next queen. The same problem gives the same hints on every machine, within one release.
//
// To get a hint in the middle of a game, add the player's queens to p.Queens, and the squares that the player
// has crossed out to p.Blocked.
//
// If there is an error, it is the last thing yielded, and comes with a zero Hint. Two errors describe the
// puzzle:
//   - If p has no solution, as when the player has gone wrong, there are no hints, and the error wraps
//     [ErrNoSolution]. If two queens attack each other, it also wraps their [Conflict].
//   - If p has several solutions, the hints place the queens that all of them share, and then the error is
//     [ErrSeveralSolutions].
//
// Hints has to solve p before its first hint. So, as with [Complete], give ctx a deadline if p comes from
// someone else.
func Hints(ctx context.Context, p Problem) iter.Seq2[Hint, error] {
	return func(yield func(Hint, error) bool) {
		err := yieldHints(ctx, p, func(h Hint) bool { return yield(h, nil) })
		if err != nil {
			yield(Hint{}, err)
		}
	}
}

func yieldHints(ctx context.Context, p Problem, yield func(Hint) bool) error {
	at, solution, err := newPosition(ctx, p)
	if err != nil {
		return err
	}
	answer := answerKey{solution: solution}
	for !at.solved() {
		hints, err := hintsToNextQueen(ctx, at, &answer)
		if err != nil {
			return err
		}
		for _, h := range hints {
			if err := pollContext(ctx); err != nil {
				return err
			}
			if !yield(h) {
				return nil
			}
			at.apply(h)
		}
	}
	return nil
}

// hintsToNextQueen crosses out squares, the easiest first, until a lane has one left.
// It returns a hint for each crossing that was needed for that lane, and then the hint that places the lane's queen.
func hintsToNextQueen(ctx context.Context, start position, answer *answerKey) ([]Hint, error) {
	var crossings []crossing
	at := start
	last, squares := at.tightest()
	for squares > 1 {
		c, err := easiestCrossing(ctx, at, answer)
		if err != nil {
			return nil, err
		}
		crossings = append(crossings, c)
		at.crossOut(c.square)
		last, squares = at.tightest()
	}
	crossings = pare(crossings, func(fewer []crossing) bool {
		return pollContext(ctx) == nil && leaveOneSquare(start, fewer, last)
	})
	var hints []Hint
	at = start
	for _, c := range crossings {
		hints = append(hints, explainCrossing(at, c.square))
		at.crossOut(c.square)
	}
	return append(hints, at.easyHint(last)), nil
}

// A crossing is a square to cross out, and the number of forced queens that it takes to see why.
type crossing struct {
	square Square
	steps  int
}

// byTrialAndError stands for the steps of a crossing that forced queens alone do not explain.
const byTrialAndError = math.MaxInt

// leaveOneSquare reports whether each crossing follows in no more steps than it has, and they leave one square on l.
func leaveOneSquare(at position, crossings []crossing, l lane) bool {
	for _, c := range crossings {
		_, _, deadEnd := at.try(c.square, c.steps)
		if !deadEnd && c.steps != byTrialAndError {
			return false
		}
		at.crossOut(c.square)
	}
	return at.countOn(l) == 1
}

// easiestCrossing returns the crossing with the fewest steps, in a position that has no Easy deduction.
func easiestCrossing(ctx context.Context, at position, answer *answerKey) (crossing, error) {
	if err := pollContext(ctx); err != nil {
		return crossing{}, err
	}
	best := crossing{steps: byTrialAndError}
	for _, s := range at.choices() {
		if forced, _, deadEnd := at.try(s, best.steps-1); deadEnd {
			best = crossing{s, len(forced)}
		}
		if best.steps == 0 {
			break
		}
	}
	if best.steps != byTrialAndError {
		return best, nil
	}
	q, err := answer.certainQueen(ctx, at)
	if err != nil {
		return crossing{}, err
	}
	at.crossOut(q)
	rival := at.firstOn(lane{Row, q.Row})
	return crossing{rival, byTrialAndError}, nil
}

// explainCrossing returns the hint for a square that is in no solution, with only the forced queens that matter.
func explainCrossing(at position, s Square) Hint {
	forced, last, deadEnd := at.try(s, at.n)
	h := Hint{Level: Hard, Square: s, Line: last.line, Index: last.index}
	if !deadEnd {
		return h
	}
	if len(forced) == 0 {
		h.Level = Medium
	}
	at.place(s)
	forced = pare(forced, func(fewer []lane) bool {
		end := at
		queens := end.force(fewer)
		return len(queens) == len(fewer) && end.countOn(last) == 0
	})
	h.Forced = at.force(forced)
	return h
}

// An answerKey holds what searches have shown of a puzzle, for when deductions come to a stop.
type answerKey struct {
	solution Board
	certain  [MaxSearch]bool // by row: every solution has the same queen there
	varies   [MaxSearch]bool // by row: another solution has another
}

// certainQueen returns the queen of an unfilled row that every solution shares, and that has
// the fewest rivals in her row. If there is none, the error is ErrSeveralSolutions.
func (a *answerKey) certainQueen(ctx context.Context, at position) (Square, error) {
	rows := slices.SortedStableFunc(eachBit(at.unfilled), func(x, y int) int {
		return at.countOn(lane{Row, x}) - at.countOn(lane{Row, y})
	})
	for _, row := range rows {
		q := Square{row, a.solution[row]}
		if err := a.settle(ctx, at, q); err != nil {
			return Square{}, err
		}
		if a.certain[row] {
			return q, nil
		}
	}
	return Square{}, ErrSeveralSolutions
}

// settle finds out whether q is certain, unless that is known, by seeking a solution without her.
func (a *answerKey) settle(ctx context.Context, at position, q Square) error {
	if a.certain[q.Row] || a.varies[q.Row] {
		return nil
	}
	at.crossOut(q)
	other, err := at.complete(ctx)
	if errors.Is(err, ErrNoSolution) {
		a.certain[q.Row] = true
		return nil
	}
	for row, col := range other {
		if col != a.solution[row] {
			a.varies[row] = true
		}
	}
	return err
}
