package backup

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
)

// Create writes a new file that only its owner can read, and makes it durable.
func Create(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err = write(file); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// Move renames a file in a way that survives a power cut.
func Move(from, to string) error {
	// Windows cannot sync a directory.
	if err := os.Rename(from, to); err != nil || runtime.GOOS == "windows" {
		return err
	}
	dir, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
