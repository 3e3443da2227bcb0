// Package generated has the declarations by which gqlgen's generated code is known.
package generated

import "context"

type Config struct{ Resolvers ResolverRoot }

type ResolverRoot interface {
	Mutation() MutationResolver
	Subscription() SubscriptionResolver
}

type MutationResolver interface {
	Invite(ctx context.Context, address string) (bool, error)
}

type SubscriptionResolver interface {
	Prices(ctx context.Context) (<-chan int, error)
}

func NewExecutableSchema(Config) any { return nil }
