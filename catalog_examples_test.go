package nqueens_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/nqueens/nqueens"
)

// Page 50,000 of the solutions for n = 14, at five to a page, without the pages before it.
func ExampleCatalog() {
	const page, perPage = 50_000, 5
	ctx, p := context.Background(), nqueens.Problem{N: 14}
	catalog, err := nqueens.NewCatalog(ctx, p)
	if err != nil {
		log.Fatal(err)
	}
	last, err := catalog.At(ctx, (page-1)*perPage-1) // of the page before
	if err != nil {
		log.Fatal(err)
	}
	shown := 0
	for board, err := range nqueens.SearchAfter(ctx, p, last) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println([]int(board))
		if shown++; shown == perPage {
			break
		}
	}
	// Output:
	// [8 11 9 4 10 5 0 2 13 6 12 7 1 3]
	// [8 11 9 4 13 1 3 6 10 12 0 5 7 2]
	// [8 11 9 4 13 1 12 2 5 7 0 10 3 6]
	// [8 11 9 4 13 5 0 2 7 12 6 3 1 10]
	// [8 11 9 4 13 5 0 2 12 6 3 7 10 1]
}

// A fair sample of a puzzle: each of its solutions is as likely as any other.
func ExampleCatalog_At() {
	ctx, random := context.Background(), rand.New(rand.NewPCG(1, 2))
	catalog, err := nqueens.NewCatalog(ctx, nqueens.Problem{N: 13, Queens: []nqueens.Square{{Row: 6, Col: 6}}})
	if err != nil {
		log.Fatal(err)
	}
	for range 3 {
		board, err := catalog.At(ctx, random.Uint64N(catalog.Len()))
		fmt.Println([]int(board), err)
	}
	// Output:
	// [9 3 8 11 2 12 6 0 5 10 1 7 4] <nil>
	// [8 2 7 12 0 9 6 4 11 1 3 5 10] <nil>
	// [9 4 8 11 0 10 6 1 3 7 12 2 5] <nil>
}

// A listing cut into equal shares. Each takes its first board, and so many less one from SearchAfter.
func ExampleCatalog_Len() {
	const shares = 3
	ctx := context.Background()
	catalog, err := nqueens.NewCatalog(ctx, nqueens.Problem{N: 12})
	if err != nil {
		log.Fatal(err)
	}
	for share := range uint64(shares) {
		start, end := catalog.Len()*share/shares, catalog.Len()*(share+1)/shares
		first, err := catalog.At(ctx, start)
		fmt.Println(end-start, "boards from", []int(first), err)
	}
	// Output:
	// 4733 boards from [0 2 4 7 9 11 5 10 1 6 8 3] <nil>
	// 4733 boards from [4 8 0 3 7 10 2 9 5 1 11 6] <nil>
	// 4734 boards from [7 3 11 8 4 1 9 2 6 10 0 5] <nil>
}

func ExampleCatalog_Index() {
	ctx := context.Background()
	catalog, err := nqueens.NewCatalog(ctx, nqueens.Problem{N: 8})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(catalog.Index(ctx, nqueens.Board{7, 3, 0, 2, 5, 1, 6, 4}))
	// Output: 91 <nil>
}
