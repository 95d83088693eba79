package nqueens_test

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/nqueens/nqueens"
)

func ExampleSquare_LineTo() {
	queen := nqueens.Square{Row: 2, Col: 2}
	fmt.Printf("%q %q\n", queen.LineTo(nqueens.Square{Row: 4, Col: 0}), queen.LineTo(nqueens.Square{Row: 4, Col: 1}))
	// Output: "antidiagonal" ""
}

func ExampleBoard_Conflicts() {
	board := nqueens.Board{0, 1, 2, 1}
	for c := range board.Conflicts() {
		fmt.Println(c.A, c.B, c.Line)
	}
	// Output:
	// (0, 0) (1, 1) diagonal
	// (1, 1) (2, 2) diagonal
	// (1, 1) (3, 1) column
	// (2, 2) (3, 1) antidiagonal
}

// A player's position may have two queens in one row, which no Board can hold.
func ExampleProblem_Conflicts() {
	position := nqueens.Problem{N: 8, Queens: []nqueens.Square{{Row: 2, Col: 1}, {Row: 2, Col: 6}, {Row: 5, Col: 4}}}
	for conflict := range position.Conflicts() {
		fmt.Println(conflict)
	}
	// Output:
	// queens on (2, 1) and (2, 6) share a row
	// queens on (2, 1) and (5, 4) share a diagonal
}

// Min-conflicts is a local search: it moves one queen at a time to the square of her row that costs the least.
func ExampleBoard_Attacks() {
	p, random := nqueens.Problem{N: 8}, rand.New(rand.NewPCG(1, 2))
	board := nqueens.Board{4, 5, 6, 3, 4, 5, 6, 5}
	fmt.Println(board.Attacks(), "attacks")
	for moves := 0; board.Attacks() > 0 && moves < 1000; moves++ {
		row, best, least := random.IntN(p.N), 0, math.MaxInt
		for _, col := range random.Perm(p.N) { // in any order, so that ties fall by chance
			board[row] = col
			if cost := board.Attacks(); cost < least {
				best, least = col, cost
			}
		}
		board[row] = best
	}
	fmt.Println([]int(board), p.Check(board))
	// Output:
	// 17 attacks
	// [2 5 1 6 4 0 7 3] <nil>
}
