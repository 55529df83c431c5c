package picture

import (
	"cmp"
	"math"
	"slices"

	"hatcheck/cmd/hatcheck/internal/format/drawing"
)

// A Tag is a number in a box, which names one of the chords of a ring.
type Tag struct {
	// Chord counts among the tracks.
	Chord int
	Text  string
	Hue   Hue
}

// box is the tag's rectangle, grown by a margin.
func (t Tag) box(centre drawing.Point, margin float64) drawing.Rectangle {
	const sidePadding, halfHeight = 4, 8
	dx, dy := Label.Width(t.Text)/2+sidePadding+margin, halfHeight+margin
	return drawing.Rectangle{Min: centre.Plus(-dx, -dy), Max: centre.Plus(dx, dy)}
}

// DrawTags puts each tag on its chord, clear of the other tags and of the chords' ends. Where
// the chord has no such room, the tag moves toward the centre on a thin line.
func (r Ring) DrawTags(d *drawing.Drawing, tracks []Track, tags []Tag) {
	const margin, endRadius, stride = 2, 7, 4
	var taken []drawing.Rectangle
	for _, t := range tracks {
		for _, end := range []drawing.Point{t[0], t[len(t)-1]} {
			taken = append(taken, drawing.Rectangle{Min: end.Plus(-endRadius, -endRadius), Max: end.Plus(endRadius, endRadius)})
		}
	}
	places := make([]drawing.Point, len(tags))
	for i, t := range tags {
		isFree := func(at drawing.Point) bool { return !slices.ContainsFunc(taken, t.box(at, margin).Overlaps) }
		points := clearestFirst(tracks, t.Chord)
		if free := slices.IndexFunc(points, isFree); free >= 0 {
			places[i] = points[free]
		} else {
			from := points[0]
			angle := math.Atan2(r.Centre.Y-from.Y, r.Centre.X-from.X)
			places[i] = from
			for !isFree(places[i]) {
				places[i] = places[i].Plus(stride*math.Cos(angle), stride*math.Sin(angle))
			}
			d.Line(from, places[i], t.Hue.Strong, 0.8)
		}
		taken = append(taken, t.box(places[i], 0))
	}
	for i, t := range tags {
		box := t.box(places[i], 0)
		d.Box(box.Min, box.Max.X-box.Min.X, box.Max.Y-box.Min.Y, drawing.Style{Fill: drawing.Paper, Stroke: t.Hue.Strong, Width: 1.2})
		d.Text(places[i], t.Text, Label)
	}
}

// clearestFirst sorts the points of one chord by their distance from the other chords and
// from its own ends, since a tag on a crossing could belong to either chord.
func clearestFirst(tracks []Track, own int) []drawing.Point {
	points := slices.Clone(tracks[own][:])
	obstacles := []drawing.Point{points[0], points[len(points)-1]}
	for i := range tracks {
		if i != own {
			obstacles = append(obstacles, tracks[i][:]...)
		}
	}
	room := map[drawing.Point]float64{}
	for _, at := range points {
		least := math.Inf(1)
		for _, other := range obstacles {
			least = min(least, at.Distance(other))
		}
		room[at] = math.Round(least * 100) // so that ties do not depend on the processor
	}
	slices.SortStableFunc(points, func(a, b drawing.Point) int { return cmp.Compare(room[b], room[a]) })
	return points
}

// LeastPull bends a short chord enough to stand clear of the ring.
const LeastPull = 0.35

// NestedPulls says how far to pull each chord toward the centre. Short chords that lie close
// together reach to different depths, the shortest outermost, so that each has room for a tag.
func (r Ring) NestedPulls(chords [][2]int) []float64 {
	const (
		pullPerLevel, levels = 0.27, 5
		near                 = 36 // pixels between midpoints: two tags side by side
	)
	middle := func(i int) drawing.Point { return r.At(chords[i][0]).Toward(r.At(chords[i][1]), 0.5) }
	length := func(i int) int {
		gap := max(chords[i][0]-chords[i][1], chords[i][1]-chords[i][0])
		return min(gap, r.Places-gap)
	}
	order := make([]int, len(chords))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return length(i) - length(j) })
	level, pulls := make([]int, len(chords)), make([]float64, len(chords))
	for done, i := range order {
		inTheWay := func(j int) bool { return level[j] == level[i] && middle(i).Distance(middle(j)) < near }
		for slices.ContainsFunc(order[:done], inTheWay) {
			level[i]++
		}
		pulls[i] = LeastPull + pullPerLevel*float64(level[i]%levels)
	}
	return pulls
}
