package tui

import (
	"cmp"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/term"
)

func (s *session) viewport() term.Viewport {
	return term.Viewport{Width: s.window.Width, Height: s.window.Height, Theme: s.theme(), Browser: s.terminal.Browser}
}

// theme applies the player's choice, as far as the terminal can show it.
func (s *session) theme() term.Theme {
	theme, chosen := term.Theme{Palette: cmp.Or(s.background, term.Either)}, s.player.Settings.Theme
	switch {
	case chosen == domain.ContrastTheme:
		theme.Palette = term.Contrast
	case !s.terminal.Env.Color():
		theme.Palette = term.Mono
	case !s.rich:
		theme.Palette = term.Basic
	case chosen == domain.DarkTheme:
		theme.Palette = term.Dark
	case chosen == domain.LightTheme:
		theme.Palette = term.Light
	}
	if chosen == domain.ColorBlindTheme {
		theme.Palette = theme.Palette.ColorBlind()
	}
	if !s.terminal.Env.Unicode() {
		theme.Charset = term.ASCIIOnly
	} else if chosen == domain.ASCIITheme {
		theme.Charset = term.ASCIIDrawing
	}
	return theme
}

// noteBackground reports whether a key is the terminal's answer about its background.
func (s *session) noteBackground(key term.Key) bool {
	switch key.Code {
	case term.DarkBackground:
		s.background = term.Dark
	case term.LightBackground:
		s.background = term.Light
	default:
		return false
	}
	s.painted = nil
	return true
}

// effects reports whether the player wants animations, flashes and the bell.
func (s *session) effects() bool { return !s.player.Settings.EffectsOff }

// ring calls back a player who may be looking elsewhere.
func (s *session) ring() {
	if s.effects() {
		s.display.Ring()
	}
}
