package e2e_test

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/arcadetest"
)

func TestTheManualsBotPlaysOverOpenSSH(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("ssh"); err != nil && os.Getenv("CI") == "" {
		t.Skip("there is no ssh client")
	}
	server := arcadetest.Start(t)
	host, port, addressErr := net.SplitHostPort(server.Address)
	_, private, keyErr := ed25519.GenerateKey(nil)
	block, marshalErr := ssh.MarshalPrivateKey(private, "")
	key, signerErr := ssh.NewSignerFromKey(private)
	if err := errors.Join(addressErr, keyErr, marshalErr, signerErr); err != nil {
		t.Fatal(err)
	}
	keyFile := filepath.Join(t.TempDir(), "key")
	if err := os.WriteFile(keyFile, pem.EncodeToMemory(block), 0o600); err != nil {
		t.Fatal(err)
	}

	result := runToEnd(t, exec.Command("go", "run", "../../docs/bot",
		"ssh", "-F", "none", "-i", keyFile, "-o", "IdentitiesOnly=yes", "-o", "IdentityAgent=none",
		"-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile="+os.DevNull, "-p", port, host))
	var runs []arcadetest.Event
	server.Connect(t, key).JSON("history --json", &runs)
	if len(runs) != 1 || result.Stdout != fmt.Sprintf("scored %d in run %s\n", runs[0].Int("score"), runs[0].Text("run")) {
		t.Fatalf("the bot gave %+v, and its history is %v", result, runs)
	}
	// The bot can miss its first secret, and a run with no points is unranked.
	if run := runs[0]; run["bot"] != true || run["ranked"] != (run.Int("score") > 0) {
		t.Errorf("the run is %v", run)
	}
}
