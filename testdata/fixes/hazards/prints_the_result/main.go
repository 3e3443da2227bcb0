// The total is printed whether or not an optional task fails.
package main

import (
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"
)

func total() (int, error) {
	var g errgroup.Group
	g.SetLimit(2)
	g.Go(func() error { return errors.New("optional") })
	g.Wait() // want `droppedresult`
	return 42, nil
}

func main() { fmt.Println(total()) }
