package tui

import (
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/ui"
)

// roomyEntry is the width from which an entry also shows its time and date.
const roomyEntry = 60

func (s *session) drawEntry(c *canvas.Canvas, x, y, width int, entry domain.Entry, selected bool) {
	main, lesser := ui.Row(c, x, y, width, selected)
	end, mine := x+width-1, entry.Player == s.player.ID
	if mine && !selected {
		main = canvas.Good
	}
	if width >= roomyEntry {
		c.Right(end, y, lesser, entry.At.UTC().Format(time.DateOnly))
		if entry.Run != "" {
			c.Right(end-13, y, lesser, phrase.Minutes(entry.Elapsed))
		}
		end -= 22
	}
	rank := fmt.Sprintf("%4d", entry.Rank)
	start := c.Text(x+1, y, lesser, rank) + 2
	after := c.Text(start, y, main, canvas.Clip(entry.Name, end-start-11))
	if mine {
		c.Text(after+1, y, lesser, "(you)")
	}
	c.Right(end, y, main, fmt.Sprint(entry.Score))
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
func (s *session) drawStandings(c *canvas.Canvas, x, y, width, height int, board domain.Board) {
	entries := s.arcade.Entries(board, 0, height)
	if len(entries) == 0 {
		const empty = "No scores yet. Be the first!"
		c.Text(x+(width-len(empty))/2, y+height/2, canvas.Dim, empty)
		return
	}
	if mine := s.visit.Standing(board); mine.Rank > height && len(entries) == height {
		entries = entries[:height-2]
		c.Text(x+4, y+height-2, canvas.Dim, "…")
		s.drawEntry(c, x, y+height-1, width, mine.Entry, false)
	}
	for i, entry := range entries {
		s.drawEntry(c, x, y+i, width, entry, false)
	}
}
