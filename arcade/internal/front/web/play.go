package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/gate"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// farewellTime is how long a session has, once its visit has ended, to say so.
const farewellTime = 10 * time.Second

// Play serves the arcade to browsers. It hands each socket to Run as a visit
// and a terminal, just as the SSH server does a channel.
type Play struct {
	Service *service.Service
	// Gate's trusted proxies may say, in X-Forwarded-For, whose request they carry.
	Gate *gate.Gate
	// Run serves one session, and returns its exit status.
	Run func(visit *service.Visit, terminal *term.Terminal, args []string) int
	// RequireProxyHeader refuses a trusted proxy that sends no X-Forwarded-For.
	RequireProxyHeader bool
	// HandshakeTimeout, if set, may shorten the wait for a socket's hello.
	HandshakeTimeout time.Duration

	serving sync.WaitGroup
	// These are of no use to anyone yet, so their numbers are bounded: each by
	// itself, so that an address which is refused cannot push others out.
	withoutSession, refused connections

	mu      sync.Mutex
	sockets map[*socket]struct{}
	closed  bool
}

type playPage struct {
	frame
	Tap          string
	AsksNickname bool
	// Command does the same over SSH.
	Command string
	// Modules are what play.js imports. Naming them saves a phone some round trips.
	Modules []string
}

func (playPage) template() string { return "play.html" }

// route gives each link a page, and a socket at the same address under /socket.
func (p *Play) route(mux *http.ServeMux, s *site) {
	modules := s.pages.importsOf("play.js", nil)
	found := func(pattern string, serve func(http.ResponseWriter, *http.Request, link)) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			to, err := links[pattern](p.Service, r)
			if err != nil {
				s.problem(w, http.StatusNotFound, err)
				return
			}
			serve(w, r, to)
		}
	}
	for pattern := range links {
		mux.HandleFunc("GET "+pattern, found(pattern, func(w http.ResponseWriter, r *http.Request, to link) {
			if to.about != nil {
				if err := s.describeRun(r, &to); err != nil {
					s.fail(w, r, err)
					return
				}
			}
			p.renewCookie(w, r)
			s.render(w, http.StatusOK, playPage{s.frame(to.title, to.description), to.tap, to.contest != "", p.Service.Command("", false), modules})
		}))
		mux.HandleFunc("GET /socket"+pattern, found(pattern, p.accept))
	}
	// A run's page plays its replay in place.
	mux.HandleFunc("GET /socket/run/{operand}", found("/replay/{operand}", p.accept))
}

// describeRun words a link for the run that it names, or refuses one that could not be started.
func (s *site) describeRun(r *http.Request, to *link) error {
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	run, err := s.arcade.PublicFacts(ctx, s.clientOf(r), r.PathValue("operand"))
	if err != nil {
		return err
	}
	def, err := s.arcade.Game(run.Game)
	if err != nil {
		return err
	}
	if to.plays && !service.CanBeChallenged(run) {
		return domain.Refusal("a run in a duel, the arena or a contest cannot be challenged")
	}
	to.title, to.description = to.about(run, def.Title)
	// The button on the run's own page was the tap.
	if r.Header.Get("Sec-Fetch-Site") == "same-origin" {
		to.tap = ""
	}
	return nil
}

func (p *Play) accept(w http.ResponseWriter, r *http.Request, to link) {
	if !p.fromOwnPage(r) {
		p.Service.Refused("origin")
		http.Error(w, "only the arcade's own pages may open this socket", http.StatusForbidden)
		return
	}
	s, err := acceptSocket(w, r, p.Service.Refused)
	if err != nil {
		return // the client has been told
	}
	from, fingerprint, unnamed := p.clientOf(r), p.fingerprintOf(r), p.lacksProxyHeader(r)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		s.cut()
		return
	}
	if p.sockets == nil {
		p.sockets = map[*socket]struct{}{}
	}
	p.sockets[s] = struct{}{}
	// Returning lets the HTTP server free the request, its buffers and its stack.
	p.serving.Go(func() {
		if unnamed {
			p.Service.Refused("proxy_header")
			p.refuse(s, "the proxy did not say whose connection this is; its host must make it send X-Forwarded-For", closeFailed)
		} else {
			p.serve(s, to, from, fingerprint)
		}
		s.cut()
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.sockets, s)
	})
}

func (p *Play) refuse(s *socket, message string, how closing) {
	p.refused.add(s.Conn)
	defer p.refused.remove(s.Conn)
	s.refuse(message, how)
}

func (p *Play) serve(s *socket, to link, from netip.Addr, fingerprint string) {
	if refused := p.Gate.Connect(from); refused != nil {
		p.Service.Refused(refused.Reason)
		p.refuse(s, refused.Message, closeRefused)
		return
	}
	defer p.Gate.Disconnect(from)
	p.withoutSession.add(s.Conn)
	defer p.withoutSession.remove(s.Conn)
	asked, err := s.awaitHello(min(helloTime, cmp.Or(p.HandshakeTimeout, helloTime)))
	if err != nil {
		p.Service.Refused("handshake")
		return
	}
	client := p.Service.Connect(context.Background(), fingerprint, from)
	defer client.Close()
	visit, err := client.Enter()
	switch {
	case errors.Is(err, service.ErrClosing):
		s.refuse(err.Error(), closeRestarting)
	case errors.Is(err, service.ErrKeptOut):
		s.refuse(err.Error(), closeFailed)
	case err != nil:
		s.refuse(err.Error(), closeRefused)
	default:
		p.withoutSession.remove(s.Conn)
		s.close(p.attend(s, visit, to, asked))
	}
}

// attend runs a visit to its end, with its run saved or held.
func (p *Play) attend(s *socket, visit *service.Visit, to link, asked hello) (how closing) {
	defer visit.Close()
	defer visit.LogLeaving()
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintln(s, "arcade:", p.Service.Panicked(cause))
			how = closeFailed
		}
	}()
	terminal := &term.Terminal{Out: s, Err: s, TTY: !asked.Plain, Browser: true}
	terminal.Env.Set("TERM", "xterm-256color")
	terminal.Window.Set(term.NewSize(asked.Columns, asked.Rows))
	visit.Lag = lag.NewMeter(s.ping, s.ping)
	s.aboutToPing = visit.Lag.AboutToPing
	defer s.attach(terminal, func() { visit.End(nil) })()
	context.AfterFunc(visit.Context(), func() { s.cutAfter(farewellTime) })

	command, stopped := asked.command(visit, terminal, to)
	if stopped != 0 {
		return stopped
	}
	status := p.Run(visit, terminal, command)
	// A guest who has played stays to read the code that claims their scores, unless a contest keeps their place.
	live := visit.LiveGame()
	hasCode := live != nil && visit.Player().Guest && !live.InContest() || live == nil && visit.GuestState().Scored
	switch {
	case errors.Is(visit.Dismissal(), service.ErrClosing) && !hasCode:
		return closeRestarting
	case status != 0:
		return closeFailed
	}
	return closeDone
}

// Shutdown follows the service's Close. It waits for the sessions to say
// goodbye, and cuts off those that have not when ctx is done.
func (p *Play) Shutdown(ctx context.Context) {
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	gone := make(chan struct{})
	go func() {
		p.serving.Wait()
		close(gone)
	}()
	select {
	case <-gone:
	case <-ctx.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for s := range p.sockets {
		s.cut()
	}
}
