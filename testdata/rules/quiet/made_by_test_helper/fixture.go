package fixture

import (
	"testing"

	"github.com/gammazero/workerpool"
)

func Populate(t *testing.T, rows []string) {
	pool := workerpool.New(4)
	for _, row := range rows {
		pool.SubmitWait(func() { t.Log(row) })
	}
}
