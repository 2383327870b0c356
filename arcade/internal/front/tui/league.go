package tui

import tea "charm.land/bubbletea/v2"

func (s *session) leagueButton() button {
	return button{key: 'l', title: "League", blurb: "A weekly table for your group", open: func() tea.Cmd { return nil }}
}
