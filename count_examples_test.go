package nqueens_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/nqueens/nqueens"
)

func ExampleCount() {
	fmt.Println(nqueens.Count(context.Background(), 15))
	// Output: 2279184 <nil>
}

// Four of the 92 solutions for eight queens have a queen in the top left corner.
func ExampleCounter_Count() {
	inTheCorner := nqueens.Problem{N: 8, Queens: []nqueens.Square{{Row: 0, Col: 0}}}
	fmt.Println(nqueens.Counter{Workers: 2}.Count(context.Background(), inTheCorner))
	// Output: 4 <nil>
}

// The 92 solutions for eight queens are rotations and reflections of just 12.
func ExampleCounter_CountFundamental() {
	fmt.Println(nqueens.Counter{}.CountFundamental(context.Background(), 8))
	// Output: 12 <nil>
}

// Progress may be called many times. This one prints a line each time that another quarter of the work is done.
func ExampleCounter_progress() {
	reported := uint64(0)
	counter := nqueens.Counter{Progress: func(done, total uint64) {
		for ; reported < 4*done/total; reported++ {
			fmt.Printf("%d%%\n", 25*(reported+1))
		}
	}}
	fmt.Println(counter.Count(context.Background(), nqueens.Problem{N: 14}))
	// Output:
	// 25%
	// 50%
	// 75%
	// 100%
	// 365596 <nil>
}

// The first count is cancelled when a third of it is done. The second resumes from the same checkpoint file.
func ExampleCounter_resume() {
	dir, err := os.MkdirTemp("", "nqueens")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	file, problem := filepath.Join(dir, "14.ckpt"), nqueens.Problem{N: 14}

	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	impatient := nqueens.Counter{Checkpoint: file, Progress: func(done, total uint64) {
		if done > total/3 {
			cancel()
		}
	}}
	fmt.Println(impatient.Count(ctx, problem))
	fmt.Println(nqueens.Counter{Checkpoint: file}.Count(context.Background(), problem))
	// Output:
	// <nil> context canceled
	// 365596 <nil>
}

// A count is done in three parts, each of which could run on a machine of its own. Given only the first file,
// Merge names the parts that are missing. Given all three, it returns the total.
func ExampleMerge() {
	dir, err := os.MkdirTemp("", "nqueens")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	const parts = 3
	ctx := context.Background()
	var files []string
	for part := range parts {
		counter := nqueens.Counter{Checkpoint: filepath.Join(dir, fmt.Sprint(part, ".ckpt"))}
		if err := counter.CountPart(ctx, nqueens.Problem{N: 14}, part, parts); err != nil {
			log.Fatal(err)
		}
		files = append(files, counter.Checkpoint)
	}
	fmt.Println(nqueens.Merge(ctx, files[0]))
	fmt.Println(nqueens.Merge(ctx, files...))
	// Output:
	// <nil> invalid input: not all of the 3 parts are done; missing: 1-2
	// 365596 <nil>
}

// This audit counts 20 units of the work again. They agree with the checkpoint file, so it returns the total.
func ExampleCounter_Audit() {
	dir, err := os.MkdirTemp("", "nqueens")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	ctx, file := context.Background(), filepath.Join(dir, "12.ckpt")
	if _, err := (nqueens.Counter{Checkpoint: file}).Count(ctx, nqueens.Problem{N: 12}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(nqueens.Counter{}.Audit(ctx, 20, file))
	// Output: 14200 <nil>
}

// While a count is running, a second count of the same file fails with ErrInUse, and a merge of the file fails
// with ErrUnfinished. Both mean "try again later". Here Progress serves only to make those calls while the
// first count runs.
func ExampleCounter_wait() {
	dir, err := os.MkdirTemp("", "nqueens")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	ctx, file, problem := context.Background(), filepath.Join(dir, "8.ckpt"), nqueens.Problem{N: 8}
	first := nqueens.Counter{Checkpoint: file, Progress: func(done, _ uint64) {
		if done == 0 { // the first count has just begun
			_, err := nqueens.Counter{Checkpoint: file}.Count(ctx, problem)
			fmt.Println("in use:", errors.Is(err, nqueens.ErrInUse))
			_, err = nqueens.Merge(ctx, file)
			fmt.Println("unfinished:", errors.Is(err, nqueens.ErrUnfinished))
		}
	}}
	fmt.Println(first.Count(ctx, problem))
	// Output:
	// in use: true
	// unfinished: true
	// 92 <nil>
}

func ExampleKernels() {
	// A benchmark's report should say which inner loops ran.
	fmt.Println("counting with the kernels", nqueens.Kernels())
}

// In a puzzle, the squares whose count is not 0 are those that can still take a queen. These are the top three
// rows.
func ExampleCounter_CountBySquare() {
	puzzle := nqueens.Problem{N: 8, Queens: []nqueens.Square{{Row: 3, Col: 3}, {Row: 4, Col: 1}}}
	counts, err := nqueens.Counter{}.CountBySquare(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	for row := range 3 {
		for col, count := range counts[row] {
			if count.Sign() != 0 {
				fmt.Printf("(%d, %d) is in %v of the solutions\n", row, col, count)
			}
		}
	}
	// Output:
	// (0, 4) is in 2 of the solutions
	// (1, 0) is in 1 of the solutions
	// (1, 6) is in 1 of the solutions
	// (2, 0) is in 1 of the solutions
	// (2, 7) is in 1 of the solutions
}

// A board of 31 rows is too large to count, but its number of solutions is quickly estimated to within 5%.
func ExampleCounter_Estimate() {
	seeded := rand.New(rand.NewPCG(1, 2))
	estimate, err := nqueens.Counter{}.Estimate(context.Background(), nqueens.Problem{N: 31}, 0.05, seeded)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("about %.0e solutions; the error is at most 5%%: %t\n", estimate.Count, estimate.RelErr <= 0.05)
	// Output: about 4e+21 solutions; the error is at most 5%: true
}

// A small board is quicker to count than to estimate. So Count is exact, and RelErr is 0.
func ExampleEstimate() {
	estimate, err := nqueens.Counter{}.Estimate(context.Background(), nqueens.Problem{N: 12}, 0.01, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(estimate.Count, estimate.RelErr)
	// Output: 14200 0
}

func ExampleCountLimitError() {
	_, err := nqueens.Counter{}.Count(context.Background(), nqueens.Problem{N: 50})
	var limit *nqueens.CountLimitError
	if errors.As(err, &limit) {
		fmt.Println(limit.N-limit.Limit, "rows too many")
	}
	// Output: 20 rows too many
}

// An estimate that was stopped can still be stored as JSON. This one was stopped before its first trial, so
// Count is 0, and RelErr is 1, which means that the error is not known.
func ExampleCounter_Estimate_stopped() {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	estimate, stopped := nqueens.Counter{}.Estimate(ctx, nqueens.Problem{N: 100}, 0.01, nil)
	stored, err := json.Marshal(estimate)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s, as %v\n", stored, stopped)
	// Output: {"Count":"0","RelErr":1}, as context canceled
}
