package check

import "induce/tla/value"

// Trace is a behaviour, ready to show.
type Trace struct {
	// Steps starts with the initial state.
	Steps []Step `json:"steps"`
	// Shortest is set when no shorter trace shows the same failure.
	Shortest bool `json:"shortest"`
	// Loop is set when the behaviour goes on for ever.
	Loop  *Loop    `json:"loop,omitempty"`
	Notes []string `json:"notes,omitempty"`
}

// Step is a state and the action that led to it.
type Step struct {
	Action    string   `json:"action"`
	Arguments []string `json:"arguments,omitempty"`
	// RawArguments is nil in a Result that was read from JSON.
	RawArguments []value.Value `json:"-"`
	Location     *Location     `json:"location,omitempty"`
	// State holds every variable, in the order of declaration.
	State []Binding `json:"state"`
	// Alias holds the fields of the cfg's ALIAS, which reports show in place of State.
	Alias []Binding `json:"alias,omitempty"`
	// Changes compares what is shown with the step before. The first step has none.
	Changes []Change `json:"changes,omitempty"`
}

// Shown is what a report prints as the step's state.
func (s *Step) Shown() []Binding {
	if s.Alias != nil {
		return s.Alias
	}
	return s.State
}

// Binding is a variable's value, in TLA+ syntax.
type Binding struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Raw is the value itself. It is nil in a Result that was read from JSON.
	Raw value.Value `json:"-"`
}

// Change is one difference between two states. A part that is new has no Old, and one that is gone
// has no New. A set that gained or lost a few elements has Added and Removed instead of both.
type Change struct {
	Variable string `json:"variable"`
	// Path is the variable, or a part of it, such as queue[2].owner.
	Path    string   `json:"path"`
	Old     string   `json:"old,omitempty"`
	New     string   `json:"new,omitempty"`
	Added   []string `json:"added,omitempty"`
	Removed []string `json:"removed,omitempty"`
}

// Loop is the step from a trace's last state back to an earlier one.
type Loop struct {
	// Start is the index in Steps of the state that the loop returns to.
	Start int `json:"start"`
	// Stutters is set when the behaviour stays in its last state for ever; there is then no Action.
	Stutters  bool      `json:"stutters,omitempty"`
	Action    string    `json:"action,omitempty"`
	Arguments []string  `json:"arguments,omitempty"`
	Location  *Location `json:"location,omitempty"`
	Changes   []Change  `json:"changes,omitempty"`
	// Fairness says how the loop meets each fairness condition.
	Fairness []FairnessNote `json:"fairness,omitempty"`
}

// FairnessNote says how a loop meets one condition, such as "taken in step 4" or "disabled in state 3".
type FairnessNote struct {
	Condition string `json:"condition"`
	How       string `json:"how"`
}
