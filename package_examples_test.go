package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strconv"
	"time"

	"github.com/nqueens/nqueens"
)

// A player's losing move is the first after which the board cannot be completed.
func Example_losingMove() {
	moves := []nqueens.Square{{Row: 3, Col: 3}, {Row: 4, Col: 1}, {Row: 0, Col: 2}, {Row: 7, Col: 6}}
	var couldHaveBeen nqueens.Board
	for i, move := range moves {
		board, err := nqueens.Complete(context.Background(), nqueens.Problem{N: 8, Queens: moves[:i+1]})
		if errors.Is(err, nqueens.ErrNoSolution) {
			fmt.Println(move, "loses, and column", couldHaveBeen[move.Row], "would not have")
			break
		} else if err != nil {
			log.Fatal(err)
		}
		couldHaveBeen = board
	}
	// Output: (0, 2) loses, and column 4 would not have
}

// An HTTP handler that solves a user's size under a deadline.
func Example_httpHandler() {
	handler := func(w http.ResponseWriter, r *http.Request) {
		n, err := strconv.Atoi(r.FormValue("n"))
		if err != nil || n > 100_000 { // the package's own limit would let a request take 900 MB
			http.Error(w, "n must be a number, up to 100000", http.StatusBadRequest)
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
		defer cancel()
		switch board, err := nqueens.Random(ctx, n, nil); {
		case errors.Is(err, nqueens.ErrInvalid):
			http.Error(w, err.Error(), http.StatusBadRequest)
		case errors.Is(err, nqueens.ErrNoSolution):
			http.Error(w, err.Error(), http.StatusNotFound)
		case err != nil:
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		default:
			if err := nqueens.WriteBoard(w, nqueens.FormatList, board); err != nil {
				log.Print(err)
			}
		}
	}

	for _, n := range []string{"1", "3", "-8"} {
		response := httptest.NewRecorder()
		handler(response, httptest.NewRequest(http.MethodGet, "/?n="+n, nil))
		fmt.Print(response.Code, " ", response.Body)
	}
	// Output:
	// 200 0
	// 404 no solution for n = 3
	// 400 invalid input: n = -8 is negative
}

// A size past a limit is refused at once.
func Example_limits() {
	for _, err := range nqueens.Search(context.Background(), nil, nqueens.Problem{N: nqueens.MaxSearch + 1}) {
		fmt.Println(errors.Is(err, nqueens.ErrTooLarge), err)
	}
	fmt.Println(nqueens.MaxCount, nqueens.MaxPropagate, nqueens.MaxComplete, nqueens.MaxSize)
	// Output:
	// true too large: n = 65, and the limit is 64
	// 30 1000 10000000 100000000
}
