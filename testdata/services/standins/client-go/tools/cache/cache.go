package cache

type ResourceEventHandler interface{ OnDelete(obj any) }

type ResourceEventHandlerFuncs struct {
	AddFunc    func(obj any)
	DeleteFunc func(obj any)
}

func (ResourceEventHandlerFuncs) OnDelete(any) {}

type FilteringResourceEventHandler struct{ Handler ResourceEventHandler }

func (FilteringResourceEventHandler) OnDelete(any) {}

type SharedInformer interface {
	AddEventHandler(ResourceEventHandler) (registration any, _ error)
}

type SharedIndexInformer interface{ SharedInformer }
