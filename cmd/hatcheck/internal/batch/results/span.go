package results

import "math/big"

// Span writes bounds as a table shows them: 12, 56–62, or ?–62 where one is missing.
func Span(write func(*big.Int) string, lower, upper *big.Int) string {
	side := func(bound *big.Int) string {
		if bound == nil {
			return "?"
		}
		return write(bound)
	}
	if side(lower) == side(upper) {
		return side(lower)
	}
	return side(lower) + "–" + side(upper)
}
