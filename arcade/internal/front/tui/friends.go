package tui

import tea "charm.land/bubbletea/v2"

func (s *session) friendsButton() button {
	return button{key: 'f', title: "Friends", blurb: "Who is here, and who challenged you", open: func() tea.Cmd { return nil }}
}
