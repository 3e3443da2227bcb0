package main

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	pond1 "github.com/alitto/pond"
	"github.com/alitto/pond/v2"
	"github.com/panjf2000/ants/v2"
)

var errTask = errors.New("the task failed")

func pools() []Answer {
	return []Answer{
		{"github.com/panjf2000/ants/v2.Pool.Reboot", "opens the pool again", reboots()},
		{"github.com/alitto/pond.WorkerPool.SubmitBefore", "may skip its task", skipsLateTask()},
		{"github.com/alitto/pond.TaskGroupWithContext.Submit", "may skip its task", skipsInContextGroup()},
		{"github.com/alitto/pond/v2.TaskGroup.SubmitErr", "may skip its task", skipsInGroup()},
	}
}

func reboots() bool {
	p := must(ants.NewPool(1))
	p.Release()
	p.Reboot()
	defer p.Release()
	return p.Submit(func() {}) == nil
}

func skipsLateTask() bool {
	var ran atomic.Bool
	p := pond1.New(1, 1)
	p.Submit(func() { time.Sleep(20 * time.Millisecond) })
	p.SubmitBefore(func() { ran.Store(true) }, time.Nanosecond)
	p.StopAndWait()
	return !ran.Load()
}

func skipsInContextGroup() bool {
	var ran atomic.Bool
	p := pond1.New(1, 2)
	group, _ := p.GroupContext(context.Background())
	group.Submit(func() error { return errTask })
	group.Submit(func() error { ran.Store(true); return nil })
	p.StopAndWait()
	return !ran.Load()
}

func skipsInGroup() bool {
	var ran atomic.Bool
	p := pond.NewPool(1)
	p.NewGroup().SubmitErr(func() error { return errTask }, func() error { ran.Store(true); return nil })
	p.StopAndWait()
	return !ran.Load()
}
