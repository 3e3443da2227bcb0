// Package executor runs tasks on a bounded set of goroutines behind a bounded
// queue.
//
// [Executor.Go] starts background work, [Submit] returns a [Future], and a
// [Group], [Map] or [Stream] runs a batch. What happens when there is no room is
// a [Policy]. A failure that nobody is there to read goes to [Config.OnError].
//
// # Contexts
//
// Every submit refuses a context that is already done, and every task sees the
// values of the context it was submitted with. A task started by Go is detached
// from that context's cancellation and deadline. The others follow them, and
// leave the queue if cancelled before they start.
//
// The context of a task started by Submit outlives the task, unless there is a
// [Config.RunTimeout]. Those of a batch end once it has been waited for and its
// tasks' parts have ended.
//
// # Parts
//
// What a running task starts on its own executor with Submit, a Group, Map or
// Stream, passing its own context or one derived from it, is a part of that task.
// The context may have passed through tasks of other executors, but not through
// Go. Any goroutine that holds the context counts as the task.
//
// An executor finishes what it accepts: a part is never refused, discarded or
// timed out in the queue, and only an immediate or late shutdown fails it. A full
// queue takes one extra part for each task, its reserve. To add another, the task
// first lets the reserve run in its place.
//
// A task that passes its context to a wait lends its place to the work it waits
// for, one task at a time, if that has not started. Recursion therefore finishes
// with one worker. If depth is the longest chain of such loans, then apart from
// tasks run by their callers:
//
//   - at most MaxWorkers × depth tasks have begun;
//   - at most QueueSize more than that are queued;
//   - at most MaxWorkers are at work, plus one for each lender that goes on beside
//     its borrower, as when its wait times out. That one takes the next free place.
//
// The executor cannot see a wait on a channel, a mutex or a [sync.WaitGroup], nor
// one made with an unrelated context. Those lend nothing, and deadlock if every
// worker waits for work still queued. A part must not wait for its parent, nor by
// such means for a sibling that the parent has yet to submit.
//
// # Overload
//
// The queue is first in, first out until MaxWorkers tasks have started late and
// missed their deadlines. Tasks that have waited for a tenth of their time are
// then passed over for fresher ones, until the queue has emptied and the misses
// have stopped. Tasks without a deadline always keep their order, and a batch is
// not passed over once one of its tasks has started.
//
// If instead their submitters keep cancelling tasks that started late, as HTTP
// clients do by leaving, then under [Reject] the executor refuses what would wait
// as long, even though the queue has room. [Config.StrictOrder] turns off both.
package executor
