package load

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// goEnv holds the go command's settings that decide which packages and files a build has.
type goEnv struct {
	GOARCH, GOFLAGS, GOMOD, GOMODCACHE, GOVERSION, GOWORK                        string
	CGO_ENABLED, GO111MODULE, GODEBUG, GOEXPERIMENT, GOFIPS140, GOOS             string
	GOPATH, GOROOT, GOTOOLCHAIN                                                  string
	GO386, GOAMD64, GOARM, GOARM64, GOMIPS, GOMIPS64, GOPPC64, GORISCV64, GOWASM string
}

// knownEnv is what the go command has said for one directory and environment.
type knownEnv struct {
	goEnv
	dir   string
	added []string
}

func (cfg Config) goEnv() (env goEnv, err error) {
	if k := cfg.known; k != nil && k.dir == cfg.Dir && slices.Equal(k.added, cfg.Env) {
		return k.goEnv, nil
	}
	args := []string{"env", "-json"}
	for field := range reflect.TypeFor[goEnv]().Fields() {
		args = append(args, field.Name)
	}
	text, _, err := cfg.goCommand(args...)
	if err != nil {
		return env, err
	}
	return env, json.Unmarshal([]byte(text), &env)
}

func (cfg Config) with(variable string) Config {
	cfg.Env = append(slices.Clip(cfg.Env), variable)
	return cfg
}

// A Session is a configuration that can be split into a build for each module or workspace.
type Session struct {
	Config
	env         goEnv
	overlayFile string
}

// Open reads the go command's settings as they are in cfg.Dir.
func Open(cfg Config) (*Session, error) {
	env, err := cfg.goEnv()
	if err != nil {
		return nil, err
	}
	cfg.known = &knownEnv{env, cfg.Dir, cfg.Env}
	s := &Session{Config: cfg, env: env}
	name := overlayFlag(env.GOFLAGS)
	if name == "" {
		return s, nil
	}
	if !cfg.NoOverlay {
		if s.Overlay, err = readOverlay(cfg.Dir, name); err != nil {
			return nil, fmt.Errorf("the -overlay in GOFLAGS: %w", err)
		}
	}
	// The user's file may hold relative names, and each build runs in its own directory.
	f, err := os.CreateTemp("", "poolvet-overlay")
	if err != nil {
		return nil, err
	}
	s.overlayFile = f.Name()
	s.Config = s.with(fmt.Sprintf(`GOFLAGS=%s "-overlay=%s"`, env.GOFLAGS, f.Name()))
	if err := errors.Join(json.NewEncoder(f).Encode(overlayJSON{s.Overlay}), f.Close()); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close removes the session's temporary file, and what the cache has long not used.
func (s *Session) Close() {
	if s.Cache != nil {
		s.Cache.Trim()
	}
	if s.overlayFile != "" {
		_ = os.Remove(s.overlayFile) // the results do not depend on it
	}
}

// goFlag matches one word of GOFLAGS, where quotes count only around a whole word.
var goFlag = regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`)

func overlayFlag(goflags string) (file string) {
	for _, m := range goFlag.FindAllStringSubmatch(goflags, -1) {
		if value, ok := strings.CutPrefix(strings.TrimLeft(m[1]+m[2]+m[3], "-"), "overlay="); ok {
			file = value
		}
	}
	return file
}

type overlayJSON struct{ Replace source.Overlay }

func readOverlay(dir, name string) (source.Overlay, error) {
	text, err := os.ReadFile(source.Abs(dir, name))
	if err != nil {
		return nil, err
	}
	var file overlayJSON
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Clean(name), err)
	}
	overlay := source.Overlay{}
	for replaced, actual := range file.Replace {
		if actual != "" {
			actual = source.Abs(dir, actual)
		}
		overlay[source.Abs(dir, replaced)] = actual
	}
	return overlay, nil
}
