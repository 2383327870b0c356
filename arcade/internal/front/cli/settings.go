package cli

import (
	"cmp"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
)

// standard is how the empty value of a setting is typed and shown.
const standard = "default"

func (s *session) settings() error {
	player := s.visit.Account.Player()
	settings := player.Settings
	if len(s.call.operands) > 0 {
		if err := set(&settings, names.Key(s.call.operand(0)), names.Key(s.call.operand(1))); err != nil {
			return err
		}
		if player.Guest && !s.visit.Hall.Local() {
			return domain.Refusal("a guest's settings end with the connection: make a key with ssh-keygen to keep them")
		}
		if err := s.visit.SetSettings(settings); err != nil {
			return err
		}
	}
	theme, keys, watchers := cmp.Or(settings.Theme, standard), cmp.Or(settings.Steering, standard), "on"
	if s.json() {
		return writeJSON(s.out(), struct {
			Theme    string `json:"theme"`
			Keys     string `json:"keys"`
			Watchers bool   `json:"watchers"`
		}{theme, keys, !settings.Private})
	}
	if settings.Private {
		watchers = "off"
	}
	s.say("theme     %s\nkeys      %s\nwatchers  %s", theme, keys, watchers)
	return nil
}

func (s *session) listSettings() {
	var rows table
	rows.add("", "theme", themes())
	rows.add("", "keys", "four more keys for Snake: up, left, down, right, like ijkl, but not p, q, y or n; or default")
	rows.add("", "watchers", "on or off")
	s.say("\nSettings:")
	s.print(rows)
}

func set(settings *domain.Settings, name, value string) error {
	stored := value
	if value == standard {
		stored = ""
	}
	switch name {
	case "theme":
		if value == "" || !slices.Contains(domain.Themes(), stored) {
			return usagef("the themes are %s; %s is none of them", themes(), quote(value))
		}
		settings.Theme = stored
	case "keys":
		if err := domain.CheckSteeringKeys(stored); err != nil {
			return misuse(err)
		}
		if value != standard && len(value) != domain.SteeringKeys {
			return usagef("give four keys, for up, left, down and right, like ijkl; %s has %d", quote(value), len(value))
		}
		settings.Steering = stored
	case "watchers":
		if value != "on" && value != "off" {
			return usagef("watchers are on or off, not %s", quote(value))
		}
		settings.Private = value == "off"
	default:
		return usagef("there is no setting %s: they are theme, keys and watchers", quote(name))
	}
	return nil
}

func themes() string {
	list := domain.Themes()
	for i, theme := range list {
		list[i] = cmp.Or(theme, standard)
	}
	return strings.Join(list, ", ")
}
