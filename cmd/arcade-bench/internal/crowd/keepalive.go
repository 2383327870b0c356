package crowd

import "golang.org/x/crypto/ssh"

const keepaliveRequest = "keepalive@openssh.com"

// keepaliveCounter counts the keepalives on a connection's channels, which the
// SSH library answers without telling its caller.
type keepaliveCounter struct {
	ssh.Conn
	count func()
}

func (k keepaliveCounter) OpenChannel(name string, data []byte) (ssh.Channel, <-chan *ssh.Request, error) {
	channel, requests, err := k.Conn.OpenChannel(name, data)
	if err != nil {
		return nil, nil, err
	}
	return channel, countKeepalives(requests, k.count), nil
}

// countKeepalives passes every request on, for the library to answer.
func countKeepalives(requests <-chan *ssh.Request, count func()) <-chan *ssh.Request {
	passed := make(chan *ssh.Request, cap(requests))
	go func() {
		defer close(passed)
		for request := range requests {
			if request.Type == keepaliveRequest {
				count()
			}
			passed <- request
		}
	}()
	return passed
}
