package e2e_test

import (
	"database/sql"
	"net/http"
	"strings"
	"testing"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/store/pgtest"
)

func TestPlayBeginsBeforeTheBoardsAreLoaded(t *testing.T) {
	t.Parallel()
	url, key := pgtest.Start(t).NewDatabase(t), arcadetest.NewKey(t)
	server := arcadetest.Start(t, func(c *arcade.Config) { c.Database = url })
	ada := server.Connect(t, key)
	ada.Output("name Ada")
	solveHands(t, ada, 2)
	server.Stop()

	// The ratings are read last, so this lock stands for a million players.
	db, err := sql.Open("pgx", url)
	noError(t, err)
	defer func() { _ = db.Close() }()
	lock, err := db.Begin()
	noError(t, err)
	defer func() { _ = lock.Rollback() }()
	_, err = lock.Exec("LOCK TABLE ratings")
	noError(t, err)
	server.Restart()

	player := server.Connect(t, key)
	player.Screen("snake").WaitFor("Snake")
	lobby, top := player.Screen(""), player.Lines("top 24 --bots")
	lobby.WaitFor("Loading…")
	if status, body := arcadetest.Get(t, server.Web+"/api/top"); status != http.StatusServiceUnavailable || !strings.Contains(body, "still loading") {
		t.Errorf("the web got %d: %s", status, body)
	}

	game := player.Lines("24 --json")
	answerHand(game)
	game.Send("quit")
	arcadetest.Eventually(t, "the run's save", func() bool { return server.Metric(t, "arcade_save_seconds_count") > 0 })

	noError(t, lock.Rollback())
	game.WaitFor(`"rank":`)
	top.WaitFor("Ada")
	lobby.WaitUntil("the boards", func(text string) bool { return !strings.Contains(text, "Loading…") })
	server.Log.WaitFor(t, "the boards are loaded")
}
