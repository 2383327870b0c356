// Package backup packs files into one archive and takes them out again. The
// archive is a plain tar.gz, so that a host can open it with nothing else. It
// does not know what the files mean.
package backup

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync/atomic"
)

var (
	errForeign = errors.New("it is not an arcade's backup")
	errDamaged = errors.New("it is damaged or cut short")
)

// Pack writes an archive of some files, each under its base name.
// packed counts their bytes as it goes.
func Pack(ctx context.Context, to io.Writer, paths []string, packed *atomic.Int64) error {
	zipped := gzip.NewWriter(to)
	archive := tar.NewWriter(counted{zipped, packed})
	for _, path := range paths {
		if err := add(ctx, archive, path); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return zipped.Close()
}

type counted struct {
	io.Writer
	bytes *atomic.Int64
}

func (c counted) Write(p []byte) (int, error) {
	c.bytes.Add(int64(len(p)))
	return c.Writer.Write(p)
}

func add(ctx context.Context, archive *tar.Writer, path string) (err error) {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	header := tar.Header{Name: filepath.Base(path), Size: info.Size(), Mode: 0o600, ModTime: info.ModTime()}
	if err := archive.WriteHeader(&header); err != nil {
		return err
	}
	_, err = io.Copy(archive, interruptible{ctx, file})
	return err
}

// Unpack writes an archive's files into a directory, and returns their names.
// It refuses anything but plain files with known names, once each. After an
// error the directory may hold some of them, so it should be a scratch one.
func Unpack(ctx context.Context, from io.Reader, dir string, known []string) (names []string, err error) {
	zipped, err := gzip.NewReader(interruptible{ctx, from})
	if err != nil {
		return nil, blame(err, errForeign)
	}
	archive := tar.NewReader(zipped)
	for {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			// The checksum comes after the last file.
			_, err = io.Copy(io.Discard, zipped)
			return names, blame(err, errDamaged)
		case errors.Is(err, tar.ErrHeader) && len(names) == 0:
			return nil, errForeign
		case err != nil:
			return nil, blame(err, errDamaged)
		}
		// A host who packs the files again with tar gets "./" and "./name".
		name := path.Clean(header.Name)
		if name == "." && header.Typeflag == tar.TypeDir {
			continue
		}
		if header.Typeflag != tar.TypeReg || !slices.Contains(known, name) || slices.Contains(names, name) {
			return nil, fmt.Errorf("%w: %.60q does not belong in one", errForeign, header.Name)
		}
		err = Create(filepath.Join(dir, name), func(file io.Writer) error {
			_, err := io.Copy(file, archive)
			return err
		})
		if err != nil {
			return nil, blame(err, errDamaged)
		}
		names = append(names, name)
	}
}

// blame puts an error down to the archive, unless it is the disk's or an interruption.
func blame(err, fault error) error {
	if _, disk := errors.AsType[*fs.PathError](err); disk || err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return fault
}

// interruptible lets a signal stop a long copy.
type interruptible struct {
	ctx  context.Context
	from io.Reader
}

func (r interruptible) Read(into []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.from.Read(into)
}
