package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/nqueens/nqueens"
)

func ExampleGenerate() {
	seeded := rand.New(rand.NewPCG(3, 0))
	puzzle, err := nqueens.Generate(context.Background(), nqueens.Problem{N: 7}, nqueens.Hard, seeded)
	if err != nil {
		log.Fatal(err)
	}
	if err := nqueens.WriteProblem(os.Stdout, nqueens.FormatGrid, puzzle); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ....Q..
	// .......
	// .......
	// .......
	// .Q.....
	// .......
	// .......
}

// These are the hints up to the first that places a queen.
func ExampleHints() {
	puzzle := nqueens.Problem{N: 7, Queens: []nqueens.Square{{Row: 0, Col: 4}, {Row: 4, Col: 1}}}
	for hint, err := range nqueens.Hints(context.Background(), puzzle) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v: %v\n", hint.Level, hint)
		if hint.Queen {
			break
		}
	}
	// Output:
	// medium: A queen on (5, 5) would attack every square left in column 3, so cross out (5, 5).
	// hard: A queen on (2, 0) would force one on (5, 6), and leave no square in row 1, so cross out (2, 0).
	// easy: Row 2 has one square left, so its queen goes on (2, 5).
}

// A game asks for one hint after each move. The error says whether the move was a mistake, and the hint says
// which square, and which row or column, to highlight.
func ExampleHint() {
	position := nqueens.Problem{N: 8}
	for _, move := range []nqueens.Square{{Row: 0, Col: 2}, {Row: 5, Col: 0}, {Row: 7, Col: 4}, {Row: 3, Col: 3}} {
		position.Queens = append(position.Queens, move)
		for hint, err := range nqueens.Hints(context.Background(), position) {
			switch {
			case errors.Is(err, nqueens.ErrSeveralSolutions):
				fmt.Println(move, "leaves a choice")
			case errors.Is(err, nqueens.ErrNoSolution):
				fmt.Println(move, "is a mistake")
			case err != nil:
				log.Fatal(err)
			default:
				fmt.Println(move, "is fine; look at", hint.Square, "and", hint.Line, hint.Index)
			}
			break
		}
	}
	// Output:
	// (0, 2) leaves a choice
	// (5, 0) leaves a choice
	// (7, 4) is fine; look at (3, 3) and row 6
	// (3, 3) is a mistake
}

func ExampleLevel() {
	var level nqueens.Level
	if err := level.UnmarshalText([]byte("medium")); err != nil {
		log.Fatal(err)
	}
	fmt.Println(level, nqueens.Easy < level, level == nqueens.Medium)
	// Output: medium true true
}

// A hard hint lists the queens that a queen on its square would force, so that a game can show them.
func ExampleHint_forced() {
	puzzle := nqueens.Problem{N: 7, Queens: []nqueens.Square{{Row: 0, Col: 4}, {Row: 4, Col: 1}}}
	for hint, err := range nqueens.Hints(context.Background(), puzzle) {
		if err != nil {
			log.Fatal(err)
		}
		if hint.Level == nqueens.Hard {
			fmt.Println(hint.Square, "would force", hint.Forced)
		}
	}
	// Output: (2, 0) would force [(5, 6)]
}
