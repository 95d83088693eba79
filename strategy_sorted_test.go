package nqueens

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// sortingBy is the default solver with a policy of the test's own. It lends its boards.
func sortingBy(policy sortPolicy) SolverFunc {
	return lendingWalk(func(s *search) {
		eager := newPruner(s)
		eager.sorter.sortPolicy = &policy
		eager.place(s.allowed, nil)
	})
}

func always([]uint64) bool { return true }
func never([]uint64) bool  { return false }

func TestSortingAgreesWithNaive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problems(1, 10).Draw(t, "problem")
		if rapid.Bool().Draw(t, "light") {
			p.Queens, p.Blocked = nil, p.Blocked[:len(p.Blocked)/4]
		}
		growth := rapid.SampledFrom([]float64{1, 8, 1e9})
		policy := sortPolicy{
			warmUp:       rapid.Uint64Range(1, 9).Draw(t, "warm-up"),
			maxKeys:      rapid.SampledFrom([]int{3, 40, 1 << 20}).Draw(t, "keys"),
			branchGrowth: growth.Draw(t, "branch growth"),
			classGrowth:  growth.Draw(t, "class growth"),
			suitsBranch:  always,
			suitsClasses: rapid.SampledFrom([]func([]uint64) bool{always, never}).Draw(t, "classes"),
		}
		got := scribbled(t, Search(context.Background(), sortingBy(policy), p))
		if diff := cmp.Diff(solveAll(t, Naive{}, p), got, equalBoards); diff != "" {
			t.Fatalf("(-naive +sorted):\n%s", diff)
		}
	})
}

// Keys fill their word at 16 rows, and a branch of a wider board needs the ranks of its columns.
func TestSortingOnWideBoards(t *testing.T) {
	policy := sortPolicy{warmUp: 1, maxKeys: 1 << 20, branchGrowth: 1e9, suitsBranch: always, suitsClasses: never}
	scattered := randomSolution(t, 18, 1)
	for _, row := range []int{0, 1, 3, 4, 5, 7, 8, 9, 11, 12, 13, 15, 16, 17} {
		scattered[row] = Empty
	}
	for _, p := range []Problem{mostlyBlocked(16, 16*9, 1), mostlyBlocked(17, 17*9, 2), scattered.Problem()} {
		want, got := solveAll(t, Bits{}, p), scribbled(t, Search(t.Context(), sortingBy(policy), p))
		if !slices.EqualFunc(want, got, slices.Equal) || len(want) < 100 {
			t.Errorf("n = %d: %d boards that are not the %d of Bits", p.N, len(got), len(want))
		}
	}
}

// Boards that rise strictly, and are as many as the solutions, are all of them if each is one.
func TestDefaultSolverListsWholeBoardsInOrder(t *testing.T) {
	sizes := []int{14}
	if *slow {
		sizes = append(sizes, 15, 16, 17)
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

func TestKeysTranspose(t *testing.T) {
	for n := 4; n <= keyRows; n++ {
		b, layout := randomSolution(t, n, 1), newKeyLayout(emptySquares(n))
		turned, _ := b.Rotate()
		if got, want := transposeKey(layout.pack(b), n), layout.pack(turned.Mirror()); got != want {
			t.Errorf("n = %d: got %x, want %x", n, got, want)
		}
	}
}

// The memory of the keys shows whether anything was sorted.
func TestDefaultSolverSortsOnlyOnceTheLoopHasTakenMany(t *testing.T) {
	for taken, wantsSorting := range map[int]bool{1000: false, 2000: false, 3000: true} {
		s, err := newSearch(t.Context(), Problem{N: 14}, nil)
		if err != nil {
			t.Fatal(err)
		}
		left := taken
		s.yield = func(Board) bool { left--; return left > 0 }
		watched, policy := newPruner(s), defaultSortPolicy
		policy.suitsBranch, policy.suitsClasses, watched.sorter.sortPolicy = never, isLight, &policy
		watched.place(s.allowed, nil)
		if hasSorted := watched.sorter.keys != nil; hasSorted != wantsSorting {
			t.Errorf("after %d boards, it has sorted: %t", taken, hasSorted)
		}
	}
}

func TestSorterGivesUpABranchThatOutgrowsItsGuess(t *testing.T) {
	s, err := newSearch(t.Context(), Problem{N: 12, Blocked: []Square{{0, 0}}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	small := sorter{sortPolicy: &sortPolicy{maxKeys: 1000}}
	if err := small.listBranch(s, s.allowed, newKeyLayout(s.allowed)); !errors.Is(err, errTooManyKeys) {
		t.Errorf("got %v", err)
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
