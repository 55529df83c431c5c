package textfile

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"hatcheck/claim"
)

func open(t *testing.T, text string) *File {
	t.Helper()
	f, err := New(t.Context(), "f", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text) // a buffer cannot fail
	_ = w.Close()
	return packed.String()
}

func utf16(text string, order unicode.Endianness, mark unicode.BOMPolicy) string {
	wide, _ := unicode.UTF16(order, mark).NewEncoder().String(text) // the text is valid
	return wide
}

func TestEveryWayOfSavingGivesTheSameLines(t *testing.T) {
	const text = "a b\n\nçd\ne"
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	for name, saved := range map[string]string{
		"plain": text, "final newline": text + "\n", "CRLF": crlf + "\r\n", "CR": strings.ReplaceAll(text, "\n", "\r"),
		"mixed": "a b\r\n\rçd\ne", "mark": "\ufeff" + text, "gzip": gzipped(text), "two gzips": gzipped(text[:3]) + gzipped(text[3:]),
		"UTF-16LE": utf16(crlf, unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": utf16(crlf, unicode.BigEndian, unicode.UseBOM),
		"bare UTF-16LE": utf16(text, unicode.LittleEndian, unicode.IgnoreBOM), "gzipped bare UTF-16BE": gzipped(utf16(text, unicode.BigEndian, unicode.IgnoreBOM)),
	} {
		f, err := New(t.Context(), "f", iotest.OneByteReader(strings.NewReader(saved)))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := ""
		for line := range f.Lines() {
			got += fmt.Sprintf("%d:%s|", line.Number, line.Text)
		}
		if got != "1:a b|2:|3:çd|4:e|" || f.Err() != nil {
			t.Errorf("%s: %q, %v", name, got, f.Err())
		}
	}
}

func TestLineEndingsAcrossBlocks(t *testing.T) {
	f, err := New(t.Context(), "f", iotest.OneByteReader(strings.NewReader(strings.Repeat("7\r\n", 1000))))
	if err != nil {
		t.Fatal(err)
	}
	if fields, err := f.All(Integers); err != nil || len(fields) != 1000 || fields[999].Line != 1000 {
		t.Errorf("%d fields, %v", len(fields), err)
	}
}

func TestLongLinesComeInPieces(t *testing.T) {
	const count = pieceBytes / 5
	f := open(t, strings.Repeat("1234567890, ", count)+"# "+strings.Repeat("5 ", pieceBytes)+"\n9")
	fields, err := f.All(Integers)
	if err != nil || len(fields) != count+1 || fields[count] != (Field{"9", 2, Comma | Space | Newline}) {
		t.Fatalf("%d fields, %v", len(fields), err)
	}
	if i := slices.IndexFunc(fields[:count], func(f Field) bool { return f.Text != "1234567890" || f.Line != 1 }); i >= 0 {
		t.Errorf("field %d is %v", i, fields[i])
	}
}

var listCases = []struct{ text, want, note string }{
	{"3 -4\t5\n\n6\n", "3 -4 5 6", ""},
	{"{3, 4; '5'} | \"6\".", "3 4 5 6", ""},
	{"# one\n3 % two\n4 // three 3\n", "3 4", ""},
	{"“3”,\u00a0−4，５\u200b", "3 -4 5", ""},
	{"3\xa04", "3 4", ""},
	{"3 & 4 \\\\ \\hline\n$\\{5\\}$", "3 4 5", ""},
	{"| d |\n|---|\n| 3 |\n- 4\n* 5", "3 4 5", `"| d |" on line 1`},
	{"3.0 4. 1.70E+01 2.000000e+00", "3.0 4 1.70E+01 2.000000e+00", ""},
	{"Table 2: 3 differences, found in 2024\n\n3 4", "3 4", `"Table 2: 3 differences, found in 2024" on line 1`},
	{"p = 11\nD = [3, 4]", "3 4", `"D =" on line 2`},
	{"3\n4\nTotal 7\n", "3 4", `"Total 7" on line 3`},
	{"d\n3\nd\n4", "3 4", `"d" on line 3`},
	{"1. 7\n2. 9\n3. 8", "7 9 8", "taken for labels"},
	{"1. 2. 3.", "1 2 3", ""},
	{",d\n0,7\n1,9\n2,8", "7 9 8", "row numbers"},
	{"d;remark\n7;as before\n9;", "7 9", `"as before" on line 2`},
	{`{"p": 11, "d": [3, 4], "by": "a, 5"}`, "3 4", `"p: 11" on line 1`},
	{"{\n \"d\": [\n  3,\n  4\n ],\n \"p\": 11\n}", "3 4", `"p: 11" on line 6`},
	{"3 \\. 4", "3 4", ""},
	{"[3]\n[4]", "3 4", ""},
}

func TestListsAsPeopleWriteThem(t *testing.T) {
	for _, test := range listCases {
		f := open(t, test.text)
		fields, err := f.List(Integers)
		notes := strings.Join(f.Notes(), " ")
		if err != nil || Join(fields) != test.want || !strings.Contains(notes, test.note) || (notes == "") != (test.note == "") {
			t.Errorf("%q gives %q with the notes %q: %v", test.text, Join(fields), notes, err)
		}
	}
}

var faultCases = []struct{ text, want string }{
	{"3\n1O\n", `f, line 2: "1O" is not a whole number: it has the letter O`},
	{"l\n3", "it has the letter l"},
	{"3 4 five", `line 1: "five"`},
	{"Differences 3 4 5", `line 1: "Differences"`},
	{"3\nx\n4", `line 2: "x"`},
	{"d\nabout 3\n4", `line 2: "about"`},
	{"3\n#N/A\n4", `line 2: "#N/A"`},
	{"NaN\n4", `line 1: "NaN"`},
	{"3, ..., 9", `"..."`},
	{`3, \ldots, 9`, `"ldots"`},
	{"3 - 4", `"-"`},
	{"2.5", `"2.5"`},
	{"3.000", `"3.000"`},
	{"1.2E+05", "seems to have rounded"},
	{"5\n\"1,234\"\n", "line 2: \"1 234\" may be one number with a thousands separator"},
	{"5\n(3)\n", "line 2: the brackets"},
	{`{"a": [1], "b": [2]}`, `the lists "a" and "b"`},
	{"99999999999999999999", "past every limit"},
	{"PK\x03\x04", "save the sheet as CSV"},
	{"\x28\xb5\x2f\xfd", "packed by zstd"},
	{"12\x00\x01", "not plain text"},
	{gzipped(strings.Repeat("1 ", 999))[:25], "cut short"},
}

func TestFaultsNameTheLineAndTheText(t *testing.T) {
	for _, test := range faultCases {
		f, err := New(t.Context(), "f", strings.NewReader(test.text))
		var fields []Field
		if err == nil {
			fields, err = f.List(Integers)
		}
		if err == nil {
			_, err = f.Ints(fields)
		}
		if !isRefusal(err) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %q", test.text, err, test.want)
		}
	}
}

func isRefusal(err error) bool {
	return errors.As(err, new(claim.InputError)) || errors.As(err, new(claim.LimitError))
}

func TestGroupsAndTuples(t *testing.T) {
	show := func(groups [][]Field) (text string) {
		for _, group := range groups {
			text += "(" + Join(group) + ")"
		}
		return text
	}
	for _, text := range []string{"1 0\n1 -1", "1,0 1,-1", "1, 0\n1, -1", "1;0\n1;-1", "1 0; 1 -1", "[[1, 0], [1, -1]]", "[1 0\n1 -1]", "[[\n1,\n0\n],[\n1,\n-1\n]]"} {
		f := open(t, text)
		fields, _ := f.All(Integers)
		tuples, err := f.Tuples(fields, 2, "a pair")
		if want := "(1 0)(1 -1)"; show(Groups(fields)) != want || show(tuples) != want {
			t.Errorf("%q gives the groups %s and the tuples %s: %v", text, show(Groups(fields)), show(tuples), err)
		}
	}
	for _, text := range []string{"1 0 1\n1", "(1 0 1)\n(1)"} {
		if _, err := open(t, text).Table(Integers, 2, "a pair"); err == nil || !strings.Contains(err.Error(), `"1 0 1" has 3 entries`) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestNotesAreBoundedButCounted(t *testing.T) {
	f := open(t, strings.Repeat("some text\n", mostNotes+5))
	if _, err := f.All(Integers); err != nil || len(f.Notes()) != mostNotes+1 || !strings.Contains(f.Notes()[mostNotes], "5 more lines") {
		t.Errorf("%q, %v", f.Notes(), err)
	}
}

func TestReadingStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	f, err := New(ctx, "f", strings.NewReader("1"))
	if err != nil {
		t.Fatal(err)
	}
	cancel()
	if _, err := f.All(Integers); !errors.Is(err, context.Canceled) {
		t.Errorf("after the context ended: %v", err)
	}
	if f, err = New(t.Context(), "f", &boundedReader{strings.NewReader(strings.Repeat("1\n", 1<<16)), 1 << 16}); err != nil {
		t.Fatal(err)
	}
	if _, err := f.All(Integers); !errors.As(err, new(claim.LimitError)) {
		t.Errorf("past the limit: %v", err)
	}
}

func FuzzFields(f *testing.F) {
	for _, test := range listCases {
		f.Add(test.text)
	}
	for _, test := range faultCases {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := New(t.Context(), "f", strings.NewReader(text))
		var fields []Field
		if err == nil {
			file.Sample(Integers)
			fields, err = file.List(Integers)
		}
		if err == nil {
			if !slices.Equal(slices.Concat(Groups(fields)...), fields) {
				t.Errorf("Groups loses some of %v", fields)
			}
			_, err = file.Tuples(fields, 2, "a pair")
		}
		if err != nil && (!isRefusal(err) || strings.Contains(err.Error(), "\n")) {
			t.Errorf("not one line about the input: %q", err)
		}
	})
}
