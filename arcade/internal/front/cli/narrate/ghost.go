package narrate

import "strconv"

// ghost is how far a challenged run had come at this point of its clock.
type ghost struct {
	// score is nil outside a challenge.
	score      *int
	pace, told string
}

func (s *Story) glanceAtGhost() {
	if s.scene.Ghost == nil {
		return
	}
	frame := s.scene.Ghost.Frame()
	score := frame.View.Standing().Score
	s.ghost.score, s.ghost.pace = &score, "score "+strconv.Itoa(score)
	switch {
	case frame.Ended:
		s.ghost.pace = "finished with " + s.ghost.pace
	case s.narrator.pace != nil:
		s.ghost.pace += ", " + s.narrator.pace(frame.View)
	}
}

func (s *Story) tellGhost() {
	switch {
	case s.ghost.pace == s.ghost.told:
	case s.ghost.told == "":
		s.Say("You race the ghost of %s, who scored %d.", s.scene.Ghost.Run.Name, s.scene.Ghost.Run.Score)
	default:
		s.Say("Ghost: %s.", s.ghost.pace)
	}
	s.ghost.told = s.ghost.pace
}

func (s *Story) ghostVerdict(score int) string {
	theirs := s.scene.Ghost.Run.Score
	switch {
	case score > theirs:
		return "You beat the ghost's " + strconv.Itoa(theirs) + "."
	case score == theirs:
		return "You matched the ghost."
	}
	return "The ghost won, with " + strconv.Itoa(theirs) + "."
}
