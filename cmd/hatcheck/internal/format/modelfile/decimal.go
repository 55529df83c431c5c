package modelfile

import (
	"math/big"
	"strconv"
	"strings"
)

const (
	// maxDigits bounds a numeral, since reading one takes quadratic time.
	maxDigits = 10000
	// maxExponent is a little more than a floating-point number can have.
	maxExponent = 400
)

// A decimal is exactly digits / 10^places.
type decimal struct {
	digits *big.Int
	places int
}

func whole(n int64) decimal { return decimal{digits: big.NewInt(n)} }

// parseDecimal reads 3, -0.25, .5, 1. or 1e-3.
func parseDecimal(text string) (d decimal, ok bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return whole(n), true
	}
	mantissa, exponent, scientific := strings.Cut(strings.ToLower(text), "e")
	before, after, _ := strings.Cut(mantissa, ".")
	if len(text) > maxDigits || strings.ContainsAny(after, "+-") {
		return d, false
	}
	d.places = len(after)
	if scientific {
		shift, err := strconv.Atoi(exponent)
		if err != nil || shift < -maxExponent || shift > maxExponent {
			return d, false
		}
		d.places -= shift
	}
	digits := before + after
	if strings.Trim(digits, "+-0") == "" && strings.HasSuffix(digits, "0") {
		d.places = 0
	}
	for d.places > 0 && strings.HasSuffix(digits, "0") {
		digits = digits[:len(digits)-1]
		d.places--
	}
	if d.places < 0 {
		if strings.Trim(digits, "+-") == "" {
			return d, false
		}
		digits += strings.Repeat("0", -d.places)
		d.places = 0
	}
	d.digits, ok = new(big.Int).SetString(digits, 10)
	return d, ok
}

func powerOfTen(n int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil)
}

func (d decimal) rat() *big.Rat { return new(big.Rat).SetFrac(d.digits, powerOfTen(d.places)) }

func (d decimal) negated() decimal { return decimal{new(big.Int).Neg(d.digits), d.places} }

func (d decimal) plus(e decimal) decimal {
	var s sum
	s.addConstant(d)
	s.addConstant(e)
	return decimal{&s.constant, s.decimals}
}
