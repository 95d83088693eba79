package nqueens

// Some boards leave so few diagonals that their solutions are nearly all made of staircases: long
// runs of queens a knight's move apart, which pack the diagonals closer than chance ever does.
// Part of a board from a closed form is one such, and so is a band that is only just wide enough.
//
// So this method lengthens the staircases of the given queens, and then, from the top, lays the longest
// that fit. Where two meet they often need a twist, so it leaves their ends to the tight search.

import "slices"

const (
	leastStairs = 8 // queens in a staircase; a shorter one is chance
	looseStairs = 4 // queens that are left off each end
	mostSkipped = 8 // rows that start no staircase, before the laying stops
)

// knightSteps lead from a queen to the next one down her staircase.
var knightSteps = [...]Square{{1, 2}, {1, -2}, {2, 1}, {2, -1}}

// layStaircases is the method. It shares its budget among all the ways to lay them, and keeps no state.
func (d *draft) layStaircases(b budget) (verdict, Board) {
	share := b / budget(2*len(knightSteps))
	own := *d
	own.board = slices.Clone(d.board) // local search may be waiting to go on with d's
	for _, step := range knightSteps {
		for _, takesTies := range [...]bool{false, true} {
			work := d.allow(2 * share) // it seldom needs much of that
			k := stairBuilder{draft: own.forkWith(nil), step: step, takesTies: takesTies, work: work}
			k.lengthenGiven()
			k.layNew()
			if len(k.firm) == 0 {
				break
			}
			// The staircases are a guess, so "impossible" proves nothing.
			v, board := newTightSearch(own.forkWith(k.firm)).try(share)
			if v == solved {
				return solved, board
			}
		}
	}
	return undecided, nil
}

// A stairBuilder lays staircases of one slope on a draft of its own.
type stairBuilder struct {
	*draft
	step      Square
	takesTies bool // of the longest staircases it takes the last, and not the first
	work      allowance
	firm      []Square // the queens that it has laid, but for the ends
}

// along returns the square so many steps down a staircase from s, or up if they are negative.
func (k *stairBuilder) along(s Square, steps int) Square {
	return Square{s.Row + steps*k.step.Row, s.Col + steps*k.step.Col}
}

func (k *stairBuilder) isOnBoard(s Square) bool { return !(Problem{N: k.n}).isOffBoard(s) }
func (k *stairBuilder) isVacant(s Square) bool  { return k.isOnBoard(s) && k.isFree(s.Row, s.Col) }
func (k *stairBuilder) isQueen(s Square) bool   { return k.isOnBoard(s) && k.holds(s) }

// reach counts the squares that pass a test, from s on down a staircase, or up if the direction is -1.
func (k *stairBuilder) reach(s Square, direction int, passes func(Square) bool) (length int) {
	for passes(k.along(s, direction*length)) && k.spend(1) {
		length++
	}
	return length
}

func (k *stairBuilder) lay(s Square, direction, length int) {
	for i := 0; i < length && k.spend(1); i++ {
		q := k.along(s, direction*i)
		k.fix(q)
		if looseStairs <= i && i < length-looseStairs {
			k.firm = append(k.firm, q)
		}
	}
}

// lengthenGiven carries each staircase on, at both ends, for as long as the squares are free.
func (k *stairBuilder) lengthenGiven() {
	for row := 0; row < k.n && k.spend(1); row++ {
		if !k.filled.has(row) {
			continue
		}
		q := Square{row, k.board[row]}
		for _, direction := range [...]int{1, -1} {
			next := k.along(q, direction)
			if k.isVacant(next) && k.reach(q, -direction, k.isQueen) >= leastStairs {
				k.lay(next, direction, k.reach(next, direction, k.isVacant))
			}
		}
	}
}

// layNew starts the longest staircase that it can from each open row in turn.
func (k *stairBuilder) layNew() {
	rows, cols := k.openLines()
	if k.step.Col < 0 {
		slices.Reverse(cols) // those with the most room come first
	}
	skipped := 0
	for _, row := range rows {
		if skipped == mostSkipped || !k.work.lasts() {
			return
		}
		if k.filled.has(row) {
			continue
		}
		top, length := k.longestFrom(row, cols)
		if length == 0 {
			skipped++
			continue
		}
		k.lay(top, 1, length)
	}
}

// longestFrom returns the longest staircase of free squares that has its top in a row, if any is long enough.
func (k *stairBuilder) longestFrom(row int, cols []int) (top Square, length int) {
	for i := 0; i < len(cols) && k.spend(1) && k.work.lasts(); i++ {
		s := Square{row, cols[i]}
		wanted := max(length+oneIf(!k.takesTies), leastStairs)
		if !k.isVacant(k.along(s, wanted-1)) {
			continue // as most are, which spares the walk
		}
		reach := k.reach(s, 1, k.isVacant)
		if reach >= wanted {
			top, length = s, reach
		}
	}
	return top, length
}
