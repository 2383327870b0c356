// Package hall is the arcade as a visitor meets it, whatever the front: who is
// here, and the ways to start, watch or replay a game. It ends every visit
// with its run saved. It knows no screen and no socket.
package hall

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/live"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/players"
)

// Options are what a hall is made from.
type Options struct {
	Club    *players.Registry
	Games   []play.Game
	Log     *log.Logger
	Metrics *metrics.Metrics
	// Name and Welcome are the host's own words, already safe to print.
	Name, Welcome string
	// Address is what follows "ssh" to get here, such as "-p 2222 example.com".
	// It is empty in local play, where nobody else can come.
	Address string
	// IdleTimeout ends a visit that long after its last key; 0 means never.
	IdleTimeout time.Duration
}

// Hall is one running arcade.
type Hall struct {
	Options
	// Floor's Changed signal also fires when visitors come and go.
	Floor  *live.Floor
	Opened time.Time

	keeper   play.Keeper
	admins   atomic.Pointer[[]string]
	stopBans func()
	leaving  sync.WaitGroup

	mu     sync.Mutex
	visits map[*Visit]struct{}
	closed bool
}

// New opens a hall.
func New(options Options) *Hall {
	keeper := play.Keeper{Log: options.Log, Metrics: options.Metrics}
	h := &Hall{
		Options: options, Floor: live.NewFloor(options.Club, keeper), Opened: time.Now(),
		keeper: keeper, visits: map[*Visit]struct{}{},
	}
	h.stopBans = options.Club.BansChanged.Listen(func() { go h.enforceBans() })
	return h
}

// Close ends every visit, and returns when their runs are saved or ctx is done.
func (h *Hall) Close(ctx context.Context) error {
	h.mu.Lock()
	h.closed = true
	h.mu.Unlock()
	h.stopBans()
	waitForDuels := h.Floor.Close()
	for _, visit := range h.Visits() {
		visit.End(play.ErrClosing)
	}
	saved := make(chan struct{})
	go func() {
		h.leaving.Wait()
		waitForDuels()
		close(saved)
	}()
	select {
	case <-saved:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Local reports whether this is an arcade for one, with no server.
func (h *Hall) Local() bool { return h.Address == "" }

// Command is the line that runs a command here, with a terminal if it needs one.
func (h *Hall) Command(command string, terminal bool) string {
	switch {
	case h.Local():
		return strings.TrimSpace("arcade play " + command)
	case terminal && command != "":
		return "ssh -t " + h.Address + " " + command
	}
	return strings.TrimSpace("ssh " + h.Address + " " + command)
}

// Game finds a game by its name, in any case or width.
func (h *Hall) Game(name string) (play.Game, error) {
	known := make([]string, len(h.Games))
	for i, game := range h.Games {
		if game.Name == names.Key(name) {
			return game, nil
		}
		known[i] = game.Name
	}
	return play.Game{}, domain.Refusef("there is no game %q: the games are %s", names.Printable(name), strings.Join(known, ", "))
}

// Visitors counts the open sessions.
func (h *Hall) Visitors() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.visits)
}

// Visits lists the open sessions, in no order.
func (h *Hall) Visits() []*Visit {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Keys(h.visits))
}

// Announce shows a line to everyone who is here.
func (h *Hall) Announce(text string) {
	for _, visit := range h.Visits() {
		visit.tell(names.Printable(text), false)
	}
}

// SetAdmins replaces the fingerprints of the keys that may use admin commands.
func (h *Hall) SetAdmins(fingerprints []string) {
	h.admins.Store(&fingerprints)
	h.enforceBans()
}

// IsAdmin reports whether a key may use admin commands.
func (h *Hall) IsAdmin(fingerprint string) bool {
	admins := h.admins.Load()
	return admins != nil && fingerprint != "" && slices.Contains(*admins, fingerprint)
}

func (h *Hall) enforceBans() {
	for _, visit := range h.Visits() {
		if visit.banned() {
			visit.End(ErrBanned)
		}
	}
}
