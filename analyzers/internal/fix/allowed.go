package fix

import (
	"go/types"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/ast/edge"
)

const (
	longestSleep   = time.Second     // in code that a fix waits for
	longestTimeout = 5 * time.Minute // that may stand in for the end of a request
)

// libraries grades the standard library, by package, type or function. Nothing else is known.
var libraries = map[conduct][]string{
	computes: strings.Fields(`
		cmp math math/bits path strconv strings unicode
		error.Error errors.Is errors.Join errors.New errors.Unwrap
		fmt.Errorf fmt.Sprint fmt.Sprintf fmt.Sprintln
		path/filepath.Base path/filepath.Clean path/filepath.Dir path/filepath.Ext path/filepath.Join
		time.Now time.Since time.Duration
		crypto/md5.Sum crypto/sha1.Sum crypto/sha256.Sum256 crypto/sha512.Sum512 encoding/hex.EncodeToString
		context.Context.Err context.Context.Value
		sync/atomic.Bool.Load sync/atomic.Int32.Load sync/atomic.Int64.Load sync/atomic.Uint32.Load sync/atomic.Uint64.Load`),
	reports: strings.Fields(`
		fmt.Print fmt.Printf fmt.Println log.Print log.Printf log.Println
		log/slog.Debug log/slog.Error log/slog.Info log/slog.Warn`),
	acts: strings.Fields(`
		bytes bytes.Buffer strings.Builder maps slices sort unicode/utf8 time.Time encoding/json.Marshal encoding/json.Unmarshal
		sync/atomic sync/atomic.Bool sync/atomic.Int32 sync/atomic.Int64 sync/atomic.Uint32 sync/atomic.Uint64
		sync.WaitGroup.Add sync.WaitGroup.Done sync.Mutex.Unlock sync.RWMutex.Unlock sync.RWMutex.RUnlock
		os.Mkdir os.MkdirAll os.ReadDir os.ReadFile os.Remove os.RemoveAll os.Rename os.Stat os.WriteFile`),
}

func libraryConduct(fn *types.Func) conduct {
	name := fullName(fn)
	owner := strings.TrimSuffix(name, "."+fn.Name())
	for grade := range unknown {
		if slices.Contains(libraries[grade], name) || slices.Contains(libraries[grade], owner) {
			return grade
		}
	}
	return unknown
}

func builtinConduct(name string) conduct {
	switch name {
	case "len", "cap", "make", "new", "min", "max":
		return computes
	case "print", "println":
		return reports
	}
	return acts
}

// redirects reports whether the mention changes where logging or printing goes.
func redirects(object types.Object, mention cursor) bool {
	if fn, ok := object.(*types.Func); ok {
		name := fullName(fn)
		return name == "log.SetOutput" || name == "log.Logger.SetOutput" || name == "log/slog.SetDefault"
	}
	return mention.ParentEdgeKind() == edge.AssignStmt_Lhs && typeName(object.Type()) == "os.File" && object.Pkg().Path() == "os"
}

// isInert reports whether a library that is given a value of the type can call no code of the user's, bar an error's.
func isInert(t types.Type) bool {
	seen := map[types.Type]bool{}
	var inert func(types.Type) bool
	inert = func(t types.Type) bool {
		if seen[t] || isError(t) || slices.Contains([]string{"time.Time", "time.Duration", "io/fs.FileMode"}, typeName(t)) {
			return true
		}
		seen[t] = true
		switch t := types.Unalias(t).(type) {
		case *types.Basic:
			return true
		case *types.Named:
			return t.NumMethods() == 0 && inert(t.Underlying())
		case *types.Struct:
			return all(slices.Collect(t.Fields()), func(field *types.Var) bool { return inert(field.Type()) })
		case *types.Map:
			return inert(t.Key()) && inert(t.Elem())
		case interface{ Elem() types.Type }:
			return inert(t.Elem())
		}
		return false
	}
	return inert(t)
}

// readsOfACopy are the members of gin's and hertz's objects that give the same on a copy.
var readsOfACopy = strings.Fields(`
	Param Params Query DefaultQuery GetQuery QueryArray FullPath ClientIP RemoteIP GetHeader ContentType Cookie
	Get MustGet GetString GetBool GetInt GetInt64 GetUint GetFloat64 GetTime GetDuration GetStringSlice
	Request.Method Request.URL Request.Header Request.Host Request.RemoteAddr Request.UserAgent Request.Referer`)
