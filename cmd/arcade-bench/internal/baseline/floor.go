package baseline

import (
	"crypto/ed25519"
	"fmt"
	"net"
	"time"

	"golang.org/x/crypto/ssh"
)

// floorFrames are 30 bytes each. They slide a snake along one row, so that the
// floor's clients can be checked like any others.
func floorFrames() [][]byte {
	var frames [][]byte
	for column := 59; column > 20; column -= 2 {
		frames = append(frames, fmt.Appendf(nil, "\x1b[12;%dH\x1b[2K\x1b[032m%s%s", column, headCell, bodyCell))
	}
	return frames
}

func serveFloor(listener net.Listener, key ed25519.PrivateKey) error {
	signer, err := ssh.NewSignerFromKey(key)
	if err != nil {
		return err
	}
	config := &ssh.ServerConfig{
		PublicKeyCallback: func(ssh.ConnMetadata, ssh.PublicKey) (*ssh.Permissions, error) { return nil, nil },
	}
	config.AddHostKey(signer)
	frames := floorFrames()
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		go floorConnection(conn, config, frames)
	}
}

func floorConnection(conn net.Conn, config *ssh.ServerConfig, frames [][]byte) {
	_, channels, requests, err := ssh.NewServerConn(conn, config)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	for offer := range channels {
		if channel, requests, err := offer.Accept(); err == nil {
			go floorSession(channel, requests, frames)
		}
	}
}

func floorSession(channel ssh.Channel, requests <-chan *ssh.Request, frames [][]byte) {
	for request := range requests {
		if request.Reply(true, nil) == nil && request.Type == "exec" {
			go floorPlay(channel, frames)
		}
	}
}

// floorPlay reads keys, and starts the ticks at the first, as Snake does.
func floorPlay(channel ssh.Channel, frames [][]byte) {
	if _, err := channel.Write(frames[len(frames)-1]); err != nil {
		return
	}
	keys := make([]byte, 16)
	for started := false; ; started = true {
		if _, err := channel.Read(keys); err != nil {
			return
		}
		if !started {
			go floorTicks(channel, frames)
		}
	}
}

func floorTicks(channel ssh.Channel, frames [][]byte) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for n := 0; ; n++ {
		<-ticker.C
		if _, err := channel.Write(frames[n%len(frames)]); err != nil {
			return
		}
	}
}
