package web

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/engine"
)

func TestALinkMayEndAsASentenceDoes(t *testing.T) {
	f := open(t, "Arcade", "").withPlay()
	run := "/run/" + f.save("Ada", scored("snake", "classic", 3)).ID
	for _, path := range []string{run, "/player/Ada", "/play", "/play/snake", "/watch/Ada", "/api/top"} {
		for _, ending := range []string{"/", ".", "/.", "),", "%E3%80%82", "%22", "'.", "%E2%80%A6", "%E2%80%9D"} {
			if f.expect(path+ending, 200) != f.expect(path, 200) {
				t.Errorf("%s is another page with %q", path, ending)
			}
		}
	}
	for _, ending := range []string{".", "/", "/.", "%E3%80%82", "%ef%bc%89%EF%BC%8C", "%22", "%27.", "%3E", "%E2%80%A6"} {
		f.expect("/?game=snake&mode=wrap"+ending, 200, "snake --mode wrap")
		f.expect("/play/24?room=tea"+ending, 200, "in room tea.")
	}
	f.expect("/run/.", 404)
}

func TestAnswersAreHiddenUntilAskedFor(t *testing.T) {
	f := open(t, "Arcade", "").withPlay()
	run := f.save("Ada", scored("guess", "classic", 0), engine.Move{Text: secret(t)})
	page := f.expect("/run/"+run.ID, 200, secret(t)+"<", `href="/challenge/`+run.ID, `href="/replay/`+run.ID)
	inSight := regexp.MustCompile(`(?s)<details>.*</details>`).ReplaceAllString(page, "")
	lacks(t, inSight, secret(t)+"<", "0B4A", `id="watch"`)

	readOnly := open(t, "Arcade", "")
	run = readOnly.save("Ada", scored("guess", "classic", 0), engine.Move{Text: secret(t)})
	for _, path := range []string{"/?game=guess&mode=classic", "/run/" + run.ID, "/player/Ada"} {
		lacks(t, readOnly.expect(path, 200, "Ada"), `"/play"`, "/play/", "/challenge/", "/replay", "/watch/")
	}
	if readOnly.Site, readOnly.NoBrowserPlay = "https://example.com", true; readOnly.PlayLink("/play") != "" || readOnly.JoinLink("ABCDE") != "" || readOnly.RunLink(run) == "" {
		t.Error("a site that only reads has the wrong links")
	}
}

func TestPagesSayHowARunEnded(t *testing.T) {
	f := open(t, "Arcade", "")
	wrong := func(times int, text string) []engine.Move {
		return slices.Repeat([]engine.Move{{Text: text}}, times)
	}
	for _, c := range []struct {
		game, mode string
		moves      []engine.Move
		want       string
	}{
		{"24", "classic", wrong(3, ""), "Ran out of lives"},
		{"24", "classic", wrong(1, ""), "Left before the end"},
		{"guess", "classic", wrong(1, secret(t)), "Found the secret in 1 try"},
		{"guess", "classic", wrong(1, "0123"), "Left before the end"},
		{"2048", "classic", nil, "Left with a top tile of"},
		{"24", "duel", nil, "Cut short, against Bob"},
	} {
		f.expect("/run/"+f.save("Ada", domain.Run{Game: c.game, Mode: c.mode, Opponent: "Bob"}, c.moves...).ID, 200, `"ending">`+c.want)
	}
	for _, name := range []string{"snake", "24", "guess"} {
		for seat, want := range []string{"Left, and so lost to Bob", "Won by forfeit against Bob"} {
			left := engine.Move{Seat: engine.Seat(seat), Kind: engine.Leave}
			f.expect("/run/"+f.save("Ada", domain.Run{Game: name, Mode: "duel", Opponent: "Bob"}, left).ID, 200, want)
		}
	}
}

func TestPlayerPage(t *testing.T) {
	f := open(t, "Arcade", "").withPlay()
	f.save("Bob", scored("snake", "classic", 99))
	var ids []string
	for score := range runsShown + 1 {
		run := scored("snake", "classic", score+1)
		run.At = time.Now().Add(time.Duration(score-100) * time.Minute)
		ids = append(ids, f.save("Марʼяна", run).ID)
	}
	f.sit("Марʼяна", "snake", "classic")
	path := playerPath("МАРʼЯНА")
	lacks(t, f.expect(path, 200, "<bdi>Марʼяна", ids[1], "?page=2", "/watch/%D0%9C", `og:description" content="#2 in Snake classic, with 21"`), ids[0], "Newer")
	lacks(t, f.expect(path+"?page=2", 200, ids[0], "Newer"), ids[1], "Older")
	f.expect(path+"?page=2147483647", 200, "No runs to show")
	f.expect(path+"?page=-1", 400)
	for _, unknown := range []string{"nobody", "%00%ff", strings.Repeat("x", 5000)} {
		f.expect("/player/"+unknown, 404)
	}
}

func TestLinksUnfurl(t *testing.T) {
	f := open(t, "Arcade", "").withPlay()
	id := f.save("Ada", scored("guess", "classic", 0), engine.Move{Text: secret(t)}).ID
	for path, title := range map[string]string{
		"/": "Arcade", "/play": "Play", "/player/ada": "Ada", "/watch/Ada": "Watch Ada", "/join/7KMW-4TXC": "Join the contest",
		"/run/" + id: "Ada scored 5 in Guess the Number", "/challenge/" + id: "Beat Ada&#39;s 5 in Guess the Number",
		"/replay/" + id: "Replay: Ada&#39;s 5 in Guess the Number",
	} {
		page := f.expect(path, 200, `og:title" content="`+title+`"`, `og:image" content="https://arcade.example.com/static/card.png"`, "twitter:card")
		lacks(t, strings.Join(regexp.MustCompile(`<meta.*`).FindAllString(page, -1), ""), secret(t))
	}
	f.save("Bob", scored("snake", "classic", 3))
	f.expect("/?game=snake", 200, `og:description" content="Bob is first, with 3. Play`)
	f.expect("/static/card.png", 200, "\x89PNG")
}

func TestOnlyAPossibleChallengeIsOffered(t *testing.T) {
	f := open(t, "Arcade", "").withPlay()
	duel := f.save("Ada", domain.Run{Game: "24", Mode: "duel", Opponent: "Bob"}).ID
	f.expect("/challenge/"+f.save("Ada", scored("snake", "classic", 3)).ID, 200, `data-tap="Start"`)
	f.expect("/challenge/"+duel, 404, "cannot be challenged")
	f.expect("/replay/"+duel, 200, `data-tap=""`)
	lacks(t, f.expect("/run/"+duel, 200, "played a duel"), "scored")
	f.expect("/challenge/nosuchrun", 404)
	f.expect("/replay/nosuchrun", 404)
}

func TestASearchMarksNobodyElse(t *testing.T) {
	f := open(t, "Arcade", "")
	f.save("Ada", scored("2048", "classic", 0))
	for i, name := range []string{"Adam", "Adamant"} {
		f.players.Boards().Offer(domain.Board{Game: "snake", Mode: "classic"}, domain.Entry{Player: domain.PlayerID(100 + i), Name: name, Score: 9 - i, At: time.Now()})
	}
	const marked = `<tr aria-current`
	lacks(t, f.expect("/?game=snake&name=Ada", 200, "Nobody named", "name=Adam&"), marked)
	lacks(t, f.expect("/?game=snake&name=%E2%80%8B", 200), marked)
	lacks(t, f.expect("/?game=snake&name=dam", 200, marked, "name=Adamant&"), "name=Adam&")
}

func TestPlayingNowFollowsTheArcadeAndOffersOnlyWhatIsOpen(t *testing.T) {
	f := open(t, "Arcade", "").withPlay()
	f.PresenceChanged.Gap = 0
	server := httptest.NewServer(f.site)
	defer server.Close()
	response, err := (&http.Client{Timeout: time.Minute}).Get(server.URL + "/playing")
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	events := bufio.NewScanner(response.Body)
	await := func(text string) string {
		t.Helper()
		for events.Scan() {
			if strings.Contains(events.Text(), text) {
				return events.Text()
			}
		}
		t.Fatalf("no event has %q: %v", text, events.Err())
		return ""
	}
	await("Every machine is free")
	f.sit("Dee", "guess", "daily")
	lacks(t, await("Dee")+f.expect("/player/Dee", 200), "watch")
	f.sit("Eve", "guess", "classic")
	lacks(t, await(`href="/watch/Eve"`), "watch/Dee", "watch Dee")
}

func TestACrowdOfFollowersIsToldToComeBack(t *testing.T) {
	f := open(t, "Arcade", "")
	pages, err := parsePages(f.Games)
	must(t, err)
	s := &site{arcade: f.Service, pages: pages}
	s.followers.Store(mostFollowers)
	server := httptest.NewServer(http.HandlerFunc(s.followPlaying))
	defer server.Close()
	response, err := (&http.Client{Timeout: 20 * time.Second}).Get(server.URL)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	sent, err := io.ReadAll(response.Body)
	if must(t, err); !strings.HasPrefix(string(sent), "retry: 30000\ndata: ") || s.followers.Load() != mostFollowers {
		t.Errorf("%d follow, after %q", s.followers.Load(), sent)
	}
}
