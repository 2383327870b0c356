package tui

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

// aboutRows is what the words on a setting take in the narrowest list.
const aboutRows = 2

// settingsTab changes the name, the theme, the steering keys, lag, effects, and who may watch or invite.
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

var themeAbout = map[string]string{
	domain.DefaultTheme:    "Follows your terminal's background, dark or light.",
	domain.ContrastTheme:   "Only your terminal's own two colours, and nothing faint.",
	domain.ColorBlindTheme: "Never sets red against green.",
	domain.ASCIITheme:      "For terminals that draw boxes and blocks too wide.",
	domain.DarkTheme:       "For a dark terminal that does not say that it is.",
	domain.LightTheme:      "For a light terminal that does not say that it is.",
}

var themeAboutInBrowser = map[string]string{
	domain.DefaultTheme:  "Follows your device, dark or light.",
	domain.ContrastTheme: "Only two colours, and nothing faint.",
	domain.ASCIITheme:    "For fonts that draw boxes and blocks too wide.",
	domain.DarkTheme:     "Always dark.",
	domain.LightTheme:    "Always light.",
}

func (t *settingsTab) name() string           { return "Settings" }
func (t *settingsTab) init() tea.Cmd          { return nil }
func (t *settingsTab) show() tea.Cmd          { return nil }
func (t *settingsTab) update(tea.Msg) tea.Cmd { return nil }

func (t *settingsTab) settings() []setting {
	me := t.player
	steering, watchers, lag, effects := "none", "welcome", "on", "on"
	invitations := "welcome"
	if me.Settings.InvitationsOff {
		invitations = "off"
	}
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
	theme := themeAbout[me.Settings.Theme]
	return []setting{
		{"Theme", themeTitles[me.Settings.Theme], t.worded(theme, cmp.Or(themeAboutInBrowser[me.Settings.Theme], theme)), func(s *domain.Settings) {
			themes := domain.Themes()
			s.Theme = themes[term.Cycle(slices.Index(themes, s.Theme), 1, len(themes))]
		}},
		{"Steering keys", steering, "Four of your own, besides the arrows, WASD and hjkl.", func(s *domain.Settings) {
			s.Steering, t.learning, t.learnt = "", true, nil
		}},
		{"Watchers", watchers, "Whether others may watch you play.", func(s *domain.Settings) { s.Private = !s.Private }},
		{"Name", me.Name, "What the boards call you.", nil},
		{"Make up for lag", lag, "A turn counts for the move that you saw, not when it arrives.", func(s *domain.Settings) { s.LagOff = !s.LagOff }},
		{"Effects", effects, "Animations, flashes and the bell.", func(s *domain.Settings) { s.EffectsOff = !s.EffectsOff }},
		{"Invitations", invitations, "Whether others may ask you for a duel.", func(s *domain.Settings) { s.InvitationsOff = !s.InvitationsOff }},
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
	var list, sample *term.Canvas
	if c.Size().Holds(wideTab) {
		list, sample = splitAcross(c, max(38, c.Width*2/5))
	} else {
		height := len(t.settings()) + aboutRows + 2 + min(1, c.Height/20)
		list, sample = c.Part(0, 0, c.Width, height), below(c, height)
	}
	t.drawList(list)
	if t.drawSample(sample); sample.Height <= game.LeastPoster.Height {
		// On a phone the pictures need all their rows, so the legend takes the list's lower edge.
		list.Fill(0, list.Height-1, list.Width, 1, term.Plain, ' ')
		drawLegend(list)
	}
	if t.learning {
		return []string{"Enter no keys"}
	}
	return []string{"↑↓ choose", "Enter change"}
}

// drawList explains every setting if there is room, and otherwise the chosen one.
func (t *settingsTab) drawList(c *term.Canvas) {
	settings, aside := t.settings(), ""
	if t.player.Guest {
		aside = "until you leave"
	}
	inside := section(c, term.Accent, "Your settings", aside)
	pitch := max(1, min((inside.Height-aboutRows-1)/len(settings), 7))
	top, explainsAll := 1+min(1, pitch-1), pitch >= 4
	for i, setting := range settings {
		y, chosen := top+i*pitch, i == t.list.Cursor
		label, _ := term.Row(c, 1, y, c.Width-2, chosen)
		value := term.Accent
		if chosen {
			value = label.Heavy()
		}
		end := c.Text(3, y, label, setting.label)
		c.Right(c.Width-2, y, value, term.Clip(setting.value, c.Width-3-end))
		if pitch >= 5 && i > 0 {
			c.Fill(3, y-2, c.Width-5, 1, term.Faint, '─')
		}
		if explainsAll {
			term.DrawLines(c, 3, y+1, c.Width-5, t.about(setting, chosen, c.Width-5))
		}
	}
	if !explainsAll {
		lines := t.about(settings[t.list.Cursor], true, inside.Width)
		y := min(top+(len(settings)-1)*pitch+2, c.Height-1-len(lines))
		term.DrawLines(c, 2, y, inside.Width, lines)
	}
}

func (t *settingsTab) about(of setting, chosen bool, width int) []term.Line {
	if chosen && t.learning {
		return term.Paragraph(term.Warn, "Press your key for "+[...]string{"up", "left", "down", "right"}[len(t.learnt)]+".", width)
	}
	return term.Paragraph(term.Dim, of.about, width)
}

// drawSample shows the theme on the games' own pictures.
func (t *settingsTab) drawSample(c *term.Canvas) {
	legend := min(1, max(0, c.Height-game.LeastPoster.Height))
	pictures := c.Part(1, 0, c.Width-2, c.Height-legend)
	if c.Height >= game.LeastPoster.Height+4 {
		inside := section(c, term.Accent, "How it looks", themeTitles[t.player.Settings.Theme])
		pictures = inside.Part(0, 1, inside.Width, inside.Height-2-min(1, inside.Height/12))
		c = inside
	}
	games := t.arcade.Games
	columns := max(1, min((pictures.Width+2)/(game.LeastPoster.Width+2), len(games), 2))
	rows := max(1, min((pictures.Height+1)/(game.LeastPoster.Height+1), (len(games)+columns-1)/columns, 2))
	for i, def := range games[:min(len(games), columns*rows)] {
		drawPosterOf(gridCell(pictures, columns, rows, i), def)
	}
	if legend > 0 {
		drawLegend(c)
	}
}

func drawLegend(c *term.Canvas) {
	term.Say(term.Good, "✓ right   ").And(term.Bad, "✗ wrong   ").And(term.Gold, "★ record").Center(c, c.Height-1)
}
