package main

import (
	"context"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v5"
	"github.com/valyala/fasthttp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

const waits = "waits for its handlers"

func servers() []Answer {
	closeHTTP := func(s *http.Server) { check(s.Close()) }
	shutHTTP := func(s *http.Server) { check(s.Shutdown(context.Background())) }
	return []Answer{
		{"net/http.Server.Close", waits, waitsForHandler(get, netHTTP(closeHTTP))},
		{"net/http.Server.Shutdown", waits, waitsForHandler(get, netHTTP(shutHTTP))},
		{"github.com/valyala/fasthttp.Server.Shutdown", waits, waitsForHandler(get, fast)},
		{"github.com/labstack/echo/v5.StartConfig.Start", waits, waitsForHandler(get, echo5)},
		{"google.golang.org/grpc.Server.Stop", waits, waitsForHandler(invoke, rpc((*grpc.Server).Stop))},
		{"google.golang.org/grpc.Server.GracefulStop", waits, waitsForHandler(invoke, rpc((*grpc.Server).GracefulStop))},
		{"google.golang.org/grpc.WaitForHandlers", "makes Stop wait", waitsForHandler(invoke, rpc((*grpc.Server).Stop, grpc.WaitForHandlers(true)))},
	}
}

// A server starts to serve, and returns the call that stops it.
type server func(l net.Listener, handle func()) (stop func())

// waitsForHandler stops a server during a request. The handler ends when the stop has returned, or else after a while.
func waitsForHandler(request func(addr string), start server) bool {
	var ended atomic.Bool
	started, stopped := make(chan struct{}), make(chan struct{})
	defer close(stopped)
	l := must(net.Listen("tcp", "127.0.0.1:0"))
	stop := start(l, func() {
		close(started)
		select {
		case <-stopped:
		case <-time.After(time.Second):
		}
		ended.Store(true)
	})
	go request(l.Addr().String())
	<-started
	stop()
	return ended.Load()
}

func get(addr string) {
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	if response, err := client.Get("http://" + addr); err == nil {
		check(response.Body.Close())
	}
}

func invoke(addr string) {
	conn := must(grpc.NewClient(addr, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy()))
	defer func() { check(conn.Close()) }()
	_, _ = must(conn.NewStream(context.Background(), &grpc.StreamDesc{ClientStreams: true}, "/probe/call")).Header() // the stop may break the call
}

// serve drops the error by which a server says that it was stopped.
func serve(s interface{ Serve(net.Listener) error }, l net.Listener) { _ = s.Serve(l) }

func netHTTP(stop func(*http.Server)) server {
	return func(l net.Listener, handle func()) func() {
		s := &http.Server{Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) { handle() })}
		go serve(s, l)
		return func() { stop(s) }
	}
}

func fast(l net.Listener, handle func()) func() {
	s := &fasthttp.Server{Handler: func(*fasthttp.RequestCtx) { handle() }}
	go serve(s, l)
	return func() { check(s.Shutdown()) }
}

func echo5(l net.Listener, handle func()) func() {
	ctx, cancel := context.WithCancel(context.Background())
	returned := make(chan error)
	go func() {
		config := echo.StartConfig{Listener: l, HideBanner: true, HidePort: true}
		returned <- config.Start(ctx, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { handle() }))
	}()
	return func() { cancel(); check(<-returned) }
}

func rpc(stop func(*grpc.Server), options ...grpc.ServerOption) server {
	return func(l net.Listener, handle func()) func() {
		s := grpc.NewServer(append(options, grpc.UnknownServiceHandler(func(any, grpc.ServerStream) error { handle(); return nil }))...)
		go serve(s, l)
		return func() { stop(s) }
	}
}
