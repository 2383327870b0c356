package game

import "cmp"

// LeftEarly is the caption of a run that its player ended.
const LeftEarly = "Left before the end"

// DuelCaption says how a duel ended, from its last frame.
func DuelCaption(last Frame, forfeit bool) string {
	opponent := cmp.Or(last.Result.Run.Opponent, "an opponent")
	switch outcome := last.Result.Outcome; {
	case !last.View.Standing().Over:
		return "Cut short, against " + opponent
	case outcome == Won && forfeit:
		return "Won by forfeit against " + opponent
	case outcome == Won:
		return "Won against " + opponent
	case outcome == Lost && forfeit:
		return "Left, and so lost to " + opponent
	case outcome == Lost:
		return "Lost to " + opponent
	}
	return "Drew with " + opponent
}
