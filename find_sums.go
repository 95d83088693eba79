package nqueens

// Number a square's diagonal row-col, and its antidiagonal row+col. However the open rows
// are paired with the open columns, three sums over the new queens are the same: that of their
// diagonals, that of their antidiagonals, and that of the squares of both, since
//
//	(row-col)² + (row+col)² = 2·row² + 2·col².
//
// No two queens share a number, so the third sum has a least value, which it takes when the queens
// use a run of neighbouring diagonals of each kind. What the open lines allow above that is the slack.
// With less than none, there is no solution. A queen outside a run uses some up, at a known price.
//
// This is a proof by prices (find_proof.go) that needs no weights, and so is cheap enough for every node.

import (
	"iter"
	"slices"
)

// maxSummed is the largest n at which the sums are used. They reach 4n³, far within an int64.
const maxSummed = 1 << 17

// numbersOf returns the numbers of a square's diagonal and antidiagonal.
func numbersOf(s Square) [2]int64 { return [2]int64{int64(s.Row - s.Col), int64(s.Row + s.Col)} }

// lineSums are what the numbers of the queens that are still to be placed must add up to.
type lineSums struct {
	queens  int
	numbers [2]int64 // of the diagonals, and of the antidiagonals
	squares int64
}

// add counts a square's row and column as open, or with the sign -1, as filled.
func (s *lineSums) add(lines Square, sign int64) {
	x := numbersOf(lines)
	s.queens += int(sign)
	s.numbers[0] += sign * x[0]
	s.numbers[1] += sign * x[1]
	s.squares += sign * (x[0]*x[0] + x[1]*x[1])
}

// A survey is all that the sums need to know of a position.
type survey struct {
	lineSums
	live [2][]int64 // the numbers of the diagonals and of the antidiagonals that have a free square, ascending
}

// newSurvey looks over all the free squares of a board. It takes a line with none for one that has its queen.
// That proves nothing false, since if the line has no queen, there is indeed no solution.
func newSurvey(n int, free iter.Seq[Square]) (s survey) {
	hasRow, hasLine := newBitset(n), newBitset(5*n)
	for q := range free {
		hasRow.add(q.Row)
		for _, line := range lineIndexes(n, q.Row, q.Col) {
			hasLine.add(line)
		}
	}
	for i := range n {
		s.add(Square{Row: i}, int64(oneIf(hasRow.has(i))))
		s.add(Square{Col: i}, int64(oneIf(hasLine.has(i))))
	}
	s.queens /= 2 // each was counted for her row and for her column
	for line := n; line < 5*n; line++ {
		if hasLine.has(line) {
			kind := oneIf(line >= 3*n)
			s.live[kind] = append(s.live[kind], int64(line-(2+kind)*n))
		}
	}
	return s
}

// isTight reports whether the sums would prune a search enough to pay for making its nodes twice as dear.
// They do if a square drawn from each row would overspend the slack, or if nearly every diagonal is needed.
func (s *survey) isTight(free iter.Seq[Square]) bool {
	const overspending, queensPerSpare = 1.25, 8 // tuned on patterned, empty and random boards
	b := s.bound()
	var prices, squares float64
	for q := range free {
		prices += float64(b.price(q))
		squares++
	}
	spare := min(len(s.live[0]), len(s.live[1])) - s.queens
	return prices/squares*float64(s.queens) > overspending*float64(b.slack) || spare*queensPerSpare < s.queens
}

// unusable returns the diagonals that have a free square, but no queen in any solution, as in lineIndexes.
func (s *survey) unusable(n int) (lines []int) {
	b := s.bound()
	for kind, numbers := range s.live {
		isUsable := func(int64) bool { return false }
		if b.slack >= 0 && s.queens > 0 {
			isUsable = canBeAmong(numbers, s.queens, s.numbers[kind])
		}
		for _, x := range numbers {
			if !isUsable(x) || b.runs[kind].price(x) > b.slack {
				lines = append(lines, int(x)+(2+kind)*n)
			}
		}
	}
	return lines
}

// canBeAmong returns a test that each of any k numbers from an ascending list passes, if they add up to sum.
func canBeAmong(numbers []int64, k int, sum int64) func(int64) bool {
	if len(numbers) == k+1 {
		spare := sumOf(numbers) - sum
		return func(x int64) bool { return x != spare }
	}
	least, most := sum-sumOf(numbers[len(numbers)-(k-1):]), sum-sumOf(numbers[:k-1])
	return func(x int64) bool { return least <= x && x <= most }
}

func sumOf(numbers []int64) (sum int64) {
	for _, x := range numbers {
		sum += x
	}
	return sum
}

// A diagonalRun is the first and the last of the diagonals of one kind that cost no slack.
type diagonalRun struct{ first, last int64 }

// price is the least slack that it takes to put a queen on a diagonal outside the run.
// Inside it the price is negative, and it takes that much slack to leave the diagonal empty.
func (r diagonalRun) price(number int64) int64 { return (number - r.first) * (number - r.last) }

// A sumBound is the slack of a position, and the prices of its diagonals.
type sumBound struct {
	slack  int64 // negative if there is no solution
	queens int
	runs   [2]diagonalRun
}

// bound compares the sums with the diagonals that are left.
func (s *survey) bound() sumBound {
	b := sumBound{slack: s.squares, queens: s.queens}
	for kind, numbers := range &s.live {
		least, run, ok := leastSquares(numbers, s.queens, s.numbers[kind])
		if !ok {
			return sumBound{slack: -1}
		}
		b.slack -= least
		b.runs[kind] = run
	}
	return b
}

// price is the least slack that a queen on s uses up.
func (b *sumBound) price(s Square) int64 {
	x := numbersOf(s)
	return max(0, b.runs[0].price(x[0])) + max(0, b.runs[1].price(x[1]))
}

// damage adds the slack that a queen on s uses up to the harm of her attacks.
func (b *sumBound) damage(s Square, attacks float32) float32 {
	const ofAttacks, ofAllSlack = 0.5, 5
	share := float32(b.price(s)) / float32(b.slack+int64(b.queens))
	return float32(ofAttacks*attacks) + float32(ofAllSlack*share)
}

// leastSquares returns a lower bound on the sum of the squares of k different numbers from an ascending
// list that add up to sum, and the run that gives it. If it reports false, there are no such numbers.
func leastSquares(numbers []int64, k int, sum int64) (least int64, run diagonalRun, ok bool) {
	if k == 0 || len(numbers) < k {
		return 0, run, k == 0
	}
	missing := sum
	for _, x := range numbers[:k] {
		missing -= x
		least += x * x
	}
	if len(numbers) == k+1 {
		// With just one number to spare, the sum says which.
		_, isListed := slices.BinarySearch(numbers, numbers[k]-missing)
		if !isListed {
			return 0, run, false
		}
	}
	// Slide a run of k up the list until it has the sum. The last step moves only a share of a queen.
	for i, last := range numbers[k:] {
		first := numbers[i]
		if missing < last-first {
			return least + missing*(first+last), diagonalRun{first, last}, missing >= 0
		}
		missing -= last - first
		least += last*last - first*first
	}
	return least, diagonalRun{numbers[len(numbers)-k], numbers[len(numbers)-1]}, missing == 0
}
