package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/nqueens/nqueens"
)

func ExampleCatalog() {
	ctx := context.Background()
	catalog, err := nqueens.NewCatalog(ctx, nqueens.Problem{N: 14})
	if err != nil {
		log.Fatal(err)
	}
	board, err := catalog.At(ctx, 250_000)
	if err != nil {
		log.Fatal(err)
	}
	number, err := catalog.Index(ctx, board.Mirror())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("solution 250000 of", catalog.Len(), "is", []int(board))
	fmt.Println("its mirror image is solution", number)
	// Output:
	// solution 250000 of 365596 is [8 11 9 6 0 2 4 7 10 13 5 12 1 3]
	// its mirror image is solution 115595
}

func ExampleCatalog_At() {
	ctx := context.Background()
	catalog, err := nqueens.NewCatalog(ctx, nqueens.Problem{N: 8})
	if err != nil {
		log.Fatal(err)
	}
	for _, k := range []uint64{91, 92} {
		board, err := catalog.At(ctx, k)
		fmt.Println([]int(board), err)
	}
	// Output:
	// [7 3 0 2 5 1 6 4] <nil>
	// [] invalid input: there is no solution number 92; the numbers run from 0 to 91
}

// Page 50,000 of the solutions for n = 14, at five to a page, without the pages before it.
func ExampleCatalog_From() {
	const page, perPage = 50_000, 5
	ctx := context.Background()
	catalog, err := nqueens.NewCatalog(ctx, nqueens.Problem{N: 14})
	if err != nil {
		log.Fatal(err)
	}
	shown := 0
	for board, err := range catalog.From(ctx, (page-1)*perPage) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println([]int(board))
		shown++
		if shown == perPage {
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

func ExampleCatalog_Random() {
	ctx, random := context.Background(), rand.New(rand.NewPCG(1, 2))
	for _, p := range []nqueens.Problem{{N: 13, Queens: []nqueens.Square{{Row: 6, Col: 6}}}, {N: 3}} {
		catalog, err := nqueens.NewCatalog(ctx, p)
		if err != nil {
			log.Fatal(err)
		}
		board, err := catalog.Random(ctx, random)
		fmt.Println([]int(board), err)
	}
	// Output:
	// [9 3 8 11 2 12 6 0 5 10 1 7 4] <nil>
	// [] no solution
}

// A listing cut into equal shares. Each share can take its boards from [Catalog.From].
func ExampleCatalog_Len() {
	const shares = 3
	catalog, err := nqueens.NewCatalog(context.Background(), nqueens.Problem{N: 12})
	if err != nil {
		log.Fatal(err)
	}
	for share := range uint64(shares) {
		start, end := catalog.Len()*share/shares, catalog.Len()*(share+1)/shares
		fmt.Println(end-start, "boards from number", start)
	}
	// Output:
	// 4733 boards from number 0
	// 4733 boards from number 4733
	// 4734 boards from number 9466
}

func ExampleCatalog_Index() {
	ctx := context.Background()
	catalog, err := nqueens.NewCatalog(ctx, nqueens.Problem{N: 4})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(catalog.Index(ctx, nqueens.Board{2, 0, 3, 1}))

	_, err = catalog.Index(ctx, nqueens.Board{2, 0, 1, 3})
	var conflict nqueens.Conflict
	if errors.Is(err, nqueens.ErrInvalid) && errors.As(err, &conflict) {
		fmt.Println("the board is at fault, on", conflict.A, "and", conflict.B)
	}
	// Output:
	// 1 <nil>
	// the board is at fault, on (1, 0) and (2, 1)
}

// A server gives the number of a board that its user sends, and tells the user's faults from its own.
func ExampleNewQuickCatalog() {
	numberOf := func(ctx context.Context, text string) (uint64, error) {
		board, err := nqueens.ParseBoard(text)
		if err != nil {
			return 0, err
		}
		catalog, err := nqueens.NewQuickCatalog(ctx, nqueens.Problem{N: len(board)})
		if err != nil {
			return 0, err
		}
		return catalog.Index(ctx, board)
	}
	handler := func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), time.Minute)
		defer cancel()
		number, err := numberOf(ctx, r.FormValue("board"))
		switch {
		case err == nil:
			_, _ = fmt.Fprintln(w, number)
		case errors.Is(err, nqueens.ErrInvalid), errors.Is(err, nqueens.ErrTooLarge):
			http.Error(w, err.Error(), http.StatusBadRequest)
		case ctx.Err() != nil:
			http.Error(w, "try again later", http.StatusServiceUnavailable)
		default:
			http.Error(w, "internal error", http.StatusInternalServerError)
		}
	}
	for _, board := range []string{"2,0,3,1", "2,0,1,3", "1,3,5,7,9,11,13,15,0,2,4,6,8,10,12,14,16"} {
		reply := httptest.NewRecorder()
		handler(reply, httptest.NewRequest(http.MethodGet, "/?board="+board, nil))
		fmt.Print(reply.Code, " ", reply.Body)
	}
	// Output:
	// 200 1
	// 400 invalid input: queens on (1, 0) and (2, 1) share a diagonal
	// 400 too large: n = 17, and the solutions cannot be counted quickly
}

// The first of these boards is found by counting, and the second by listing.
func ExampleCounter_SearchFrom() {
	show := func(n int, k uint64) {
		for board, err := range (nqueens.Counter{}).SearchFrom(context.Background(), nqueens.Problem{N: n}, k) {
			fmt.Println([]int(board), err)
			break
		}
	}
	show(14, 300_000)
	show(22, 1)
	// Output:
	// [10 5 2 12 1 6 13 9 4 0 8 3 11 7] <nil>
	// [0 2 4 1 3 9 13 18 14 17 20 16 21 10 7 5 19 11 6 15 12 8] <nil>
}

// A draw that is fair where that is quick, as `nqueens one -seed` makes it.
func ExampleCompleteRandom() {
	ctx, random := context.Background(), rand.New(rand.NewPCG(1, 2))
	p := nqueens.Problem{N: 20, Blocked: []nqueens.Square{{Row: 0, Col: 0}}}
	var board nqueens.Board
	catalog, err := nqueens.NewQuickCatalog(ctx, p)
	if err == nil {
		board, err = catalog.Random(ctx, random)
	} else if errors.Is(err, nqueens.ErrTooLarge) {
		fmt.Println("this draw is not fair")
		board, err = nqueens.CompleteRandom(ctx, p, random)
	}
	fmt.Println([]int(board), err)
	// Output:
	// this draw is not fair
	// [5 14 11 9 19 12 0 3 6 2 18 10 15 17 4 7 16 8 13 1] <nil>
}
