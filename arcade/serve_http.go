package arcade

import (
	"crypto/tls"
	"errors"
	stdlog "log"
	"net"
	"net/http"
	"path/filepath"
	"strings"

	"example.com/arcade/arcade/internal/front/web"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/service"
)

// certificatesDir is in the data directory.
const certificatesDir = "certificates"

// serveSite serves over HTTPS if that is on, and plain HTTP then redirects.
func (s *server) serveSite(arcade *service.Service, site http.Handler, dir string) (stop func()) {
	if s.listeners.https == nil {
		return s.serveHTTP(arcade, s.listeners.web, site)
	}
	name, _ := s.httpsDomain()
	certificates := web.NewCertificates(name, filepath.Join(dir, certificatesDir), s.ACMEDirectory)
	config := certificates.TLS(func(err error) {
		s.log.Error("cannot get a certificate; the domain must lead to this machine, on port 443 or 80", "domain", name, "err", names.Printable(err.Error()))
	})
	stopSecure := s.serveHTTP(arcade, tls.NewListener(s.listeners.https, config), site)
	stopPlain := s.serveHTTP(arcade, s.listeners.web, certificates.Plain(site, arcade.Site))
	return func() {
		stopSecure()
		stopPlain()
	}
}

func (s *server) serveHTTP(arcade *service.Service, listener net.Listener, handler http.Handler) (stop func()) {
	if listener == nil {
		return func() {}
	}
	site := web.NewServer(handler)
	site.ErrorLog = stdlog.New(httpLog{arcade}, "", 0)
	go func() {
		if err := site.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			s.log.Error("HTTP has stopped", "listen", listener.Addr().String(), "err", err)
		}
	}()
	return func() { _ = site.Close() }
}

// httpLog takes the HTTP server's complaints. It only counts those that any scanner can cause.
type httpLog struct{ arcade *service.Service }

func (l httpLog) Write(line []byte) (int, error) {
	if text := strings.TrimSpace(string(line)); strings.HasPrefix(text, "http: TLS handshake error") || strings.HasPrefix(text, "http2: ") {
		l.arcade.Count("failed_https")
	} else {
		l.arcade.Log.Warn(text)
	}
	return len(line), nil
}
