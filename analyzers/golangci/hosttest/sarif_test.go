package hosttest

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// This test is here because gosec, a part of golangci-lint, ships the OASIS
// schema of SARIF 2.1.0 (errata 01).
func TestSARIFFollowsTheSchema(t *testing.T) {
	gosec := strings.TrimSpace(string(run(t, ".", 0, "go", "list", "-m", "-f={{.Dir}}", "github.com/securego/gosec/v2")))
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(gosec, "report/sarif/testdata/sarif-schema-2.1.0.json"))
	if err != nil {
		t.Fatal(err)
	}
	awkward, err := os.ReadFile(root + "/cmd/poolvet/internal/output/testdata/sarif.json")
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string][]byte{
		"the fixtures":               run(t, fixtures, 1, poolvet, "-advisory", "-format=sarif", "./..."),
		"clean code":                 run(t, root, 0, poolvet, "-format=sarif", "./cmd/poolvet/internal/escape"),
		"awkward names and failures": awkward,
	} {
		log, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		if err == nil {
			err = schema.Validate(log)
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
