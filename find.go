package nqueens

// The find wing finds one solution, or proves that there is none. It uses only the core.
// Each file uses only files that are listed below it.
//
//	find_seeded.go       CompleteRandom
//	find.go              Construct, Random and Complete, and the turns that the methods below take
//	find_guided.go       belief propagation and the walk, which the weights steer
//	find_stairs.go       staircases: runs of queens a knight's move apart
//	find_tight.go        the exact search on the tight lines, and local search on the others
//	find_local.go        local search: quick where lines have many free squares, but it proves nothing
//	find_exact.go        the exact search, which misses no solution
//	find_exact_small.go  its fast form for the last 252 squares
//	find_proof.go        a proof of "no solution" by the weights
//	find_sums.go         a proof by sums of squares, cheap enough for every node
//	find_weights.go      weights on lines, which say how likely each square is to hold a queen
//	find_draft.go        a partly filled board of any size

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
)

// Construct returns one solution for n queens, for n up to [MaxSize]. It places the queens by a formula, with
// no search, so it takes O(n) time and always gives the same board. The queens stand a knight's move apart, in
// two staircases.
//
// For n = 2 and 3, the error wraps [ErrNoSolution].
func Construct(n int) (Board, error) {
	if err := checkSolvable(n); err != nil {
		return nil, err
	}
	b := make(Board, n)
	// Neither pattern uses the main diagonal, so an odd board is an even one plus a corner.
	even := n &^ 1
	if even < n {
		b[even] = even
	}
	half := even / 2
	if even%6 != 2 {
		for row := range half {
			b[row], b[half+row] = 2*row+1, 2*row
		}
		return b, nil
	}
	// Here the plain staircases would share diagonals. One starts from the middle
	// column instead and wraps round, and the other is its half turn.
	for row := range half {
		col := (half - 1 + 2*row) % even
		b[row], b[even-1-row] = col, even-1-col
	}
	return b, nil
}

// checkSolvable refuses a size that is out of range, or whose open board has no solution.
func checkSolvable(n int) error {
	if n == 2 || n == 3 {
		return fmt.Errorf("%w for n = %d", ErrNoSolution, n)
	}
	return checkSize(n, MaxSize)
}

// maxUniform is the largest n at which Random draws permutations. One in 34,000 is then a solution.
const maxUniform = 12

// Random returns a random solution for n queens, for n up to [MaxSize]. For n = 2 and 3, the error wraps
// [ErrNoSolution].
//
// Up to n = 12, every solution has exactly the same chance, and a call takes under a millisecond on average. On
// a larger board, a call takes about O(n) time and 9 bytes a queen, but some solutions are likelier than
// others. At n = 13, the likeliest 1% of the solutions come about 5 times as often as the least likely 1%. To
// draw fairly from such a board, or from a puzzle, use [Catalog.Random].
//
// The same state of r gives the same board on every machine, within one release. If r is nil, each call uses a
// random seed. A [rand.Rand] is not safe to share among goroutines, so give each its own, or pass nil.
//
// Random cannot notice that ctx has ended while the board is being allocated. At n = 10⁸, the runtime can take
// seconds to clear memory that it has used before, and the call may then return that long after its deadline.
func Random(ctx context.Context, n int, r *rand.Rand) (Board, error) {
	if err := checkSolvable(n); err != nil {
		return nil, err
	}
	source := sourceFrom(r)
	// A small board often leads the swaps into a dead end, and then starts afresh.
	for pollContext(ctx) == nil {
		if n <= maxUniform {
			return uniformSolution(n, source), nil
		}
		s := swapper{draft: blankDraft(ctx, n), source: source, patience: basePatience(n)}
		for col := 0; col < n && s.spend(1); col++ {
			s.board[col] = col
		}
		s.dealAll(s.board)
		if s.mend(unlimited) {
			return s.board, nil
		}
	}
	return nil, ctx.Err()
}

// sourceFrom returns a source that is seeded from r, or at random if r is nil.
func sourceFrom(r *rand.Rand) *rand.PCG {
	if r == nil {
		return rand.NewPCG(rand.Uint64(), rand.Uint64())
	}
	return rand.NewPCG(r.Uint64(), r.Uint64())
}

// uniformSolution shuffles the columns until they are a solution. Every order is as likely, so every solution is.
func uniformSolution(n int, source *rand.PCG) Board {
	b, orders := make(Board, n), uint64(1)
	for col := range b {
		b[col] = col
		orders *= uint64(col + 1)
	}
	// The orders do not divide 2⁶⁴. Refusing the draws that leave the least evens them out, by Lemire's method.
	leastLeft := -orders % orders
	for {
		if left, isSolution := shuffleUntilClash(b, source.Uint64()); isSolution && left >= leastLeft {
			return b
		}
	}
}

// shuffleUntilClash shuffles b from the top, and stops at the first queen that shares a diagonal. It takes
// each choice from the top of one random number, by multiplying, and returns what is left of that number.
func shuffleUntilClash(b Board, random uint64) (left uint64, isSolution bool) {
	var diags, antis uint64 // the columns that are attacked in this row
	for row := range b {
		var choice uint64
		choice, random = bits.Mul64(random, uint64(len(b)-row))
		other := row + int(choice)
		queen := uint64(1) << (b[other] & 63) // the mask spares a check of the shift
		if (diags|antis)&queen != 0 {
			return 0, false
		}
		b[row], b[other] = b[other], b[row]
		diags, antis = (diags|queen)<<1, (antis|queen)>>1
	}
	return random, true
}

// Complete returns a solution that has all of p's given queens and avoids its blocked squares, for n up to
// [MaxComplete]. The same problem gives the same board on every machine, within one release.
//
// The error wraps [ErrNoSolution] only if it is proved that p has no solution. If the reason is that two given
// queens attack each other, the error also wraps their [Conflict].
//
// Most problems are quick, but the task is NP-complete and Complete never gives up. So give ctx a deadline if p
// comes from someone else. The slow problems have more than about 60 rows to fill, and are only just solvable
// or only just not. An example is a board on which squares are blocked at random until each row has 7 or 8
// left.
//
// The memory that Complete needs is in proportion to n and to the number of squares listed in p. A hard problem
// may take up to a few hundred MB more.
func Complete(ctx context.Context, p Problem) (Board, error) { return completeWith(ctx, p, nil) }

// completeWith is Complete with a seed for the search, which may be nil.
func completeWith(ctx context.Context, p Problem, seed *rand.PCG) (Board, error) {
	d, err := newDraft(ctx, p, MaxComplete)
	if err != nil {
		return nil, err
	}
	d.seed = seed
	v, board := takeTurns(d, completionTurns(d))
	switch v {
	case undecided:
		return nil, d.err
	case impossible:
		return nil, ErrNoSolution
	}
	return board, nil
}

// A method works on a board until it has a verdict or has spent about the budget. With the verdict solved, it
// returns the solution.
type method func(budget) (verdict, Board)

// A turn is a method and the budget that it gets. No one method suits every board, so several take turns.
// A search resumes at its next turn, but the walk and the staircases make a fresh attempt.
type turn struct {
	try    method
	budget budget
}

// A schedule is some turns to take once, and then a round of turns to take over and over.
type schedule struct{ opening, round []turn }

// Each round gets 1.5 times the budget of the last, until mostRounds have made it about 5,000 times the first.
const mostRounds = 21

// takeTurns returns the first verdict that a method reaches. It is undecided only if d's context ends.
func takeTurns(d *draft, s schedule) (verdict, Board) {
	v, board := takeEach(d, s.opening)
	for rounds := 0; v == undecided && d.err == nil; rounds++ {
		v, board = takeEach(d, s.round)
		for i := 0; i < len(s.round) && rounds < mostRounds; i++ {
			s.round[i].budget += s.round[i].budget / 2
		}
	}
	return v, board
}

func takeEach(d *draft, turns []turn) (verdict, Board) {
	for _, t := range turns {
		v, board := t.try(t.budget)
		if d.err != nil {
			break // whatever the method says, it was cut short
		}
		if v != undecided {
			return v, board
		}
	}
	return undecided, nil
}

// linearWork is some milliseconds of work, and enough on any board for a few dozen passes over its rows.
func linearWork(d *draft) budget { return 1<<20 + 64*budget(d.n) }

// unitOfWork is a budget so large that listing and weighing the free squares costs little beside it.
func unitOfWork(d *draft) budget {
	open := budget(d.openRows())
	return linearWork(d) + 8*open*open
}

// completionTurns lists what Complete tries, in turn, and for how long.
func completionTurns(d *draft) schedule {
	search, sums, weights := newTightSearch(d), &wholeSearch{draft: d}, &guide{draft: d}
	unit := unitOfWork(d)
	if d.openRows() <= maxExactRows {
		// All lines are tight, so this is the exact search, which hardly ever needs help here.
		return schedule{
			opening: []turn{
				{search.try, unit / 32},
				{weights.prove, unit},
				{search.try, 4 * unit},
				{sums.tryIfTight, 4 * unit},
				{search.try, 12 * unit},
			},
			round: []turn{
				{weights.prove, unit},
				{weights.seek, unit},
				{sums.tryIfTight, 4 * unit},
				{search.try, 4 * unit},
			},
		}
	}
	linear, searchTurn := linearWork(d), unit
	if d.openRows() <= 2*maxExactRows {
		searchTurn *= 4 // the exact search still has the better chance
	}
	opening := []turn{{search.try, unit}}
	if unit > 2*linear {
		// A round is long, so the staircases do not wait for it.
		opening = []turn{{search.try, linear}, {d.layStaircases, linear}, {search.try, unit - 2*linear}}
	}
	return schedule{opening, []turn{
		{weights.prove, unit},
		{weights.seek, unit},
		{d.layStaircases, linear},
		{sums.tryIfTight, unit},
		{search.try, searchTurn},
	}}
}

// searchExact is [Solver.Solve] by the exact search: it yields every solution
// of p, in no stated order, for n up to MaxPropagate.
func searchExact(ctx context.Context, p Problem, yield func(Board) bool) error {
	d, err := newDraft(ctx, p, MaxPropagate)
	if errors.As(err, new(Conflict)) {
		return nil
	} else if err != nil {
		return err
	}
	// Until there is a solution, the weights may yet prove that there is none.
	search, weights := &wholeSearch{draft: d}, &guide{draft: d}
	unit := unitOfWork(d)
	v, board := takeTurns(d, schedule{
		opening: []turn{{search.try, unit / 32}},
		round:   []turn{{weights.prove, unit}, {search.try, 4 * unit}},
	})
	for ; v == solved; v, board = search.try(unlimited) {
		if !yield(board) {
			return nil
		}
	}
	return d.err
}

// maxSome bounds the boards that someSolutions holds.
const maxSome = 1024

// someSolutions finds a solution of a board of up to 64 rows, given as its allowed squares, and then lets the
// exact search list more for the given number of steps. If the caller knows that the board is solvable, it
// skips the search for a first solution, and spends only those steps. It returns the boards that it found, and
// whether they are all the solutions, or else the context's error.
func someSolutions(ctx context.Context, allowed []uint64, solvable bool, steps budget) ([]Board, bool, error) {
	var boards []Board
	d := draftOfMasks(ctx, allowed)
	search := &wholeSearch{draft: d}
	search.list()
	if !solvable {
		weights, unit := &guide{draft: d}, unitOfWork(d)
		v, board := takeTurns(d, schedule{
			opening: []turn{{search.try, unit / 32}, {weights.prove, unit}, {search.try, 16 * unit}},
			round:   []turn{{weights.prove, unit}, {weights.seek, unit}, {search.try, 16 * unit}},
		})
		if v != solved {
			return nil, v == impossible, d.err
		}
		boards = append(boards, board)
		if !search.hasFound {
			return boards, false, nil // the exact search would list this one again, and is far from listing them all
		}
	}
	for work := d.allow(steps); len(boards) < maxSome; {
		v, board := search.try(work.left())
		if v != solved {
			return boards, v == impossible, d.err
		}
		boards = append(boards, board)
	}
	return boards, false, nil
}
