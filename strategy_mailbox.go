package nqueens

import (
	"context"
	"slices"
	"sync"
	"time"
)

// A mailbox carries the boards of one piece from a worker to the loop. A channel operation costs as much
// as a board, so they go in batches. But a worker that is deep in a search cannot send a batch that is only
// begun, so the loop comes for whatever is there: when the mailbox is full or closed, and else every so often.
type mailbox struct {
	ctx             context.Context  // the worker's
	urgent, emptied chan struct{}    // wake the loop, and the worker
	spares          chan *boardBatch // emptied batches, which all the mailboxes share, to spare the collector
	isLent          bool             // the boards that are put in

	mu      sync.Mutex
	waiting *boardBatch // or nil
	closed  bool
}

type boardBatch struct {
	boards  []Board
	columns []int // room for the copies of lent boards, end to end
}

const (
	mailboxSize = 1 << 15          // boards; a smaller one makes pieces too small to be worth handing over
	longestWait = time.Millisecond // of a board for the loop, if that is free
)

func newMailbox(ctx context.Context, spares chan *boardBatch, isLent bool) *mailbox {
	urgent, emptied := make(chan struct{}, 1), make(chan struct{}, 1)
	return &mailbox{ctx: ctx, urgent: urgent, emptied: emptied, spares: spares, isLent: isLent}
}

// put adds a board, and waits while the mailbox is full. It reports whether the worker should go on.
func (m *mailbox) put(b Board) bool {
	m.mu.Lock()
	if m.waiting == nil {
		select {
		case m.waiting = <-m.spares:
		default:
			m.waiting = new(boardBatch)
		}
	}
	batch := m.waiting
	if m.isLent {
		start := len(batch.columns)
		batch.columns = append(batch.columns, b...)
		b = slices.Clip(batch.columns[start:])
	}
	batch.boards = append(batch.boards, b)
	isFull := len(batch.boards) >= mailboxSize
	m.mu.Unlock()
	if !isFull {
		return m.ctx.Err() == nil
	}
	wake(m.urgent)
	select {
	case <-m.emptied:
		return true
	case <-m.ctx.Done():
		return false
	}
}

func (m *mailbox) close() {
	m.mu.Lock()
	m.closed = true
	m.mu.Unlock()
	wake(m.urgent)
}

// boards yields all that is put in the mailbox, until it is closed.
func (m *mailbox) boards(yield func(Board) bool) {
	for {
		batch, isLast := m.take()
		if batch != nil {
			for _, b := range batch.boards {
				if !yield(b) {
					return
				}
			}
			m.recycle(batch)
		}
		if isLast {
			return
		}
		select {
		case <-m.urgent:
		case <-time.After(longestWait):
		}
	}
}

func (m *mailbox) take() (batch *boardBatch, isLast bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	batch, m.waiting = m.waiting, nil
	if batch != nil && len(batch.boards) >= mailboxSize {
		wake(m.emptied)
	}
	return batch, m.closed
}

func (m *mailbox) recycle(batch *boardBatch) {
	clear(batch.boards) // or it would keep the loop's boards in memory
	batch.boards, batch.columns = batch.boards[:0], batch.columns[:0]
	select {
	case m.spares <- batch:
	default:
	}
}

// wake leaves a signal, unless one is there already.
func wake(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}
