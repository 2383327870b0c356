package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/term"
)

// settingsTab changes the name, the theme, the steering keys, lag and who may watch.
type settingsTab struct {
	*session
	list term.List
	// learning is set while the player presses their steering keys, and learnt has them so far.
	learning bool
	learnt   []rune
}

type setting struct {
	label, value, about string
	// change is nil for the name, which has a prompt of its own.
	change func(*domain.Settings)
}

var themeTitles = map[string]string{
	domain.DefaultTheme: "default", domain.ContrastTheme: "high contrast",
	domain.ColorBlindTheme: "colour-blind safe", domain.ASCIITheme: "ASCII",
	domain.DarkTheme: "dark background", domain.LightTheme: "light background",
}

func (t *settingsTab) name() string           { return "Settings" }
func (t *settingsTab) init() tea.Cmd          { return nil }
func (t *settingsTab) update(tea.Msg) tea.Cmd { return nil }

func (t *settingsTab) settings() []setting {
	me := t.player
	steering, watchers, lag, effects := "none", "welcome", "on", "on"
	if me.Settings.EffectsOff {
		effects = "off"
	}
	if me.Settings.LagOff {
		lag = "off"
	}
	if me.Settings.Steering != "" {
		steering = strings.Join(strings.Split(me.Settings.Steering, ""), " ")
	}
	if me.Settings.Private {
		watchers = "off"
	}
	return []setting{
		{"Theme", themeTitles[me.Settings.Theme], "ASCII is for terminals that draw boxes and blocks too wide.", func(s *domain.Settings) {
			themes := domain.Themes()
			s.Theme = themes[term.Cycle(slices.Index(themes, s.Theme), 1, len(themes))]
		}},
		{"Steering keys", steering, "Your own keys to steer with, as well as the arrows, WASD and hjkl.", func(s *domain.Settings) {
			s.Steering, t.learning, t.learnt = "", true, nil
		}},
		{"Watchers", watchers, "Whether others may watch you play.", func(s *domain.Settings) { s.Private = !s.Private }},
		{"Name", me.Name, "What the boards call you.", nil},
		{"Make up for lag", lag, "On, a turn in Snake counts for the move that you saw. Off, it counts when it arrives.", func(s *domain.Settings) { s.LagOff = !s.LagOff }},
		{"Effects", effects, "Animations, flashes and the bell.", func(s *domain.Settings) { s.EffectsOff = !s.EffectsOff }},
	}
}

func (t *settingsTab) key(key term.Key) (tea.Cmd, bool) {
	switch settings := t.settings(); {
	case t.learning:
		return t.learn(key), true
	case key.Code != term.Enter && key.Rune != ' ':
		return nil, t.list.Key(key, len(settings))
	case settings[t.list.Cursor].change == nil:
		return t.askName(), true
	default:
		return t.change(settings[t.list.Cursor].change), true
	}
}

func (t *settingsTab) change(edit func(*domain.Settings)) tea.Cmd {
	after := t.player.Settings
	if edit(&after); after == t.player.Settings {
		return nil
	}
	return t.await(func() (tea.Msg, error) { return nil, t.visit.SetSettings(after) })
}

func (t *settingsTab) learn(key term.Key) tea.Cmd {
	keys := slices.Concat(t.learnt, []rune{term.Lower(key.Rune)})
	if t.learning = key.Code == term.Char; !t.learning || !t.readable(string(keys)) || t.failed(domain.CheckSteeringKeys(string(keys))) {
		return nil
	}
	if t.learnt, t.learning = keys, len(keys) < domain.SteeringKeys; t.learning {
		return nil
	}
	return t.change(func(s *domain.Settings) { s.Steering = string(keys) })
}

func (t *settingsTab) draw(c *term.Canvas) []string {
	const width = 38
	settings := t.settings()
	for i, setting := range settings {
		y := profileTop + 1 + i
		style, _ := term.Row(c, 1, y, width, i == t.list.Cursor)
		c.Text(3, y, style, setting.label)
		c.Right(width, y, style, term.Clip(setting.value, 20))
	}
	y := profileTop + 2 + len(settings)
	if t.learning {
		c.Text(3, y, term.Accent, "Press your key for "+[...]string{"up", "left", "down", "right"}[len(t.learnt)]+".")
		return []string{"Enter no keys"}
	}
	term.DrawLines(c, 3, y, c.Width-5, term.Paragraph(term.Dim, settings[t.list.Cursor].about, c.Width-5))
	sample := term.Say(term.Prize, "()  ").And(term.Own, "██▓▓▓▓  ").And(term.Good, "✓ right  ").And(term.Bad, "✗ wrong")
	sample.Draw(c, 3, y+3, c.Width-4)
	if t.player.Guest {
		c.Text(3, y+5, term.Warn, "A guest's last until they leave.")
	}
	return []string{"↑↓ choose", "Enter change"}
}
