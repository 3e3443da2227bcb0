package knowledge

const (
	fxPath  = "go.uber.org/fx"
	digPath = "go.uber.org/dig"
)

// Lifecycle is the type through which constructors add hooks, and StartField and StopField are the fields of a hook.
const (
	Lifecycle  = fxPath + ".Lifecycle"
	StartField = "OnStart"
	StopField  = "OnStop"
)

func init() {
	functions(nil, fxPath, rows{
		// A decorator or a replacement counts as a second provider, so what it changes is not known.
		"Provide Decorate Supply Replace": {Verb: Provide, Task: 1},
		"Invoke":                          {Verb: Invoke, Task: 1},
		"Annotate":                        {Verb: Annotate, Task: 1, Options: 2},
		"As":                              {Verb: As},
		"Options":                         {Verb: Bundle, Options: 1},
		"Module":                          {Verb: Bundle, Options: 2},
		"New":                             {Verb: Assemble, Options: 1},
		"StartHook":                       {Verb: NewHook, Starts: true},
		"StopHook":                        {Verb: NewHook, Stops: true},
		"StartStopHook":                   {Verb: NewHook, Starts: true, Stops: true},
	})
	methods(nil, fxPath, "Lifecycle", rows{"Append": {Verb: AddHook, Task: 1}})
	methods(nil, fxPath, "Hook", nil)
	methods(nil, fxPath, "App", rows{
		"Run":       {Verb: RunHooks, Starts: true, Signals: true, Waits: true, Stops: true},
		"Start":     {Verb: RunHooks, Starts: true},
		"Stop":      {Verb: RunHooks, Waits: true, Stops: true},
		"Done Wait": {Verb: AwaitSignal},
	})

	functions(nil, digPath, rows{"New": {Verb: Assemble}, "As": {Verb: As}})
	methods(nil, digPath, "Container", rows{
		"Provide Decorate": {Verb: Provide, Task: 1, Options: 2},
		"Invoke":           {Verb: Invoke, Task: 1},
	})
	types[digPath+".Container"] = true
}

// The fields that a struct embeds to have its others filled in by the container, or provided to it.
const (
	ParameterObject = "In"
	ResultObject    = "Out"
)
