// Package pace lets a portfolio deal its cores out among engines, and take them back.
package pace

import (
	"context"
	"sync/atomic"
)

// Gate holds up the goroutines of an engine that have no core. The zero Gate holds up none.
type Gate struct {
	grant atomic.Pointer[grant]
}

type grant struct {
	cores   int
	revised chan struct{}
}

type gateKey struct{}

// With returns a context whose engines wait at g.
func With(ctx context.Context, g *Gate) context.Context {
	return context.WithValue(ctx, gateKey{}, g)
}

// Allow lets that many goroutines go on. It is for one caller at a time.
func (g *Gate) Allow(cores int) {
	old := g.grant.Load()
	if old != nil && old.cores == cores {
		return
	}
	g.grant.Store(&grant{cores, make(chan struct{})})
	if old != nil {
		close(old.revised)
	}
}

// Check waits while the context's engine has no core, and returns the context's error.
// An engine calls it about once for each millisecond of work.
func Check(ctx context.Context) error { return Await(ctx, 1) }

// Await is Check for an engine's further goroutines: it waits for that many cores.
func Await(ctx context.Context, cores int) error {
	if g, ok := ctx.Value(gateKey{}).(*Gate); ok {
		for now := g.grant.Load(); now != nil && now.cores < cores && ctx.Err() == nil; now = g.grant.Load() {
			select {
			case <-now.revised:
			case <-ctx.Done():
			}
		}
	}
	return ctx.Err()
}
