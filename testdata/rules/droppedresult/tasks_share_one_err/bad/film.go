package film

import (
	"context"

	"golang.org/x/sync/errgroup"
)

type Frame struct{ Sum string }

func retry(times int, f func() error) (err error) {
	for range times {
		if err = f(); err == nil {
			break
		}
	}
	return err
}

func Render(ctx context.Context, count func() (int, error), draw func(context.Context, int) (*Frame, error)) ([]string, error) {
	n, err := count()
	if err != nil {
		return nil, err
	}
	sums := make([]string, n)
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(8)
	for i := range n {
		g.Go(func() error {
			var frame *Frame
			err = retry(3, func() (err error) { // want "all assign to one err"
				frame, err = draw(ctx, i)
				return err
			})
			if err != nil {
				return err
			}
			sums[i] = frame.Sum
			return nil
		})
	}
	return sums, g.Wait()
}
