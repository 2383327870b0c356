package crowd

import (
	"encoding/binary"
	"net"
)

// tap reports each read from a connection with the SSH packets that it
// completed. The SSH library joins packets before its caller sees them, and
// later than they arrived.
type tap struct {
	net.Conn
	counter packetCounter
	arrived func(packets int)
}

func (t *tap) Read(p []byte) (int, error) {
	n, err := t.Conn.Read(p)
	if packets := t.counter.count(p[:n]); packets > 0 {
		t.arrived(packets)
	}
	return n, err
}

// packetCounter follows what an SSH server sends (RFC 4253, section 6), from
// its first byte, when the cipher is AES-GCM (RFC 5647).
type packetCounter struct {
	greeted   bool
	encrypted bool
	// head is the packet's length, padding length and message number.
	head [6]byte
	have int
	left int
}

// count takes the next bytes and returns how many packets end in them.
func (c *packetCounter) count(data []byte) (packets int) {
	const newKeys, tagSize = 21, 16
	for len(data) > 0 {
		switch {
		case !c.greeted:
			c.greeted, data = data[0] == '\n', data[1:]
		case c.have < len(c.head):
			n := copy(c.head[c.have:], data)
			c.have, data = c.have+n, data[n:]
			c.left = max(1, int(binary.BigEndian.Uint32(c.head[:]))-2)
			if c.encrypted {
				c.left += tagSize
			}
		default:
			n := min(c.left, len(data))
			if c.left, data = c.left-n, data[n:]; c.left == 0 {
				c.encrypted = c.encrypted || c.head[5] == newKeys
				c.have = 0
				packets++
			}
		}
	}
	return packets
}
