//go:build unix && !aix

package nqueens

import (
	"errors"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAHeldLockIsNoFailure(t *testing.T) {
	for errno, want := range map[error]error{unix.EWOULDBLOCK: nil, unix.EACCES: nil, unix.ENOLCK: unix.ENOLCK} {
		if locked, err := flockOutcome(errno); locked || !errors.Is(err, want) {
			t.Errorf("%v: got %v and %v, want no lock and %v", errno, locked, err, want)
		}
	}
}
