package check

import (
	"context"
	"fmt"
)

// portfolio decides safety goals for every engine setting but Explore.
func portfolio(ctx context.Context, t *task, report func(outcome)) error {
	if t.options.Engine != Auto {
		return fmt.Errorf("the engine %s is not available", t.options.Engine)
	}
	return search(ctx, t, report)
}
