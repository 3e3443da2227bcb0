package names

import "context"

func Resolve(ctx context.Context, name string, lookUp func(string) string) (string, error) {
	answer := make(chan string, 1)
	go func() { answer <- lookUp(name) }()
	select {
	case a := <-answer:
		return a, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
