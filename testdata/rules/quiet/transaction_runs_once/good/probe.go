// The body of a transaction runs once, so its send fits the buffer.
package probe

import (
	"errors"
	"sync"
)

type Tx interface{ Snapshot() (string, error) }

type Conn interface {
	InTx(body func(Tx) error) error
	Import(id string)
}

func Probe(conn Conn, others []Conn) error {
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
		if id == "" {
			close(release)
			<-done
			return errors.New("no snapshot")
		}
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
