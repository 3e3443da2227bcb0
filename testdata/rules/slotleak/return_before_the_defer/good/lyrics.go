package lyrics

import "os"

type Plugin struct{ Slots chan struct{} }

func (p *Plugin) Fetch(name string, use func([]byte)) error {
	p.Slots <- struct{}{}
	defer func() { <-p.Slots }()
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	go use(text)
	return nil
}
