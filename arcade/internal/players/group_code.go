package players

import (
	"context"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/domain"
)

const (
	// groupAlphabet is codeAlphabet without A and E, so that a code on a projector spells nothing.
	groupAlphabet = "34679CDFGHJKMNPQRTWXY"
	// wrongGroupCodesAMinute leaves room for the slips of a class behind one address.
	wrongGroupCodesAMinute = 60
)

// newGroupCode makes the code of a contest or a league, of some blocks of four characters.
func newGroupCode(blocks int) string { return groupCode(randomText(groupAlphabet, 4*blocks)) }

// groupCode is a typed code as it is stored and shown, like 7KMW-4TXC.
func groupCode(typed string) string {
	var blocks []string
	for block := range slices.Chunk([]rune(strings.ToUpper(plain(typed))), 4) {
		blocks = append(blocks, string(block))
	}
	return strings.Join(blocks, "-")
}

// findGroup has find look a typed code up, and counts a wrong one against the
// account's address. Past the limit a right code is refused too, or that would tell them apart.
func (a *Account) findGroup(ctx context.Context, typed string, find func(ctx context.Context, code string) (found bool, err error)) (bool, error) {
	wrong := a.registry.wrongGroupCodes
	if wrong.full(a.Origin) {
		return false, domain.Refusal("too many wrong codes from your address; wait a minute")
	}
	found, err := find(ctx, groupCode(typed))
	if !found && (err == nil || ctx.Err() != nil) {
		wrong.count(a.Origin, 1)
	}
	return found, err
}
