package sshd

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pires/go-proxyproto"
	gossh "golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/gate"
)

func TestAFullArcadeSaysSoButLetsAnAdminIn(t *testing.T) {
	servingAtMost(t, 2, Options{}, func(r *rig) {
		first := r.connect(home).open().start("read")
		r.connect(home).open().start("read")
		late := r.connect(away)
		late.want("who", "1||arcade: the arcade is full; try again in a few minutes\n")
		r.wantRefusals("max_sessions", 1)

		admin := newKey()
		r.Service.SetAdmins([]string{gossh.FingerprintSHA256(admin.PublicKey())})
		r.connect(away, gossh.PublicKeys(admin)).want("who", signedBy(admin))

		r.must(first.in.Close())
		first.end()
		late.want("who", "0||")
	})
}

func TestAnAddressHasSoManyConnections(t *testing.T) {
	for _, c := range []struct{ first, second, same, other string }{
		{home, home, "::ffff:" + home, away},
		{"2001:db8::1", "2001:db8::2", "2001:db8::ffff:0:0:3", "2001:db8:0:1::1"},
	} {
		serving(t, Options{Gate: gate.New(gate.Options{MaxPerIP: 2})}, func(r *rig) {
			r.connect(c.first)
			stranger := r.dial(c.second)
			synctest.Wait()
			_, err := r.try(c.same)
			r.wantError(err, "too many connections from your address (the most is 2)")
			r.wantRefusals("address_connections", 1)
			r.connect(c.other)

			r.must(stranger.Close())
			synctest.Wait()
			r.connect(c.same)
		})
	}
}

func TestAnAddressHasSoManySessions(t *testing.T) {
	serving(t, Options{Gate: gate.New(gate.Options{MaxPerIP: 2})}, func(r *rig) {
		c := r.connect(home)
		c.open().start("wait")
		c.open().start("wait")
		r.connect(home).want("who", "1||arcade: too many sessions from your address (the most is 2); close one and try again\n")
		r.wantRefusals("address_sessions", 1)
		r.connect(away).want("who", "0||")
	})
}

func TestTheConnectRateActsBeforeAuthenticationAndRefills(t *testing.T) {
	serving(t, Options{Gate: gate.New(gate.Options{ConnectRate: 6})}, func(r *rig) {
		for i := range 6 {
			r.must(r.dial(fmt.Sprintf("2001:db8::%d", i)).Close())
		}
		synctest.Wait()
		const neighbour = "2001:db8::99"
		_, err := r.try(neighbour)
		r.wantError(err, "the most is 6 a minute")
		r.connect(away)
		r.pass(11 * time.Second)
		r.connect(neighbour)
		_, err = r.try(neighbour)
		r.wantError(err, "the most is 6 a minute")
		r.wantRefusals("connect_rate", 2)
	})
}

func TestAConnectionHasTenSessions(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connect(home)
		for range 9 {
			c.open().start("wait")
		}
		unstarted := c.open()
		_, err := c.NewSession()
		r.wantError(err, "10 sessions at once")
		r.wantRefusals("connection_sessions", 1)
		r.must(unstarted.Close())
		synctest.Wait()
		c.want("who", "0||")
	})
}

func TestStrangersCannotCrowdOutPlayers(t *testing.T) {
	servingAtMost(t, 2, Options{}, func(r *rig) {
		r.connect(home).open().start("wait")
		var unauthenticated []*socket
		for range 1024 {
			unauthenticated = append(unauthenticated, r.dial(away))
			if len(unauthenticated) <= 2 {
				synctest.Wait()
			}
		}
		r.wantRefusals("unauthenticated", 0)
		r.connect(home).want("who", "0||")
		r.wantRefusals("unauthenticated", 1)
		r.wantVisitors(1, "among 1,024 unauthenticated")
		if !unauthenticated[0].hungUp() || unauthenticated[1].hungUp() {
			r.Error("the oldest stranger was not the one to be dropped")
		}
	})
}

func TestAHandshakeMayBeSlowButNotEndless(t *testing.T) {
	serving(t, Options{HandshakeTimeout: 2 * time.Minute}, func(r *rig) {
		trickler, hesitant := r.dial(away), loginWith(asGuest())
		hesitant.HostKeyCallback = func(string, net.Addr, gossh.PublicKey) error {
			for range 119 {
				fmt.Fprint(trickler, "x")
				time.Sleep(time.Second)
			}
			return nil
		}
		c, err := r.handshake(r.dial(home), hesitant)
		r.must(err)
		if trickler.hungUp() {
			r.Error("a stranger was dropped early")
		}
		if r.pass(time.Second); !trickler.hungUp() {
			r.Error("a stranger outstayed the timeout")
		}
		r.pass(time.Minute)
		c.want("who", "0||")
	})
}

func TestAHandshakeIsSmall(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		config := loginWith(asGuest())
		config.User = strings.Repeat("x", 200<<10)
		if _, err := r.handshake(r.dial(home), config); err == nil {
			r.Error("a handshake of 400 KiB was accepted")
		}
	})
}

func TestAConnectionWithNoSessionIsClosed(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		never, unstarted, finished := r.connect(home), r.connect(home), r.connect(home)
		unstarted.open()
		r.pass(4 * time.Minute)
		finished.want("who", "0||")
		r.pass(time.Minute)
		if !never.socket.hungUp() || !unstarted.socket.hungUp() || finished.socket.hungUp() {
			r.Error("five minutes without a session is not what closes a connection")
		}
		r.pass(4 * time.Minute)
		r.wantRefusals("no_session", 3)
	})
}

func TestConnectionsWithNoSessionAreCapped(t *testing.T) {
	servingAtMost(t, 5, Options{}, func(r *rig) {
		r.withoutSession.most = 2
		r.connect(home).open().start("wait")
		oldest, newer := r.connect(away), r.connect(away)
		r.connect(home).want("who", "0||")
		r.wantVisitors(1, "among withoutSession")
		if !oldest.socket.hungUp() || newer.socket.hungUp() {
			r.Error("the oldest unused connection was not the one to be dropped")
		}
	})
}

func TestARefusedClientCannotLinger(t *testing.T) {
	serving(t, Options{Gate: gate.New(gate.Options{MaxPerIP: 1})}, func(r *rig) {
		r.connect(away)
		for range 1000 {
			r.dial(away)
		}
		open := func() (n int) {
			r.each(func(*connection) { n++ })
			return n
		}
		if synctest.Wait(); open() != 1+maxLingering {
			r.Errorf("%d connections are open", open())
		}
		if r.pass(lingerTime); open() != 1 {
			r.Errorf("%d connections are open a second later", open())
		}
	})
}

func TestAcceptingResumesWhenDescriptorsComeBack(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		r.network.failures <- errors.New("too many open files")
		r.connect(home).want("who", "0||")
		r.wantRefusals("accept_failed", 1)
	})
}

const proxy = "198.51.100.7"

func (r *rig) through(sender string, version byte, claimed string) (*client, error) {
	r.Helper()
	source := netip.AddrPortFrom(netip.MustParseAddr(claimed), 1234)
	socket := r.dial(sender)
	_, err := proxyproto.HeaderProxyFromAddrs(version, net.TCPAddrFromAddrPort(source), net.TCPAddrFromAddrPort(source)).WriteTo(socket)
	r.must(err)
	return r.handshake(socket, loginWith(asGuest()))
}

func TestATrustedProxySaysWhoseConnectionItIs(t *testing.T) {
	serving(t, Options{Gate: gate.New(gate.Options{MaxPerIP: 1, TrustedProxies: []netip.Prefix{netip.MustParsePrefix("198.51.100.0/24")}})}, func(r *rig) {
		for version, claimed := range map[byte]string{1: home, 2: "2001:db8::1"} {
			c, err := r.through(proxy, version, claimed)
			r.must(err)
			c.want("where", "0|"+claimed+"|")
			_, err = r.through(proxy, version, claimed)
			r.wantError(err, "too many connections")
		}
		r.connect(proxy).want("where", "0|"+proxy+"|")

		garbled := r.dial("198.51.100.8")
		fmt.Fprint(garbled, "PROXY TCP4 nonsense\r\n")
		if _, err := r.handshake(garbled, loginWith(asGuest())); err == nil {
			r.Error("a garbled header was passed over")
		}
	})
}

func TestATrustedProxyCanBeMadeToSendAHeader(t *testing.T) {
	options := Options{RequireProxyHeader: true, Gate: gate.New(gate.Options{TrustedProxies: []netip.Prefix{netip.MustParsePrefix(proxy + "/32")}})}
	serving(t, options, func(r *rig) {
		for _, first := range []string{"", "PROXY TCP4 nonsense\r\n"} {
			socket := r.dial(proxy)
			fmt.Fprint(socket, first)
			_, err := r.handshake(socket, loginWith(asGuest()))
			r.wantError(err, "no valid PROXY header")
		}
		r.wantRefusals("proxy_header", 2)
		r.connect(away).want("where", "0|"+away+"|")
		for _, version := range []byte{1, 2} {
			c, err := r.through(proxy, version, home)
			r.must(err)
			c.want("where", "0|"+home+"|")
		}
		for headers, from := range map[string]string{
			// A proxy's own health check names no client.
			"PROXY UNKNOWN\r\n": proxy,
			// The second is the client's.
			"PROXY TCP4 " + home + " " + home + " 1 22\r\nPROXY TCP4 " + away + " " + away + " 1 22\r\n": home,
		} {
			socket := r.dial(proxy)
			fmt.Fprint(socket, headers)
			c, err := r.handshake(socket, loginWith(asGuest()))
			r.must(err)
			c.want("where", "0|"+from+"|")
		}
	})
}

func TestNobodyElseIsBelieved(t *testing.T) {
	for _, trusted := range [][]netip.Prefix{nil, {netip.MustParsePrefix(proxy + "/32")}} {
		serving(t, Options{Gate: gate.New(gate.Options{TrustedProxies: trusted}), HandshakeTimeout: time.Minute}, func(r *rig) {
			// SSH allows lines before the version, and a header is only that.
			c, err := r.through(away, 1, home)
			r.must(err)
			c.want("where", "0|"+away+"|")
			if c, err := r.through(away, 2, home); err == nil {
				c.want("where", "0|"+away+"|")
			}
		})
	}
}
