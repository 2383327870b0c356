package e2e_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/store/pgtest"
)

// chat is a webhook's other end. It takes a post with the status that answer gives.
type chat struct {
	*httptest.Server
	posts chan arcadetest.Event
}

func startChat(t *testing.T, answer func(http.Header) (status int)) chat {
	t.Helper()
	posts := make(chan arcadetest.Event, 16)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var post arcadetest.Event
		if err := json.NewDecoder(r.Body).Decode(&post); err != nil || r.Header.Get("Content-Type") != "application/json" {
			t.Errorf("a post of %s: %v", r.Header.Get("Content-Type"), err)
		}
		status := answer(w.Header())
		if w.WriteHeader(status); status == http.StatusOK {
			posts <- post
		}
	}))
	t.Cleanup(server.Close)
	return chat{server, posts}
}

func (c chat) next(t *testing.T) arcadetest.Event {
	t.Helper()
	select {
	case post := <-c.posts:
		return post
	case <-time.After(arcadetest.Patience):
		t.Fatal("nothing was posted")
		return nil
	}
}

// slide plays some rounds of 2048 as a person, and returns the run.
func slide(player *arcadetest.Client, mode string, rounds int) arcadetest.Event {
	player.Run("2048 --plain --mode "+mode, strings.Repeat("a\ns\nd\nw\n", rounds))
	var runs []arcadetest.Event
	player.JSON("history --json", &runs)
	return runs[0]
}

func TestARecordIsPostedAsPlainTextWhenTheChatAllows(t *testing.T) {
	t.Parallel()
	var refused atomic.Pointer[time.Time]
	played := make(chan struct{})
	chat := startChat(t, func(header http.Header) int {
		select {
		case <-played:
		case <-t.Context().Done():
		}
		if refused.CompareAndSwap(nil, new(time.Now())) {
			header.Set("Retry-After", "3")
			return http.StatusTooManyRequests
		}
		if waited := time.Since(*refused.Load()); waited < 3*time.Second {
			t.Errorf("it tried again after %v", waited)
		}
		return http.StatusOK
	})
	server := arcadetest.Start(t, func(c *arcade.Config) { c.Webhook, c.Name = chat.URL, "<!here> @everyone" })
	slide(named(t, server, "Ada"), "classic", 3)
	bob := named(t, server, "x__Bob__x")
	best := slide(bob, "classic", 15)
	slide(bob, "classic", 2)
	close(played)

	post := chat.next(t)
	for field, want := range map[string]string{
		"event": "record", "name": "x__Bob__x", "game": "2048", "score": fmt.Sprint(best.Int("score")), "url": "/run/" + best.Text("run"),
		"text": "&lt;!here&gt; @everyone: x__Bob__x scored", "mrkdwn": "false",
		"content": `\<!here\> \@everyone: x\_\_Bob\_\_x scored`, "allowed_mentions": "map[parse:[]]",
	} {
		if got := fmt.Sprint(post[field]); !strings.Contains(got, want) {
			t.Errorf("%s is %q, want %q in it", field, got, want)
		}
	}
}

func TestAWaitingPostFollowsModeration(t *testing.T) {
	t.Parallel()
	moderated := make(chan struct{})
	chat := startChat(t, func(http.Header) int {
		select {
		case <-moderated:
		case <-t.Context().Done():
		}
		return http.StatusOK
	})
	key, listed := adminOf(t)
	server := arcadetest.Start(t, listed, func(c *arcade.Config) { c.Webhook = chat.URL })
	best := slide(named(t, server, "Ada"), "classic", 2).Int("score")
	// The first post holds the others up.
	for i, name := range []string{"First", "Banned", "Purged", "Rude"} {
		champion, beaten := named(t, server, name), best
		for best <= beaten {
			best = slide(champion, "classic", 4+4*i).Int("score")
		}
	}
	admin := server.Connect(t, key)
	for _, action := range []string{"ban Banned", "purge Purged", "rename Rude Polite"} {
		admin.Output("admin " + action)
	}
	close(moderated)
	for _, want := range []string{"First", "Polite"} {
		if post := chat.next(t); post.Text("name") != want {
			t.Fatalf("want %s's record, got %v", want, post)
		}
	}
}

func TestTwoNodesPostEachThingOnce(t *testing.T) {
	t.Parallel()
	url, chat := pgtest.Start(t).NewDatabase(t), startChat(t, func(http.Header) int { return http.StatusOK })
	east := arcadetest.Start(t)
	score := slide(named(t, east, "Ada"), "daily", 3).Int("score")
	slide(named(t, east, "Bob"), "classic", 3)
	east.Stop()
	var utc domain.Calendar
	day, _ := players.LastSettledDay(utc, time.Now())
	meddle(t, filepath.Join(east.Config.DataDir, "arcade.db"), `UPDATE runs SET day = $1, at = $2 WHERE mode = 'daily'`, string(day), utc.End(day).Add(-time.Hour).UnixNano())
	expectExit(t, execArcade(t, "", "copy", "--to", url, "--data-dir", east.Config.DataDir), 0)
	east.Config.Database, east.Config.Webhook = url, chat.URL
	east.Restart()
	west := arcadetest.Start(t, func(c *arcade.Config) { c.Database, c.Webhook = url, chat.URL })

	winners := chat.next(t)
	if want := fmt.Sprintf("The daily's winners at Arcade on %s\n2048: Ada, with %d", day, score); winners.Text("text") != want || winners.Text("url") != "" {
		t.Errorf("the winners are %v, want %q", winners, want)
	}
	today := slide(named(t, west, "Cy"), "daily", 12)
	if post := chat.next(t); post.Text("text") != fmt.Sprintf("New record at Arcade: Cy scored %d in 2048 (daily), beating %d. %s", today.Int("score"), score, post.Text("url")) {
		t.Errorf("the record in today's daily is %v", post)
	} else if _, page := arcadetest.Get(t, west.Web+"/run/"+today.Text("run")); !strings.Contains(page, "No spoilers") {
		t.Errorf("its link shows:\n%s", page)
	}
	// Each node posts in order, so a second copy of anything would come before the next record.
	for i, node := range []*arcadetest.Server{west, east} {
		name := fmt.Sprint("Champion", i)
		champion := named(t, node, name)
		arcadetest.Eventually(t, "the last record to arrive", func() bool { return i == 0 || strings.Contains(champion.Output("top 2048"), "Champion0") })
		for !strings.Contains(champion.Output("top 2048 --limit 1"), name) {
			slide(champion, "classic", 6+14*i)
		}
		if post := chat.next(t); post.Name() != "record" || post.Text("name") != name {
			t.Errorf("want %s's record, got %v", name, post)
		}
	}
}
