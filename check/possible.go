package check

import "fmt"

// checkPossible adds a row for each _POSSIBLE predicate, which must hold in some reachable state or step.
func (s *session) checkPossible() error {
	q, err := s.newQuerier()
	if err != nil {
		return err
	}
	for _, p := range s.model.Possible {
		f, err := q.find(p.Expr)
		if err != nil {
			return err
		}
		row := Row{Name: p.Name, Kind: PostconditionRow, Verdict: Unknown, Engine: f.engine, Seconds: s.seconds(), Location: Locate(p.Pos)}
		switch f.verdict {
		case Violated:
			row.Verdict, row.Reason = Proved, fmt.Sprintf("possible in state %d of a run", len(f.trace.Steps))
		case Proved:
			row.Verdict, row.Reason = Violated, "no run makes it true"
		case Bounded:
			row.Reason = "no run makes it true within the depth"
		default:
			row.Reason = f.reason
		}
		s.update(func(r *Result) {
			if r.Properties = append(r.Properties, row); row.Verdict == Violated {
				r.Verdict, r.ExitStatus = Violated, ExitAssumption
			}
		})
	}
	return nil
}
