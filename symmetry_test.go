package nqueens

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// publishedFundamental is OEIS A002562: the solutions up to symmetry, by n, with 1 for n = 0.
var publishedFundamental = []int{1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955}

func TestRotateAndMirror(t *testing.T) {
	b := Board{1, Empty, 0}
	turned, err := b.Rotate()
	if diff := cmp.Diff([]Board{{0, 2, Empty}, {1, Empty, 2}}, []Board{turned, b.Mirror()}); diff != "" || err != nil {
		t.Errorf("error %v; (-want +got):\n%s", err, diff)
	}
	var c Conflict
	if _, err := (Board{1, 0, 1}).Canonical(); !errors.Is(err, ErrInvalid) || !errors.As(err, &c) || c != (Conflict{Square{0, 1}, Square{2, 1}, Column}) {
		t.Errorf("two queens in a column: got %v", err)
	}
	if _, err := (Board{0, 5}).Rotate(); !errors.Is(err, ErrInvalid) {
		t.Errorf("a column out of range: got %v", err)
	}
}

func TestImagesShareTheirSymmetries(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := anyBoards(false).Draw(t, "board")
		for c := range slices.Values(slices.Collect(b.Conflicts())) {
			b[c.B.Row] = Empty
		}
		want, err := b.Symmetries()
		if err != nil || !containsBoard(want, b) || 8%len(want) != 0 {
			t.Fatalf("Symmetries = %v, %v", want, err)
		}
		for _, image := range want {
			got, _ := image.Symmetries()
			canonical, _ := image.Canonical()
			if !cmp.Equal(want, got) || !slices.Equal(canonical, slices.MinFunc(want, slices.Compare)) {
				t.Fatalf("%v has the images %v, the first %v", []int(image), got, []int(canonical))
			}
		}
	})
}

func TestFundamentalSolutionsCoverAll(t *testing.T) {
	for n := range 12 {
		fundamental := gather(t, SearchFundamental(t.Context(), nil, n))
		var all []Board
		sizes := map[int]int{}
		for _, b := range fundamental {
			images, err := b.Symmetries()
			if err != nil || !slices.Equal(images[0], b) {
				t.Fatalf("%v is not canonical (error %v)", []int(b), err)
			}
			all = append(all, images...)
			sizes[len(images)]++
		}
		slices.SortFunc(all, slices.Compare)
		if len(fundamental) != publishedFundamental[n] || !cmp.Equal(solveAll(t, nil, Problem{N: n}), all, equalBoards) {
			t.Errorf("n = %d: %d classes of %d boards", n, len(fundamental), len(all))
		}
		if diff := cmp.Diff(map[int]int{8: 11, 4: 1}, sizes); n == 8 && diff != "" {
			t.Errorf("class sizes for n = 8 (-want +got):\n%s", diff)
		}
	}
}

func TestSearchFundamentalPassesErrorsOn(t *testing.T) {
	for n, want := range map[int]error{-1: ErrInvalid, MaxSize: ErrTooLarge} {
		var got error
		for _, got = range SearchFundamental(t.Context(), nil, n) {
			break
		}
		if !errors.Is(got, want) {
			t.Errorf("n = %d: got %v, want %v", n, got, want)
		}
	}
}
