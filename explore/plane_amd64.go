package explore

import "golang.org/x/sys/cpu"

func (r registers) run(ops []op) {
	if cpu.X86.HasAVX2 {
		runAVX2(&r[0], ops)
	} else {
		runPortable(r, ops)
	}
}

func swapQuadrants(square *[64]plane, size int, mask uint64) {
	if cpu.X86.HasAVX2 {
		swapQuadrantsAVX2(square, size, mask)
	} else {
		swapQuadrantsPortable(square, size, mask)
	}
}

//go:noescape
func runAVX2(r *plane, ops []op)

//go:noescape
func swapQuadrantsAVX2(square *[64]plane, size int, mask uint64)
