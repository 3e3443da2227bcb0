package main

import "log"

func announce(texts []string) chan bool {
	never := make(chan bool)
	go func() {
		for _, text := range texts {
			log.Print(text, cap(never))
		}
	}()
	return never
}

func main() { <-announce([]string{"ready"}) }
