package batch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

func Run(root string) error {
	paths := make(chan string)
	var g errgroup.Group
	for range 8 {
		g.Go(func() error {
			var failed error
			for p := range paths {
				failed = errors.Join(failed, os.Remove(p))
			}
			return failed
		})
	}
	err := filepath.WalkDir(root, func(p string, d fs.DirEntry, err error) error {
		if err == nil {
			paths <- p
		}
		return err
	})
	close(paths)
	return errors.Join(err, g.Wait())
}
