package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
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

func ExampleSquare_LineTo() {
	queen := nqueens.Square{Row: 2, Col: 2}
	fmt.Printf("%q %q\n", queen.LineTo(nqueens.Square{Row: 4, Col: 0}), queen.LineTo(nqueens.Square{Row: 4, Col: 1}))
	// Output: "antidiagonal" ""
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

// A Board is a slice, so it cannot be a map's key, but its String can.
func ExampleBoard_mapKey() {
	classes := make(map[string]int)
	for board := range nqueens.Solutions(8) {
		canonical, _ := board.Canonical() // every solution has one
		classes[canonical.String()]++
	}
	fmt.Println(len(classes), "classes of rotations and reflections")
	// Output: 12 classes of rotations and reflections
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

func ExampleBoard_Problem() {
	begun := nqueens.Board{nqueens.Empty, 0, nqueens.Empty, nqueens.Empty}
	for board, err := range nqueens.Search(context.Background(), nil, begun.Problem()) {
		fmt.Println([]int(board), err)
	}
	// Output: [2 0 3 1] <nil>
}

func ExampleBoard_Rotate() {
	board := nqueens.Board{0, 2, 4, 1, 3}
	turned, err := board.Rotate()
	fmt.Println([]int(turned), err)
	// Output: [4 1 3 0 2] <nil>
}

func ExampleBoard_Mirror() {
	fmt.Println([]int(nqueens.Board{0, 2, 4, 1, 3}.Mirror()))
	// Output: [4 2 0 3 1]
}

// The four solutions for six queens are all one board, turned and mirrored.
func ExampleBoard_Symmetries() {
	images, err := nqueens.Board{3, 0, 4, 1, 5, 2}.Symmetries()
	if err != nil {
		log.Fatal(err)
	}
	for _, image := range images {
		fmt.Println([]int(image))
	}
	// Output:
	// [1 3 5 0 2 4]
	// [2 5 1 4 0 3]
	// [3 0 4 1 5 2]
	// [4 2 0 5 3 1]
}

func ExampleBoard_Canonical() {
	canonical, err := nqueens.Board{7, 3, 0, 2, 5, 1, 6, 4}.Canonical()
	fmt.Println([]int(canonical), err)
	// Output: [0 4 7 5 2 6 1 3] <nil>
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

func ExampleTrace() {
	for step, err := range nqueens.Trace(context.Background(), nqueens.Problem{N: 4}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(strings.Repeat("  ", step.Square.Row) + step.String())
		if step.Kind == nqueens.StepBacktrack {
			break
		}
	}
	// Output:
	// place (0, 0)
	//   reject (1, 0): same column as (0, 0)
	//   reject (1, 1): same diagonal as (0, 0)
	//   place (1, 2)
	//     reject (2, 0): same column as (0, 0)
	//     reject (2, 1): same antidiagonal as (1, 2)
	//     reject (2, 2): same diagonal as (0, 0)
	//     reject (2, 3): same diagonal as (1, 2)
	//   backtrack from (1, 2)
}

// The work that backtracking does for eight queens. The root of the tree, at depth 0, is the empty board.
func ExampleTrace_tally() {
	tested, byDepth := 0, [9]int{1}
	for step, err := range nqueens.Trace(context.Background(), nqueens.Problem{N: 8}) {
		if err != nil {
			log.Fatal(err)
		}
		switch step.Kind {
		case nqueens.StepPlaced:
			tested++
			byDepth[step.Square.Row+1]++
		case nqueens.StepRejected:
			tested++
		}
	}
	fmt.Println(tested, "squares tested; by depth", byDepth)
	// Output: 15720 squares tested; by depth [1 8 42 140 344 568 550 312 92]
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

// Which queen rules out a square, and along which line, before the first solution?
func ExampleStep() {
	rejected, byTheFirstQueen := map[nqueens.Line]int{}, 0
	for step, err := range nqueens.Trace(context.Background(), nqueens.Problem{N: 4}) {
		if err != nil || step.Kind == nqueens.StepSolution {
			break
		}
		if step.Kind == nqueens.StepRejected {
			rejected[step.Line]++
			if step.By.Row == 0 {
				byTheFirstQueen++
			}
		}
	}
	fmt.Println(rejected[nqueens.Column], rejected[nqueens.Diagonal], rejected[nqueens.Antidiagonal], byTheFirstQueen)
	// Output: 8 7 3 12
}
