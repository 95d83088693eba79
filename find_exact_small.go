package nqueens

// Nearly all nodes of a hard search have few candidates left. A small search renumbers
// them to fit a byte, so that a set of them is four words, a queen's attacks are
// one such set, and a node is small enough to copy rather than undo.
//
// It searches as a cover does, with one more rule: if a line has two candidates,
// every square that attacks both is struck out.

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// A line that needs no queen counts down from unwanted, and never gets as low as 2.
	unwanted     = 255
	smallSquares = unwanted - 3
	smallLines   = 127 // numbered from 1; 0 stands for every line that is not required
)

// failureOffset is the number of failures that halves a line's cost. It is
// large because on random boards the damage is a better guide than the failures.
const failureOffset = 1000

// A branch is where an exact search stands. A cover and its small search share one.
type branch struct {
	*workMeter
	queens []Square

	usesSums bool     // of find_sums.go
	bound    sumBound // if so, that of the latest node
}

// failureWeight is what a line's running dry adds to its failures. Where the sums are tight, failures mislead.
func (b *branch) failureWeight() float32 { return float32(oneIf(!b.usesSums)) }

// A smallSearch searches one subtree of a cover.
type smallSearch struct {
	*branch
	lines   int
	squares [256]Square
	alone   [256]squareSet // by candidate: the set of just itself
	attacks attackTable
	ends    [256][2]uint8  // by candidate: its row and column
	members [256]squareSet // by line
	weight  [256]float32   // by line: its failures

	node   smallNode
	isLive bool        // node has no forced queen and no dry line, and is yet to be searched
	forks  []smallFork // on the way down to node

	sums *smallSums // if the search uses them

	// Stacks for propagate: the lines that have come down to one candidate, and to two.
	singles, pairs [256]uint8
}

// A smallNode is all the state that a queen changes.
type smallNode struct {
	live  squareSet
	count [smallLines + 1]uint8 // by line
}

// A smallFork is a node whose square has had a queen, and is yet to be struck out.
type smallFork struct {
	node   smallNode
	square uint8
	queens int
}

// smallNodeSteps is the work that a node counts for.
const smallNodeSteps = 64

// next is cover.next for the small search's subtree.
func (p *smallSearch) next(work allowance) verdict {
	node := &p.node
	for work.lasts() {
		switch {
		case p.isLive && node.live.isEmpty():
			p.spend(smallNodeSteps)
			p.isLive = false
			return solved
		case p.isLive:
			p.spend(smallNodeSteps)
			s := p.choose(node)
			p.forks = append(p.forks, smallFork{*node, s, len(p.queens)})
			p.isLive = p.propagate(node, p.place(node, s))
		case len(p.forks) > 0:
			fork := &p.forks[len(p.forks)-1]
			p.forks = p.forks[:len(p.forks)-1]
			*node, p.queens = fork.node, p.queens[:fork.queens]
			p.isLive = p.propagate(node, p.alone[fork.square])
		default:
			return impossible
		}
	}
	return undecided
}

// place puts a queen on s, and returns the candidates that she attacks.
func (p *smallSearch) place(node *smallNode, s uint8) squareSet {
	p.queens = append(p.queens, p.squares[s])
	node.count[p.ends[s][0]&smallLines], node.count[p.ends[s][1]&smallLines] = unwanted, unwanted
	node.live = node.live.xor(p.alone[s])
	return node.live.and(p.attacks[s])
}

// propagate strikes out some live candidates and draws all the consequences.
// It reports whether every line that needs a queen still has a candidate.
func (p *smallSearch) propagate(node *smallNode, struck squareSet) bool {
	var singles, pairs uint8
	for {
		node.live = node.live.xor(struck)
		for i, word := range struck.words() {
			for ; word != 0; word &= word - 1 {
				for _, line := range &p.ends[uint8(64*i+bits.TrailingZeros64(word))] {
					left := node.count[line&smallLines] - 1
					node.count[line&smallLines] = left
					if left == 0 {
						p.weight[line] += p.failureWeight()
						return false
					}
					p.singles[singles], p.pairs[pairs] = line, line
					singles += uint8(oneIf(left == 1))
					pairs += uint8(oneIf(left == 2))
				}
			}
		}
		struck = squareSet{}
		for struck.isEmpty() {
			switch {
			case singles > 0:
				singles--
				line := p.singles[singles]
				if node.count[line&smallLines] == 1 {
					struck = p.place(node, node.live.and(p.members[line]).lowest())
				}
			case pairs > 0:
				pairs--
				line := p.pairs[pairs]
				if node.count[line&smallLines] == 2 {
					both := node.live.and(p.members[line])
					first := both.lowest()
					second := both.xor(p.alone[first]).lowest()
					struck = node.live.and(p.attacks[first]).and(p.attacks[second])
				}
			case p.usesSums:
				p.bound = p.sums.bound(node.live, p.queens)
				if p.bound.slack < 0 {
					return false
				}
				struck = p.sums.unaffordable(&p.bound, &p.attacks)
				if struck.isEmpty() {
					return true
				}
			default:
				return true
			}
		}
	}
}

// choose returns the candidate to branch on. It prices only the shortest lines, to keep a node cheap.
func (p *smallSearch) choose(node *smallNode) uint8 {
	const urgentDamage, pressingDamage = 0.5, 0.2 // a cover's urgency of lines with two and three candidates
	counts := node.count[:p.lines+1]
	shortest := slices.Min(counts)
	var urgent, pressing squareSet // the candidates of the shortest lines, and of the next shortest
	var near [256]uint8
	var size uint8
	for line, count := range counts {
		near[size] = uint8(line)
		size += uint8(oneIf(count-shortest <= 1))
	}
	lines := near[:0]
	for _, line := range near[:size] {
		if counts[line] == shortest {
			urgent = urgent.or(p.members[line])
			lines = append(lines, line)
		} else {
			pressing = pressing.or(p.members[line])
		}
	}
	best, least := uint8(0), float32(math.Inf(1))
	for _, line := range lines {
		var cost, most float32
		var likeliest uint8
		rest := node.live.and(p.members[line])
		others := node.live.xor(rest)
		for range shortest {
			s := rest.lowest()
			rest = rest.xor(p.alone[s])
			hit := p.attacks[s].and(others)
			damage := float32(urgentDamage * float32(hit.and(urgent).size()))
			damage += float32(pressingDamage * float32(hit.and(pressing).size()))
			if p.usesSums {
				damage = p.bound.damage(p.squares[s], damage)
			}
			promise := roughDecay(damage)
			cost += promise
			if promise > most {
				likeliest, most = s, promise
			}
		}
		cost /= failureOffset + p.weight[line]
		if cost < least {
			best, least = likeliest, cost
		}
	}
	return best
}

// roughDecay is (1 + x/8)⁻⁸, which is near enough to exp(-x), and cheaper.
func roughDecay(x float32) float32 {
	y := 8 / (8 + x)
	y *= y
	y *= y
	return float32(y * y) // rounded here, so that no machine fuses it with a sum
}

// A squareSet is a set of a small search's candidates. It is no array, as only a struct stays in registers.
type squareSet struct{ a, b, c, d uint64 }

func (s squareSet) and(t squareSet) squareSet {
	return squareSet{s.a & t.a, s.b & t.b, s.c & t.c, s.d & t.d}
}
func (s squareSet) or(t squareSet) squareSet {
	return squareSet{s.a | t.a, s.b | t.b, s.c | t.c, s.d | t.d}
}
func (s squareSet) xor(t squareSet) squareSet {
	return squareSet{s.a ^ t.a, s.b ^ t.b, s.c ^ t.c, s.d ^ t.d}
}
func (s squareSet) words() [4]uint64 { return [4]uint64{s.a, s.b, s.c, s.d} }
func (s squareSet) isEmpty() bool    { return s.a|s.b|s.c|s.d == 0 }

func (s squareSet) size() int {
	return bits.OnesCount64(s.a) + bits.OnesCount64(s.b) + bits.OnesCount64(s.c) + bits.OnesCount64(s.d)
}

// setOfOne returns the set of just one candidate. A shift that is out of range gives 0.
func setOfOne(i int) squareSet {
	const bit = uint64(1)
	return squareSet{bit << uint(i), bit << uint(i-64), bit << uint(i-128), bit << uint(i-192)}
}

// lowest returns the first member. It has no branch, as none would be predicted.
func (s squareSet) lowest() uint8 {
	a, b := bits.TrailingZeros64(s.a), bits.TrailingZeros64(s.b)
	c, d := bits.TrailingZeros64(s.c), bits.TrailingZeros64(s.d)
	return uint8(a + a>>6*(b+b>>6*(c+c>>6*d)))
}

// An attackTable holds, by candidate, the others on its lines.
type attackTable [256]squareSet

// ofAll returns the candidates that attack the whole of a set of one or two.
func (t *attackTable) ofAll(set squareSet) squareSet {
	first := set.lowest()
	rest := set.xor(setOfOne(int(first)))
	if rest.isEmpty() {
		return t[first]
	}
	return t[first].and(t[rest.lowest()])
}

// smallSums applies the sums (find_sums.go) to the nodes of a small search, with no pass over their candidates.
type smallSums struct {
	root       lineSums
	rootQueens int
	kinds      [2]smallDiagonals
	counted    squareSet // the candidates that the sizes of the diagonals count
	survey     survey    // of the latest node
}

// smallDiagonals are the diagonals of one kind that have a candidate at a small search's root, in order.
type smallDiagonals struct {
	numbers []int64
	members []squareSet
	sizes   [256]uint8
	through [256]uint8 // by candidate: its diagonal
	short   []uint8    // the diagonals of size 1 or 2
}

// newSmallSums sets out a root that has so many queens, and these candidates.
func newSmallSums(root survey, queens int, candidates []Square) *smallSums {
	s := &smallSums{root: root.lineSums, rootQueens: queens}
	for kind, numbers := range root.live {
		s.survey.live[kind] = make([]int64, len(numbers))
		d := &s.kinds[kind]
		d.numbers = numbers
		d.members = make([]squareSet, len(numbers))
		d.short = make([]uint8, len(numbers))
		for i, square := range candidates {
			diagonal, _ := slices.BinarySearch(numbers, numbersOf(square)[kind])
			d.through[i] = uint8(diagonal)
			d.members[diagonal] = d.members[diagonal].or(setOfOne(i))
		}
	}
	return s
}

// bound surveys a node.
func (s *smallSums) bound(live squareSet, queens []Square) sumBound {
	s.survey.lineSums = s.root
	for _, q := range queens[s.rootQueens:] {
		s.survey.add(q, -1)
	}
	s.recount(live)
	for kind := range s.kinds {
		s.survey.live[kind] = s.kinds[kind].listLive(s.survey.live[kind])
	}
	return s.survey.bound()
}

// recount brings the sizes of the diagonals up to date. A node differs little from the last, so it counts the change.
func (s *smallSums) recount(live squareSet) {
	down, up := &s.kinds[0], &s.kinds[1]
	isLive := live.words()
	for i, word := range live.xor(s.counted).words() {
		for ; word != 0; word &= word - 1 {
			bit := bits.TrailingZeros64(word)
			candidate := uint8(64*i + bit)
			change := 2*uint8(isLive[i]>>bit&1) - 1 // 1 if it is back, and -1 if it has gone
			down.sizes[down.through[candidate]] += change
			up.sizes[up.through[candidate]] += change
		}
	}
	s.counted = live
}

// listLive notes the short diagonals, and returns the numbers of all that have a candidate, in buffer's memory.
func (d *smallDiagonals) listLive(buffer []int64) []int64 {
	live, short := buffer[:len(d.numbers)], d.short[:len(d.numbers)]
	var lives, shorts int
	for i, number := range d.numbers {
		size := d.sizes[uint8(i)]
		live[lives], short[shorts] = number, uint8(i)
		lives += oneIf(size > 0)
		shorts += oneIf(size-1 < 2) // a size of 0 wraps round
	}
	d.short = short[:shorts]
	return live[:lives]
}

// unaffordable returns the candidates of the latest node that would use up more than its slack: by
// standing on a dear diagonal, at either end of the list, or by emptying a short one that is needed.
func (s *smallSums) unaffordable(b *sumBound, attacks *attackTable) (struck squareSet) {
	for kind, run := range b.runs {
		d := &s.kinds[kind]
		for i := 0; i < len(d.numbers) && run.price(d.numbers[i]) > b.slack; i++ {
			struck = struck.or(d.members[i])
		}
		for i := len(d.numbers) - 1; i >= 0 && run.price(d.numbers[i]) > b.slack; i-- {
			struck = struck.or(d.members[i])
		}
		for _, i := range d.short {
			if -run.price(d.numbers[i]) > b.slack {
				struck = struck.or(attacks.ofAll(s.counted.and(d.members[i])))
			}
		}
	}
	return struck.and(s.counted)
}
