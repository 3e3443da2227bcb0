package cli

import (
	"github.com/poolvet/poolvet/cmd/poolvet/internal/output"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/pools"
)

func runPools(args []string) (int, error) {
	var o options
	if err := o.parse(o.newFlagSet("text", "json", "mermaid"), args); err != nil {
		return 0, err
	}
	opts := o.checkOptions()
	opts.Pools = true
	report, err := o.analyse(opts)
	if err != nil {
		return 0, err
	}
	run := o.newRun(report)
	run.Pools = pools.Merge(report.Pools)
	formats := map[string]output.Format{"text": output.PoolTable, "json": output.PoolJSON, "mermaid": output.PoolGraph}
	return statusOf(run), printWithFailures(formats[o.format], run)
}
