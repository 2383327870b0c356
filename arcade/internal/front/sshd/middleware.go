package sshd

import (
	"context"
	"fmt"

	"charm.land/ssh"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/lag"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

// sessionOf finds our own state. Wish's context is the whole connection's, so
// serveChannel wraps it for each session.
func sessionOf(wish ssh.Session) *session { return wish.Context().Value(sessionKey{}).(*session) }

func (s *session) refuse(status int, message string) {
	s.status = status
	fmt.Fprintln(s.terminal.Text(s.terminal.Err), "arcade:", message)
}

// track counts the session as running, and sends its exit status once it is not.
func track(next ssh.Handler) ssh.Handler {
	return func(wish ssh.Session) {
		s := sessionOf(wish)
		s.connection.countRunning(+1)
		s.attach()
		next(wish)
		s.finish()
		_ = wish.Exit(s.status)
	}
}

// recoverPanics is ours because Wish's own exits 0, and logs the cause unescaped.
func recoverPanics(next ssh.Handler) ssh.Handler {
	return func(wish ssh.Session) {
		defer func() {
			if cause := recover(); cause != nil {
				s := sessionOf(wish)
				s.refuse(exitFailure, s.server.Service.Panicked(cause))
			}
		}()
		next(wish)
	}
}

// limitCommand refuses a command that is too long before it costs anything.
func limitCommand(next ssh.Handler) ssh.Handler {
	return func(wish ssh.Session) {
		if err := cmdline.CheckLength(len(wish.RawCommand())); err != nil {
			s := sessionOf(wish)
			s.server.Service.Refused("command_length")
			s.refuse(exitUsage, err.Error())
			return
		}
		next(wish)
	}
}

// admit gives the session a visit, which ends when the client goes, or says why not.
func admit(next ssh.Handler) ssh.Handler {
	return func(wish ssh.Session) {
		s := sessionOf(wish)
		var err error
		if s.visit, err = s.connection.enter(); err != nil {
			s.refuse(exitFailure, err.Error())
			return
		}
		defer s.visit.Close()
		s.visit.Lag = lag.NewMeter(s.ping, s.connection.ping)
		s.connection.follow(s.visit.Lag)
		defer context.AfterFunc(s.wanted, func() { s.visit.End(nil) })()
		defer context.AfterFunc(s.visit.Context(), s.awaitFarewell)()
		next(wish)
	}
}

// logPlayers logs a player's leaving.
func logPlayers(next ssh.Handler) ssh.Handler {
	return func(wish ssh.Session) {
		next(wish)
		sessionOf(wish).visit.LogLeaving()
	}
}

// serve runs the Handler. It stands in for Wish's Bubble Tea middleware, which
// spins when one of a connection's sessions closes.
func serve(next ssh.Handler) ssh.Handler {
	return func(wish ssh.Session) {
		s := sessionOf(wish)
		s.status = s.server.Handler(s.visit, &s.terminal, wish.RawCommand())
		next(wish)
	}
}
