// Package writelog shows how output is split into writes. It is apart from
// arcadetest, which imports the fronts, so that their own tests can use it.
package writelog

import "net"

// Conn is a connection that only notes each write.
type Conn struct {
	net.Conn
	Writes []string
}

// Write implements net.Conn.
func (c *Conn) Write(p []byte) (int, error) {
	c.Writes = append(c.Writes, string(p))
	return len(p), nil
}
