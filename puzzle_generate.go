package nqueens

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	// solutionTries is how many solutions Generate seeks clues for, before it gives up.
	solutionTries = 64
	// clueTries is how many sets of clues Generate chooses for each solution. It keeps the smallest.
	clueTries = 4
	// fewestToPlace is how many queens a puzzle leaves to the player, unless the problem itself lacks fewer.
	fewestToPlace = 3
)

// Generate makes a puzzle of the given level that has exactly one solution, for n up to [MaxSearch]. It returns
// a copy of p with clues added. p may be just a size, or may have given queens and blocked squares of its own.
//
// The clues are given queens. Where queens alone would give too much away, some clues are blocked squares.
// Every added clue is needed: without it, the puzzle would be of a harder level, or have a second solution. The
// player never needs trial and error, and has at least three queens to place, unless p itself lacks fewer than
// three.
//
// The same state of r gives the same puzzle on every machine, within one release. If r is nil, each call uses a
// random seed.
//
// If p has no solution, the error wraps [ErrNoSolution], as that of [Complete] does. If Generate finds no
// puzzle of the level, the error wraps [ErrInvalid]. An empty board of n = 5 or more has puzzles of every
// level. But a smaller board, or a problem that already has many clues, may be too easy for the level, and
// adding clues cannot make it harder.
func Generate(ctx context.Context, p Problem, level Level, r *rand.Rand) (Problem, error) {
	if err := level.check(); err != nil {
		return Problem{}, err
	}
	start, _, err := newPosition(ctx, p)
	if err != nil {
		return Problem{}, err
	}
	if start.solved() {
		return Problem{}, fmt.Errorf("%w: the problem leaves no queen to place", ErrInvalid)
	}
	if needsLessThan(ctx, start, level) {
		return Problem{}, fmt.Errorf("%w: the problem is already easier than %v, and clues cannot make it harder",
			ErrInvalid, level)
	}
	if r == nil {
		r = rand.New(sourceFrom(nil))
	}
	for range solutionTries {
		solution, err := drawSolution(ctx, start, r)
		if err != nil {
			return Problem{}, err
		}
		s := puzzleSetter{start, solution, level, r}
		clues, found := s.fewClues(ctx)
		if err := pollContext(ctx); err != nil {
			return Problem{}, err
		}
		if found {
			return s.addTo(p, clues), nil
		}
	}
	return Problem{}, fmt.Errorf("%w: found no %v puzzle on this %d×%[3]d board; try an easier level",
		ErrInvalid, level, p.N)
}

func needsLessThan(ctx context.Context, at position, level Level) bool {
	if level == Easy {
		return false
	}
	end := at.deduce(ctx, level-1)
	return end.solved()
}

// drawSolution goes through the squares of a solvable position in a random order,
// and puts a queen on each that leaves it solvable.
func drawSolution(ctx context.Context, at position, r *rand.Rand) (solution Board, err error) {
	for _, s := range shuffled(at.choices(), r) {
		if !at.isOpen(s) {
			continue
		}
		next := at
		next.place(s)
		b, err := next.complete(ctx)
		switch {
		case err == nil:
			at, solution = next, b // b is full of drawn queens by the end
		case errors.Is(err, ErrNoSolution):
			at.crossOut(s)
		default:
			return nil, err
		}
	}
	return solution, nil
}

func shuffled(squares []Square, r *rand.Rand) []Square {
	r.Shuffle(len(squares), func(i, j int) { squares[i], squares[j] = squares[j], squares[i] })
	return squares
}

// A puzzleSetter chooses the clues that lead from a position to one of its solutions.
// A clue is a square: a given queen if the solution has one there, and otherwise blocked.
// Deductions hold for every solution, so clues from which they fill the board leave no other.
type puzzleSetter struct {
	start    position
	solution Board
	level    Level
	random   *rand.Rand
}

func (s puzzleSetter) isQueen(clue Square) bool { return s.solution[clue.Row] == clue.Col }

func (s puzzleSetter) with(clues []Square) position {
	at := s.start
	for _, clue := range clues {
		at.apply(Hint{Square: clue, Queen: s.isQueen(clue)})
	}
	return at
}

func (s puzzleSetter) fewClues(ctx context.Context) (fewest []Square, found bool) {
	for range clueTries {
		clues, ok := s.chooseClues(ctx)
		isFewest := !found || len(clues) < len(fewest)
		if ok && isFewest {
			fewest, found = clues, true
		}
	}
	return fewest, found
}

// chooseClues starts from all the queens, and drops those that the level can do without. While that leaves
// too easy a puzzle, it trades a queen for blocked squares, each of which gives less away.
func (s puzzleSetter) chooseClues(ctx context.Context) (clues []Square, found bool) {
	suffice := func(clues []Square) bool {
		end := s.with(clues).deduce(ctx, s.level)
		return end.solved()
	}
	clues = slices.DeleteFunc(s.start.choices(), func(c Square) bool { return !s.isQueen(c) })
	for {
		clues = pare(shuffled(clues, s.random), suffice)
		puzzle := s.with(clues)
		leavesEnough := puzzle.queensLeft() >= min(fewestToPlace, s.start.queensLeft())
		if leavesEnough && !needsLessThan(ctx, puzzle, s.level) {
			return clues, true
		}
		queen := slices.IndexFunc(clues, s.isQueen)
		if queen < 0 || pollContext(ctx) != nil {
			return nil, false
		}
		clues = s.blockUntilSolved(ctx, slices.Delete(clues, queen, queen+1))
	}
}

// blockUntilSolved adds blocked squares to the clues, each where deductions have come to a stop.
func (s puzzleSetter) blockUntilSolved(ctx context.Context, clues []Square) []Square {
	at := s.with(clues).deduce(ctx, s.level)
	for !at.solved() && pollContext(ctx) == nil {
		wrong := slices.DeleteFunc(at.choices(), s.isQueen)
		block := wrong[s.random.IntN(len(wrong))]
		clues = append(clues, block)
		at.crossOut(block)
		at = at.deduce(ctx, s.level)
	}
	return clues
}

// addTo returns a copy of p with the clues, and with its squares in reading order, each once.
func (s puzzleSetter) addTo(p Problem, clues []Square) Problem {
	queens, blocked := slices.Clone(p.Queens), slices.Clone(p.Blocked)
	for _, clue := range clues {
		if s.isQueen(clue) {
			queens = append(queens, clue)
		} else {
			blocked = append(blocked, clue)
		}
	}
	return Problem{p.N, p.inReadingOrder(queens), p.inReadingOrder(blocked)}
}
