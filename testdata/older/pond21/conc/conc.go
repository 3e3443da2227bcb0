// After v0.3.0, Wait leaves a pool ready for more.
package conc

import "github.com/sourcegraph/conc/pool"

func Batches(work func()) {
	p := pool.New().WithMaxGoroutines(2)
	for range 3 {
		p.Go(work)
		p.Wait()
	}
}

func ZeroValue(work func()) {
	var p pool.Pool
	p.Go(work)
	p.Wait()
	p.Go(work)
	p.Wait()
}

func Forgets(work func()) {
	p := pool.New() // want "poolleak"
	p.Go(work)
}
