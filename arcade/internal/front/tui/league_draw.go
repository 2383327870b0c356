package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

func (l *leagues) drawHeader(c *term.Canvas) {
	if len(l.all) == 0 {
		term.Header(c, "Leagues", l.player.Name)
		return
	}
	aside := phrase.Count(l.week.League.Members, "member", "members")
	if len(l.all) > 1 {
		aside += fmt.Sprintf(" · %d/%d", l.index()+1, len(l.all))
	}
	term.Header(c, l.week.League.Name, aside)
}

func (l *leagues) Draw(c *term.Canvas) {
	if l.drawHeader(c); l.managing || len(l.all) == 0 {
		l.drawMenu(c)
		return
	}
	body := term.Body(c).Middle(120, c.Height)
	l.winnerLine().Center(body, 0)
	panel := below(body, 1+l.drawLeaders(below(body, 1)))
	title, aside := "This week", "today's dailies"
	if l.week.Over {
		title, aside = "Week of "+l.week.Week.Date().Format("2 Jan 2006"), "final"
	} else if owner := "owner: " + l.week.Owner; term.Narrow(c) {
		aside = owner
	} else {
		aside = owner + " · " + aside
	}
	if l.week.HasGap() {
		note := term.Paragraph(term.Dim, service.LeagueGap, panel.Width)
		term.CenterLines(panel, panel.Height-len(note), note)
		panel = panel.Part(0, 0, panel.Width, panel.Height-len(note))
	}
	section(panel, term.Accent, title, aside)
	l.drawTable(panel.Part(1, 1, panel.Width-2, panel.Height-2))

	hints := []string{"←→ week", "Enter player", "b boards", "d dailies", "m invite, more", "q back"}
	if len(l.all) > 1 {
		hints = slices.Insert(hints, 1, "Tab league")
		hints[5] = "m invite"
	}
	term.Keys(c, hints...)
}

func (l *leagues) winnerLine() term.Line {
	table, words := l.week.Last, "Last week: "
	if l.week.Over {
		table, words = l.week.LeagueTable, "Won by "
	}
	switch {
	case table.Winners() != "" && len(table.Leaders()) == 0:
		return term.Say(term.Dim, words+table.Winners())
	case table.Winners() != "":
		return term.Say(term.Gold, "★ ").And(term.Dim, words).And(term.Gold.Heavy(), table.Winners()).
			And(term.Dim, ", "+phrase.Count(table.Rows[0].Points, "point", "points"))
	case l.week.Over:
		return nil
	}
	return term.Say(term.Dim, "Every daily counts until Sunday night.")
}

// drawLeaders has a podium where there is room, and returns the rows that it takes.
func (l *leagues) drawLeaders(c *term.Canvas) (rows int) {
	const leastTable = 14
	var top []domain.Entry
	for _, row := range l.week.Rows[:min(3, len(l.week.Rows))] {
		if row.Points > 0 {
			top = append(top, domain.Entry{Rank: row.Rank, Player: row.Player, Name: row.Name, Score: row.Points})
		}
	}
	switch {
	case len(top) == 0 || c.Height < smallPodium+leastTable:
		return 0
	case c.Height > largePodium+leastTable+4 && !term.Narrow(c):
		rows = largePodium
	default:
		rows = smallPodium
	}
	drawPodium(c.Part(0, 0, c.Width, rows).Middle(90, rows), top, l.player.ID)
	return rows + 1
}

// leagueLayout says where a table's parts go. Daily i ends at column dailies + (i+1)*pitch.
type leagueLayout struct {
	entryColumns
	games          []*game.Definition
	dailies, pitch int
	// height is a member's rows. Their dailies are in the last.
	height int
}

// layout has as many of today's dailies as fit: beside the points, or on a phone below them.
func (l *leagues) layout(width int) leagueLayout {
	const besideFrom, pointsAt, indent, leastPitch, mostPitch = 64, 32, 5, 8, 20
	at := leagueLayout{entryColumns: entryColumns{width: width, score: pointsAt}, dailies: pointsAt, height: 1}
	if l.week.Over || len(l.dailies) == 0 {
		return at
	}
	if width < besideFrom {
		at.score, at.dailies, at.height = width-1, indent, 2
	}
	room := width - 1 - at.dailies
	at.pitch = max(leastPitch, min(mostPitch, room/len(l.dailies)))
	at.games = l.dailies[:min(len(l.dailies), room/at.pitch)]
	return at
}

// drawTable has the week's points, with today's dailies or in an earlier week bars.
func (l *leagues) drawTable(c *term.Canvas) {
	rows, at := l.week.Rows, l.layout(c.Width)
	if len(rows) == 0 {
		drawEmptyShelf(c, trophy, "Nobody scored in this league that week.")
		return
	}
	c.Text(1, 0, term.Dim, "RANK  NAME")
	c.Right(at.score, 0, term.Dim, "POINTS")
	for i, def := range at.games {
		c.Right(at.dailies+(i+1)*at.pitch, at.height-1, inkOf(def).Heavy(), term.Clip(strings.ToUpper(def.Name), at.pitch-1))
	}
	from, to := l.list.Window(len(rows), c.Height/at.height-1)
	for i, row := range rows[from:to] {
		l.drawRow(c.Part(0, (1+i)*at.height, c.Width, at.height), at, row, from+i == l.list.Cursor)
	}
	term.Arrows(c, c.Width-1, at.height, c.Height-at.height, from > 0, to < len(rows))
}

func (l *leagues) drawRow(c *term.Canvas, at leagueLayout, row domain.LeagueRow, selected bool) {
	entry := domain.Entry{Player: row.Player, Name: row.Name, Score: row.Points}
	if row.Points > 0 {
		entry.Rank = row.Rank
	}
	l.drawEntryIn(c, at.entryColumns, 0, entry, selected)
	for i, def := range at.games {
		cell := l.dailyCell(row.Today[def.Name], at.pitch-1, selected && at.height == 1)
		cell.Draw(c, at.dailies+(i+1)*at.pitch-min(at.pitch, cell.Width()), at.height-1, at.pitch)
	}
	if l.week.Over {
		ink, longest := term.Accent, c.Width-at.score-3
		if selected {
			ink = term.Selected
		}
		c.Fill(at.score+2, 0, longest*row.Points/max(1, l.week.Rows[0].Points), 1, ink, '━')
	}
}

// dailyCell is a score, in gold if it is the best, and its points if they fit a width.
func (l *leagues) dailyCell(played domain.LeagueDaily, width int, selected bool) term.Line {
	score, points, main, lesser := strconv.Itoa(played.Score), fmt.Sprintf(" +%d", played.Points), term.Plain, term.Dim
	switch {
	case selected:
		main, lesser = term.Selected, term.Selected
	case played.Points == len(l.week.Rows):
		main = term.Gold.Heavy()
	}
	if played.Bot {
		score += "*"
	}
	switch {
	case played.Points == 0:
		return term.Say(lesser, "·")
	case len(score+points) <= width:
		return term.Say(main, score).And(lesser, points)
	}
	return term.Say(main, score)
}
