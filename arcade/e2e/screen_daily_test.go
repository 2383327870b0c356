package e2e_test

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
)

// agreeToStart reads the question before a daily, and says yes.
func (s seated) agreeToStart() seated {
	s.v.Helper()
	s.shows("One try: press y to start")
	s.v.Pass(time.Second)
	return s.press("y")
}

// clipboard is the last text that the terminal was asked to copy.
func (s seated) clipboard() string {
	s.v.Helper()
	copies := regexp.MustCompile(`\x1b]52;c;([\w+/=]*)`).FindAllStringSubmatch(s.Raw(), -1)
	if copies == nil {
		s.v.Fatal("nothing was offered to the clipboard")
	}
	text, err := base64.StdEncoding.DecodeString(copies[len(copies)-1][1])
	s.v.must(err)
	return string(text)
}

func TestTheDailyScreenGivesOneTryACardAndTurnsAtMidnight(t *testing.T) {
	atVenue(t, func(v *venue) {
		v.Pass(24*time.Hour - 5*time.Minute)
		ada := v.player("ada")
		daily := v.sit(ada, "").press("d").shows("2000-01-01", "Streak: 0 days", "come in 5 minutes").press("2").agreeToStart().pastGuide()
		daily.solveHand()
		v.sit(ada, "").press("d", "\t").shows("to finish", "24: not finished")
		v.refuses(ada, "daily 24 --json", "you have had your one try")
		daily.press(arcadetest.Escape).shows("no second try").press("y", "q").shows("✓ scored 1", "24: 1/10", "Streak: 1 day")
		bob := v.sit(v.player("bob"), "").press("d", "j", "b").shows("ada").press(arcadetest.Enter).shows("play it yourself first")

		v.Pass(5 * time.Minute)
		daily.shows("2000-01-02", "come in 24 hours", "Streak: 1 day").hides("scored").press("2").agreeToStart()
		daily.press(arcadetest.Escape, "y", "q").shows("Streak: 2 days")
		bob.shows("No scores yet").press("\t", arcadetest.Enter).shows("Replay: ada")
	})
}

func TestNoHeldRepeatedOrStrayKeySpendsADaily(t *testing.T) {
	const enter = arcadetest.Enter
	onDaily := regexp.MustCompile(`► *d +Daily`)
	hold := func(s seated, key string) {
		s.press(key)
		s.v.Pass(500 * time.Millisecond)
		for range 10 {
			s.press(key)
			s.v.Pass(30 * time.Millisecond)
		}
	}
	for name, keys := range map[string]func(lobby seated){
		"Enter, held in the lobby": func(s seated) {
			for n := 0; n < 20 && !onDaily.MatchString(s.Text()); n++ {
				s.press(arcadetest.Down)
			}
			hold(s, enter)
		},
		"one packet":           func(s seated) { s.press("d" + enter) },
		"a stray digit":        func(s seated) { s.press("d", "2") },
		"a held digit":         func(s seated) { hold(s.press("d"), "2") },
		"y in the same packet": func(s seated) { s.press("d" + enter + "y") },
		"y typed ahead":        func(s seated) { s.press("d", enter, "y") },
	} {
		t.Run(name, func(t *testing.T) {
			atVenue(t, func(v *venue) {
				ada := v.player("ada")
				screen := v.sit(ada, "")
				keys(screen)
				v.Pass(time.Second)
				screen.shows("One try: press y to start").press("n", "y").shows("One try each")
				if played := v.object(ada, "daily")["played"]; fmt.Sprint(played) != "[]" {
					t.Errorf("the attempts at %v are spent", played)
				}
			})
		})
	}
}

func TestAHeldDailyGoesOnWithoutAQuestion(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		v.sit(ada, "daily 2048").press("a", "s")
		v.Restart()
		v.sit(v.Connect(ada.Key), "").press("n", "d").shows("to finish").press("4").hides("One try").shows("2048 · daily")
	})
}

func TestTheCardIsCopiedInTheFormThatIsShown(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.veteran("ada")
		ada.solves("daily", 2, 3)
		daily := v.sit(ada.Client, "").press("d").shows("🟩🟩").hides("not played")
		tally := fmt.Sprintf("\n\n1 of %d played\nssh arcade.test", len(game.With(games.All(), "daily")))
		if got := daily.press("c").clipboard(); !strings.HasPrefix(got, "Arcade daily 2000-01-01\n\n24: 2/10") || !strings.Contains(got, "🟩🟩") || !strings.HasSuffix(got, tally) {
			t.Errorf("the squares are\n%s", got)
		}
		plain := v.object(ada.Client, "daily").Text("card")
		if got := daily.press("\t").shows("Snake: not played").hides("🟩").press("c").clipboard(); got != plain {
			t.Errorf("the plain card is\n%s\nwant\n%s", got, plain)
		}
		if daily.press("s"); !strings.Contains(daily.Text(), "\nSnake: not played") {
			t.Errorf("alone, the card does not start at the edge:\n%s", daily.Text())
		}

		for _, terminal := range []string{"vt100", "linux"} {
			v.sitAt(arcadetest.Terminal{Term: terminal}, ada.Client, "").press("d").shows("Snake: not played")
		}
		ada.Output("settings theme ascii")
		v.sit(ada.Client, "").press("d").shows("Snake: not played").press("\t").shows("🟩")
	})
}

func TestTheDailysCountdownCostsOneSmallWriteAMinute(t *testing.T) {
	atVenue(t, func(v *venue) {
		v.Pass(18*time.Hour + 30*time.Second)
		daily := v.sit(v.player("ada"), "").press("d").shows("New ones come in 6 hours")
		writes, sent := daily.Writes(), len(daily.Raw())
		v.Pass(10 * time.Minute)
		daily.shows("New ones come in 5 hours 50 minutes")
		if writes, sent = daily.Writes()-writes, len(daily.Raw())-sent; writes != 10 || sent > 600 {
			t.Errorf("ten minutes took %d writes and %d bytes", writes, sent)
		}
	})
}

func TestANewcomersDailyStartsWithTheGuideAndEndsWithTheCard(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		screen := v.sit(ada, "").press("d", "3")
		v.Pass(time.Second)
		screen.press("y").shows("How to play")
		if played := v.object(ada, "daily")["played"]; fmt.Sprint(played) != "[]" {
			t.Errorf("during the guide, %v is played", played)
		}
		screen.press(arcadetest.Escape).shows("Guess the Number · daily").hunt().toResult()
		screen.shows("Your card", "0B4A 🟩🟩🟩🟩", "c copies your card").press("\t").shows("possible secrets")
	})
}

func TestANewcomersDuelStartsWithTheGuide(t *testing.T) {
	atVenue(t, func(v *venue) {
		screen := v.sit(v.player("ada"), "").press("v", arcadetest.Down, "e").shows("how to play")
		screen.press(arcadetest.Escape).shows("24 · duel")
	})
}
