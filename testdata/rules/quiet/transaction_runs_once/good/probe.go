// The body of a transaction runs once, so its send fits the buffer.
package probe

import (
	"context"
	"sync"
)

type Tx interface{ Snapshot() (string, error) }

type Conn interface {
	InTx(body func(Tx) error) error
	Import(id string)
}

func Probe(ctx context.Context, conn Conn, others []Conn) error {
	ids, failed := make(chan string, 1), make(chan error, 1)
	release, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		failed <- conn.InTx(func(tx Tx) error {
			id, err := tx.Snapshot()
			if err != nil {
				return err
			}
			ids <- id
			<-release
			return nil
		})
	}()
	var id string
	select {
	case id = <-ids:
	case <-ctx.Done():
		close(release)
		<-done
		return ctx.Err()
	case err := <-failed:
		close(release)
		<-done
		return err
	}
	var wg sync.WaitGroup
	for _, other := range others {
		wg.Go(func() { other.Import(id) })
	}
	wg.Wait()
	close(release)
	return <-failed
}
