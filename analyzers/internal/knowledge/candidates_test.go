package knowledge_test

import (
	"strings"
	"testing"

	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

func TestOffersPool(t *testing.T) {
	const workers = `
type Crew struct { q chan func() }
func New(n int) *Crew { c := &Crew{make(chan func())}; for range n { go c.work() }; return c }
func (c *Crew) Hand(f func()) { c.put(f) }
func (c *Crew) put(f func()) { c.q <- f }`
	for _, test := range []struct {
		name, code string
		want       bool
	}{
		{"workers, whatever the type is called", workers, true},
		{"workers in a large package", workers + strings.Repeat("\nfunc _() { println() }", 10_000), true},
		{"workers that importers cannot reach", strings.NewReplacer("Crew", "crew", "New", "create").Replace(workers), false},
		{"a wrapper of a library", `import "github.com/alitto/pond/v2"
type Async struct{ p pond.Pool }
func (a *Async) Flush() { a.p.StopAndWait() }`, true},
		{"a function that returns a library's pool", `import wp "github.com/gammazero/workerpool"
func Default() *wp.WorkerPool { return wp.New(8) }`, true},
		{"a function that submits to a shared pool", `import "github.com/panjf2000/ants/v2"
func Go(f func()) error { return ants.Submit(f) }`, true},
		{"an errgroup that only a function's body uses", `import "golang.org/x/sync/errgroup"
func Each(f func() error) error { var g errgroup.Group; g.Go(f); return g.Wait() }`, false},
		{"a semaphore", `
type Gate struct { slots chan struct{} }
func New(n int) *Gate { return &Gate{make(chan struct{}, n)} }
func (g *Gate) Enter() { g.slots <- struct{}{} }
func (g *Gate) Leave() { <-g.slots }`, true},
		{"a semaphore that is a channel itself", `
type Gate chan struct{}
func New(n int) Gate { return make(Gate, n) }
func (g Gate) Enter() (leave func()) { g <- struct{}{}; return func() { <-g } }`, true},
		{"a wake-up", `
type Bell struct { ring chan struct{} }
func New() *Bell { return &Bell{make(chan struct{}, 1)} }
func (b *Bell) Ring() { b.ring <- struct{}{} }
func (b *Bell) Wait() { <-b.ring }`, false},
		{"a client that limits its own calls", `
type Client struct { slots chan struct{} }
func New(n int) *Client { return &Client{make(chan struct{}, n)} }
func (c *Client) Get(key string) { c.slots <- struct{}{}; <-c.slots }`, false},
		{"a goroutine that owns some state", `
type Tracer struct { commands chan func() }
func New() *Tracer { t := &Tracer{}; go t.loop(); return t }
func (t *Tracer) loop() { for _, g := range t.gatherers { go g.Gather() } }
func (t *Tracer) OnError(f func()) { t.commands <- f }`, false},
		{"idle workers that run the pool's own function", `
type request struct { job chan any }
type Pool struct { idle chan request }
func New(n int, run func(any)) *Pool { p := &Pool{}; go p.hire(n); return p }
func (p *Pool) Process(payload any) { r := <-p.idle; r.job <- payload }`, true},
		{"a list under a condition", `import "sync"
type Queue struct { ready *sync.Cond; jobs []func() }
func (q *Queue) Start(n int) { for i := 0; i < n; i++ { go q.work() } }
func (q *Queue) Add(f func()) { q.jobs = append(q.jobs, f); q.ready.Signal() }`, true},
		{"a file that does not parse", "\ntype Crew struct { q chan \nfunc (", false},
	} {
		if got := knowledge.OffersPool([][]byte{[]byte("package p\n" + test.code)}); got != test.want {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}
