package ui

import (
	"time"

	"golang.org/x/time/rate"

	"example.com/arcade/arcade/internal/term/terminal"
)

// Keys past these limits are dropped; no hand comes near them.
const (
	keysPerSecond = 200
	keyBurst      = 2048
)

// readKeys never stops reading, so that a flood cannot pile up behind it.
func (s *Session) readKeys() {
	var (
		decoder terminal.Decoder
		keys    keysMsg
		now     time.Time
	)
	limiter := rate.NewLimiter(keysPerSecond, keyBurst)
	collect := func(key terminal.Key) {
		if key.Code == terminal.CtrlC || limiter.AllowN(now, 1) {
			keys = append(keys, key)
		}
	}
	packet := make([]byte, 256)
	for {
		n, err := s.term.In.Read(packet)
		now = time.Now()
		decoder.Feed(packet[:n], now, collect)
		if err != nil {
			s.program.Send(append(keys, terminal.Key{Code: terminal.CtrlC}))
			return
		}
		if len(keys) > 0 {
			s.Visit.Touch()
			s.program.Send(keys)
			keys = nil
		}
	}
}
