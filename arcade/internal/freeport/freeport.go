// Package freeport finds loopback ports for tests' programs that cannot choose their own.
package freeport

import (
	"fmt"
	"math/rand/v2"
	"net"
	"sync/atomic"
)

// The kernel gives out ports from 32768 up by itself, so one of those could go
// to another test's connection before the program has started.
const lowest, count = 12000, 20000

var (
	// start differs between the test programs that run at once.
	start = rand.N(count)
	given atomic.Int32
)

// Next is a port that nothing listens on, and that it has not given before.
func Next() (port int, err error) {
	for range 100 {
		port = lowest + (start+int(given.Add(1)))%count
		var listener *net.TCPListener
		if listener, err = net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port}); err == nil {
			return port, listener.Close()
		}
	}
	return 0, fmt.Errorf("finding a free port: %w", err)
}
