package e2e_test

import (
	"path/filepath"
	"testing"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/store/pgtest"
)

func TestWhoNamesEachSessionsNode(t *testing.T) {
	t.Parallel()
	url, key := pgtest.Start(t).NewDatabase(t), arcadetest.NewKey(t)
	admins := listAdmin(t, filepath.Join(t.TempDir(), "admins"), key)
	address, _ := arcadetest.FreeAddress(t)
	node := spawn(t, arcadetest.DataDir(t), "--database", url, "--admins", admins, "--node-address", address)
	expectExit(t, node.Connect(t, key).Run("admin who", ""), 0, "Node\n", address+"\n")
}
