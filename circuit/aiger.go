package circuit

import (
	"encoding/binary"
	"fmt"
	"io"
)

// WriteAIGER writes s in binary AIGER, with one output that can become true exactly when a target
// can be hit. The latches are those of s, in order, and one more that is false until an initial
// state has been loaded; all reset to false.
func WriteAIGER(w io.Writer, s *System) error {
	f := Flatten(s)
	g := f.Graph
	loaded := g.Input()
	loading := g.And(loaded.Not(), f.Starts)
	atStart := NewCopier(g, g)
	var next []Lit
	for i, now := range f.Now {
		atStart.Bind(now, f.Start[i])
		next = append(next, g.Or(g.And(loaded, f.Next[i]), g.And(loading, f.Start[i])))
	}
	next = append(next, g.Or(loaded, loading))
	bad := g.And(loaded.Not(), g.Any(f.StartFaults...))
	for _, t := range f.Targets {
		if t.Moment == Initially {
			bad = g.Or(bad, g.And(loading, atStart.Copy(t.Bad)))
		} else {
			bad = g.Or(bad, g.And(loaded, t.Bad))
		}
	}
	_, err := w.Write(encodeAIGER(g, append(f.Now, loaded), next, bad))
	return err
}

func encodeAIGER(g *Graph, latches, next []Lit, output Lit) []byte {
	cone := NewCone(g, latches...)
	cone.Add(next...)
	cone.Add(output)
	var inputs, gates []int
	for _, node := range cone.Nodes[len(latches):] {
		if _, _, isGate := g.Operands(node); isGate {
			gates = append(gates, node)
		} else {
			inputs = append(inputs, node)
		}
	}
	number, count := make([]uint64, g.Len()), uint64(0)
	for _, nodes := range [][]int{inputs, cone.Nodes[:len(latches)], gates} {
		for _, node := range nodes {
			count++
			number[node] = 2 * count
		}
	}
	code := func(l Lit) uint64 { return number[l.Node()] | uint64(l&1) }

	out := fmt.Appendf(nil, "aig %d %d %d 1 %d\n", count, len(inputs), len(latches), len(gates))
	for _, l := range append(next, output) {
		out = fmt.Appendf(out, "%d\n", code(l))
	}
	for _, node := range gates {
		a, b, _ := g.Operands(node)
		high, low := max(code(a), code(b)), min(code(a), code(b))
		out = binary.AppendUvarint(binary.AppendUvarint(out, number[node]-high), high-low)
	}
	return out
}
