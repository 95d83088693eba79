package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
)

// withOpenRows returns a random solution without the queens of its top rows, as JSON.
func withOpenRows(t *testing.T, n, open int) string {
	b, err := nqueens.Random(t.Context(), n, rand.New(rand.NewPCG(1, 2)))
	var text strings.Builder
	p := nqueens.Problem{N: n, Queens: b.Problem().Queens[open:]}
	if err := cmp.Or(err, nqueens.WriteProblem(&text, nqueens.FormatJSON, p)); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestOneDrawsEachSolutionOfAPuzzleAlike(t *testing.T) {
	const puzzle, drawsEach = "8 -place 0,1 -format list", 50
	_, all, _ := solve(t, strings.Fields(puzzle)...)
	solutions, drawn := slices.Collect(strings.Lines(all)), map[string]int{}
	for seed := range drawsEach * len(solutions) {
		drawn[runLine(t, fmt.Sprint("one ", puzzle, " -seed ", seed), "").Out]++
	}
	for _, solution := range solutions {
		if times := drawn[solution]; len(drawn) != len(solutions) || times < drawsEach/2 || times > drawsEach*3/2 {
			t.Errorf("%d boards were drawn, and %q %d times", len(drawn), solution, times)
		}
	}
}

// A count of those that are not fair would take up to centuries, so the deadline is no test of speed.
func TestOneSaysWhenItsDrawIsNotFair(t *testing.T) {
	for _, test := range []struct {
		problem, input string
		isFair         bool
	}{
		{"12", "", true},
		{"13", "", false},
		{"14 -forbid 0,0", "", true},
		{"-", withOpenRows(t, 30, 12), true},
		{"-", withOpenRows(t, 1500, 12), true},
		{"17 -forbid 0,0", "", false},
		{"28 -forbid 0,0", "", false},
		{"40 -place 0,0", "", false},
		{"5000 -place 0,0", "", false},
	} {
		line := "one " + test.problem + " -format list -timeout 2m -seed "
		got := runLine(t, line+"1", test.input)
		if got.Status != exitDone || strings.Contains(got.Err, "not an exactly fair draw") == test.isFair {
			t.Errorf("%s: status %d, and %q", line, got.Status, got.Err)
		}
		if runLine(t, line+"1", test.input) != got || test.input == "" && runLine(t, line+"2", "") == got {
			t.Errorf("%s: the board does not follow the seed", line)
		}
		if test.input == "" && runLine(t, "check - -against "+test.problem, got.Out).Status != exitDone {
			t.Errorf("%s: the board is no solution", line)
		}
	}
}

func TestOneWithASeedSaysWhyThereIsNoSolution(t *testing.T) {
	for _, problem := range []string{"3", "4 -place 0,0", "9 -place 0,0 -place 1,1", "50 -place 0,0 -place 1,1"} {
		want := runLine(t, "one "+problem, "")
		if got := runLine(t, "one "+problem+" -seed 1", ""); got != want || got.Status != exitNotSolved {
			t.Errorf("%s: got %+v, want %+v", problem, got, want)
		}
	}
}
