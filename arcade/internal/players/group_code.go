package players

import (
	"context"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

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

// shownCode finds a code as the arcade prints it.
var shownCode = regexp.MustCompile(`(?i)\b[` + groupAlphabet + `]{4}(-[` + groupAlphabet + `]{4}){1,2}\b`)

// groupCode is a typed code as it is stored and shown, like 7KMW-4TXC. It may
// come with punctuation, or in the whole line that was shared.
func groupCode(typed string) string {
	const longest = 4 * leagueCodeBlocks
	bare := strings.TrimFunc(plain(typed), unicode.IsPunct)
	if found := shownCode.FindAllString(norm.NFKC.String(typed), -1); len(bare) > longest && found != nil {
		bare = plain(found[len(found)-1])
	}
	var blocks []string
	for block := range slices.Chunk([]rune(strings.ToUpper(bare)), 4) {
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
