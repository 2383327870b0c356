package service

import (
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
)

// shelved reports whether a game is one that the host does not offer.
func (s *Service) shelved(name string) bool {
	return slices.ContainsFunc(s.Shelved, func(def *game.Definition) bool { return def.Name == name })
}

// NotOffered refuses a shelved game, or a command that comes with one.
func (s *Service) NotOffered(name string) error {
	return domain.Refusef("this arcade does not offer %s: its games are %s", name, s.gameNames())
}

func (s *Service) gameNames() string {
	list := make([]string, len(s.Games))
	for i, def := range s.Games {
		list[i] = def.Name
	}
	return strings.Join(list, ", ")
}

// onOffer drops from a list whatever belongs to a shelved game, since nobody could act on it.
func onOffer[T any](s *Service, list []T, gameOf func(T) string) []T {
	return slices.DeleteFunc(list, func(item T) bool { return s.shelved(gameOf(item)) })
}
