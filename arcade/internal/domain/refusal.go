package domain

import (
	"errors"
	"fmt"
)

// Refusal is an error whose message is meant for the player. Every other error
// is internal: it goes to the log, and the player hears only that it happened.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refusef formats a Refusal.
func Refusef(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// Explain returns what a player may be told about an error, and whether that
// is the whole story.
func Explain(err error) (message string, refused bool) {
	if refusal, ok := errors.AsType[Refusal](err); ok {
		return string(refusal), true
	}
	return "the arcade cannot reach its records just now; try again in a moment", false
}
