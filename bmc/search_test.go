package bmc_test

import (
	"context"
	"errors"
	"testing"

	"induce/bmc"
	"induce/circuit/circuittest"
)

func TestAgreesWithBruteForce(t *testing.T) {
	const limit = 7
	found, deep := 0, 0
	for seed := range uint64(500) {
		sys := circuittest.Random(seed)
		want := circuittest.Solve(sys)
		from := 0
		if seed%3 == 0 {
			from = min(limit, max(0, want.Depth))
		}
		got, err := bmc.Search(t.Context(), sys, bmc.Options{MaxDepth: limit, From: from})
		if err != nil {
			t.Fatal(err)
		}
		if want.Depth == circuittest.Unreachable || want.Depth > limit {
			if got.Trace != nil || !got.Exhausted && got.Cleared != limit || got.Exhausted && want.Depth > limit {
				t.Fatalf("seed %d: got %+v, want depth %d", seed, got, want.Depth)
			}
			continue
		}
		if got.Trace == nil {
			t.Fatalf("seed %d: missed depth %d", seed, want.Depth)
		}
		depth, err := circuittest.Replay(sys, got.Trace)
		if err != nil || depth != want.Depth || got.Trace.Target != want.Target || got.Cleared != depth-1 {
			t.Fatalf("seed %d: target %d at depth %d (%v), want %d at %d", seed, got.Trace.Target, depth, err, want.Target, want.Depth)
		}
		found++
		if depth > 3 {
			deep++
		}
	}
	if found < 100 || deep < 20 {
		t.Errorf("only %d systems fail, %d of them deeply", found, deep)
	}
}

func TestStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	got, err := bmc.Search(ctx, circuittest.Random(1), bmc.Options{MaxDepth: bmc.Unbounded})
	if !errors.Is(err, context.Canceled) || got.Cleared != -1 || got.Exhausted {
		t.Errorf("got %+v, %v", got, err)
	}
}
