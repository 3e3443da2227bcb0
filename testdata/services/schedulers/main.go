// A scheduled job runs again and again, even if main sets it up. Its pace is the clock's, so it fills no queue.
package main

import (
	"time"

	"github.com/gammazero/workerpool"
	gocron1 "github.com/go-co-op/gocron"
	"github.com/go-co-op/gocron/v2"
	"github.com/robfig/cron/v3"
)

func work() {}

type report struct{}

func (report) Run() {
	workerpool.New(2).Submit(work) // want "poolleak"
}

func main() {
	c, shared := cron.New(), workerpool.New(4)
	c.AddJob("@daily", report{})
	c.AddFunc("@hourly", func() {
		workerpool.New(2).Submit(work) // want "poolleak"
	})
	c.AddFunc("@hourly", func() {
		p := workerpool.New(2)
		defer p.StopWait()
		p.Submit(work)
	})
	c.AddFunc("@hourly", func() { shared.Submit(work) })

	gocron1.NewScheduler(time.UTC).Every(time.Minute).Do(func() {
		workerpool.New(2).Submit(work) // want "poolleak"
	})
	s, _ := gocron.NewScheduler()
	s.NewJob(gocron.DurationJob(time.Minute), gocron.NewTask(func() {
		workerpool.New(2).Submit(work) // want "poolleak"
	}))
	c.Run()
}
