package eval

import (
	"math"
	"unicode/utf8"

	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/value"
)

func (c *compiler) comparison(x *core.Expr, sc *scope) testFunc {
	a, b := c.number(x.Args[0], sc), c.number(x.Args[1], sc)
	switch x.Op {
	case core.Less:
		return func(e *Evaluator) bool { return a(e) < b(e) }
	case core.LessEq:
		return func(e *Evaluator) bool { return a(e) <= b(e) }
	case core.Greater:
		return func(e *Evaluator) bool { return a(e) > b(e) }
	}
	return func(e *Evaluator) bool { return a(e) >= b(e) }
}

func (c *compiler) arithmetic(x *core.Expr, sc *scope) numberFunc {
	pos := x.Pos
	switch x.Op {
	case core.Cardinality:
		set := c.value(x.Args[0], sc)
		return func(e *Evaluator) int64 {
			n, err := value.Cardinality(set(e))
			check(pos, err)
			return n
		}
	case core.Len:
		seq := c.value(x.Args[0], sc)
		return func(e *Evaluator) int64 {
			v := seq(e)
			if s, ok := v.(*value.Str); ok {
				return int64(utf8.RuneCountInString(s.Text()))
			}
			return int64(asSeq(pos, v).Len())
		}
	case core.Neg:
		a := c.number(x.Args[0], sc)
		return func(e *Evaluator) int64 { return subtract(pos, 0, a(e)) }
	}
	a, b := c.number(x.Args[0], sc), c.number(x.Args[1], sc)
	switch x.Op {
	case core.Add:
		return func(e *Evaluator) int64 {
			m, n := a(e), b(e)
			if (m+n > m) != (n > 0) {
				overflow(pos, m, "+", n)
			}
			return m + n
		}
	case core.Sub:
		return func(e *Evaluator) int64 { return subtract(pos, a(e), b(e)) }
	case core.Mul:
		return func(e *Evaluator) int64 {
			m, n := a(e), b(e)
			if productOverflows(m, n) {
				overflow(pos, m, "*", n)
			}
			return m * n
		}
	case core.Div:
		return func(e *Evaluator) int64 { return divide(pos, a(e), b(e)) }
	case core.Mod:
		return func(e *Evaluator) int64 { return modulo(pos, a(e), b(e)) }
	}
	return func(e *Evaluator) int64 { return power(pos, a(e), b(e)) }
}

func overflow(pos source.Pos, m int64, operator string, n int64) {
	failf(pos, "%d %s %d overflows: integers have 64 bits", m, operator, n)
}

func subtract(pos source.Pos, m, n int64) int64 {
	if (m-n < m) != (n > 0) {
		overflow(pos, m, "-", n)
	}
	return m - n
}

func productOverflows(m, n int64) bool {
	if m == int64(int32(m)) && n == int64(int32(n)) || m == 0 {
		return false
	}
	return m*n/m != n || m == -1 && n == math.MinInt64
}

// divide rounds down.
func divide(pos source.Pos, m, n int64) int64 {
	if n == 0 {
		failf(pos, `%d \div 0 divides by zero`, m)
	}
	if m == math.MinInt64 && n == -1 {
		overflow(pos, m, `\div`, n)
	}
	if m%n != 0 && (m < 0) != (n < 0) {
		return m/n - 1
	}
	return m / n
}

func modulo(pos source.Pos, m, n int64) int64 {
	if n <= 0 {
		failf(pos, "%d %% %d is undefined: the divisor must be positive", m, n)
	}
	if m %= n; m < 0 {
		return m + n
	}
	return m
}

func power(pos source.Pos, base, exponent int64) int64 {
	if exponent < 0 || base == 0 && exponent == 0 {
		failf(pos, "%d ^ %d is undefined", base, exponent)
	}
	steps := exponent
	if base >= -1 && base <= 1 && exponent > 2 {
		steps = 2 - exponent%2
	}
	result := int64(1)
	for range steps {
		if productOverflows(result, base) {
			overflow(pos, base, "^", exponent)
		}
		result *= base
	}
	return result
}
