package sshd

import (
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

func TestANodesLinkIsKeptWhileItCarriesNothing(t *testing.T) {
	hostKey := newKey()
	nodes := Nodes{Channel: "relay", Serve: func(offer gossh.NewChannel) { _ = offer.Reject(gossh.ConnectionFailed, "served") }, Probe: func(gossh.Conn) {}}
	serving(t, Options{HostKeys: []gossh.Signer{hostKey}, Nodes: nodes}, func(r *rig) {
		link := r.connect(home, gossh.PublicKeys(hostKey))
		for range 2 {
			_, _, err := link.OpenChannel(nodes.Channel, nil)
			r.wantError(err, "served")
			r.pass(10 * time.Minute)
		}
		r.wantRefusals("no_session", 0)
	})
}
