package sshd

import (
	"container/list"
	"encoding/binary"
	"io"
	"net"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/gate"
)

// queue holds connections that are not yet of use to anyone. When it is full
// the oldest is cut, so that filling it keeps no newcomer out.
type queue struct {
	// most is 0 for no limit.
	most int

	mu      sync.Mutex
	waiting list.List
}

// join notes a connection's place, and reports whether another was cut for it.
func (q *queue) join(c *connection, place **list.Element) (crowded bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if crowded = q.most > 0 && q.waiting.Len() >= q.most; crowded {
		q.waiting.Remove(q.waiting.Front()).(*connection).cut()
	}
	*place = q.waiting.PushBack(c)
	return crowded
}

func (q *queue) leave(place **list.Element) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if *place != nil {
		q.waiting.Remove(*place)
		*place = nil
	}
}

const (
	maxLingering = 128
	lingerTime   = time.Second
	lingerBytes  = 16 << 10
)

// refuseConnection says why before any key exchange, in a form that clients print.
func (s *Server) refuseConnection(socket net.Conn, refused *gate.Refusal) {
	s.Service.Refused(refused.Reason)
	_ = socket.SetDeadline(time.Now().Add(lingerTime))
	if _, err := socket.Write(goodbye(refused.Message)); err != nil {
		return
	}
	// Closing on unread input resets the connection, and the message may be lost.
	select {
	case s.lingering <- struct{}{}:
		_, _ = io.CopyN(io.Discard, socket, lingerBytes)
		<-s.lingering
	default:
	}
}

// goodbye is the version line and an SSH_MSG_DISCONNECT in the clear (RFC 4253, 6 and 11.1).
func goodbye(message string) []byte {
	const tooManyConnections, block, leastPadding = 12, 8, 4
	payload := gossh.Marshal(struct {
		Reason            uint32 `sshtype:"1"`
		Message, Language string
	}{Reason: tooManyConnections, Message: message})
	padding := block - (4+1+len(payload))%block
	if padding < leastPadding {
		padding += block
	}
	out := []byte("SSH-2.0-" + version + "\r\n")
	out = binary.BigEndian.AppendUint32(out, uint32(1+len(payload)+padding))
	out = append(append(out, byte(padding)), payload...)
	return append(out, make([]byte, padding)...)
}
