package sshd

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/service"
)

func TestStreamsAndStatusPassUntouched(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connect(home)
		c.want("streams", "7|out\n|err\n")
		v := c.open()
		r.must(v.RequestPty("xterm", 24, 80, nil))
		v.start("streams").want("7|out\nerr\n|")
	})
}

func TestAWindowIsClampedAndZeroIsTheUsualSize(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connect(home)
		c.want("terminal", `0|false "" {80 24} colour=true|`)
		for asked, want := range map[[2]int]string{
			{100, 30}: "{100 30}", {0, 0}: "{80 24}", {513, 257}: "{512 256}", {math.MaxInt32, -1}: "{512 256}",
		} {
			v := c.open()
			r.must(v.RequestPty("XTerm", asked[1], asked[0], nil))
			v.start("terminal").want(`0|true "xterm" ` + want + " colour=true|")
		}
	})
}

func TestResizesHangNothingBeforeTheStartOrWhenNobodyListens(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		v := r.connect(home).open()
		r.must(v.RequestPty("dumb", 24, 80, nil))
		for width := range 100 {
			r.must(v.WindowChange(30, width))
		}
		v.start("wait")
		for i := range 1000 {
			r.must(v.WindowChange(40, 1+i%200))
		}
		synctest.Wait()
		r.latest.Load().End(errKicked)
		v.want("0|{200 40} " + string(errKicked) + "|")
	})
}

func TestOnlyVariablesThatDescribeTheTerminalAreKept(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		v := r.connect(home).open()
		for i := range 500 {
			r.must(v.Setenv(fmt.Sprint("JUNK", i), "junk"))
		}
		r.must(v.Setenv("NO_COLOR", "1"))
		r.must(v.RequestPty(strings.Repeat("x", 100_000), 24, 80, nil))
		v.start("terminal").want(`0|true "` + strings.Repeat("x", 64) + `" {80 24} colour=false|`)
	})
}

func TestASessionStartsOnceAndKeepsItsTerminal(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		v := r.connect(home).open()
		for _, request := range []string{"pty-req", "env", "window-change"} {
			if granted, _ := v.SendRequest(request, true, []byte{0xff}); granted {
				r.Errorf("a malformed %s was granted", request)
			}
		}
		v.start("read")
		if granted, _ := v.SendRequest("shell", true, nil); granted {
			r.Error("a second start was granted")
		}
		r.wantError(v.RequestPty("xterm", 24, 80, nil), "failed")
		r.wantError(v.Setenv("TERM", "xterm"), "failed")
		r.wantVisitors(1, "after a second start")
	})
}

func TestClosingOneSessionOfASharedConnectionEndsItAlone(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connect(home)
		leaver, stayer := c.open(), c.open().start("echo")
		r.must(leaver.RequestPty("xterm", 24, 80, nil))
		r.must(leaver.start("wait").Close())
		// This would never return if anything were left spinning.
		r.wantVisitors(1, "after one of two sessions closed")
		fmt.Fprint(stayer.in, "still here")
		r.must(stayer.in.Close())
		stayer.want("0|still here|")
	})
}

func TestAPanicEndsItsSessionAloneWithStatus1(t *testing.T) {
	servingAtMost(t, 2, Options{}, func(r *rig) {
		c := r.connect(home)
		c.open().start("wait")
		if got := c.open().start("panic").end(); !strings.HasPrefix(got, "1||arcade: something went wrong") {
			r.Errorf("the session ended with %q", got)
		}
		r.wantVisitors(1, "after a panic")
		c.want("who", "0||")
		if logged := r.logged.String(); !strings.Contains(logged, "the disco") || !strings.Contains(logged, "rig_test.go") || strings.Contains(logged, "\x1b") {
			r.Errorf("the log lacks the cause or the stack, or holds an escape:\n%s", logged)
		}
	})
}

func TestACommandMayHave4096Bytes(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connect(home)
		c.want(strings.Repeat("x", 4096), "0||")
		c.want(strings.Repeat("x", 4097), "2||arcade: that command is 4097 bytes long, and the most is 4096\n")
		r.wantRefusals("command_length", 1)
	})
}

func TestOutputAndKeepalivesDoNotCountAsKeys(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connect(home)
		c.open().start("tick")
		for range 14 {
			r.pass(time.Minute)
			_, _, err := c.SendRequest("keepalive@openssh.com", true, nil)
			r.must(err)
		}
		r.wantVisitors(1, "after 14 idle minutes")
		if !r.latest.Load().Notice.Get().Idle {
			r.Error("there was no warning")
		}
		r.pass(time.Minute)
		r.wantVisitors(0, "after 15 idle minutes")
	})
}

func TestAFrontThatIsBlockedAfterItsVisitIsClosedOn(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		c := r.connect(home)
		v := c.open().start("echo")
		r.latest.Load().End(errKicked)
		began := time.Now()
		v.end()
		if took := time.Since(began); took != farewellTime {
			r.Errorf("the session lasted %v more", took)
		}
		r.pass(time.Minute)
		c.want("who", "0||")
	})
}

func TestShutdownTellsEverySessionAndWaitsForNobodyElse(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		player := r.connect(home, gossh.PublicKeys(newKey())).open().start("play")
		unused, stranger := r.connect(home), r.dial(home)
		began := time.Now()
		r.must(r.shutDown())
		player.want("0|{80 24} " + service.ErrClosing.Error() + "|")
		if took := time.Since(began); took > 0 || !unused.socket.hungUp() || !stranger.hungUp() {
			r.Errorf("shutdown took %v, or left a connection open", took)
		}
	})
}

func TestShutdownCutsThoseWhoDoNotListen(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		gone := r.connect(home)
		gone.open().start("echo")
		gone.socket.sever()
		r.connect(home).stall("shout")
		began := time.Now()
		r.must(r.shutDown())
		if took := time.Since(began); took != 3*time.Second || len(r.connections) > 0 {
			r.Errorf("shutdown took %v and left %d connections", took, len(r.connections))
		}
	})
}

func TestScannersAreSummedUpAndClientTextIsNeverLogged(t *testing.T) {
	serving(t, Options{}, func(r *rig) {
		for range 200 {
			scanner := r.dial(away)
			fmt.Fprint(scanner, "GET /private HTTP/1.1\r\n\r\n")
			synctest.Wait()
			r.must(scanner.Close())
			r.must(r.dial(home).Close())
		}
		for range 20 {
			r.connect(away).want("link private-code", "0||")
		}
		r.must(r.connect(home).open().start("play").Close())
		r.pass(2 * 10 * time.Minute)
		logged := r.logged.String()
		for _, want := range []string{"handshake=200", "visits_without_play=20", "from=" + home} {
			if !strings.Contains(logged, want) {
				r.Errorf("the log lacks %s", want)
			}
		}
		if strings.Count(logged, "\n") > 3 || strings.Contains(logged, "private") {
			r.Errorf("the log says too much:\n%s", logged)
		}
	})
}
