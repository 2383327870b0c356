package engine

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/rand/v2"
)

// Seed decides all the chance in a run. It is too large to search.
type Seed [32]byte

// NumberedSeed is the seed that a player asks for by number.
func NumberedSeed(n uint64) Seed {
	var seed Seed
	binary.BigEndian.PutUint64(seed[:], n)
	return seed
}

// String hides the seed, so that no log line can give a run away.
func (Seed) String() string { return "(seed)" }

// Draw returns the chance behind the n-th thing of a kind, such as the third
// "food". It depends on no earlier draw, so two runs of one seed agree on it
// however they were played.
func (s Seed) Draw(kind string, n int) *Rand {
	key := make([]byte, 0, 64)
	key = append(key, s[:]...)
	key = binary.BigEndian.AppendUint64(key, uint64(n))
	key = append(key, kind...)
	r := new(Rand)
	r.source.Seed(sha256.Sum256(key))
	return r
}

// Rand is a stream of chance that no Go release can change: ChaCha8 is
// specified, and the reduction to a range is done here.
type Rand struct {
	source rand.ChaCha8
}

// IntN returns one of 0 to n-1, each equally likely. n must be positive.
func (r *Rand) IntN(n int) int {
	bound := uint64(n)
	// Values past the last whole multiple of n would favour small results.
	fair := math.MaxUint64 - math.MaxUint64%bound
	for {
		if v := r.source.Uint64(); v < fair {
			return int(v % bound)
		}
	}
}
