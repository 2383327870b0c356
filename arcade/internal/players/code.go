package players

import (
	"context"
	"encoding/hex"
	"errors"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

const (
	// Twelve of these 23, no two of which look alike, make 54 bits.
	codeAlphabet  = "34679ACDEFGHJKMNPQRTWXY"
	codeLife      = 10 * time.Minute
	guestCodeLife = 7 * 24 * time.Hour
)

// linkCode is a code on its way to the store.
type linkCode struct {
	account    *Account
	text, hash string
}

func (a *Account) newCode() *linkCode {
	text := randomText(codeAlphabet, 12)
	return &linkCode{a, text[:4] + "-" + text[4:8] + "-" + text[8:], a.registry.codeHash(text)}
}

func (r *Registry) codeHash(code string) string {
	sum := r.digest("code", plain(code))
	return hex.EncodeToString(sum[:])
}

// store stores nothing for a guest with no runs.
func (c *linkCode) store(ctx context.Context, tx *store.Tx, change *store.Change) (stored bool, err error) {
	a, life := c.account, codeLife
	if a.guest() {
		if runs, err := tx.History(ctx, a.Player().ID, 0, 1); len(runs) == 0 {
			return false, err
		}
		life = a.registry.GuestClaimTime()
	}
	player, err := a.ensureStored(ctx, tx, change)
	if err != nil {
		return false, err
	}
	a.lastCode = c
	return true, tx.SetCode(ctx, player.ID, a.member.key, c.hash, time.Now().Add(life))
}

// commitCode stores a new code, or with renew the last one again if that still works.
// It shares a transaction, because guests all ask at once at a shutdown.
func (a *Account) commitCode(ctx context.Context, renew bool) (string, error) {
	var code *linkCode
	var written bool
	err := a.registry.write(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) (err error) {
		code = a.newCode()
		if renew && a.lastCode != nil {
			owner, err := tx.CodeOwner(ctx, a.lastCode.hash, time.Now())
			if err != nil {
				return err
			}
			if stored(owner.Player) {
				code = a.lastCode
			}
		}
		written, err = code.store(ctx, tx, change)
		return err
	})
	switch {
	case err != nil:
		return "", err
	case !written:
		return "", errNothingToClaim
	}
	return code.text, nil
}

const errNothingToClaim = domain.Refusal("you are a guest with no runs to claim yet; to link devices you need an SSH key: " + getAKey)

// LinkCode makes a code, good once, with which another key joins this player.
// A guest's code hands their runs to the key that enters it.
func (a *Account) LinkCode(ctx context.Context) (string, error) { return a.commitCode(ctx, false) }

// PartingCode is LinkCode for a guest who is leaving, and so cannot try again.
// It is "" unless they have scored. A late code works once the backlog is written.
// Nobody asked for it, so it repeats the connection's last code, if the store can say that this is unused.
func (a *Account) PartingCode(ctx context.Context) (text string, late bool, err error) {
	r := a.registry
	// A run is noted as scored before it leaves the backlog, so this order misses none.
	waiting := a.scoreWaits()
	if !a.guest() || !waiting && !a.HasScored() {
		return "", false, nil
	}
	if !waiting {
		switch text, err := a.commitCode(ctx, true); {
		case err == nil:
			return text, false, nil
		case errors.Is(err, errNothingToClaim):
			return "", false, nil
		}
	}
	code := a.newCode()
	if !r.keep(lateWrite{code: code}) {
		return "", false, domain.Refusal("the arcade cannot write its records just now, so they cannot be claimed")
	}
	return code.text, true, nil
}

// scoreWaits reports whether the backlog has a run of this account's that scored.
func (a *Account) scoreWaits() bool {
	return a.registry.backlog.has(func(w lateWrite) bool { return w.savesFor(a) && w.save.run.Score > 0 })
}

// awaitCode keeps a late code from being called wrong.
func (r *Registry) awaitCode(ctx context.Context, typed string) error {
	hash := r.codeHash(typed)
	if r.awaitBacklog(ctx, func(w lateWrite) bool { return w.code != nil && w.code.hash == hash }) != nil {
		return domain.Refusal("that code does not work yet: the arcade cannot write its records just now; try again later")
	}
	return nil
}
