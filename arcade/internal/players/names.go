package players

import (
	"context"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
)

// renaming is rename or renameByForce.
type renaming func(context.Context, *store.Tx, *store.Change, domain.Player, string) error

// Rename gives the player a name of their choice.
func (a *Account) Rename(ctx context.Context, raw string) error {
	return a.renameWith(ctx, raw, rename)
}

// RenameByForce is Registry.RenamePlayer for a player who need not be stored.
func (a *Account) RenameByForce(ctx context.Context, raw string) error {
	return a.renameWith(ctx, raw, renameByForce)
}

func (a *Account) renameWith(ctx context.Context, raw string, how renaming) error {
	if a.guest() {
		return domain.Refusal("a guest cannot choose a name, because a name needs an SSH key: " + getAKey)
	}
	name, err := a.registry.acceptableName(raw)
	if err != nil {
		return err
	}
	id := a.Player().ID
	if !a.registry.renames.take(id) {
		return domain.Refusef("you can change your name %d times an hour; try again later", renamesAnHour)
	}
	err = a.registry.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		player, err := a.ensureStored(ctx, tx, change)
		if err != nil {
			return err
		}
		return how(ctx, tx, change, player, name)
	})
	if err != nil {
		a.registry.renames.refund(id)
	}
	return err
}

func (r *Registry) acceptableName(raw string) (string, error) {
	name, err := names.Clean(raw)
	if err != nil {
		return "", err
	}
	return name, r.blocklist.Load().Check(name)
}

func alike(one, other string) bool {
	return names.Key(one) == names.Key(other) || names.Skeleton(one) == names.Skeleton(other)
}

// onlyRecased is always allowed: a name may be like a taken one if it is from
// before look-alikes were refused, or like a barred one if an admin gave it.
func onlyRecased(old, name string) bool {
	return names.Key(name) == names.Key(old) && names.Skeleton(name) == names.Skeleton(old)
}

func rename(ctx context.Context, tx *store.Tx, change *store.Change, player domain.Player, name string) error {
	keys, err := tx.Keys(ctx, player.ID)
	if err != nil {
		return err
	}
	barred, err := barredLike(ctx, tx, keys, name, names.Variants)
	if err != nil {
		return err
	}
	if len(barred) > 0 && !onlyRecased(player.Name, name) {
		return domain.Refusef("an admin took the name %s away, so you cannot have it or one that looks like it", barred[0])
	}
	return giveName(ctx, tx, change, player, name)
}

func giveName(ctx context.Context, tx *store.Tx, change *store.Change, player domain.Player, name string) error {
	if _, err := touch(ctx, tx, change, player.ID); err != nil {
		return err
	}
	if !onlyRecased(player.Name, name) {
		if err := checkFree(ctx, tx, player, name); err != nil {
			return err
		}
	}
	if err := tx.RetireName(ctx, player.Name, time.Now()); err != nil {
		return err
	}
	return tx.Rename(ctx, player, name)
}

func checkFree(ctx context.Context, tx *store.Tx, player domain.Player, name string) error {
	uses, err := tx.NamesLike(ctx, []string{name}, time.Now())
	if err != nil {
		return err
	}
	uses = slices.DeleteFunc(uses, func(use store.NameUse) bool { return use.Player == player.ID })
	if slices.ContainsFunc(uses, func(use store.NameUse) bool { return use.Key == names.Key(name) }) {
		return domain.Refusef("the name %s is taken", name)
	}
	if len(uses) > 0 {
		return domain.Refusef("the name %s looks like one that is taken", name)
	}
	return nil
}

// barredLike lists the names like one that an admin has taken from any of some keys.
func barredLike(ctx context.Context, tx *store.Tx, keys []domain.Key, name string, like func(one, other string) bool) ([]string, error) {
	barred, err := tx.BarredNames(ctx, fingerprints(keys))
	return slices.DeleteFunc(barred, func(other string) bool { return !like(name, other) }), err
}

// renameByForce also keeps the old name from the player, until an admin gives it back.
func renameByForce(ctx context.Context, tx *store.Tx, change *store.Change, player domain.Player, name string) error {
	keys, err := tx.Keys(ctx, player.ID)
	if err != nil {
		return err
	}
	if err := tx.BarName(ctx, fingerprints(keys), player.Name); err != nil {
		return err
	}
	givenBack, err := barredLike(ctx, tx, keys, name, alike)
	if err != nil {
		return err
	}
	for _, barred := range givenBack {
		if err := tx.UnbarName(ctx, player.ID, barred); err != nil {
			return err
		}
	}
	return giveName(ctx, tx, change, player, name)
}

// SetBlocklist replaces the words that no new name may contain.
func (r *Registry) SetBlocklist(list names.Blocklist) { r.blocklist.Store(&list) }

// BlockedNames lists, in order, the players whose names hold a blocked word.
func (r *Registry) BlockedNames(ctx context.Context) (blocked []string, err error) {
	list := r.blocklist.Load()
	err = r.store.EachName(ctx, func(name string) {
		if list.Check(name) != nil {
			blocked = append(blocked, name)
		}
	})
	slices.Sort(blocked)
	return blocked, err
}
