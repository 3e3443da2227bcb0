// A resolver is a request. A subscription's context lasts for as long as its channel is read.
package main

import (
	"context"

	"github.com/gammazero/workerpool"
	"poolvet.test/frameworks/gqlgen/generated"
	"poolvet.test/rules/remote"
)

type Resolver struct{ pool *workerpool.WorkerPool }

type (
	mutationResolver     struct{ *Resolver }
	subscriptionResolver struct{ *Resolver }
)

func (r *Resolver) Mutation() generated.MutationResolver         { return &mutationResolver{r} }
func (r *Resolver) Subscription() generated.SubscriptionResolver { return &subscriptionResolver{r} }

func (r *mutationResolver) Invite(ctx context.Context, address string) (bool, error) {
	r.pool.Submit(func() { _ = remote.Call(ctx, address) }) // want "taskcontext" "requests feed"
	return true, nil
}

func (r *subscriptionResolver) Prices(ctx context.Context) (<-chan int, error) {
	prices := make(chan int)
	r.pool.Submit(func() { _ = remote.Call(ctx, "prices"); close(prices) })
	return prices, nil
}

func main() {
	generated.NewExecutableSchema(generated.Config{Resolvers: &Resolver{workerpool.New(4)}})
	select {}
}
