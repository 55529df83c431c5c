//go:build unix

package terminal

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// ReaderHasGone reports whether w is a pipe that nobody reads any more, without writing to it.
func ReaderHasGone(w io.Writer) bool {
	file, ok := Raw(w).(*os.File)
	if !ok {
		return false
	}
	watched := []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLOUT}}
	_, err := unix.Poll(watched, 0)
	return err == nil && watched[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
}
