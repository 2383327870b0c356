package sshd

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	gossh "golang.org/x/crypto/ssh"
)

func signedBy(key gossh.Signer) string { return "0|" + gossh.FingerprintSHA256(key.PublicKey()) + "|" }

func TestAnyKeyIsAPlayerAndNoKeyIsAGuest(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		key := newKey()
		r.connect(home, gossh.PublicKeys(key)).want("who", signedBy(key))
		r.connect(home, asGuest()).want("who", "0||")

		asked := false
		_, err := r.handshake(r.dial(home), loginWith(gossh.PasswordCallback(func() (string, error) {
			asked = true
			return "secret", nil
		})))
		if err == nil || asked {
			r.Errorf("a password was asked for (%t) or accepted (%v)", asked, err)
		}
	})
}

// borrowed offers one key and signs with another.
type borrowed struct {
	gossh.Signer
	offered gossh.PublicKey
}

func (b borrowed) PublicKey() gossh.PublicKey { return b.offered }

// locked offers a key and then cannot sign, as when its passphrase is not given.
type locked struct{ gossh.Signer }

func (locked) Sign(io.Reader, []byte) (*gossh.Signature, error) { return nil, errors.New("locked") }

func TestAKeyThatIsOnlyOfferedIdentifiesNobody(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		other := newKey()
		r.connect(home, gossh.PublicKeys(locked{other}), asGuest()).want("who", "0||")
		if _, err := r.handshake(r.dial(home), loginWith(gossh.PublicKeys(borrowed{newKey(), other.PublicKey()}))); err == nil {
			r.Error("a signature by another key was accepted")
		}
	})
}

// untouched signs as a security key does when nobody has touched it.
type untouched struct {
	public  gossh.PublicKey
	private ed25519.PrivateKey
}

func (u untouched) PublicKey() gossh.PublicKey { return u.public }

func (u untouched) Sign(_ io.Reader, data []byte) (*gossh.Signature, error) {
	application, message, flagsAndCounter := sha256.Sum256([]byte("ssh:")), sha256.Sum256(data), []byte{0, 0, 0, 0, 1}
	blob := ed25519.Sign(u.private, slices.Concat(application[:], flagsAndCounter, message[:]))
	return &gossh.Signature{Format: gossh.KeyAlgoSKED25519, Blob: blob, Rest: flagsAndCounter}, nil
}

func TestASecurityKeyNeedsNoTouch(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		raw, private, err := ed25519.GenerateKey(rand.Reader)
		r.must(err)
		public, err := gossh.ParsePublicKey(gossh.Marshal(struct{ Kind, Key, Application string }{gossh.KeyAlgoSKED25519, string(raw), "ssh:"}))
		r.must(err)
		key := untouched{public, private}
		r.connect(home, gossh.PublicKeys(key)).want("who", signedBy(key))
	})
}

func TestACertificateCountsAsItsKey(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		key := newKey()
		certificate := &gossh.Certificate{Key: key.PublicKey(), CertType: gossh.UserCert, ValidBefore: gossh.CertTimeInfinity}
		r.must(certificate.SignCert(rand.Reader, newKey()))
		signer, err := gossh.NewCertSigner(certificate, key)
		r.must(err)
		r.connect(home, gossh.PublicKeys(signer)).want("who", signedBy(key))
	})
}

func TestAGuestIsOnePlayerForAWholeConnection(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connect(home)
		first := c.open().start("name").end()
		c.want("name", first)
		if strings.Contains(first, login) {
			r.Errorf("the name %q gives the login away", first)
		}
	})
}

var rsaKey = sync.OnceValue(func() gossh.Signer {
	private, _ := rsa.GenerateKey(rand.Reader, 2048)
	key, _ := gossh.NewSignerFromKey(private)
	return key
})

func olderHostKeys() Options {
	private, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	key, _ := gossh.NewSignerFromKey(private)
	return Options{HostKeys: []gossh.Signer{rsaKey(), key}}
}

func TestClientsThatKnowOneKindOfHostKeyGetIn(t *testing.T) {
	serving(t, olderHostKeys(), func(r *rig) {
		for _, algorithm := range []string{gossh.KeyAlgoED25519, gossh.KeyAlgoECDSA256, gossh.KeyAlgoRSASHA256, gossh.KeyAlgoRSASHA512} {
			config := loginWith(gossh.PublicKeys(rsaKey()))
			config.HostKeyAlgorithms = []string{algorithm}
			c, err := r.handshake(r.dial(home), config)
			r.must(err)
			c.want("who", signedBy(rsaKey()))
		}
	})
}

func TestKeyExchangeIsPostQuantum(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		config := loginWith(asGuest())
		config.KeyExchanges = []string{gossh.KeyExchangeMLKEM768X25519}
		_, err := r.handshake(r.dial(home), config)
		r.must(err)
	})
}

func TestNothingUsesSHA1(t *testing.T) {
	serving(t, olderHostKeys(), func(r *rig) {
		old, err := gossh.NewSignerWithAlgorithms(rsaKey().(gossh.AlgorithmSigner), []string{gossh.KeyAlgoRSA})
		r.must(err)
		for what, insist := range map[string]func(*gossh.ClientConfig){
			"key exchange": func(c *gossh.ClientConfig) { c.KeyExchanges = gossh.InsecureAlgorithms().KeyExchanges },
			"host key":     func(c *gossh.ClientConfig) { c.HostKeyAlgorithms = gossh.InsecureAlgorithms().HostKeys },
			"player's key": func(c *gossh.ClientConfig) { c.Auth = []gossh.AuthMethod{gossh.PublicKeys(old)} },
			"MAC": func(c *gossh.ClientConfig) {
				c.Ciphers, c.MACs = []string{gossh.CipherAES128CTR}, []string{gossh.HMACSHA1, gossh.InsecureHMACSHA196}
			},
		} {
			config := loginWith(asGuest())
			insist(config)
			if _, err := r.handshake(r.dial(home), config); err == nil {
				r.Errorf("SHA-1 was accepted for the %s", what)
			}
		}
	})
}

func TestNoHostKeyIsMadeUp(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := New(Options{}); err == nil {
		t.Error("a server was made with no host key")
	}
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("%s was left in the working directory", files[0].Name())
	}
}

func TestNothingIsForwarded(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connect(home)
		_, err := c.DialTCP("tcp", nil, &net.TCPAddr{IP: net.IPv4(192, 0, 2, 254), Port: 22})
		r.wantError(err, "forwards nothing")
		_, _, err = c.OpenChannel("direct-streamlocal@openssh.com", nil)
		r.wantError(err, "forwards nothing")
		_, err = c.ListenTCP(&net.TCPAddr{IP: net.IPv4(192, 0, 2, 254)})
		r.wantError(err, "denied")

		v := c.open()
		for _, request := range []string{"auth-agent-req@openssh.com", "x11-req", "signal", "break"} {
			if granted, err := v.SendRequest(request, true, nil); granted || err != nil {
				r.Errorf("%s: granted %t, error %v", request, granted, err)
			}
		}
		r.wantError(v.RequestSubsystem("sftp"), "failed")
		r.wantRefusals("forwarding", 5)
		r.wantRefusals("subsystem", 1)
		// ssh -A or -X still gets its game.
		v.start("who").want("0||")
	})
}
