package twenty48

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twenty48"
)

type voice struct {
	*game.Story
	// moves and highest are as of the last board followed.
	moves, highest int
}

func (*voice) HowTo() string {
	return "Type up, down, left or right, or w, s, a or d, and press Enter. All tiles slide that way, and equal ones that meet merge and score."
}

// Follow gives a player every move, and an onlooker only each new top tile.
func (v *voice) Follow(frame game.Frame) game.Turn {
	view := frame.View.(twenty48.View)
	switch {
	case view.Moves == v.moves:
	case v.JSON:
		v.Emit(struct {
			game.Event
			Cells twenty48.Board `json:"cells"`
			Score int            `json:"score"`
		}{v.Event("board"), view.Board, view.Score})
	case v.moves < 0:
		v.Say("%s%s", movesLeft(view, true), rows(view.Board))
	case v.Role == game.Playing:
		v.Say("%s\n%s%s", news(view), movesLeft(view, false), rows(view.Board))
	case view.Board.Highest() > v.highest:
		v.Say("Move %d: a tile of %d. Score %d.", view.Moves, view.Board.Highest(), view.Score)
	}
	v.moves, v.highest = view.Moves, view.Board.Highest()
	return game.Turn{}
}

func news(view twenty48.View) string {
	var merged []string
	for _, slide := range view.Last.Slides {
		if slide.Merged {
			merged = append(merged, strconv.Itoa(2*slide.Value))
		}
	}
	words, cell := phrase.Sentence(view.Last.Direction), view.Last.New
	if last := len(merged) - 1; last > 0 {
		merged = []string{strings.Join(merged[:last], ", "), merged[last]}
	}
	if merged != nil {
		words += fmt.Sprintf(" Made %s. Score %d.", strings.Join(merged, " and "), view.Score)
	}
	return fmt.Sprintf("%s New %d in row %d, column %d.", words, view.Board[cell.Row][cell.Column], cell.Row+1, cell.Column+1)
}

// movesLeft counts a daily down in tens, and then one by one.
func movesLeft(view twenty48.View, always bool) string {
	if left := view.MaxMoves - view.Moves; left > 0 && (always || left%10 == 0 || left <= 5) {
		return phrase.Count(left, "move", "moves") + " left.\n"
	}
	return ""
}

// rows has a word for an empty cell, since screen readers pass over dots.
func rows(board twenty48.Board) string {
	lines := make([]string, len(board))
	for i, values := range board {
		words := []string{"empty"}
		if values != [twenty48.Size]int{} {
			words = nil
			for _, value := range values {
				if value == 0 {
					words = append(words, "blank")
				} else {
					words = append(words, strconv.Itoa(value))
				}
			}
		}
		lines[i] = fmt.Sprintf("Row %d: %s.", i+1, strings.Join(words, ", "))
	}
	return strings.Join(lines, "\n")
}

func (v *voice) Conclude(last engine.View) game.Conclusion {
	view := last.(twenty48.View)
	words := strings.TrimSpace(fmt.Sprintf("%s The top tile is %d.", ending(view), view.Board.Highest()))
	if v.Role != game.Playing && view.Moves > 0 {
		words = rows(view.Board) + "\n" + words
	}
	return game.Conclusion{Words: words, Fields: struct {
		Cause twenty48.Cause `json:"cause"`
	}{cmp.Or(view.End, "quit")}}
}
