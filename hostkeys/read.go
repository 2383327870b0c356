package hostkeys

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/crypto/ssh"
)

// maxFileSize is several times the size of the largest RSA key.
const maxFileSize = 64 << 10

const remedy = "restore it from a backup, or move it away to have a new one made (clients will then warn that the key has changed)"

// missing does not follow links: one that leads nowhere is a key that is out
// of reach, perhaps on a volume that is not mounted.
func missing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

func (k kind) read(path string) (ssh.Signer, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, fmt.Errorf("the host key %s is not a key file: %s", path, remedy)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	signer, err := k.parse(text)
	if err != nil {
		return nil, fmt.Errorf("the host key %s %w", path, err)
	}
	return signer, nil
}

func unreadable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("the host key %s cannot be read (%w): check that its path leads to a file that this user may read", path, err)
}

// parse's errors are what a sentence about the file goes on to say.
func (k kind) parse(text []byte) (ssh.Signer, error) {
	text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF")))
	if len(text) == 0 {
		return nil, errors.New("is empty: " + remedy)
	}
	signer, err := ssh.ParsePrivateKey(text)
	if _, locked := errors.AsType[*ssh.PassphraseMissingError](err); locked {
		return nil, errors.New("is encrypted: remove its passphrase with ssh-keygen -p")
	}
	if err != nil {
		return nil, fmt.Errorf("is damaged (%w): %s", err, remedy)
	}
	keyType := signer.PublicKey().Type()
	if !slices.Contains(k.types, keyType) {
		return nil, fmt.Errorf("is of the type %s, not %s: %s", keyType, k.name, remedy)
	}
	algorithms := []string{keyType}
	if keyType == ssh.KeyAlgoRSA {
		algorithms = []string{ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256}
	}
	if signer, err = proven(signer, algorithms); err != nil {
		return nil, fmt.Errorf("is damaged or too weak (%w): %s", err, remedy)
	}
	return signer, nil
}

// proven limits a signer to some algorithms and tries it out, because a key
// with a flipped bit can still parse, and would then fail every handshake.
func proven(signer ssh.Signer, algorithms []string) (ssh.Signer, error) {
	flexible, ok := signer.(ssh.AlgorithmSigner)
	if !ok {
		return nil, errors.New("it cannot choose its signature algorithm")
	}
	limited, err := ssh.NewSignerWithAlgorithms(flexible, algorithms)
	if err != nil {
		return nil, err
	}
	message := []byte("host key self-test")
	signature, err := limited.SignWithAlgorithm(rand.Reader, message, algorithms[0])
	if err != nil {
		return nil, err
	}
	return limited, limited.PublicKey().Verify(message, signature)
}
