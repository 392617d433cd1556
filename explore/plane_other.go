//go:build !amd64

package explore

func (r registers) run(ops []op) { runPortable(r, ops) }

func swapQuadrants(square *[64]plane, size int, mask uint64) {
	swapQuadrantsPortable(square, size, mask)
}
