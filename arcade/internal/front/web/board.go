package web

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/engine"
)

type boardPanel struct {
	Games, Modes, Periods, Kinds []tab
	Summary                      string
	Play                         action
	// Ratings is set for a duel's board, which has no runs, times or dates.
	Ratings bool
	Rows    []row
	Size    int
	// When names the day or the week, and Earlier and Later lead to those beside it. Any may be empty.
	When           string
	Earlier, Later tab
	Past           bool
	// Pages lead to the rest of the board. One with no Link stands for those left out.
	Pages []tab
	// Search and Jump are the hidden fields of the forms for a name and for a date.
	Search, Jump      url.Values
	Name, Date, Today string
	// NotFound is set if the board has nobody of that Name.
	NotFound bool
	// Alike lead to other players whose names have it.
	Alike []tab
}

type tab struct {
	Label, Link, Game string
	Current           bool
}

type row struct {
	domain.Entry
	Time, When string
	// Percent is the score as a share of the leader's.
	Percent int
	// Found marks the row that was searched for.
	Found bool
}

// boardRequest is what the front page's query asks for.
type boardRequest struct {
	board      domain.Board
	page, size int
	name       string
	today      domain.Day
}

// readBoardRequest is readQuery for one board. With no mode, a game opens as its tab does.
func (s *site) readBoardRequest(address *url.URL) (boardRequest, error) {
	boards, size, err := s.readQuery(address.RawQuery)
	if err != nil {
		return boardRequest{}, err
	}
	values := address.Query()
	request := boardRequest{board: boards[0], size: size, name: strings.TrimSpace(values.Get("name")), today: s.arcade.Calendar().Today()}
	if def, err := s.arcade.Game(request.board.Game); err == nil && values.Get("mode") == "" {
		request.board.Mode = def.Featured
	}
	if utf8.RuneCountInString(request.name) > maxOperand {
		return request, domain.Refusef("a name to look for has at most %d characters", maxOperand)
	}
	request.page, err = pageNumber(values)
	return request, err
}

func pageNumber(values url.Values) (int, error) {
	number, err := strconv.ParseInt(cmp.Or(names.Key(values.Get("page")), "1"), 10, 32)
	if err != nil || number < 1 {
		return 0, domain.Refusal("the page must be a number from 1 up")
	}
	return int(number), nil
}

func (s *site) boardPanel(def *game.Definition, request boardRequest, ranking service.BoardPage, now time.Time) boardPanel {
	board, today := ranking.Board, request.today
	mode, _ := def.Mode(board.Mode)
	panel := boardPanel{
		Summary: mode.Summary, Play: s.playAction(def.Name, mode.Name), Ratings: board.Mode == engine.Duel,
		Rows: rowsOf(ranking.Entries, ranking.Best, now), Size: ranking.Size, Past: board.Past(today),
	}
	panel.addPages(request, ranking)
	panel.addSearch(request, ranking, now)
	to := func(label string, other domain.Board) tab {
		return tab{Label: label, Link: boardLink(other, today), Game: other.Game, Current: other == board}
	}
	for _, other := range s.arcade.Games {
		t := to(other.Title, domain.Board{Game: other.Name, Mode: other.Featured, Period: board.Period, Bots: board.Bots, Date: board.Date})
		t.Current = other.Name == def.Name
		panel.Games = append(panel.Games, t)
	}
	for _, other := range def.Modes {
		if other.Ranked {
			usual := service.BoardOf(def.Name, other.Name)
			usual.Bots = board.Bots && !other.Shared
			// A day or a week is kept. All time is only the default, so each mode then opens on its usual period.
			if board.Period != domain.AllTime || other.Name == mode.Name {
				usual.Period = board.Period
			}
			if other.Name != engine.Duel {
				usual.Date = board.Date
			}
			t := to(other.Name, usual)
			t.Current = other.Name == mode.Name
			panel.Modes = append(panel.Modes, t)
		}
	}
	for _, period := range domain.Periods() {
		other := board
		other.Period = period
		label := period.Words()
		if other.Past(today) {
			label = string(period)
		}
		panel.Periods = append(panel.Periods, to(phrase.Capital(label), other))
	}
	if panel.Ratings {
		return panel
	}
	people, bots := board, board
	people.Bots, bots.Bots = false, true
	panel.Kinds = []tab{to("People", people), to("Bots", bots)}
	if panel.addDates(board, today); ranking.Earliest {
		panel.Earlier = tab{}
	}
	return panel
}

// addPages links to the first and last pages, and to those beside this one.
func (p *boardPanel) addPages(request boardRequest, page service.BoardPage) {
	if page.Last == 1 {
		return
	}
	numbers := slices.Compact([]int{1, max(1, page.Number-1), page.Number, min(page.Last, page.Number+1), page.Last})
	for i, number := range numbers {
		if i > 0 && number > numbers[i-1]+1 {
			p.Pages = append(p.Pages, tab{Label: "…"})
		}
		values := request.values()
		values.Set("page", strconv.Itoa(number))
		p.Pages = append(p.Pages, tab{Label: strconv.Itoa(number), Link: linkTo(values, "rows"), Current: number == page.Number})
	}
}

func (p *boardPanel) addSearch(request boardRequest, page service.BoardPage, now time.Time) {
	p.Search, p.Name, p.NotFound = request.values(), request.name, request.name != "" && page.Mine.Rank == 0
	for _, name := range page.Alike {
		p.Alike = append(p.Alike, tab{Label: name, Link: linkToEntry(page.Board, request.today, name)})
	}
	if page.Mine.Rank == 0 {
		return
	}
	at := slices.IndexFunc(p.Rows, func(r row) bool { return r.Player == page.Mine.Player })
	if at < 0 { // further down than a past board's pages go
		at, p.Rows = len(p.Rows), append(p.Rows, rowsOf([]domain.Entry{page.Mine}, page.Best, now)...)
	}
	p.Rows[at].Found = true
}

func (p *boardPanel) addDates(board domain.Board, today domain.Day) {
	unit, day := phrase.Capital(string(board.Period)), cmp.Or(board.Date, today)
	p.Earlier = tab{Label: unit + " before", Link: boardLink(board.Shifted(-1, today), today)}
	p.Jump, p.Date, p.Today = boardValues(board.Undated(), today), string(day), string(today)
	switch board.Period {
	case domain.AllTime:
		p.Jump.Del("period")
		p.Earlier.Label = "Yesterday"
	case domain.ThisWeek:
		p.When = day.First(board.Period).Date().Format("Week of 2 January 2006")
	case domain.Today:
		p.When = day.Date().Format("Monday 2 January 2006")
	}
	if p.Past {
		p.Later = tab{Label: unit + " after", Link: boardLink(board.Shifted(1, today), today)}
	}
}

func rowsOf(entries []domain.Entry, best int, now time.Time) []row {
	rows := make([]row, len(entries))
	for i, e := range entries {
		rows[i] = row{Entry: e, When: ago(e.At, now), Percent: max(0, 100*e.Score/max(1, best))}
		if e.Run != "" {
			rows[i].Time = phrase.Minutes(e.Elapsed)
		}
	}
	return rows
}

func boardLink(board domain.Board, today domain.Day) string {
	return linkTo(boardValues(board, today), "boards")
}

// linkToEntry leads to the page of a board that has a player on it.
func linkToEntry(board domain.Board, today domain.Day, name string) string {
	values := boardValues(board, today)
	values.Set("name", name)
	return linkTo(values, "rows")
}

func linkTo(board url.Values, anchor string) string { return "/?" + board.Encode() + "#" + anchor }

func (r boardRequest) values() url.Values {
	values := boardValues(r.board, r.today)
	if r.size != service.UsualEntries {
		values.Set("limit", strconv.Itoa(r.size))
	}
	return values
}

func boardValues(board domain.Board, today domain.Day) url.Values {
	values := url.Values{"game": {board.Game}, "mode": {board.Mode}, "period": {string(board.Period)}}
	if board.Bots {
		values.Set("bots", "true")
	}
	if board.Past(today) {
		values.Set("date", string(board.Date.First(board.Period)))
	}
	return values
}
