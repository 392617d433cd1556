package channels

import (
	"fmt"
	"strings"
	"testing"

	"induce/check"
)

// serverChain is a client and a line of servers, each a client of the next, that share one log.
func serverChain(servers int) string {
	var text strings.Builder
	fmt.Fprintf(&text, `chan log depth 2
		chan ask0, reply0 depth 1
		func serve(ask, reply, nextAsk, nextReply) {
			for range ask {
				for any { send nextAsk; recv nextReply }
				if any { send log }
				send reply
			}
			close nextAsk; close reply; close log
		}
		task logger { for range log {} }
		task client { for any { send ask0; recv reply0 }; close ask0 }
		task last { for range ask%d { send reply%[1]d } }
	`, servers)
	for i := range servers {
		fmt.Fprintf(&text, "chan ask%d, reply%[1]d depth 1\ntask server%d { serve(ask%[2]d, reply%[2]d, ask%[1]d, reply%[1]d) }\n", i+1, i)
	}
	return text.String()
}

func benchmarkRule(b *testing.B, text string) {
	for b.Loop() {
		for _, row := range Check(b.Context(), optionsFor(text)).Properties {
			if row.Verdict != check.Proved || row.Engine != "rule" {
				b.Fatalf("%+v", row)
			}
		}
	}
}

func BenchmarkRuleOnShell(b *testing.B) {
	benchmarkRule(b, readText(b, "../models/channels/shell.tasks"))
}

func BenchmarkRuleScaling(b *testing.B) {
	for _, tasks := range []int{10, 100, 1000, 10000} {
		b.Run(fmt.Sprint("tasks=", tasks), func(b *testing.B) { benchmarkRule(b, serverChain(tasks-3)) })
	}
}

// BenchmarkExactOnPipeline proves a system whose size TestPipelineSize establishes.
func BenchmarkExactOnPipeline(b *testing.B) {
	o := optionsFor(readText(b, "../models/channels/pipeline.tasks"))
	o.Exact, o.DeadlockOnly, o.Workers = true, true, 0
	for b.Loop() {
		if err := Check(b.Context(), o).Err(); err != nil {
			b.Fatal(err)
		}
	}
}
