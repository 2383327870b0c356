package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
)

const (
	runsShown = 20
	// bestsTold is how many of a player's bests a link to their page shows in a chat.
	bestsTold = 3
)

type playerPage struct {
	frame
	Name, Since string
	Watch       action
	Bests       []bestRow
	Runs        []runRow
	// Newer and Older lead to the pages beside this one. Either may be empty.
	Newer, Older string
}

func (playerPage) template() string { return "player.html" }

type bestRow struct {
	service.Standing
	GameTitle, BoardLink string
}

type runRow struct {
	domain.Run
	GameTitle, Note, Time, When string
}

func playerPath(name string) string { return "/player/" + url.PathEscape(name) }

func (s *site) player(w http.ResponseWriter, r *http.Request) {
	if len(r.PathValue("name")) > maxQuery {
		s.notFound(w, r)
		return
	}
	number, err := pageNumber(r.URL.Query())
	if err != nil {
		s.problem(w, http.StatusBadRequest, err)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	player, err := s.arcade.PublicPlayer(ctx, s.clientOf(r), r.PathValue("name"))
	if err != nil {
		s.fail(w, r, err)
		return
	}
	number = min(number, service.MostPublicRuns/runsShown)
	runs, older, err := s.arcade.PublicRuns(ctx, s.clientOf(r), player.ID, (number-1)*runsShown, runsShown)
	if err != nil {
		s.fail(w, r, err)
		return
	}
	p := s.describePlayer(player, runs)
	if number > 1 {
		p.Newer = fmt.Sprintf("%s?page=%d#runs", playerPath(p.Name), number-1)
	}
	if older {
		p.Older = fmt.Sprintf("%s?page=%d#runs", playerPath(p.Name), number+1)
	}
	s.render(w, http.StatusOK, p)
}

// describePlayer leaves out the games that the arcade no longer offers.
func (s *site) describePlayer(player service.PlayerPage, runs []domain.Run) playerPage {
	p := playerPage{Name: player.Name}
	if !player.Since.IsZero() {
		p.Since = s.arcade.Calendar().Format(player.Since, "January 2006")
	}
	for _, best := range player.Bests {
		if def, err := s.arcade.Game(best.Board.Game); err == nil {
			p.Bests = append(p.Bests, bestRow{best, def.Title, linkToEntry(best.Board, s.arcade.Calendar().Today(), player.Name)})
		}
	}
	slices.SortStableFunc(p.Bests, func(a, b bestRow) int { return a.Rank - b.Rank })
	for _, run := range runs {
		if def, err := s.arcade.Game(run.Game); err == nil {
			p.Runs = append(p.Runs, runRow{run, def.Title, noteOn(run), phrase.Minutes(run.Elapsed), ago(run.At, s.now())})
		}
	}
	for _, listing := range s.arcade.Listings() {
		if listing.Player().ID == player.ID && p.Watch.Command == "" {
			p.Watch = s.watchAction(listing)
		}
	}
	told := []string{}
	for _, best := range p.Bests[:min(len(p.Bests), bestsTold)] {
		told = append(told, fmt.Sprintf("#%d in %s %s, with %d", best.Rank, best.GameTitle, best.Board.Mode, best.Score))
	}
	p.frame = s.frame(player.Name, cmp.Or(strings.Join(told, " · "), "A player at "+s.arcade.Name))
	return p
}

func noteOn(run domain.Run) string {
	switch {
	case run.Opponent != "":
		return "against " + run.Opponent
	case !run.Ranked:
		return "unranked"
	case run.Bot:
		return "bots' board"
	}
	return ""
}
