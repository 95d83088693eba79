package nqueens

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func partFiles(t *testing.T, p Problem, parts int) (paths []string) {
	for part := range parts {
		paths = append(paths, tempFile(t))
		if err := (Counter{Checkpoint: paths[part]}).CountPart(t.Context(), p, part, parts); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func TestPartsAddUp(t *testing.T) {
	for _, p := range []Problem{{N: 0}, {N: 3}, {N: 5}, nauck, {N: 11}, {N: 12}} {
		for _, parts := range []int{1, 2, 7} {
			paths := partFiles(t, p, parts)
			want := len(solveAll(t, Bits{}, p))
			if got, err := Merge(t.Context(), append(paths, paths[0])...); err != nil || got.Int64() != int64(want) {
				t.Errorf("%+v in %d parts: got %v, %v; want %d", p, parts, got, err, want)
			}
		}
	}
}

// madeUpFile has the given sums for the first units of a problem, and 0 for the rest.
func madeUpFile(t *testing.T, p Problem, sums ...string) string {
	h := header{p.allowedSquares(), share{0, 1}}
	contents := h.encode()
	for unit, sum := range append(sums, slices.Repeat([]string{"0"}, newPlan(h.allowed).units-len(sums))...) {
		contents = appendLine(contents, h.seal(), strconv.Itoa(unit)+" "+sum)
	}
	return writeFile(t, tempFile(t), contents)
}

func TestMergeIsExactPast64Bits(t *testing.T) {
	fewUnits := blockedWhere(30, func(_, row, col int) bool { return row < 24 && (row+col)%2 == row/2%2 })
	got, err := Merge(t.Context(), madeUpFile(t, fewUnits, "60000000000000000003", "30000000000000000003"))
	if err != nil || got.String() != "30000000000000000002" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestMergeNamesWhatIsWrong(t *testing.T) {
	paths := partFiles(t, Problem{N: 12}, 6)
	second := readFile(t, paths[1])
	torn := writeFile(t, tempFile(t), second[:len(second)-1])
	whole := readFile(t, partFiles(t, Problem{N: 12}, 1)[0])
	for cause, paths := range map[string][]string{
		"unfinished: 0; part 0 is the":  {writeFile(t, tempFile(t), whole[:len(whole)-1])},
		"no checkpoint file":            nil,
		"missing: 0,2-4; unfinished: 1": {torn, paths[5]},
		"done; unfinished: 1":           slices.Concat(paths[:1], paths[2:], []string{torn}),
		"n = 11, not 12":                {paths[0], partFiles(t, Problem{N: 11}, 6)[1]},
		"one of 2 parts, not 6":         {paths[0], partFiles(t, Problem{N: 12}, 2)[1]},
		"disagrees":                     {madeUpFile(t, nauck, "3"), madeUpFile(t, nauck, "6")},
		"the sum 4, which it cannot":    {madeUpFile(t, nauck, "4")},
		"no multiple of 3":              {madeUpFile(t, Problem{N: 8}, "4")},
		"the total is 0":                {madeUpFile(t, Problem{N: 8})},
		"more than 8!":                  {madeUpFile(t, Problem{N: 8}, "120972")},
	} {
		total, err := Merge(t.Context(), paths...)
		if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, %v; want an error with %q", total, err, cause)
		}
		if errors.Is(err, ErrUnfinished) != strings.Contains(cause, "unfinished") {
			t.Errorf("%q is mistaken about ErrUnfinished", err)
		}
	}
	if !bytes.Equal(readFile(t, torn), second[:len(second)-1]) {
		t.Errorf("Merge changed a file")
	}
	if _, err := Merge(t.Context(), tempFile(t)); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
}

// tamper adds to the sum of a unit and mends its checksum, as a bad memory chip would have written it.
func tamper(t *testing.T, path string, unit int, change string) {
	reader := newCheckpointReader(bytes.NewReader(readFile(t, path)))
	h, err := reader.header()
	contents := h.encode()
	for err == nil {
		var r record
		r, err = reader.record()
		if err == nil {
			if added, _ := new(big.Int).SetString(change, 10); r.unit == unit {
				r.sum.Add(r.sum, added)
			}
			contents = appendLine(contents, h.seal(), r.String())
		}
	}
	writeFile(t, path, contents)
}

func TestFreeChecksCatchWrongSums(t *testing.T) {
	for _, n := range []int{4, 5, 11, 12} {
		whole := finishedFile(t, n)
		for _, change := range []string{"1", "2", "3", "6", "18", "3000000000000", "3" + strings.Repeat("0", 30)} {
			path := writeFile(t, tempFile(t), whole)
			tamper(t, path, 0, change)
			if total, err := Merge(t.Context(), path); !errors.Is(err, ErrInvalid) {
				t.Errorf("n = %d, with %s added: got %v, %v", n, change, total, err)
			}
			wantRefusal(t, path, Problem{N: n}, "unit")
		}
	}
}

func TestNoTrueSumIsImpossible(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := newPlan(problems(0, 11).Draw(t, "problem").allowedSquares())
		isPossible := possibleSums(p)
		err := job{p, 1, newLedger(p, 1).unitsOf(share{0, 1}), func(records []record) error {
			if i := slices.IndexFunc(records, func(r record) bool { return !isPossible(r.sum) }); i >= 0 {
				return errors.New(records[i].String())
			}
			return nil
		}, ignoreProgress}.run(context.Background())
		if err != nil {
			t.Fatalf("the record %v is taken for impossible", err)
		}
	})
	tooWide := new(big.Int).Lsh(big.NewInt(6), uint(8*len(ledgerEntry{}.sum)-3))
	if possibleSums(&plan{n: MaxCount})(tooWide) {
		t.Errorf("a possible sum may not fit an entry")
	}
}

func TestAuditPassesTrueFiles(t *testing.T) {
	for _, p := range []Problem{{N: 0}, {N: 1}, {N: 2}, {N: 4}, {N: 5}, {N: 6}, nauck, {N: 11}, {N: 12}} {
		paths, want := partFiles(t, p, 2), len(solveAll(t, Bits{}, p))
		for _, units := range []int{0, 3, math.MaxInt} {
			var shares []float64
			auditor := Counter{Progress: recordShares(&shares)}
			if got, err := auditor.Audit(t.Context(), units, paths...); err != nil || got.Int64() != int64(want) {
				t.Errorf("%+v, %d units: got %v, %v; want %d", p, units, got, err, want)
			}
			if !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
				t.Errorf("%+v, %d units: progress went %v", p, units, shares)
			}
		}
	}
}

func TestAuditsProgressSpansBothChecks(t *testing.T) {
	var shares []float64
	auditor := Counter{Workers: 1, Progress: recordShares(&shares)}
	if _, err := auditor.Audit(t.Context(), 9, partFiles(t, Problem{N: 12}, 1)...); err != nil {
		t.Fatal(err)
	}
	// Nine units are counted again, and the symmetric solutions are reckoned as three.
	handOver := slices.Index(shares, 0.75)
	if handOver < 1 || shares[len(shares)-2] <= 0.75 || shares[len(shares)-2] >= 1 {
		t.Errorf("the progress went %v", shares)
	}
}

func TestAuditNamesEachWrongUnit(t *testing.T) {
	for _, p := range []Problem{{N: 12}, {N: 11, Queens: []Square{{0, 2}}}} {
		paths := partFiles(t, p, 2)
		changes := map[int]string{4: "24", 7: "48", 9: "1"} // only the last is seen without a recount
		for unit, change := range changes {
			tamper(t, paths[unit%2], unit, change)
		}
		total, err := Counter{}.Audit(t.Context(), 1000, paths...)
		if !errors.Is(err, ErrInvalid) || strings.Count(err.Error(), "\n") != len(changes)-1 {
			t.Fatalf("got %v, %v", total, err)
		}
		for unit := range changes {
			naming := regexp.MustCompile(regexp.QuoteMeta(paths[unit%2]) + fmt.Sprintf(".* unit %d ", unit))
			if !naming.MatchString(err.Error()) {
				t.Errorf("unit %d and its file are not named in:\n%v", unit, err)
			}
		}
	}
}

func TestAuditChecksTheTotalModulo8(t *testing.T) {
	path := writeFile(t, tempFile(t), finishedFile(t, 12))
	tamper(t, path, 3, "12")
	total, err := (Counter{}).Audit(t.Context(), 0, path)
	if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), "modulo 8") {
		t.Errorf("Audit: got %v, %v", total, err)
	}
	if total, err := (Counter{Checkpoint: path}).CountFundamental(t.Context(), 12); !errors.Is(err, ErrInvalid) {
		t.Errorf("CountFundamental: got %v, %v", total, err)
	}
}

func TestAuditSamplesEvenly(t *testing.T) {
	book, hits := newLedger(&plan{units: 10}, 1), make([]int, 10)
	for range 2000 {
		units := book.sample(3)
		if len(slices.Compact(units)) != 3 || !slices.IsSorted(units) {
			t.Fatalf("got %v", units)
		}
		for _, unit := range units {
			hits[unit]++
		}
	}
	if slices.Min(hits) < 400 || slices.Max(hits) > 800 { // ten standard errors from 600
		t.Errorf("the units were chosen %v times", hits)
	}
}

func TestAuditRefusals(t *testing.T) {
	paths := partFiles(t, Problem{N: 10}, 2)
	failure := func(_ *big.Int, err error) error { return err }
	for name, test := range map[string]struct{ got, want error }{
		"negative units":   {failure(Counter{}.Audit(t.Context(), -1, paths...)), ErrInvalid},
		"negative workers": {failure(Counter{Workers: -1}.Audit(t.Context(), 1, paths...)), ErrInvalid},
		"no file":          {failure(Counter{}.Audit(t.Context(), 1)), ErrInvalid},
		"a missing part":   {failure(Counter{}.Audit(t.Context(), 1, paths[0])), ErrUnfinished},
		"cancelled":        {failure(Counter{}.Audit(cancelledAfter(5), 1, paths...)), context.Canceled},
	} {
		if !errors.Is(test.got, test.want) {
			t.Errorf("%s: got %v, want %v", name, test.got, test.want)
		}
	}
}

func TestCountFundamental(t *testing.T) {
	for n, want := range publishedFundamental[:15] {
		if got, err := (Counter{}).CountFundamental(t.Context(), n); err != nil || got.Int64() != int64(want) {
			t.Errorf("n = %d: got %v, %v; want %d", n, got, err, want)
		}
	}
	if _, err := (Counter{}).CountFundamental(t.Context(), MaxCount+1); !errors.Is(err, ErrTooLarge) {
		t.Errorf("n = 31: got %v, want ErrTooLarge", err)
	}
}

func TestCountSymmetric(t *testing.T) {
	// OEIS A032522 and A033148, from n = 2.
	byHalf := []uint64{0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184, 144620}
	byQuarter := []uint64{
		0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328, 3264, 0, 0, 32896, 43776, 0,
	}
	for i, want := range byHalf {
		if got, err := countHalfTurned(t.Context(), i+2, 2, ignoreProgress); got != want || err != nil {
			t.Errorf("n = %d, a half turn: got %d, %v; want %d", i+2, got, err, want)
		}
	}
	for i, want := range byQuarter {
		if got := countQuarterTurned(i + 2); got != want {
			t.Errorf("n = %d, a quarter turn: got %d, want %d", i+2, got, want)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := countHalfTurned(ctx, MaxCount, 2, ignoreProgress); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
}

// openRows keeps all but the first few queens of a solution, and returns the count by plain backtracking too.
func openRows(t *testing.T, n, open int, blocked ...Square) (p Problem, want int64) {
	b := randomSolution(t, n, 1)
	p = Problem{N: n, Blocked: blocked}
	for row := open; row < n; row++ {
		p.Queens = append(p.Queens, Square{row, b[row]})
	}
	var fill func(queens []Square)
	fill = func(queens []Square) {
		row := len(queens) - len(p.Queens)
		want += int64(oneIf(row == open))
		for _, col := range b[:open*oneIf(row < open)] {
			attacks := func(q Square) bool { return q.Col == col || q.Col-q.Row == col-row || q.Col+q.Row == col+row }
			if !slices.ContainsFunc(queens, attacks) && !slices.Contains(blocked, Square{row, col}) {
				fill(append(queens, Square{row, col}))
			}
		}
	}
	fill(p.Queens)
	return p, want
}

func TestCountPuzzlesPastMaxCount(t *testing.T) {
	for _, n := range []int{MaxCount + 1, 40, 65, MaxPropagate} {
		p, want := openRows(t, n, 12, Square{n - 1, randomSolution(t, n, 1)[0]})
		if got, err := (Counter{}).Count(t.Context(), p); err != nil || got.Int64() != want || want == 0 {
			t.Errorf("n = %d: got %v, %v; want %d", n, got, err, want)
		}
	}
}

func TestWorkersShareAWidePuzzleWithManySolutions(t *testing.T) {
	p, b := Problem{N: 31}, randomSolution(t, 31, 1)
	for row, col := range b {
		if row >= 16 {
			p.Queens = append(p.Queens, Square{row, col})
		} else if col != row {
			p.Blocked = append(p.Blocked, Square{row, row})
		}
	}
	want, reports := len(solveAll(t, Bits{}, p)), 0
	got, err := Counter{Workers: 3, Progress: func(uint64, uint64) { reports++ }}.Count(t.Context(), p)
	if err != nil || got.Int64() != int64(want) || reports < 3 {
		t.Errorf("got %v, %v after %d reports; want %d", got, err, reports, want)
	}

	endless := partlyGiven(t, 40, 28)
	shared, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, ctx := range []context.Context{cancelledAfter(0), cancelledAfter(3), shared} {
		counter := Counter{Progress: func(uint64, uint64) { cancel() }}
		if _, err := counter.Count(ctx, endless); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want context.Canceled", err)
		}
	}
}

func TestRefusedSizesSayWhatToDo(t *testing.T) {
	puzzle := func(n int) Problem { return Problem{N: n, Queens: []Square{{0, 0}}} }
	failure := func(_ *big.Int, err error) error { return err }
	_, pastUint64 := Count(t.Context(), 29)
	saving := Counter{Checkpoint: filepath.Join(t.TempDir(), "unused")}
	for cause, err := range map[string]error{
		"limit is 28; Counter.Estimate":             pastUint64,
		"limit is 30; Counter.Estimate":             failure(Counter{}.Count(t.Context(), Problem{N: 31})),
		"limit is 1000; Counter.Estimate":           failure(Counter{}.Count(t.Context(), puzzle(1001))),
		"40, and the limit is 30 with a checkpoint": failure(saving.Count(t.Context(), puzzle(40))),
		"41, and the limit is 30 with a checkpoint": saving.CountPart(t.Context(), puzzle(41), 0, 2),
	} {
		if !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	_, err := (Counter{}).Count(t.Context(), Problem{N: MaxEstimate + 1})
	if strings.Contains(err.Error(), "Estimate") {
		t.Errorf("the advice cannot be followed: %v", err)
	}
	if _, err := os.Stat(saving.Checkpoint); err == nil {
		t.Errorf("a refused count made a file")
	}
}

// With its top left quarter blocked, a board has no solution, and no search would ever find that out.
func TestImpossibleBoardsCountAtOnce(t *testing.T) {
	quarter := func(n int) Problem { return blockedWhere(n, patterns["quarter"]) }
	for _, n := range []int{30, 100} {
		if got, err := (Counter{}).Count(cancelledAfter(2000), quarter(n)); err != nil || got.Sign() != 0 {
			t.Errorf("n = %d: got %v, %v", n, got, err)
		}
	}
	paths := partFiles(t, quarter(22), 2)
	if got, err := (Counter{}).Audit(t.Context(), math.MaxInt, paths...); err != nil || got.Sign() != 0 {
		t.Errorf("in parts: got %v, %v", got, err)
	}
}
