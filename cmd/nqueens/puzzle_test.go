package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPuzzleAndHint(t *testing.T) {
	const (
		first  = "Row 1 has one square left, so its queen goes on (1, 3).\n"
		second = "Row 2 has one square left, so its queen goes on (2, 0).\n"
		third  = "Row 3 has one square left, so its queen goes on (3, 2).\n"
	)
	for line, want := range map[string]outcome{
		"hint 4 -place 0,1":                      {0, first, ""},
		"hint 4 -place 0,1 -limit 2":             {0, first + second, ""},
		"hint 4 -place 0,1 -limit 0":             {0, first + second + third, ""},
		"hint 1 -place 0,0":                      {0, "", "is solved"},
		"hint 8":                                 {0, "", "several solutions remain"},
		"hint 4 -place 0,1 -forbid 3,2":          {1, "", "no solution"},
		"hint 8 -place 0,0 -place 1,1":           {1, "", "(0, 0) and (1, 1) share a diagonal"},
		"hint 65":                                {2, "", "the limit is 64"},
		"puzzle 4 -place 0,1":                    {0, ".Q..\n....\n....\n....\n", ""},
		"puzzle 3":                               {1, "", "no solution"},
		"puzzle 4 -level hard":                   {2, "", "try an easier level"},
		"puzzle 8 -level tough":                  {2, "", "easy, medium and hard"},
		"puzzle 5 -level hard -format algebraic": {2, "", "cannot hold"},
		"puzzle 65":                              {2, "", "the limit is 64"},
	} {
		got := runLine(t, line, "")
		saysWhy := strings.Contains(got.Err, want.Err) && (got.Err == "") == (want.Err == "")
		if got.Status != want.Status || got.Out != want.Out || !saysWhy {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
}

func TestPuzzleFollowsItsSeed(t *testing.T) {
	made := func(flags string) outcome { return runLine(t, "puzzle 20 "+flags, "") }
	if zero := made("-seed 0"); zero != made("-seed 0") || zero == made("-seed 1") {
		t.Error("the puzzle does not follow the seed")
	}
	if first, second := made(""), made(""); first == second {
		t.Error("with no seed, the puzzle came twice")
	}
}

func TestPuzzlesReadBackFromEachFormat(t *testing.T) {
	holdsAny := map[string]bool{
		"grid": true, "spaced": true, "unicode": true, "json": true,
		"list": false, "list1": false, "algebraic": false, "fen": false,
	}
	for format, mustHold := range holdsAny {
		for i := range 60 {
			level := []string{"easy", "medium", "hard"}[i%3]
			line := fmt.Sprintf("puzzle %d -level %s -seed %d", 5+i%10, level, i)
			made := runLine(t, line+" -format "+format, "")
			refused := made.Status == 2 && made.Out == ""
			if refused && !mustHold {
				continue
			}
			// A puzzle that has just its level gains no clue, so this writes what was read.
			got := runLine(t, "puzzle - -format json -level "+level, made.Out)
			if want := runLine(t, line+" -format json", ""); got != want || got.Status != 0 {
				t.Errorf("%s -format %s: got %+v, want %+v", line, format, got, want)
			}
		}
	}
}

func TestPuzzlesPageShowsWhatIsPrinted(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "puzzles.md"))
	if err != nil {
		t.Fatal(err)
	}
	const making = "puzzle 7 -level hard -seed 3"
	puzzle := runLine(t, making, "").Out
	for line, out := range map[string]string{
		making + " | tee puzzle.txt": puzzle,
		"hint puzzle.txt -limit 3":   runLine(t, "hint - -limit 3", puzzle).Out,
	} {
		shown := "$ nqueens " + line + "\n" + out
		if out == "" || !strings.Contains(strings.ReplaceAll(string(page), "\r", ""), shown) {
			t.Errorf("the page lacks:\n%s", shown)
		}
	}
}
