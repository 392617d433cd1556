package memory

import "unsafe"

const hugePage = 2 << 20

// Table is make, for a slice that will be filled and read at random. A large one asks for huge
// pages, which spares it most page faults and misses in address translation.
func Table[T any](n int) []T {
	table := make([]T, n)
	if size := n * int(unsafe.Sizeof(*new(T))); size >= 2*hugePage {
		start := unsafe.Pointer(unsafe.SliceData(table))
		skip := int(-uintptr(start) % hugePage)
		preferHugePages(unsafe.Slice((*byte)(start), size)[skip:][:(size-skip)/hugePage*hugePage])
	}
	return table
}
