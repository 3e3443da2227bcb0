package knowledge

import (
	"cmp"
	"strings"
)

// A Request describes a parameter type through which a framework passes a request.
type Request struct {
	Framework string
	Recycled  bool // the object serves another request once the handler returns
	// Alone says that a handler has no other parameter, bar a context;
	// a function with more is a helper that may be given a copy.
	Alone bool
	// With is another parameter type that a handler must have.
	With string
	// Cancels says that a context parameter beside it ends with the request.
	Cancels bool
	// CancelSwitch names a field that, once set, makes the object itself a context that ends with the request.
	CancelSwitch string
	// CopySwitch names a field that, once set, makes the strings that the object returns safe to keep.
	CopySwitch string
	CopyMethod string
	// DetachedBy names a TurnOn function that keeps the request's context from ending.
	DetachedBy string

	// Repeats is set for work that is no request, since nobody waits for it. It is Stream if the work keeps
	// coming as fast as it is taken, and Channel if a clock or a broker's window sets the pace.
	Repeats Repeats
	Per     string // what one piece of such work is called
}

const (
	ginPath  = "github.com/gin-gonic/gin"
	grpcPath = "google.golang.org/grpc"
	gfPath   = "github.com/gogf/gf/v2"
)

// RPC describes the handlers that are known by their service, and those marked by a comment.
var RPC = &Request{Framework: "RPC", Cancels: true}

var (
	requests = map[string]*Request{}
	partOf   = map[string]*Request{}
	switches = map[string]bool{}
)

func handlers(r Request, path, typeNames string, table rows) {
	methods(nil, path, typeNames, table)
	switches[r.CancelSwitch], switches[r.CopySwitch] = true, true
	for name := range strings.FieldsSeq(typeNames) {
		requests[path+"."+name] = &r
	}
}

// parts adds types that lie inside a framework's request object, with their methods that return bytes which it reuses.
func parts(of, path string, borrowing map[string]string) {
	for name, list := range borrowing {
		methods(nil, path, name, rows{list: {Verb: Borrow}})
		partOf[path+"."+name] = requests[of]
	}
}

var (
	serve, stopServing, closeServer = Call{Verb: Serve}, Call{Verb: StopServing}, Call{Verb: CloseServer}
	// serveToTheEnd returns after a signal and an orderly shutdown.
	serveToTheEnd = Call{Verb: Serve, Signals: true, Waits: true}
	part          = Call{Verb: Part}
)

func init() {
	handlers(Request{Framework: "net/http", With: "net/http.ResponseWriter"}, "net/http", "Request", rows{"Context": {Verb: RequestContext}})
	functions(nil, "net/http", rows{"ListenAndServe ListenAndServeTLS Serve ServeTLS": serve})
	methods(nil, "net/http", "Server", rows{"ListenAndServe ListenAndServeTLS Serve ServeTLS": serve, "Shutdown": stopServing, "Close": closeServer})

	handlers(Request{Framework: "gin", Recycled: true, Alone: true, CancelSwitch: "ContextWithFallback", CopyMethod: "Copy"},
		ginPath, "Context", rows{"Copy": {Verb: Copy}})
	methods(nil, ginPath, "Engine", rows{"Run RunTLS RunUnix RunListener": serve})

	echo()
	fasthttp()
	fiber()
	hertz()

	handlers(*RPC, grpcPath, "ServerStream ServerStreamingServer ClientStreamingServer BidiStreamingServer UnaryServerInfo StreamServerInfo",
		rows{"Context": {Verb: RequestContext}})
	functions(nil, grpcPath, rows{"WaitForHandlers": {Verb: TurnOn}})
	methods(nil, grpcPath, "Server", rows{
		"Serve": serve, "GracefulStop": stopServing, "Stop": {Verb: CloseServer, Unless: grpcPath + ".WaitForHandlers"},
	})
	handlers(*RPC, "connectrpc.com/connect", "Request ClientStream ServerStream BidiStream StreamingHandlerConn", nil)

	const neverDone = gfPath + "/net/ghttp.MiddlewareNeverDoneCtx"
	handlers(Request{Framework: "GoFrame", Alone: true, DetachedBy: neverDone}, gfPath+"/net/ghttp", "Request", rows{"Context GetCtx": {Verb: RequestContext}})
	requests[RouteTag] = &Request{Framework: "GoFrame", Cancels: true, DetachedBy: neverDone}
	functions(nil, gfPath+"/net/ghttp", rows{"MiddlewareNeverDoneCtx": {Verb: TurnOn}})
	functions(nil, gfPath+"/os/gctx", rows{"NeverDone": {Verb: Detach, Ctx: 1}})
	functions(nil, "github.com/zeromicro/go-zero/core/contextx", rows{"ValueOnlyFrom": {Verb: Detach, Ctx: 1}})

	methods(nil, "github.com/cloudwego/kitex/server", "Server", rows{
		"RegisterService": {Verb: Hand, Task: 2, Methods: AllMethods, Calls: &Request{Framework: "Kitex"}},
	})
	invocation := &Request{Framework: "Lambda", Cancels: true}
	functions(nil, "github.com/aws/aws-lambda-go/lambda", rows{
		"Start StartWithOptions StartHandler StartHandlerFunc": {Verb: Serve, Task: 1, Methods: "Invoke", Calls: invocation},
		"StartWithContext StartHandlerWithContext":             {Verb: Serve, Task: 2, Methods: "Invoke", Calls: invocation},
	})
}

func echo() {
	const v4, v5 = "github.com/labstack/echo/v4", "github.com/labstack/echo/v5"
	for _, path := range []string{v4, v5} {
		handlers(Request{Framework: "echo", Recycled: true, Alone: true}, path, "Context", rows{"Request": part})
	}
	methods(nil, v4, "Echo", rows{"Start StartTLS StartAutoTLS StartServer StartH2CServer": serve, "Shutdown": stopServing, "Close": closeServer})
	methods(nil, v5, "Echo", rows{"Start": serveToTheEnd})
	methods(nil, v5, "StartConfig", rows{"Start StartTLS": {Verb: Serve, Waits: true}})
}

// The methods that fasthttp's types share with hertz's copies of them.
const (
	uriBytes    = "FullURI Hash Host LastPathSegment Password Path PathOriginal QueryString RequestURI Scheme Username"
	headerBytes = "ContentType Cookie Header Host Method MultipartFormBoundary Peek PeekAll RawHeaders RequestURI UserAgent"
)

func fasthttp() {
	const path = "github.com/valyala/fasthttp"
	handlers(Request{Framework: "fasthttp", Recycled: true, Alone: true}, path, "RequestCtx", rows{
		"FormValue Host Method Path PostBody Referer RequestURI UserAgent": {Verb: Borrow},
		"PostArgs QueryArgs URI": part,
	})
	parts(path+".RequestCtx", path, map[string]string{
		"Args":          "Peek PeekBytes PeekMulti PeekMultiBytes QueryString",
		"Request":       "Body Host RequestURI",
		"RequestHeader": headerBytes + " ContentEncoding CookieBytes PeekBytes PeekCanonical PeekKeys Referer",
		"header":        "ContentType PeekTrailerKeys Protocol TrailerHeader",
		"URI":           uriBytes,
	})
	methods(nil, path, "Request URI", rows{"PostArgs QueryArgs URI": part})
	const starts = "Serve ServeTLS ListenAndServe ListenAndServeUNIX ListenAndServeTLS ListenAndServeTLSEmbed"
	functions(nil, path, rows{starts: serve})
	methods(nil, path, "Server", rows{starts: serve, "Shutdown ShutdownWithContext": stopServing})
}

func fiber() {
	const v2, v3 = "github.com/gofiber/fiber/v2", "github.com/gofiber/fiber/v3"
	for _, path := range []string{v2, v3} {
		handlers(Request{Framework: "fiber", Recycled: true, Alone: true, CopySwitch: "Immutable"}, path, "Ctx Req Res", rows{
			"Params Query Get FormValue Cookies Body BodyRaw Path OriginalURL":          {Verb: Borrow},
			"AllParams GetReqHeaders GetRespHeader GetRespHeaders Hostname IPs Queries": {Verb: Borrow},
			"Request": part,
		})
		functions(nil, path, rows{"New": {Verb: NewApp}})
		methods(nil, path, "App Config", rows{"Listen ListenTLS Listener": serve, "Shutdown ShutdownWithTimeout ShutdownWithContext": stopServing})
	}
	methods(nil, v2, "Ctx", rows{"Context": {Verb: Part, Results: gives(Handle)}})
	methods(nil, v3, "Ctx Req Res", rows{
		"AcceptEncoding AcceptLanguage AllCookies Authorization Bearer Charset ContentType CookieNames GetAll": {Verb: Borrow},
		"GetHeaders Host IfNoneMatch MediaType Origin Protocol Referer Subdomains UserAgent":                   {Verb: Borrow},
		"Req RequestCtx Res URI": part,
	})
	functions(nil, v3, rows{"GetReqHeader Params Query": {Verb: Borrow, On: 1}})
}

func hertz() {
	const path = "github.com/cloudwego/hertz/pkg"
	handlers(Request{Framework: "hertz", Recycled: true, Alone: true, With: Context, CopyMethod: "Copy"}, path+"/app", "RequestContext", rows{
		"Body ContentType Cookie FormValue GetHeader GetRawData Host Method Path UserAgent": {Verb: Borrow},
		"PostArgs QueryArgs URI": part,
		"Copy":                   {Verb: Copy},
		"Exile":                  {Verb: Keep},
	})
	parts(path+"/app.RequestContext", path+"/protocol", map[string]string{
		"Args":          "Peek PeekAll QueryString",
		"Request":       "Body BodyBytes BodyE Host Method Path PostArgString QueryString RequestURI Scheme",
		"RequestHeader": headerBytes + " ContentLengthBytes FullCookie GetBufValue PeekArgBytes PeekContentEncoding PeekIfModifiedSinceBytes PeekRange",
		"URI":           uriBytes,
	})
	methods(nil, path+"/protocol", "Request URI", rows{"PostArgs QueryArgs URI": part})
	methods(nil, path+"/app/server", "Hertz", rows{"Spin": serveToTheEnd})
	methods(nil, path+"/route", "Engine", rows{"Run": serve, "Shutdown": stopServing, "Close": closeServer})
}

// FrameworkOf returns the framework whose request the named type is, or is a part of, or nil.
func FrameworkOf(typeName string) *Request { return cmp.Or(requests[typeName], partOf[typeName]) }

// RequestOf returns what the named type says about a function that has it as a parameter, or nil.
func RequestOf(typeName string) *Request { return requests[typeName] }

// RouteTag is the type that GoFrame's request structs embed to name their route.
const RouteTag = gfPath + "/util/gmeta.Meta"

// Interfaces that only generated code declares.
const (
	TwirpMark    = "TwirpServer"
	ResolverRoot = "ResolverRoot" // gqlgen's
)

// Registrar returns the name of the function that generated code has beside
// the named interface if that is an RPC service, or "" if it cannot be one.
func Registrar(iface string, twirp bool) string {
	switch {
	case twirp && !strings.HasSuffix(iface, "Server"):
		return "New" + iface + "Server"
	case strings.HasSuffix(iface, "Server"): // gRPC
		return "Register" + iface
	case strings.HasSuffix(iface, "Handler"): // connect
		return "New" + iface
	}
	return ""
}

// IsSwitch reports whether a field of this name changes what a framework's objects do.
func IsSwitch(field string) bool { return switches[field] }
