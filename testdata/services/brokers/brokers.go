// What a broker delivers comes again and again.
package brokers

import (
	"context"
	"log"

	"cloud.google.com/go/pubsub/v2"
	"github.com/IBM/sarama"
	"github.com/gammazero/workerpool"
	"github.com/hibiken/asynq"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"
)

func work() {}

type Indexer struct{ pool *workerpool.WorkerPool }

func NewIndexer() *Indexer { return &Indexer{workerpool.New(4)} }

func (x *Indexer) Listen(conn *nats.Conn) error {
	_, err := conn.QueueSubscribe("pages", "indexers", x.index)
	return err
}

func (x *Indexer) index(*nats.Msg) {
	x.pool.Submit(work) // want "a stream feeds"
}

var waited = workerpool.New(4)

func WaitsForEach(conn *nats.Conn) error {
	_, err := conn.Subscribe("pages", func(*nats.Msg) { waited.SubmitWait(work) })
	return err
}

// These brokers send only so many messages that are not acknowledged, which bounds the queue.
var acknowledged = workerpool.New(4)

func JetStream(c jetstream.Consumer) error {
	_, err := c.Consume(func(m jetstream.Msg) {
		acknowledged.Submit(func() { _ = m.Ack() })
		workerpool.New(2).Submit(work) // want "poolleak"
	})
	return err
}

func PubSub(ctx context.Context, s *pubsub.Subscriber) error {
	return s.Receive(ctx, func(_ context.Context, m *pubsub.Message) {
		acknowledged.Submit(m.Ack)
		workerpool.New(2).Submit(work) // want "poolleak"
	})
}

type claims struct{ pool *workerpool.WorkerPool }

func (claims) Setup(sarama.ConsumerGroupSession) error   { return nil }
func (claims) Cleanup(sarama.ConsumerGroupSession) error { return nil }

func (c claims) ConsumeClaim(_ sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for range claim.Messages() {
		c.pool.Submit(work) // want "a stream feeds"
	}
	return nil
}

var partitions = workerpool.New(4)

func Sarama(ctx context.Context, group sarama.ConsumerGroup) error {
	return group.Consume(ctx, nil, claims{partitions})
}

var records = workerpool.New(4)

func Franz(ctx context.Context, client *kgo.Client) {
	for {
		fetches := client.PollFetches(ctx)
		if fetches.IsClientClosed() {
			return
		}
		fetches.EachRecord(func(*kgo.Record) {
			records.Submit(work) // want "a stream feeds"
		})
	}
}

var read = workerpool.New(4)

func Kafka(ctx context.Context, reader *kafka.Reader) {
	for {
		if _, err := reader.ReadMessage(ctx); err != nil {
			log.Print(err)
			return
		}
		read.Submit(work) // want "a stream feeds"
	}
}

var delivered = workerpool.New(4)

func Rabbit(ch *amqp.Channel) error {
	const autoAck = true
	deliveries, err := ch.Consume("jobs", "", autoAck, false, false, false, nil)
	if err != nil {
		return err
	}
	for range deliveries {
		delivered.Submit(work) // want "a stream feeds"
	}
	return nil
}

type resizer struct{ pool *workerpool.WorkerPool }

func (r *resizer) ProcessTask(context.Context, *asynq.Task) error {
	r.pool.Submit(work) // want "a stream feeds"
	return nil
}

var images, mails = workerpool.New(4), workerpool.New(4)

func Asynq(mux *asynq.ServeMux) {
	mux.Handle("resize", &resizer{images})
	mux.HandleFunc("mail", func(context.Context, *asynq.Task) error {
		mails.Submit(work) // want "a stream feeds"
		return nil
	})
}

type Handler interface{ Handle(*nats.Msg) }

type base struct{ pool *workerpool.WorkerPool }

func (b *base) Handle(*nats.Msg) {
	b.pool.Submit(work) // want "a stream feeds"
}

type auditor struct{ base }

var audits = workerpool.New(4)

// ThroughInterface subscribes a method that its type has by embedding.
func ThroughInterface(conn *nats.Conn) error {
	var h Handler = &auditor{base{audits}}
	_, err := conn.Subscribe("audit", h.Handle)
	return err
}
