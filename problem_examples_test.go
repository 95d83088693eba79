package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/nqueens/nqueens"
)

func ExampleProblem() {
	noCorners := nqueens.Problem{N: 5, Blocked: []nqueens.Square{
		{Row: 0, Col: 0}, {Row: 0, Col: 4}, {Row: 4, Col: 0}, {Row: 4, Col: 4},
	}}
	for board, err := range nqueens.Search(context.Background(), nil, noCorners) {
		fmt.Println([]int(board), err)
	}
	fmt.Println(noCorners, "- a puzzle:", noCorners.IsPuzzle())
	noCorners.N = 4
	fmt.Println(noCorners.Validate())
	// Output:
	// [1 4 2 0 3] <nil>
	// [3 0 2 4 1] <nil>
	// n = 5; blocked (0, 0), (0, 4), (4, 0), (4, 4) - a puzzle: true
	// invalid input: blocked square (0, 4) is off the 4×4 board
}

func ExampleProblem_Open() {
	p := nqueens.Problem{N: 4, Queens: []nqueens.Square{{Row: 0, Col: 1}}, Blocked: []nqueens.Square{{Row: 3, Col: 3}}}
	open, err := p.Open()
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range open {
		fmt.Println(row)
	}
	// Output:
	// [false true false false]
	// [false false false true]
	// [true false true false]
	// [true false true false]
}

func ExampleProblem_Check() {
	p := nqueens.Problem{N: 4, Queens: []nqueens.Square{{Row: 0, Col: 1}}}
	fmt.Println(p.Check(nqueens.Board{1, 3, 0, 2}))

	err := p.Check(nqueens.Board{2, 0, 3, 1})
	fmt.Println(err)
	var missing nqueens.MissingQueenError
	if errors.As(err, &missing) {
		fmt.Println("put her back in row", missing.Square.Row)
	}
	// Output:
	// <nil>
	// the given queen on (0, 1) is missing
	// put her back in row 0
}

func ExampleBoard_Problem() {
	begun := nqueens.Board{nqueens.Empty, 0, nqueens.Empty, nqueens.Empty}
	for board, err := range nqueens.Search(context.Background(), nil, begun.Problem()) {
		fmt.Println([]int(board), err)
	}
	// Output: [2 0 3 1] <nil>
}
