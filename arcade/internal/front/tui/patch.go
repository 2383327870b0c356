package tui

import (
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// patcher is a screen that can tell what a message has changed, where that is little.
type patcher interface {
	Patch(term.Viewport) (changes term.Patch, ok bool)
}

// patch reports whether it could save drawing a whole frame.
func (s *session) patch() bool {
	top, can := s.painted.(patcher)
	if !can || !s.uncovered() {
		return false
	}
	changes, ok := top.Patch(s.view)
	return ok && s.display.Patch(&changes)
}

// patchableView is a frame's view, or nil if the game is not simply moving on.
func patchableView(def *game.Definition, frame *game.Frame) engine.View {
	if def.Screen.Patch == nil || frame.Ended || frame.Phase != game.Running || frame.Ghost != nil || frame.Passed != nil {
		return nil
	}
	return frame.View
}

// patchBetween takes two results of patchableView.
func patchBetween(def *game.Definition, screen term.Viewport, before, after engine.View) (changes term.Patch, ok bool) {
	if before == nil || after == nil {
		return changes, false
	}
	return def.Screen.Patch(screen, before, after)
}
