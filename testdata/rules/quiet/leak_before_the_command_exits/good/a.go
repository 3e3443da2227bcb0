package main

import (
	"log"
	"os"
)

func readAll(names []string, read func(string) error) error {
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

func main() { log.Print(readAll(os.Args[1:], os.Remove)) }
