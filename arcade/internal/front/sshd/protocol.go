package sshd

import (
	"crypto/rand"
	"fmt"
	"io"
	"net"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/gate"
)

// version names no release, so that it tells a scanner nothing.
const version = "Arcade"

// The keys under which Wish's context carries our state to our callbacks.
type (
	connectionKey struct{}
	sessionKey    struct{}
)

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

// configure sets what Wish has no option for.
func (s *Server) configure(server *ssh.Server) error {
	for _, key := range s.HostKeys {
		signer, err := withoutSHA1(key)
		if err != nil {
			return err
		}
		server.AddHostKey(meteredSigner{signer})
	}
	server.HandshakeTimeout = s.HandshakeTimeout
	server.ConnCallback = func(ctx ssh.Context, conn net.Conn) net.Conn {
		ctx.SetValue(connectionKey{}, conn)
		conn.(*connection).wish = ctx
		return conn
	}
	server.ChannelHandlers = map[string]ssh.ChannelHandler{"session": serveChannel, "default": refuseChannel}
	if s.Nodes.Serve != nil {
		server.ChannelHandlers[s.Nodes.Channel] = serveRelayed
	}
	server.RequestHandlers = map[string]ssh.RequestHandler{"default": refuseRequest}

	shared := algorithms()
	server.ServerConfigCallback = func(ctx ssh.Context) *gossh.ServerConfig {
		c, config := connectionOf(ctx), shared
		config.Rand = entropy{c}
		config.AuthLogCallback = func(_ gossh.ConnMetadata, _ string, err error) {
			if err == nil {
				c.markAuthenticated()
			}
		}
		return &config
	}
	return nil
}

// algorithms has no SHA-1, and no large Diffie-Hellman group with which a
// client could make the server work hard for nothing.
func algorithms() gossh.ServerConfig {
	supported := gossh.SupportedAlgorithms()
	return gossh.ServerConfig{
		Config: gossh.Config{
			KeyExchanges: []string{
				gossh.KeyExchangeMLKEM768X25519, gossh.KeyExchangeCurve25519,
				gossh.KeyExchangeECDHP256, gossh.KeyExchangeECDHP384, gossh.KeyExchangeDH14SHA256,
			},
			Ciphers: supported.Ciphers,
			MACs:    []string{gossh.HMACSHA256ETM, gossh.HMACSHA512ETM, gossh.HMACSHA256, gossh.HMACSHA512},
		},
		PublicKeyAuthAlgorithms: supported.PublicKeyAuths,
	}
}

func withoutSHA1(key gossh.Signer) (gossh.MultiAlgorithmSigner, error) {
	kind := key.PublicKey().Type()
	signer, ok := key.(gossh.AlgorithmSigner)
	switch {
	case !ok:
		return nil, fmt.Errorf("the %s host key cannot choose its signature algorithm", kind)
	case kind == gossh.KeyAlgoRSA:
		return gossh.NewSignerWithAlgorithms(signer, []string{gossh.KeyAlgoRSASHA512, gossh.KeyAlgoRSASHA256})
	}
	return gossh.NewSignerWithAlgorithms(signer, []string{kind})
}

// meteredSigner charges a connection for each key exchange, which a client
// may ask for as often as it likes. The library has no hook for that; all that
// a signer is given of its connection is the source of randomness.
type meteredSigner struct{ gossh.MultiAlgorithmSigner }

func (m meteredSigner) Sign(random io.Reader, data []byte) (*gossh.Signature, error) {
	return m.SignWithAlgorithm(random, data, m.Algorithms()[0])
}

func (m meteredSigner) SignWithAlgorithm(random io.Reader, data []byte, algorithm string) (*gossh.Signature, error) {
	if source, ok := random.(entropy); ok {
		source.of.meter.charge(keyExchangeCost)
	}
	return m.MultiAlgorithmSigner.SignWithAlgorithm(rand.Reader, data, algorithm)
}

// entropy is crypto/rand, labelled with a connection.
type entropy struct{ of *connection }

func (entropy) Read(p []byte) (int, error) { return rand.Read(p) }

// acceptKey accepts any key. Whether a security key needs a touch is its owner's choice.
func acceptKey(ctx ssh.Context, _ ssh.PublicKey) bool {
	ctx.Permissions().Extensions = map[string]string{"no-touch-required": ""}
	return true
}

// fingerprint identifies the key that signed, or is "" for a guest. A
// certificate counts as its key, which outlives it.
func fingerprint(ctx ssh.Context) string {
	key, signed := ctx.Value(ssh.ContextKeyPublicKey).(gossh.PublicKey)
	if !signed {
		return ""
	}
	if certificate, ok := key.(*gossh.Certificate); ok {
		key = certificate.Key
	}
	return gossh.FingerprintSHA256(key)
}

func refuseChannel(_ *ssh.Server, _ *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	c := connectionOf(ctx)
	c.meter.charge(channelCost)
	c.reject(offer, gossh.Prohibited, gate.Refusal{Reason: "forwarding", Message: "this is an arcade: it forwards nothing"})
}

// reject refuses a channel. Wish gives each offer a goroutine, and these would
// pile up behind a client that asks and does not read the answers.
func (c *connection) reject(offer gossh.NewChannel, code gossh.RejectionReason, refused gate.Refusal) {
	c.server.Service.Refused(refused.Reason)
	defer c.rejecting.Add(-1)
	if c.rejecting.Add(1) == maxRejecting {
		c.drop("flood")
	}
	_ = offer.Reject(code, refused.Message)
}

// refuseRequest also serves keepalives, for which any answer will do.
func refuseRequest(ctx ssh.Context, _ *ssh.Server, request *gossh.Request) (bool, []byte) {
	c := connectionOf(ctx)
	c.meter.charge(requestCost)
	if request.Type == "tcpip-forward" || request.Type == "streamlocal-forward@openssh.com" {
		c.server.Service.Refused("forwarding")
	}
	return false, nil
}
