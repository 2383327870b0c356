// Package domain holds the plain types that every part of the arcade speaks
// in: players, runs, boards and days. It knows no SQL, no SSH and no screen.
package domain

import "time"

// UndoTime is how long either side of a link can undo it.
const UndoTime = 7 * 24 * time.Hour

// PlayerID identifies a player on every node. It is never shown.
type PlayerID int64

// Player is one or more keys, or a guest's single connection.
type Player struct {
	ID PlayerID
	// Name is safe to print. A guest's name says that it is one.
	Name  string
	Guest bool
	// NameAsked is set once the player has chosen a name or been asked to.
	NameAsked bool
	Settings  Settings
	// Created is zero until the player is stored.
	Created time.Time
}

// Key is one of a player's public keys.
type Key struct {
	// Fingerprint is in OpenSSH's "SHA256:…" form.
	Fingerprint string
	// Added is when the arcade first stored the key.
	Added time.Time
	// Linked is when a link code joined it to this player; zero if none did.
	Linked time.Time
}

// Ban keeps a player's keys, or a range of addresses, out.
type Ban struct {
	// Target is the player's name at the time, or a CIDR range.
	Target string
	At     time.Time
	BanTerms
}

// BanTerms are what a banned visitor is told. The zero value is for ever, with no reason.
type BanTerms struct {
	Until  time.Time
	Reason string
}

// Banned is whom a ban fell on.
type Banned struct {
	// Name is theirs now: undoing a link takes back a rename.
	Name string
	// Parted names the other sides of the links that were undone. They are not banned.
	Parted []string
}

// NewlyLinked reports whether the key joined lately enough to be pointed out.
func (k Key) NewlyLinked(now time.Time) bool {
	return !k.Linked.IsZero() && now.Sub(k.Linked) < UndoTime
}
