package tui

import (
	"cmp"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// contestRoom is a player's screen in a contest, whenever they are not in a
// game. Hundreds may have it open, so it follows the standings once a second.
type contestRoom struct {
	*session
	place *service.Place
	// example is the game's guide, while the player tries it before the start.
	example game.Page
	// begun is set once a first game has been asked for, and last is how the latest came out.
	begun  bool
	last   *game.Result
	asking bool
}

func (r *contestRoom) Signals() []*feed.Signal { return []*feed.Signal{r.place.Turned()} }

func (r *contestRoom) Init() tea.Cmd {
	r.rejoin = r.arcade.JoinCommand(r.place.Code, r.place.Nickname, true)
	return r.follow()
}

func (r *contestRoom) Help() term.Help { return contestRules(r.place.Contest) }

func contestRules(contest *service.Contest) term.Help {
	def := contest.Game
	return term.Help{Title: title(def, "contest"), Text: def.ContestRules(contest.Standings().Mode), Touch: def.Screen.Touch, Picture: def.Screen.Poster}
}

func (r *contestRoom) Update(msg tea.Msg) tea.Cmd {
	if key, pressed := msg.(term.Key); pressed {
		if cmd := r.key(key); r.top() != r || cmd != nil {
			return cmd
		}
	}
	return r.follow()
}

func (r *contestRoom) key(key term.Key) tea.Cmd {
	asking := r.asking
	r.asking = false
	switch phase, _ := r.place.Phase(r.now); {
	case r.example != nil:
		if !r.example.Key(key) {
			r.example = nil
		}
	case asking && key.Yes(), term.IsBack(key) && (phase > domain.Underway || r.place.Lost() != nil):
		return r.leave()
	case asking:
	case term.IsBack(key):
		r.asking = true
	case key.Letter() == 't' && phase == domain.Gathering && r.place.Game.Screen.Guide != nil:
		r.example = r.place.Game.Screen.Guide()
	case key.Code == term.Enter && phase <= domain.Underway && r.place.Removed():
		r.place.Close()
		return r.open(service.Opening{Contest: r.place.Code, Join: true}, true)
	case key.Code == term.Enter && phase == domain.Underway && r.place.Lost() == nil:
		return r.startGame()
	case key.Letter() == 'r' && phase == domain.Finished:
		return r.openContestReview(r.place.Contest)
	case key.Letter() == 'p' && phase == domain.Finished:
		return r.push(&entrantList{session: r.session, contest: r.place.Contest})
	}
	return nil
}

func (r *contestRoom) leave() tea.Cmd {
	r.rejoin = ""
	return tea.Batch(r.load(func() (tea.Msg, error) {
		defer r.place.Close()
		return nil, r.place.Withdraw()
	}), r.pop())
}

func (r *contestRoom) follow() tea.Cmd {
	phase, until := r.place.Phase(r.now)
	if phase != domain.Gathering || r.place.Lost() != nil {
		r.example = nil
	}
	switch {
	case r.place.Lost() != nil || phase == domain.Finished:
		r.rejoin = ""
		r.place.Leave()
		r.place.AllowIdling()
		return r.timer.at(time.Time{})
	case phase == domain.Underway && !r.begun:
		r.asking = false
		r.ring()
		return tea.Batch(r.startGame(), r.timer.at(nextSecond(r.now, until)))
	}
	return r.timer.at(nextSecond(r.now, until))
}

// nextSecond is when a countdown to a moment next shows another second; zero if there is no such moment.
func nextSecond(now, until time.Time) time.Time {
	if !until.After(now) {
		return until
	}
	return until.Add(-(until.Sub(now) - 1).Truncate(time.Second))
}

func (r *contestRoom) startGame() tea.Cmd {
	r.begun = true
	return r.await(func() (tea.Msg, error) {
		seat, err := r.place.Play(game.FullScreen)
		return openMsg{screen: &playing{session: r.session, seat: seat, room: r}}, err
	})
}

// headline is the time left and the player's rank, for the header of a game.
func (r *contestRoom) headline() string {
	mine, of := r.place.Mine()
	headline := service.ContestNews(r.place.Standings().Contest, r.now)
	if mine.Score > 0 {
		headline += fmt.Sprintf(" · #%d of %d", mine.Rank, of)
	}
	return headline
}

func (r *contestRoom) Draw(c *term.Canvas) {
	if r.example != nil {
		r.example.Draw(c)
		return
	}
	standings, body := r.place.Standings(), term.Body(c)
	term.Header(c, "Contest · "+r.arcade.ContestTitle(standings.Contest), r.place.Nickname)
	hints := []string{"? rules", "q leave"}
	switch phase, until := r.place.Phase(r.now); {
	case r.place.Removed() && phase <= domain.Underway:
		drawNote(body, phrase.Sentence(r.place.Lost().Error()), "You can start again under another nickname.")
		hints = []string{"Enter new nickname", "q back"}
	case r.place.Lost() != nil:
		drawNote(body, phrase.Sentence(r.place.Lost().Error()))
		hints = []string{"q back"}
	case phase == domain.Gathering:
		if r.drawWaiting(body); r.place.Game.Screen.Guide != nil {
			hints = append([]string{"t try an example"}, hints...)
		}
	case phase == domain.CountingDown:
		drawCountdown(body, r.place.Game, until.Sub(r.now))
	case phase == domain.Underway:
		r.drawBetweenGames(body)
		hints = append([]string{"Enter play"}, hints...)
	case phase == domain.Settling:
		drawTimeUp(body)
	default:
		r.drawEnd(body)
		hints = append(endHints(r.place.Contest), "q back")
	}
	if r.asking {
		hints = r.drawQuestion(c)
	}
	term.Keys(c, hints...)
}

func (r *contestRoom) drawQuestion(c *term.Canvas) (hints []string) {
	cost := "Your place is kept."
	if r.place.Standings().Starts.IsZero() {
		cost = "You can join again."
	}
	return drawYesNo(c, "Leave the contest?", cost, "y leave", "n stay")
}

func (r *contestRoom) drawWaiting(c *term.Canvas) {
	def, width := r.place.Game, min(c.Width-2, 60)
	_, of := r.place.Mine()
	text := term.Paragraph(term.Plain, phrase.Length(r.place.Standings().Length)+". "+def.ContestTerms(), width)
	text = append(text, nil, term.Say(term.Warn, "Waiting for the host to start…"), term.Say(term.Dim, phrase.Count(max(1, of), "player", "players")+" so far"))
	rows := 2 + term.BigHeight + 1 + len(text)
	poster := min(c.Height-rows-1, game.LargestPoster.Height*2/3)
	if poster < game.LeastPoster.Height {
		poster = -1
	}
	c = c.Middle(c.Width, rows+poster+1)
	c.Center(0, term.Good.Heavy(), "You're in!")
	term.Big(c, c.Width/2, 2, c.Width-2, inkOf(def).Heavy(), bigName(r.place.Nickname, c.Width-2, c))
	if poster > 0 {
		drawPosterOf(c.Part(0, 2+term.BigHeight, c.Width, poster).Middle(min(c.Width-2, 3*poster+12), poster), def)
	}
	term.CenterLines(c, c.Height-len(text), text)
}

func (r *contestRoom) drawBetweenGames(c *term.Canvas) {
	mine, of := r.place.Mine()
	c = c.Middle(min(c.Width-2, 48), 4+term.BigHeight+min(of, 12))
	if r.last != nil {
		c.Center(0, term.Dim, cmp.Or(r.verdict(), "Your last attempt"))
		term.BigNumber(c, c.Width/2, 2, inkOf(r.place.Game), r.last.Run.Score)
		mine.Score = max(mine.Score, r.last.Run.Score)
	}
	term.Say(term.Plain, "Your best is ").And(term.Bold, fmt.Sprint(mine.Score)).And(term.Dim, " · ").And(term.Warn, r.headline()).Center(c, 2+term.BigHeight)
	drawEntrants(below(c, 4+term.BigHeight), r.place.Standings().Entrants, mine.Number)
}

func (r *contestRoom) verdict() string {
	if r.last.View == nil {
		return ""
	}
	return r.place.Game.Screen.Verdict(r.last.View)
}

func (r *contestRoom) drawEnd(c *term.Canvas) {
	mine, of := r.place.Mine()
	if mine.Score == 0 && !r.place.Standings().Starts.IsZero() {
		c.Center(0, term.Plain, "You scored 0 this time.")
	} else if mine.Score > 0 {
		term.Say(term.Plain, "You scored ").And(term.Bold, fmt.Sprint(mine.Score)).And(term.Plain, ": ").
			And(cmp.Or(term.Medal(mine.Rank), term.Accent).Heavy(), fmt.Sprintf("#%d of %d", mine.Rank, of)).Center(c, 0)
	}
	drawFinal(below(c, 1), r.place.Standings(), mine.Number)
}
