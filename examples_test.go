package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log"
	"slices"
	"testing"
	"time"

	"github.com/nqueens/nqueens"
)

func Example() {
	for board := range nqueens.Solutions(4) {
		fmt.Printf("%v\n\n", board)
	}
	// Output:
	// .Q..
	// ...Q
	// Q...
	// ..Q.
	//
	// ..Q.
	// Q...
	// ...Q
	// .Q..
}

// There are 39 billion boards for 20 queens. The search stops when the loop does.
func ExampleSolutions() {
	for board := range nqueens.Solutions(20) {
		fmt.Println([]int(board))
		break
	}
	// Output: [0 2 4 1 3 12 14 11 17 19 16 8 15 18 7 9 6 13 5 10]
}

// To take one board at a time, outside a loop, use iter.Pull.
func ExampleSolutions_pull() {
	next, stop := iter.Pull(nqueens.Solutions(8))
	defer stop()

	first, _ := next()
	second, _ := next()
	fmt.Println([]int(first), []int(second))
	// Output: [0 4 7 5 2 6 1 3] [0 5 7 2 6 3 1 4]
}

// Nauck's puzzle of 1850 gives two of the eight queens.
func ExampleSearch() {
	puzzle := nqueens.Problem{N: 8, Queens: []nqueens.Square{{Row: 3, Col: 3}, {Row: 4, Col: 1}}}
	for board, err := range nqueens.Search(context.Background(), nil, puzzle) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println([]int(board))
	}
	// Output:
	// [4 0 7 3 1 6 2 5]
	// [4 6 0 3 1 7 5 2]
}

// A loop that only looks at each board can borrow it, and so make no garbage. To keep one, clone it.
func ExampleVisit() {
	var best nqueens.Board
	for board, err := range nqueens.Visit(context.Background(), nil, nqueens.Problem{N: 8}) {
		if err != nil {
			log.Fatal(err)
		}
		if best == nil || board[7] < best[7] {
			best = slices.Clone(board)
		}
	}
	fmt.Println([]int(best))
	// Output: [2 4 1 7 5 3 6 0]
}

// The strategies find the same boards in the same order, and differ only in speed.
func ExampleSearch_strategies() {
	for _, solver := range []nqueens.Solver{nqueens.Naive{}, nqueens.Sets{}, nqueens.Bits{}} {
		var boards [][]int
		for board, err := range nqueens.Search(context.Background(), solver, nqueens.Problem{N: 4}) {
			if err != nil {
				log.Fatal(err)
			}
			boards = append(boards, board)
		}
		fmt.Println(solver, boards)
	}
	// Output:
	// naive [[1 3 0 2] [2 0 3 1]]
	// sets [[1 3 0 2] [2 0 3 1]]
	// bits [[1 3 0 2] [2 0 3 1]]
}

// A search ends at its deadline, whether the time goes in the loop or in finding nothing.
func ExampleSearch_deadline() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
	defer cancel()
	for _, err := range nqueens.Search(ctx, nil, nqueens.Problem{N: 20}) {
		if err != nil {
			fmt.Println(err)
		}
		time.Sleep(time.Millisecond) // some work on each of the 39 billion boards
	}
	// Output: context deadline exceeded
}

func ExampleBoard_Spaced() {
	fmt.Println(nqueens.Board{1, 3, nqueens.Empty, 2}.Spaced())
	// Output:
	// . Q . .
	// . . . Q
	// . . . .
	// . . Q .
}

// This is the answer to LeetCode's problem 51.
func ExampleBoard_Rows() {
	var answer [][]string
	for board := range nqueens.Solutions(4) {
		answer = append(answer, board.Rows())
	}
	fmt.Printf("%q\n", answer)
	// Output: [[".Q.." "...Q" "Q..." "..Q."] ["..Q." "Q..." "...Q" ".Q.."]]
}

func ExampleBoard_Validate() {
	fmt.Println(nqueens.Board{1, 3, 0, 2}.Validate())

	err := nqueens.Board{2, 1, 3, 0}.Validate()
	fmt.Println(err)
	var conflict nqueens.Conflict
	if errors.As(err, &conflict) {
		fmt.Println("move the queen in row", conflict.B.Row)
	}
	// Output:
	// <nil>
	// queens on (0, 2) and (1, 1) share an antidiagonal
	// move the queen in row 1
}

func ExampleBoard_Validate_unfinished() {
	err := nqueens.Board{1, 3, nqueens.Empty, 2}.Validate()
	if errors.Is(err, nqueens.ErrEmptyRow) {
		fmt.Println("so far so good, but", err)
	}
	// Output: so far so good, but row 2 has no queen
}

// BottomUp is a strategy of one's own: it fills the rows from the last to the first.
type BottomUp struct{}

func (BottomUp) Solve(ctx context.Context, p nqueens.Problem, yield func(nqueens.Board) bool) error {
	open, err := p.Open() // which deals with bad input, given queens and blocked squares
	if err != nil {
		return err
	}
	board := slices.Repeat(nqueens.Board{nqueens.Empty}, p.N)
	var fill func(row int) (goOn bool)
	fill = func(row int) bool {
		if row < 0 {
			return yield(slices.Clone(board))
		}
		for col, isOpen := range open[row] {
			board[row] = col
			isSafe := isOpen && !errors.As(board.Validate(), new(nqueens.Conflict))
			if ctx.Err() != nil || isSafe && !fill(row-1) {
				return false
			}
		}
		board[row] = nqueens.Empty
		return true
	}
	fill(p.N - 1)
	return ctx.Err()
}

// Any type with a Solve method is a strategy. CheckSolver holds it to the contract.
func ExampleSolver() {
	ctx := context.Background()
	fmt.Println(nqueens.CheckSolver(ctx, BottomUp{}))
	for board, err := range nqueens.Search(ctx, BottomUp{}, nqueens.Problem{N: 4}) {
		fmt.Println([]int(board), err)
	}
	// Output:
	// <nil>
	// [2 0 3 1] <nil>
	// [1 3 0 2] <nil>
}

// This solver passes on those boards of Bits that have no queen in a corner. It borrows each board from Visit
// and lends it on, so no board is allocated. Search would take the same solver, and copy each board.
func ExampleLendFunc() {
	noCorners := nqueens.LendFunc(func(ctx context.Context, p nqueens.Problem, yield func(nqueens.Board) bool) error {
		last := p.N - 1
		isEdge := func(col int) bool { return col == 0 || col == last }
		for board, err := range nqueens.Visit(ctx, nqueens.Bits{}, p) {
			if err != nil {
				return err
			}
			if p.N > 0 && (isEdge(board[0]) || isEdge(board[last])) {
				continue
			}
			if !yield(board) {
				break
			}
		}
		return nil
	})
	for board, err := range nqueens.Visit(context.Background(), noCorners, nqueens.Problem{N: 5}) {
		fmt.Println([]int(board), err)
	}
	// Output:
	// [1 4 2 0 3] <nil>
	// [3 0 2 4 1] <nil>
}

// Time a solver of your own beside the built-in ones. The times that this prints depend on the machine.
func ExampleSolver_benchmark() {
	for _, solver := range []nqueens.Solver{BottomUp{}, nqueens.Naive{}, nqueens.Sets{}, nqueens.Bits{}} {
		result := testing.Benchmark(func(b *testing.B) {
			for b.Loop() {
				for _, err := range nqueens.Visit(context.Background(), solver, nqueens.Problem{N: 8}) {
					if err != nil {
						log.Fatal(err)
					}
				}
			}
		})
		fmt.Printf("%-22T %v\n", solver, time.Duration(result.NsPerOp()))
	}
}

// BenchmarkBottomUp does the same as a benchmark, for "go test -run '^$' -bench BottomUp".
func BenchmarkBottomUp(b *testing.B) {
	for _, solver := range []nqueens.Solver{BottomUp{}, nqueens.Naive{}, nqueens.Sets{}, nqueens.Bits{}} {
		b.Run(fmt.Sprintf("%T", solver), func(b *testing.B) {
			for b.Loop() {
				for _, err := range nqueens.Visit(b.Context(), solver, nqueens.Problem{N: 8}) {
					if err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
