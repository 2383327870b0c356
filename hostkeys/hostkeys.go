// Package hostkeys creates and loads an SSH server's host keys. A key that
// changes looks like an attack to every client, so this package never replaces
// one, and creates one only when asked. It knows nothing of the server.
package hostkeys

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/crypto/ssh"
)

const rsaBits = 3072

// kind is one of the keys that a server has.
type kind struct {
	name, file string
	// types are the SSH key types that the file may hold.
	types    []string
	generate func() (crypto.PrivateKey, error)
}

// kinds lists the keys, the preferred one first.
func kinds() []kind {
	return []kind{
		{"Ed25519", "ssh_host_ed25519_key", []string{ssh.KeyAlgoED25519}, func() (crypto.PrivateKey, error) {
			_, key, err := ed25519.GenerateKey(rand.Reader)
			return key, err
		}},
		{"ECDSA", "ssh_host_ecdsa_key", []string{ssh.KeyAlgoECDSA256, ssh.KeyAlgoECDSA384, ssh.KeyAlgoECDSA521}, func() (crypto.PrivateKey, error) {
			return ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		}},
		{"RSA", "ssh_host_rsa_key", []string{ssh.KeyAlgoRSA}, func() (crypto.PrivateKey, error) {
			return rsa.GenerateKey(rand.Reader, rsaBits)
		}},
	}
}

// Files names the key files within a directory. They are OpenSSH's names.
func Files() []string {
	var files []string
	for _, kind := range kinds() {
		files = append(files, kind.file)
	}
	return files
}

// Load returns those of the keys that are in dir, in the order of [Files],
// and creates nothing. A directory that does not exist holds none. A key that
// cannot be used is an error that names its file. An RSA key offers only SHA-2
// signatures.
func Load(dir string) ([]ssh.Signer, error) {
	signers, err := readAll(dir)
	return slices.DeleteFunc(signers, func(signer ssh.Signer) bool { return signer == nil }), err
}

// Ensure is [Load], but creates dir and the keys that are missing: Ed25519,
// ECDSA P-256 and RSA 3072, in OpenSSH's format with mode 0600. It creates
// nothing if any key cannot be used. Processes that race get the same keys.
func Ensure(dir string) ([]ssh.Signer, error) {
	signers, err := readAll(dir)
	if err != nil {
		return nil, err
	}
	for i, kind := range kinds() {
		if signers[i] != nil {
			continue
		}
		path := filepath.Join(dir, kind.file)
		if err := kind.create(path); err != nil {
			return nil, fmt.Errorf("creating the host key %s: %w", path, err)
		}
		// Another process may have been first, so the file is what counts.
		if signers[i], err = kind.read(path); err != nil {
			return nil, err
		}
	}
	return signers, nil
}

// readAll has an element for each kind, which is nil if there is no such key.
func readAll(dir string) ([]ssh.Signer, error) {
	signers := make([]ssh.Signer, len(kinds()))
	for i, kind := range kinds() {
		path := filepath.Join(dir, kind.file)
		if missing(path) {
			continue
		}
		var err error
		if signers[i], err = kind.read(path); err != nil {
			return nil, err
		}
	}
	return signers, nil
}
