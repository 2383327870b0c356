package domain

import (
	"strings"
	"unicode"
)

// Settings are a player's preferences. The zero value is the default.
type Settings struct {
	// Theme is one of Themes.
	Theme string `json:"theme,omitempty"`
	// Steering is the player's own keys to steer with: up, left, down, right.
	Steering string `json:"steering,omitempty"`
	// Private turns watchers away.
	Private bool `json:"private,omitempty"`
	// LagOff has turns count when they arrive, and not for the move that the player saw.
	LagOff bool `json:"lag_off,omitempty"`
	// EffectsOff leaves out animations, flashes and the bell.
	EffectsOff bool `json:"effects_off,omitempty"`
	// InvitationsOff keeps others from inviting the player to duels.
	InvitationsOff bool `json:"invitations_off,omitempty"`
}

// The themes, as they are stored.
const (
	DefaultTheme    = ""
	ContrastTheme   = "contrast"
	ColorBlindTheme = "colorblind"
	ASCIITheme      = "ascii"
	DarkTheme       = "dark"
	LightTheme      = "light"
)

// Themes lists every theme, the default first.
func Themes() []string {
	return []string{DefaultTheme, ContrastTheme, ColorBlindTheme, ASCIITheme, DarkTheme, LightTheme}
}

// SteeringKeys is how many keys a full Steering has.
const SteeringKeys = 4

// CheckSteeringKeys refuses keys, in lower case, that cannot steer together.
func CheckSteeringKeys(keys string) error {
	for i, key := range keys {
		switch {
		case !unicode.IsLetter(key) && !unicode.IsDigit(key):
			return Refusal("a steering key is a letter or a digit")
		case strings.ContainsRune(keys[:i], key):
			return Refusef("%c cannot steer two ways", key)
		}
	}
	return nil
}
