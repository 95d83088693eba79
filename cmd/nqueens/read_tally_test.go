package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
)

// reportOn returns the first line that -all prints for some solutions, and the boards that it calls missing.
func reportOn(t *testing.T, p nqueens.Problem, boards []nqueens.Board) (string, []nqueens.Board, error) {
	seen := &tally{first: map[string]int{}}
	for i, b := range boards {
		seen.add(i+1, b)
	}
	var out strings.Builder
	var missing []nqueens.Board
	err := seen.report(t.Context(), console{out: &out, err: io.Discard}, p)
	for line := range strings.Lines(out.String()) {
		_, list, isBoard := strings.Cut(line, "missing, with columns from 0: ")
		if !isBoard {
			continue
		}
		b, parseErr := nqueens.ParseBoard(list)
		isSame := func(other nqueens.Board) bool { return slices.Equal(b, other) }
		if parseErr != nil || p.Check(b) != nil || slices.ContainsFunc(slices.Concat(boards, missing), isSame) {
			t.Errorf("n = %d: %.60s is no solution, or is not missing", p.N, list)
		}
		missing = append(missing, b)
	}
	summary, _, _ := strings.Cut(out.String(), "\n")
	return summary, missing, err
}

func collect(t *testing.T, boards boardSeq) (all []nqueens.Board) {
	for b, err := range boards {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, b)
	}
	return all
}

func puzzleWithOpenRows(t *testing.T, n, open int) nqueens.Problem {
	p, err := nqueens.ParseProblem(withOpenRows(t, n, open))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAllCountsNoLargeBoard(t *testing.T) {
	corner := []nqueens.Square{{}}
	for _, p := range []nqueens.Problem{
		{N: 17}, {N: 24}, {N: 30, Blocked: corner}, {N: 40}, {N: 65, Queens: corner}, {N: 1001},
	} {
		b, _ := nqueens.Complete(t.Context(), p)
		summary, missing, err := reportOn(t, p, []nqueens.Board{b})
		const want = "Solutions: 1 found, at least 5 missing, 0 repeated"
		if summary != want || len(missing) != 5 || !errors.Is(err, errNotSolved) {
			t.Errorf("n = %d: got %q, %d boards and %v", p.N, summary, len(missing), err)
		}
	}
}

func TestAllCountsAWidePuzzleWithFewSolutions(t *testing.T) {
	p := puzzleWithOpenRows(t, 70, 16)
	all := collect(t, nqueens.Search(t.Context(), nqueens.Propagate{}, p))
	for _, lacks := range []int{0, 1, 5, 6, len(all)} {
		summary, missing, err := reportOn(t, p, all[lacks:])
		want := fmt.Sprintf("Solutions: %d of %d found, %d missing, 0 repeated", len(all)-lacks, len(all), lacks)
		if summary != want || len(missing) != min(lacks, mostShown) || (err == nil) != (lacks == 0) {
			t.Errorf("got %q, %d boards and %v; want %q", summary, len(missing), err, want)
		}
	}
}

// This puzzle has too many solutions to be counted quickly, and the draws find none of the few that are missing.
func TestAllListsWhenTheFileIsNearlyWhole(t *testing.T) {
	p := puzzleWithOpenRows(t, 31, 17)
	all := collect(t, nqueens.Search(t.Context(), nqueens.Propagate{}, p))
	for lacks, want := range map[int]string{
		2: fmt.Sprintf("%d of %d found, 2 missing", len(all)-2, len(all)),
		9: fmt.Sprintf("%d found, at least 5 missing", len(all)-9),
	} {
		summary, missing, err := reportOn(t, p, all[lacks:])
		if !strings.Contains(summary, want) || len(missing) != min(lacks, mostShown) || !errors.Is(err, errNotSolved) {
			t.Errorf("got %q, %d boards and %v; want %q", summary, len(missing), err, want)
		}
	}
}

func TestAllOnAFileThatHoldsItsDraws(t *testing.T) {
	for n, want := range map[int]error{24: errNotSolved, 70: errNotSolved, 1001: nqueens.ErrTooLarge} {
		p := nqueens.Problem{N: n}
		_, missing, err := reportOn(t, p, collect(t, draws(t.Context(), p, mostShown)))
		if !errors.Is(err, want) || want == errNotSolved && len(missing) != mostShown {
			t.Errorf("n = %d: got %d boards and %v, want %v", n, len(missing), err, want)
		}
	}
}

func TestAllOnALoosePuzzleWithNoSolution(t *testing.T) {
	p := nqueens.Problem{N: 300}
	for col := range p.N {
		p.Blocked = append(p.Blocked, nqueens.Square{Row: p.N - 1, Col: col})
	}
	summary, _, err := reportOn(t, p, nil)
	if summary != "Solutions: 0 of 0 found, 0 missing, 0 repeated" || err != nil {
		t.Errorf("got %q and %v", summary, err)
	}
}
