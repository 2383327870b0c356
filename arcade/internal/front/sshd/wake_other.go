//go:build !linux

package sshd

import "net"

// wakeSetter does nothing here: only on Linux is SO_RCVLOWAT known to leave reads alone.
func wakeSetter(net.Conn) func(bytes int) { return func(int) {} }
