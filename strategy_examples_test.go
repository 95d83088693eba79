package nqueens_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nqueens/nqueens"
)

// Superqueens also move as knights do.
func ExampleRule() {
	noKnightsMove := nqueens.Rule(func(rows nqueens.Board) bool {
		last := len(rows) - 1
		isKnight := func(up, aside int) bool {
			return up <= last && (rows[last-up] == rows[last]+aside || rows[last-up] == rows[last]-aside)
		}
		return !isKnight(1, 2) && !isKnight(2, 1)
	})
	for board, err := range nqueens.Search(context.Background(), noKnightsMove, nqueens.Problem{N: 10}) {
		fmt.Println([]int(board), err)
	}
	// Output:
	// [2 5 8 0 3 6 9 1 4 7] <nil>
	// [3 7 0 4 8 1 5 9 2 6] <nil>
	// [6 2 9 5 1 8 4 0 7 3] <nil>
	// [7 4 1 9 6 3 0 8 5 2] <nil>
}

// On a board that wraps round, a diagonal that leaves by one side comes back by the other.
func ExampleRule_torus() {
	const n = 13
	wrapped := nqueens.Rule(func(rows nqueens.Board) bool {
		last := len(rows) - 1
		for row, col := range rows[:last] {
			if down, right := last-row, rows[last]-col; (down-right)%n == 0 || (down+right)%n == 0 {
				return false
			}
		}
		return true
	})
	found := 0
	err := wrapped.Solve(context.Background(), nqueens.Problem{N: n}, func(nqueens.Board) bool {
		found++
		return true
	})
	fmt.Println(found, err)
	// Output: 4524 <nil>
}

// A rule that keeps state, here the cost of the rows so far, is made inside a SolverFunc.
// Each search then has state of its own, and so has each piece that Parallel hands to a worker.
func ExampleSolverFunc() {
	shortHops := nqueens.SolverFunc(func(ctx context.Context, p nqueens.Problem, yield func(nqueens.Board) bool) error {
		cost := make([]int, p.N+1) // by the number of rows
		return nqueens.Rule(func(rows nqueens.Board) bool {
			k := len(rows)
			if k > 1 {
				cost[k] = cost[k-1] + max(rows[k-1]-rows[k-2], rows[k-2]-rows[k-1])
			}
			return cost[k] <= 30
		}).Solve(ctx, p, yield)
	})
	for _, solver := range []nqueens.Solver{shortHops, nqueens.Parallel{Solver: shortHops}} {
		found := 0
		for _, err := range nqueens.Visit(context.Background(), solver, nqueens.Problem{N: 10}) {
			if err != nil {
				log.Fatal(err)
			}
			found++
		}
		fmt.Println(found, "boards")
	}
	// Output:
	// 30 boards
	// 30 boards
}

// Branch and bound: the rule gives up on rows that could not beat the best board so far, even if each row below had
// its heaviest square. That bound is state, so it lives in a SolverFunc. In Parallel, each piece would have its own.
func ExampleRule_branchAndBound() {
	const heaviest = 9
	weigh := func(rows nqueens.Board) (sum int) {
		for row, col := range rows {
			sum += (row + 1) * (col + 3) % (heaviest + 1)
		}
		return sum
	}
	improving := nqueens.SolverFunc(func(ctx context.Context, p nqueens.Problem, yield func(nqueens.Board) bool) error {
		bound := -1
		couldWin := nqueens.Rule(func(rows nqueens.Board) bool { return weigh(rows)+heaviest*(p.N-len(rows)) > bound })
		return couldWin.Solve(ctx, p, func(board nqueens.Board) bool {
			bound = weigh(board)
			return yield(board)
		})
	})
	var best nqueens.Board
	for board, err := range nqueens.Search(context.Background(), improving, nqueens.Problem{N: 8}) {
		if err != nil {
			log.Fatal(err)
		}
		if weigh(board) > weigh(best) {
			best = board
		}
	}
	fmt.Println([]int(best), weigh(best))
	// Output: [2 7 3 6 0 5 1 4] 46
}

// Where order does not matter, Split is the fastest.
func ExampleSplit() {
	inACorner := 0
	for board, err := range nqueens.Visit(context.Background(), nqueens.Split{}, nqueens.Problem{N: 14}) {
		if err != nil {
			log.Fatal(err)
		}
		if board[0] == 0 {
			inACorner++
		}
	}
	fmt.Println(inACorner, "boards have a queen in the top left corner")
	// Output: 11892 boards have a queen in the top left corner
}

// To share a listing among processes, give each some of the first row, and block the rest.
// Split keeps its speed with up to four shares, and each process then has only its own boards to deal with.
func ExampleSplit_shares() {
	const n, processes = 12, 3
	for process := range processes {
		share := nqueens.Problem{N: n}
		for col := range n {
			if col%processes != process {
				share.Blocked = append(share.Blocked, nqueens.Square{Row: 0, Col: col})
			}
		}
		boards := 0
		for _, err := range nqueens.Visit(context.Background(), nqueens.Split{}, share) {
			if err != nil {
				log.Fatal(err)
			}
			boards++
		}
		fmt.Println("process", process, "has", boards, "boards")
	}
	// Output:
	// process 0 has 4663 boards
	// process 1 has 4874 boards
	// process 2 has 4663 boards
}

// The search runs on every core, but the boards come in order, and the loop needs no lock.
func ExampleParallel() {
	solver, seen := nqueens.Parallel{Solver: nqueens.Bits{}}, 0
	for board, err := range nqueens.Search(context.Background(), solver, nqueens.Problem{N: 12}) {
		if err != nil {
			log.Fatal(err)
		}
		seen++
		if seen == 10_000 {
			fmt.Println([]int(board))
			break
		}
	}
	// Output: [7 9 2 0 5 1 10 6 11 3 8 4]
}

// Plain backtracking places millions of queens to find a board of this size.
func ExampleForward() {
	solver := nqueens.Forward{FewestFirst: true}
	for board, err := range nqueens.Search(context.Background(), solver, nqueens.Problem{N: 30}) {
		fmt.Println([]int(board), err)
		break
	}
	// Output: [0 2 4 23 25 3 22 6 27 15 17 14 5 21 19 26 7 29 1 28 24 11 8 20 18 13 10 12 9 16] <nil>
}

// Looking ahead makes the tree smaller. Plain backtracking places 2,056 queens.
func ExampleForward_Trace() {
	for _, solver := range []nqueens.Forward{{}, {FewestFirst: true}} {
		steps := make(map[nqueens.StepKind]int)
		for step, err := range solver.Trace(context.Background(), nqueens.Problem{N: 8}) {
			if err != nil {
				log.Fatal(err)
			}
			steps[step.Kind]++
		}
		fmt.Println(solver, "places", steps[nqueens.StepPlaced], "queens, strikes out", steps[nqueens.StepStruck],
			"squares, and empties a row", steps[nqueens.StepRowEmpty], "times")
	}
	// Output:
	// forward places 1724 queens, strikes out 5394 squares, and empties a row 560 times
	// fewest places 1360 queens, strikes out 4628 squares, and empties a row 292 times
}

// Careless forgets the blocked squares.
type Careless struct{}

func (Careless) Solve(ctx context.Context, p nqueens.Problem, yield func(nqueens.Board) bool) error {
	if err := p.Validate(); err != nil {
		return err
	}
	return nqueens.Bits{}.Solve(ctx, nqueens.Problem{N: p.N, Queens: p.Queens}, yield)
}

func ExampleCheckSolver() {
	fmt.Println(nqueens.CheckSolver(context.Background(), Careless{}))
	// Output: broken rule "avoids blocked squares": n = 1; blocked (0, 0): yielded [0], which does not fit the problem
}

// A puzzle's solution is unique if the search ends before a second.
func ExamplePropagate() {
	puzzle := nqueens.Problem{N: 8, Queens: []nqueens.Square{{Row: 3, Col: 3}, {Row: 4, Col: 1}, {Row: 1, Col: 0}}}
	found := 0
	for _, err := range nqueens.Search(context.Background(), nqueens.Propagate{}, puzzle) {
		if err != nil {
			log.Fatal(err)
		}
		if found++; found == 2 {
			break
		}
	}
	fmt.Println("unique:", found == 1)
	// Output: unique: true
}

// The last board of one page is the cursor for the next.
func ExampleSearchAfter() {
	last := nqueens.Board{2, 5, 1, 4, 0, 3}
	for board, err := range nqueens.SearchAfter(context.Background(), nqueens.Problem{N: 6}, last) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println([]int(board))
	}
	// Output:
	// [3 0 4 1 5 2]
	// [4 2 0 5 3 1]
}

func ExampleSearchFundamental() {
	classes := map[int]int{} // by size
	for board, err := range nqueens.SearchFundamental(context.Background(), nil, 8) {
		if err != nil {
			log.Fatal(err)
		}
		images, _ := board.Symmetries() // a solution gives no error
		classes[len(images)]++
	}
	fmt.Println(classes[8], "classes of 8, and", classes[4], "of 4")
	// Output: 11 classes of 8, and 1 of 4
}
