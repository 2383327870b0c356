package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/service"
)

const (
	playersShown = 8
	// Beyond mostFollowers, a page gets the list once and asks again after followAgain.
	mostFollowers = 256
	followAgain   = 30 * time.Second
)

type playingPanel struct {
	Rows []playingRow
	// Players counts all who are playing, and Others those of them not listed.
	Players, Others int
	// Watch is the command for the first game that anybody may watch.
	Watch string
}

type playingRow struct {
	service.Listing
	// Link is empty unless anybody may watch, in a browser.
	Link string
}

func (s *site) playingPanel() playingPanel {
	listings := s.arcade.Listings()
	panel := playingPanel{Players: s.arcade.Playing()}
	panel.Others = max(0, panel.Players-min(len(listings), playersShown))
	for _, listing := range listings[:min(len(listings), playersShown)] {
		watch := s.watchAction(listing)
		if panel.Rows = append(panel.Rows, playingRow{listing, watch.Link}); panel.Watch == "" {
			panel.Watch = watch.Command
		}
	}
	return panel
}

// watchAction is empty for a game that a visitor might be refused.
func (s *site) watchAction(listing service.Listing) action {
	if !listing.OpenToAll() {
		return action{}
	}
	name := listing.Player().Name
	return s.action(s.arcade.Command("watch "+name, true), "/watch/"+url.PathEscape(name))
}

// followPlaying sends the panel as a server-sent event, now and after each change.
func (s *site) followPlaying(w http.ResponseWriter, r *http.Request) {
	crowded := s.followers.Add(1) > mostFollowers
	defer s.followers.Add(-1)
	changed := make(chan struct{}, 1)
	defer s.arcade.PresenceChanged.Listen(func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	})()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // nginx would hold the events back
	if crowded {
		fmt.Fprintf(w, "retry: %d\n", followAgain.Milliseconds())
	}
	for s.sendPlaying(w) == nil && !crowded && r.Method == http.MethodGet {
		select {
		case <-changed:
		case <-time.After(followAgain): // or a proxy would take the stream for dead
		case <-r.Context().Done():
			return
		}
	}
}

func (s *site) sendPlaying(w http.ResponseWriter) error {
	var html strings.Builder
	if err := s.pages.templates.ExecuteTemplate(&html, "playing", s.playingPanel()); err != nil {
		return err
	}
	// The deadline outlasts the next wait, since HTTP/2 ends a stream whose deadline has passed.
	stream := http.NewResponseController(w)
	if err := stream.SetWriteDeadline(time.Now().Add(followAgain + patience)); err != nil {
		return err
	}
	fmt.Fprintf(w, "data: %s\n\n", strings.NewReplacer("\n", " ", "\r", " ").Replace(html.String()))
	return stream.Flush()
}
