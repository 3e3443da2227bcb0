package server

type Server interface {
	RegisterService(info, handler any) error
	Run() error
}

func NewServer() Server { return nil }
