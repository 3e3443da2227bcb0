package purge

import (
	"fmt"

	"golang.org/x/sync/errgroup"
)

func removeAll(ignore bool, names <-chan string, remove func(string) error) error {
	var g errgroup.Group
	for range 4 {
		g.Go(func() error {
			for name := range names {
				if err := remove(name); err != nil {
					fmt.Println(err)
					if !ignore {
						return err
					}
				}
			}
			return nil
		})
	}
	return g.Wait()
}

func Quietly(names <-chan string, remove func(string) error) { _ = removeAll(true, names, remove) }
