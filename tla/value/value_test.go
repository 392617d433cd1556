package value

import (
	"flag"
	"os"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func values(names *Table, depth int) *rapid.Generator[Value] {
	atoms := rapid.SampledFrom([]Value{
		Bool(false), Bool(true), Int(-1), Int(1), Int(2), Int(3), Int(1 << 40),
		names.String("z"), names.String("a"), names.Computed("made"), names.ModelValue("a"), names.ModelValue("m"),
	})
	if depth == 0 {
		return atoms
	}
	parts := rapid.SliceOfN(values(names, depth-1), 0, 4)
	return rapid.OneOf(atoms,
		rapid.Map(parts, func(elems []Value) Value { return NewSet(elems) }),
		rapid.Map(parts, func(vals []Value) Value { return NewTuple(vals) }),
		rapid.Map(parts, func(pairs []Value) Value { return NewFunc(pairs[:len(pairs)/2], pairs[len(pairs)/2:][:len(pairs)/2]) }))
}

func TestOrderHashAndTextAgree(t *testing.T) {
	list := rapid.SliceOfN(values(NewTable(), 2), 2, 12)
	rapid.Check(t, func(t *rapid.T) {
		sorted := list.Draw(t, "values")
		slices.SortFunc(sorted, Compare)
		for i, a := range sorted {
			for _, b := range sorted[i:] {
				same := a.String() == b.String()
				equal, _ := Equal(a, b)
				if Compare(a, b) > 0 || Compare(b, a) < 0 || (Compare(a, b) == 0) != same ||
					(Hash(a) == Hash(b)) != same || Identical(a, b) != same || equal != same {
					t.Fatalf("%s and %s", a, b)
				}
			}
		}
	})
}

func TestSetAlgebra(t *testing.T) {
	list := rapid.SliceOfN(values(NewTable(), 1), 0, 40)
	rapid.Check(t, func(t *rapid.T) {
		left, right := list.Draw(t, "left"), list.Draw(t, "right")
		a, b := NewSet(slices.Clone(left)), NewSet(slices.Clone(right))
		where := func(inRight bool) *Set {
			return NewSet(slices.DeleteFunc(slices.Clone(left), func(v Value) bool {
				return slices.ContainsFunc(right, func(w Value) bool { return Identical(v, w) }) != inRight
			}))
		}
		if !Identical(a.Union(b), NewSet(slices.Concat(left, right))) || !Identical(a.Intersect(b), where(true)) || !Identical(a.Minus(b), where(false)) {
			t.Fatalf("%s and %s", a, b)
		}
	})
}

func lazySets(depth int) *rapid.Generator[Value] {
	small := rapid.Map(rapid.IntRange(0, 2), func(n int) Value { return NewRange(1, int64(n)) })
	if depth == 0 {
		return small
	}
	return rapid.Custom(func(t *rapid.T) Value {
		a, b := lazySets(depth-1).Draw(t, "a"), lazySets(depth-1).Draw(t, "b")
		v, err := rapid.SampledFrom([]func() (Value, error){
			func() (Value, error) { return NewPowerSet(a) },
			func() (Value, error) { return NewFuncSet(NewRange(0, 1).(*Set), a) },
			func() (Value, error) { return NewProduct(NewTuple([]Value{a, b})) },
			func() (Value, error) { return Union(a, b) },
			func() (Value, error) { return Difference(a, NewSet([]Value{Empty, Int(1)})) },
		}).Draw(t, "operator")()
		if err != nil {
			t.Fatal(err)
		}
		return v
	})
}

func TestLazySetsAgreeWithTheirLists(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lazy := lazySets(2).Draw(t, "set")
		count, err := Cardinality(lazy)
		if err != nil {
			t.Fatal(err)
		}
		var visited []Value
		if err := Each(lazy, func(v Value) bool {
			visited = append(visited, v)
			return true
		}); err != nil || int64(len(visited)) != count || !identicalLists(visited, normalize(slices.Clone(visited))) {
			t.Fatalf("%s of size %d gave %v, %v", lazy, count, visited, err)
		}
		listed := SortedSet(visited)
		others, _ := AsSet(lazySets(2).Draw(t, "others"))
		for _, v := range slices.Concat(visited, others.Elems()) {
			if in, _ := Contains(lazy, v); in != listed.Has(v) {
				t.Fatalf("%s in %s is %v", v, lazy, in)
			}
		}
	})
}

func TestPoolNumbersEachValueOnce(t *testing.T) {
	pool := NewPool()
	build := func(n int) Value { return NewTuple([]Value{NewRange(0, int64(n%7)), Int(n)}) }
	var ids [4][2000]uint32
	var workers sync.WaitGroup
	for w := range ids {
		workers.Go(func() {
			for n := range ids[w] {
				ids[w][n] = pool.ID(build(n))
			}
		})
	}
	workers.Wait()
	for w := range ids {
		for n, id := range ids[w] {
			if id != ids[0][n] || !Identical(pool.Value(id), build(n)) {
				t.Fatalf("%s has the numbers %d and %d, and reads back as %s", build(n), id, ids[0][n], pool.Value(id))
			}
		}
	}
}

func TestRecordsPrintSoThatTheyReadBack(t *testing.T) {
	names := NewTable()
	for field, want := range map[string]string{"ok_1": "[ok_1 |-> 1]", "a b": `("a b" :> 1)`, "IF": `("IF" :> 1)`, "1": `("1" :> 1)`} {
		if got := NewFunc([]Value{names.String(field)}, []Value{Int(1)}).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
