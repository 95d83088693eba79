package nqueens_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/nqueens/nqueens"
)

// These lines are what `nqueens trace -replay` reads.
func ExampleStep_MarshalJSON() {
	p := nqueens.Problem{N: 2, Blocked: []nqueens.Square{{Row: 0, Col: 1}}}
	lines := json.NewEncoder(os.Stdout)
	for step, err := range nqueens.Trace(context.Background(), p) {
		if err != nil {
			log.Fatal(err)
		}
		if err := lines.Encode(step); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// {"kind":"placed","square":{"row":0,"col":0}}
	// {"kind":"rejected","square":{"row":1,"col":0},"by":{"row":0,"col":0},"line":"column"}
	// {"kind":"rejected","square":{"row":1,"col":1},"by":{"row":0,"col":0},"line":"diagonal"}
	// {"kind":"backtrack","square":{"row":0,"col":0}}
	// {"kind":"rejected","square":{"row":0,"col":1},"blocked":true}
}

func ExampleStep_UnmarshalJSON() {
	line := `{"step":2,"kind":"rejected","square":{"row":1,"col":0},"by":{"row":0,"col":0},"line":"column"}`
	var step nqueens.Step
	if err := json.Unmarshal([]byte(line), &step); err != nil {
		log.Fatal(err)
	}
	fmt.Println(step)
	// Output: reject (1, 0): same column as (0, 0)
}

func ExampleTrace() {
	for step, err := range nqueens.Trace(context.Background(), nqueens.Problem{N: 4}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(strings.Repeat("  ", step.Square.Row) + step.String())
		if step.Kind == nqueens.StepBacktrack {
			break
		}
	}
	// Output:
	// place (0, 0)
	//   reject (1, 0): same column as (0, 0)
	//   reject (1, 1): same diagonal as (0, 0)
	//   place (1, 2)
	//     reject (2, 0): same column as (0, 0)
	//     reject (2, 1): same antidiagonal as (1, 2)
	//     reject (2, 2): same diagonal as (0, 0)
	//     reject (2, 3): same diagonal as (1, 2)
	//   backtrack from (1, 2)
}

// The work that backtracking does for eight queens. The root of the tree, at depth 0, is the empty board.
func ExampleTrace_tally() {
	tested, byDepth := 0, [9]int{1}
	for step, err := range nqueens.Trace(context.Background(), nqueens.Problem{N: 8}) {
		if err != nil {
			log.Fatal(err)
		}
		switch step.Kind {
		case nqueens.StepPlaced:
			tested++
			byDepth[step.Square.Row+1]++
		case nqueens.StepRejected:
			tested++
		}
	}
	fmt.Println(tested, "squares tested; by depth", byDepth)
	// Output: 15720 squares tested; by depth [1 8 42 140 344 568 550 312 92]
}

// Which queen rules out a square, and along which line, before the first solution?
func ExampleStep() {
	rejected, byTheFirstQueen := map[nqueens.Line]int{}, 0
	for step, err := range nqueens.Trace(context.Background(), nqueens.Problem{N: 4}) {
		if err != nil || step.Kind == nqueens.StepSolution {
			break
		}
		if step.Kind == nqueens.StepRejected {
			rejected[step.Line]++
			if step.By.Row == 0 {
				byTheFirstQueen++
			}
		}
	}
	fmt.Println(rejected[nqueens.Column], rejected[nqueens.Diagonal], rejected[nqueens.Antidiagonal], byTheFirstQueen)
	// Output: 8 7 3 12
}
