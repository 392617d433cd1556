// Package memory lets an engine stop before the process is killed for its size.
//
// It measures the whole process, so engines that run at once share one limit without knowing of each other.
package memory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// ErrLimit is wrapped by the error of an engine that stopped at the memory limit.
var ErrLimit = errors.New("out of memory")

// Below this size the limit is not looked up, which would cost a small model most of its time.
const negligible = 32 << 20

var granted = sync.OnceValue(func() uint64 {
	least := uint64(unlimited)
	for _, provider := range []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem} {
		if limit, err := provider(); err == nil {
			least = min(least, limit)
		}
	}
	return least / 4 * 3
})

// Limit is three quarters of the least of the machine's memory, the cgroup's limit and ulimit, or
// GOMEMLIMIT if that is less.
func Limit() uint64 { return min(granted(), resourceLimit()/4*3, uint64(debug.SetMemoryLimit(-1))) }

// Reserve returns an error that wraps ErrLimit unless the process can grow by that many bytes and
// stay within limit, or within Limit() if limit is 0. It takes about a microsecond.
func Reserve(bytes, limit uint64) error {
	needed := inUse() + bytes
	if limit == 0 {
		if needed < negligible {
			return nil
		}
		limit = Limit()
	}
	if needed <= limit {
		return nil
	}
	// With less than a tenth to spare, the collector would run all the time.
	runtime.GC()
	if inUse()+bytes <= limit/10*9 {
		return nil
	}
	return fmt.Errorf("%w: the limit is %d MB", ErrLimit, limit>>20)
}

// Guard calls stop if the process outgrows limit (0 is Limit()), until ctx ends.
// It is the last defence: an engine that calls Reserve stops a little earlier, and alone.
func Guard(ctx context.Context, limit uint64, stop func(error)) {
	// Memory can grow by a gigabyte a second.
	ticker := time.NewTicker(10 * time.Millisecond)
	defer ticker.Stop()
	var collecting atomic.Bool
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		used := inUse()
		if limit == 0 && used < negligible {
			continue
		}
		system := Limit()
		wanted := cmp.Or(limit, system)
		exceeded := fmt.Errorf("%w: the limit is %d MB", ErrLimit, wanted>>20)
		// So near to being killed, there is no time to wait for the collector.
		if used/9*8 > max(wanted, system) {
			stop(exceeded)
		} else if used > wanted && collecting.CompareAndSwap(false, true) {
			go func() {
				defer collecting.Store(false)
				if runtime.GC(); inUse() > wanted {
					stop(exceeded)
				}
			}()
		}
	}
}

const unlimited = math.MaxInt64

func inUse() uint64 {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
	}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64() - samples[2].Value.Uint64()
}
