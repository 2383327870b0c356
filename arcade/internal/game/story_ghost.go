package game

import "fmt"

func (s *Story) tellGhost() {
	ghost := s.frame.Ghost
	if ghost == nil {
		return
	}
	progress := fmt.Sprint("score ", ghost.View.Standing().Score)
	if ghost.Ended {
		progress = "finished with " + progress
	} else if more := s.Game.Narration.Progress; more != nil {
		progress += ", " + more(ghost.View)
	}
	switch s.ghostTold {
	case progress:
	case "":
		s.Say("You race the ghost of %s, who scored %d.", ghost.Run.Name, ghost.Run.Score)
	default:
		s.Say("Ghost: %s.", progress)
	}
	s.ghostTold = progress
}

func (s *Story) tellGhostVerdict(score int) {
	switch ghost := s.frame.Ghost; {
	case ghost == nil:
	case score > ghost.Run.Score:
		s.Say("You beat the ghost's %d.", ghost.Run.Score)
	case score == ghost.Run.Score:
		s.Say("You matched the ghost.")
	default:
		s.Say("The ghost won, with %d.", ghost.Run.Score)
	}
}
