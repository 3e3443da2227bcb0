package main

import (
	"log"
	"os"
	"sync"
)

func write(path string, names []string) error {
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	defer out.Close() // want "Close can run while tasks"
	slots := make(chan struct{}, 4)
	var wg sync.WaitGroup
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		slots <- struct{}{}
		wg.Go(func() {
			defer func() { <-slots }()
			if _, err := out.Write(text); err != nil {
				log.Print(err)
			}
		})
	}
	wg.Wait()
	return nil
}

func main() { log.Print(write(os.Args[1], os.Args[2:])) }
