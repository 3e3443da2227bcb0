package knowledge

// executorPolicies lists what each value of executor.Policy does.
var executorPolicies = []WhenFull{Rejects, Blocks, RunsOnCaller, Discards, Discards}

func executor() {
	const path = "github.com/poolvet/poolvet/executor"
	lib := &Library{
		Name: "executor", Leaks: "its workers, until they are collected", LazyStart: true, AfterStop: Refuses, Lends: true, Reports: true,
		Mode: func(s Settings) Mode {
			mode := Mode{Limit: s[Limit].size(Size{}), Backlog: s[Queue].size(noQueue), WhenFull: Unclear, Panics: PanicsLogged}
			if policy := s[Policy]; policy.Known && 0 <= policy.N && policy.N < int64(len(executorPolicies)) {
				mode.WhenFull = executorPolicies[policy.N]
			}
			if s[RunsRejected].Given {
				mode.WhenFull = RunsOnCaller
			}
			return mode
		},
	}
	submit := Call{Verb: Submit, Ctx: 1, On: 2, Task: 3, TaskCtx: true, Fallible: true, Results: gives(Future, Rejection)}
	try := submit
	try.Try = true
	functions(lib, path, rows{
		"New": {Verb: Create, Results: gives(Handle, Other), Sets: []Set{
			{Limit, 1, "MaxWorkers"}, {Queue, 1, "QueueSize"}, {Policy, 1, "WhenFull"}, {OnReject, 1, "OnReject"},
		}},
		"Submit":    submit,
		"TrySubmit": try,
		"Map":       {Verb: Submit, Ctx: 1, On: 2, Task: 4, TaskCtx: true, Fallible: true, Waits: true, Repeats: Collection, Results: gives(Other, Failure)},
	})
	methods(lib, path, "Executor", rows{
		"Go":          {Verb: Submit, Ctx: 1, Task: 2, TaskCtx: true, Detaches: true, Results: gives(Rejection)},
		"TryGo":       {Verb: Submit, Ctx: 1, Task: 2, TaskCtx: true, Detaches: true, Try: true, Results: gives(Rejection)},
		"NewGroup":    {Verb: NewGroup, Results: gives(Handle)},
		"Shutdown":    {Verb: Stop, Ctx: 1, Waits: true},
		"ShutdownNow": {Verb: Stop, Ctx: 1, Waits: true, Discards: true, Results: gives(Abandoned)},
		"Stats":       {Verb: Measure},
		"Tune":        {Verb: Configure, Sets: sets(Policy, 1)},
	})
	methods(lib, path, "Future", rows{"Wait": {Verb: Wait, Ctx: 1, Results: gives(Other, Failure)}, "Done": {Verb: Ended}})
	methods(lib, path, "Group", rows{
		"Go":   {Verb: Submit, Ctx: 1, Task: 2, TaskCtx: true, Fallible: true},
		"Wait": {Verb: Wait, Ctx: 1, Results: gives(Other, Failure)},
	})
	methods(nil, path, "Config", nil)
}
