package nqueens

import (
	"cmp"
	"context"
	"math/big"
	"slices"
)

// A tiler counts splits a tile at a time. A tile is all the splits of some sets of each of the
// four kinds. A colour's counters lie by even columns, probed rows, indexed rows, then odd columns.
type tiler struct {
	dark, light join

	// A tile's size is tuning only: no sum depends on it. With more entries the tree forks
	// deeper, which only large boards gain by; they are most of a worker's memory.
	maxEntries  int // give or take one column set's
	maxGroups   int // odd-row sets × odd-column sets
	maxCounters int
}

func newTiler(p *plan) *tiler {
	k := new(kernel)
	return &tiler{
		dark:        newJoin(newQuarter(p, 0, 0), newQuarter(p, 1, 1), k),
		light:       newJoin(newQuarter(p, 1, 0), newQuarter(p, 0, 1), k),
		maxEntries:  1 << min(max(p.n-2, 18), 21),
		maxGroups:   1 << min(max(p.n-9, 12), 13),
		maxCounters: 1 << 19,
	}
}

// sum returns the weighted number of solutions in s, for each of its odd-row sets.
func (t *tiler) sum(ctx context.Context, s strip) ([]big.Int, error) {
	sums := make([]big.Int, len(s.oddRows))
	t.dark.probed.wantRows(s.evenRows)
	t.dark.indexed.wantRows(s.oddRows)
	t.light.probed.wantRows(s.oddRows)
	t.light.indexed.wantRows(s.evenRows)
	for oddCols := s.oddCols; len(oddCols) > 0; {
		width := evenShare(len(oddCols), t.maxGroups/len(s.oddRows))
		taken, err := t.index(ctx, s, oddCols[:width])
		if err != nil {
			return nil, err
		}
		tile := s
		tile.oddCols, oddCols = oddCols[:taken], oddCols[taken:]
		// Fewer counters fit the cache better, but each tile reads the whole index. As many as entries is a fair mean.
		counters := min(len(t.dark.entries)+len(t.light.entries), t.maxCounters)
		for tile.evenCols = range slices.Chunk(s.evenCols, max(1, counters/s.slab(width))) {
			if err := t.probe(ctx, tile, width); err != nil {
				return nil, err
			}
			t.addProducts(sums, tile, width)
		}
	}
	return sums, nil
}

// slab returns the number of counters for each even-column set.
func (s strip) slab(width int) int { return len(s.evenRows) * len(s.oddRows) * width }

// evenShare returns the size of a piece when total is cut into equal ones of at most limit.
func evenShare(total, limit int) int {
	pieces := (total + limit - 1) / limit
	return (total + pieces - 1) / pieces
}

// firstWeighed returns the first even-row set that has any weight beside these columns.
func (s strip) firstWeighed(columns lineSet) int { return len(keysBelow(s.evenRows, columns.key)) }

// index prepares the two quarters on odd columns, for as many of the sets as fit, and returns that number.
func (t *tiler) index(ctx context.Context, s strip, oddCols []lineSet) (taken int, err error) {
	t.dark.entries, t.light.entries = t.dark.entries[:0], t.light.entries[:0]
	width := len(oddCols)
	for ; taken < width && len(t.dark.entries)+len(t.light.entries) < t.maxEntries; taken++ {
		columns := oddCols[taken]
		err := cmp.Or(
			t.dark.addEntries(ctx, columns, layout{0, taken, width}),
			t.light.addEntries(ctx, columns, layout{s.firstWeighed(columns), taken, width}),
		)
		if err != nil {
			return 0, err
		}
	}
	for _, j := range [...]*join{&t.dark, &t.light} {
		if err := j.index.build(ctx, j.entries, j.indexed.queens, j.indexed.rowSets*width); err != nil {
			return 0, err
		}
	}
	return taken, nil
}

// probe fills both colours' counters for a tile.
func (t *tiler) probe(ctx context.Context, tile strip, width int) error {
	for _, j := range [...]*join{&t.dark, &t.light} {
		j.forgetProbes() // a cancelled tile leaves some
		j.counters.reset(len(tile.evenCols) * tile.slab(width))
		for c, columns := range tile.evenCols {
			l := layout{0, c * tile.slab(width), j.indexed.rowSets * width}
			if j == &t.dark {
				l.first = tile.firstWeighed(columns)
			}
			if err := j.addProbes(ctx, columns, l); err != nil {
				return err
			}
		}
		if err := j.run(ctx); err != nil {
			return err
		}
	}
	return nil
}

// addProducts adds weight × dark × light for each split of the tile to the sum of its odd-row set.
func (t *tiler) addProducts(sums []big.Int, tile strip, width int) {
	dark, light := &t.dark.counters, &t.light.counters
	carried := len(dark.carries)+len(light.carries) > 0
	var subtotals [maxRowSets]uint64 // a tile has at most 2¹⁹ splits, each with a weighted product under 2³⁵
	var term, factor big.Int
	for e, evenRows := range tile.evenRows {
		// Along a run of counters, the weight is the same until the odd columns tie with the even rows.
		untied, end := len(keysBelow(tile.oddCols, evenRows.key)), len(keysBelow(tile.oddCols, evenRows.key+1))
		for c, evenCols := range tile.evenCols {
			for o, oddRows := range tile.oddRows {
				darkRun := ((c*len(tile.evenRows)+e)*len(tile.oddRows) + o) * width
				lightRun := ((c*len(tile.oddRows)+o)*len(tile.evenRows) + e) * width
				if carried {
					for i, oddCols := range tile.oddCols {
						term.SetUint64(weight(evenRows, oddRows, evenCols, oddCols) * dark.full(darkRun+i))
						sums[o].Add(&sums[o], term.Mul(&term, factor.SetUint64(light.full(lightRun+i))))
					}
				} else if w := weight(evenRows, oddRows, evenCols, lineSet{key: noKey}); w != 0 {
					darks, lights := dark.low[darkRun:][:end], light.low[lightRun:][:end]
					subtotals[o] += w * dot(darks[:untied], lights)
					if untied < end {
						subtotals[o] += weight(evenRows, oddRows, evenCols, evenRows) * dotPortable(darks[untied:], lights[untied:])
					}
				}
			}
		}
	}
	for o := range sums {
		sums[o].Add(&sums[o], term.SetUint64(subtotals[o]))
	}
}
