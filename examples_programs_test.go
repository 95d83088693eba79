package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"time"

	"github.com/nqueens/nqueens"
)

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

// A puzzle maker takes queens off a solution for as long as no other solution fits.
func Example_puzzleMaker() {
	ctx, r := context.Background(), rand.New(rand.NewPCG(18, 50))
	solutions := func(b nqueens.Board) (found int) { // up to 2
		for _, err := range nqueens.Search(ctx, nqueens.Propagate{}, b.Problem()) {
			if err != nil {
				log.Fatal(err)
			}
			if found++; found == 2 {
				break
			}
		}
		return found
	}

	puzzle, err := nqueens.Random(ctx, 20, r)
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range r.Perm(len(puzzle)) {
		col := puzzle[row]
		if puzzle[row] = nqueens.Empty; solutions(puzzle) > 1 {
			puzzle[row] = col
		}
	}
	fmt.Println("at most 12 clues:", len(puzzle.Problem().Queens) <= 12)
	fmt.Println("solutions:", solutions(puzzle))
	// Output:
	// at most 12 clues: true
	// solutions: 1
}
