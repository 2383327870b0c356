package crowd

import (
	"context"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"

	"github.com/creack/pty"
	"golang.org/x/crypto/ssh"
)

// CheckOpenSSH returns an error unless a program is an OpenSSH that sends chaff.
func CheckOpenSSH(ctx context.Context, program string) error {
	// -G only prints the settings.
	if err := exec.CommandContext(ctx, program, "-F", os.DevNull, "-G", "-o", "ObscureKeystrokeTiming=yes", "127.0.0.1").Run(); err != nil {
		if _, ran := errors.AsType[*exec.ExitError](err); ran {
			return fmt.Errorf("%s is not OpenSSH 9.5 or later", program)
		}
		return fmt.Errorf("looking for OpenSSH: %w", err)
	}
	return nil
}

// openWith is Host.Open with a real OpenSSH client on a terminal of its own, and
// with a new key. It returns a function that waits for the client, once the context has ended.
func (h Host) openWith(ctx context.Context, program, command string) (t Terminal, wait func(), err error) {
	host, port, err := net.SplitHostPort(h.Address)
	if err != nil {
		return t, nil, err
	}
	keyFile, err := writeKey()
	if err != nil {
		return t, nil, err
	}
	client := exec.CommandContext(ctx, program, "-t", "-F", os.DevNull, "-i", keyFile, "-c", Cipher, "-p", port,
		"-o", "IdentityAgent=none", "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile="+os.DevNull, "-o", "LogLevel=error",
		"bench@"+host, command)
	client.Env = []string{"TERM=" + Term}
	// In a session of its own, each would get as much of the core as all the measuring does.
	terminal, err := pty.StartWithAttrs(client, &pty.Winsize{Cols: Columns, Rows: Rows}, nil)
	if err != nil {
		_ = os.Remove(keyFile)
		return t, nil, err
	}
	yield(client.Process.Pid)
	return Terminal{Keys: terminal, Screen: terminal}, func() {
		_, _, _ = client.Wait(), terminal.Close(), os.Remove(keyFile) // It was killed, and has nothing to say.
	}, nil
}

func writeKey() (path string, err error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return "", err
	}
	block, err := ssh.MarshalPrivateKey(key, "")
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp("", "arcade-bench-key-")
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // A key that was not written is refused at once.
	return file.Name(), pem.Encode(file, block)
}
