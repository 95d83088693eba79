package main

// This file says why a board is not a solution, for check.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens"
)

// A judge holds many boards to one problem, in time that does not grow with its clues. A nil judge takes any solution.
type judge struct {
	problem nqueens.Problem
	queens  []nqueens.Square       // each once, and no more than show that a board lacks one
	blocked map[nqueens.Square]int // the first place of each in the problem

	hasSearched, hasSolution bool
}

func newJudge(p nqueens.Problem) *judge {
	j := &judge{problem: p, blocked: make(map[nqueens.Square]int, len(p.Blocked))}
	for i, s := range slices.Backward(p.Blocked) {
		j.blocked[s] = i
	}
	seen := map[nqueens.Square]bool{}
	for _, q := range p.Queens {
		if !seen[q] && len(j.queens) <= p.N {
			j.queens, seen[q] = append(j.queens, q), true
		}
	}
	return j
}

// check is Problem.Check, on only those clues that b can break.
func (j *judge) check(b nqueens.Board) error {
	if j == nil {
		return b.Validate()
	}
	first := len(j.problem.Blocked)
	for row, col := range b {
		if i, isBlocked := j.blocked[nqueens.Square{Row: row, Col: col}]; isBlocked {
			first = min(first, i)
		}
	}
	broken := j.problem.Blocked[first:min(first+1, len(j.problem.Blocked))]
	return nqueens.Problem{N: j.problem.N, Queens: j.queens, Blocked: broken}.Check(b)
}

// isSolvable looks for one solution of the problem, the first time that it is asked.
func (j *judge) isSolvable(ctx context.Context) (bool, error) {
	if !j.hasSearched {
		var err error
		if j.problem.IsPuzzle() {
			_, err = nqueens.Complete(ctx, j.problem)
		} else {
			_, err = nqueens.Construct(j.problem.N)
		}
		if err != nil && !errors.Is(err, nqueens.ErrNoSolution) {
			return false, err
		}
		j.hasSearched, j.hasSolution = true, err == nil
	}
	return j.hasSolution, nil
}

// faultsOf returns a line for each reason why an answer is not a solution, or nil if it is one.
// The reader's fault is not nil if the answer is so wrong that no Board can hold it.
func (j *judge) faultsOf(answer nqueens.Reading, readersFault error) (reasons []string) {
	guess := answer.Guess
	switch {
	case j != nil && answer.N != j.problem.N && (answer.N > 0 || readersFault == nil):
		rows := counted(uint64(answer.N), "rows")
		reasons, guess = []string{fmt.Sprintf("the board has %s, and n = %d", rows, j.problem.N)}, ""
	case readersFault != nil:
		reasons = []string{errors.Unwrap(readersFault).Error()} // without its choices, none of which gives a solution
	default:
		if reasons = faultsOfBoard(answer.Board, j.check(answer.Board)); reasons == nil {
			return nil
		}
	}
	if guess != "" {
		reasons = append(reasons, fmt.Sprintf("line %d was read as %s", answer.Line, guess))
	}
	var fault *nqueens.ParseError
	mayHaveIndex := errors.As(readersFault, &fault) && (j == nil || answer.N == j.problem.N+1) &&
		slices.ContainsFunc(fault.Choices, func(way nqueens.Reader) bool { return way.Labelled })
	if mayHaveIndex {
		reasons = append(reasons, "if each list starts with an index or the size, give -labelled")
	}
	return reasons
}

// faultsOfBoard names the fault of a board, or all its conflicts if the fault is that its queens attack.
func faultsOfBoard(b nqueens.Board, fault error) (reasons []string) {
	const mostNamed = 100 // a huge board can have millions of conflicts
	if fault == nil {
		return nil
	}
	var first nqueens.Conflict
	if !errors.As(fault, &first) || first.A == first.B {
		return []string{fault.Error()}
	}
	conflicts := 0
	for conflict := range b.Conflicts() {
		if conflicts++; conflicts <= mostNamed {
			reasons = append(reasons, conflict.Error())
		}
	}
	if conflicts > mostNamed {
		reasons = append(reasons, fmt.Sprintf("and %d more", conflicts-mostNamed))
	}
	return reasons
}
