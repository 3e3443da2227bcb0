// The commit comes after the submit.
package main

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"time"

	"github.com/panjf2000/ants/v2"
)

type Shop struct {
	db   *sql.DB
	mail *ants.Pool
}

func (s *Shop) Place(id int) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	if _, err := tx.Exec("INSERT"); err != nil {
		tx.Rollback()
		return err
	}
	s.mail.Submit(func() { time.Sleep(time.Second) }) // want `droppedresult`
	return tx.Commit()
}
func main() {
	db := sql.OpenDB(fake{})
	db.SetMaxOpenConns(3)
	mail, _ := ants.NewPool(1, ants.WithNonblocking(true))
	s := &Shop{db, mail}
	for i := range 10 {
		s.Place(i)
	}
	fmt.Println("commits", commits, "connections in use", db.Stats().InUse)
}

var commits int

type fake struct{}

func (fake) Connect(context.Context) (driver.Conn, error)       { return fake{}, nil }
func (fake) Driver() driver.Driver                              { return nil }
func (fake) Prepare(string) (driver.Stmt, error)                { return nil, driver.ErrSkip }
func (fake) Exec(string, []driver.Value) (driver.Result, error) { return driver.ResultNoRows, nil }
func (fake) Close() error                                       { return nil }
func (fake) Begin() (driver.Tx, error)                          { return fake{}, nil }
func (fake) Commit() error                                      { commits++; return nil }
func (fake) Rollback() error                                    { return nil }
