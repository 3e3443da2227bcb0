package knowledge

import "strings"

// Message describes the functions that are called for each message, as fast as they return.
var Message = &Request{Framework: "consumer", Repeats: Stream, Per: "message"}

var (
	// delivery is a message of a broker that sends only so many before they are acknowledged.
	delivery  = &Request{Framework: "consumer", Repeats: Channel, Per: "message"}
	scheduled = &Request{Framework: "scheduler", Repeats: Channel, Per: "run of the job"}
	// change comes from a cache that buffers without limit itself, so pushing back on it would gain nothing.
	change = &Request{Framework: "Kubernetes", Repeats: Channel, Per: "event"}
)

func calling(request *Request, task int, methods string) Call {
	return Call{Verb: Hand, Task: task, Calls: request, Methods: methods}
}

func init() {
	brokers()
	schedulers()
	kubernetes()
}

func brokers() {
	const nats = "github.com/nats-io/nats.go"
	subscriptions := func(request *Request) rows {
		return rows{"Subscribe": calling(request, 2, ""), "QueueSubscribe": calling(request, 3, "")}
	}
	methods(nil, nats, "Conn EncodedConn", subscriptions(Message))
	methods(nil, nats, "JetStream", subscriptions(delivery))
	methods(nil, nats, "Subscription", rows{"NextMsg NextMsgWithContext": {Verb: Poll}})
	methods(nil, nats+"/jetstream", "Consumer PushConsumer", rows{"Consume": calling(delivery, 1, "")})

	claim := &Request{Framework: "sarama", Repeats: Channel, Per: "rebalance"}
	for _, path := range []string{"github.com/IBM/sarama", "github.com/Shopify/sarama"} {
		methods(nil, path, "ConsumerGroup", rows{"Consume": calling(claim, 3, "Setup ConsumeClaim Cleanup")})
	}

	const franz = "github.com/twmb/franz-go/pkg/kgo"
	methods(nil, franz, "Client GroupTransactSession", rows{"PollFetches PollRecords": {Verb: Poll}})
	each := Call{Verb: Inline, Task: 1, Repeats: Collection}
	methods(nil, franz, "Fetches", rows{"EachTopic EachPartition EachRecord": each})
	methods(nil, franz, "FetchTopic", rows{"EachPartition EachRecord": each})
	methods(nil, franz, "FetchPartition FetchTopicPartition", rows{"EachRecord": each})

	methods(nil, "github.com/segmentio/kafka-go", "Reader", rows{"ReadMessage FetchMessage": {Verb: Poll}})

	methods(nil, "cloud.google.com/go/pubsub", "Subscription", rows{"Receive": calling(delivery, 2, "")})
	methods(nil, "cloud.google.com/go/pubsub/v2", "Subscriber", rows{"Receive": calling(delivery, 2, "")})

	const asynq = "github.com/hibiken/asynq"
	task := &Request{Framework: "asynq", Repeats: Stream, Per: "task"}
	methods(nil, asynq, "ServeMux", rows{"Handle HandleFunc": calling(task, 2, "ProcessTask")})
	run := serveToTheEnd
	run.Task, run.Calls, run.Methods = 1, task, "ProcessTask"
	methods(nil, asynq, "Server", rows{"Start": calling(task, 1, "ProcessTask"), "Run": run})
}

func schedulers() {
	for _, path := range []string{"github.com/robfig/cron", "github.com/robfig/cron/v3"} {
		methods(nil, path, "Cron", rows{"AddFunc AddJob Schedule": calling(scheduled, 2, "Run")})
	}
	methods(nil, "github.com/go-co-op/gocron", "Scheduler", rows{"Do DoWithJobDetails": calling(scheduled, 1, "")})
	functions(nil, "github.com/go-co-op/gocron/v2", rows{"NewTask": calling(scheduled, 1, "")})
}

const workqueue = "k8s.io/client-go/util/workqueue"

// IsKeyQueue reports whether the named type is a list in which a key waits at most once.
func IsKeyQueue(typeName string) bool { return strings.HasPrefix(typeName, workqueue+".") }

func kubernetes() {
	const cache = "k8s.io/client-go/tools/cache"
	const events = "OnAdd OnUpdate OnDelete AddFunc UpdateFunc DeleteFunc Handler"
	methods(nil, cache, "SharedInformer", rows{
		"AddEventHandler AddEventHandlerWithResyncPeriod AddEventHandlerWithOptions": calling(change, 1, events),
	})
	functions(nil, cache, rows{
		"NewInformer NewIndexerInformer NewTransformingInformer NewTransformingIndexerInformer": calling(change, 4, events),
	})
	methods(nil, cache, "ResourceEventHandlerFuncs ResourceEventHandlerDetailedFuncs FilteringResourceEventHandler", nil)

	functions(nil, workqueue, rows{
		"New NewNamed NewWithConfig NewTyped NewTypedWithConfig":                                                                  {Verb: NewKeyQueue},
		"NewDelayingQueue NewNamedDelayingQueue NewDelayingQueueWithConfig NewTypedDelayingQueue NewTypedDelayingQueueWithConfig": {Verb: NewKeyQueue},
		"NewRateLimitingQueue NewNamedRateLimitingQueue NewRateLimitingQueueWithConfig":                                           {Verb: NewKeyQueue},
		"NewTypedRateLimitingQueue NewTypedRateLimitingQueueWithConfig":                                                           {Verb: NewKeyQueue},
	})
	const queues = "Type Typed Interface TypedInterface DelayingInterface TypedDelayingInterface RateLimitingInterface TypedRateLimitingInterface"
	methods(nil, workqueue, queues, rows{"Add AddAfter AddRateLimited": {Verb: Push, Task: 1}, "Get": {Verb: Pop}, "Len": {Verb: Measure}})
	for name := range strings.FieldsSeq(queues) {
		types[Qualify(workqueue, name)] = true
	}

	reconcile := calling(&Request{Framework: "controller-runtime", Repeats: Channel, Per: "reconcile"}, 1, "Reconcile")
	methods(nil, "sigs.k8s.io/controller-runtime/pkg/builder", "Builder TypedBuilder", rows{"Complete Build": reconcile})

	functions(nil, "k8s.io/apimachinery/pkg/util/wait", rows{
		"Forever Until NonSlidingUntil JitterUntil BackoffUntil":                                     {Verb: Inline, Task: 1, Repeats: Channel},
		"UntilWithContext NonSlidingUntilWithContext JitterUntilWithContext BackoffUntilWithContext": {Verb: Inline, Task: 2, Repeats: Channel},
	})
}
