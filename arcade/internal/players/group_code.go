package players

import (
	"context"
	"net/netip"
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

type usedCode struct {
	by   netip.Prefix
	code string
}

// findGroup has find look a typed code up, and counts a wrong one against the
// account's address. Past the limit a right code is refused too, or that would
// tell them apart, unless the address has used it lately: one pupil cannot lock a class out.
func (a *Account) findGroup(ctx context.Context, typed string, find func(ctx context.Context, code string) (found bool, err error)) (bool, error) {
	wrong, used := a.registry.wrongGroupCodes, usedCode{a.Origin, groupCode(typed)}
	if wrong.full(a.Origin) && !a.registry.usedCodes.full(used) {
		return false, domain.Refusal("too many wrong codes from your address; wait a minute")
	}
	found, err := find(ctx, used.code)
	if found {
		a.registry.usedCodes.count(used, 1)
	} else if err == nil || ctx.Err() != nil {
		wrong.count(a.Origin, 1)
	}
	return found, err
}
