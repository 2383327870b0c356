package pest

import (
	"errors"
	"syscall"
)

// narrow gives a socket the segments of a real network and a small buffer. With
// loopback's own, the kernel absorbs megabytes and the server never feels a stall.
func narrow(_, _ string, socket syscall.RawConn) error {
	var refused error
	err := socket.Control(func(fd uintptr) {
		refused = errors.Join(
			syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, 4096),
			syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_MAXSEG, 1200),
		)
	})
	return errors.Join(err, refused)
}
