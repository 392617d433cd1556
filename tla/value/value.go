// Package value holds TLA+ values.
package value

// Value is an immutable TLA+ value. String gives it in TLA+ syntax.
type Value interface {
	String() string
}
