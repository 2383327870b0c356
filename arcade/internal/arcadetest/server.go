package arcadetest

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/freeport"
	"example.com/arcade/hostkeys"
)

// Endpoint is an arcade that is running, in this process or in another.
type Endpoint struct {
	// Address is HOST:PORT for SSH. Web and Metrics are "http://HOST:PORT", if they are on.
	Address, Web, Metrics string
	// Fingerprint is the host key's, as the server printed it.
	Fingerprint string
	// Banner is the standard output, and Log the log, since the last start.
	Banner, Log *Output
}

// Await reads the banner, unless the server stops first.
func (e *Endpoint) Await(stopped <-chan struct{}) bool {
	field := func(pattern string) string {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(e.Banner.String()); match != nil {
			return match[1]
		}
		return ""
	}
	giveUp := time.After(Patience)
	for !strings.Contains(e.Banner.String(), "Listening:") {
		select {
		case <-stopped:
			return false
		case <-giveUp:
			return false
		case <-time.After(2 * time.Millisecond):
		}
	}
	e.Address, e.Fingerprint = field(`Listening: (\S+)`), field(`Host key: +(\S+)`)
	e.Web, e.Metrics = field(`Web page: +(\S+)/\n`), field(`Metrics: +(\S+)/metrics`)
	return true
}

// Metric reads one series, such as `arcade_refusals_total{reason="idle"}`. One that is absent is 0.
func (e *Endpoint) Metric(t testing.TB, series string) float64 {
	t.Helper()
	_, page := Get(t, e.Metrics+"/metrics")
	for line := range strings.Lines(page) {
		if text, found := strings.CutPrefix(line, series+" "); found {
			value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			check(t, err)
			return value
		}
	}
	return 0
}

// Get fetches a page, and keeps no connection.
func Get(t testing.TB, url string) (status int, body string) {
	t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: Patience}
	response, err := client.Get(url)
	check(t, err)
	defer func() { _ = response.Body.Close() }()
	page, err := io.ReadAll(response.Body)
	check(t, err)
	return response.StatusCode, string(page)
}

// Server is an arcade in this process.
type Server struct {
	Endpoint
	// Config may be changed before a Restart.
	Config arcade.Config

	t      testing.TB
	reload chan os.Signal
	stop   func()
}

// Config is the default one, but on free loopback ports for SSH, web and
// metrics, in a new data directory, and with no limit on connections or rates.
func Config(t testing.TB) arcade.Config {
	t.Helper()
	config := arcade.DefaultConfig()
	config.Listen, config.HTTP, config.Metrics = "127.0.0.1:0", "127.0.0.1:0", "127.0.0.1:0"
	config.DataDir, config.PublicAddress = DataDir(t), "arcade.test"
	config.MaxSessions, config.MaxPerIP, config.ConnectRate = 0, 0, 0
	config.Banner, config.Log = nil, nil
	// No test may reach a real authority.
	config.HTTPSListen, config.ACMEDirectory = "127.0.0.1:0", "https://acme.invalid/"
	return config
}

// Start serves [Config], after any tweaks, until the test ends.
func Start(t testing.TB, tweaks ...func(*arcade.Config)) *Server {
	t.Helper()
	s := &Server{t: t, Config: Config(t), reload: make(chan os.Signal), stop: func() {}}
	for _, tweak := range tweaks {
		tweak(&s.Config)
	}
	t.Cleanup(s.Stop)
	s.Restart()
	return s
}

// Stop shuts the server down as SIGTERM does, and waits. It may be called again.
func (s *Server) Stop() { s.stop() }

// Restart stops the server if it is running, and starts it on the same data and on new ports.
func (s *Server) Restart() {
	s.t.Helper()
	s.Stop()
	s.Endpoint = Endpoint{Banner: &Output{}, Log: &Output{}}
	config, log := s.Config, s.Log
	config.Banner, config.Log, config.Reload = s.Banner, log, s.reload
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	var err error
	go func() {
		defer close(stopped)
		err = arcade.Serve(ctx, config)
	}()
	s.stop = sync.OnceFunc(func() {
		cancel()
		<-stopped
		if err != nil {
			s.t.Errorf("the server failed: %v", err)
		}
		if strings.Contains(log.String(), "panicked") {
			s.t.Error("something in the server panicked")
		}
		if s.t.Failed() {
			text := log.String()
			s.t.Logf("the end of the server's log:\n%s", text[max(0, len(text)-6000):])
		}
	})
	if !s.Await(stopped) {
		s.Stop()
		s.t.Fatal("the server did not start")
	}
}

// Reload does what SIGHUP does, and returns when that is done.
func (s *Server) Reload() {
	s.t.Helper()
	answers := func() int {
		return strings.Count(s.Log.String(), "reload") + strings.Count(s.Log.String(), "stay as they were")
	}
	before := answers()
	s.reload <- syscall.SIGHUP
	Eventually(s.t, "the reload", func() bool { return answers() > before })
}

// DataDir is a new directory that holds host keys and nothing else. The keys
// are the same for a whole test binary, because an RSA key is slow to make.
func DataDir(t testing.TB) string {
	t.Helper()
	keys, err := hostKeyFiles()
	check(t, err)
	dir := t.TempDir()
	for name, key := range keys {
		check(t, os.WriteFile(filepath.Join(dir, name), key, 0o600))
	}
	return dir
}

var hostKeyFiles = sync.OnceValues(func() (files map[string][]byte, err error) {
	dir, err := os.MkdirTemp("", "arcade-keys")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if _, err := hostkeys.Ensure(dir); err != nil {
		return nil, err
	}
	files = map[string][]byte{}
	for _, name := range hostkeys.Files() {
		if files[name], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	return files, nil
})

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// FreeAddress is a loopback one that nothing listened on a moment ago, for a program that cannot choose its own.
func FreeAddress(t testing.TB) (address string, port int) {
	t.Helper()
	port, err := freeport.Next()
	check(t, err)
	return net.JoinHostPort("127.0.0.1", strconv.Itoa(port)), port
}
