// A group with a context skips the tasks that follow a failure.
package group

import (
	"context"
	"sync"

	"github.com/alitto/pond"
	"poolvet.test/rules/remote"
)

var p = pond.New(4, 100)

func Counted(ctx context.Context, keys []string) error {
	var wg sync.WaitGroup
	group, _ := p.GroupContext(ctx)
	for _, key := range keys {
		wg.Add(1)
		group.Submit(func() error { defer wg.Done(); return remote.Send(key) }) // want "another task fails"
	}
	wg.Wait()
	return group.Wait()
}
