// Package relay carries a session to the node that has what it wants: a room, or
// a player to watch or invite. Nodes reach each other over SSH, and prove who they
// are with the host key that they share. Each session is one channel.
package relay

import (
	"encoding/json"
	"net/netip"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// Channel is the type of a relayed session's channel.
const Channel = "relay@arcade"

// The requests on a channel, which all come from the node that has the player's connection.
const (
	resizeRequest  = "resize"
	dismissRequest = "dismiss"
	answerRequest  = "answer"
)

// refused rejects a channel with words for the player. Any other reason is a fault of the node or its address.
const refused = ssh.ResourceShortage

const (
	// A node that leaves a probe unanswered for deadAfter is taken for dead.
	probeEvery, deadAfter = time.Second, 4 * time.Second
	// farewellTime is how long the other node has to say goodbye to a visitor whom this one dismisses.
	farewellTime = 3 * time.Second
)

// arrival opens a channel.
type arrival struct {
	// To is the ID of the node that is meant.
	To           string
	Who          domain.Identity
	From         netip.Addr
	Task         service.Task
	TTY, Browser bool
	Held         string
	Env          map[string]string
	Window       term.Size
}

// ending is a channel's last message.
type ending struct {
	service.Outcome
	// Dismissal is why the arcade ended the visit, if it did.
	Dismissal domain.Refusal
	Guest     domain.GuestState
}

func encode[T any](value T) []byte {
	encoded, _ := json.Marshal(value) // it has only text and numbers
	return encoded
}

// Probe closes a connection between nodes within seconds of the other end's death. It returns once that is closed.
func Probe(conn ssh.Conn) {
	for {
		dead := time.AfterFunc(deadAfter, func() { _ = conn.Close() })
		_, _, err := conn.SendRequest("keepalive@openssh.com", true, nil)
		if dead.Stop(); err != nil {
			return
		}
		time.Sleep(probeEvery)
	}
}
