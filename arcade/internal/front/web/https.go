package web

import (
	"crypto/tls"
	"net/http"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

// Certificates gets one domain's certificate from an ACME authority when it is
// first needed, and renews it in time.
type Certificates struct{ manager *autocert.Manager }

// NewCertificates keeps the certificate and the account's key in dir. It
// accepts the terms of the authority whose directory is at a URL.
func NewCertificates(domain, dir, authority string) Certificates {
	return Certificates{&autocert.Manager{
		Prompt: autocert.AcceptTOS, HostPolicy: autocert.HostWhitelist(domain), Cache: autocert.DirCache(dir),
		Client: &acme.Client{DirectoryURL: authority},
	}}
}

// TLS also answers the authority's challenge, so port 443 is all that it needs.
func (c Certificates) TLS() *tls.Config { return c.manager.TLSConfig() }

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
