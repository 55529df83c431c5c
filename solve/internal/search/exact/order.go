package exact

import (
	"slices"

	"hatcheck/internal/wyrand"
	"hatcheck/solve/internal/search/sparse"
)

// CloseOrder lists the variables so that rows are completed early: it takes next the
// rest of a row that has the fewest variables left. Where there are equalities it starts
// from those, or short inequalities would scatter the order.
func CloseOrder(system *sparse.System, random *wyrand.Rand) []int32 {
	n, rows := system.Vars(), len(system.Bound)
	columns, order, listed := system.Rows.Transpose(n), make([]int32, 0, n), make([]bool, n)
	// queue[k] holds the rows that have had k variables left, oldest first.
	left, queue, fewest := make([]int, rows), [][]int32{nil}, 1
	start, equalities := random.Below(max(rows, 1)), slices.Contains(system.Equal, true)
	for i := range rows {
		r := int32((start + i) % rows)
		left[r] = len(system.Rows.Line(r))
		for len(queue) <= left[r] {
			queue = append(queue, nil)
		}
		if system.Equal[r] || !equalities {
			queue[left[r]] = append(queue[left[r]], r)
		}
	}
	for fewest < len(queue) {
		if len(queue[fewest]) == 0 {
			fewest++
			continue
		}
		r := queue[fewest][0]
		queue[fewest] = queue[fewest][1:]
		if left[r] == 0 {
			continue
		}
		for _, e := range system.Rows.Line(r) {
			if listed[e.At] {
				continue
			}
			listed[e.At] = true
			order = append(order, e.At)
			for _, c := range columns.Line(e.At) {
				left[c.At]--
				if left[c.At] > 0 {
					queue[left[c.At]] = append(queue[left[c.At]], c.At)
					fewest = min(fewest, left[c.At])
				}
			}
		}
	}
	for v := range int32(n) {
		if !listed[v] {
			order = append(order, v)
		}
	}
	return order
}
