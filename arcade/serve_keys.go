package arcade

import (
	"context"
	"fmt"
	"slices"

	"charm.land/log/v2"
	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/hostkeys"
)

// openHostKeys returns the keys by which players know this arcade. A key that
// changes looks to them like an attack, so the database records which they are.
func openHostKeys(ctx context.Context, records *store.Store, dir string, allowNew bool, logger *log.Logger) ([]ssh.Signer, error) {
	recorded, err := records.HostKeys(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot read the database: %w", err)
	}
	keys, err := hostkeys.Load(dir)
	if err != nil {
		return nil, err
	}
	present := fingerprintsOf(keys)
	lost := slices.IndexFunc(recorded, func(known string) bool { return !slices.Contains(present, known) })
	if lost >= 0 && !allowNew {
		return nil, fmt.Errorf("players know this arcade by the host key %s, which is not in %s: put the key files back, "+
			"or start once with --new-host-keys to make new ones (every player's ssh will warn of the change)", recorded[lost], dir)
	}
	if keys, err = hostkeys.Ensure(dir); err != nil {
		return nil, err
	}
	if lost >= 0 {
		logger.Warn("the host keys have changed; players' clients will warn of it")
	}
	if present = fingerprintsOf(keys); !slices.Equal(present, recorded) {
		if err := records.SetHostKeys(ctx, present); err != nil {
			return nil, fmt.Errorf("cannot record the host keys in the database: %w", err)
		}
	}
	return keys, nil
}

func fingerprintsOf(keys []ssh.Signer) []string {
	fingerprints := make([]string, len(keys))
	for i, key := range keys {
		fingerprints[i] = ssh.FingerprintSHA256(key.PublicKey())
	}
	return fingerprints
}
