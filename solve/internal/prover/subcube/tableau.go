package subcube

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	// feasibilityTolerance is how far a value may stray from its range by rounding errors.
	feasibilityTolerance = 1e-6
	// pivotTolerance is the least entry worth a pivot, since small ones magnify rounding errors.
	pivotTolerance = 1e-6
	// negligible entries are rounding noise, not worth a row operation.
	negligible = 1e-11
)

// A tableau is a basis of a linear program that has no cost: the counts of a case fix the
// cost, so only feasibility is in question. Every variable has two finite bounds. With
// no cost there is no ratio test, and a tableau is small enough to copy at each branch.
type tableau struct {
	// Each basic variable is Σ_j row[j]·nonbasic[j], and a constant.
	entries         []float64
	basic, nonbasic []int32
	// value holds the values of the basic variables, and at those of the nonbasic ones.
	value, at []float64
}

func (t *tableau) row(i int) []float64 {
	n := len(t.nonbasic)
	return t.entries[i*n : (i+1)*n]
}

func (t *tableau) copyFrom(other *tableau) {
	t.entries = append(t.entries[:0], other.entries...)
	t.basic = append(t.basic[:0], other.basic...)
	t.nonbasic = append(t.nonbasic[:0], other.nonbasic...)
	t.value = append(t.value[:0], other.value...)
	t.at = append(t.at[:0], other.at...)
}

// move gives the j-th nonbasic variable a new value, and the basic ones follow.
func (t *tableau) move(j int, to float64) {
	change := to - t.at[j]
	t.at[j] = to
	n := len(t.nonbasic)
	for i := range t.value {
		t.value[i] += change * t.entries[i*n+j]
	}
}

// pivot exchanges the i-th basic variable with the j-th nonbasic one. No value changes.
func (t *tableau) pivot(i, j int) {
	solved := t.row(i)
	inverse := 1 / solved[j]
	floats.Scale(-inverse, solved)
	solved[j] = inverse
	for k := range t.basic {
		if k == i {
			continue
		}
		row := t.row(k)
		entry := row[j]
		row[j] = 0
		if math.Abs(entry) > negligible {
			floats.AddScaled(row, entry, solved)
		}
	}
	t.basic[i], t.nonbasic[j] = t.nonbasic[j], t.basic[i]
	t.value[i], t.at[j] = t.at[j], t.value[i]
}

// A simplex looks for a point within the ranges of the variables.
type simplex struct {
	tableau
	ranges []span
	// fall and rise hold how far each nonbasic variable can move.
	fall, rise []float64
	live       []int

	// blocked is the row that showed infeasibility. Its variable is stuck below its range if
	// sign is 1, and above it if sign is −1, by the distance gap.
	blocked   int
	sign, gap float64
	// work counts the entries that pivots have changed.
	work int64
}

// An outcome is what a simplex found out.
type outcome int

const (
	feasible outcome = iota
	infeasible
	undecided
)

// adoptRanges moves each nonbasic variable into its range.
func (s *simplex) adoptRanges() {
	for j, v := range s.nonbasic {
		if least, most := s.ranges[v].floats(); s.at[j] < least {
			s.move(j, least)
		} else if s.at[j] > most {
			s.move(j, most)
		}
	}
}

// shed drops the rows and columns that can no longer matter, once there are enough such columns to repay a pass.
func (s *simplex) shed(spentRow, spentColumn func(variable int32) bool) {
	live := s.live[:0]
	for j, v := range s.nonbasic {
		if !spentColumn(v) {
			live = append(live, j)
		}
	}
	s.live = live
	if 8*len(live) >= 7*len(s.nonbasic) {
		return
	}
	rows := 0
	for i, v := range s.basic {
		if spentRow(v) {
			continue
		}
		from, to := s.row(i), s.entries[rows*len(live):]
		for k, j := range live {
			to[k] = from[j]
		}
		s.basic[rows], s.value[rows] = v, s.value[i]
		rows++
	}
	for k, j := range live {
		s.nonbasic[k], s.at[k] = s.nonbasic[j], s.at[j]
	}
	s.entries = s.entries[:rows*len(live)]
	s.basic, s.value = s.basic[:rows], s.value[:rows]
	s.nonbasic, s.at = s.nonbasic[:len(live)], s.at[:len(live)]
}

// solve goes on from the present basis, for at most so many pivots.
func (s *simplex) solve(pivots int) outcome {
	s.fall, s.rise = s.fall[:0], s.rise[:0]
	for j, v := range s.nonbasic {
		least, most := s.ranges[v].floats()
		s.fall, s.rise = append(s.fall, s.at[j]-least), append(s.rise, most-s.at[j])
	}
	for range pivots {
		result := s.leaving()
		if result != undecided {
			return result
		}
		s.repair()
	}
	return undecided
}

// rivalShare passes over a variable that is much nearer to its range than one already seen. That
// saves two thirds of the rows that would be read, and costs few more pivots.
const rivalShare = 0.6

// leaving picks the basic variable that is nearest to being stuck outside its range: the one
// whose distance from it is the largest share of what the nonbasic variables could mend.
func (s *simplex) leaving() outcome {
	result, worst := feasible, 0.0
	worthTrying := feasibilityTolerance
	for i, v := range s.basic {
		least, most := s.ranges[v].floats()
		gap, sign, with, against := least-s.value[i], 1.0, s.rise, s.fall
		if gap < 0 {
			gap, sign, with, against = s.value[i]-most, -1, s.fall, s.rise
		}
		if gap <= worthTrying {
			continue
		}
		reach := reachOf(s.row(i), with, against)
		if reach < gap-feasibilityTolerance {
			s.blocked, s.sign, s.gap = i, sign, gap-reach
			return infeasible
		}
		worthTrying = max(worthTrying, rivalShare*gap)
		if share := gap / (reach + negligible); share > worst {
			result, worst = undecided, share
			s.blocked, s.sign, s.gap = i, sign, gap
		}
	}
	return result
}

// reachOf adds up each positive entry times its room with the variable, and each negative one's size times
// its room against it. It is the innermost loop, so it has no branch and keeps two sums going.
func reachOf(row, with, against []float64) float64 {
	with, against = with[:len(row)], against[:len(row)]
	var positive, negative float64
	for j, entry := range row {
		size := math.Abs(entry)
		positive += (size + entry) * with[j]
		negative += (size - entry) * against[j]
	}
	return (positive + negative) / 2
}

// repair takes the leaving variable to its range, by the nonbasic variable that reaches furthest.
func (s *simplex) repair() {
	i, row := s.blocked, s.row(s.blocked)
	entering, furthest := -1, 0.0
	for j, entry := range row {
		entry *= s.sign
		if reach := max(entry*s.rise[j], -entry*s.fall[j]); reach > furthest && math.Abs(entry) > pivotTolerance {
			entering, furthest = j, reach
		}
	}
	if entering < 0 { // all that could mend it is rounding noise
		s.value[i] += s.sign * s.gap
		return
	}
	least, most := s.ranges[s.basic[i]].floats()
	s.move(entering, s.at[entering]+s.sign*s.gap/row[entering])
	s.value[i] = least
	if s.sign < 0 {
		s.value[i] = most
	}
	s.pivot(i, entering)
	s.fall[entering], s.rise[entering] = s.at[entering]-least, most-s.at[entering]
	s.work += int64(len(s.entries))
}
