package sshd

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// stall starts a command whose output is not read unless the test reads it.
func (c *client) stall(command string) gossh.Channel {
	c.r.Helper()
	channel, requests, err := c.OpenChannel("session", nil)
	c.r.must(err)
	go gossh.DiscardRequests(requests)
	_, err = channel.SendRequest("exec", true, gossh.Marshal(struct{ Command string }{command}))
	c.r.must(err)
	synctest.Wait()
	return channel
}

func TestAPeerThatVanishesIsNoticedWithinTwoMinutes(t *testing.T) {
	for _, after := range []time.Duration{0, time.Second, 16 * time.Second, 46 * time.Second} {
		serving(t, Options{}, func(r *rig) {
			c := r.connect(home)
			c.open().start("tick")
			r.pass(after)
			c.socket.sever()
			r.pass(45 * time.Second)
			r.wantVisitors(1, "after a short outage")
			r.pass(time.Minute)
			r.wantVisitors(0, "105 s after the last byte")
			r.wantRefusals("dead_peer", 1)
		})
	}
}

func TestTheRunOfAPeerThatVanishesIsSaved(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connect(home, gossh.PublicKeys(newKey()))
		c.open().start("play")
		account := r.players.Enter(r.Context(), r.latest.Load().Fingerprint())
		c.socket.sever()
		r.pass(2 * time.Minute)
		if runs, err := account.History(r.Context(), 0, 10); len(runs) != 1 {
			r.Errorf("%d runs are stored (%v)", len(runs), err)
		}
	})
}

func TestAQuietPeerThatAnswersKeepalivesStays(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		r.connect(home).open().start("wait")
		r.pass(14 * time.Minute)
		r.wantVisitors(1, "after 14 quiet minutes")
	})
}

func TestAClientThatStopsReadingLosesThatSessionAlone(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connect(home)
		c.stall("shout")
		ticker := c.open().start("tick")
		r.pass(29 * time.Second)
		r.wantVisitors(2, "after a short stall")
		r.pass(16*time.Second + time.Millisecond)
		r.wantVisitors(1, "after 45 s of not reading")
		r.wantRefusals("stalled", 1)
		if ticks := len(ticker.out.String()); ticks != 46 {
			r.Errorf("the other session saw %d ticks of 46", ticks)
		}
	})
}

func TestAClientThatWillNotCloseAChannelLosesItsConnection(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connect(home)
		c.stall("shout")
		// It hears nothing more, but goes on talking.
		c.socket.in.change(func() { c.socket.in.severed = true })
		for range 5 {
			_, _, _ = c.SendRequest("hello", false, nil)
			r.pass(10 * time.Second)
		}
		if !c.socket.hungUp() {
			r.Error("the connection is still open")
		}
	})
}

func TestASlowReaderStays(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		channel := r.connect(home).stall("shout")
		for range 180 {
			_, err := io.CopyN(io.Discard, channel, 2<<10)
			r.must(err)
			r.pass(time.Second)
		}
		r.wantVisitors(1, "after three slow minutes")
	})
}

func TestAPastedMegabyteArrivesAtOnceAndAFloodIsSlowed(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		for size, want := range map[int]struct {
			count       string
			least, most time.Duration
		}{
			1 << 20: {"1048576", 0, 0},
			8 << 20: {"8388608", 23 * time.Second, 26 * time.Second},
		} {
			v := r.connect(home).open().start("read")
			began := time.Now()
			_, err := v.in.Write(make([]byte, size))
			r.must(err)
			r.must(v.in.Close())
			v.want("0|" + want.count + "|")
			if took := time.Since(began); took < want.least || took > want.most {
				r.Errorf("%d bytes took %v", size, took)
			}
		}
	})
}

func TestRequestsChannelsAndKeyExchangesAreSlowed(t *testing.T) {
	for what, c := range map[string]struct {
		rekeyAfter uint64
		times      int
		do         func(*client)
	}{
		"requests":      {0, 3000, func(c *client) { _, _, _ = c.SendRequest("hello", true, nil) }},
		"channels":      {0, 800, func(c *client) { _, _, _ = c.OpenChannel("hello", nil) }},
		"key exchanges": {256, 60, func(c *client) { _, _, _ = c.SendRequest("hello", true, make([]byte, 300)) }},
	} {
		serving(t, Options{}, func(r *rig) {
			config := loginWith(asGuest())
			config.RekeyThreshold = c.rekeyAfter
			eager, err := r.handshake(r.dial(home), config)
			r.must(err)
			began := time.Now()
			for range c.times {
				c.do(eager)
				synctest.Wait()
			}
			if took := time.Since(began); took < time.Second {
				r.Errorf("%d %s took only %v", c.times, what, took)
			}
			eager.want("who", "0||")
		})
	}
}

// connectWastefully picks the algorithms with the most packaging.
func (r *rig) connectWastefully() *client {
	r.Helper()
	config := loginWith(asGuest())
	config.Ciphers, config.MACs = []string{gossh.CipherAES128CTR}, []string{gossh.HMACSHA512}
	c, err := r.handshake(r.dial(home), config)
	r.must(err)
	return c
}

// drip sends one byte a packet, about 3.3 MiB with their packaging.
func drip(r *rig, c *client, to io.Writer) {
	for i := range 36_000 {
		if _, err := to.Write([]byte{'x'}); err != nil {
			return
		}
		for i%1000 == 0 && c.socket.unread() > 0 {
			r.pass(100 * time.Millisecond)
		}
	}
	r.pass(time.Second)
}

func TestInputThatPilesUpUnreadDropsItsConnection(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connectWastefully()
		drip(r, c, c.stall("wait"))
		r.wantRefusals("flood", 1)
		r.wantVisitors(0, "after a flood")
	})
}

func TestInputThatIsReadIsNoFloodEvenForAQuietNeighbour(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connectWastefully()
		c.open().start("read")
		drip(r, c, c.stall("read"))
		r.wantVisitors(2, "after much typing")
	})
}

func TestInputOnTheErrorStreamIsThrownAway(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		// This is more than the window, so it would block if it were kept.
		_, err := io.Copy(r.connect(home).stall("read").Stderr(), strings.NewReader(strings.Repeat("x", 3<<20)))
		r.must(err)
	})
}

func TestAClientThatAsksForChannelsAndReadsNoAnswersIsDropped(t *testing.T) {
	for _, kind := range []string{"session", "direct-tcpip"} {
		serving(t, Options{}, func(r *rig) {
			c := r.connect(home)
			c.socket.in.change(func() { c.socket.in.jammed = true })
			for range maxChannels + maxRejecting {
				go func() { _, _, _ = c.OpenChannel(kind, nil) }()
			}
			_ = c.Wait()
			r.wantRefusals("flood", 1)
		})
	}
}
