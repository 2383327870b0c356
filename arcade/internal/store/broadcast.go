package store

import (
	"context"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
)

const (
	broadcastChannel = "arcade_nodes"
	// partBytes, in base 64, fit in a notice of 8,000.
	partBytes = 5700
)

// Shared reports whether other nodes can use this database too.
func (s *Store) Shared() bool { return s.dialect == postgres }

// Broadcast sends a message of any length to every node, this one included.
// All nodes hear all messages in the same order. None is stored.
func (s *Store) Broadcast(ctx context.Context, message []byte) error {
	chunks := slices.Collect(slices.Chunk(message, partBytes))
	parts := make([]string, len(chunks))
	for i, chunk := range chunks {
		// Each says how many follow, which also keeps PostgreSQL from dropping one that repeats another.
		parts[i] = fmt.Sprint(len(chunks)-1-i, " ", base64.StdEncoding.EncodeToString(chunk))
	}
	_, err := s.readers.ExecContext(ctx, `SELECT pg_notify($1, part) FROM unnest($2::text[]) AS part`, broadcastChannel, parts)
	return err
}

// OnBroadcast has Follow pass each message to hear, which must not wait. It is
// called with nil after a lost connection, when some may have been missed.
func (s *Store) OnBroadcast(hear func(message []byte)) { s.hearBroadcast.Store(&hear) }

func (s *Store) passBroadcast(message []byte) {
	if hear := s.hearBroadcast.Load(); hear != nil {
		(*hear)(message)
	}
}

// joinPart adds a notice to what has come of its message, and returns what is still incomplete.
// The notices of one transaction arrive together.
func (s *Store) joinPart(begun []byte, notice string) []byte {
	following, text, _ := strings.Cut(notice, " ")
	message, err := base64.StdEncoding.AppendDecode(begun, []byte(text))
	if err == nil && following != "0" {
		return message
	}
	if err == nil {
		s.passBroadcast(message)
	}
	return nil
}
