package nqueens

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// sortingAfter is the default solver, made to sort after so many boards whatever the problem. It lends its boards.
func sortingAfter(walked uint64) Solver {
	return lendingWalk(func(s *search) { walkThenSort(s, walkBits, walked) })
}

// withoutVectors makes the default solver choose as it does on a CPU that has no vector search.
// It returns the count of the boards that backtracking has found.
func withoutVectors(t *testing.T) (walked *atomic.Uint64) {
	walk, hadVectorSearch := walkFastest, hasVectorSearch
	t.Cleanup(func() { walkFastest, hasVectorSearch = walk, hadVectorSearch })
	walked, hasVectorSearch = new(atomic.Uint64), false
	walkFastest = func(s *search) {
		before := s.yielded
		walkBits(s)
		walked.Add(s.yielded - before)
	}
	return walked
}

func TestSortingAgreesWithNaive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(1, 10).Draw(t, "problem")
		if rapid.Bool().Draw(t, "light") {
			p.Queens, p.Blocked = nil, p.Blocked[:len(p.Blocked)/4]
		}
		got := scribbled(t, Visit(context.Background(), sortingAfter(rapid.Uint64Range(0, 40).Draw(t, "walked")), p))
		if diff := cmp.Diff(solveAll(t, Naive{}, p), got, equalBoards); diff != "" {
			t.Fatalf("(-naive +sorted):\n%s", diff)
		}
	})
}

// This test fails if the default solver never sorts, or sorts where it should not.
func TestDefaultSolverSortsOnceTheLoopHasTakenMany(t *testing.T) {
	walked, ctx := withoutVectors(t), t.Context()
	const all = math.MaxInt
	n13, corner := Problem{N: 13}, Problem{N: 13, Blocked: []Square{{0, 0}, {7, 3}}}
	tight := Problem{N: 13, Queens: []Square{{5, 5}}}
	startingAt := func(col int) Board { return append(Board{col}, emptyBoard(12)...) }
	for name, test := range map[string]struct {
		p       Problem
		solver  Solver
		after   Board
		limit   int
		isWhole bool // whether backtracking finds every board that the loop takes
	}{
		"the smallest board":    {p: Problem{N: minSplit}, limit: all},
		"too small a board":     {p: Problem{N: minSplit - 1}, limit: all, isWhole: true},
		"a loop that stops":     {p: n13, limit: 1024, isWhole: true},
		"a loop that goes on":   {p: n13, limit: 1026},
		"a larger board":        {p: Problem{N: 14}, limit: 2000, isWhole: true},
		"more of it":            {p: Problem{N: 14}, limit: 3000},
		"a light puzzle":        {p: corner, limit: all},
		"a tight puzzle":        {p: tight, limit: all, isWhole: true},
		"a few workers":         {p: n13, solver: Parallel{Workers: 2}, limit: all},
		"after a board":         {p: corner, after: startingAt(4), limit: all},
		"after nearly them all": {p: n13, after: startingAt(11), limit: all, isWhole: true},
	} {
		boards := Search(ctx, test.solver, test.p)
		if test.after != nil {
			boards = SearchAfter(ctx, test.p, test.after)
		}
		walked.Store(0)
		got := firstBoards(t, boards, test.limit)
		if isWhole := walked.Load() >= uint64(len(got)); isWhole != test.isWhole || len(got) < 1024 {
			t.Errorf("%s: backtracking found %d of %d boards", name, walked.Load(), len(got))
		}
		want := firstBoards(t, Search(ctx, Bits{}, test.p), test.limit)
		want = slices.DeleteFunc(want, func(b Board) bool { return slices.Compare(b, test.after) <= 0 })
		if !slices.EqualFunc(want, got, slices.Equal) {
			t.Errorf("%s: %d boards that are not the %d of Bits", name, len(got), len(want))
		}
	}
}

func TestSortingServesBoardsThatFitAKey(t *testing.T) {
	withoutVectors(t)
	for n := range MaxSearch {
		if got := repaysSorting(emptySquares(n)); got != (n >= 12 && n <= 16) {
			t.Errorf("n = %d is sorted: %t", n, got)
		}
	}
}

// Sorting lists the classes, fills the buckets and yields, and the context may end during any of those.
func TestSortingStopsWhenCancelled(t *testing.T) {
	want := solveAll(t, Bits{}, Problem{N: 9})
	for polls := 0; ; polls++ {
		var got []Board
		err := sortingAfter(3).Solve(cancelledAfter(polls), Problem{N: 9}, func(b Board) bool {
			got = append(got, slices.Clone(b))
			return true
		})
		if !slices.EqualFunc(want[:len(got)], got, slices.Equal) || err == nil && len(got) < len(want) {
			t.Fatalf("after %d polls: %d boards that are not the first, and the error %v", polls, len(got), err)
		}
		if !errors.Is(err, context.Canceled) {
			return
		}
	}
}

// Boards that rise strictly, and are as many as the solutions, are all of them if each is one.
func TestSortingListsWholeBoardsInOrder(t *testing.T) {
	withoutVectors(t)
	sizes := []int{14}
	if *slow {
		sizes = append(sizes, 15, 16)
	}
	for _, n := range sizes {
		var last Board
		var boards uint64
		for b, err := range Visit(t.Context(), nil, Problem{N: n}) {
			if err != nil || b.Validate() != nil || slices.Compare(last, b) >= 0 {
				t.Fatalf("n = %d: %v comes after %v, with the error %v", n, []int(b), []int(last), err)
			}
			last = append(last[:0], b...)
			boards++
		}
		if boards != publishedCounts[n] {
			t.Errorf("n = %d: %d boards", n, boards)
		}
	}
}

func TestKeysHoldAndTransposeABoard(t *testing.T) {
	for n := 4; n <= keyRows; n++ {
		b, unpacked := randomSolution(t, n, 1), make(Board, n)
		if unpackKey(unpacked, packKey(b)); !slices.Equal(b, unpacked) {
			t.Errorf("%v comes back as %v", []int(b), []int(unpacked))
		}
		turned, _ := b.Rotate()
		if got, want := transposeKey(packKey(b), n), packKey(turned.Mirror()); got != want {
			t.Errorf("n = %d: got %x, want %x", n, got, want)
		}
	}
}

func TestRadixSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := seededRand(rapid.Uint64().Draw(t, "seed"))
		top, digitBits := rapid.IntRange(1, 64).Draw(t, "top"), rapid.IntRange(1, 12).Draw(t, "bits of a digit")
		words := make([]uint64, random.IntN(rapid.SampledFrom([]int{3, 50, 1000}).Draw(t, "most")))
		for i := range words {
			words[i] = random.Uint64() & lowBits(top)
		}
		want := slices.Sorted(slices.Values(words))
		if got := new(radixSort).sort(words, top, 2, digitBits); !slices.Equal(want, got) {
			t.Fatalf("got %x", got)
		}
	})
}
