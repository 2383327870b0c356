package sshd

import (
	"net"

	"golang.org/x/sys/unix"
)

// wakeSetter returns a function that sets a socket's SO_RCVLOWAT. Without that
// the kernel wakes Go's poller for every packet, even while nobody reads.
func wakeSetter(socket net.Conn) func(bytes int) {
	return func(bytes int) {
		if tcp, ok := socket.(*net.TCPConn); ok {
			if raw, err := tcp.SyscallConn(); err == nil {
				_ = raw.Control(func(fd uintptr) { _ = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_RCVLOWAT, bytes) })
			}
		}
	}
}
