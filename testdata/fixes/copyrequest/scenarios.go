//go:build scenarios

package copyrequest

import (
	"github.com/gin-gonic/gin"

	"poolvet.test/fixes/scenario"
)

var Scenarios = map[string]func(){
	"Params":                 serve(Params, 1),
	"AsAContext":             serve(AsAContext, 1),
	"WithTheRequestsContext": serve(WithTheRequestsContext, 2),
	"OnlyTheRequestsContext": serve(OnlyTheRequestsContext, 1),
}

func serve(handler gin.HandlerFunc, lines int) func() {
	return func() {
		gin.SetMode(gin.ReleaseMode)
		router := gin.New()
		router.POST("/:id", handler)
		scenario.Request(router.ServeHTTP, lines)
	}
}
