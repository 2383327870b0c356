package gate

import "time"

// Every front checks a connection over this often. The other spans are in checks.
const (
	CheckEvery = 15 * time.Second

	// StuckAfter drops a client that takes no output.
	StuckAfter = 2
	// ProbeAfter asks a silent one for a sign of life, and DeadAfter drops it.
	ProbeAfter, DeadAfter = 2, 6
)
