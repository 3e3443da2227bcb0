package replay

import "context"

type Session interface {
	Stopped() <-chan struct{}
	Lifetime() context.Context
}

func Replay(ctx context.Context, s Session, commands []string, run func(string)) {
	todo := make(chan string)
	defer close(todo)
	go func() {
		for {
			select {
			case command, ok := <-todo:
				if !ok {
					return
				}
				run(command)
			case <-s.Stopped():
				return
			}
		}
	}()
	for _, command := range commands {
		select {
		case todo <- command:
		case <-s.Lifetime().Done():
			return
		}
	}
}
