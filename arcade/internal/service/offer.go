package service

import (
	"slices"

	"example.com/arcade/arcade/internal/game"
)

// shelved reports whether a game is one that the host does not offer.
func (s *Service) shelved(name string) bool {
	return slices.ContainsFunc(s.Shelved, func(def *game.Definition) bool { return def.Name == name })
}

// onOffer drops from a list whatever belongs to a shelved game, since nobody could act on it.
func onOffer[T any](s *Service, list []T, gameOf func(T) string) []T {
	return slices.DeleteFunc(list, func(item T) bool { return s.shelved(gameOf(item)) })
}
