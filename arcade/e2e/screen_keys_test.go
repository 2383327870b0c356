package e2e_test

import (
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

func TestBytesThatAreNotUTF8AreRefusedAtNoCost(t *testing.T) {
	const latin1 = "(10-6)\xf7(7-1)\r"
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		v.sit(ada, "24 --seed 1").press(latin1).shows("UTF-8", "♥ ♥ ♥")
		v.sit(ada, "guess --seed 1").press("12\xd734\r").shows("not UTF-8", "Tries left 5")
		v.sit(ada, "24 --seed 1 --plain").press(latin1).shows("not UTF-8")
		for _, command := range []string{"24 --seed 1 --json", "snake --json", "check " + latin1 + " 10 6 7 1", "settings keys abc\xe9"} {
			if got := ada.Run(command, latin1); !strings.Contains(got.Stdout+got.Stderr, "not UTF-8") {
				t.Errorf("%q gave %+v", command, got)
			}
		}
	})
}

func TestOnlyKeysActOnAScreen(t *testing.T) {
	atVenue(t, func(v *venue) {
		lobby := v.sit(v.player("ada"), "").press("d")
		if daily := lobby.Text(); lobby.press("\x1b[<65;10;10M", "\x1b[Ma1q").Text() != daily {
			t.Errorf("a mouse wheel led to\n%s", lobby.Text())
		}
		lobby.press("q", "s", "\x1bOu \x1bOr", "\x1bb").shows("24 solver", "5 2").press(arcadetest.Escape, "b")
		lobby.Press(arcadetest.Escape)
		v.Pass(150 * time.Millisecond)
		lobby.press("[B")
		v.Pass(time.Second)
		lobby.shows("q back")
	})
}

func TestAHeldPauseKeyIsOnePause(t *testing.T) {
	const ms = time.Millisecond
	for _, held := range []struct {
		delay, gap, rest time.Duration
		resume           string
	}{
		{30 * ms, 33 * ms, 700 * ms, "p"},
		{250 * ms, 33 * ms, 700 * ms, " "},
		{660 * ms, 33 * ms, 0, arcadetest.Enter},
		{500 * ms, 125 * ms, 0, "w"},
		{660 * ms, 180 * ms, 700 * ms, "p"},
		{660 * ms, 500 * ms, 0, arcadetest.Enter},
	} {
		atVenue(t, func(v *venue) {
			game := v.sit(v.player("ada"), "snake --mode wrap").press("a", "p")
			v.Pass(held.delay)
			for range 30 {
				game.press("p").shows("Paused", "4 pauses left")
				v.Pass(held.gap)
			}
			v.Pass(held.rest)
			game.press(held.resume).shows("Ready in 3")
		})
	}
}

func TestTheRussianNoIsNotYes(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "24 --seed 1")
		game.press(arcadetest.Enter, arcadetest.Enter).shows("Skip this hand?").press("н").shows("♥ ♥ ♥")
		game.press(arcadetest.Escape).shows("End this run?").press("н").shows("♥ ♥ ♥")
	})
}

func TestAPrivateCharacterIsRefusedForWhatItIsAndNeverShown(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		v.sit(ada, "24 --seed 1").press("(10-6)\uf8ff(7-1)\r").shows("(10-6)?(7-1)", "♥ ♥ ♥").hides("UTF-8").hides("\uf8ff")
		v.sit(ada, "guess --seed 1").press("\uf8ff").shows(`"?" is not a digit`)
		v.sit(ada, "24 --seed 1 --plain").press("(10-6)\uf8ff\b\uf8ff(7-1)\r").shows("(10-6)?(7-1)").hides("UTF-8").hides("\uf8ff")
	})
}

func TestAnyLettersSteerAndAnyDigitsGuess(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		for keys, up := range map[string]string{"default": "ц", "ZQSD": "z", "ÉßΣ漢": "é"} {
			ada.Output("settings keys " + keys)
			game := v.sit(ada, steadySnake)
			start := game.head()
			game.press(up)
			v.Pass(100 * time.Millisecond)
			if got := game.head(); got.y != start.y-1 {
				t.Errorf("%s took the head from %v to %v", up, start, got)
			}
		}
		ada.Output("settings keys zqsd")
		v.sit(ada, steadySnake).press("z", "q").hides("End this run?").shows("Esc quit").press(arcadetest.Escape).shows("End this run?")
		v.sit(ada, "guess --seed 1").press("۵۲۳۶\r").shows("Tries left 4").find(`(5 +2 +3 +6)`)
		if got := ada.Run("guess --seed 1 --json", "۵۲۳۶\n").Stdout; !strings.Contains(got, `"5236"`) {
			t.Errorf("Persian digits gave %s", got)
		}
		ada.Output("check '24=6:(1-3、4)' 1 3 4 6")
	})
}

func TestKeysPressedBlindDoNotReachTheResult(t *testing.T) {
	atVenue(t, func(v *venue) {
		link := &arcadetest.Link{}
		game := v.sit(v.ConnectOver(link, arcadetest.NewKey(v)), "snake")
		game.eat(1)
		for !strings.Contains(game.Text(), "xx") {
			v.Pass(10 * time.Millisecond)
		}
		v.Pass(100 * time.Millisecond)
		link.Stall()
		game.press("wdsa")
		v.Pass(5 * time.Second)
		link.Flow()
		v.Pass(time.Second)
		game.shows("New name:").hides("wdsa").press("Zoe").shows("New name: Zoe")
	})
}

func TestGuessWordsFitAPhone(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		over := ada.Run("guess --seed 1 --json", "").Stdout
		_, secret, _ := strings.Cut(over, `"secret":"`)
		absent := strings.Map(func(r rune) rune {
			if strings.ContainsRune(secret[:4], r) {
				return -1
			}
			return r
		}, "0123456789")
		v.sitAt(phone, ada, "guess --seed 1").press(absent[:4]+"\r").shows("0B0A", "in the secret")
	})
}
