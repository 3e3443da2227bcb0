package names

import "context"

func Resolve(ctx context.Context, name string, lookUp func(string) string) (string, error) {
	answer := make(chan string)
	go func() { answer <- lookUp(name) }() // want "blocks for ever sending on answer"
	select {
	case a := <-answer:
		return a, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
