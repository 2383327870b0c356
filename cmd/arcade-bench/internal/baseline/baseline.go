// Package baseline holds the two servers that the arcade is compared with. They
// share its Snake rules and nothing else, and do not know how they are measured.
package baseline

import (
	"crypto/ed25519"
	"fmt"
	"io"
	"net"
	"time"

	"golang.org/x/crypto/ssh"
)

// The baselines' names.
const (
	// Stock is Snake written the usual way: Wish's middleware, Bubble Tea's
	// renderer and Lip Gloss.
	Stock = "stock"
	// Floor is the least that an SSH game can cost: one small packet a tick.
	Floor = "floor"
)

const (
	speed = 10
	tick  = time.Second / speed

	headCell = "██"
	bodyCell = "▓▓"
)

// Serve runs a baseline until the listener closes. Like the arcade, it first
// prints its host key's fingerprint.
func Serve(name string, listener net.Listener, out io.Writer) error {
	serve, known := map[string]func(net.Listener, ed25519.PrivateKey) error{Stock: serveStock, Floor: serveFloor}[name]
	if !known {
		return fmt.Errorf("there is no baseline called %q", name)
	}
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	public, err := ssh.NewPublicKey(key.Public())
	if err != nil {
		return err
	}
	fmt.Fprintln(out, ssh.FingerprintSHA256(public))
	return serve(listener, key)
}
