package nqueens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// syncDelay bounds what a power cut loses. A killed process loses nothing that it has written.
const syncDelay = 500 * time.Millisecond

// ErrInUse means that another count, which is still running, has locked the checkpoint file. Nothing is wrong
// with the file, so try again when that count has ended. Test for it with [errors.Is].
var ErrInUse = errors.New("another count is using the file")

// A checkpoint is a file, locked and open to take more records. A finished one may be open only to read.
type checkpoint struct {
	file   *os.File
	seal   uint32
	syncer *syncer // nil if the file is only read
}

// openCheckpoint opens or creates the file of a count, and enters its records in the ledger.
// Only if all is well does it change the file, by cutting off a torn last record.
func openCheckpoint(ctx context.Context, path string, h header, book *ledger) (_ *checkpoint, err error) {
	file, unwritable, err := openOrCreate(path, h)
	if err != nil {
		return nil, checkpointError(path, err)
	}
	defer func() {
		if err != nil {
			_ = release(file) // nothing was written
		}
	}()
	if unwritable == nil {
		if err := lock(file); err != nil {
			return nil, checkpointError(path, err)
		}
	}
	reader := newCheckpointReader(file)
	if err := resume(ctx, path, reader, h, book); err != nil {
		return nil, checkpointError(path, err)
	}
	switch {
	case book.err() != nil:
		return nil, book.err()
	case unwritable != nil && book.isFinished(h.share):
		return &checkpoint{file: file}, nil
	case unwritable != nil:
		return nil, checkpointError(path, fmt.Errorf("it is unfinished, and cannot be written: %w", unwritable))
	case reader.torn:
		if err := truncate(file, reader.whole); err != nil {
			return nil, checkpointError(path, err)
		}
	}
	return &checkpoint{file, h.seal(), startSyncer(ctx, file.Sync)}, nil
}

// truncate goes through the open file where it can, as a lock on an SMB share bars every other way in.
func truncate(file *os.File, size int64) error {
	if runtime.GOOS == "windows" { // which cannot truncate a file that is open to append
		return os.Truncate(file.Name(), size)
	}
	return file.Truncate(size)
}

// openOrCreate opens a file to append or, failing that, to read; unwritable then says why.
func openOrCreate(path string, h header) (file *os.File, unwritable, err error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if err := checkLink(path); err != nil {
			return nil, nil, err
		}
		if err := createAtomically(path, h.encode()); err != nil {
			return nil, nil, err
		}
		syncDirectory(filepath.Dir(path))
	case err == nil && !info.Mode().IsRegular():
		return nil, nil, fmt.Errorf("%w: not a regular file", ErrInvalid)
	}
	// Where a lock does not reach other machines, two counts may share the file. Appending keeps their records
	// apart, except on NFS, where they can overlap. A unit is then missing, or a line fails its checksum.
	file, unwritable = os.OpenFile(path, os.O_RDWR|os.O_APPEND, 0)
	if unwritable == nil {
		return file, nil, nil
	}
	file, err = os.Open(path)
	return file, unwritable, err
}

// createAtomically makes the file appear whole, unless another process gets there first.
func createAtomically(path string, contents []byte) error {
	name := fmt.Sprintf("%s.%08x.tmp", path, rand.Uint32())
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(name) }() // at worst, an unused header stays
	if err := finishDraft(draft, contents); err != nil {
		return err
	}
	// A link replaces no file, as a rename would; but not every file system has links.
	if err := os.Link(name, path); err == nil {
		return nil
	}
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	return os.Rename(name, path)
}

// finishDraft fills, syncs and closes a file. It tries a lock too, so that
// where files cannot be locked the count ends before it has a file to leave behind.
func finishDraft(draft *os.File, contents []byte) error {
	lockErr := lock(draft)
	_, writeErr := draft.Write(contents)
	syncErr := draft.Sync()
	closeErr := release(draft)
	return cmp.Or(lockErr, writeErr, syncErr, closeErr)
}

// syncDirectory makes a new file's name outlast a power cut. Windows and some
// network file systems cannot sync a directory, which is no reason not to count.
func syncDirectory(path string) {
	directory, err := os.Open(path)
	if err != nil {
		return
	}
	_ = directory.Sync()
	_ = directory.Close()
}

// resume enters a file's records in the ledger, if it is the file of this count.
func resume(ctx context.Context, path string, reader *checkpointReader, want header, book *ledger) error {
	got, err := reader.header()
	if err != nil {
		return err
	}
	if err := got.checkProblem(want.allowed); err != nil {
		return err
	}
	if got.share != want.share {
		return fmt.Errorf("%w: the file is for part %v, not %v", ErrInvalid, got.share, want.share)
	}
	return book.read(ctx, path, reader, got.share)
}

// append writes the records. If it fails part way, the last is torn, which openCheckpoint mends.
func (c *checkpoint) append(records []record) error {
	if len(records) == 0 {
		return nil
	}
	var lines []byte
	for _, r := range records {
		lines = appendLine(lines, c.seal, r.String())
	}
	_, err := c.file.Write(lines)
	return checkpointError(c.file.Name(), cmp.Or(err, c.syncer.request()))
}

// close syncs the file, and gives up its lock.
func (c *checkpoint) close() (err error) {
	if c.syncer != nil {
		err = c.syncer.stop()
	}
	return checkpointError(c.file.Name(), errors.Join(err, release(c.file)))
}

// lock takes a file until release, or until the process dies.
func lock(file *os.File) error {
	locked, err := tryLock(file)
	if !locked {
		return cmp.Or(err, ErrInUse)
	}
	return nil
}

// release unlocks a file, if it is locked, and closes it. Closing alone would leave
// the lock with any child process that the program is just then starting.
func release(file *os.File) error {
	unlock(file)
	return file.Close()
}

// A syncer syncs a file soon after each write, though the next write may be hours away.
type syncer struct {
	due, quit, stopped chan struct{}
	err                error // set before stopped is closed
}

// startSyncer calls sync within syncDelay of each request, with no delay once ctx has ended, and on stopping.
func startSyncer(ctx context.Context, sync func() error) *syncer {
	s := &syncer{due: make(chan struct{}, 1), quit: make(chan struct{}), stopped: make(chan struct{})}
	go func() {
		defer close(s.stopped)
		for last := false; !last && s.err == nil; {
			select {
			case <-s.due:
			case <-s.quit:
			}
			select {
			case <-time.After(syncDelay):
			case <-ctx.Done():
			case <-s.quit:
				last = true
			}
			s.err = sync()
		}
	}()
	return s
}

// request asks for a sync, and returns the error of an earlier one that failed.
func (s *syncer) request() error {
	select {
	case <-s.stopped:
		return s.err
	default:
	}
	select {
	case s.due <- struct{}{}:
	default: // one is due already
	}
	return nil
}

func (s *syncer) stop() error {
	close(s.quit)
	<-s.stopped
	return s.err
}
