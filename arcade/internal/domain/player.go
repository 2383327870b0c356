// Package domain holds the plain types that every part of the arcade speaks
// in: players, runs, boards and days. It knows no SQL, no SSH and no screen.
package domain

import "time"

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

// Settings are a player's preferences. The zero value is the default.
type Settings struct {
	Theme string `json:"theme,omitempty"`
	// Steering is four extra keys for Snake: up, left, down, right.
	Steering string `json:"steering,omitempty"`
	// Private turns watchers away.
	Private bool `json:"private,omitempty"`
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
}
