// Event handlers, reconcilers and periodic functions run again and again, even if main sets them up.
package main

import (
	"context"
	"time"

	"github.com/gammazero/workerpool"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var (
	pods       cache.SharedIndexInformer
	controller *builder.Builder
)

func work() {}

type reconciler struct{}

func (*reconciler) Reconcile(context.Context, reconcile.Request) (reconcile.Result, error) {
	workerpool.New(2).Submit(work) // want "made for each reconcile"
	return reconcile.Result{}, nil
}

func main() {
	shared := workerpool.New(4)
	pods.AddEventHandler(cache.FilteringResourceEventHandler{Handler: cache.ResourceEventHandlerFuncs{
		AddFunc: func(any) {
			workerpool.New(2).Submit(work) // want "poolleak"
		},
		DeleteFunc: func(any) { shared.Submit(work) },
	}})
	controller.Complete(&reconciler{})
	wait.Until(func() {
		workerpool.New(2).Submit(work) // want "poolleak"
	}, time.Minute, nil)
}
