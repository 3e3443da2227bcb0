package builder

import "sigs.k8s.io/controller-runtime/pkg/reconcile"

type Builder = TypedBuilder[reconcile.Request]

type TypedBuilder[R comparable] struct{}

func (*TypedBuilder[R]) Complete(reconcile.TypedReconciler[R]) error { return nil }
