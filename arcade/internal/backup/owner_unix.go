//go:build unix

package backup

import (
	"os"
	"path/filepath"
	"syscall"
)

// HandOver gives a file that root has made to the owner of its directory, who
// is the user that the server runs as.
func HandOver(path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	dir, err := os.Stat(filepath.Dir(path))
	if err != nil {
		return err
	}
	owner := dir.Sys().(*syscall.Stat_t)
	return os.Lchown(path, int(owner.Uid), int(owner.Gid))
}
