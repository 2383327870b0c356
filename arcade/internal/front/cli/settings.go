package cli

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/term"
)

// standard is how the empty value of a setting is typed and shown.
const standard = "default"

func settings(s *session) error {
	player := s.visit.Player()
	settings := player.Settings
	if len(s.call.Operands) > 0 {
		if err := set(&settings, names.Key(s.call.Operand(0)), s.call.Operand(1)); err != nil {
			return err
		}
		if player.Guest && !s.arcade.Local() {
			if s.terminal.Browser {
				return domain.Refusal("a guest's settings end with the connection: allow this site's cookie to keep them")
			}
			return domain.Refusal("a guest's settings end with the connection: make a key with ssh-keygen to keep them")
		}
		if err := s.visit.SetSettings(settings); err != nil {
			return err
		}
	}
	theme, keys := cmp.Or(settings.Theme, standard), cmp.Or(settings.Steering, standard)
	if s.json() {
		return cmdline.WriteJSON(&s.out, struct {
			Theme       string `json:"theme"`
			Keys        string `json:"keys"`
			Watchers    bool   `json:"watchers"`
			Lag         bool   `json:"lag"`
			Effects     bool   `json:"effects"`
			Invitations bool   `json:"invitations"`
		}{theme, keys, !settings.Private, !settings.LagOff, !settings.EffectsOff, !settings.InvitationsOff})
	}
	s.out.Say("theme        %s\nkeys         %s\nwatchers     %s\nlag          %s\neffects      %s\ninvitations  %s",
		theme, keys, onUnless(settings.Private), onUnless(settings.LagOff), onUnless(settings.EffectsOff), onUnless(settings.InvitationsOff))
	return nil
}

func onUnless(off bool) string {
	if off {
		return "off"
	}
	return "on"
}

func settingsHelp() string {
	var rows cmdline.Table
	rows.Add("", "theme", themes())
	rows.Add("", "keys", "four more keys to steer with: up, left, down, right, like ijkl or zqsd; or default")
	rows.Add("", "watchers", "on or off")
	rows.Add("", "lag", "on or off: whether a turn in Snake counts for the move that you saw")
	rows.Add("", "effects", "on or off: animations, flashes and the bell")
	rows.Add("", "invitations", "on or off: whether others may invite you to a duel, or interrupt you with a challenge")
	return "\nSettings:\n" + rows.String()
}

func set(settings *domain.Settings, name, typed string) error {
	if err := term.CheckText(typed); err != nil {
		return misuse(err)
	}
	value := names.Key(typed)
	if name == "keys" && value != standard {
		// A name's key would not do: it makes two letters of ß, and one of σ and ς.
		value = strings.Map(term.Lower, norm.NFC.String(names.Printable(typed)))
	}
	stored := value
	if value == standard {
		stored = ""
	}
	switch name {
	case "theme":
		if value == "" || !slices.Contains(domain.Themes(), stored) {
			return cmdline.Usagef("the themes are %s; %s is none of them", themes(), names.Quote(value))
		}
		settings.Theme = stored
	case "keys":
		if err := domain.CheckSteeringKeys(stored); err != nil {
			return misuse(err)
		}
		if count := utf8.RuneCountInString(value); value != standard && count != domain.SteeringKeys {
			return cmdline.Usagef("give four keys, for up, left, down and right, like ijkl; %s has %d", names.Quote(value), count)
		}
		settings.Steering = stored
	case "watchers":
		return setSwitch(&settings.Private, "watchers are", value)
	case "lag":
		return setSwitch(&settings.LagOff, "lag is", value)
	case "effects":
		return setSwitch(&settings.EffectsOff, "effects are", value)
	case "invitations":
		return setSwitch(&settings.InvitationsOff, "invitations are", value)
	default:
		return cmdline.Usagef("there is no setting %s: they are theme, keys, watchers, lag, effects and invitations", names.Quote(name))
	}
	return nil
}

func setSwitch(off *bool, subject, value string) error {
	if value != "on" && value != "off" {
		return cmdline.Usagef("%s on or off, not %s", subject, names.Quote(value))
	}
	*off = value == "off"
	return nil
}

func themes() string {
	list := domain.Themes()
	for i, theme := range list {
		list[i] = cmp.Or(theme, standard)
	}
	return strings.Join(list, ", ")
}
