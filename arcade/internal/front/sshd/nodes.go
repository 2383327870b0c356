package sshd

import (
	"slices"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// Nodes is how a server takes the sessions that the arcade's other nodes relay to it.
type Nodes struct {
	// Channel is the type of their channels.
	Channel string
	// Serve runs one to its end, and Probe watches a node's connection until it closes.
	Serve func(gossh.NewChannel)
	Probe func(gossh.Conn)
}

// serveRelayed takes a channel only from a client that has signed with one of
// our own host keys. To anyone else it is a kind of forwarding like any other.
func serveRelayed(server *ssh.Server, conn *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	c, signedWith := connectionOf(ctx), fingerprint(ctx)
	if !slices.ContainsFunc(c.server.HostKeys, func(key gossh.Signer) bool { return gossh.FingerprintSHA256(key.PublicKey()) == signedWith }) {
		refuseChannel(server, conn, offer, ctx)
		return
	}
	if !c.addRelayed() {
		return
	}
	defer c.removeRelayed()
	if c.node.CompareAndSwap(false, true) {
		go c.server.Nodes.Probe(conn)
	}
	c.server.Nodes.Serve(offer)
}

func (c *connection) addRelayed() bool {
	c.mu.Lock()
	open := !c.ended
	if open {
		c.relayed++
		c.channels.Add(1)
	}
	c.mu.Unlock()
	c.countRunning(+1)
	return open
}

func (c *connection) removeRelayed() {
	defer c.channels.Done()
	c.countRunning(-1)
	c.mu.Lock()
	c.relayed--
	c.mu.Unlock()
	if c.server.closing.Err() != nil {
		c.closeIfUnused()
	}
}
