package server

import "fmt"

// Cores says which processors the server and its clients run on. Its zero
// value holds neither to any.
type Cores struct {
	server, clients []int
}

// divide gives the last processor to the server, since the first tends to
// handle the machine's interrupts.
func divide(allowed []int) Cores {
	last := len(allowed) - 1
	return Cores{server: allowed[last:], clients: allowed[:max(1, last)]}
}

func (c Cores) String() string {
	switch {
	case len(c.server) == 0:
		return "no process held to a core"
	case c.server[0] == c.clients[0]:
		return "server and clients SHARING one core"
	}
	return fmt.Sprintf("server on one core, clients on %d more", len(c.clients))
}
