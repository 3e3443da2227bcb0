package knowledge

var verbNames = [...]string{
	Create: "create", Subpool: "subpool", NewGroup: "new group", Option: "option", Configure: "configure", Submit: "submit",
	Wait: "wait", Stop: "stop", Restart: "restart", Acquire: "acquire", Release: "release", Measure: "measure",

	Spawn: "spawn", Count: "count", Done: "done", Lock: "lock", Unlock: "unlock", Once: "once", OnceFunc: "once func",
	Inline: "inline", Atomic: "atomic", Throttle: "throttle", Put: "put", Get: "get", NewKeyQueue: "new key queue", Push: "push", Pop: "pop",

	Background: "background", Derive: "derive", Detach: "detach", Ended: "ended", Cause: "cause",
	RequestContext: "request context", Part: "part", Borrow: "borrow", Keep: "keep", Copy: "copy",

	NewApp: "new app", Serve: "serve", StopServing: "stop serving", CloseServer: "close server",
	AwaitSignal: "await signal", LimitConns: "limit conns", TurnOn: "turn on", Hand: "hand", Poll: "poll",

	Provide: "provide", Annotate: "annotate", As: "as", Invoke: "invoke", Bundle: "bundle", Assemble: "assemble",
	NewHook: "new hook", AddHook: "add hook", RunHooks: "run hooks",

	Send: "send", Receive: "receive", Close: "close", Read: "read", Write: "write", Use: "use", Touch: "touch",
	Recover: "recover", Unseen: "unseen",
}

func (v Verb) String() string { return verbNames[v] }

var repeatsNames = [...]string{
	AtMostOnce: "once", Counted: "counted", Collection: "collection", Query: "query",
	Channel: "channel", Stream: "stream", Walk: "walk", Endless: "endless",
}

func (r Repeats) String() string { return repeatsNames[r] }
