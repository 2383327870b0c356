package e2e_test

import (
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/term"
)

func TestTheLobbyShowsPlayersAndRecordsAsTheyHappen(t *testing.T) {
	atVenue(t, func(v *venue) {
		lobby := v.sit(v.player("ada"), "").shows("1 here, 0 playing")
		large := v.sitAt(arcadetest.Terminal{Width: 200, Height: 55}, v.player("dee"), "").shows("Nobody is playing")
		boards := v.sit(v.player("cy"), "").press("b", "2").shows("No scores yet")
		game := v.sit(v.player("bob"), "24")
		game.solveHand()
		v.Pass(3 * time.Second)
		lobby.shows("4 here, 1 playing", "bob has 1 in 24")
		large.find(`bob .*24 classic +(1)`)
		game.press(arcadetest.Escape, "y")
		v.Pass(3 * time.Second)
		lobby.shows("0 playing").hides("New record").find(`★ bob +(1) `)
		boards.find(`1 +bob +(1) `)

		v.regulars("24", "classic", 1, 1)
		game.toResult().press(arcadetest.Enter).makes24("bob", 2).toResult().shows("New arcade record", "The record was 1.")
		lobby.shows("New record: 2 by bob in 24 classic")
	})
}

func TestTheLobbyCountsThoseInAContestWithoutNamingThem(t *testing.T) {
	atVenue(t, func(v *venue) {
		host := v.player("host")
		code := v.contest(host, "24")
		lobby := v.sitAt(arcadetest.Terminal{Width: 200, Height: 55}, host, "")
		v.pupil(code, "--json --as Pip")
		host.Output("contest start " + code)
		v.Pass(countdown + 3*time.Second)
		lobby.shows("2 here, 1 playing", "is in a contest").hides("Pip").hides("Nobody is playing")
		if said := host.Output("live"); !strings.Contains(said, "is in a contest") {
			t.Errorf("live says %q", said)
		}
		host.Output("contest end " + code)
		v.Pass(3 * time.Second)
		lobby.shows("0 playing", "Nobody is playing")
	})
}

func TestManyArrivalsCostALobbyFewRepaints(t *testing.T) {
	atVenue(t, func(v *venue) {
		lobby := v.sit(v.player("ada"), "")
		v.Pass(time.Second)
		before, crowd := lobby.Writes(), v.Connect(nil)
		for range 9 {
			crowd.Lines("guess --json").Await("start")
			v.Pass(100 * time.Millisecond)
		}
		v.Pass(5 * time.Second)
		if repaints := lobby.shows("10 here, 9 playing").Writes() - before; repaints > 2 {
			t.Errorf("nine arrivals in a second cost %d repaints", repaints)
		}
	})
}

func TestTheLobbysArrowsFollowItsLayout(t *testing.T) {
	const up, down, left, right = arcadetest.Up, arcadetest.Down, arcadetest.Left, arcadetest.Right
	for _, window := range []arcadetest.Terminal{phone, {}, {Width: 200, Height: 55}} {
		atVenue(t, func(v *venue) {
			lobby := v.sitAt(window, v.player("ada"), "").shows("► classic", "small", "wrap", "maze")
			lobby.press(right, right).shows("► marathon", "custom").press(left, left, down, down, down).shows("► maze")
			lobby.press(down).shows("►d Daily", "One try a day").press(right).shows("►v Duel").press(left, up).shows("► maze")
		})
	}
}

func TestTheLobbyKeepsAModeThatWasStartedButNotOneThatWasPassed(t *testing.T) {
	atVenue(t, func(v *venue) {
		lobby := v.sit(v.player("ada"), "").press("j", "j", "j", "j").shows("►d Daily")
		lobby.press("1").shows("Snake · classic").press("q", "y", "j", arcadetest.Enter).shows("Snake · small")
		lobby.press("q", "y", arcadetest.Right, "1").shows("Snake · small")
	})
}

func TestTheLobbyAndAResultFitEveryWindowAndThenRest(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		v.regulars("24", "classic", 1, 1, 1)
		result := v.sit(ada, "24").makes24("ada", 2).toResult()
		other := v.Connect(ada.Key)
		v.sit(other, "2048").press("a", "s", "d", "s")
		v.drop(other)
		lobby := v.sit(ada, "")
		for _, width := range []int{40, 60, 79, 80, 100, 119, 120, 167, 168, 200, 250} {
			for _, height := range []int{20, 23, 24, 30, 39, 40, 50, 70} {
				lobby.Resize(width, height)
				result.Resize(width, height)
				v.Pass(time.Second)
				lobby.shows("Resume 2048", "maze", "Profile", "New record", "q quit")
				result.shows("record", "SCORE", "Rank #1 of 4", "Challenge a friend", "q back")
			}
		}
		v.Pass(5 * time.Second)
		before := lobby.Writes() + result.Writes()
		if v.Pass(time.Minute); lobby.Writes()+result.Writes() != before {
			t.Error("a screen at rest sent something")
		}
	})
}

// oneStep is a guide that any key ends.
type oneStep struct{}

func (oneStep) Key(term.Key) bool   { return false }
func (oneStep) Draw(c *term.Canvas) { c.Center(5, term.Plain, "How to make 24") }

func TestOnlyAFirstGameFromTheLobbyHasItsGuide(t *testing.T) {
	def := games.All()[1]
	def.Screen.Guide = func() game.Page { return oneStep{} }
	arcadetest.Simulate(t, []*game.Definition{def}, func(s *arcadetest.Simulation) {
		v := &venue{Simulation: s}
		const guide, playing = "How to make 24", "24 · classic"
		ada := v.player("ada")
		v.sit(ada, "24").shows(playing).press(arcadetest.CtrlC)

		lobby := v.sit(ada, "").press("1").shows(guide).press("x").shows(playing)
		lobby.press(arcadetest.Escape, "y", "1").shows(playing).press(arcadetest.CtrlC)

		// She has stored nothing, so her next session asks again. A run of no points then counts.
		lobby = v.sit(ada, "").press("1").shows(guide).press("x")
		v.Pass(50 * time.Second)
		lobby.shows("Just warming up").press(arcadetest.CtrlC)
		v.sit(ada, "").press("1").shows(playing)
	})
}

func TestAResultFollowsASaveThatComesLate(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.scoreIn24(v.player("ada"), "24")
		mend := v.BreakDatabase()
		game.press(arcadetest.Escape, "y")
		v.Pass(30 * time.Second)
		game.shows("not saved yet").hides("Challenge")
		mend()
		v.Pass(2 * time.Minute)
		game.hides("not saved yet").shows("Your first score", "Rank #1 of 1", "Challenge a friend")
	})
}

func TestAZeroOffersAGentlerModeAndNoChallenge(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "24")
		v.Pass(50 * time.Second)
		gentler := game.hides("Challenge").hides("c copy").find(`Press e to try the (easy|practice) mode`)
		game.press("e").shows("24 · " + gentler)
	})
}

func TestADailysResultSaysWhenTheNextOneComes(t *testing.T) {
	atVenue(t, func(v *venue) {
		v.Pass(time.Until((domain.Calendar{}).NextMidnight(time.Now())) - 3*time.Hour - 5*time.Minute)
		v.sit(v.player("ada"), "daily 24").makes24("ada", 1).shows("Next daily in 3 hours 5 minutes")
	})
}

func TestConfettiTakesNoKeyAndCanBeTurnedOff(t *testing.T) {
	for _, off := range []bool{false, true} {
		atVenue(t, func(v *venue) {
			ada := v.player("ada")
			if off {
				ada.Output("settings effects off")
			}
			game := v.sit(ada, "24").makes24("ada", 1).shows("Your first score").toResult().press(arcadetest.Enter)
			game.makes24("ada", 2).shows("New personal best!")
			before := game.Text()
			if v.Pass(300 * time.Millisecond); (game.Text() == before) != off {
				t.Errorf("with effects off %v, the result went from:\n%s\nto:\n%s", off, before, game.Text())
			}
			game.press(arcadetest.Enter).hides("New personal best!")
		})
	}
}

// pastGuide skips a game's guide, if the player is shown one.
func (s seated) pastGuide() seated {
	if strings.Contains(strings.ToLower(s.Text()), "how to play") {
		s.press(arcadetest.Escape)
	}
	return s
}
