package browser_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"golang.org/x/net/dns/dnsmessage"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
)

const domain = "arcade.test"

// lender has httptest's certificate for 127.0.0.1, with which pebble itself is served.
var lender = httptest.NewTLSServer(nil)

// trustPebble has the arcades of this process trust that certificate, and no real authority's.
func trustPebble() {
	lender.Close()
	http.DefaultTransport = lender.Client().Transport
}

// serveDNS says that every name is at 127.0.0.1.
func serveDNS(t *testing.T) (address string) {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		for packet := make([]byte, 1500); ; {
			n, from, err := conn.ReadFrom(packet)
			var message dnsmessage.Message
			if err != nil || message.Unpack(packet[:n]) != nil {
				return
			}
			message.Response, message.Authoritative = true, true
			if question := message.Questions[0]; question.Type == dnsmessage.TypeA {
				message.Answers = []dnsmessage.Resource{{
					Header: dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class}, Body: &dnsmessage.AResource{A: [4]byte{127, 0, 0, 1}},
				}}
			}
			answer, _ := message.Pack()
			_, _ = conn.WriteTo(answer, from)
		}
	}()
	return conn.LocalAddr().String()
}

// startPebble runs an authority that checks its challenges on two ports of this machine.
func startPebble(t *testing.T, httpPort, tlsPort int) (directory string, roots *x509.CertPool, stop func()) {
	program, err := exec.LookPath("pebble")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("pebble is not on the PATH")
	}
	check(t, err)
	dir := t.TempDir()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	check(t, err)
	address, _ := arcadetest.FreeAddress(t)
	management, _ := arcadetest.FreeAddress(t)
	for name, content := range map[string][]byte{
		"cert.pem": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}),
		"key.pem":  pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}),
		"pebble.json": fmt.Appendf(nil, `{"pebble": {"listenAddress": %q, "managementListenAddress": %q,
			"certificate": "cert.pem", "privateKey": "key.pem", "httpPort": %d, "tlsPort": %d}}`, address, management, httpPort, tlsPort),
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	var log arcadetest.Output
	pebble := exec.CommandContext(t.Context(), program, "-config", "pebble.json", "-dnsserver", serveDNS(t))
	pebble.Dir, pebble.Env, pebble.Stdout, pebble.Stderr = dir, []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0"}, &log, &log
	check(t, pebble.Start())
	t.Cleanup(func() {
		if _ = pebble.Wait(); t.Failed() {
			t.Logf("pebble's log:\n%s", &log)
		}
	})
	roots = x509.NewCertPool()
	arcadetest.Eventually(t, "pebble", func() bool {
		for _, page := range []string{address + "/dir", management + "/roots/0"} {
			response, err := http.Get("https://" + page)
			if err != nil {
				return false
			}
			body, _ := io.ReadAll(response.Body)
			_ = response.Body.Close()
			roots.AppendCertsFromPEM(body)
		}
		return true
	})

	return "https://" + address + "/dir", roots, func() { _ = pebble.Process.Kill() }
}

func TestHTTPSGetsACertificateAndKeepsIt(t *testing.T) {
	t.Parallel()
	plain, httpPort := arcadetest.FreeAddress(t)
	secure, tlsPort := arcadetest.FreeAddress(t)
	directory, roots, stopPebble := startPebble(t, httpPort, tlsPort)
	server := arcadetest.Start(t, func(c *arcade.Config) {
		c.HTTPS, c.HTTPSListen, c.HTTP, c.ACMEDirectory = "Arcade.Test", secure, plain, directory
	})
	site := fmt.Sprintf("https://%s:%d", domain, tlsPort)
	browser := &http.Client{
		Transport: &http.Transport{
			DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: roots},
			DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
				_, port, _ := net.SplitHostPort(address)
				return new(net.Dialer).DialContext(ctx, network, net.JoinHostPort("127.0.0.1", port))
			},
		},
	}
	visit := func() {
		t.Helper()
		response, err := browser.Get(server.Web + "/play/24?mode=easy")
		check(t, err)
		check(t, response.Body.Close())
		if cookies := response.Cookies(); response.Request.URL.String() != site+"/play/24?mode=easy" || len(cookies) != 1 || !cookies[0].Secure {
			t.Errorf("plain HTTP led to %s, with the cookies %v", response.Request.URL, cookies)
		}
	}
	visit()
	dial(t, site+"/socket/play/guess", websocket.DialOptions{HTTPClient: browser, HTTPHeader: headerFor(site)}, `{"plain": true}`).hears(guessing)
	if status, _ := arcadetest.Get(t, server.Web+"/healthz"); status != http.StatusOK {
		t.Errorf("/healthz gives %d over plain HTTP", status)
	}
	if conn, err := tls.Dial("tcp", secure, &tls.Config{ServerName: "other.test", RootCAs: roots}); err == nil {
		_ = conn.Close()
		t.Error("another domain got a certificate")
	}

	stopPebble()
	server.Restart()
	visit()

	// Without the authority a new arcade has no certificate, and says so.
	server.Config.DataDir = arcadetest.DataDir(t)
	server.Restart()
	if response, err := browser.Get(site); err == nil {
		t.Errorf("the site answers: %v", response.Body.Close())
	}
	server.Log.WaitFor(t, "cannot get a certificate")
	if log := server.Log.String(); strings.Contains(log, "handshake") {
		t.Errorf("a failed handshake is logged:\n%s", log)
	}
}
