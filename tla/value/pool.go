package value

// Pool keeps one copy of each value that it is given.
type Pool struct{}
