package admins_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"

	"example.com/arcade/arcade/internal/admins"
)

func key(t *testing.T, n byte) (signer ssh.Signer, line, fingerprint string) {
	t.Helper()
	signer, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(slices.Repeat([]byte{n}, ed25519.SeedSize)))
	if err != nil {
		t.Fatal(err)
	}
	return signer, strings.TrimSpace(string(ssh.MarshalAuthorizedKey(signer.PublicKey()))), ssh.FingerprintSHA256(signer.PublicKey())
}

func read(t *testing.T, text string) ([]string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "admins")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return admins.Read("admins", path)
}

func utf16(order unicode.Endianness, mark unicode.BOMPolicy, text string) string {
	encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(text)
	return encoded
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	_, a, first := key(t, 1)
	_, b, second := key(t, 2)
	windows := a + " 李@laptop\r\n" + b + "\r\n"
	for name, text := range map[string]string{
		"clean":                    a + " ada@laptop\n" + b + "\n",
		"no final line end":        a + "\n" + b,
		"comments and blanks":      "# admins\n\n  # " + b + "\n\t" + a + "  \n \n" + b + " # me\n",
		"options":                  `no-pty,command="echo \"a b\"",from="10.0.0.0/8" ` + a + "\nrestrict " + b,
		"CRLF":                     windows,
		"CR":                       a + "\r" + b + "\r",
		"byte-order marks":         "\uFEFF" + a + "\n\uFEFF" + b,
		"UTF-16":                   utf16(unicode.LittleEndian, unicode.UseBOM, windows),
		"big-endian UTF-16":        utf16(unicode.BigEndian, unicode.UseBOM, windows),
		"UTF-16 with no mark":      utf16(unicode.LittleEndian, unicode.IgnoreBOM, windows),
		"UTF-16 after UTF-8":       a + "\n" + utf16(unicode.LittleEndian, unicode.UseBOM, b+"\r\n"),
		"a Latin-1 comment":        a + " Ren\xe9\n" + b,
		"pasted from a page":       strings.Replace(a, " ", "\u00a0", 1) + "\u200b\n" + strings.Replace(b, " ", "\u3000", 1),
		"the same key twice":       a + " one\n" + b + "\n" + a + " two\n",
		"joined by Windows's copy": windows + "\x1a",
	} {
		if got, err := read(t, text); err != nil || !slices.Equal(got, []string{first, second}) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestAFileWithNoKeysHasNoAdmins(t *testing.T) {
	if got, err := read(t, "# nobody yet\n"); err != nil || len(got) != 0 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestABadLineIsNamedAndNotShown(t *testing.T) {
	authority, a, fingerprint := key(t, 1)
	holder, b, _ := key(t, 2)
	certificate := &ssh.Certificate{Key: holder.PublicKey(), CertType: ssh.UserCert}
	if err := certificate.SignCert(rand.Reader, authority); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"hunter2\x1b[2J":                              "not a whole public key",
		b[:len(b)-9]:                                  "not a whole public key",
		"-----BEGIN OPENSSH PRIVATE KEY-----":         "private key",
		"PuTTY-User-Key-File-3: ssh-ed25519":          "private key",
		"---- BEGIN SSH2 PUBLIC KEY ----":             "ssh-keygen -i",
		fingerprint:                                   "fingerprint",
		"cert-authority " + b:                         "certificate authorities",
		b + " ada@laptop" + a:                         "run together",
		string(ssh.MarshalAuthorizedKey(certificate)): "a certificate",
	} {
		got, err := read(t, "# admins\r\n"+a+"\r\n\r\n"+line)
		if got != nil || err == nil || !strings.Contains(err.Error(), "line 4: ") || !strings.Contains(err.Error(), want) ||
			strings.Contains(err.Error(), line) {
			t.Errorf("%q: got %v, %v; want line 4 and %q", line, got, err, want)
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	for _, path := range []string{filepath.Join(t.TempDir(), "missing"), t.TempDir()} {
		if _, err := admins.Read("admins", path); err == nil || !strings.Contains(err.Error(), filepath.Base(path)) {
			t.Errorf("%s: %v", path, err)
		}
	}
	if _, err := read(t, strings.Repeat("#", 5<<20)); err == nil || !strings.Contains(err.Error(), "larger than 4 MiB") {
		t.Errorf("a huge file: %v", err)
	}
}
