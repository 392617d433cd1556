// Package pace lets a portfolio pause and resume the engines that share its cores.
package pace

import (
	"context"
	"sync/atomic"
)

// Gate holds up the engines that run under it while it is shut. The zero Gate is open.
type Gate struct {
	reopened atomic.Pointer[chan struct{}]
}

type gateKey struct{}

// With returns a context whose engines wait at g.
func With(ctx context.Context, g *Gate) context.Context {
	return context.WithValue(ctx, gateKey{}, g)
}

// Shut makes Check block.
func (g *Gate) Shut() {
	reopened := make(chan struct{})
	g.reopened.CompareAndSwap(nil, &reopened)
}

// Open lets the engines go on.
func (g *Gate) Open() {
	if reopened := g.reopened.Swap(nil); reopened != nil {
		close(*reopened)
	}
}

// Check waits while the context's gate is shut, and returns the context's error.
// An engine calls it about once for each millisecond of work.
func Check(ctx context.Context) error {
	if g, ok := ctx.Value(gateKey{}).(*Gate); ok {
		if reopened := g.reopened.Load(); reopened != nil {
			select {
			case <-*reopened:
			case <-ctx.Done():
			}
		}
	}
	return ctx.Err()
}
