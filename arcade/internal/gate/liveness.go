package gate

import "time"

// Every front checks a connection over this often. The other spans are in checks.
const (
	CheckEvery = 15 * time.Second

	// StuckAfter drops a client that takes no output.
	StuckAfter = 2
	// ProbeAfter asks a silent one for a sign of life.
	ProbeAfter = 2
	// DeadAfter drops one that has stayed silent.
	DeadAfter = 6
)
