package gametest_test

import (
	"strings"
	"time"
)

// contest plays one in each of the game's modes, on a phone and as a program.
func (c contract) contest() {
	for _, mode := range c.game.ContestModes() {
		host := c.newPlayer()
		var made struct{ Code string }
		host.JSON("contest create "+c.game.Name+" --length 10s --json --mode "+mode.Name, &made)
		phone := c.sit(c.Connect(nil), windows[0], "join "+made.Code+" --as phone").shows("You're in!")
		program := c.Connect(nil).Lines("join " + made.Code + " --json --as program")
		c.Pass(0)
		host.Output("contest start " + made.Code)
		c.Pass(4 * time.Second)
		phone.shows("0:09 left", "? rules").hasPicture()
		if start := program.Next(); start.Name() != "start" || start.Text("mode") != mode.Name {
			c.Errorf("a contest of %s began with %v", mode.Name, start)
		}
		c.Pass(12 * time.Second)
		phone.shows("You scored 0")
		id := program.Await("over").Text("run")
		if replay := host.Output("replay --json " + id); !strings.Contains(replay, `"event":"over"`) {
			c.Errorf("the replay of a contest's run is %q", replay)
		}
	}
}
