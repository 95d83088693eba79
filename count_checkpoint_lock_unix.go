//go:build unix && !aix

package nqueens

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// tryLock takes the file until unlock, or until the process dies. It reports false if another has it.
func tryLock(file *os.File) (bool, error) {
	return flockOutcome(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB))
}

// flockOutcome tells a lock that is held from one that failed. Linux's SMB client reports a held one as EACCES.
func flockOutcome(err error) (bool, error) {
	if errors.Is(err, unix.EWOULDBLOCK) || errors.Is(err, unix.EACCES) {
		return false, nil
	}
	return err == nil, os.NewSyscallError("flock", err)
}

// unlock ignores a failure, as the lock also goes soon after the file is closed.
func unlock(file *os.File) { _ = unix.Flock(int(file.Fd()), unix.LOCK_UN) }
