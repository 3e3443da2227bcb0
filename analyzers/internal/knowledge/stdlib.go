package knowledge

// waitGroup marks the types that count goroutines without limiting them.
var waitGroup = &Library{Name: "wait group"}

// Context is the name of the context type.
const Context = "context.Context"

func init() {
	methods(waitGroup, "sync", "WaitGroup", rows{
		"Add":  {Verb: Count},
		"Done": {Verb: Done},
		"Go":   {Verb: Spawn, Task: 1},
		"Wait": {Verb: Wait},
	})
	methods(nil, "sync", "Mutex RWMutex Locker", rows{"Lock RLock": {Verb: Lock}, "Unlock RUnlock": {Verb: Unlock}})
	methods(nil, "sync", "Cond", rows{"Wait": {Verb: Throttle}, "Signal Broadcast": {}})
	methods(nil, "sync", "Once", rows{"Do": {Verb: Once, Task: 1}})
	methods(nil, "sync", "Map", rows{"Store LoadOrStore Swap": {Verb: Put}, "Load LoadAndDelete": {Verb: Get}})
	functions(nil, "sync", rows{"OnceFunc OnceValue OnceValues": {Verb: OnceFunc, Task: 1}, "NewCond": {}})

	methods(nil, "sync/atomic", "Bool Int32 Int64 Uint32 Uint64", rows{"Load Store Add Swap CompareAndSwap": {Verb: Atomic}})
	methods(nil, "sync/atomic", "Pointer Value", rows{"Store Swap CompareAndSwap": {Verb: Put}, "Load": {Verb: Get}})
	for _, op := range []string{"Load", "Store", "Add", "Swap", "CompareAndSwap"} {
		functions(nil, "sync/atomic", rows{op + "Int32 " + op + "Int64 " + op + "Uint32 " + op + "Uint64": {Verb: Atomic, On: 1}})
	}
	methods(nil, "go.uber.org/atomic", "Bool Int32 Int64 Uint32 Uint64", rows{"Load Store Add Sub Inc Dec Swap CAS CompareAndSwap": {Verb: Atomic}})
	methods(nil, "golang.org/x/time/rate", "Limiter", rows{"Wait WaitN Allow AllowN": {Verb: Throttle}})

	methods(nil, "container/list", "List", rows{
		"PushBack PushFront": {Verb: Push, Task: 1},
		"Remove":             {Verb: Pop},
		"Front Back":         {Verb: Part},
		"Len":                {Verb: Measure},
	})
	methods(nil, "container/list", "Element", nil)

	child := Call{Verb: Derive, Ctx: 1, Results: gives(Handle, Cancel)}
	functions(nil, "context", rows{
		"Background TODO": {Verb: Background},
		"WithValue":       {Verb: Derive, Ctx: 1, Results: gives(Handle)},
		"WithoutCancel":   {Verb: Detach, Ctx: 1},
		"WithCancel WithCancelCause WithTimeout WithTimeoutCause WithDeadline WithDeadlineCause": child,
	})
	methods(nil, "context", "Context", rows{"Done": {Verb: Ended}, "Err": {Verb: Cause}, "Value Deadline": {}})
	functions(nil, "time", rows{"Sleep": {Verb: Throttle}, "AfterFunc": {Verb: Hand, Task: 2}})
	functions(nil, "runtime", rows{"SetFinalizer AddCleanup": {Verb: Hand, Task: 2}})

	functions(nil, "path/filepath", rows{"Walk WalkDir": {Verb: Inline, Task: 2, Repeats: Walk}})
	functions(nil, "io/fs", rows{"WalkDir": {Verb: Inline, Task: 3, Repeats: Walk}})
	functions(nil, "runtime/pprof", rows{"Do": {Verb: Inline, Task: 3}})

	functions(nil, "os/signal", rows{
		"Notify":        {Verb: AwaitSignal},
		"NotifyContext": {Verb: AwaitSignal, Ctx: 1, Results: gives(Handle, Cancel)},
	})
	methods(nil, "database/sql", "DB", rows{"SetMaxOpenConns": {Verb: LimitConns}})
	methods(nil, "net/http", "Client Transport Handler HandlerFunc", nil)
	methods(nil, "io", "Closer", nil)
	for _, carrier := range []string{Context, "net/http.Handler", "io.Closer", "sync.Cond"} {
		types[carrier] = true
	}
}

// ConnLimitField is the field of an HTTP transport that limits its connections to one host.
const ConnLimitField = "MaxConnsPerHost"

// ListValueField is the field of a list's element that holds what was pushed.
const ListValueField = "Value"

// CallsReceiver reports whether the method only calls its receiver, which is a function.
func CallsReceiver(method string) bool { return method == "ServeHTTP" }
