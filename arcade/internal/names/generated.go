package names

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/arcade/engine"
)

// Generated is a friendly name, like "brave-otter-42", that the seed decides.
// Attempts after 0 give others, for when it is taken.
func Generated(seed string, attempt int) string {
	r := draw(seed, "player", attempt)
	return fmt.Sprintf("%s-%s-%s", pick(adjectives, r), pick(animals, r), number(10, 99, r))
}

// Guest is a name, like "guest-otter-4821", that nobody can choose.
func Guest(seed string) string {
	r := draw(seed, "guest", 0)
	return fmt.Sprintf("%s%s-%s", guestPrefix, pick(shortAnimals, r), number(1000, 9999, r))
}

// Bot is the n-th bot's name, like "bot-otter", which nobody can choose. The
// names come round again after more than a hundred.
func Bot(n int) string {
	return botPrefix + animals[uint(n)%uint(len(animals))]
}

func draw(seed, kind string, n int) *engine.Rand {
	return engine.Seed(sha256.Sum256([]byte(seed))).Draw(kind, n)
}

func pick(words []string, r *engine.Rand) string { return words[r.IntN(len(words))] }

// number passes over those that are read as lewd or hateful.
func number(lowest, highest int, r *engine.Rand) string {
	for {
		n := strconv.Itoa(lowest + r.IntN(highest-lowest+1))
		if !strings.Contains(n, "69") && !strings.Contains(n, "88") {
			return n
		}
	}
}

// Words have at most six letters, so that a name fits in 16 characters. Any
// change to these lists renames every player who is not yet stored.
var (
	adjectives = strings.Fields(`
		able agile airy alert alpine amber ample apt arctic astral avid azure
		balmy bold bonny bouncy brainy brave breezy bright brisk bubbly busy
		calm candid canny cheery chief chirpy civil classy clear clever cloudy
		comfy cool coral cosmic cozy crafty crisp curly dandy dapper daring deft
		dewy dreamy eager early earthy epic exact fabled fair famous fancy fast
		fiery fine fizzy fleet fluffy flying fond frank free fresh frosty funny
		fuzzy genial gentle giddy gifted glad glossy golden good grand great
		handy happy hardy hearty heroic honest humble icy ideal jade jaunty
		jazzy jolly jovial joyful keen kind leafy lively lofty loyal lucid lucky
		lunar magic mellow merry mighty mild minty misty modest mossy neat neon
		nice nifty nimble noble novel peppy plucky plush polar polite prime
		prompt proud quick quiet quirky rapid rare ready regal retro robust rosy
		royal rugged rustic sage sandy savvy serene sharp shiny silent silky
		silver sleek smart smooth snappy snowy snug solar solid sonic speedy
		spry starry steady sturdy suave sunny super swift tidy trusty turbo
		upbeat velvet vivid warm wavy wily wise witty zany zesty zippy`)

	animals = strings.Fields(`
		otter heron lynx gecko finch panda koala raven bison tapir
		alpaca ant auk avocet badger bat bear bee beetle bobcat bongo bunny
		caiman carp cat chough cicada civet coati cobra cod colt condor conch
		corgi coyote crab crane cub curlew deer dingo dove dragon drake duck
		dugong dunlin eagle eel egret eider eland elk emu ermine falcon fawn
		fennec ferret foal fox gannet gator gaur gerbil goose gopher grebe
		grouse gull guppy hare hawk hoopoe hornet horse husky ibex ibis iguana
		impala jaguar jay kelpie kite kitten koi krill kudu lamb lark lemur
		limpet linnet lion lizard llama macaw magpie mako manta mantis marlin
		marmot marten merlin mink minnow mole moose moth mouse mussel newt
		numbat ocelot okapi orca oriole oryx osprey owl oyster parrot perch
		petrel pigeon pika pike pipit plover pony possum prawn puffin puma
		puppy python quail quokka quoll rabbit ray rhea rhino robin rook sable
		salmon seal serval shark shrike siskin skate skink skua snail snipe
		sprat squid stag stoat stork swan tahr takin teal tern tetra tiger
		toucan trout tuna turtle vicuna vole walrus wasp wolf wombat wren yak
		zebra zebu`)

	shortAnimals = slices.DeleteFunc(slices.Clone(animals), func(animal string) bool {
		return len(guestPrefix+animal+"-0000") > maxLength
	})
)
