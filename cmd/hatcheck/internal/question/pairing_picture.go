package question

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/drawing"
	"hatcheck/cmd/hatcheck/internal/picture"
)

// mostCellsAcross bounds each side of the part of a board that is drawn.
const mostCellsAcross = 24

// A window is a rectangle of cells in the plane of the first two coordinates.
type window struct {
	claim.Pairing
	first, size [2]int
	// period holds the sides of a rectangle whose shifts by (period[0],0) and by
	// (shear,period[1]) tile the plane, each paired alike. It is zero if none was found.
	period [2]int
	shear  int
	// steps lead from each paired cell to its partner.
	steps map[[2]int]claim.Vector
}

func (w *window) dimension() int { return len(w.Directions[0]) }

func (w *window) cell(x, y int) claim.Vector {
	cell := make(claim.Vector, w.dimension())
	copy(cell, []int{x, y})
	return cell
}

// at is the cell in a column, and in a row counted from the top.
func (w *window) at(row, column int) [2]int {
	return [2]int{w.first[0] + column, w.first[1] + w.size[1] - 1 - row}
}

func (w *window) cells(yield func([2]int) bool) {
	for i := range w.size[0] * w.size[1] {
		if !yield(w.at(i/w.size[0], i%w.size[0])) {
			return
		}
	}
}

func inside(cell, first, size [2]int) bool {
	return cell[0] >= first[0] && cell[0] < first[0]+size[0] && cell[1] >= first[1] && cell[1] < first[1]+size[1]
}

func (w *window) findPeriod(pairing claim.Periodic) {
	const longest = 4096
	class := func(x, y int) int { return pairing.Torus.Index(pairing.Class(w.cell(x, y))) }
	onAxis := map[int]int{0: 0}
	for x := 1; class(x, 0) != 0; x++ {
		if onAxis[class(x, 0)] = x; x > longest {
			return
		}
	}
	for y := 1; y <= longest; y++ {
		if x, found := onAxis[class(0, -y)]; found {
			w.period, w.shear = [2]int{len(onAxis), y}, x
			return
		}
	}
}

func newWindow(q claim.Pairing, pairing claim.Periodic) *window {
	w := &window{Pairing: q, size: [2]int{1, 1}, steps: map[[2]int]claim.Vector{}}
	if q.Board == nil {
		w.findPeriod(pairing)
	}
	for i := range min(2, w.dimension()) {
		if q.Board != nil {
			w.size[i] = min(q.Board[i], mostCellsAcross)
			continue
		}
		margin := max(0, min(max(2, (16-w.period[i])/2), (mostCellsAcross-w.period[i])/2))
		w.first[i], w.size[i] = -margin, min(w.period[i]+2*margin, mostCellsAcross)
	}
	byClass := map[int][][2]int{}
	for cell := range w.cells {
		class := pairing.Torus.Index(pairing.Class(w.cell(cell[0], cell[1])))
		byClass[class] = append(byClass[class], cell)
	}
	for _, link := range pairing.Links {
		from, to := pairing.Ends(link)
		for _, cell := range byClass[from] {
			w.steps[cell] = link.Step
		}
		for _, cell := range byClass[to] {
			w.steps[cell] = link.Step.Plus(-2, link.Step)
		}
	}
	return w
}

// kingMove gives the part of a step that lies in the plane, and whether the step leads to a touching cell there.
func kingMove(step claim.Vector) (move [2]int, ok bool) {
	copy(move[:], step)
	far := slices.ContainsFunc(step[min(2, len(step)):], func(c int) bool { return c != 0 })
	return move, !far && max(move[0], -move[0], move[1], -move[1]) == 1
}

func drawPairing(p *picture.Picture, q claim.Pairing, pairing claim.Periodic) {
	w, touching := newWindow(q, pairing), true
	for _, step := range w.steps {
		_, ok := kingMove(step)
		touching = touching && ok
	}
	switch {
	case touching:
		drawDominoes(p, w)
	case q.Board != nil && w.dimension() <= 2 && slices.Max(q.Board) <= mostCellsAcross:
		drawNumberedPairs(p, w)
	default:
		drawLetteredSteps(p, w)
	}
	p.Caption = append(p.Caption, fmt.Sprintf("Every run of %d along %s holds a pair.", q.M, directions(q)))
	if w.period != [2]int{} {
		repeats := fmt.Sprintf("repeats by the steps (%d,0) and (%d,%d)", w.period[0], w.shear, w.period[1])
		if w.dimension() == 1 {
			repeats = fmt.Sprintf("repeats every %d cells", w.period[0])
		}
		if max(w.period[0], w.period[1]) <= mostCellsAcross {
			p.SayApart("The frame is one period, which "+repeats+".", "The pattern "+repeats+".")
		} else {
			p.Say("The pattern %s; only a part of one period is shown.", repeats)
		}
	} else if q.Board == nil || w.size[0] < q.Board[0] || len(q.Board) > 1 && w.size[1] < q.Board[1] {
		p.Say("Only the cells near the origin are shown.")
	}
	if w.dimension() > 2 {
		p.Say("This is only the plane in which all coordinates but the first two are 0.")
	}
}

// framePeriod outlines the period, on cells of the given size.
func (w *window) framePeriod(d *drawing.Drawing, width, height float64) {
	if w.period != [2]int{} && max(w.period[0], w.period[1]) <= mostCellsAcross {
		corner := drawing.At(float64(-w.first[0])*width, float64(w.first[1]+w.size[1]-w.period[1])*height)
		d.Box(corner, float64(w.period[0])*width, float64(w.period[1])*height, drawing.Style{Stroke: drawing.Ink, Width: 2.5})
	}
}

// axes is a grid with the window's coordinates.
func (w *window) axes(cell func(at [2]int) picture.Tile) picture.Grid {
	return picture.NewGrid(w.size[1], w.size[0], func(row int) string { return strconv.Itoa(w.at(row, 0)[1]) },
		func(column int) string { return strconv.Itoa(w.at(0, column)[0]) }, func(row, column int) picture.Tile { return cell(w.at(row, column)) })
}

// drawDominoes draws a pairing of touching cells as bars.
func drawDominoes(p *picture.Picture, w *window) {
	d, run := &p.Drawing, w.sampleRun()
	width, height := w.axes(func(cell [2]int) picture.Tile {
		move, paired := kingMove(w.steps[cell])
		switch {
		case !slices.Contains(run, cell):
			return picture.Tile{}
		case paired && slices.Contains(run, [2]int{cell[0] + move[0], cell[1] + move[1]}):
			return picture.Tile{Fill: "FFD21F"}
		}
		return picture.Tile{Fill: "FFF0AD"}
	}).Draw(d)
	// In the terminal a cell takes four columns and two lines, which leaves room for the strokes.
	canvas := make([][]byte, 2*w.size[1]+1)
	for i := range canvas {
		canvas[i] = []byte(strings.Repeat(" ", 4*w.size[0]+1))
	}
	for _, pale := range []bool{true, false} {
		for cell := range w.cells {
			column, row := cell[0]-w.first[0], w.first[1]+w.size[1]-1-cell[1]
			centre := drawing.At((float64(column)+0.5)*width, (float64(row)+0.5)*height)
			if w.steps[cell] == nil {
				canvas[2*row+1][4*column+2] = '.'
				continue
			}
			move, _ := kingMove(w.steps[cell])
			partner, slope := [2]int{cell[0] + move[0], cell[1] + move[1]}, slopeOf(move)
			if pale == (w.Board == nil && !inside(cell, [2]int{}, w.period) && !inside(partner, [2]int{}, w.period)) {
				colour, reach := picture.HueOf(slope).Strong, 1.0
				if pale {
					colour = picture.HueOf(slope).Pale
				}
				if !inside(partner, w.first, w.size) {
					reach = 0.36 // stops at the edge of the picture
				}
				if reach < 1 || slices.Compare(cell[:], partner[:]) < 0 {
					d.Line(centre, centre.Plus(reach*width*float64(move[0]), -reach*height*float64(move[1])), colour, 0.3*height)
				}
			}
			canvas[2*row+1][4*column+2] = 'o'
			stroke := &canvas[2*row+1-move[1]][4*column+2+2*move[0]]
			if mark := `-|/\`[slope]; *stroke != ' ' && *stroke != mark {
				*stroke = 'X'
			} else {
				*stroke = mark
			}
			if slope == 0 {
				canvas[2*row+1][4*column+2+move[0]] = '-'
			}
		}
	}
	w.framePeriod(d, width, height)
	p.Text = w.typedPeriod(canvas)
	p.SayApart("Each bar joins the two cells of a pair.", "Each stroke joins the two cells of a pair.")
	if run != nil {
		p.Caption = append(p.Caption, fmt.Sprintf("One run of %d is shaded, and its pair more darkly.", w.M))
	}
}

// typedPeriod labels the canvas, and crops it to one period if that is not tiny.
func (w *window) typedPeriod(canvas [][]byte) []string {
	first, size := w.first, w.size
	for i, side := range w.period {
		if side >= 4 {
			first[i], size[i] = 0, min(side, mostCellsAcross)
		}
	}
	lines, top := []string{"    "}, w.first[1]+w.size[1]-first[1]-size[1]
	for x := range size[0] {
		lines[0] += fmt.Sprintf("%3d ", first[0]+x)
	}
	for i, line := range canvas[2*top:][:2*size[1]+1] {
		y := ""
		if i%2 == 1 {
			y = strconv.Itoa(first[1] + size[1] - 1 - i/2)
		}
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%3s %s", y, line[4*(first[0]-w.first[0]):][:4*size[0]+1]), " "))
	}
	return lines
}

// slopeOf numbers a move: level, upright, rising or falling.
func slopeOf(move [2]int) int {
	return slices.Index([]bool{move[1] == 0, move[0] == 0, move[0] == move[1], true}, true)
}

// sampleRun is a run through the middle of the window, along the last direction that fits.
func (w *window) sampleRun() [][2]int {
	for _, direction := range slices.Backward(w.Directions) {
		move, ok := kingMove(direction)
		var run [][2]int
		for i := 0; ok && i < w.M; i++ {
			cell := [2]int{w.first[0] + w.size[0]/2 + (i-w.M/2)*move[0], w.first[1] + w.size[1]/2 + (i-w.M/2)*move[1]}
			run, ok = append(run, cell), inside(cell, w.first, w.size)
		}
		if ok {
			return run
		}
	}
	return nil
}

// drawNumberedPairs gives both cells of each pair one number, which suits a whole board.
func drawNumberedPairs(p *picture.Picture, w *window) {
	numbers := map[[2]int]int{}
	p.Grid(w.axes(func(cell [2]int) picture.Tile {
		if w.steps[cell] == nil {
			return picture.Tile{Typed: "."}
		}
		if numbers[cell] == 0 {
			move, _ := kingMove(w.steps[cell])
			number := len(numbers)/2 + 1
			numbers[cell], numbers[[2]int{cell[0] + move[0], cell[1] + move[1]}] = number, number
		}
		return picture.Tile{Text: strconv.Itoa(numbers[cell]), Fill: picture.HueOf(numbers[cell]).Pale}
	}))
	p.Say("The two cells of a pair have the same number.")
}

// drawLetteredSteps names each cell by the step to its partner, since long bars would hide one another.
func drawLetteredSteps(p *picture.Picture, w *window) {
	const mostKeys = 26
	var keys []claim.Vector
	forward := func(step claim.Vector) claim.Vector {
		return slices.MaxFunc([]claim.Vector{step, step.Plus(-2, step)}, slices.Compare)
	}
	for _, step := range w.steps {
		keys = append(keys, forward(step))
	}
	slices.SortFunc(keys, slices.Compare)
	keys = slices.CompactFunc(keys, slices.Equal)
	g := w.axes(func(cell [2]int) picture.Tile {
		step := w.steps[cell]
		if step == nil {
			return picture.Tile{Typed: "."}
		}
		key, _ := slices.BinarySearchFunc(keys, forward(step), slices.Compare)
		switch {
		case key >= mostKeys:
			return picture.Tile{Text: "*"}
		case slices.Equal(step, keys[key]):
			return picture.Tile{Text: "+" + string(rune('A'+key)), Fill: picture.HueOf(key).Pale}
		}
		return picture.Tile{Text: "-" + string(rune('A'+key)), Fill: picture.HueOf(key).Pale}
	})
	p.Text = g.Lines()
	width, height := g.Draw(&p.Drawing)
	w.framePeriod(&p.Drawing, width, height)
	var legend []string
	for key, step := range keys[:min(len(keys), mostKeys)] {
		legend = append(legend, fmt.Sprintf("%c=(%s)", 'A'+key, picture.Shorten(step.String(), 36)))
	}
	p.Say("Add or subtract the step that a cell names to reach its partner: %s.", strings.Join(legend, " "))
	if len(keys) > mostKeys {
		p.Say("A star has one of %d other steps.", len(keys)-mostKeys)
	}
}
