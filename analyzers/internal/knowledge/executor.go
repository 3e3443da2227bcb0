package knowledge

// executorPolicies lists what each value of executor.Policy does.
var executorPolicies = []WhenFull{Rejects, Blocks, RunsOnCaller, Discards, Discards}

func executor() {
	const path = "github.com/poolvet/poolvet/executor"
	lib := &Library{
		Name: "executor", Leaks: "its workers, until they are collected", LazyStart: true, AfterStop: Refuses, Lends: true, Reports: true,
		Await: "wait for a future or a group, which learns of the drop",
		Mode: func(s Settings) Mode {
			mode := Mode{Limit: s[Limit].size(Size{}), Backlog: s[Queue].size(noQueue), WhenFull: Unclear, Panics: PanicsLogged}
			if policy := s[Policy]; policy.Known && 0 <= policy.N && policy.N < int64(len(executorPolicies)) {
				mode.WhenFull = executorPolicies[policy.N]
			}
			if s[RunsRejected].Given {
				mode.WhenFull = RunsOnCaller
			}
			if mode.WhenFull == Blocks && s[Patience].mayBeOn() {
				mode.WhenFull, mode.Patient = Rejects, true
			}
			mode.Expires = s[Expiry].mayBeOn() && mode.WhenFull != Unclear // or the whole Config may be out of sight
			return mode
		},
	}
	submit := Call{Verb: Submit, Ctx: 1, On: 2, Task: 3, TaskCtx: true, Fallible: true, Part: true, Results: gives(Future, Rejection)}
	try := submit
	try.Try = true
	each := Call{Verb: Submit, Ctx: 1, On: 2, Task: 4, TaskCtx: true, Part: true, Batch: true, Waits: true, Repeats: Collection}
	collect := each
	collect.Fallible, collect.Results = true, gives(Other, Failure)
	functions(lib, path, rows{
		"New": {Verb: Create, Results: gives(Handle, Other), Sets: []Set{
			{Limit, 1, "MaxWorkers"}, {Queue, 1, "QueueSize"}, {Policy, 1, "WhenFull"}, {OnReject, 1, "OnReject"},
			{Patience, 1, "SubmitTimeout"}, {Expiry, 1, "QueueTimeout"}, {OnError, 1, "OnError"},
		}},
		"Submit":    submit,
		"TrySubmit": try,
		"Map":       collect,
		"Stream":    each, // its loop is given each error
	})
	methods(lib, path, "Executor", rows{
		"Go":                       {Verb: Submit, Ctx: 1, Task: 2, TaskCtx: true, Detaches: true, Results: gives(Rejection)},
		"TryGo":                    {Verb: Submit, Ctx: 1, Task: 2, TaskCtx: true, Detaches: true, Try: true, Results: gives(Rejection)},
		"NewGroup":                 {Verb: NewGroup, Results: gives(Handle)},
		"Shutdown":                 {Verb: Stop, Ctx: 1, Waits: true},
		"ShutdownDrop ShutdownNow": {Verb: Stop, Ctx: 1, Waits: true, Discards: true, Results: gives(Abandoned)},
		"Stats":                    {Verb: Measure},
		"Tune":                     {Verb: Configure, Sets: sets(Policy, 1)},
	})
	methods(lib, path, "Future", rows{"Wait": {Verb: Wait, Ctx: 1, Results: gives(Other, Failure)}, "Done": {Verb: Ended}})
	methods(lib, path, "Group", rows{
		"Go":       {Verb: Submit, Ctx: 1, Task: 2, TaskCtx: true, Fallible: true, Part: true, Batch: true},
		"Wait":     {Verb: Wait, Ctx: 1, Results: gives(Other, Failure)},
		"SetLimit": {}, // its own tasks may go past that limit, so it adds no way to hang
	})
	methods(nil, path, "Config", nil)
}
