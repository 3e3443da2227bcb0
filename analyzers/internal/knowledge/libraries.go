package knowledge

var (
	noLimit = Size{Kind: Unbounded}
	noQueue = Exactly(0)
	one     = Exactly(1)
)

func sets(key Key, arg int) []Set { return []Set{{Key: key, Arg: arg}} }

// blocking is the mode of a pool that has no queue and makes its submitters wait.
func blocking(ifNotPositive Size, panics Panics) func(Settings) Mode {
	return func(s Settings) Mode {
		return Mode{Limit: s[Limit].size(ifNotPositive), Backlog: noQueue, WhenFull: Blocks, Panics: panics}
	}
}

// queueing is the mode of a pool whose queue nothing can bound.
func queueing(ifNotPositive Size, panics Panics) func(Settings) Mode {
	return func(s Settings) Mode {
		return Mode{Limit: s[Limit].size(ifNotPositive), Backlog: noLimit, WhenFull: Blocks, Panics: panics}
	}
}

func init() {
	ants()
	pond1()
	pond2()
	workerpool()
	conc()
	xsync()
	marusama()
	gopools()
	goZero()
	grpool()
	executor()
}

func ants() {
	const path = "github.com/panjf2000/ants/v2"
	lib := &Library{
		Name: "ants", Leaks: "its housekeeping goroutines", AfterStop: Refuses, Free: "Release",
		Mode: func(s Settings) Mode {
			waiters := s[MaxWaiters]
			if waiters.unclear() {
				waiters = Setting{Given: true, Known: true, N: 1} // nobody computes a 0 for it
			}
			limit := s[Limit]
			if members := s[Members]; members.Given && limit.N > 0 {
				limit.N, limit.Known = limit.N*members.N, members.Known
			}
			mode := Mode{Limit: limit.size(noLimit), Backlog: noQueue, WhenFull: rejectsIf(s[Hidden], s[NonBlocking], waiters), Panics: PanicsLogged}
			if s[MaxWaiters].N > 0 && rejectsIf(s[Hidden], s[NonBlocking]) == Blocks {
				mode.Waiters = Exactly(s[MaxWaiters].N)
			}
			return mode
		},
	}
	made := gives(Handle, Other)
	submit := Call{Verb: Submit, Task: 1, Results: gives(Rejection)}
	functions(lib, path, rows{
		"NewPool": {Verb: Create, Results: made, Options: 2, Sets: sets(Limit, 1)},
		"NewPoolWithFunc NewPoolWithFuncGeneric": {Verb: Create, Results: made, Options: 3,
			Sets: []Set{{Key: Limit, Arg: 1}, {Key: Function, Arg: 2}}},
		"NewMultiPool": {Verb: Create, Results: made, Options: 4, Sets: []Set{{Key: Members, Arg: 1}, {Key: Limit, Arg: 2}}},
		"NewMultiPoolWithFunc NewMultiPoolWithFuncGeneric": {Verb: Create, Results: made, Options: 5,
			Sets: []Set{{Key: Members, Arg: 1}, {Key: Limit, Arg: 2}, {Key: Function, Arg: 3}}},
		"WithNonblocking":      {Verb: Option, Sets: sets(NonBlocking, 1)},
		"WithMaxBlockingTasks": {Verb: Option, Sets: sets(MaxWaiters, 1)},
		"WithOptions":          {Verb: Option, Sets: []Set{{NonBlocking, 1, "Nonblocking"}, {MaxWaiters, 1, "MaxBlockingTasks"}}},
		"WithExpiryDuration WithPreAlloc WithPanicHandler WithLogger WithDisablePurge": {Verb: Option},
		"Submit":       {Verb: Submit, Task: 1, Results: gives(Rejection), Shared: true},
		"Running Free": {Verb: Measure, Shared: true},
	})
	methods(nil, path, "Options", nil)
	const pools = "poolCommon Pool PoolWithFunc PoolWithFuncGeneric MultiPool MultiPoolWithFunc MultiPoolWithFuncGeneric"
	methods(lib, path, pools, rows{
		"Submit Invoke":                 submit,
		"Release":                       {Verb: Stop},
		"ReleaseTimeout ReleaseContext": {Verb: Stop, Waits: true},
		"Reboot":                        {Verb: Restart},
		"Running Free Waiting RunningByIndex FreeByIndex WaitingByIndex": {Verb: Measure},
		"Tune Cap IsClosed": {},
	})
}

func pond1() {
	const path = "github.com/alitto/pond"
	lib := &Library{
		Name: "pond v1", Leaks: "its purging goroutine", AfterStop: Crashes, Drain: "StopAndWait", EndsWithContext: true,
		Await: "wait for a group instead, or let every task run",
		Mode: func(s Settings) Mode {
			return Mode{Limit: s[Limit].size(one), Backlog: s[Queue].size(noQueue), WhenFull: Blocks, Panics: PanicsLogged}
		},
	}
	functions(lib, path, rows{
		"New":     {Verb: Create, Results: gives(Handle), Options: 3, Sets: []Set{{Key: Limit, Arg: 1}, {Key: Queue, Arg: 2}}},
		"Context": {Verb: Option, Sets: sets(Lifetime, 1)},
		"IdleTimeout MinWorkers Strategy PanicHandler": {Verb: Option},
	})
	methods(lib, path, "WorkerPool", rows{
		"Submit":                     {Verb: Submit, Task: 1},
		"SubmitBefore":               {Verb: Submit, Task: 1, Skips: "its deadline passes"},
		"SubmitAndWait":              {Verb: Submit, Task: 1, Waits: true},
		"TrySubmit":                  {Verb: Submit, Task: 1, Try: true, Results: gives(Accepted)},
		"Stop":                       {Verb: Stop, Discards: true},
		"StopAndWait StopAndWaitFor": {Verb: Stop, Waits: true},
		"Group":                      {Verb: NewGroup, Results: gives(Handle)},
		"GroupContext":               {Verb: NewGroup, Ctx: 1, Results: gives(Handle, GroupCtx)},
		"RunningWorkers IdleWorkers WaitingTasks": {Verb: Measure},
	})
	methods(lib, path, "TaskGroup", rows{
		"Submit": {Verb: Submit, Task: 1},
		"Wait":   {Verb: Wait},
	})
	methods(lib, path, "TaskGroupWithContext", rows{
		"Submit": {Verb: Submit, Task: 1, Fallible: true, Skips: "another task fails or the context ends"},
		"Wait":   {Verb: Wait, Results: gives(Failure)},
	})
}

func pond2() {
	const path = "github.com/alitto/pond/v2"
	lib := &Library{
		Name: "pond v2", SubpoolLeaks: "memory that its parent keeps", AfterStop: Refuses, Drain: "StopAndWait",
		Bound: "pond.WithQueueSize", Rescue: "pass pond.WithoutPanicRecovery", Await: "wait for the group",
		Mode: func(s Settings) Mode {
			mode := Mode{Limit: s[Limit].size(noLimit), Backlog: s[Queue].size(noQueue), WhenFull: rejectsIf(s[Hidden], s[NonBlocking]), Panics: PanicsHidden}
			if s[Hidden].Given {
				mode.Backlog, mode.Panics = Size{}, PanicsUnclear
			}
			if s[NoRecovery].Given {
				mode.Panics = PanicsCrash
			}
			return mode
		},
	}
	attach(lib)
	pond2Versions(lib, path)
	handle, future := gives(Handle), gives(Future)
	functions(lib, path, rows{
		"NewPool NewResultPool": {Verb: Create, Results: handle, Options: 2, Sets: sets(Limit, 1)},
		"WithQueueSize":         {Verb: Option, Sets: sets(Queue, 1)},
		"WithNonBlocking":       {Verb: Option, Sets: sets(NonBlocking, 1)},
		"WithoutPanicRecovery":  {Verb: Option, Sets: sets(NoRecovery, 0)},
		"WithContext":           {Verb: Option, Sets: sets(Lifetime, 1)},
		"Submit":                {Verb: Submit, Task: 1, Results: future, Shared: true},
		"SubmitErr":             {Verb: Submit, Task: 1, Results: future, Shared: true, Fallible: true},
		"NewGroup":              {Verb: NewGroup, Results: handle, Shared: true},
		"NewSubpool":            {Verb: Subpool, Results: handle, Shared: true, Sets: sets(Limit, 1)},
	})
	methods(lib, path, "Pool ResultPool BasePool basePool", rows{
		"Go":                          {Verb: Submit, Task: 1, Results: gives(Rejection)},
		"Submit":                      {Verb: Submit, Task: 1, Results: future},
		"SubmitErr":                   {Verb: Submit, Task: 1, Results: future, Fallible: true},
		"TrySubmit":                   {Verb: Submit, Task: 1, Results: gives(Future, Accepted), Try: true},
		"TrySubmitErr":                {Verb: Submit, Task: 1, Results: gives(Future, Accepted), Try: true, Fallible: true},
		"NewSubpool":                  {Verb: Subpool, Results: handle, Options: 2, Sets: sets(Limit, 1)},
		"NewGroup NewGroupContext":    {Verb: NewGroup, Results: handle},
		"Stop":                        {Verb: Stop, Results: future},
		"StopAndWait":                 {Verb: Stop, Waits: true},
		"RunningWorkers WaitingTasks": {Verb: Measure},
		"Resize Stopped":              {},
	})
	methods(lib, path, "TaskGroup ResultTaskGroup", rows{
		"Submit":    {Verb: Submit, Task: 1, Results: handle},
		"SubmitErr": {Verb: Submit, Task: 1, Results: handle, Fallible: true, Skips: "another task fails"},
	})
	methods(lib, path, "Task TaskGroup", rows{"Wait": {Verb: Wait, Results: gives(Failure)}})
	methods(lib, path, "Result ResultTask ResultTaskGroup", rows{"Wait": {Verb: Wait, Results: gives(Other, Failure)}})
	methods(lib, path, "Task TaskGroup Result ResultTask ResultTaskGroup", rows{"Done": {Verb: Ended}})
}

func workerpool() {
	const path = "github.com/gammazero/workerpool"
	lib := &Library{
		Name: "workerpool", Leaks: "its dispatching goroutine", AfterStop: Crashes, Drain: "StopWait",
		Mode: queueing(one, PanicsCrash),
	}
	functions(lib, path, rows{"New": {Verb: Create, Results: gives(Handle), Sets: sets(Limit, 1)}})
	methods(lib, path, "WorkerPool", rows{
		"Submit":           {Verb: Submit, Task: 1},
		"SubmitWait":       {Verb: Submit, Task: 1, Waits: true},
		"Do":               {Verb: Submit, Task: 1, Results: gives(Rejection)},
		"DoWait":           {Verb: Submit, Task: 1, Results: gives(Rejection), Waits: true},
		"Stop":             {Verb: Stop, Waits: true, Discards: true},
		"StopWait":         {Verb: Stop, Waits: true},
		"WaitingQueueSize": {Verb: Measure},
		"Size Stopped":     {},
	})
}

func conc() {
	const path = "github.com/sourcegraph/conc"
	lib := &Library{
		Name: "conc", Leaks: "every worker that it started", LazyStart: true, AfterStop: Crashes, Drain: "Wait",
		Mode: blocking(Size{}, PanicsHeld),
	}
	handle := gives(Handle)
	options := rows{
		"WithMaxGoroutines": {Verb: Configure, Results: handle, Sets: sets(Limit, 1)},
		"WithContext":       {Verb: Configure, Results: handle, Sets: sets(Lifetime, 1)},
		"WithErrors WithFirstError WithCancelOnError WithFailFast WithCollectErrored": {Verb: Configure, Results: handle},
	}
	functions(lib, path+"/pool", rows{"New NewWithResults": {Verb: Create, Results: handle}})
	methods(lib, path+"/pool", "Pool ErrorPool ContextPool ResultPool ResultErrorPool ResultContextPool", options)
	plain := rows{"Go": {Verb: Submit, Task: 1}, "Wait": {Verb: Stop, Waits: true}}
	methods(lib, path+"/pool", "Pool ResultPool", plain)
	methods(lib, path+"/pool", "ErrorPool ResultErrorPool", rows{"Go": {Verb: Submit, Task: 1, Fallible: true}})
	methods(lib, path+"/pool", "ContextPool ResultContextPool", rows{"Go": {Verb: Submit, Task: 1, Fallible: true, TaskCtx: true}})
	methods(lib, path+"/pool", "ErrorPool ContextPool", rows{"Wait": {Verb: Stop, Waits: true, Results: gives(Failure)}})
	methods(lib, path+"/pool", "ResultErrorPool ResultContextPool", rows{"Wait": {Verb: Stop, Waits: true, Results: gives(Other, Failure)}})

	concVersions(lib, path+"/pool")
	stream := *lib
	stream.versions = nil
	stream.Mode = func(s Settings) Mode {
		if !s[Limit].Given {
			s[Limit] = Setting{Given: true, Known: true, N: 2} // its buffer of callbacks limits it
		}
		return lib.Mode(s)
	}
	functions(&stream, path+"/stream", rows{"New": {Verb: Create, Results: handle}})
	methods(&stream, path+"/stream", "Stream", plain)
	methods(&stream, path+"/stream", "Stream", rows{"WithMaxGoroutines": options["WithMaxGoroutines"]})

	each := Call{Verb: Inline, Task: 2, Repeats: Collection}
	functions(nil, path+"/iter", rows{"ForEach ForEachIdx Map MapErr": each})
	methods(nil, path+"/iter", "Iterator Mapper", rows{"ForEach ForEachIdx Map MapErr": each})
	methods(waitGroup, path, "WaitGroup", rows{"Go": {Verb: Spawn, Task: 1}, "Wait WaitAndRecover": {Verb: Wait}})
}

func marusama() {
	const path = "github.com/marusama/semaphore/v2"
	lib := &Library{Name: "marusama semaphore", Permits: true, Mode: blocking(Size{}, PanicsCrash)}
	functions(lib, path, rows{"New": {Verb: Create, Results: gives(Handle), Sets: sets(Limit, 1)}})
	methods(lib, path, "Semaphore", permits)
	methods(lib, path, "Semaphore", rows{"SetLimit": {Verb: Configure, Sets: sets(Limit, 1)}, "GetCount": {Verb: Measure}})
}

// permits holds the methods of a weighted semaphore.
var permits = rows{
	"Acquire":    {Verb: Acquire, Ctx: 1, Weight: 2, Results: gives(Rejection)},
	"TryAcquire": {Verb: Acquire, Weight: 1, Try: true, Results: gives(Accepted)},
	"Release":    {Verb: Release, Weight: 1},
}

const xsyncPath = "golang.org/x/sync"

func xsync() {
	const path = xsyncPath
	group := &Library{Name: "errgroup", Mode: func(s Settings) Mode {
		if s[Limit].Known && s[Limit].N == 0 {
			return Mode{Limit: Exactly(0), Backlog: noQueue, WhenFull: Blocks, Panics: PanicsCrash}
		}
		return blocking(noLimit, PanicsCrash)(s)
	}}
	functions(group, path+"/errgroup", rows{"WithContext": {Verb: Create, Ctx: 1, Results: gives(Handle, GroupCtx)}})
	methods(group, path+"/errgroup", "Group", rows{
		"SetLimit": {Verb: Configure, Sets: sets(Limit, 1)},
		"Go":       {Verb: Submit, Task: 1, Fallible: true},
		"TryGo":    {Verb: Submit, Task: 1, Fallible: true, Try: true, Results: gives(Accepted)},
		"Wait":     {Verb: Wait, Results: gives(Failure)},
	})

	semaphore := &Library{Name: "semaphore", Permits: true, Mode: blocking(Size{}, PanicsCrash)}
	functions(semaphore, path+"/semaphore", rows{"NewWeighted": {Verb: Create, Results: gives(Handle), Sets: sets(Limit, 1)}})
	methods(semaphore, path+"/semaphore", "Weighted", permits)
}

func gopools() {
	submits := func(shared bool) rows {
		return rows{"Go": {Verb: Submit, Task: 1, Shared: shared}, "CtxGo": {Verb: Submit, Task: 2, Shared: shared}}
	}

	const bytedancePath = "github.com/bytedance/gopkg/util/gopool"
	bytedance := &Library{Name: "bytedance gopool", Mode: queueing(one, PanicsLogged)}
	functions(bytedance, bytedancePath, rows{"NewPool": {Verb: Create, Results: gives(Handle), Sets: sets(Limit, 2)}})
	functions(bytedance, bytedancePath, submits(true))
	methods(bytedance, bytedancePath, "Pool", submits(false))
	functions(bytedance, bytedancePath, rows{
		"SetCap":      {Verb: Configure, Shared: true, Sets: sets(Limit, 1)},
		"WorkerCount": {Verb: Measure, Shared: true},
	})
	methods(bytedance, bytedancePath, "Pool", rows{"SetCap": {Verb: Configure, Sets: sets(Limit, 1)}, "WorkerCount": {Verb: Measure}})

	const cloudwegoPath = "github.com/cloudwego/gopkg/concurrency/gopool"
	cloudwego := &Library{Name: "cloudwego gopool", Mode: blocking(noLimit, PanicsLogged)}
	functions(cloudwego, cloudwegoPath, rows{"NewGoPool": {Verb: Create, Results: gives(Handle)}})
	functions(cloudwego, cloudwegoPath, submits(true))
	methods(cloudwego, cloudwegoPath, "GoPool", submits(false))
	methods(cloudwego, cloudwegoPath, "GoPool", rows{"CurrentWorkers": {Verb: Measure}})
}

func goZero() {
	const path = "github.com/zeromicro/go-zero/core/threading"
	lib := &Library{Name: "TaskRunner", Mode: blocking(Size{}, PanicsLogged)}
	functions(lib, path, rows{"NewTaskRunner": {Verb: Create, Results: gives(Handle), Sets: sets(Limit, 1)}})
	methods(lib, path, "TaskRunner", rows{
		"Schedule":            {Verb: Submit, Task: 1},
		"ScheduleImmediately": {Verb: Submit, Task: 1, Try: true, Results: gives(Rejection)},
		"Wait":                {Verb: Wait},
	})
	functions(nil, path, rows{
		"GoSafe":     {Verb: Spawn, Task: 1},
		"GoSafeCtx":  {Verb: Spawn, Task: 2},
		"RunSafe":    {Verb: Inline, Task: 1},
		"RunSafeCtx": {Verb: Inline, Task: 2},
	})
	methods(waitGroup, path, "RoutineGroup", rows{"Run RunSafe": {Verb: Spawn, Task: 1}, "Wait": {Verb: Wait}})
	functions(nil, "github.com/zeromicro/go-zero/core/mr", rows{"Finish FinishVoid": {Verb: Inline, Task: 1}})
}

func grpool() {
	const path = "github.com/gogf/gf/v2/os/grpool"
	lib := &Library{
		Name: "grpool", Leaks: "its memory, which a global timer holds", AfterStop: Refuses,
		Rescue: "pass a recover function", Mode: queueing(noLimit, PanicsCrash),
	}
	submits := func(shared bool) rows {
		add := Call{Verb: Submit, Ctx: 1, Task: 2, TaskCtx: true, Results: gives(Rejection), Shared: shared}
		recovering := add
		recovering.Recover = 3
		return rows{"Add": add, "AddWithRecover": recovering}
	}
	functions(lib, path, rows{
		"New":           {Verb: Create, Results: gives(Handle), Variadic: true, Sets: sets(Limit, 1)},
		"NewWithOption": {Verb: Create, Results: gives(Handle), Sets: []Set{{Limit, 1, "Limit"}}},
	})
	functions(lib, path, submits(true))
	methods(lib, path, "Pool", submits(false))
	methods(lib, path, "Pool", rows{
		"Close":     {Verb: Stop, Discards: true},
		"SetCap":    {Verb: Configure, Sets: sets(Limit, 1)},
		"Jobs Size": {Verb: Measure},
	})
	functions(lib, path, rows{"Jobs Size": {Verb: Measure, Shared: true}})
	methods(nil, path, "PoolOption", nil)
}
