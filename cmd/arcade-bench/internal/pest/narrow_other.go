//go:build !linux

package pest

import "syscall"

func narrow(_, _ string, _ syscall.RawConn) error { return nil }
