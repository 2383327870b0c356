package names

import (
	"strings"

	"example.com/arcade/arcade/internal/domain"
)

// reserved names would pass for whoever runs the arcade, or for the words that
// screens put in a name's place.
var reserved = strings.Fields(`
	admin admins administrator arcade moderator official operator root server
	staff support sysadmin sysop system you opponent somebody`)

// checkReserved also refuses look-alikes, and a reserved name with -, _ or a number added.
func checkReserved(name string) error {
	switch skeleton := Skeleton(name); {
	case strings.HasPrefix(skeleton, Skeleton(guestPrefix)):
		return domain.Refusef("names that start with %q are kept for guests", guestPrefix)
	case strings.HasPrefix(skeleton, Skeleton(botPrefix)):
		return domain.Refusef("names that start with %q are kept for the arcade's bots", botPrefix)
	}
	bare := withoutSeparators(name)
	whole, unnumbered := Skeleton(bare), Skeleton(strings.TrimRight(bare, "0123456789"))
	for _, word := range reserved {
		if skeleton := Skeleton(word); skeleton == whole || skeleton == unnumbered {
			return domain.Refusef("%q and names that look like it are reserved: choose another", word)
		}
	}
	return nil
}
