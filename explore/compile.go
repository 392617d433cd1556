package explore

import (
	"slices"

	"induce/circuit"
	"induce/internal/pack"
)

// program is a system as straight-line code over planes.
//
// The shared code runs once for a block of states. It holds the targets and the gates that several
// actions read. Each action then has a stage for no choice and one for each of its choices, which
// holds the gates that this choice completes. A stage first computes a three-valued bound on whether
// the action can still fire or fault, and goes on only if it can in some lane.
type program struct {
	*pack.Layout
	// states gives the targets on a state, as listed in inState. Its ops are the shared code.
	states  *formulas
	inState []watch
	// steps gives whether the new state is Inside, then the targets listed in onStep. It is nil if there is no need.
	steps  *formulas
	onStep []watch
	// outside gives the targets alone, as listed in inOutside, for states beyond the constraints.
	outside          *formulas
	inOutside        []watch
	initial, actions []action
}

// watch is a target with the signal that shows it.
type watch struct {
	target    int
	initially bool
	when      operand
}

type action struct {
	name   string
	stages []stage
	guard  operand
	// trouble is true when there is a fault, or the new state cannot be packed.
	trouble, malformed operand
	faults             []watch
	updates            []update
}

type stage struct {
	choice     operand
	test, rest []op
	alive      operand
}

// update flips a mask in the rows of the lanes where a latch changes.
type update struct {
	changed operand
	word    int
	mask    uint64
}

// formulas is the code for some literals over two rows.
type formulas struct {
	width     int
	now, next []int // the words that are read
	free      []operand
	ops       []op
	outputs   []operand
	registers int
}

// evaluate runs the code on up to `lanes` pairs of rows.
func (f *formulas) evaluate(r registers, now, next []uint64) {
	r.load(1, now, f.width, f.now)
	r.load(1+64*f.width, next, f.width, f.next)
	r.run(f.ops)
}

// compiler copies a system into a graph whose first inputs are the bits of two rows, so that the
// node of such a bit is also its register.
type compiler struct {
	*pack.Layout
	g     *circuit.Graph
	row   []circuit.Lit
	now   []circuit.Lit
	copy  func(circuit.Lit) circuit.Lit
	fixed int // the nodes below this are the constant and the rows' bits

	seen  []uint32 // by node, the number of the last walk that met it
	walks uint32
	// homes holds, by node, the register that it is in, or 0.
	homes    []operand
	swayWork int
}

func newCompiler(sys *circuit.System, l *pack.Layout) *compiler {
	c := &compiler{Layout: l, g: circuit.NewGraph()}
	copier := circuit.NewCopier(sys.Graph, c.g)
	bits := make([]circuit.Lit, 128*l.Width)
	for i := range bits {
		bits[i] = c.g.Input()
	}
	c.fixed, c.row, c.copy = c.g.Len(), bits[:64*l.Width], copier.Copy
	c.now = l.Unpack(c.g, c.row)
	next := l.Unpack(c.g, bits[64*l.Width:])
	for i, latch := range sys.Latches {
		copier.Bind(latch.Now, c.now[i])
		copier.Bind(latch.Next, next[i])
	}
	return c
}

// startWalk makes every node unseen.
func (c *compiler) startWalk() {
	c.walks++
	c.seen = append(c.seen, make([]uint32, c.g.Len()-len(c.seen))...)
}

// walk appends the unseen nodes that l depends on, operands first. It does not enter a node that stop accepts.
func (c *compiler) walk(nodes []int, l circuit.Lit, stop func(node int) bool) []int {
	node := l.Node()
	if c.seen[node] == c.walks || stop != nil && stop(node) {
		return nodes
	}
	c.seen[node] = c.walks
	if a, b, isGate := c.g.Operands(node); isGate {
		nodes = c.walk(c.walk(nodes, a, stop), b, stop)
	}
	return append(nodes, node)
}

func (c *compiler) cone(roots ...circuit.Lit) (nodes []int) {
	c.startWalk()
	for _, l := range roots {
		nodes = c.walk(nodes, l, nil)
	}
	return nodes
}

func (c *compiler) operand(l circuit.Lit) operand {
	if l.Node() < c.fixed {
		return operand(l)
	}
	return c.homes[l.Node()] | operand(l&1)
}

func (c *compiler) op(node int) op {
	a, b, _ := c.g.Operands(node)
	return op{c.homes[node], c.operand(a), c.operand(b)}
}

func (c *compiler) isGate(node int) bool {
	_, _, isGate := c.g.Operands(node)
	return isGate
}

// formulas compiles the outputs. A gate's register is used again after its last reader, which keeps
// large circuits in the cache.
func (c *compiler) formulas(outputs []circuit.Lit) *formulas {
	f := &formulas{width: c.Width, registers: c.fixed}
	nodes := c.cone(outputs...)
	c.homes = make([]operand, c.g.Len())
	readers := make([]int32, c.g.Len())
	for _, l := range outputs {
		readers[l.Node()]++
	}
	for _, node := range nodes {
		if a, b, isGate := c.g.Operands(node); isGate {
			readers[a.Node()]++
			readers[b.Node()]++
		}
	}
	var spare []operand
	for _, node := range nodes {
		a, b, isGate := c.g.Operands(node)
		switch {
		case node < c.fixed:
			continue
		case isGate && len(spare) > 0:
			c.homes[node], spare = spare[len(spare)-1], spare[:len(spare)-1]
		default:
			c.homes[node] = operand(2 * f.registers)
			f.registers++
		}
		if !isGate {
			f.free = append(f.free, c.homes[node])
			continue
		}
		f.ops = append(f.ops, c.op(node))
		for _, read := range [2]int{a.Node(), b.Node()} {
			if readers[read]--; readers[read] == 0 && c.isGate(read) {
				spare, c.homes[read] = append(spare, c.homes[read]), 0
			}
		}
	}
	for word := range 2 * c.Width {
		if slices.Contains(c.seen[1+64*word:65+64*word], c.walks) {
			if word < c.Width {
				f.now = append(f.now, word)
			} else {
				f.next = append(f.next, word-c.Width)
			}
		}
	}
	for _, l := range outputs {
		f.outputs = append(f.outputs, c.operand(l))
	}
	return f
}

func compile(sys *circuit.System, l *pack.Layout) *program {
	c, p := newCompiler(sys, l), &program{Layout: l}
	var inState, onStep []circuit.Lit
	for i, t := range sys.Targets {
		switch {
		case t.Bad == circuit.False || t.Moment == circuit.OnAttempt:
		case t.Moment == circuit.OnStep:
			p.onStep, onStep = append(p.onStep, watch{target: i}), append(onStep, c.copy(t.Bad))
		default:
			p.inState = append(p.inState, watch{target: i, initially: t.Moment == circuit.Initially})
			inState = append(inState, c.copy(t.Bad))
		}
	}
	if inside := c.copy(sys.Inside); inside != circuit.True || len(onStep) > 0 {
		p.steps = c.formulas(append([]circuit.Lit{c.primed(inside)}, onStep...))
		p.onStep = connect(p.onStep, p.steps.outputs[1:])
	}

	if sys.Inside != circuit.True && len(inState) > 0 {
		p.outside = c.formulas(inState)
		p.inOutside = connect(p.inState, p.outside.outputs)
	}

	var plans []*plan
	for i, a := range slices.Concat(sys.Initial, sys.Actions) {
		plans = append(plans, c.plan(a, i < len(sys.Initial)))
	}
	p.states = c.formulas(c.shared(inState, plans))
	p.inState = connect(p.inState, p.states.outputs)
	first := p.states.registers
	for i, plan := range plans {
		a, registers := c.emit(plan, first)
		p.states.registers = max(p.states.registers, registers)
		if i < len(sys.Initial) {
			p.initial = append(p.initial, a)
		} else {
			p.actions = append(p.actions, a)
		}
	}
	return p
}

func connect(watches []watch, outputs []operand) []watch {
	watches = slices.Clone(watches)
	for i := range watches {
		watches[i].when = outputs[i]
	}
	return watches
}

// primed returns l with the second row in place of the first.
func (c *compiler) primed(l circuit.Lit) circuit.Lit {
	shift := circuit.NewCopier(c.g, c.g)
	for _, bit := range c.row {
		shift.Bind(bit, bit+circuit.Lit(2*len(c.row)))
	}
	return shift.Copy(l)
}

// shared returns the targets, followed by what the actions read of the shared code: the rows' bits,
// and the gates without choices that a target or another action reads too.
func (c *compiler) shared(targets []circuit.Lit, plans []*plan) []circuit.Lit {
	chosen := make([]bool, c.g.Len())
	for node := c.fixed; node < len(chosen); node++ {
		a, b, isGate := c.g.Operands(node)
		chosen[node] = !isGate || chosen[a.Node()] || chosen[b.Node()]
	}
	users := make([]uint8, c.g.Len())
	for _, node := range c.cone(targets...) {
		users[node] = 2
	}
	isShared := func(node int) bool { return node < c.fixed || users[node] >= 2 && !chosen[node] }
	for _, p := range plans {
		c.startWalk()
		var nodes []int
		for _, l := range p.roots() {
			nodes = c.walk(nodes, l, isShared)
		}
		for _, node := range nodes {
			users[node] = min(2, users[node]+1)
		}
	}
	outputs, listed := slices.Clone(targets), make([]bool, c.g.Len())
	c.startWalk()
	for _, p := range plans {
		for _, l := range p.roots() {
			c.walk(nil, l, func(node int) bool {
				if isShared(node) && !listed[node] {
					outputs, listed[node] = append(outputs, circuit.Lit(2*node)), true
				}
				return isShared(node)
			})
		}
	}
	return outputs
}

// emit returns an action's code, which uses the registers from first up to the number returned.
func (c *compiler) emit(p *plan, first int) (action, int) {
	a := action{name: p.name, stages: make([]stage, len(p.alive))}
	stageOf := map[int]int{}
	for i, choice := range p.choices {
		stageOf[choice] = i + 1
	}
	// A choice is the action's own even where an abstract target reads the same input.
	inShared := func(node int) bool { return node < c.fixed || c.homes[node] != 0 && !p.chosen[node] }
	c.startWalk()
	type placed struct {
		node, stage int
		test        bool
		old         operand
	}
	var nodes []placed
	for i, root := range p.roots() {
		for _, node := range c.walk(nil, root, inShared) {
			if x, y, isGate := c.g.Operands(node); isGate {
				stageOf[node] = max(stageOf[x.Node()], stageOf[y.Node()])
			}
			nodes = append(nodes, placed{node, stageOf[node], i == stageOf[node], c.homes[node]})
		}
	}
	for i, n := range nodes {
		c.homes[n.node] = operand(2 * (first + i))
		if s := &a.stages[n.stage]; !c.isGate(n.node) {
			s.choice = c.homes[n.node]
		} else if n.test {
			s.test = append(s.test, c.op(n.node))
		} else {
			s.rest = append(s.rest, c.op(n.node))
		}
	}
	for i, alive := range p.alive {
		a.stages[i].alive = c.operand(alive)
	}
	a.guard, a.trouble, a.malformed = c.operand(p.guard), c.operand(p.trouble), c.operand(p.malformed)
	for _, f := range p.faults {
		a.faults = append(a.faults, watch{target: f.Target, when: c.operand(f.When)})
	}
	for _, u := range p.changes {
		a.updates = append(a.updates, update{c.operand(u.Value), c.Places[u.Latch].Word, c.Places[u.Latch].Mask})
	}
	for _, n := range nodes {
		c.homes[n.node] = n.old
	}
	return a, first + len(nodes)
}
