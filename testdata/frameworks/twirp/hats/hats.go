// Package hats has the declarations by which Twirp's generated code is known.
package hats

import (
	"context"
	"net/http"
)

type Size struct{ Inches int }

type Hat struct{}

type Haberdasher interface {
	MakeHat(context.Context, *Size) (*Hat, error)
}

type TwirpServer interface{ http.Handler }

func NewHaberdasherServer(svc Haberdasher, opts ...any) TwirpServer { return nil }
