package nqueens

import (
	"context"
	"flag"
	"iter"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var slow = flag.Bool("slow", false, "also run the checks that take minutes")

// TestMain seeds rapid, so that a run repeats. Pass -rapid.seed=0 for fresh cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1850"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// publishedCounts is OEIS A000170: the number of solutions, by n.
var publishedCounts = []uint64{
	1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512,
	95815104, 666090624, 4968057848, 39029188884, 314666222712,
}

// nauck is Nauck's puzzle of 1850.
var nauck = Problem{N: 8, Queens: []Square{{3, 3}, {4, 1}}}

// problems draws problems of minN to maxN rows: plain, solvable or not.
func problems(minN, maxN int) *rapid.Generator[Problem] {
	return rapid.Custom(func(t *rapid.T) Problem {
		p := Problem{N: rapid.IntRange(minN, maxN).Draw(t, "n")}
		if p.N == 0 {
			return p
		}
		square := rapid.Custom(func(t *rapid.T) Square {
			// The modulus undoes rapid's bias to small numbers, which would crowd one corner.
			i := rapid.IntRange(0, 1<<20).Draw(t, "square") * 31 % (p.N * p.N)
			return Square{i / p.N, i % p.N}
		})
		p.Queens = rapid.SliceOfN(square, 0, rapid.IntRange(0, 3).Draw(t, "most queens")).Draw(t, "queens")
		p.Blocked = rapid.SliceOfN(square, 0, 3*p.N).Draw(t, "blocked")
		return p
	})
}

// gather returns all the boards of a sequence that must yield no error.
func gather(t rapid.TB, boards iter.Seq2[Board, error]) []Board {
	t.Helper()
	var all []Board
	for b, err := range boards {
		if err != nil {
			t.Fatalf("unexpected error: %v", err)
		}
		all = append(all, b)
	}
	return all
}

// scribbled is gather for lent boards. It keeps a copy of each, and then spoils all that it can reach.
func scribbled(t rapid.TB, boards iter.Seq2[Board, error]) []Board {
	t.Helper()
	return gather(t, func(yield func(Board, error) bool) {
		boards(func(b Board, err error) bool {
			kept := slices.Clone(b)
			for i := range b[:cap(b)] {
				b[:cap(b)][i] = -7
			}
			return yield(kept, err)
		})
	})
}

// firstBoards is like gather, but stops after so many boards.
func firstBoards(t rapid.TB, boards iter.Seq2[Board, error], limit int) []Board {
	t.Helper()
	return gather(t, func(yield func(Board, error) bool) {
		boards(func(b Board, err error) bool { limit--; return yield(b, err) && limit > 0 })
	})
}

// equalBoards spares cmp from reflecting on every column.
var equalBoards = cmp.Comparer(slices.Equal[Board])

func solveAll(t rapid.TB, s Solver, p Problem) []Board {
	t.Helper()
	return gather(t, Search(context.Background(), s, p))
}

// cancelledAfter returns a context that cancels itself on being polled a number of times.
// It shows that a call keeps polling, without a clock.
func cancelledAfter(polls int) context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	budget := make(chan struct{}, polls)
	return pollingContext{ctx, func() {
		select {
		case budget <- struct{}{}:
		default:
			cancel()
		}
	}}
}

// A pollingContext reports each call of Err.
type pollingContext struct {
	context.Context
	polled func()
}

func (c pollingContext) Err() error {
	c.polled()
	return c.Context.Err()
}
