//go:build !pond21 && !pond25

package main

import (
	"time"

	pond1 "github.com/alitto/pond"
	"github.com/alitto/pond/v2"
	bytedance "github.com/bytedance/gopkg/util/gopool"
	cloudwego "github.com/cloudwego/gopkg/concurrency/gopool"
	"github.com/gammazero/workerpool"
	"github.com/gogf/gf/v2/os/grpool"
	marusama "github.com/marusama/semaphore/v2"
	"github.com/panjf2000/ants/v2"
	"github.com/poolvet/poolvet/executor"
	conc "github.com/sourcegraph/conc/pool"
	"github.com/sourcegraph/conc/stream"
	"github.com/zeromicro/go-zero/core/threading"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

func madeByExecutor(policy executor.Policy, queue int, steps ...step) subject {
	config := executor.Config{Name: "probe", MaxWorkers: 2, QueueSize: queue, WhenFull: policy}
	return subject{
		steps: append([]step{call(executor.New, config)}, steps...),
		funcs: []any{executor.Submit[int], executor.TrySubmit[int], executor.Map[int, int], executor.Stream[int, int]},
	}
}

func invoke(task func()) { task() }
func invokeAny(task any) { task.(func())() }

var subjects = []subject{
	made(call(ants.NewPool, 2)),
	made(call(ants.NewPool, 0)),
	made(call(ants.NewPool, 2, call(ants.WithNonblocking, true))),
	made(call(ants.NewPool, 2, call(ants.WithMaxBlockingTasks, 1))),
	made(call(ants.NewPool, 2, call(ants.WithOptions, ants.Options{Nonblocking: true}))),
	made(call(ants.NewPoolWithFunc, 2, invokeAny)),
	made(call(ants.NewPoolWithFuncGeneric[func()], 2, invoke)),
	made(call(ants.NewMultiPool, 1, 2, ants.RoundRobin)),
	made(call(ants.NewMultiPool, 3, 2, ants.RoundRobin)),
	made(call(ants.NewMultiPoolWithFunc, 1, 2, invokeAny, ants.RoundRobin)),
	made(call(ants.NewMultiPoolWithFuncGeneric[func()], 1, 2, invoke, ants.RoundRobin)),
	shared(ants.Submit),

	made(call(pond1.New, 2, 3)),
	made(call(pond1.New, 0, 0)),
	made(call(pond1.New, 2, 3), call("Group")),
	made(call(pond1.New, 2, 3), call("GroupContext", background)),

	madeByPond(call(pond.NewPool, 2)),
	madeByPond(call(pond.NewPool, 0)),
	madeByPond(call(pond.NewPool, 2, call(pond.WithQueueSize, 0))),
	madeByPond(call(pond.NewPool, 2, call(pond.WithQueueSize, 3), call(pond.WithNonBlocking, true))),
	madeByPond(call(pond.NewPool, 2, call(pond.WithNonBlocking, true), call(pond.WithoutPanicRecovery))),
	madeByPond(call(pond.NewPool, 2, call(pond.WithQueueSize, 3)), call("NewGroup")),
	madeByPond(call(pond.NewResultPool[int], 2, call(pond.WithQueueSize, 3))),
	madeByPond(call(pond.NewResultPool[int], 2), call("NewGroup")),
	shared(pond.Submit, pond.SubmitErr),

	made(call(workerpool.New, 2)),
	made(call(workerpool.New, 0)),

	made(call(conc.New)),
	made(call(conc.New), twoAtOnce),
	made(call(conc.New), twoAtOnce, call("WithErrors")),
	made(call(conc.New), twoAtOnce, call("WithContext", background)),
	made(call(conc.NewWithResults[int]), twoAtOnce),
	made(call(conc.NewWithResults[int]), call("WithErrors"), twoAtOnce),
	made(call(conc.NewWithResults[int]), call("WithContext", background), twoAtOnce),
	made(call(stream.New)),
	made(call(stream.New), twoAtOnce),

	made(call(errgroup.WithContext, background)),
	made(call(errgroup.WithContext, background), call("SetLimit", 2)),
	made(call(errgroup.WithContext, background), call("SetLimit", -1)),
	made(call(semaphore.NewWeighted, int64(2))),
	made(call(marusama.New, 2)),
	made(call(marusama.New, 1), call("SetLimit", 2)),

	made(call(bytedance.NewPool, "probe", int32(2), bytedance.NewConfig())),
	made(call(bytedance.NewPool, "probe", int32(0), bytedance.NewConfig())),
	made(call(bytedance.NewPool, "probe", int32(1), bytedance.NewConfig()), call("SetCap", int32(2))),
	shared(bytedance.Go, bytedance.CtxGo),

	{retires: true, steps: []step{call(cloudwego.NewGoPool, "probe",
		&cloudwego.Option{MaxIdleWorkers: 2, WorkerMaxAge: 20 * time.Millisecond, TaskChanBuffer: 1000})}},
	shared(cloudwego.Go, cloudwego.CtxGo),

	made(call(threading.NewTaskRunner, 2)),

	made(call(grpool.New)),
	made(call(grpool.New, 0)),
	made(call(grpool.New, 2)),
	made(call(grpool.NewWithOption, grpool.PoolOption{Limit: 2})),
	made(call(grpool.New), call("SetCap", 2)),
	shared(grpool.Add, grpool.AddWithRecover),

	madeByExecutor(executor.Reject, 0),
	madeByExecutor(executor.Reject, 3),
	madeByExecutor(executor.Block, 3),
	madeByExecutor(executor.CallerRuns, 3),
	madeByExecutor(executor.Discard, 3),
	madeByExecutor(executor.DiscardOldest, 3),
	madeByExecutor(executor.Reject, 3, call("NewGroup", executor.RunAll)),
	madeByExecutor(executor.Block, 3, call("NewGroup", executor.RunAll)),
}
