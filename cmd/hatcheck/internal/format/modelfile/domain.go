package modelfile

import (
	"fmt"
	"math/big"
	"strings"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

// A domain is what an LP or MPS file says of the values of one variable.
type domain struct {
	// line is where the variable first appears.
	line            int
	integer, binary bool
	// A bound that is nil is infinite.
	lower, upper *big.Rat
	// bounded says that the file states a bound.
	bounded bool
}

// Shared, and never changed.
var ratZero, ratOne = big.NewRat(0, 1), big.NewRat(1, 1)

// roundedPlaces is the number of decimals from which a number is likely to be a rounded fraction.
const roundedPlaces = 6

// An ilpBuilder builds from LP or MPS, whose numbers are decimals and whose variables are
// continuous and nonnegative unless the file says otherwise.
type ilpBuilder struct {
	*builder
	// domains holds that of variable v at index v−1.
	domains []domain
	// notedRounding keeps the note on rounded numbers to one.
	notedRounding bool
}

func (b *ilpBuilder) column(line int, name string) (claim.Var, *domain, error) {
	v, err := b.variable(line, name)
	if err != nil {
		return 0, nil, err
	}
	if int(v) > len(b.domains) {
		b.domains = append(b.domains, domain{line: line, lower: ratZero})
	}
	return v, &b.domains[v-1], nil
}

func (b *ilpBuilder) number(line int, text string) (decimal, error) {
	d, ok := parseDecimal(text)
	if !ok {
		return d, b.Errorf(line, "%s is not a number such as 3, -0.25 or 1e6", textfile.Quote(text))
	}
	if d.places >= roundedPlaces && !b.notedRounding {
		b.notedRounding = true
		b.Notef("Numbers such as %s on line %d of %s were taken exactly as written, with no tolerance.", textfile.Quote(text), line, b.Name)
	}
	return d, nil
}

func isInfinity(text string) bool {
	text = strings.TrimLeft(text, "+-")
	return strings.EqualFold(text, "inf") || strings.EqualFold(text, "infinity")
}

// bound applies "variable relation value" to a domain. The value may be infinite.
func (b *ilpBuilder) bound(line int, d *domain, relation, value string) error {
	var bound *big.Rat
	if isInfinity(value) {
		if relation == "=" || (value[0] == '-') != (relation == ">=") {
			return b.Errorf(line, "no value is %s %s; correct the bound", relation, value)
		}
	} else {
		number, err := b.number(line, value)
		if err != nil {
			return err
		}
		bound = number.rat()
	}
	d.bounded = true
	if relation != "<=" {
		d.lower = bound
	}
	if relation != ">=" {
		d.upper = bound
	}
	return nil
}

// allows reports whether a whole number is within the bounds.
func (d *domain) allows(n int64) bool {
	value := big.NewRat(n, 1)
	return (d.lower == nil || d.lower.Cmp(value) <= 0) && (d.upper == nil || d.upper.Cmp(value) >= 0)
}

// isZeroOne reports whether the variable can be 0 or 1, and nothing else. A continuous one
// that is fixed can: writers use that for a constant in the objective.
func (d *domain) isZeroOne() bool {
	fixed := d.lower != nil && d.upper != nil && d.lower.Cmp(d.upper) == 0
	onlyZeroOne := d.binary || fixed || d.integer && !d.allows(-1) && !d.allows(2)
	return onlyZeroOne && (d.allows(0) || d.allows(1))
}

func (d *domain) String() string {
	kind, lower, upper := "continuous", "-inf", "inf"
	if d.integer || d.binary {
		kind = "an integer"
	}
	if d.lower != nil {
		lower = d.lower.RatString()
	}
	if d.upper != nil {
		upper = d.upper.RatString()
	}
	return fmt.Sprintf("%s from %.20s to %.20s", kind, lower, upper)
}

// finish refuses a variable that is not 0/1, and adds a row for each that its bounds fix.
// The remedy is how the format declares a binary variable.
func (b *ilpBuilder) finish(remedy string) error {
	for i := range b.domains {
		d, variable := &b.domains[i], claim.Var(i+1).Lit()
		if i%termsPerPoll == 0 && b.Stopped() != nil {
			return b.Stopped()
		}
		var err error
		switch {
		case !d.isZeroOne():
			err = b.Errorf(d.line, "the variable %s is %s, and only 0/1 variables are read; if it is one, %s", textfile.Quote(b.model.Names[i]), d, remedy)
		case !d.allows(0):
			err = b.addClause(d.line, variable)
		case !d.allows(1):
			err = b.addClause(d.line, -variable)
		}
		if err != nil {
			return err
		}
	}
	// These formats cannot leave the objective out.
	if len(b.model.Cost) == 0 && b.model.Offset == 0 {
		b.model.Sense, b.model.Cost, b.model.Decimals = claim.Decide, nil, 0
		b.Notef("The objective of %s is zero, so the question is whether it has a solution.", b.Name)
	}
	if largest, numbered := b.largestNumber(); numbered && largest == b.model.Vars {
		b.dropNames(largest)
	}
	return nil
}
