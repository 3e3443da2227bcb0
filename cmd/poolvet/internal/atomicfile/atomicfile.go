// Package atomicfile replaces files so that a crash never leaves half of one.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// Write replaces or creates the named file. It keeps the file's permissions and
// writes through a symbolic link. On Windows it is a plain write.
func Write(name string, data []byte) error {
	if err := CheckWritable(name); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	if err := maybe.WriteFile(name, data, 0o666); err != nil {
		return fmt.Errorf("writing %s: %w", name, err)
	}
	return nil
}

// CheckWritable returns an error if the file exists and is read-only. Renaming
// over it would succeed, and so would any write by root.
func CheckWritable(name string) error {
	info, err := os.Stat(name)
	if err != nil {
		return nil // writing will create it, or say why not
	}
	if info.Mode().Perm()&0o222 != 0 {
		var f *os.File
		if f, err = os.OpenFile(name, os.O_WRONLY, 0); err == nil {
			return f.Close()
		} else if !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return fmt.Errorf("%s is read-only", name)
}
