package api

import (
	"context"
	"net/http"

	"poolvet.test/rules/quiet/error_logged_by_helper/bookings"
)

type routes struct{ manager bookings.Manager }

func (s *routes) cancel(w http.ResponseWriter, r *http.Request) {
	if _, err := s.manager.Cancel(r.Context(), []string{r.PathValue("id")}); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.WriteHeader(http.StatusAccepted)
}

func New(refund func(context.Context, string) error, status func(context.Context, string, string) error) http.Handler {
	s := &routes{bookings.NewManager(refund, status)}
	mux := http.NewServeMux()
	mux.HandleFunc("DELETE /bookings/{id}", s.cancel)
	return mux
}
