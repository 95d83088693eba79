package nqueens

// A seeded search can be far unluckier than the one that Complete makes. So CompleteRandom first does what Complete
// does, which settles whether there is a solution and measures the work that one takes. It then searches again with
// its own random numbers, and falls back on the first board if that takes more than a few times the work.

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
)

// CompleteRandom is like [Complete], but lets r choose the solution. It takes the same problems, gives the same
// errors, and usually needs about twice as long. The same state of r gives the same board on every machine,
// within a release; a nil r seeds itself.
//
// The draw is not fair: some solutions are likelier than others. If a puzzle is only just solvable, as part
// of a board from [Construct] can be, many states of r may give the same board. For a fair draw,
// try [NewQuickCatalog] and [Catalog.Random] first.
func CompleteRandom(ctx context.Context, p Problem, r *rand.Rand) (Board, error) {
	const patience, leastPolls = 4, 512 // the least is some tens of milliseconds
	first := &pollLimit{Context: ctx, most: math.MaxInt64}
	fallback, err := Complete(first, p)
	if err != nil {
		return nil, err
	}
	board, err := completeWith(&pollLimit{Context: ctx, most: patience*first.polls + leastPolls}, p, sourceFrom(r))
	if errors.Is(err, errOutOfPolls) {
		return fallback, nil
	}
	return board, err
}

// A pollLimit is a context that ends when it has been polled so often. Searches poll once in so many steps, so it
// measures their work, the same on every machine. It is for one goroutine, which must not wait on Done.
type pollLimit struct {
	context.Context
	polls, most int64
}

var errOutOfPolls = errors.New("out of polls")

func (l *pollLimit) Err() error {
	l.polls++
	if l.polls > l.most {
		return errOutOfPolls
	}
	return l.Context.Err()
}
