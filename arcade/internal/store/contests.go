package store

import "context"

var contestTables []string

// MoveContests gives the contests that one key hosts, and its places in any, to another.
func (t *Tx) MoveContests(context.Context, string, string) error { return nil }

// ForgetContests deletes a key's places in contests, and leaves those that it hosts with no host.
func (t *Tx) ForgetContests(context.Context, string) error { return nil }
