package workqueue

type TypedInterface[T comparable] interface {
	Add(item T)
	Get() (item T, shutdown bool)
	Done(item T)
	ShutDown()
}

type TypedRateLimitingInterface[T comparable] interface {
	TypedInterface[T]
	AddRateLimited(item T)
}

type TypedRateLimiter[T comparable] interface{ Forget(item T) }

func NewTypedRateLimitingQueue[T comparable](TypedRateLimiter[T]) TypedRateLimitingInterface[T] {
	return nil
}
