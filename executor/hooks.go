package executor

import "context"

// hooks are the functions of a Config.
//
// They often refer to the Executor, by way of the struct that owns it, so an
// idle worker must not keep them. The Executor holds them, and the pool does too
// only while it has tasks.
type hooks struct {
	onError  func(context.Context, error)
	onReject func(context.Context, func()) error
	around   func(context.Context, func(context.Context) error) error
}

// takeHooks moves the functions out of c.
func takeHooks(c *Config) *hooks {
	h := &hooks{c.OnError, c.OnReject, c.Around}
	c.OnError, c.OnReject, c.Around = nil, nil, nil
	return h
}

// pinHooks holds the hooks if the pool has a task, and otherwise lets them go.
// A settled pool queues tasks only while others run or a worker is on its way.
func (p *pool) pinHooks() {
	if p.begun+p.waking == 0 && !p.reporting {
		p.pinnedHooks = nil
	} else if p.pinnedHooks == nil {
		p.pinnedHooks = p.hooks()
	}
}
