package cli

import (
	"github.com/poolvet/poolvet/cmd/poolvet/internal/output"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/pools"
)

func runPools(args []string) (int, error) {
	var o options
	if err := o.parse(o.newListingFlagSet("text", "json", "mermaid"), args); err != nil {
		return 0, err
	}
	opts := o.checkOptions()
	opts.Pools = true
	report, err := o.analyse(opts)
	if err != nil {
		return 0, err
	}
	run := o.newRun(report)
	run.Pools = pools.Rows(report.ProgramPools(o.excluded))
	formats := map[string]output.Format{"text": output.PoolTable, "json": output.PoolJSON, "mermaid": output.PoolGraph}
	return o.statusOf(run), printWithFailures(formats[o.format], run)
}
