// A method of a Twirp service is a request. Another method of the same shape is not.
package server

import (
	"context"

	"github.com/alitto/pond"
	"poolvet.test/frameworks/twirp/hats"
	"poolvet.test/rules/remote"
)

var p = pond.New(4, 100)

type Server struct{}

func (*Server) MakeHat(ctx context.Context, _ *hats.Size) (*hats.Hat, error) {
	p.Submit(func() { _ = remote.Call(ctx, "hat") }) // want "taskcontext"
	return &hats.Hat{}, nil
}

func (*Server) MakeCap(ctx context.Context, _ *hats.Size) (*hats.Hat, error) {
	p.Submit(func() { _ = remote.Call(ctx, "cap") })
	return &hats.Hat{}, nil
}
