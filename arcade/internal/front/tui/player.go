package tui

import tea "charm.land/bubbletea/v2"

// openPlayer is the command that opens somebody's page.
func (s *session) openPlayer(string) tea.Cmd { return nil }
