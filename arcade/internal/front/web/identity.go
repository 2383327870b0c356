package web

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/service"
)

// A browser's cookie is a secret, as a key is. The arcade stores only its hash.
const (
	cookieName = "arcade_player"
	// Browsers take a cookie with this prefix only from the host itself, over HTTPS, so nobody else can plant one.
	securePrefix = "__Host-"
	// cookieLife, in seconds, is the most that browsers allow. Each visit renews it.
	cookieLife = 400 * 24 * 60 * 60
)

// cookieForm is what rand.Text makes.
var cookieForm = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)

// secure reports whether a request is for the site's HTTPS address, here or at a proxy.
func (p *Play) secure(r *http.Request) bool {
	return r.TLS != nil || strings.EqualFold(p.Service.Site, "https://"+r.Host) ||
		r.Header.Get("X-Forwarded-Proto") == "https" && p.Gate.Trusts(peerOf(r))
}

func (p *Play) cookieNameFor(r *http.Request) string {
	if p.secure(r) {
		return securePrefix + cookieName
	}
	return cookieName
}

// secretOf is "" for a browser that keeps no cookie.
func (p *Play) secretOf(r *http.Request) string {
	if cookie, err := r.Cookie(p.cookieNameFor(r)); err == nil && cookieForm.MatchString(cookie.Value) {
		return cookie.Value
	}
	return ""
}

func (p *Play) renewCookie(w http.ResponseWriter, r *http.Request) {
	secret := p.secretOf(r)
	if secret == "" {
		secret = rand.Text()
	}
	w.Header().Set("Cache-Control", "private, no-store")
	// Lax, since a player who follows a friend's link must still be themselves.
	http.SetCookie(w, &http.Cookie{
		Name: p.cookieNameFor(r), Value: secret, Path: "/", MaxAge: cookieLife, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: p.secure(r),
	})
}

// fingerprintOf stands for a browser among a player's keys, and is "" for a guest.
func (p *Play) fingerprintOf(r *http.Request) string {
	secret := p.secretOf(r)
	if secret == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(secret))
	return service.BrowserKey + base64.RawURLEncoding.EncodeToString(sum[:18])
}

func peerOf(r *http.Request) netip.Addr { return parseAddress(r.RemoteAddr) }

// parseAddress takes one with a port or without.
func parseAddress(text string) netip.Addr {
	text = strings.TrimSpace(text)
	address, _ := netip.ParseAddr(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

// clientOf follows X-Forwarded-For back for as long as its writer is trusted.
// Each proxy adds to the end, and the rest is whatever the client chose to send.
func (p *Play) clientOf(r *http.Request) netip.Addr {
	from := peerOf(r)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		earlier := parseAddress(hop)
		if !p.Gate.Trusts(from) || !earlier.IsValid() {
			break
		}
		from = earlier
	}
	return from
}

// lacksProxyHeader reports whether a trusted proxy has not said whose request it carries, though it must.
func (p *Play) lacksProxyHeader(r *http.Request) bool {
	return p.RequireProxyHeader && p.Gate.Trusts(peerOf(r)) && r.Header.Get("X-Forwarded-For") == ""
}

// fromOwnPage reports whether one of the arcade's pages opened a socket. Any
// site's script can open one, and the browser may send the cookie with it.
func (p *Play) fromOwnPage(r *http.Request) bool {
	origin, err := url.Parse(r.Header.Get("Origin"))
	if err != nil || origin.Host == "" || origin.Scheme != "https" && p.secure(r) {
		return false
	}
	// A proxy may pass on another Host than the browser's.
	return strings.EqualFold(origin.Host, r.Host) || strings.EqualFold(origin.String(), p.Service.Site)
}
