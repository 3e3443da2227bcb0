//go:build unix

package citest

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

// serveRelease serves the release v1.2.3, under the names that GoReleaser is told to use. Its
// binary is a script, which says that it ran, and answers "action suits" with the status.
func serveRelease(t *testing.T, suits int, damaged bool) (serverURL string) {
	var config struct {
		Archives []struct {
			Formats []string
			Name    string `yaml:"name_template"`
		}
		Checksum struct {
			Name string `yaml:"name_template"`
		}
	}
	check(t, yaml.Unmarshal([]byte(read(t, root, ".goreleaser.yaml")), &config))
	fields := strings.NewReplacer("{{ .Version }}", "1.2.3", "{{ .Os }}", runtime.GOOS, "{{ .Arch }}", runtime.GOARCH)
	archive := fields.Replace(config.Archives[0].Name) + "." + config.Archives[0].Formats[0]

	dir := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\n[ \"$2\" = suits ] && exit %d\necho the release ran\n", suits)
	check(t, os.WriteFile(filepath.Join(dir, "poolvet"), []byte(script), 0o777))
	run(t, 0, command(dir, "tar", "-czf", archive, "poolvet"))
	sum := sha256.Sum256([]byte(read(t, dir, archive)))
	if damaged {
		sum[0]++
	}
	check(t, os.WriteFile(filepath.Join(dir, config.Checksum.Name), fmt.Appendf(nil, "%x  %s\n", sum, archive), 0o666))

	server := httptest.NewServer(http.StripPrefix("/owner/poolvet/releases/download/v1.2.3", http.FileServer(http.Dir(dir))))
	t.Cleanup(server.Close)
	return server.URL
}

func TestActionTakesAReleaseOnlyIfItServes(t *testing.T) {
	const fromSource = "no findings in 1 package"
	repo := newRepo(t)
	for name, tt := range map[string]struct {
		ref     string
		suits   int
		damaged bool
		want    string
	}{
		"by tag":           {ref: "v1.2.3", want: "the release ran"},
		"by branch":        {ref: "main", want: fromSource},
		"no such release":  {ref: "v1.2.4", want: fromSource},
		"too old a Go":     {ref: "v1.2.3", suits: 2, want: fromSource},
		"a wrong checksum": {ref: "v1.2.3", damaged: true, want: fromSource},
	} {
		with := map[string]string{"directory": moduleDir, "packages": "./price", "github.action_ref": tt.ref, "github.action_repository": "owner/poolvet"}
		if log := runAction(t, repo, 0, with, "GITHUB_SERVER_URL="+serveRelease(t, tt.suits, tt.damaged), "no_proxy=127.0.0.1"); !strings.Contains(log, tt.want) {
			t.Errorf("%s: the log is\n%s", name, log)
		}
	}
}
