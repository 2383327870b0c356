package terminal

import (
	"io"
	"time"

	"golang.org/x/time/rate"
)

// Keys past these limits are dropped; no hand comes near them.
const (
	keysPerSecond = 200
	keyBurst      = 2048
)

// ReadKeys passes on the keys of each packet until the input ends, which is
// passed on as Ctrl-C. It never stops reading, so that a flood cannot pile up.
func ReadKeys(in io.Reader, press func([]Key)) {
	var (
		decoder Decoder
		keys    []Key
		now     time.Time
	)
	limiter := rate.NewLimiter(keysPerSecond, keyBurst)
	collect := func(key Key) {
		if key.At = now; key.Code == CtrlC || limiter.AllowN(now, 1) {
			keys = append(keys, key)
		}
	}
	packet := make([]byte, 256)
	for {
		n, err := in.Read(packet)
		now = time.Now()
		decoder.Feed(packet[:n], now, collect)
		if err != nil {
			press(append(keys, Key{Code: CtrlC, At: now}))
			return
		}
		if len(keys) > 0 {
			press(keys)
			keys = nil
		}
	}
}
