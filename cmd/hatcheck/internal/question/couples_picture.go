package question

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/format/drawing"
	"hatcheck/cmd/hatcheck/internal/picture"
)

func drawCouples(p *picture.Picture, q claim.Couples, seats claim.Selection) {
	const mostChords, mostTags, mostLines, mostColumns = 200, 16, 24, 61
	d, table := &p.Drawing, picture.Ring{Radius: 190, Places: q.P}
	d.Disc(table.Centre, table.Radius, drawing.Style{Stroke: drawing.Rule, Width: 1.5})
	var tracks []picture.Track
	taken := map[int]drawing.Colour{}
	for i, pair := range seats[:min(len(seats), mostChords)] {
		tracks = append(tracks, table.Chord(d, pair[0], pair[1], 0.35, picture.HueOf(i).Strong, min(3, max(0.8, 60/float64(len(seats))))))
		taken[pair[0]], taken[pair[1]] = picture.HueOf(i).Strong, picture.HueOf(i).Strong
	}
	every := 1 // runs through 1, 2, 5, 10, 20, ... until the numbers have room
	for i := 0; q.P > every*80/len(strconv.Itoa(q.P-1)); i++ {
		every = every * [3]int{4, 5, 4}[i%3] / 2
	}
	for seat := range q.P {
		name := ""
		if seat%every == 0 && seat+every <= q.P {
			name = strconv.Itoa(seat)
		}
		if q.P <= 128 {
			table.Vertex(d, seat, name, min(6, 400/float64(q.P)), cmp.Or(taken[seat], drawing.Paper))
		} else if name != "" {
			table.Vertex(d, seat, name, 1, drawing.Ink)
		}
	}
	p.Caption = append(p.Caption, "Seats are numbered clockwise, and each chord is a couple.")
	if len(seats) <= mostTags {
		for i := range tracks {
			picture.Tag(d, picture.Clearest(tracks, i), strconv.Itoa(q.Residue(q.Differences[i])), picture.HueOf(i))
		}
		p.Caption = append(p.Caption, "Its tag is the difference, counted clockwise from one of its seats.")
	} else if len(seats) > mostChords {
		p.Caption = append(p.Caption, fmt.Sprintf("Only the first %d of the %d couples are drawn.", mostChords, len(seats)))
	}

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
	p.Solution = nil
	p.Text = append(p.Text, fmt.Sprintf("Each line is a couple, on the seats from 0 to %d and round again.", q.P-1))
	if columns < q.P {
		p.Text = append(p.Text, fmt.Sprintf("The seats are scaled to %d columns.", columns))
	}
	if len(seats) > mostLines {
		p.Text = append(p.Text, fmt.Sprintf("Only the first %d of the %d couples are shown.", mostLines, len(seats)))
	}
}
