package nqueens

import (
	"context"
	"math/big"
)

var Tlen, Tgroups, Ttable, Tbatch = 16, 2048, 1 << 17, 16
var Stats [16][2]uint64

// A tile's size is tuning only: no sum depends on it.
const (
	tileEntries = 1 << 20 // placements on either side of a join, give or take one column set
)

// A tiler counts splits a tile at a time. A tile is all the splits of some sets of each
// of the four kinds; its counters are laid out by even columns, even rows, odd rows, odd columns.
type tiler struct {
	dark, light join
}

func newTiler(p *plan) *tiler {
	k := new(kernel)
	return &tiler{
		dark:  join{probed: newQuarter(p, 0, 0), indexed: newQuarter(p, 1, 1), kernel: k},
		light: join{probed: newQuarter(p, 1, 0), indexed: newQuarter(p, 0, 1), kernel: k},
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
		tile := s
		width := evenShare(len(oddCols), Tgroups/len(s.oddRows))
		taken, err := t.index(ctx, s, oddCols[:width])
		if err != nil {
			return nil, err
		}
		tile.oddCols, oddCols = oddCols[:taken], oddCols[taken:]
		for evenCols := s.evenCols; len(evenCols) > 0; {
			if taken, err = t.probe(ctx, s, evenCols, width); err != nil {
				return nil, err
			}
			tile.evenCols, evenCols = evenCols[:taken], evenCols[taken:]
			t.addProducts(sums, tile, width)
		}
	}
	return sums, nil
}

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
	for ; taken < width && len(t.dark.entries)+len(t.light.entries) < tileEntries; taken++ {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		columns := oddCols[taken]
		t.dark.addEntries(columns, 0, taken, width)
		t.light.addEntries(columns, s.firstWeighed(columns), taken, len(s.oddRows)*width)
	}
	if err := t.dark.index(ctx); err != nil {
		return 0, err
	}
	return taken, t.light.index(ctx)
}

// probe fills both colours' counters for as many of the even-column sets as fit, and returns that number.
func (t *tiler) probe(ctx context.Context, s strip, evenCols []lineSet, width int) (taken int, err error) {
	layer := len(s.evenRows) * len(s.oddRows) * width
	most := min(len(evenCols), max(1, Ttable/layer))
	for ; taken < most && len(t.dark.probes)+len(t.light.probes) < tileEntries; taken++ {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		columns := evenCols[taken]
		t.dark.addProbes(columns, s.firstWeighed(columns), taken*layer, len(s.oddRows)*width)
		t.light.addProbes(columns, 0, taken*layer, width)
	}
	t.dark.counters.reset(taken * layer)
	if err := t.dark.run(ctx); err != nil {
		return 0, err
	}
	t.light.counters.reset(taken * layer)
	return taken, t.light.run(ctx)
}

// addProducts adds weight × dark × light for each split of the tile to the sum of its odd-row set.
func (t *tiler) addProducts(sums []big.Int, tile strip, width int) {
	dark, light := t.dark.counters.low, t.light.counters.low
	var subtotals [256]uint64 // a tile has under 2²⁰ splits, each with a weighted product under 2³⁵
	for e, evenRows := range tile.evenRows {
		// Along a run of counters the weight changes only where the odd columns tie with the even rows.
		below, tied := len(keysBelow(tile.oddCols, evenRows.key)), len(keysBelow(tile.oddCols, evenRows.key+1))
		for c, evenCols := range tile.evenCols {
			for o, oddRows := range tile.oddRows {
				at := ((c*len(tile.evenRows)+e)*len(tile.oddRows) + o) * width
				if w := weight(evenRows, oddRows, evenCols, lineSet{key: noKey}); w != 0 {
					subtotals[o] += w * dot(dark[at:at+below], light[at:])
				}
				if tied > below {
					subtotals[o] += weight(evenRows, oddRows, evenCols, evenRows) * dotPortable(dark[at+below:at+tied], light[at+below:])
				}
			}
		}
	}
	var term big.Int
	for o := range sums {
		sums[o].Add(&sums[o], term.SetUint64(subtotals[o]))
	}
	t.dark.counters.carriedProducts(&t.light.counters, func(at int, extra *big.Int) {
		run := at / width
		o, e, c := run%len(sums), run/len(sums)%len(tile.evenRows), run/len(sums)/len(tile.evenRows)
		term.SetUint64(weight(tile.evenRows[e], tile.oddRows[o], tile.evenCols[c], tile.oddCols[at%width]))
		sums[o].Add(&sums[o], term.Mul(&term, extra))
	})
}
