package watch

import (
	"errors"

	"golang.org/x/sync/errgroup"
)

func Until(broken <-chan struct{}, probes []func() error, check func(int) error) error {
	var g errgroup.Group
	for i := range probes {
		g.Go(func() error { return check(i) })
	}
	<-broken
	g.Wait()
	return errors.New("the link broke")
}
