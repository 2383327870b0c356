package tui

import tea "charm.land/bubbletea/v2"

func (s *session) contestButton() button {
	return button{key: 'c', title: "Contest", blurb: "Join or host one, with a code", open: func() tea.Cmd { return nil }}
}
