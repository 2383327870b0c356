package tui

import (
	"fmt"
	"strconv"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// emptyBoard is what to say of a board with nobody on it.
func (s *session) emptyBoard(news string) string {
	if s.arcade.BoardsLoading() {
		return loadingBoards
	}
	return news
}

const (
	noScores      = "No scores yet. Be the first!"
	loadingBoards = "Loading…"
)

// entryColumns says where the parts of a board's rows go. The score, the time
// and the date end at their columns; those with no room are 0.
type entryColumns struct {
	x, width          int
	score, time, date int
}

func columnsForEntries(x, width int) entryColumns {
	const withTime, withDate = 46, 60
	columns, end := entryColumns{x: x, width: width}, x+width-1
	if width >= withDate {
		columns.date, end = end, end-12
	}
	if width >= withTime {
		columns.time, end = end, end-8
	}
	columns.score = end
	return columns
}

func (e entryColumns) drawHeadings(c *term.Canvas, y int, board domain.Board) {
	c.Text(e.x+1, y, term.Dim, "RANK  PLAYER")
	if board.Mode == engine.Duel {
		c.Right(e.score, y, term.Dim, "RATING")
	} else if c.Right(e.score, y, term.Dim, "SCORE"); e.time > 0 {
		c.Right(e.time, y, term.Dim, "TIME")
	}
	if e.date > 0 {
		c.Right(e.date, y, term.Dim, "DATE")
	}
}

func (s *session) drawEntry(c *term.Canvas, x, y, width int, entry domain.Entry, selected bool) {
	s.drawEntryIn(c, columnsForEntries(x, width), y, entry, selected)
}

func (s *session) drawEntryIn(c *term.Canvas, columns entryColumns, y int, entry domain.Entry, selected bool) {
	const you = " (you)"
	x, mine, medal := columns.x, entry.Player == s.player.ID, term.Medal(entry.Rank)
	if mine {
		c.Paper(x, y, columns.width, 1, term.Raised)
	}
	main, lesser := term.Row(c, x, y, columns.width, selected)
	switch {
	case selected:
		main = main.Heavy()
	case mine:
		main, lesser = term.Good, term.Plain
	case medal != term.Plain:
		main = medal.Heavy()
	}
	rank := "-"
	if entry.Rank > 0 {
		rank = strconv.Itoa(entry.Rank)
	}
	start := c.Text(x+1, y, lesser, fmt.Sprintf("%4s", rank)) + 2
	if medal != term.Plain {
		c.Text(x+3, y, medal.Filled().Heavy(), " "+strconv.Itoa(entry.Rank)+" ")
	}
	score := fmt.Sprintf("%5s", fmt.Sprint(" ", entry.Score))
	if room := columns.score - start - len(score); mine && room > 2*len(you) {
		c.Text(start, y, main, term.Clip(entry.Name, room-len(you))+you)
	} else {
		c.Text(start, y, main, term.Clip(entry.Name, room))
	}
	c.Right(columns.score, y, main.Heavy(), score)
	if columns.time > 0 && entry.Run != "" {
		c.Right(columns.time, y, lesser, phrase.Minutes(entry.Elapsed))
	}
	if columns.date > 0 {
		c.Right(columns.date, y, lesser, s.calendar().Format(entry.At, time.DateOnly))
	}
}

// around is the player's entry between its neighbours; nil if they have none.
func (s *session) around(board domain.Board) []domain.Entry {
	mine := s.visit.Standing(board)
	if mine.Rank == 0 {
		return nil
	}
	return s.arcade.Entries(board, max(0, mine.Rank-2), 3)
}

// drawStandings shows the top of a board and, if they are further down, the player.
func (s *session) drawStandings(c *term.Canvas, y, width, height int, board domain.Board) {
	const x = 1
	entries := s.arcade.Entries(board, 0, height)
	if len(entries) == 0 {
		c.Around(x+width/2, y+height/2, term.Dim, s.emptyBoard(noScores))
		return
	}
	if mine := s.visit.Standing(board); mine.Rank > height && len(entries) == height && height >= 2 {
		entries = entries[:height-2]
		c.Text(x+4, y+height-2, term.Dim, "…")
		s.drawEntry(c, x, y+height-1, width, mine.Entry, false)
	}
	for i, entry := range entries {
		s.drawEntry(c, x, y+i, width, entry, false)
	}
}
