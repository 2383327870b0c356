package tui

import (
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

const (
	// keyGuard is the silence after which keys are no longer meant for the game.
	keyGuard = 600 * time.Millisecond
	// enterGuard lets Enter through for a player who will not stop pressing it.
	enterGuard = 2 * time.Second
	// reviewWidth fits both the right-hand panel and a phone.
	reviewWidth = 36
)

// result is the screen after a game.
type result struct {
	baseScreen
	*session
	game.Result
	seat  game.Seat
	game  *game.Definition
	again service.Request

	shown, lastKey time.Time
	acceptsKeys    bool
	// naming is set while the player is asked, once, about their name.
	naming *term.Field

	review reviewMsg
	pager  term.Pager
	// reviewing swaps the score for the review, where both do not fit.
	reviewing bool
}

func (r *result) Signals() []*feed.Signal {
	return []*feed.Signal{r.arcade.BoardsChanged(), r.seat.Changed()}
}

func (r *result) Init() tea.Cmd {
	var ask, review tea.Cmd
	if !r.acceptsKeys && r.visit.ShouldAskName(r.Run) {
		r.naming, ask = &term.Field{Limit: maxName}, r.load(func() (tea.Msg, error) {
			r.visit.MarkNameAsked()
			return nil, nil
		})
	}
	if r.game.Screen.Review != nil && r.review.lines == nil {
		review = r.load(func() (tea.Msg, error) { return coach(r.game, r.View), nil })
	}
	return tea.Batch(ask, review, r.Update(refreshMsg{}))
}

func (r *result) Update(msg tea.Msg) tea.Cmd {
	if frame := r.seat.Frame(); frame.Rematch != game.Gone && frame.Result == nil {
		return r.replace(&playing{session: r.session, seat: r.seat, again: r.again})
	}
	if key, blind := msg.(unseenKey); blind {
		r.lastKey = key.At
	}
	r.acceptsKeys = r.acceptsKeys || r.now.Sub(r.lastKey) >= keyGuard && !r.unseen()
	switch msg := msg.(type) {
	case term.Key:
		if r.acceptsKeys = r.acceptsKeys || msg.Code == term.Enter && r.now.Sub(r.shown) >= enterGuard; r.acceptsKeys {
			return r.key(msg)
		}
		r.lastKey = msg.At
	case reviewMsg:
		r.review = msg
	case doneMsg:
		r.naming = nil
	}
	if r.acceptsKeys || r.unseen() {
		return nil
	}
	return r.timer.at(r.lastKey.Add(keyGuard))
}

func (r *result) votes() (mine, theirs game.RematchVote) {
	frame := r.seat.Frame()
	return frame.Rematch, frame.OpponentRematch
}

func (r *result) key(key term.Key) tea.Cmd {
	mine, theirs := r.votes()
	switch letter, enter := key.Letter(), key.Code == term.Enter; {
	case r.naming != nil && !enter:
		r.edit(r.naming, key)
	case r.naming != nil && r.naming.Empty():
		r.naming = nil
	case r.naming != nil:
		if r.readable(r.naming.Text()) {
			return r.rename(r.naming.Text())
		}
	case letter == 'q':
		return tea.Batch(r.finish(r.seat), r.pop())
	case enter && mine != game.Gone && theirs != game.Gone:
		r.failed(r.seat.Send(game.Input{Action: game.Rematch, At: key.At}))
	case enter:
		return r.open(service.Opening{Play: &r.again}, true)
	case key.Code == term.Tab:
		r.reviewing = !r.reviewing
	case r.pager.Key(key), mine == game.Again:
	case letter == 'r' && r.Run.ID != "":
		return r.openReplay(r.Run.ID)
	case letter == 'b':
		return r.push(&boards{session: r.session, board: r.board()})
	case letter == 'c' && r.Run.ID != "":
		line, _ := r.arcade.ShareCommand(r.Run)
		r.copy(line)
	}
	return nil
}

func (r *result) board() domain.Board { return service.BoardFor(r.game, r.Run) }

func (r *result) Help() term.Help { return rules(r.game, r.Run.Mode) }

func (r *result) hints(c *term.Canvas) []string {
	mine, theirs := r.votes()
	hints := []string{"Enter play again"}
	switch {
	case r.naming != nil:
		return []string{"Enter done"}
	case mine == game.Again && theirs != game.Gone:
		return []string{"q back"}
	case mine != game.Gone && theirs != game.Gone:
		hints[0] = "Enter rematch"
	case r.seat.Terms().Attempt:
		hints[0] = "Enter play " + r.game.Featured
	}
	switch {
	case r.review.lines != nil && term.Narrow(c):
		hints = append(hints, "Tab review")
	case r.review.lines != nil:
		hints = append(hints, "↑↓ scroll")
	}
	if r.Run.ID != "" {
		hints = append(hints, "r replay", "c copy")
	}
	return append(hints, "b boards", "q back")
}

func (r *result) Draw(c *term.Canvas) {
	const half = 40
	term.Header(c, title(r.game, r.Run.Mode), r.player.Name)
	end := term.BodyEnd(c)
	switch {
	case !term.Narrow(c):
		r.drawScore(c, 0, 3, true)
		r.drawSide(c, half, 1, half, end-5)
		r.drawFoot(c, end-3)
	case r.reviewing:
		r.drawSide(c, (c.Width-half)/2, 1, half, end-1)
	default:
		r.drawScore(c, (c.Width-half)/2, 1, false)
		r.drawFoot(c, end-4)
	}
	// The keys appear once they work.
	if r.acceptsKeys {
		term.Keys(c, r.hints(c)...)
	}
}

// drawScore fills a column 40 wide.
func (r *result) drawScore(c *term.Canvas, x, y int, spaced bool) {
	const width = 38
	middle := x + 20
	say := func(style term.Style, text string) {
		for _, line := range term.Wrap(text, width) {
			c.Text(middle-term.Width(line)/2, y, style, line)
			y++
		}
	}
	addGap := func() {
		if spaced {
			y++
		}
	}
	say(term.Bold, r.game.Screen.Verdict(r.View))
	addGap()
	if r.Outcome == "" {
		say(term.Dim, "SCORE")
		term.BigNumber(c, middle, y, term.Accent, r.Run.Score)
	} else {
		style, text := outcome(r.Outcome)
		term.Big(c, middle, y, width, style, text)
	}
	y += term.BigHeight
	for _, line := range r.standing() {
		say(line.Style, line.Text)
	}
	addGap()
	if last := term.BodyEnd(c) - 4; r.Run.Ranked && y+3 <= last && (r.game.Screen.Review != nil || !spaced) {
		for i, entry := range r.around(r.board()) {
			r.drawEntry(c, x, y+i, width+1, entry, false)
		}
	}
}

func outcome(outcome game.Outcome) (term.Style, string) {
	switch outcome {
	case game.Won:
		return term.Good, "You win"
	case game.Lost:
		return term.Bad, "You lose"
	}
	return term.Accent, "A draw"
}

// standing is the personal best, the rank, and anything that kept the run off the board.
func (r *result) standing() []term.Span {
	var lines []term.Span
	say := func(style term.Style, format string, args ...any) {
		lines = append(lines, term.Span{Style: style, Text: fmt.Sprintf(format, args...)})
	}
	mine := r.visit.Standing(r.board())
	placed := mine.Rank > 0 && mine.Board.Mode == r.Run.Mode
	switch {
	case r.Rating != 0:
		say(term.Accent, "Rating %d → %d", r.RatingBefore, r.Rating)
	case r.Outcome != "":
	case r.NewBest && r.Previous.Rank > 0:
		say(term.Good, "New personal best! It was %d.", r.Previous.Score)
	case r.NewBest:
		say(term.Good, "New personal best!")
	case placed:
		say(term.Plain, "Personal best: %d", mine.Score)
	}
	if placed && (mine.Run == r.Run.ID || r.Rating != 0) {
		say(term.Plain, "Rank %s", mine.RankWords())
	} else if placed && r.Outcome == "" {
		say(term.Plain, "Your best ranks %s", mine.RankWords())
	}
	if ghost := r.seat.Frame().Ghost; ghost != nil {
		say(term.Accent, "%s", ghostNews(r.Run, *ghost.Run))
	}
	if r.Unsaved != "" {
		say(term.Bad, "%s.", phrase.Capital(r.Unsaved))
	} else if r.Note != "" {
		say(term.Warn, "%s.", phrase.Capital(r.Note))
	}
	return lines
}

func ghostNews(mine, ghost domain.Run) string {
	switch {
	case mine.Score > ghost.Score:
		return fmt.Sprintf("You beat %s's %d!", ghost.Name, ghost.Score)
	case mine.Score < ghost.Score:
		return fmt.Sprintf("%s's %d stands.", ghost.Name, ghost.Score)
	}
	return fmt.Sprintf("Level with %s: %s against %s.", ghost.Name, phrase.Minutes(mine.Elapsed), phrase.Minutes(ghost.Elapsed))
}

// drawSide is the review, or for a game that has none, the board.
func (r *result) drawSide(c *term.Canvas, x, y, width, height int) {
	if r.game.Screen.Review == nil {
		term.Panel(c, x, y, width, height, boardTitle(r.board()))
		r.drawStandings(c, x+1, y+1, width-2, height-2, r.board())
		return
	}
	term.Panel(c, x, y, width, height, r.review.title)
	r.pager.Draw(c, x+2, y+1, reviewWidth, height-2, r.review.lines)
}

func (r *result) drawFoot(c *term.Canvas, y int) {
	mine, theirs := r.votes()
	switch {
	case r.naming != nil:
		const prompt = "New name: "
		y = term.CenterLines(c, y, term.Paragraph(term.Good, "You are on the board as "+r.player.Name+". Type a name, or Enter keeps it.", c.Width))
		x := c.Text((c.Width-len(prompt)-20)/2, y, term.Bold, prompt)
		r.naming.Draw(c, x, y, c.Width-x, -1)
	case mine != game.Gone && theirs == game.Gone:
		c.Center(y+1, term.Warn, r.Run.Opponent+" has left.")
	case mine == game.Again:
		c.Center(y+1, term.Accent, "Waiting for "+r.Run.Opponent+"…")
	case mine != game.Gone && theirs == game.Again:
		c.Center(y+1, term.Good, r.Run.Opponent+" wants a rematch!")
	case r.Run.ID != "":
		line, challenge := r.arcade.ShareCommand(r.Run)
		label := "Challenge a friend to beat it:"
		if !challenge || r.arcade.Local() {
			label = "To come back to this run:"
		}
		c.Center(y, term.Dim, label)
		term.CenterLines(c, y+1, term.Paragraph(term.Plain, line, c.Width))
	}
}
