package sshd

import (
	"encoding/binary"
	"io"
	"net"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

const (
	maxLingering = 128
	lingerTime   = time.Second
	lingerBytes  = 16 << 10
)

// refuseConnection says why before any key exchange, in a form that clients print.
func (s *Server) refuseConnection(socket net.Conn, refused *refusal) {
	s.Service.Refused(refused.reason)
	_ = socket.SetDeadline(time.Now().Add(lingerTime))
	if _, err := socket.Write(goodbye(refused.message)); err != nil {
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
