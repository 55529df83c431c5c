package textfile

import (
	"fmt"
	"strings"

	"hatcheck/claim"
)

// Faultf is an InputError about the file as a whole.
func (f *File) Faultf(format string, args ...any) error {
	return claim.Inputf("%s: %s", f.Name, fmt.Sprintf(format, args...))
}

// Errorf is an InputError about one line. Put the offending text in it with Quote.
func (f *File) Errorf(line int, format string, args ...any) error {
	return claim.Inputf("%s, line %d: %s", f.Name, line, fmt.Sprintf(format, args...))
}

// Limitf is a LimitError about one line.
func (f *File) Limitf(line int, format string, args ...any) error {
	return claim.Limitf("%s, line %d: %s", f.Name, line, fmt.Sprintf(format, args...))
}

// Quote shows offending text on one short line.
func Quote[T ~string | ~[]byte](text T) string {
	const most = 60
	short := strings.TrimSpace(string(text[:min(len(text), 4*most+1)]))
	if len([]rune(short)) > most {
		return fmt.Sprintf("%.*q...", most, short)
	}
	return fmt.Sprintf("%q", short)
}

// Notef records a sentence about something that was skipped or assumed.
func (f *File) Notef(format string, args ...any) {
	if len(f.notes) == mostNotes {
		f.extraNotes++
		return
	}
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

// Notes are the sentences that the user must see beside the answer.
func (f *File) Notes() []string {
	notes := append(f.prose.skippedNotes(f.Name), f.notes...)
	if f.extraNotes > 0 {
		notes = append(notes, fmt.Sprintf("There are %d more such notes on %s.", f.extraNotes, f.Name))
	}
	return notes
}

// TakeNotes gives the notes so far and forgets them, for a file of several questions.
func (f *File) TakeNotes() []string {
	notes := f.Notes()
	f.notes, f.extraNotes = nil, 0
	f.prose.titles, f.prose.extraTitles = nil, 0
	return notes
}
