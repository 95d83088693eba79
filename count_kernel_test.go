package nqueens

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// Each test holds the routine that this CPU runs, and its portable twin, to a plain loop.

// A kernelCase is a block and some probes of random bits.
type kernelCase struct {
	block
	probes []probe
	queens int
}

const caseCounters = 3 * layerWidth

func drawKernelCase(t *rapid.T, leastQueens, mostQueens int) (kernelCase, *rand.Rand) {
	r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	k := kernelCase{
		block:  block{make([]laneSet, 40), new([blockLanes]uint32)},
		probes: make([]probe, rapid.SampledFrom([]int{1, 3, 4, 5, 31, 32, 150}).Draw(t, "probes")),
		queens: rapid.IntRange(leastQueens, mostQueens).Draw(t, "queens"),
	}
	ors := rapid.SampledFrom([]int{1, 2, 4, 40}).Draw(t, "density")
	for word := range blockWords {
		var inUse uint64
		for i := range k.safe[1:] {
			for range ors {
				k.safe[1+i][word] |= r.Uint64()
			}
			inUse |= k.safe[1+i][word]
		}
		k.safe[0][word] = inUse
	}
	for lane := range k.offsets {
		k.offsets[lane] = r.Uint32N(layerWidth)
	}
	for i := range k.probes {
		k.probes[i].tag = r.Uint32N(caseCounters-layerWidth+1) << laneBits
		for queen := range k.queens {
			k.probes[i].squares[queen] = uint16(1+r.IntN(len(k.safe)-1)) * laneSetBytes
		}
	}
	return k, r
}

func (k kernelCase) matches(p probe, lane int) bool {
	return !slices.ContainsFunc(p.squares[:], func(square uint16) bool { return !bitset(k.safe[square/laneSetBytes][:]).has(lane) })
}

func TestMatchKernels(t *testing.T) {
	scratch := new(kernel)
	kernels := map[string]func(block, []probe, int, []ticket, *counters){
		"native": scratch.match,
		"portable": func(b block, probes []probe, queens int, tickets []ticket, c *counters) {
			matchPortable(b, probes, queens, tickets, c, new(matchQueue))
		},
	}
	rapid.Check(t, func(t *rapid.T) {
		k, r := drawKernelCase(t, 0, maxQuarterQueens)
		start := rapid.SampledFrom([]uint16{0, 1<<counterBits - 3}).Draw(t, "start") // the second must carry
		want := slices.Repeat([]uint64{uint64(start)}, caseCounters+counterSlack)
		var tickets []ticket
		for _, i := range r.Perm(len(k.probes)) {
			tickets = append(tickets, ticket(r.Uint32())<<32|ticket(i))
			for lane, offset := range k.offsets {
				want[k.probes[i].tag>>laneBits+offset] += uint64(oneIf(k.matches(k.probes[i], lane)))
			}
		}
		for name, match := range kernels {
			c := counters{low: slices.Repeat([]uint16{start}, len(want))}
			match(k.block, k.probes, k.queens, tickets, &c)
			for at := range want {
				if c.full(at) != want[at] || c.low[at] >= 1<<counterBits {
					t.Fatalf("%s: counter %d is %d with the low part %d, want %d", name, at, c.full(at), c.low[at], want[at])
				}
			}
		}
	})
}

func TestLayerKernels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		k, r := drawKernelCase(t, 1, maxLayerQueens)
		const guard = 7
		want := slices.Repeat([]uint16{guard}, caseCounters+1)
		var groups []probeGroup
		for probes := range slices.Chunk(k.probes, rapid.SampledFrom([]int{1, 7, maxGroup}).Draw(t, "group")) {
			g := probeGroup{uint32(len(probes)), r.Uint32N(caseCounters - layerWidth + 1)}
			groups = append(groups, g)
			for _, p := range probes {
				for lane := range blockLanes {
					want[int(g.offset)+lane/layerDepth] += uint16(oneIf(k.matches(p, lane)))
				}
			}
		}
		for _, count := range []func([]laneSet, []probe, int, []probeGroup, []uint16){countLayer, countLayerPortable} {
			got := slices.Repeat([]uint16{guard}, len(want))
			if count(k.safe, k.probes, k.queens, groups, got); !slices.Equal(want, got) {
				t.Fatalf("(-want +got):\n%s", cmp.Diff(want, got))
			}
		}
	})
}

func TestSiftKernels(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for size := range 100 {
		tickets, diagonal := make([]ticket, size), ticket(1)<<(32+size%32)
		for i := range tickets {
			tickets[i] = ticket(r.Uint64())
		}
		want := slices.DeleteFunc(slices.Clone(tickets), func(c ticket) bool { return c&diagonal != 0 })
		for _, sift := range []func(_, _ []ticket, _ ticket) int{sift, siftPortable} {
			kept := make([]ticket, size+siftSlack+1)
			if got := kept[:sift(kept[:len(kept)-1], tickets, diagonal)]; !slices.Equal(want, got) || kept[len(kept)-1] != 0 {
				t.Fatalf("%d tickets (-want +got):\n%s", size, cmp.Diff(want, got))
			}
		}
	}
}

func TestDotKernels(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	a, b := make([]uint16, 100+counterSlack), make([]uint16, 100+counterSlack)
	var want uint64
	for i := range a {
		a[i], b[i] = uint16(1<<counterBits-1-r.IntN(i+1)), uint16(1<<counterBits-1-r.IntN(i+1))
	}
	for size := range 100 {
		if native, portable := dot(a[:size], b), dotPortable(a[:size], b); native != want || portable != want {
			t.Fatalf("%d counters: got %d and %d, want %d", size, native, portable, want)
		}
		want += uint64(a[size]) * uint64(b[size])
	}
}

func TestTurningKernels(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	var sets, transposed [64]laneSet
	for i := range 64 * blockLanes {
		if r.IntN(3) == 0 {
			bitset(sets[i%64][:]).add(i / 64)
			bitset(transposed[i/64%64][:]).add(i/64&^63 + i%64)
		}
	}
	for _, transpose := range []func(*[64]laneSet){transposeWords, transposeWordsPortable} {
		got := sets
		if transpose(&got); got != transposed {
			t.Errorf("transposing (-want +got):\n%s", cmp.Diff(transposed, got))
		}
	}
	var want [4]laneSet // the last is a guard
	for i := range 3 * blockWords {
		set, word := i/blockWords, i%blockWords
		want[set][word] = sets[0][word] &^ sets[10+set][word] &^ sets[20+set][word]
	}
	for _, mark := range []func([]laneSet, *laneSet, []laneSet, []laneSet){markSafe, markSafePortable} {
		var got [4]laneSet
		if mark(got[:3], &sets[0], sets[10:], sets[20:]); got != want {
			t.Errorf("marking (-want +got):\n%s", cmp.Diff(want, got))
		}
	}
}
