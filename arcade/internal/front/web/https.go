package web

import (
	"crypto/tls"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/time/rate"
)

// Certificates gets one domain's certificate from an ACME authority when it is
// first needed, and renews it in time.
type Certificates struct {
	manager *autocert.Manager
	domain  string
}

// NewCertificates keeps the certificate and the account's key in dir. It
// accepts the terms of the authority whose directory is at a URL.
func NewCertificates(domain, dir, authority string) Certificates {
	return Certificates{&autocert.Manager{
		Prompt: autocert.AcceptTOS, HostPolicy: autocert.HostWhitelist(domain), Cache: autocert.DirCache(dir),
		Client: &acme.Client{DirectoryURL: authority},
	}, domain}
}

// TLS also answers the authority's challenge, so port 443 is all that it needs.
// While there is no certificate to be had, failed is told why, once a minute.
func (c Certificates) TLS(failed func(error)) *tls.Config {
	config, sometimes := c.manager.TLSConfig(), rate.Sometimes{Interval: time.Minute}
	config.GetCertificate = func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		certificate, err := c.manager.GetCertificate(hello)
		if err != nil && strings.EqualFold(hello.ServerName, c.domain) && !slices.Contains(hello.SupportedProtos, acme.ALPNProto) {
			sometimes.Do(func() { failed(err) })
		}
		return certificate, err
	}
	return config
}

// Plain is what the plain HTTP address serves beside HTTPS: the authority's
// other challenge, the site's health, and for all else a redirect to the site's URL.
func (c Certificates) Plain(site http.Handler, url string) http.Handler {
	return c.manager.HTTPHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/healthz" {
			site.ServeHTTP(w, r)
			return
		}
		http.Redirect(w, r, url+r.URL.RequestURI(), http.StatusFound)
	}))
}
