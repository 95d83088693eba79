package nqueens

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// hasLocks says whether checkpoints work on this system.
var hasLocks = !slices.Contains([]string{"aix", "js", "plan9", "wasip1"}, runtime.GOOS)

// tempFile names a checkpoint file, or skips the test where there can be none.
func tempFile(t *testing.T) string {
	if !hasLocks {
		t.Skip("no file locks on", runtime.GOOS)
	}
	return filepath.Join(t.TempDir(), "count.ckpt")
}

func TestNoFileIsLeftWhereThereAreNoLocks(t *testing.T) {
	if hasLocks {
		t.Skip("there are file locks on", runtime.GOOS)
	}
	dir := t.TempDir()
	_, err := Counter{Checkpoint: filepath.Join(dir, "count.ckpt")}.Count(t.Context(), Problem{N: 8})
	if !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v, want errors.ErrUnsupported", err)
	}
	if files, err := os.ReadDir(dir); len(files) > 0 || err != nil {
		t.Errorf("the count left %v, %v", files, err)
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	contents, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func writeFile(t *testing.T, path string, contents []byte) string {
	t.Helper()
	if err := os.WriteFile(path, contents, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantCount(t *testing.T, path string, p Problem, want uint64) {
	t.Helper()
	if got, err := (Counter{Checkpoint: path}).Count(t.Context(), p); err != nil || got.Uint64() != want {
		t.Fatalf("got %v, %v; want %d", got, err, want)
	}
}

// finishedFile returns the contents of the checkpoint of a whole count.
func finishedFile(t *testing.T, n int) []byte {
	path := tempFile(t)
	wantCount(t, path, Problem{N: n}, publishedCounts[n])
	return readFile(t, path)
}

func sortedLines(contents []byte) []string {
	return slices.Sorted(strings.Lines(string(contents)))
}

func TestResumeAfterEachCancellation(t *testing.T) {
	path := tempFile(t)
	var reached uint64
	for run := 1; ; run++ {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		total, err := Counter{Workers: 1 + run%3, Checkpoint: path, Progress: func(done, _ uint64) {
			calls++
			if calls == 1 && done != reached {
				t.Errorf("run %d began at %d, and the last ended at %d", run, done, reached)
			}
			reached = done
			if calls == 3 {
				cancel()
			}
		}}.Count(ctx, Problem{N: 14})
		cancel()
		if err == nil && total.Uint64() == publishedCounts[14] && run > 3 {
			return
		}
		if !errors.Is(err, context.Canceled) || run > 1000 {
			t.Fatalf("run %d: got %v, %v", run, total, err)
		}
	}
}

func TestCheckpointsOfSmallBoards(t *testing.T) {
	for n := range 7 {
		path := tempFile(t)
		wantCount(t, path, Problem{N: n}, publishedCounts[n])
		wantCount(t, path, Problem{N: n}, publishedCounts[n])
		if files, err := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
			t.Errorf("n = %d left %v, %v", n, files, err)
		}
	}
}

// wantRefusal checks that a count fails for a cause, and leaves its file alone.
func wantRefusal(t *testing.T, path string, p Problem, cause string) {
	t.Helper()
	before := readFile(t, path)
	total, err := Counter{Checkpoint: path}.Count(t.Context(), p)
	if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), path) {
		t.Fatalf("got %v, %v; want an error with %q for:\n%s", total, err, cause, before)
	}
	if !bytes.Equal(before, readFile(t, path)) {
		t.Fatalf("the file changed from:\n%s", before)
	}
}

func TestTruncateAtEveryByte(t *testing.T) {
	whole, path := finishedFile(t, 8), tempFile(t)
	headerSize := len(header{Problem{N: 8}.allowedSquares(), share{0, 1}}.encode())
	for size := range whole {
		writeFile(t, path, whole[:size])
		if size < headerSize {
			wantRefusal(t, path, Problem{N: 8}, "")
			continue
		}
		wantCount(t, path, Problem{N: 8}, 92)
		if diff := cmp.Diff(sortedLines(whole), sortedLines(readFile(t, path))); diff != "" {
			t.Fatalf("resumed from %d bytes (-want +got):\n%s", size, diff)
		}
	}
}

func TestFlipEveryBit(t *testing.T) {
	whole, path := finishedFile(t, 8), tempFile(t)
	for bit := range 8 * len(whole) {
		flipped := slices.Clone(whole)
		flipped[bit/8] ^= 1 << (bit % 8)
		writeFile(t, path, flipped)
		if bit/8 < len(whole)-1 {
			wantRefusal(t, path, Problem{N: 8}, "")
		} else {
			wantCount(t, path, Problem{N: 8}, 92) // with no newline, the last record is torn
		}
	}
}

func TestTornTailIsCutOff(t *testing.T) {
	whole := finishedFile(t, 8)
	path := writeFile(t, tempFile(t), append(slices.Clone(whole), make([]byte, 10_000)...))
	wantCount(t, path, Problem{N: 8}, 92)
	if !bytes.Equal(whole, readFile(t, path)) {
		t.Errorf("the zeros that a power cut can leave are still there")
	}
}

func TestForeignFilesAreRefused(t *testing.T) {
	eight, h := finishedFile(t, 8), header{Problem{N: 8}.allowedSquares(), share{0, 1}}
	with := func(text string) []byte { return appendLine(slices.Clone(eight), h.seal(), text) }
	for cause, contents := range map[string][]byte{
		"n = 9, not 8":           finishedFile(t, 9),
		"blocked squares differ": header{nauck.allowedSquares(), h.share}.encode(),
		"part 1/2, not 0/1":      header{h.allowed, share{1, 2}}.encode(),
		"not a checkpoint":       []byte("my thesis, and the only copy"),
		"it is empty":            {},
		`version "2"`:            []byte("nqueens checkpoint 2\n"),
		"no header":              appendLine([]byte("nqueens checkpoint 1\n"), 0, "n 8 part 0/1 allowed ff"),
		"checksum is wrong":      append(h.encode(), sortedLines(finishedFile(t, 9))[0]...),
		"no record":              with("1 -3"),
		"no unit 999":            with("999 3"),
		"disagrees":              with("0 12345"),
		"longer than any record": with("0 " + strings.Repeat("0", 5000)),
	} {
		wantRefusal(t, writeFile(t, tempFile(t), contents), Problem{N: 8}, cause)
	}
}

func TestSecondCountOnAFileIsRefused(t *testing.T) {
	path := tempFile(t)
	first := Counter{Checkpoint: path, Progress: func(uint64, uint64) {
		if _, err := (Counter{Checkpoint: path}).Count(t.Context(), Problem{N: 8}); !errors.Is(err, ErrInUse) {
			t.Errorf("got %v, want ErrInUse", err)
		}
	}}
	if total, err := first.Count(t.Context(), Problem{N: 8}); err != nil || total.Cmp(big.NewInt(92)) != 0 {
		t.Errorf("the first count got %v, %v", total, err)
	}
}

func TestLockGoesHoweverProgressEnds(t *testing.T) {
	for _, end := range []func(){runtime.Goexit, func() { panic("in Progress") }} {
		path, ended := tempFile(t), make(chan struct{})
		go func() {
			defer func() { _ = recover(); close(ended) }()
			_, _ = Counter{Checkpoint: path, Progress: func(uint64, uint64) { end() }}.Count(t.Context(), Problem{N: 8})
		}()
		<-ended
		wantCount(t, path, Problem{N: 8}, 92)
	}
}

// Unlocking the first count's file stands for locks that do not reach from one machine to another.
func TestTwoWritersOnlyRepeatWork(t *testing.T) {
	path, p := tempFile(t), newPlan(Problem{N: 12}.allowedSquares())
	h, rivalled := header{p.allowed, share{0, 1}}, false
	first, err := openCheckpoint(t.Context(), path, h, newLedger(p, 1))
	if err != nil {
		t.Fatal(err)
	}
	unlock(first.file)
	err = job{p, 1, newLedger(p, 1).unitsOf(h.share), first.append, func(done, total uint64) {
		if done > total/3 && !rivalled {
			rivalled = true
			wantCount(t, path, Problem{N: 12}, 14200)
		}
	}}.run(t.Context())
	if err := errors.Join(err, first.close()); err != nil {
		t.Fatal(err)
	}
	total, err := Merge(t.Context(), path)
	if err != nil || total.Int64() != 14200 || len(sortedLines(readFile(t, path))) <= 2+p.units {
		t.Errorf("got %v, %v from:\n%s", total, err, readFile(t, path))
	}
}

// On NFS two counts can both take the same offset for the end of the file.
func TestOverlappingWritesNeverChangeTheTotal(t *testing.T) {
	lines := bytes.SplitAfter(finishedFile(t, 8), []byte("\n"))
	start, records := slices.Concat(lines[:2]...), lines[2:len(lines)-1]
	for _, first := range records {
		for _, second := range records {
			overlap := slices.Concat(start, second, first[min(len(second), len(first)):], records[0])
			total, err := Counter{Checkpoint: writeFile(t, tempFile(t), overlap)}.Count(t.Context(), Problem{N: 8})
			if isDamaged := len(second) < len(first); isDamaged != errors.Is(err, ErrInvalid) {
				t.Fatalf("%q over %q: got %v", second, first, err)
			} else if !isDamaged && (err != nil || total.Uint64() != publishedCounts[8]) {
				t.Fatalf("%q over %q: got %v, %v", second, first, total, err)
			}
		}
	}
}

func TestALoneRecordIsSynced(t *testing.T) {
	synced, full := make(chan struct{}, 1), errors.New("disk full")
	s := startSyncer(t.Context(), func() error { synced <- struct{}{}; return full })
	if err := s.request(); err != nil {
		t.Fatal(err)
	}
	select {
	case <-synced:
	case <-time.After(time.Minute):
		t.Fatal("no sync came without another write")
	}
	<-s.stopped
	if s.request() != full || s.stop() != full {
		t.Errorf("a failed sync went unreported")
	}

	syncs := 0
	if err := startSyncer(t.Context(), func() error { syncs++; return nil }).stop(); err != nil || syncs != 1 {
		t.Errorf("stopping made %d syncs, and %v", syncs, err)
	}
}

func openFresh(t *testing.T) *checkpoint {
	p := newPlan(Problem{N: 8}.allowedSquares())
	c, err := openCheckpoint(t.Context(), tempFile(t), header{p.allowed, share{0, 1}}, newLedger(p, 1))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func isFailedSync(err error) bool {
	var failure *fs.PathError
	return errors.As(err, &failure) && failure.Op == "sync"
}

// A sync that works leaves no trace, so this one is made to fail.
func TestClosingSyncsTheFileItself(t *testing.T) {
	c := openFresh(t)
	if err := release(c.file); err != nil {
		t.Fatal(err)
	}
	if err := c.close(); !isFailedSync(err) {
		t.Errorf("got %v, want the error of syncing a closed file", err)
	}
}

func TestANewFileIsSyncedBeforeItAppears(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs a file that refuses a sync")
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = reader.Close() }()
	if err := finishDraft(writer, []byte("header")); !isFailedSync(err) {
		t.Errorf("got %v, want the error of syncing a pipe", err)
	}
}

func TestEachWriteAsksForASync(t *testing.T) {
	c := openFresh(t)
	running := c.syncer
	c.syncer = &syncer{due: make(chan struct{}, 1)}
	err := c.append([]record{{0, new(big.Int)}})
	if err != nil || len(c.syncer.due) != 1 {
		t.Errorf("got %v, and %d requests", err, len(c.syncer.due))
	}
	c.syncer = running
	if err := c.close(); err != nil {
		t.Error(err)
	}
}

func TestFilesSavedByAnEditorResume(t *testing.T) {
	whole := finishedFile(t, 8)
	edited := "\ufeff" + strings.ReplaceAll(string(whole), "\n", "\r\n")
	for _, size := range []int{len(edited), len(edited) - 1, len(edited) - 40} {
		path := writeFile(t, tempFile(t), []byte(edited[:size]))
		wantCount(t, path, Problem{N: 8}, 92)
		if total, err := Merge(t.Context(), path); err != nil || total.Int64() != 92 {
			t.Errorf("got %v, %v from %q", total, err, readFile(t, path))
		}
	}
}

func TestDanglingLinkIsNamed(t *testing.T) {
	link, target := tempFile(t), tempFile(t)
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	_, countErr := Counter{Checkpoint: link}.Count(t.Context(), Problem{N: 8})
	_, mergeErr := Merge(t.Context(), link)
	for _, err := range []error{countErr, mergeErr} {
		if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "symbolic link to "+target) {
			t.Errorf("got %v", err)
		}
	}
}

type endlessZeros struct{}

func (endlessZeros) Read(p []byte) (int, error) { clear(p); return len(p), nil }

func TestEndlessLinesAreRefused(t *testing.T) {
	for _, start := range [][]byte{finishedFile(t, 6), []byte(checkpointMagic), []byte(checkpointMagic + "1\n")} {
		reader := newCheckpointReader(io.MultiReader(bytes.NewReader(start), endlessZeros{}))
		_, err := reader.header()
		for err == nil {
			_, err = reader.record()
		}
		if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), "longer than any record") {
			t.Errorf("after %q: got %v", start, err)
		}
	}
}

// These files must never be written again: they stand for those that users keep.
func TestVersion1FilesResume(t *testing.T) {
	for name, p := range map[string]Problem{
		"version1-even.ckpt":   {N: 16},
		"version1-odd.ckpt":    {N: 15},
		"version1-puzzle.ckpt": {N: 12, Queens: []Square{{2, 5}}, Blocked: []Square{{0, 0}, {7, 3}, {11, 8}}},
	} {
		stored, fresh := readFile(t, filepath.Join("testdata", name)), tempFile(t)
		want := publishedCounts[p.N]
		if p.Queens != nil {
			want = uint64(len(solveAll(t, Bits{}, p)))
		}
		wantCount(t, fresh, p, want)
		if diff := cmp.Diff(sortedLines(stored), sortedLines(readFile(t, fresh))); diff != "" {
			t.Errorf("%s (-stored +fresh):\n%s", name, diff)
		}
		wantCount(t, writeFile(t, tempFile(t), stored[:len(stored)/2]), p, want)
	}
}
