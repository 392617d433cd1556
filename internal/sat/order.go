package sat

// order is a heap of the nodes that took part in this query's conflicts, most active first.
type order struct {
	activity []float32
	position []int32 // in heap, plus one
	heap     []int32
	active   []int32
	step     float32
}

func newOrder(nodes int) order {
	return order{activity: make([]float32, nodes), position: make([]int32, nodes), step: 1}
}

func (o *order) reset() {
	for _, node := range o.active {
		o.activity[node], o.position[node] = 0, 0
	}
	o.active, o.heap, o.step = o.active[:0], o.heap[:0], 1
}

func (o *order) bump(node int32) {
	if o.activity[node] == 0 {
		o.active = append(o.active, node)
	}
	o.activity[node] += o.step
	if at := o.position[node]; at > 0 {
		o.raise(node, at-1)
	}
}

func (o *order) decay() {
	const huge = 1e20
	if o.step *= 1.07; o.step > huge {
		for _, node := range o.active {
			o.activity[node] = max(o.activity[node]/huge, 1/huge)
		}
		o.step /= huge
	}
}

// offer puts an unassigned node back, if it is active.
func (o *order) offer(node int32) {
	if o.activity[node] > 0 && o.position[node] == 0 {
		o.heap = append(o.heap, node)
		o.raise(node, int32(len(o.heap)-1))
	}
}

func (o *order) place(node, at int32) { o.heap[at], o.position[node] = node, at+1 }

func (o *order) raise(node, at int32) {
	for ; at > 0 && o.activity[o.heap[(at-1)/2]] < o.activity[node]; at = (at - 1) / 2 {
		o.place(o.heap[(at-1)/2], at)
	}
	o.place(node, at)
}

func (o *order) pop() int32 {
	size := int32(len(o.heap) - 1)
	top, last, at := o.heap[0], o.heap[size], int32(0)
	for child := int32(1); child < size; child = 2*at + 1 {
		if child+1 < size && o.activity[o.heap[child+1]] > o.activity[o.heap[child]] {
			child++
		}
		if o.activity[o.heap[child]] <= o.activity[last] {
			break
		}
		o.place(o.heap[child], at)
		at = child
	}
	o.place(last, at)
	o.heap, o.position[top] = o.heap[:size], 0
	return top
}
