package nqueens

// The exact search misses no solution. It sees a board as a cover: some lines, and candidates, which are the
// free squares. No line may hold two queens, and each required line, a row or a column, must hold one.
//
// It first asks a matching whether the required lines have room at all. Then each node places the queens
// that are forced, chooses a candidate, and searches first with a queen on it, then with the square struck
// out. The two halves share no solution, and there are no restarts, so each solution is met once.
//
// A node costs a few passes over the live candidates, so a subtree goes to a smallSearch as soon as it fits one.
// The nodes that are still to be searched are kept in a list, and not on the call stack.
// So the search can stop at a solution or at the end of its budget, and go on later.

import (
	"iter"
	"math"
	"math/rand/v2"
)

// maxWholeRows is the number of open rows up to which Complete lists a whole board for the sake of the sums.
const maxWholeRows = 256

// A wholeSearch is the exact search of all the open lines. It lists their squares at its first turn.
type wholeSearch struct {
	*draft
	exact    *cover
	hasFound bool
}

func (s *wholeSearch) list() {
	if s.exact == nil {
		s.exact = s.allLines()
	}
}

// try is the method. After a solution it can go on to the next.
func (s *wholeSearch) try(b budget) (verdict, Board) {
	s.list()
	v := s.exact.next(b)
	if v != solved {
		return v, nil
	}
	s.hasFound = true
	return solved, s.with(s.exact.queens)
}

// tryIfTight is try for a board on which the sums prune. On any other, it would only repeat a tightSearch.
func (s *wholeSearch) tryIfTight(b budget) (verdict, Board) {
	if s.openRows() > maxWholeRows {
		return undecided, nil
	}
	s.list()
	if !s.exact.usesSums {
		return undecided, nil
	}
	return s.try(b)
}

// A candidate is a free square, as the numbers of its row, column, diagonal and antidiagonal.
// The exact search numbers from 0 just the lines that it meets.
type candidate [4]int32

// A line's kind is its place in a candidate.
const rowKind, colKind = 0, 1

// maxListed bounds the squares of a cover, and so its memory and the time between looks at the context.
// It holds the whole of a board of MaxPropagate rows.
const maxListed = 1000 * 1000

// A lineName says which line of the board is meant.
type lineName struct {
	kind  int32 // its place in a candidate
	index int32 // a row's or a column's own number, or a diagonal's in lineIndexes
}

// A coverLine is the state of one line in a cover.
type coverLine struct {
	name     lineName
	required bool
	failures float32 // how often it ran dry
	whim     float32 // pressure that a seed adds, so that it sways the choice of squares

	// The rest is worked out afresh at each node.
	taken    bool
	count    int32   // of live candidates
	urgency  float32 // the damage done by attacking one of them
	pressure float32 // the damage done along it by a queen on it
	cost     float32
	slot     int32 // its number in a small search
}

// A cover is a problem for the exact search, and the state of that search.
type cover struct {
	*branch
	n        int
	numbers  map[lineName]int32 // each line's place in lines
	lines    []coverLine
	required []int32
	squares  []candidate

	started   bool
	survey    survey      // of the latest node, if the search uses the sums
	pending   []coverNode // the last is searched first
	small     smallSearch
	smallOpen []int32 // the open lines of the node that the small search is searching
	inSmall   bool
	groups    []squareSet // for enterSmall, the members of lines of all kinds
}

// A coverNode is a branch that is yet to be searched. Its lists are the fronts of the cover's
// squares and required lines. The search only reorders those, so backtracking undoes nothing.
type coverNode struct {
	live   []candidate
	open   []int32
	queens int // how many of the cover's queens it has
}

func newCover(meter *workMeter, n int) *cover {
	return &cover{branch: &branch{workMeter: meter}, n: n, numbers: map[lineName]int32{}}
}

// tightLines returns the problem of filling the open rows and columns that have at most few free squares.
// It stops listing them if it runs out of budget, or if they have more than maxListed squares between them.
func (d *draft) tightLines(few int, b budget) (c *cover, finished bool) {
	c = newCover(d.workMeter, d.n)
	work := d.allow(b)
	rows, cols := d.openLines()
	var free []Square
	for kind, lines := range [2][]int{rows, cols} {
		for _, line := range lines {
			free = free[:0]
			for i := 0; i < len(rows) && len(free) <= few && d.spend(1); i++ {
				s := Square{line, cols[i]}
				if kind == colKind {
					s = Square{rows[i], line}
				}
				if d.fits(s.Row, s.Col) {
					free = append(free, s)
				}
			}
			if len(free) <= few {
				c.require(kind, line, free)
			}
			if !work.lasts() || c.isOverfull() {
				return c, false
			}
			if len(free) == 0 {
				return c, true // this line is enough to prove the board impossible
			}
		}
	}
	if d.seed != nil {
		c.sway(rand.New(d.newSource()))
	}
	return c, true
}

// sway changes the order of the search at random: enough to find another solution, but not to slow it much.
func (c *cover) sway(random *rand.Rand) {
	const mostWhim, mostFailures = 0.05, failureOffset / 4
	for i := range c.lines {
		c.lines[i].whim = mostWhim * random.Float32()
		c.lines[i].failures = float32(random.IntN(mostFailures))
	}
}

// allLines returns the whole problem of a draft with at most MaxPropagate open rows.
func (d *draft) allLines() *cover {
	c, _ := d.tightLines(d.n, unlimited)
	c.useSumsIfTight()
	return c
}

func (c *cover) isOverfull() bool { return len(c.squares) > maxListed }

// require adds a row or a column that must hold a queen, with its free squares. Rows come first.
func (c *cover) require(kind, index int, free []Square) {
	line := c.number(kind, index)
	for _, s := range free {
		c.spend(1)
		row := c.number(rowKind, s.Row)
		if !c.lines[row].required {
			found := candidate{row}
			for i, index := range lineIndexes(c.n, s.Row, s.Col) {
				found[colKind+i] = c.number(colKind+i, index)
			}
			c.squares = append(c.squares, found)
		}
	}
	c.lines[line].required = true
	c.required = append(c.required, line)
}

func (c *cover) number(kind, index int) int32 {
	name := lineName{int32(kind), int32(index)}
	line, known := c.numbers[name]
	if !known {
		line = int32(len(c.lines))
		c.numbers[name] = line
		c.lines = append(c.lines, coverLine{name: name})
	}
	return line
}

func (c *cover) square(s candidate) Square {
	return Square{int(c.lines[s[rowKind]].name.index), int(c.lines[s[colKind]].name.index)}
}

// minSummed is the number of candidates below which a search is too short to gain by the sums.
const minSummed = 150

// useSumsIfTight has a cover that requires every open line prune by the sums, if that should pay.
func (c *cover) useSumsIfTight() {
	if len(c.squares) >= minSummed && c.n <= maxSummed && c.spend(len(c.squares)) {
		s := newSurvey(c.n, c.squaresOf(c.squares))
		c.usesSums = s.isTight(c.squaresOf(c.squares))
	}
}

func (c *cover) squaresOf(candidates []candidate) iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for _, s := range candidates {
			if !yield(c.square(s)) {
				return
			}
		}
	}
}

// next searches on from where it stopped. When the verdict is solved, c.queens holds a solution
// that it has not met before, until the next call. When it is impossible, there are no more.
func (c *cover) next(b budget) verdict {
	work := c.allow(b)
	if !c.started {
		c.started = true
		if canMatch(c.workMeter, c.squares, c.required, len(c.lines)) {
			c.pending = append(c.pending, coverNode{live: c.squares, open: c.required})
		}
	}
	for work.lasts() {
		switch {
		case c.inSmall:
			v := c.small.next(work)
			if v != impossible {
				return v
			}
			c.leaveSmall()
		case len(c.pending) > 0:
			node := c.pending[len(c.pending)-1]
			c.pending = c.pending[:len(c.pending)-1]
			c.explore(node)
		default:
			return impossible
		}
	}
	return undecided
}

// explore takes one step at a node, and leaves what comes of it pending, or in the small search.
func (c *cover) explore(node coverNode) {
	live, open := node.live, node.open
	c.queens = c.queens[:node.queens]
	c.spend(1 + len(live) + len(c.lines))
	if !c.recount(live, open) {
		return
	}
	if c.placeForced(live) {
		c.pending = append(c.pending, c.narrow(live, open))
		return
	}
	if c.usesSums {
		node.live = c.affordable(live)
		if len(node.live) < len(live) {
			c.pending = append(c.pending, node)
			return
		}
	}
	if len(live) <= smallSquares && len(open) <= smallLines {
		c.enterSmall(live, open)
		return
	}
	c.spend(len(live))
	best, last := c.choose(live, open), len(live)-1
	live[best], live[last] = live[last], live[best]
	c.place(live[last])
	without := coverNode{live[:last], open, node.queens}
	c.pending = append(c.pending, without, c.narrow(live[:last], open))
}

// affordable surveys a node, moves the candidates that its slack can pay for to the front, and returns them.
func (c *cover) affordable(live []candidate) []candidate {
	c.spend(len(live) + c.n)
	c.survey = newSurvey(c.n, c.squaresOf(live))
	c.bound = c.survey.bound()
	return keepInFront(live, func(s *candidate) bool { return c.bound.price(c.square(*s)) > c.bound.slack })
}

// enterSmall hands the small search a node that has just been counted, and has no forced queen.
func (c *cover) enterSmall(live []candidate, open []int32) {
	c.inSmall, c.smallOpen = true, open
	p := &c.small
	p.branch, p.lines, p.isLive = c.branch, len(open), true
	p.node = smallNode{}
	p.node.count[0] = unwanted
	for i, line := range open {
		l := &c.lines[line]
		l.slot = int32(i + 1)
		p.node.count[l.slot] = uint8(l.count)
		p.weight[l.slot] = l.failures
	}
	c.groups = append(c.groups[:0], make([]squareSet, len(open)+1)...)
	for i, s := range live {
		p.alone[i] = setOfOne(i)
		p.node.live = p.node.live.or(p.alone[i])
		p.squares[i] = c.square(s)
		for kind, line := range s {
			l := &c.lines[line]
			if l.slot == 0 {
				l.slot = int32(len(c.groups))
				c.groups = append(c.groups, squareSet{})
			}
			c.groups[l.slot] = c.groups[l.slot].or(p.alone[i])
			if kind <= colKind {
				p.ends[i][kind] = 0
				if l.required {
					p.ends[i][kind] = uint8(l.slot)
				}
			}
		}
	}
	copy(p.members[:], c.groups[:len(open)+1])
	for i, s := range live {
		var reach squareSet
		for _, line := range s {
			reach = reach.or(c.groups[c.lines[line].slot])
		}
		p.attacks[i] = reach.xor(p.alone[i])
	}
	if c.usesSums {
		p.sums = newSmallSums(c.survey, len(c.queens), p.squares[:len(live)])
	}
}

// leaveSmall takes back what the small search has learnt of the lines that run dry.
func (c *cover) leaveSmall() {
	c.inSmall = false
	for i, line := range c.smallOpen {
		c.lines[line].failures = c.small.weight[i+1]
	}
}

// recount counts the candidates on each line, and reports whether every open line has one.
func (c *cover) recount(live []candidate, open []int32) bool {
	for i := range c.lines {
		l := &c.lines[i]
		l.taken, l.count, l.pressure, l.cost, l.slot = false, 0, l.whim, 0, 0
	}
	for _, s := range live {
		c.lines[s[0]].count++
		c.lines[s[1]].count++
	}
	for _, line := range open {
		if l := &c.lines[line]; l.count == 0 {
			l.failures += c.failureWeight()
			return false
		}
	}
	return true
}

// placeForced places a queen on each candidate that is alone on a required line, and reports
// whether there was one. Of two that clash it skips the second, whose line then runs dry.
func (c *cover) placeForced(live []candidate) (placed bool) {
	for i := range live {
		row, col := &c.lines[live[i][0]], &c.lines[live[i][1]]
		isForced := row.count == 1 && row.required || col.count == 1 && col.required
		if isForced && !c.isAttacked(&live[i]) {
			c.place(live[i])
			placed = true
		}
	}
	return placed
}

func (c *cover) place(s candidate) {
	c.queens = append(c.queens, c.square(s))
	for _, line := range s {
		c.lines[line].taken = true
	}
}

func (c *cover) isAttacked(s *candidate) bool {
	return c.lines[s[0]].taken || c.lines[s[1]].taken || c.lines[s[2]].taken || c.lines[s[3]].taken
}

// narrow moves what the new queens leave of each list to its front, and returns the node of those parts.
func (c *cover) narrow(live []candidate, open []int32) coverNode {
	isTaken := func(line *int32) bool { return c.lines[*line].taken }
	return coverNode{keepInFront(live, c.isAttacked), keepInFront(open, isTaken), len(c.queens)}
}

func keepInFront[T candidate | int32](list []T, gone func(*T) bool) []T {
	for i := len(list) - 1; i >= 0; i-- {
		if gone(&list[i]) {
			last := len(list) - 1
			list[i], list[last] = list[last], list[i]
			list = list[:last]
		}
	}
	return list
}

// choose returns the place in live of the candidate to branch on.
//
// The choice decides the size of the tree. A queen does damage by attacking the
// candidates of short lines, and the search below her shrinks about exponentially
// with it. So a line costs the sum of exp(-damage) over its candidates; the search
// takes the cheapest line, and there the least damaging square, the likeliest to succeed.
// Lines that often run dry count as cheaper, which brings a small knot to the front
// before the rest of the board is searched round it.
func (c *cover) choose(live []candidate, open []int32) int {
	lines := c.lines
	for _, line := range open {
		l := &lines[line]
		l.urgency = 2 / float32(l.count*l.count)
	}
	for i := range live {
		s := &live[i]
		row, col := &lines[s[0]], &lines[s[1]]
		row.pressure += col.urgency
		col.pressure += row.urgency
		lines[s[2]].pressure += row.urgency + col.urgency
		lines[s[3]].pressure += row.urgency + col.urgency
	}
	for i := range live {
		promise := c.promise(&live[i])
		lines[live[i][0]].cost += promise
		lines[live[i][1]].cost += promise
	}
	cheapest, least := open[0], float32(math.Inf(1))
	for _, line := range open {
		if cost := lines[line].cost / (failureOffset + lines[line].failures); cost < least {
			cheapest, least = line, cost
		}
	}
	best, most := 0, float32(-1)
	for i := range live {
		s := &live[i]
		isOnLine := s[rowKind] == cheapest || s[colKind] == cheapest
		if isOnLine && c.promise(s) > most {
			best, most = i, c.promise(s)
		}
	}
	return best
}

// promise is about exp(-damage) for a queen on s.
func (c *cover) promise(s *candidate) float32 {
	row, col := &c.lines[s[0]], &c.lines[s[1]]
	pressure := row.pressure + col.pressure + c.lines[s[2]].pressure + c.lines[s[3]].pressure
	own := float32(3 * (row.urgency + col.urgency)) // s itself is in three lines' pressure, and she does it no harm
	damage := pressure - own
	if c.usesSums {
		damage = c.bound.damage(c.square(*s), damage)
	}
	return roughDecay(damage)
}

// canMatch reports whether the required rows can each have a column of their own, and
// likewise a diagonal and an antidiagonal; and the same for the required columns.
// Where k lines are confined to fewer than k, branching would take k! steps to see it.
func canMatch(meter *workMeter, squares []candidate, required []int32, lines int) bool {
	for kind := range colKind + 1 {
		m := matching{workMeter: meter, squares: squares, squaresOn: make([][]int32, lines)}
		for i, s := range squares {
			if !m.spend(1) {
				return false
			}
			m.squaresOn[s[kind]] = append(m.squaresOn[s[kind]], int32(i))
		}
		for m.partnerKind = range len(candidate{}) {
			if m.partnerKind != kind && !m.matchAll(required) {
				return false
			}
		}
	}
	return true
}

// A matching pairs required lines of one kind with partners of another, by augmenting paths.
type matching struct {
	*workMeter
	squares     []candidate
	squaresOn   [][]int32 // by line of the first kind
	partnerKind int
	owner       []int32 // by partner: 1 + the line that has it
	tried       []int32 // by partner: 1 + the last line whose search came to it
}

func (m *matching) matchAll(required []int32) bool {
	m.owner, m.tried = make([]int32, len(m.squaresOn)), make([]int32, len(m.squaresOn))
	for _, line := range required {
		if len(m.squaresOn[line]) > 0 && !m.augment(line, line+1) {
			return false
		}
	}
	return true
}

// augment finds a partner for a line: a free one if it can, or else one whose owner can move.
func (m *matching) augment(line, searcher int32) bool {
	for _, mayEvict := range [...]bool{false, true} {
		for _, i := range m.squaresOn[line] {
			if !m.spend(1) {
				return false
			}
			partner := m.squares[i][m.partnerKind]
			owner := m.owner[partner]
			if owner != 0 && (!mayEvict || m.tried[partner] == searcher) {
				continue
			}
			m.tried[partner] = searcher
			if owner == 0 || m.augment(owner-1, searcher) {
				m.owner[partner] = line + 1
				return true
			}
		}
	}
	return false
}
