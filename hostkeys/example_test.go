package hostkeys_test

import (
	"fmt"
	"log"
	"os"

	"example.com/arcade/hostkeys"
)

func ExampleEnsure() {
	dir, err := os.MkdirTemp("", "hostkeys")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	signers, err := hostkeys.Ensure(dir)
	if err != nil {
		fmt.Println(err)
		return
	}
	for i, signer := range signers {
		fmt.Println(hostkeys.Files()[i], signer.PublicKey().Type())
	}
	// Output:
	// ssh_host_ed25519_key ssh-ed25519
	// ssh_host_ecdsa_key ecdsa-sha2-nistp256
	// ssh_host_rsa_key ssh-rsa
}
