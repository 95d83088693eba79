package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/nqueens/nqueens"
)

func ExampleConstruct() {
	board, err := nqueens.Construct(6)
	fmt.Println([]int(board), err)
	// Output: [1 3 5 0 2 4] <nil>
}

func ExampleRandom() {
	board, err := nqueens.Random(context.Background(), 100_000, rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(board), "queens, valid:", board.Validate() == nil)
	// Output: 100000 queens, valid: true
}

// Only one solution for four queens has a queen on (0, 1). Blocking another of its squares leaves none.
func ExampleComplete() {
	puzzle := nqueens.Problem{N: 4, Queens: []nqueens.Square{{Row: 0, Col: 1}}}
	board, err := nqueens.Complete(context.Background(), puzzle)
	fmt.Println([]int(board), err)

	puzzle.Blocked = []nqueens.Square{{Row: 3, Col: 2}}
	_, err = nqueens.Complete(context.Background(), puzzle)
	fmt.Println("proved impossible:", errors.Is(err, nqueens.ErrNoSolution))
	// Output:
	// [1 3 0 2] <nil>
	// proved impossible: true
}
