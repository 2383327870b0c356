package arcade

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"
)

const healthTimeout = 5 * time.Second

// Health returns nil if an arcade answers at an address such as Listen in
// [Config]. An address for every interface means this machine's loopback. It
// reads the greeting and hangs up, so no session is opened.
func Health(ctx context.Context, listen string) error {
	if err := checkListen("--listen", listen, true); err != nil {
		return err
	}
	host, port, _ := net.SplitHostPort(listen)
	// Go listens on both IPv4 and IPv6 for any such address.
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	address := net.JoinHostPort(host, port)
	if err := hearGreeting(ctx, address); err != nil {
		if failure, ok := errors.AsType[*os.SyscallError](err); ok {
			err = failure.Err
		}
		return fmt.Errorf("no arcade answers at %s: %w", address, err)
	}
	return nil
}

func hearGreeting(ctx context.Context, address string) error {
	// The whole name, so that the machine's own sshd does not pass for an arcade.
	const greeting = "SSH-2.0-Arcade"
	ctx, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return err
	}
	// Closing also ends a read that has waited too long.
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	heard := make([]byte, len(greeting))
	_, err = io.ReadFull(conn, heard)
	switch {
	case string(heard) == greeting:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("it sent no greeting in %v", healthTimeout)
	case err != nil:
		return errors.New("it hung up")
	}
	return errors.New("something else listens there")
}
