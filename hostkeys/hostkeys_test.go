package hostkeys_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rsa"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/hostkeys"
)

const (
	ed25519File = "ssh_host_ed25519_key"
	ecdsaFile   = "ssh_host_ecdsa_key"
	rsaFile     = "ssh_host_rsa_key"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fingerprints(signers []ssh.Signer) (prints []string) {
	for _, signer := range signers {
		prints = append(prints, ssh.FingerprintSHA256(signer.PublicKey()))
	}
	return prints
}

func list(dir string) (names []string) {
	for _, entry := range must(os.ReadDir(dir)) {
		names = append(names, entry.Name())
	}
	return names
}

func dirWith(t *testing.T, files map[string][]byte) string {
	t.Helper()
	dir := t.TempDir()
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// The subtests share one set of keys, because RSA keys are slow to make.
func TestKeys(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "there")
	if signers, err := hostkeys.Load(dir); len(signers) != 0 || err != nil {
		t.Fatalf("Load of a missing directory = %v, %v", signers, err)
	}
	if _, err := os.Stat(dir); err == nil {
		t.Fatal("Load created the directory")
	}
	signers := must(hostkeys.Ensure(dir))
	want := fingerprints(signers)
	read := func(name string) []byte { return must(os.ReadFile(filepath.Join(dir, name))) }

	t.Run("are private files in OpenSSH's format", func(t *testing.T) {
		if got := list(dir); !slices.Equal(got, slices.Sorted(slices.Values(hostkeys.Files()))) {
			t.Errorf("the directory holds %v", got)
		}
		for _, name := range hostkeys.Files() {
			if mode := must(os.Stat(filepath.Join(dir, name))).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
				t.Errorf("%s has mode %v", name, mode)
			}
			if block, _ := pem.Decode(read(name)); block.Type != "OPENSSH PRIVATE KEY" {
				t.Errorf("%s holds a %s", name, block.Type)
			}
		}
		if bits := signers[2].PublicKey().(ssh.CryptoPublicKey).CryptoPublicKey().(*rsa.PublicKey).N.BitLen(); bits != 3072 {
			t.Errorf("the RSA key has %d bits", bits)
		}
	})
	t.Run("stay the same", func(t *testing.T) {
		for _, again := range [][]ssh.Signer{must(hostkeys.Load(dir)), must(hostkeys.Ensure(dir))} {
			if got := fingerprints(again); !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		}
	})
	t.Run("load as Windows saves them", func(t *testing.T) {
		files := map[string][]byte{}
		for _, name := range hostkeys.Files() {
			files[name] = []byte("\uFEFF" + strings.ReplaceAll(string(read(name)), "\n", "\r\n"))
		}
		if got := fingerprints(must(hostkeys.Load(dirWith(t, files)))); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
	t.Run("are completed alike by racing callers", func(t *testing.T) {
		partial := dirWith(t, map[string][]byte{rsaFile: read(rsaFile)})
		if got := fingerprints(must(hostkeys.Load(partial))); !slices.Equal(got, want[2:]) || len(list(partial)) != 1 {
			t.Fatalf("Load found %v and left %v", got, list(partial))
		}
		var racers sync.WaitGroup
		results := make([][]string, 8)
		for i := range results {
			racers.Go(func() { results[i] = fingerprints(must(hostkeys.Ensure(partial))) })
		}
		racers.Wait()
		stored := fingerprints(must(hostkeys.Load(partial)))
		for _, got := range results {
			if !slices.Equal(got, stored) || got[2] != want[2] || len(list(partial)) != 3 {
				t.Errorf("a caller got %v, and %v hold %v", got, list(partial), stored)
			}
		}
	})
	t.Run("sign with anything but SHA-1", func(t *testing.T) {
		for _, algorithm := range []string{"ssh-ed25519", "ecdsa-sha2-nistp256", "rsa-sha2-256", "rsa-sha2-512", "ssh-rsa"} {
			if err := handshake(signers, algorithm); (err != nil) != (algorithm == "ssh-rsa") {
				t.Errorf("a handshake with %s: %v", algorithm, err)
			}
		}
	})
}

func handshake(signers []ssh.Signer, algorithm string) error {
	config := &ssh.ServerConfig{NoClientAuth: true}
	for _, signer := range signers {
		config.AddHostKey(signer)
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	go func() {
		if conn, err := listener.Accept(); err == nil {
			if server, _, _, err := ssh.NewServerConn(conn, config); err == nil {
				_ = server.Wait()
			}
		}
	}()
	client, err := ssh.Dial("tcp", listener.Addr().String(), &ssh.ClientConfig{
		HostKeyAlgorithms: []string{algorithm},
		HostKeyCallback:   ssh.InsecureIgnoreHostKey(),
	})
	if err != nil {
		return err
	}
	return client.Close()
}

func checkRefused(t *testing.T, dir, file, want string) {
	t.Helper()
	for _, open := range []func(string) ([]ssh.Signer, error){hostkeys.Load, hostkeys.Ensure} {
		signers, err := open(dir)
		if err == nil || len(signers) != 0 || !strings.Contains(err.Error(), filepath.Join(dir, file)+" "+want) {
			t.Errorf("got %v, want an error that says %s %s", err, file, want)
		}
	}
	if got := list(dir); !slices.Equal(got, []string{file}) {
		t.Errorf("the directory now holds %v", got)
	}
}

func TestUnusableKeysAreLeftAlone(t *testing.T) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	good := pem.EncodeToMemory(must(ssh.MarshalPrivateKey(key, "")))
	flipped := slices.Clone(key)
	flipped[0] ^= 1
	for name, test := range map[string]struct {
		file string
		data []byte
		want string
	}{
		"empty":       {rsaFile, []byte("\r\n"), "is empty: restore it"},
		"cut short":   {ed25519File, good[:len(good)/2], "is damaged"},
		"flipped bit": {ed25519File, pem.EncodeToMemory(must(ssh.MarshalPrivateKey(flipped, ""))), "is damaged"},
		"public":      {ed25519File, ssh.MarshalAuthorizedKey(must(ssh.NewPublicKey(key.Public()))), "is damaged"},
		"encrypted":   {ed25519File, pem.EncodeToMemory(must(ssh.MarshalPrivateKeyWithPassphrase(key, "", []byte("pass")))), "is encrypted"},
		"wrong type":  {ecdsaFile, good, "is of the type ssh-ed25519, not ECDSA"},
		"huge":        {rsaFile, make([]byte, 1<<20), "is not a key file"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := dirWith(t, map[string][]byte{test.file: test.data})
			checkRefused(t, dir, test.file, test.want)
			if !bytes.Equal(must(os.ReadFile(filepath.Join(dir, test.file))), test.data) {
				t.Error("the file was changed")
			}
		})
	}
	t.Run("directory", func(t *testing.T) {
		dir := t.TempDir()
		if err := os.Mkdir(filepath.Join(dir, rsaFile), 0o700); err != nil {
			t.Fatal(err)
		}
		checkRefused(t, dir, rsaFile, "is not a key file")
	})
	t.Run("link to nowhere", func(t *testing.T) {
		dir := t.TempDir()
		if err := os.Symlink(filepath.Join(dir, "unmounted"), filepath.Join(dir, rsaFile)); err != nil {
			t.Skipf("cannot make a link: %v", err)
		}
		checkRefused(t, dir, rsaFile, "cannot be read")
	})
}

func TestDirectoryThatIsAFile(t *testing.T) {
	path := filepath.Join(dirWith(t, map[string][]byte{"file": nil}), "file")
	if _, err := hostkeys.Ensure(path); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v, want an error that names %s", err, path)
	}
}
