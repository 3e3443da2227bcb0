package payroll

import (
	"context"
	"errors"

	"poolvet.test/rules/droppedresult/wait_func_without_error/bad/crew"
)

type payslip struct {
	employee string
	send     func(context.Context, string) error
}

func (p *payslip) Do(ctx context.Context) error { return p.send(ctx, p.employee) }

func SendAll(ctx context.Context, employees []string, send func(context.Context, string) error) (err error) {
	jobs, wait := crew.Start(ctx, 10) // want "only log the error"
	defer wait()
	for _, e := range employees {
		if e == "" {
			return errors.New("an employee has no name")
		}
		jobs <- &payslip{e, send}
	}
	return nil
}
