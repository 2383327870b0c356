package tui

import (
	"fmt"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// playerPage is somebody's bests, and the visitor's record against them.
type playerPage struct {
	*session
	playerMsg
	list term.List
	// present is the zero value unless they are here. seen is set once the page has been on top.
	present    service.Present
	here, seen bool
}

type playerMsg struct {
	page   service.PlayerPage
	record service.Record
}

// openPlayer is the command that opens somebody's page.
func (s *session) openPlayer(name string) tea.Cmd {
	return s.await(func() (tea.Msg, error) {
		read, err := s.readPlayer(name)
		return openMsg{screen: &playerPage{session: s, playerMsg: read}}, err
	})
}

func (s *session) readPlayer(name string) (read playerMsg, err error) {
	if read.page, err = s.arcade.PlayerPage(s.visit.Context(), name); err == nil {
		read.record, err = s.visit.RecordAgainst(read.page)
	}
	return read, err
}

func (p *playerPage) Signals() []*feed.Signal { return []*feed.Signal{&p.arcade.PresenceChanged} }

// Init reads the page again on coming back, since a duel or a challenge has changed the record.
func (p *playerPage) Init() tea.Cmd {
	if p.Update(refreshMsg{}); !p.seen {
		p.seen = true
		return nil
	}
	name := p.page.Name
	return p.load(func() (tea.Msg, error) {
		if read, err := p.readPlayer(name); err == nil {
			return read, nil
		}
		return nil, nil // they may have left, or changed their name
	})
}

func (p *playerPage) own() bool { return p.page.ID == p.player.ID }
func (p *playerPage) watchable() bool {
	return !p.own() && p.present.Playing != nil && !p.present.Playing.Private()
}

func (p *playerPage) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case term.Key:
		return p.key(msg)
	case playerMsg:
		p.playerMsg, p.list.Cursor = msg, max(0, min(p.list.Cursor, len(msg.page.Bests)-1))
	}
	p.present, p.here = p.arcade.FindPresent(p.page.ID)
	return nil
}

// chosenRun is "" on a rating, or if there are no bests.
func (p *playerPage) chosenRun() string {
	if len(p.page.Bests) == 0 {
		return ""
	}
	return p.page.Bests[p.list.Cursor].Run
}

func (p *playerPage) key(key term.Key) tea.Cmd {
	switch letter, run := key.Letter(), p.chosenRun(); {
	case term.IsBack(key):
		return p.pop()
	case p.list.Key(key, len(p.page.Bests)):
	case letter == 'i' && !p.own():
		return p.openInvite(p.page.ID, p.page.Name)
	case letter == 'w' && p.watchable():
		return p.watch(p.present.Playing, false)
	case run == "":
	case key.Code == term.Enter:
		return p.openReplay(run)
	case letter == 'c':
		return p.play(service.Request{Challenge: run})
	case letter == 't':
		return p.openAttempts(run)
	}
	return nil
}

func (p *playerPage) Draw(c *term.Canvas) {
	term.Header(c, "Player · "+p.page.Name, "")
	body := term.Body(c)
	switch {
	case term.Narrow(c):
		p.status().Center(body, 0)
		y := 1
		if !p.own() {
			y = term.CenterLines(body, 1, p.recordLines(c.Width))
		}
		p.drawBests(below(body, y))
	default:
		body = body.Middle(150, body.Height)
		stage := leastStage + 1
		if term.Roomy(c) {
			stage = min(body.Height*2/5, 20)
		}
		p.drawStage(body.Part(0, 0, body.Width, stage))
		if rest := below(body, stage); p.own() {
			p.drawBests(rest)
		} else {
			bests, record := splitAcross(rest, rest.Width*5/8-1)
			p.drawBests(bests)
			p.drawRecord(record)
		}
	}
	term.Keys(c, p.hints()...)
}

func (p *playerPage) hints() (hints []string) {
	if !p.own() && p.here && p.present.CheckInvitable() == nil {
		hints = append(hints, "i invite")
	}
	if p.watchable() {
		hints = append(hints, "w watch")
	}
	if p.chosenRun() != "" {
		hints = append(hints, "Enter replay", "c challenge", "t attempts")
	}
	return append(hints, "? help", "q back")
}

func (p *playerPage) status() term.Line {
	switch {
	case p.own():
		return term.Say(term.Dim, "This is you.")
	case !p.here:
		return term.Say(term.Dim, "Not here now")
	case p.present.Playing != nil || p.present.InContest:
		return term.Say(term.Good, "● Here, "+p.present.Doing())
	}
	return term.Say(term.Good, "● Here now")
}

// drawStage has the two players face to face, or the visitor alone on their own page.
func (p *playerPage) drawStage(c *term.Canvas) {
	if p.own() {
		c.Paper(0, 0, c.Width, c.Height, term.Surface)
		drawEmptyShelf(c, playerFigure, "This is how others see you.")
		return
	}
	them := namedFriend(p.page.Name, "not here now")
	switch playing := p.present.Playing; {
	case playing != nil:
		them.about = playing.Game.Name + " " + playing.Mode + ", live"
	case p.present.InContest:
		them.about = p.present.Doing()
	case p.here:
		them.about = "here now"
	}
	drawVersus(c, contender{playerFigure, term.Blue, p.player.Name, "you"}, them)
}

func (p *playerPage) duels() int { return p.record.Won + p.record.Lost + p.record.Drawn }

func (p *playerPage) recordLines(width int) []term.Line {
	duels := term.Say(term.Dim, "No duels between you yet")
	if r := p.record; p.duels() > 0 {
		duels = term.Say(term.Dim, "Duels: ").And(term.Good, fmt.Sprint("won ", r.Won)).And(term.Plain, ", ").And(term.Bad, fmt.Sprint("lost ", r.Lost)).And(term.Plain, fmt.Sprint(", drew ", r.Drawn))
	}
	return append([]term.Line{duels}, p.challengeLines(width)...)
}

// challengeLines are one if that fits a width, and otherwise two.
func (p *playerPage) challengeLines(width int) []term.Line {
	mine, theirs := p.record.Mine, p.record.Theirs
	if mine.Made+theirs.Made == 0 {
		return []term.Line{term.Say(term.Dim, "No challenges yet")}
	}
	label, counts := "Challenges won:", fmt.Sprintf("you %d/%d, they %d/%d", mine.Won, mine.Made, theirs.Won, theirs.Made)
	if line := term.Say(term.Dim, label).And(term.Plain, " "+counts); line.Width() <= width {
		return []term.Line{line}
	}
	return append([]term.Line{term.Say(term.Dim, label)}, term.Paragraph(term.Plain, counts, width)...)
}

func (p *playerPage) drawRecord(c *term.Canvas) {
	inside, r := section(c, term.Pink, "Your record", ""), p.record
	blocks := []block{textBlock(term.Say(term.Dim, "No duels yet"))}
	if p.duels() > 0 {
		blocks = []block{textBlock(term.Say(term.Bold, "Duels")), {term.BigHeight + 1, func(c *term.Canvas) {
			drawFigures(c, term.Pink, true, game.Figure{Label: "Won", Value: strconv.Itoa(r.Won)},
				game.Figure{Label: "Lost", Value: strconv.Itoa(r.Lost)}, game.Figure{Label: "Drawn", Value: strconv.Itoa(r.Drawn)})
		}}}
	}
	drawBlocks(inside, append(blocks, gapBlock(), textBlock(p.challengeLines(inside.Width)...)))
}

func (p *playerPage) drawBests(c *term.Canvas) {
	const column = 7
	bests := p.page.Bests
	if len(bests) == 0 {
		drawEmptyShelf(section(c, term.Accent, "Bests", ""), trophy, "No ranked scores yet.")
		return
	}
	headings, end := fmt.Sprintf("Best%*s", column, "Rank"), c.Width-2
	if !p.own() {
		headings, end = headings+fmt.Sprintf("%*s", column, "Yours"), end-column
	}
	rows := section(c, term.Accent, "Bests", headings).Height
	from, to := p.list.Window(len(bests), rows)
	for i := from; i < to; i++ {
		best, y, selected := bests[i], 1+i-from, i == p.list.Cursor
		main, lesser := term.Row(c, 1, y, c.Width-2, selected)
		ink, medal, score := p.inkOfGame(best.Board.Game), term.Medal(best.Rank), strconv.Itoa(best.Score)
		if selected {
			ink, medal = main, main
		}
		name := boardTitle(best.Board)
		if best.Board.Mode == engine.Duel && c.Width > term.Phone.Width {
			name += " rating"
		}
		c.Text(3, y, ink, term.Clip(name, end-column-len(score)-4))
		c.Right(end-column, y, main.Heavy(), score)
		c.Right(end, y, medal, fmt.Sprintf("#%d", best.Rank))
		if mine := p.visit.Standing(best.Board); mine.Rank > 0 && !p.own() {
			if mine.Rank < best.Rank && !selected {
				lesser = term.Good
			}
			c.Right(end+column, y, lesser, strconv.Itoa(mine.Score))
		}
	}
	term.Arrows(c, c.Width-1, 1, rows, from > 0, to < len(bests))
}

func (p *playerPage) Help() term.Help {
	return term.Help{Title: "Player", Text: []string{
		"Their best on each all-time board, beside yours. Enter replays the chosen one, c races its ghost, and t shows who else has.",
		"",
		"Your record counts your last 100 duels with them. A challenge is won by scoring more than the ghost.",
		"",
		"While they are here, i invites them to a duel, and w watches their game.",
	}}
}
