package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A program is a binary that the benchmark installs.
type program struct {
	dir string // where to build it, within poolvet's repository
	pkg string
}

var (
	poolvetProgram  = program{".", "./cmd/poolvet"}
	golangciProgram = program{"analyzers/golangci/hosttest", "./golangci-lint"}
)

// A tool is one way to check a module. Each runs with its defaults, but must tell findings from failure.
type tool struct {
	name     string
	program  program  // none for stock go vet
	underVet bool     // the go command runs it
	args     []string // before the pattern
	operands []string // in place of the pattern
	env      []string
	config   string // the content of golangci-lint's configuration file
	findings int    // the exit status for findings
}

func (t tool) String() string { return t.name }

const (
	standardLinters = "version: '2'\nlinters:\n  default: standard\n"
	withPlugin      = standardLinters + "  enable: [poolvet]\n  settings: {custom: {poolvet: {type: module}}}\n"
)

var (
	vetArgs      = []string{"-json"} // with which findings are no failure
	golangciArgs = []string{"run", "--allow-parallel-runners"}

	standalone  = tool{name: "poolvet", program: poolvetProgram, findings: 1}
	uncached    = tool{name: "uncached", program: poolvetProgram, env: []string{"POOLVET_CACHE=off"}, findings: 1}
	since       = tool{name: "since", program: poolvetProgram, args: []string{"-since=HEAD"}, findings: 1}
	why         = tool{name: "why", program: poolvetProgram, args: []string{"why"}, operands: []string{faultPlace}}
	pools       = tool{name: "pools", program: poolvetProgram, args: []string{"pools"}}
	modules     = tool{name: "modules", program: poolvetProgram, operands: []string{}, findings: 1}
	vet         = tool{name: "vet", underVet: true, args: vetArgs}
	staticcheck = tool{name: "staticcheck", program: program{".", "honnef.co/go/tools/cmd/staticcheck@v0.8.2"}, args: []string{"-fail="}}
	errcheck    = tool{name: "errcheck", program: program{".", "github.com/kisielk/errcheck@v1.30.0"}, findings: 1}
	vettool     = tool{name: "vettool", program: poolvetProgram, underVet: true, args: vetArgs}
	emptyvet    = tool{name: "emptyvet", program: program{".", "./cmd/poolvet/internal/bench/emptyvet"}, underVet: true, args: vetArgs}
	golangci    = tool{name: "golangci", program: golangciProgram, args: golangciArgs, config: standardLinters, findings: 1}
	plugin      = tool{name: "plugin", program: golangciProgram, args: golangciArgs, config: withPlugin, findings: 1}

	allTools = []tool{standalone, uncached, since, why, pools, modules, vet, staticcheck, errcheck, vettool, emptyvet, golangci, plugin}
)

// install builds the tools from the repository as it is now. It uses the user's build cache, which no timed run sees.
func (b *bench) install(tools []tool) error {
	root, err := goCommand(".", nil, "list", "-m", "-f", "{{.Dir}}", "github.com/poolvet/poolvet")
	if err != nil {
		return fmt.Errorf("run this from poolvet's repository: %w", err)
	}
	installed := map[program]bool{{}: true}
	for _, t := range tools {
		if !installed[t.program] {
			installed[t.program] = true
			log.Print("installing ", t.program.pkg)
			if _, err := goCommand(filepath.Join(root, t.program.dir), []string{"GOBIN=" + b.path("bin")}, "install", t.program.pkg); err != nil {
				return err
			}
		}
		if t.config != "" {
			if err := os.WriteFile(b.configPath(t), []byte(t.config), 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) configPath(t tool) string { return b.path("bin", t.name+".yml") }

func (b *bench) command(t tool) (*exec.Cmd, error) {
	cmd := exec.Command("go", "vet")
	if t.program != (program{}) {
		name, _, _ := strings.Cut(filepath.Base(t.program.pkg), "@")
		binary, err := exec.LookPath(b.path("bin", name))
		if err != nil {
			return nil, err
		}
		if cmd.Args = append(cmd.Args, "-vettool="+binary); !t.underVet {
			cmd = exec.Command(binary)
		}
	}
	cmd.Args = append(cmd.Args, t.args...)
	if t.config != "" {
		cmd.Args = append(cmd.Args, "--config="+b.configPath(t))
	}
	if cmd.Args = append(cmd.Args, t.operands...); t.operands == nil {
		cmd.Args = append(cmd.Args, "./...")
	}
	return cmd, nil
}

// goCommand runs a step that is not timed, and returns its output.
func goCommand(dir string, env []string, args ...string) (string, error) {
	return output(dir, env, "go", args...)
}

func output(dir string, env []string, program string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}
