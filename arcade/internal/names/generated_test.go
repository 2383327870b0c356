package names

import (
	"regexp"
	"slices"
	"strconv"
	"testing"
)

func TestWordLists(t *testing.T) {
	word := regexp.MustCompile(`^[a-z]{3,6}$`)
	for _, words := range [][]string{adjectives, animals} {
		if len(slices.Compact(slices.Sorted(slices.Values(words)))) != len(words) {
			t.Error("a word is listed twice")
		}
		for _, w := range words {
			if !word.MatchString(w) {
				t.Errorf("%q is not 3 to 6 small letters", w)
			}
		}
	}
	const numbers = 88
	t.Logf("%d adjectives, %d animals, %d of them short", len(adjectives), len(animals), len(shortAnimals))
	if n := len(adjectives) * len(animals) * numbers; n < 2_000_000 {
		t.Errorf("there are only %d names", n)
	}
}

func TestGeneratedNamesAreValidAndVaried(t *testing.T) {
	const seeds, attempts = 500, 3
	seen := map[string]bool{}
	for seed := range seeds {
		for attempt := range attempts {
			name := Generated(strconv.Itoa(seed), attempt)
			if clean, err := Clean(name); clean != name {
				t.Fatalf("%q is not a valid name: %v", name, err)
			}
			seen[name] = true
		}
	}
	if len(seen) < seeds*attempts-5 {
		t.Errorf("only %d of %d names differ", len(seen), seeds*attempts)
	}
}

// A change here renames every player who is not yet stored.
func TestGeneratedNamesArePinned(t *testing.T) {
	got := []string{Generated("SHA256:key", 0), Generated("SHA256:key", 1), Guest("session"), Bot(0)}
	if want := []string{"fizzy-dingo-81", "azure-gator-59", "guest-skua-1842", "bot-otter"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNobodyCanChooseAGuestsOrBotsName(t *testing.T) {
	shape := regexp.MustCompile(`^(guest-[a-z]+-\d{4}|bot-[a-z]+)$`)
	bots := map[string]bool{}
	for n := -100; n < 400; n++ {
		for _, name := range []string{Guest(strconv.Itoa(n)), Bot(n)} {
			if _, err := Clean(name); err == nil || len(name) > maxLength || !shape.MatchString(name) {
				t.Fatalf("%q is malformed or can be chosen", name)
			}
		}
		bots[Bot(n)] = true
	}
	if len(bots) <= 100 {
		t.Errorf("there are only %d names for bots", len(bots))
	}
}
