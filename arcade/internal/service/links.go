package service

import (
	"net/url"
	"strings"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/engine"
)

// PlayLink is Link for a page on which games are played; "" if the site has none.
func (s *Service) PlayLink(path string) string {
	if s.NoBrowserPlay {
		return ""
	}
	return s.Link(path)
}

// PlayPath is the address on the site that starts a mode, or enters a duel room.
func PlayPath(name, mode, room string) string {
	switch path := "/play/" + url.PathEscape(name); {
	case room != "":
		// The site takes a full stop at the end of a link for that of a sentence.
		return path + "?room=" + strings.ReplaceAll(url.QueryEscape(room), ".", "%2E")
	case mode == engine.Classic:
		return path
	default:
		return path + "?mode=" + url.QueryEscape(mode)
	}
}

// PagePath is the site's page for a command with one operand, such as watch.
func PagePath(command, operand string) string { return "/" + command + "/" + url.PathEscape(operand) }

// RunLink is a run's page, which has its replay and its challenge; "" if there is no site.
func (s *Service) RunLink(stored domain.Run) string { return s.Link("/run/" + stored.ID) }
