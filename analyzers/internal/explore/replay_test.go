package explore_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/poolvet/poolvet/analyzers/internal/explore"
)

// An object is all that a schedule's object can be. The steps show which it is.
type object struct {
	channel chan bool
	permits *semaphore.Weighted
	group   *errgroup.Group // nil for a wait group
	finish  chan bool       // lets a task of the group return
	count   sync.WaitGroup
}

func newObject(size int) *object {
	if size < 0 {
		size = 1000 // it never fills
	}
	o := &object{channel: make(chan bool, size), permits: semaphore.NewWeighted(int64(size)), group: new(errgroup.Group), finish: make(chan bool)}
	o.group.SetLimit(size)
	return o
}

func (o *object) do(s explore.Step) {
	switch {
	case s.Action == explore.Sends:
		o.channel <- true
	case s.Action == explore.Receives:
		if _, ok := <-o.channel; ok == s.Closed {
			panic(fmt.Sprint("the receive gives ok = ", ok))
		}
	case s.Action == explore.Closes:
		close(o.channel)
	case s.Action == explore.Acquires:
		_ = o.permits.Acquire(context.Background(), int64(max(s.N, 1))) // this context never ends
	case s.Action == explore.Releases:
		o.permits.Release(int64(s.N))
	case s.Action == explore.Adds && o.group == nil:
		o.count.Add(s.N)
	case s.Action == explore.Waits && o.group == nil:
		o.count.Wait()
	case s.Action == explore.Submits, s.Action == explore.Adds && s.N > 0:
		o.group.Go(func() error { <-o.finish; return nil })
	case s.Action == explore.Adds:
		o.finish <- true
	case s.Action == explore.Waits:
		_ = o.group.Wait() // its tasks do not fail
	}
}

// A stage replays one schedule.
type stage struct {
	objects map[int]*object
	limit   int                 // of an errgroup that is declared as a variable, which no step makes
	latest  map[int]chan string // for each goroutine that has started, how its latest step ended
}

const (
	completes = "completes"
	blocks    = "blocks"
)

// begin takes a step as far as it goes.
func (st *stage) begin(s explore.Step) {
	if s.Action == explore.Starts {
		st.latest[s.N] = make(chan string, 1)
		st.latest[s.N] <- completes
	}
	switch {
	case s.Action == explore.Makes:
		st.objects[s.Object] = newObject(s.N)
	case st.objects[s.Object] != nil:
	case s.Text == "g" && s.Object != 0:
		st.objects[s.Object] = newObject(st.limit)
	default:
		st.objects[s.Object] = new(object)
	}
	o, ended := st.objects[s.Object], make(chan string, 1)
	st.latest[s.Goroutine] = ended
	go func() {
		defer func() {
			if p := recover(); p != nil {
				ended <- fmt.Sprint("panics: ", p)
			}
		}()
		o.do(s)
		ended <- completes
	}()
	synctest.Wait()
}

// outcome says what has become of a goroutine's latest step.
func (st *stage) outcome(goroutine int) string {
	ended, ok := st.latest[goroutine]
	if !ok {
		return "was never started"
	}
	select {
	case how := <-ended:
		ended <- how
		return how
	default:
		return blocks
	}
}

var panics = map[explore.Kind]string{
	explore.NegativeCount: "panics: sync: negative WaitGroup counter",
	explore.ExtraRelease:  "panics: semaphore: released more than held",
	explore.SendOnClosed:  "panics: send on closed channel",
	explore.ClosedTwice:   "panics: close of closed channel",
}

func (st *stage) play(h *explore.Harm) error {
	for i, s := range h.Schedule {
		if s.Goroutine != 0 && st.outcome(s.Goroutine) != completes {
			return fmt.Errorf("step %d is of a goroutine that %s", i, st.outcome(s.Goroutine))
		}
		st.begin(s)
		// Only a send may wait, for the receive that is the next step.
		isHandedOver := s.Action == explore.Sends && i+1 < len(h.Schedule) &&
			h.Schedule[i+1].Action == explore.Receives && h.Schedule[i+1].Object == s.Object && h.Schedule[i+1].Goroutine != s.Goroutine
		if got := st.outcome(s.Goroutine); got != completes && (got != blocks || !isHandedOver) {
			return fmt.Errorf("step %d %s", i, got)
		}
	}
	for i, s := range h.Final {
		if got := st.outcome(s.Goroutine); got != completes {
			return fmt.Errorf("final step %d is of a goroutine that %s", i, got)
		}
		st.begin(s)
	}
	want := blocks
	if h.Kind.Panics() {
		want = panics[h.Kind]
	}
	for i, s := range h.Final {
		if got := st.outcome(s.Goroutine); got != want {
			return fmt.Errorf("final step %d %s", i, got)
		}
	}
	return nil
}

// replay takes a harm's steps on real channels, counts and permits, and says where Go does otherwise.
func replay(t *testing.T, h *explore.Harm, limit int) (err error) {
	defer func() {
		// The final steps are meant to stay blocked.
		if p := recover(); p != nil && !strings.Contains(fmt.Sprint(p), "blocked goroutines remain") {
			panic(p)
		}
	}()
	synctest.Test(t, func(*testing.T) {
		err = (&stage{limit: limit, objects: map[int]*object{}, latest: map[int]chan string{}}).play(h)
	})
	return err
}

func TestReplayRejectsWhatGoDoesNot(t *testing.T) {
	type steps = []explore.Step
	made := func(size int) explore.Step { return explore.Step{Action: explore.Makes, Object: 1, N: size} }
	by := func(goroutine int, action explore.Action) explore.Step {
		return explore.Step{Action: action, Goroutine: goroutine, Object: 1, N: 1}
	}
	start, send, receive := by(0, explore.Starts), by(0, explore.Sends), by(1, explore.Receives)
	for want, h := range map[string]explore.Harm{
		"step 2 blocks": {Schedule: steps{made(1), send, send}},
		"step 2 is of a goroutine that was never started": {Schedule: steps{made(1), send, receive}},
		"step 3 panics: the receive gives ok = false":     {Schedule: steps{made(0), start, by(0, explore.Closes), receive}},
		"step 1 blocks":          {Schedule: steps{by(0, explore.Adds), by(0, explore.Waits)}},
		"final step 0 completes": {Schedule: steps{made(0), start}, Final: steps{send, receive}},
		"final step 0 blocks":    {Kind: explore.SendOnClosed, Schedule: steps{made(0)}, Final: steps{send}},
	} {
		if err := replay(t, &h, -1); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
