package question

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/drawing"
	"hatcheck/cmd/hatcheck/internal/picture"
)

// Past these numbers of couples, chords or tags would hide one another.
const (
	mostCouplesDrawn  = 200
	mostCouplesTagged = 16
)

func drawCouples(p *picture.Picture, q claim.Couples, seats claim.Selection) {
	d, table := &p.Drawing, picture.Ring{Radius: 190, Places: q.P}
	d.Disc(table.Centre, table.Radius, drawing.Style{Stroke: drawing.Rule, Width: 1.5})
	drawn, tagged := seats[:min(len(seats), mostCouplesDrawn)], len(seats) <= mostCouplesTagged
	pulls := slices.Repeat([]float64{picture.LeastPull}, len(drawn))
	if tagged {
		pulls = table.NestedPulls(drawn)
	}
	width := min(3, max(0.8, 60/float64(len(seats)))) // thinner as they grow in number
	var tracks []picture.Track
	var tags []picture.Tag
	taken := map[int]drawing.Colour{}
	for i, pair := range drawn {
		hue := picture.HueOf(i)
		tracks = append(tracks, table.Chord(d, pair[0], pair[1], pulls[i], hue.Strong, width))
		tags = append(tags, picture.Tag{Chord: i, Text: strconv.Itoa(q.Residue(q.Differences[i])), Hue: hue})
		taken[pair[0]], taken[pair[1]] = hue.Strong, hue.Strong
	}
	drawSeats(d, table, taken)
	p.Caption = append(p.Caption, "Seats are numbered clockwise, and each chord is a couple.")
	if tagged {
		table.DrawTags(d, tracks, tags)
		p.Caption = append(p.Caption, "Its tag is the difference, counted clockwise from one of its seats.")
	} else if len(drawn) < len(seats) {
		p.Caption = append(p.Caption, fmt.Sprintf("Only the first %d of the %d couples are drawn.", len(drawn), len(seats)))
	}
	// Not every seat has its number in the drawing, while the terminal's lines have them all.
	p.Caption = append(p.Caption, p.Solution...)
	p.Solution = nil
	typeCouples(p, q, seats)
}

// drawSeats numbers every seat, or every second, fifth, tenth and so on, as there is room.
func drawSeats(d *drawing.Drawing, table picture.Ring, taken map[int]drawing.Colour) {
	const digitsRoundTheTable, mostSeatsDrawn = 80, 128
	seats := table.Places
	mostNumbers := digitsRoundTheTable / len(strconv.Itoa(seats-1))
	every := roundNumberFrom((seats + mostNumbers - 1) / mostNumbers)
	for seat := range seats {
		name := ""
		if seat%every == 0 && seat+every <= seats {
			name = strconv.Itoa(seat)
		}
		if seats <= mostSeatsDrawn {
			radius := min(6, 400/float64(seats)) // so that neighbours do not touch
			table.Vertex(d, seat, name, radius, cmp.Or(taken[seat], drawing.Paper))
		} else if name != "" {
			table.Vertex(d, seat, name, 1, drawing.Ink)
		}
	}
}

// roundNumberFrom is the first of 1, 2, 5, 10, 20, ... that is at least n.
func roundNumberFrom(n int) int {
	for power := 1; ; power *= 10 {
		for _, digit := range []int{1, 2, 5} {
			if digit*power >= n {
				return digit * power
			}
		}
	}
}

// typeCouples gives each couple a line of the terminal.
func typeCouples(p *picture.Picture, q claim.Couples, seats claim.Selection) {
	const mostLines, mostColumns = 24, 61
	columns, digits := min(q.P, mostColumns), len(strconv.Itoa(q.P))
	for _, pair := range seats[:min(len(seats), mostLines)] {
		line := []byte(strings.Repeat(".", columns))
		from, to := pair[0]*columns/q.P, pair[1]*columns/q.P
		length := to - from
		if pair[1] < pair[0] {
			length += columns
		}
		for i := range length {
			line[(from+i)%columns] = '-'
		}
		line[from], line[to] = 'o', 'o'
		p.Text = append(p.Text, fmt.Sprintf("%*d + %*d = %*d  %s", digits, pair[0], digits, q.Residue(pair[1]-pair[0]), digits, pair[1], line))
	}
	p.Text = append(p.Text, fmt.Sprintf("Each line is a couple, on the seats from 0 to %d and round again.", q.P-1))
	if columns < q.P {
		p.Text = append(p.Text, fmt.Sprintf("The seats are scaled to %d columns.", columns))
	}
	if len(seats) > mostLines {
		p.Text = append(p.Text, fmt.Sprintf("Only the first %d of the %d couples are shown.", mostLines, len(seats)))
	}
}
