// Package crew has a pool with no telling name.
package crew

type Job interface{ Do() }

type Foreman struct{ jobs chan Job }

func Hire(n int) *Foreman {
	f := &Foreman{make(chan Job, 100)}
	for range n {
		go func() {
			for job := range f.jobs {
				job.Do()
			}
		}()
	}
	return f
}

func (f *Foreman) Offer(job Job) bool {
	select {
	case f.jobs <- job:
		return true
	default:
		return false
	}
}
