package browser_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/arcadetest/chromium"
	"example.com/arcade/engine/twentyfour"
)

// guard is longer than a screen takes a second Enter for a slip.
const guard = 450 * time.Millisecond

const cardsInSight = `\w+♠ +\w+♥ +\w+♣ +\w+♦`

func handOn(t *testing.T, tab *chromium.Tab) twentyfour.Hand {
	t.Helper()
	suits := strings.NewReplacer("♠", "", "♥", "", "♣", "", "♦", "")
	hand, err := twentyfour.ParseHand(suits.Replace(tab.Find(cardsInSight)))
	check(t, err)
	return hand
}

type merge struct {
	from, onto int
	sign       byte
}

// mergesTo24 is nil if the table cannot make it.
func mergesTo24(table twentyfour.Table) []merge {
	for way := range 4 * 4 * 4 {
		step := merge{way / 16, way / 4 % 4, "+-*/"[way%4]}
		if piles := table.Piles(); step.from == step.onto || piles[step.from].Gone || piles[step.onto].Gone {
			continue
		}
		next, err := table.Merge(step.from, step.sign, step.onto)
		if err != nil {
			continue
		}
		if _, whole := next.Answer(); whole && next.Piles()[step.onto].Value == "24" {
			return []merge{step}
		}
		if rest := mergesTo24(next); rest != nil {
			return append([]merge{step}, rest...)
		}
	}
	return nil
}

// solveHand types an answer, or on a touch screen taps the cards and the signs.
func solveHand(t *testing.T, tab *chromium.Tab) {
	t.Helper()
	hand := handOn(t, tab)
	if !tab.Touch {
		tab.Press(twentyfour.Solve(hand)[0] + kb.Enter)
		return
	}
	var cards [4]chromium.Box
	for i, label := range []string{"[u]", "[i]", "[o]", "[p]"} {
		cards[i] = tab.Locate("#text div", label)
	}
	tapCard := func(i int) { tab.TapAt(cards[i].X+cards[i].Width/2, cards[i].Y-40) }
	for _, step := range mergesTo24(twentyfour.NewTable(hand)) {
		tapCard(step.from)
		tab.Button(map[byte]string{'+': "+", '-': "−", '*': "×", '/': "÷"}[step.sign])
		tapCard(step.onto)
	}
}

// act presses a key, or on a touch screen taps a button.
func act(tab *chromium.Tab, key, button string) *chromium.Tab {
	if tab.Touch {
		return tab.Button(button)
	}
	return tab.Press(key)
}

// slideAround makes a move each way in 2048: on a touch screen, with one finger that is not lifted.
func slideAround(tab *chromium.Tab) {
	if tab.Touch {
		tab.Swipe(-50, 0, 0, 50, 50, 0, 0, -50, -50, 0, 0, 50, 50, 0, 0, -50)
	} else {
		tab.Press(strings.Repeat(kb.ArrowLeft+kb.ArrowDown+kb.ArrowRight+kb.ArrowUp, 2))
	}
}

func playSnake(_ *testing.T, tab *chromium.Tab) {
	if tab.Shows("Steer to start").Picture("snake"); tab.Touch {
		tab.Swipe(0, -40)
	} else {
		tab.Press(kb.ArrowUp)
	}
	tab.Shows("hit the wall")
}

func play24(t *testing.T, tab *chromium.Tab) {
	first := tab.Find(cardsInSight)
	solveHand(t, tab)
	tab.Until("the next hand", func(text string) bool { return !strings.Contains(text, first) })
	tab.Picture("24")
	for life := range 3 {
		time.Sleep(guard)
		act(act(tab, kb.Enter, "skip").Shows("Skip this hand?"), "y", "skip").Shows("One solution")
		if life < 2 {
			time.Sleep(guard)
			act(tab, kb.Enter, "next hand").Find(`Enter skip|Skip\n`)
		}
	}
	tab.Shows("Out of lives").Shows("Rank #")
}

func playGuess(_ *testing.T, tab *chromium.Tab) {
	for try, digits := range []string{"0123", "4567", "8901", "2345", "6789"} {
		if found := tab.Find(`Tries left|The secret was|[Ff]ound`); !strings.HasPrefix(found, "Tries") {
			break
		}
		for _, digit := range digits {
			act(tab, string(digit), string(digit))
		}
		if act(tab, kb.Enter, "guess"); try == 2 {
			tab.Picture("guess")
		}
	}
	tab.Find(`The secret was|[Ff]ound`)
}

func play2048(_ *testing.T, tab *chromium.Tab) {
	tab.Shows("Slide equal").Until("a swipe or an arrow to be taken for left", func(text string) bool {
		if tab.Touch {
			tab.Swipe(-40, 5)
		} else {
			tab.Press(kb.ArrowLeft)
		}
		return strings.Contains(text, "slide left")
	})
	for range 6 {
		slideAround(tab)
	}
	// A lucky game is long, so each step has its own wait.
	progress := regexp.MustCompile(`Score \d+|Move +\d+|Rank #`)
	for reached := progress.FindString(tab.Picture("2048").Text()); reached != "Rank #"; {
		reached = progress.FindString(tab.Until("the game to get further, or end", func(text string) bool {
			slideAround(tab)
			now := progress.FindString(text)
			return now != "" && now != reached
		}))
	}
}

func TestEveryGameIsPlayedToItsEnd(t *testing.T) {
	t.Parallel()
	east, west := nodes(t)
	dark := chromium.Desktop
	dark.Dark = true
	for way, device := range map[string]chromium.Device{"keyboard": dark, "touch": chromium.Phone} {
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			tab := chromium.New(t, device)
			name := tab.Visit(east.Web + "/play").Shows("Daily").Picture("lobby").Find(`Hello, ([\w-]+)`)
			for game, play := range map[string]func(*testing.T, *chromium.Tab){"snake": playSnake, "24?mode=easy": play24, "guess": playGuess, "2048": play2048} {
				play(t, tab.Visit(east.Web+"/play/"+game))
				tab.Find(`Enter (play again|done)|Play again|Done`)
				tab.Picture(strings.TrimSuffix(game, "?mode=easy") + "-result")
			}
			arcadetest.Eventually(t, "the score to be on the board", func() bool {
				_, board := arcadetest.Get(t, west.Web+"/api/top?game=2048")
				return strings.Contains(board, name)
			})
			// Cookies take no notice of ports, so the other node knows this browser too.
			tab.Visit(west.Web + "/play").Tap("History").Shows("2048")
			for _, game := range []string{"snake", "24", "guess"} {
				tab.Find(`(?i)\b` + game + ` +(classic|easy)`)
			}
			tab.Picture("history")
		})
	}
}
