package helpers

import "testing"

func ReadAll(_ testing.TB, names []string, read func(string) error) error {
	results := make(chan error)
	for _, name := range names {
		go func() { results <- read(name) }()
	}
	for range names {
		if err := <-results; err != nil {
			return err
		}
	}
	return nil
}
