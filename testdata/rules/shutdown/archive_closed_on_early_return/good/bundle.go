package bundle

import (
	"os"

	"golang.org/x/sync/errgroup"
)

type Archive interface {
	Write([]byte) (int, error)
	Close() error
}

func Pack(open func() (Archive, error), names []string) error {
	archive, err := open()
	if err != nil {
		return err
	}
	defer archive.Close()
	var g errgroup.Group
	g.SetLimit(4)
	defer g.Wait()
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		g.Go(func() error {
			_, err := archive.Write(text)
			return err
		})
	}
	return g.Wait()
}
