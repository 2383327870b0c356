package web

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"path"
	"strings"

	"example.com/arcade/arcade/internal/domain"
)

// strangerPage stands in for every page of a private arcade.
type strangerPage struct {
	frame
	// Contact is whom to ask, and Command what prints a link code.
	Contact, Command string
	// Problem is why the last code did not work.
	Problem string
}

func (strangerPage) template() string { return "stranger.html" }

// membersOnly keeps a private arcade's site, with any route that is added to it, for browsers that are linked to a member.
func (s *site) membersOnly(browsers *Play, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !s.arcade.Private() || openToStrangers(r.URL.Path):
			next.ServeHTTP(w, r)
		case r.Method == http.MethodPost:
			s.linkBrowser(w, r, browsers)
		default:
			s.serveIfMember(w, r, browsers, next)
		}
	})
}

func (s *site) serveIfMember(w http.ResponseWriter, r *http.Request, browsers *Play, next http.Handler) {
	member, err := s.arcade.MayLook(r.Context(), browsers.fingerprintOf(r), browsers.clientOf(r))
	status, reason := http.StatusForbidden, "this arcade is private; ask "+s.arcade.WhomToAsk()
	if err != nil {
		s.putOff(w)
		status, reason = http.StatusServiceUnavailable, err.Error()
	}
	switch {
	case member:
		browsers.renewCookie(w, r)
		// A stream must ask again, so that it ends for someone who is no longer a member.
		ctx, cancel := context.WithTimeout(r.Context(), followAgain)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	case strings.HasPrefix(r.URL.Path, "/api/"):
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(failure{Error: reason}) // fails only if the client has gone
	case err != nil:
		s.problem(w, status, err)
	default:
		s.greetStranger(w, r, browsers, "")
	}
}

// openToStrangers includes the sockets, whose sessions are refused as those of SSH are, with the reason.
func openToStrangers(path string) bool {
	return path == "/healthz" || path == "/robots.txt" || strings.HasPrefix(path, "/static/") || strings.HasPrefix(path, "/socket/")
}

func (s *site) greetStranger(w http.ResponseWriter, r *http.Request, browsers *Play, problem string) {
	browsers.renewCookie(w, r)
	// Under no-referrer a browser would send the form with no origin.
	w.Header().Set("Referrer-Policy", "same-origin")
	page := strangerPage{s.frame("Members only", "This arcade is private."), s.arcade.WhomToAsk(), s.arcade.Command("link", false), problem}
	page.Shut = true
	s.render(w, http.StatusForbidden, page)
}

// linkBrowser takes the stranger's form, and leads on to the page that they had asked for.
func (s *site) linkBrowser(w http.ResponseWriter, r *http.Request, browsers *Play) {
	// Another site's form comes without the cookie, so to set one here would replace a member's.
	if !browsers.fromOwnPage(r) {
		s.arcade.Refused("origin")
		s.problem(w, http.StatusForbidden, domain.Refusal("a code can be entered only on the arcade's own page"))
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	r.Body = http.MaxBytesReader(w, r.Body, maxQuery)
	if err := s.arcade.LinkBrowser(ctx, browsers.fingerprintOf(r), browsers.clientOf(r), r.PostFormValue("code")); err != nil {
		problem, _ := domain.Explain(err)
		s.greetStranger(w, r, browsers, problem)
		return
	}
	// Unless it is cleaned, a path can name another host.
	asked := url.URL{Path: path.Clean("/" + r.URL.Path), RawQuery: r.URL.RawQuery}
	http.Redirect(w, r, asked.String(), http.StatusSeeOther)
}
