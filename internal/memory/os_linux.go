package memory

import (
	"fmt"
	"os"
	"runtime/metrics"
	"syscall"
)

// resourceLimit is what ulimit leaves for Go's own memory. Address space that is reserved and never
// filled counts against "ulimit -v": over a gigabyte for the runtime, and with cgo more for each thread.
func resourceLimit() uint64 {
	least := uint64(unlimited)
	var r syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &r) == nil {
		least = min(least, r.Cur)
	}
	if syscall.Getrlimit(syscall.RLIMIT_AS, &r) == nil && r.Cur < unlimited {
		reserved := idleAddressSpace()
		least = min(least, max(r.Cur, reserved+negligible)-reserved)
	}
	return least
}

func idleAddressSpace() uint64 {
	// The heap grows by arenas of this size, so the last part of the space may be of no use.
	const arena = 64 << 20
	var pages uint64
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &pages) // 0 only loses the correction
	}
	mapped := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(mapped)
	size, used := pages*uint64(os.Getpagesize()), mapped[0].Value.Uint64()
	return max(size, used) - used + arena
}

// preferHugePages is only advice, so its failure does not matter.
func preferHugePages(pages []byte) { _ = syscall.Madvise(pages, syscall.MADV_HUGEPAGE) }
