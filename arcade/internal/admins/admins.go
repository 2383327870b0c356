// Package admins reads a list of admins' or members' keys: a file
// in OpenSSH's authorized_keys format, however an editor or a shell saved it.
// It knows nothing of what an admin may do.
package admins

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/crypto/ssh"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFileSize is room for over a thousand of the largest keys.
const maxFileSize = 4 << 20

// Read returns the SHA256 fingerprints of a file's keys, each once. One bad
// line fails the whole file, and the error gives its number but never its
// text, which could be a secret. whose, such as "admins", names the file there.
func Read(whose, path string) (fingerprints []string, err error) {
	text, err := readText(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the %s file %q: %w", whose, path, err)
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for i, line := range lines {
		line = tidy(line)
		if line == "" || line[0] == '#' {
			continue
		}
		key, err := parse(line)
		if err != nil {
			return nil, fmt.Errorf("the %s file %q, line %d: %w", whose, path, i+1, err)
		}
		if fingerprint := ssh.FingerprintSHA256(key); !slices.Contains(fingerprints, fingerprint) {
			fingerprints = append(fingerprints, fingerprint)
		}
	}
	return fingerprints, nil
}

// readText takes UTF-8, or the UTF-16 that Windows PowerShell's > writes.
func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err := errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	if len(data) > maxFileSize {
		return "", fmt.Errorf("it is larger than %d MiB", maxFileSize>>20)
	}
	data, _, err = transform.Bytes(utf.BOMOverride(transform.Nop), data)
	return string(data), err
}

// tidy undoes what pasting and joining files leave behind: odd spaces, a
// byte-order mark in mid-file, and the zeros of UTF-16 appended to UTF-8.
func tidy(line string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		const endOfFile = 0x1a
		switch {
		case r == 0 || r == endOfFile || r == unicode.ReplacementChar || unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsSpace(r):
			return ' '
		}
		return r
	}, line))
}

func parse(line string) (ssh.PublicKey, error) {
	key, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		return nil, errors.New(diagnose(line))
	}
	if _, isCertificate := key.(*ssh.Certificate); isCertificate {
		return nil, errors.New("this is a certificate; list the key itself, from its .pub file")
	}
	if slices.ContainsFunc(options, func(option string) bool { return strings.EqualFold(option, "cert-authority") }) {
		return nil, errors.New("certificate authorities are not supported; list each person's own key")
	}
	// That is what appending to a file with no final line end does.
	if slices.ContainsFunc(strings.Fields(comment), isKey) {
		return nil, errors.New("two keys have run together; give each a line of its own")
	}
	return key, nil
}

func isKey(word string) bool {
	wire, err := base64.StdEncoding.DecodeString(word)
	if err == nil {
		_, err = ssh.ParsePublicKey(wire)
	}
	return err == nil
}

func diagnose(line string) string {
	switch {
	case strings.Contains(line, "PRIVATE KEY"), strings.HasPrefix(line, "PuTTY-User-Key-File"):
		return "this is a private key; use its public half, which is in the .pub file"
	case strings.Contains(line, "BEGIN SSH2 PUBLIC KEY"):
		return "this key is in PuTTY's public format; convert it with ssh-keygen -i -f FILE"
	case strings.Contains(line, "SHA256:"):
		return "this is a fingerprint; list the key itself, from its .pub file"
	}
	return `this is not a whole public key; expected one line such as "ssh-ed25519 AAAA... comment"`
}
