package benchmarks

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
)

func (h Heat) name() string { return strings.TrimSpace(h.Question + " " + h.Flags) }

func (o Outcome) cell() string {
	switch {
	case o.Absent != "":
		return o.Absent
	case o.answered():
		return fmt.Sprintf("%s (%s)", figure(o.Wall), figure(o.CPU))
	case o.Lower != nil || o.Upper != nil:
		return "none; " + o.String()
	}
	return "none"
}

func (r *Race) versions() string {
	var versions []string
	for _, peer := range r.Peers {
		versions = append(versions, peer.Name+" "+cmp.Or(peer.Version, "missing"))
	}
	return strings.Join(versions, ", ")
}

// WriteMarkdown writes the tables and their summaries.
func (r *Race) WriteMarkdown(w io.Writer) {
	header := []string{"Question", "Answer", "hatcheck"}
	for _, peer := range r.Peers {
		header = append(header, peer.Name)
	}
	fmt.Fprintf(w, "%s\nPeers: %s.\n", r.Conditions, r.versions())
	fmt.Fprint(w, `Times are wall seconds, with CPU seconds in brackets. The ratio is the best peer's wall time over ours.
No answer counts as the cap, so a row that nobody answers counts as 1, and one that only a peer answers as less.
">" marks a lower bound, "<" an upper bound, and "~" a figure that the cap may have moved either way.
`)
	for _, searched := range []bool{true, false} {
		var heats []Heat
		t := table{append(slices.Clip(header), "Ratio")}
		for _, h := range r.Heats {
			if (h.By == bySearch) != searched {
				continue
			}
			line := []string{h.name(), h.Hatcheck.String(), h.Hatcheck.cell()}
			if !searched {
				line[1] += ", by " + h.By
			}
			for _, o := range h.Peers {
				line = append(line, o.cell())
			}
			t = append(t, append(line, r.ratio(h).String()))
			heats = append(heats, h)
		}
		if len(t) > 1 {
			fmt.Fprintf(w, "\n### Answered by %s\n\n", map[bool]string{true: "search", false: "a construction or a theorem"}[searched])
			t.writeMarkdown(w)
			r.writeSummary(w, heats)
		}
	}
	r.each(func(h Heat, solver string, o Outcome) {
		if o.Absent == "failed" {
			fmt.Fprintf(w, "\n%s failed on %s: %s\n", solver, h.name(), o.Note)
		}
	})
}

func (r *Race) each(visit func(h Heat, solver string, o Outcome)) {
	for _, h := range r.Heats {
		visit(h, "hatcheck", h.Hatcheck)
		for i, o := range h.Peers {
			visit(h, r.Peers[i].Name, o)
		}
	}
}

// Files gives what a report saves beside its Markdown and JSON.
func (r *Race) Files() map[string]func(io.Writer) error {
	t := table{{"question", "flags", "by", "solver", "answer", "lower", "upper", "wall", "cpu", "family"}}
	r.each(func(h Heat, solver string, o Outcome) {
		line := []string{h.Question, h.Flags, h.By, solver, o.Absent, "", "", "", "", h.Family}
		if o.Absent == "" {
			copy(line[4:], []string{string(o.Answer), optional(o.Lower), optional(o.Upper), exact(o.Wall), exact(o.CPU)})
		}
		t = append(t, line)
	})
	return map[string]func(io.Writer) error{"peers.csv": t.writeCSV}
}
