package equilibrium

import "hatcheck/claim"

// takings gives what each number takes from the table, on average, when the others play p.
func takings(q claim.Lowest, p []float64) []float64 {
	taken := make([]float64, len(p))
	for k, z := range nudged(q, p, 0, 0) {
		taken[k] = real(z)
	}
	return taken
}

// slopes gives the derivatives of the takings by p[j]. An imaginary step loses no digits
// to cancellation, as a difference would.
func slopes(q claim.Lowest, p []float64, j int) []float64 {
	const step = 1e-20
	slope := make([]float64, len(p))
	for k, z := range nudged(q, p, j, step) {
		slope[k] = imag(z) / step
	}
	return slope
}

// A series has at index j the weight of j opponents naming certain numbers, as if their
// counts were independent Poisson variables. Fixing the total at N−1 gives the true chances.
type series []complex128

// poisson is the series of numbers with this mean count, without one count if that is not negative.
func poisson(mean complex128, most, without int) series {
	s := series{1}
	for j := 1; j <= most && (j < 3 || real(s[j-1]) > 1e-30); j++ {
		s = append(s, s[j-1]*mean*complex(1/float64(j), 0))
	}
	if without >= 0 && without < len(s) {
		s[without] = 0
	}
	return s
}

// at is the coefficient of x^j in s·t.
func (s series) at(t series, j int) (sum complex128) {
	for i := max(0, j-len(t)+1); i <= min(j, len(s)-1); i++ {
		sum += s[i] * t[j-i]
	}
	return sum
}

func (s series) times(t series, most int) series {
	product := make(series, min(most+1, len(s)+len(t)-1))
	for j := range product {
		product[j] = s.at(t, j)
	}
	return product
}

// nudged gives the takings with an imaginary step added to p[j].
func nudged(q claim.Lowest, p []float64, j int, step float64) []complex128 {
	others, refund := q.N-1, q.Ties == claim.TiesRefund
	scale, means := complex(1, 0), make([]complex128, len(p))
	for i := range others {
		scale *= complex(float64(i+1)/float64(others), 0)
	}
	for k, chance := range p {
		means[k] = complex(chance*float64(others), 0)
	}
	means[j] += complex(0, step*float64(others))
	// Over the numbers above each: their mean count, and the series in which none is unique.
	above, tiedAbove := make([]complex128, len(p)), make([]series, len(p))
	tiedAbove[len(p)-1] = series{1}
	for k := len(p) - 1; k > 0; k-- {
		above[k-1] = above[k] + means[k]
		if refund {
			tiedAbove[k-1] = tiedAbove[k].times(poisson(means[k], others, 1), others)
		}
	}
	taken, tiedBelow := make([]complex128, len(p)), series{scale}
	for k, mean := range means {
		taken[k] = complex(float64(q.N), 0) * tiedBelow.at(poisson(above[k], others, -1), others)
		if refund {
			taken[k] += tiedBelow.times(poisson(mean, others, 0), others).at(tiedAbove[k], others)
		}
		tiedBelow = tiedBelow.times(poisson(mean, others, 1), others)
	}
	return taken
}
