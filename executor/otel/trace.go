// Package otel exports an executor's statistics and tasks to OpenTelemetry.
package otel

import (
	"context"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"
)

const (
	scopeName = "github.com/poolvet/poolvet/executor/otel"
	nameKey   = attribute.Key("executor.name")
)

// Around returns a hook for [executor.Config.Around] that runs each task in a
// span called "<name> task", where name is the executor's. The span is a child
// of the submitter's, so the gap before it is the time spent in the queue. A task
// that fails or panics gives it the status Error.
func Around(name string, provider trace.TracerProvider) func(context.Context, func(context.Context) error) error {
	tracer, spanName, attributes := provider.Tracer(scopeName), name+" task", trace.WithAttributes(nameKey.String(name))
	return func(ctx context.Context, task func(context.Context) error) error {
		ctx, span := tracer.Start(ctx, spanName, attributes)
		returned := false
		defer func() { // without recover, so that the executor sees the panic's own stack
			if !returned {
				span.SetStatus(codes.Error, "task panicked")
			}
			span.End()
		}()
		err := task(ctx)
		if err != nil {
			span.RecordError(err)
			span.SetStatus(codes.Error, err.Error())
		}
		returned = true
		return err
	}
}
