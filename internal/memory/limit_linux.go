package memory

import "syscall"

// Go's runtime reserves about this much address space that it never fills.
const runtimeReserve = 1300 << 20

func resourceLimit() uint64 {
	least := uint64(unlimited)
	var r syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &r) == nil {
		least = min(least, r.Cur)
	}
	if syscall.Getrlimit(syscall.RLIMIT_AS, &r) == nil {
		least = min(least, max(r.Cur, runtimeReserve+negligible)-runtimeReserve)
	}
	return least
}
