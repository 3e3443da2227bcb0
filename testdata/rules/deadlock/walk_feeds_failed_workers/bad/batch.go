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
			for p := range paths {
				if err := os.Remove(p); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := filepath.WalkDir(root, func(p string, d fs.DirEntry, err error) error {
		if err == nil {
			paths <- p // want "return early while there is more to send"
		}
		return err
	})
	close(paths)
	return errors.Join(err, g.Wait())
}
