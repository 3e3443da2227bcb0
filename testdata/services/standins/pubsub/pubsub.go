package pubsub

import "context"

type Message struct{ Data []byte }

func (*Message) Ack() {}

type Subscriber struct{}

func (*Subscriber) Receive(context.Context, func(context.Context, *Message)) error { return nil }
