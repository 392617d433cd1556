package check

import (
	"context"
	"slices"

	"induce/explore"
	"induce/tla/eval"
)

// Diagram is a small model's state graph, ready to draw.
type Diagram struct {
	Name string
	// States is in order of depth, so it starts with the Initial initial states.
	States  [][]Binding
	Initial int
	Edges   []Edge
}

// Edge holds the actions that lead from one of a Diagram's states to another.
type Edge struct {
	From, To int
	Actions  []string
}

// Graph lists a model's states and steps, within Options.Depth if that is set. It refuses a model
// of more than maxStates. The Diagram is nil unless the Result's exit status is 0.
func Graph(ctx context.Context, o Options, maxStates int) (*Diagram, *Result) {
	return produce(ctx, "graph", o, func(s *session) (*Diagram, error) { return s.diagram(maxStates) })
}

// produce is runSession for work that makes something besides the result.
func produce[T any](ctx context.Context, command string, o Options, work func(*session) (*T, error)) (*T, *Result) {
	made := make(chan *T, 1)
	result := runSession(ctx, command, o, func(s *session) error {
		if err := s.requireBehaviour(); err != nil {
			return err
		}
		product, err := work(s)
		made <- product
		return err
	})
	if result.ExitStatus != ExitOK {
		return nil, result
	}
	return <-made, result
}

func (s *session) diagram(maxStates int) (*Diagram, error) {
	g, err := s.buildGraph(s.ctx, s.model, s.program, maxStates)
	if err != nil {
		return nil, err
	}
	d := &Diagram{Name: s.model.Name, Initial: g.Initial()}
	r := s.newReplayer(s.model, s.program)
	for from, state := range g.States() {
		shown := new(Trace)
		r.appendStep(shown, eval.Label{}, state)
		r.decorate(shown, []eval.State{state})
		d.States = append(d.States, shown.Steps[0].Shown())
		edges, err := s.edgesFrom(g, from, r)
		if err != nil {
			return nil, err
		}
		d.Edges = append(d.Edges, edges...)
	}
	return d, nil
}

// edgesFrom takes a state's steps again, since the graph does not keep their names.
func (s *session) edgesFrom(g *stateGraph, from explore.ID, r *replayer) ([]Edge, error) {
	targets, state := g.Successors(from), g.State(from)
	if len(targets) == 0 {
		return nil, nil
	}
	edges := make([]Edge, len(targets))
	for i, to := range targets {
		edges[i] = Edge{From: int(from), To: int(to)}
	}
	err := s.program.NewEvaluator(s.ctx).Steps(state, func(next eval.State, label eval.Label) bool {
		// The search has evaluated all of this before, without an error.
		inside, _ := r.inside([]eval.State{state, next})
		to, found, _ := g.Find(next)
		if at, isEdge := slices.BinarySearch(targets, to); inside && found && isEdge && !slices.Contains(edges[at].Actions, label.String()) {
			edges[at].Actions = append(edges[at].Actions, label.String())
		}
		return true
	})
	return edges, err
}
