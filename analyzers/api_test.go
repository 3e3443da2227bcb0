package analyzers_test

import (
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/poolvet/poolvet/analyzers/internal/fixtures"
	"github.com/poolvet/poolvet/analyzers/internal/knowledge"
)

// Why a call needs no row. A call that has none is taken to keep its arguments and to return something unknown.
const (
	statistic   = "reads a setting or a total, which says nothing of how full the pool is"
	immaterial  = "sets something that no rule depends on"
	ofHelper    = "belongs to a type that is no pool"
	holdsBack   = "holds work back or throws it away at the user's express wish"
	processWide = "stops or restarts the process-wide pool, whose other users are out of sight"
	selfRunning = "runs its functions on goroutines that it starts and ends by itself"
	unknownPool = "returns a pool or group that is then known by its methods' rows"
	ownMemory   = "returns memory of its own or the caller's, or does so in some cases"
	lazyBytes   = "returns an iterator, which is of no use once the request has ended"
)

// poolReasons holds, for each package of a pool library, the names of the exported calls that have no row.
var poolReasons = map[string]map[string]string{
	"github.com/panjf2000/ants/v2": {statistic: "Cap", ofHelper: "Printf", processWide: "Reboot Release ReleaseContext ReleaseTimeout"},
	"github.com/alitto/pond": {
		statistic: "CompletedTasks FailedTasks MaxCapacity MaxWorkers MinWorkers Stopped Strategy SubmittedTasks SuccessfulTasks",
		ofHelper:  "RatedResizer Resize",
	},
	"github.com/alitto/pond/v2": {
		statistic: "CanceledTasks CompletedTasks Context DroppedTasks FailedTasks MaxConcurrency NonBlocking QueueSize SubmittedTasks SuccessfulTasks",
		holdsBack: "Stop",
	},
	"github.com/gammazero/workerpool":        {immaterial: "WithIdleTimeout", holdsBack: "Pause"},
	"github.com/sourcegraph/conc":            {unknownPool: "NewWaitGroup"},
	"github.com/sourcegraph/conc/pool":       {statistic: "MaxGoroutines"},
	"github.com/sourcegraph/conc/stream":     {},
	"github.com/sourcegraph/conc/iter":       {},
	"golang.org/x/sync/errgroup":             {},
	"golang.org/x/sync/semaphore":            {},
	"github.com/marusama/semaphore/v2":       {statistic: "GetLimit"},
	"github.com/bytedance/gopkg/util/gopool": {statistic: "Name", immaterial: "NewConfig SetPanicHandler", unknownPool: "GetPool RegisterPool"},

	"github.com/cloudwego/gopkg/concurrency/gopool": {immaterial: "DefaultOption SetPanicHandler"},
	"github.com/zeromicro/go-zero/core/threading": {
		unknownPool: "NewRoutineGroup", ofHelper: "RoutineId", selfRunning: "NewStableRunner Get Push Wait NewWorkerGroup Start",
	},
	"github.com/zeromicro/go-zero/core/mr": {selfRunning: "ForEach MapReduce MapReduceChan MapReduceVoid WithContext WithWorkers Write"},
	"github.com/gogf/gf/v2/os/grpool":      {statistic: "Cap IsClosed IsPaused", holdsBack: "ClearJobs Pause Resume"},
	"github.com/poolvet/poolvet/executor":  {ofHelper: "Buckets Error Quantile Size String Unwrap"},
}

// requestReasons does the same for the calls that return bytes, or fiber's strings, from a request that is recycled.
var requestReasons = map[string]map[string]string{
	"github.com/valyala/fasthttp": {
		ownMemory: "AppendBytes SwapBody BodyGunzip BodyGunzipWithLimit BodyInflate BodyInflateWithLimit BodyUnbrotli " +
			"BodyUnbrotliWithLimit BodyUncompressed BodyUncompressedWithLimit BodyUnzstd BodyUnzstdWithLimit",
		lazyBytes: "All AllInOrder Cookies Trailers",
	},
	"github.com/cloudwego/hertz/pkg/app":      {},
	"github.com/cloudwego/hertz/pkg/protocol": {ownMemory: "AppendBytes SwapBody"},
	"github.com/gofiber/fiber/v2": {
		ownMemory: "Accepts AcceptsCharsets AcceptsEncodings AcceptsLanguages BaseURL GetRouteURL IP Method Port Protocol String Subdomains",
	},
	"github.com/gofiber/fiber/v3": {
		ownMemory: "Accepts AcceptsCharsets AcceptsEncodings AcceptsLanguages AcceptsLanguagesExtended BaseURL FullPath FullURL " +
			"GetRouteURL IP Method MountPath Port RequestID RouteName Scheme String",
	},
}

// checkAPIs fails for each exported call of a library that has neither a row nor a reason, and for each reason that is not needed.
func checkAPIs(t *testing.T, loaded []*packages.Package) {
	byPath := map[string]*types.Package{}
	for pkg := range packages.Postorder(loaded) {
		byPath[pkg.PkgPath] = pkg.Types
	}
	for _, name := range knowledge.Names() {
		if row := knowledge.Lookup(name); row.Verb == knowledge.Create && !slices.ContainsFunc(slices.Collect(maps.Keys(poolReasons)),
			func(path string) bool { return strings.HasPrefix(name, path+".") }) {
			t.Errorf("the package of %s is not in poolReasons", name)
		}
	}
	for path, reasons := range poolReasons {
		checkAPI(t, exportedCalls(t, byPath, path, func(types.Object, *types.Func) bool { return true }), reasons)
	}
	for path, reasons := range requestReasons {
		checkAPI(t, exportedCalls(t, byPath, path, returnsRequestData), reasons)
	}
}

func checkAPI(t *testing.T, calls []*types.Func, reasons map[string]string) {
	excused := strings.Fields(strings.Join(slices.Collect(maps.Values(reasons)), " "))
	needed := map[string]bool{}
	for _, fn := range calls {
		if name := fixtures.RowName(fn); knowledge.Lookup(name) == nil {
			if needed[fn.Name()] = true; !slices.Contains(excused, fn.Name()) {
				t.Errorf("%s has neither a row nor a reason", name)
			}
		}
	}
	for _, name := range excused {
		if !needed[name] {
			t.Errorf("the reason for %s in %s is not needed", name, calls[0].Pkg().Path())
		}
	}
}

// exportedCalls returns those of a package's functions, and of the methods of its types, that pass the test.
func exportedCalls(t *testing.T, byPath map[string]*types.Package, path string, test func(owner types.Object, fn *types.Func) bool) (calls []*types.Func) {
	if byPath[path] == nil {
		t.Fatalf("no fixture imports %s", path)
	}
	scope := byPath[path].Scope()
	for _, name := range scope.Names() {
		obj := scope.Lookup(name)
		candidates := []types.Object{obj}
		if _, isType := obj.(*types.TypeName); isType {
			for _, method := range typeutil.IntuitiveMethodSet(obj.Type(), nil) {
				candidates = append(candidates, method.Obj())
			}
		}
		for _, candidate := range candidates {
			if fn, ok := candidate.(*types.Func); ok && obj.Exported() && fn.Exported() && test(obj, fn) {
				calls = append(calls, fn)
			}
		}
	}
	if len(calls) == 0 {
		t.Fatalf("%s has no calls to check", path)
	}
	return calls
}

func returnsRequestData(owner types.Object, fn *types.Func) bool {
	framework := knowledge.FrameworkOf(owner.Pkg().Path() + "." + owner.Name())
	if framework == nil || fn.Signature().Results().Len() == 0 {
		return false
	}
	result := fn.Signature().Results().At(0).Type().String()
	return strings.Contains(result, "[]byte") || framework.CopySwitch != "" && strings.Contains(result, "string")
}
