package queue

import (
	"github.com/gammazero/workerpool"
	"go.uber.org/fx"
)

type Runner interface{ Run(func()) }

type Queue struct{ pool *workerpool.WorkerPool }

func (q *Queue) Run(task func()) { q.pool.Submit(task) }

func NewRunner() Runner { return &Queue{workerpool.New(4)} }

func NewDrained(lc fx.Lifecycle) *Queue {
	q := &Queue{workerpool.New(4)}
	lc.Append(fx.StopHook(q.pool.StopWait))
	return q
}

var Module = fx.Module("queue", fx.Provide(fx.Annotate(NewDrained, fx.As(new(Runner)))))

type inline struct{}

func (inline) Run(task func()) { task() }

func NewInline() Runner { return inline{} }

type Result struct {
	fx.Out
	Runner Runner
}

func NewResult() Result { return Result{Runner: NewRunner()} }
