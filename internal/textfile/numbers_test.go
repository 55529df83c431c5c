package textfile

import (
	"strings"
	"testing"
)

// want is the lists with / between them, or a part of the error after "!".
var numberCases = []struct {
	lists      bool
	text, want string
}{
	{false, "Table 2: 3 differences, found in 2024\np = 11\nD = [3, 4] # 2 + 2\nTotal 7", "3 4"},
	{false, "d\n3\nd\n4\nTaken from a paper", "3 4"},
	{false, ",d\n0,7\n1,9", "7 9"},
	{false, "d1,d2\n3,4", "3 4"},
	{false, "- 3\n- 4", "3 4"},
	{false, "1,234,5", "1 234 5"},
	{false, "{\n\"p\": 11,\n\"d\": [3, 4]}", "3 4"},
	{false, "d1 = 3\n4", "!line 1: \"d1 = 3\" may be a title, or numbers with a label"},
	{false, "about 3\n\n4 5", "!may be a title"},
	{false, "3\nmissing value\n4", "!line 2: \"missing value\" stands among the numbers"},
	{false, "3\n4\nfive", "!line 3"},
	{false, "3 + 4", "!arithmetic"},
	{false, `$\pm 3$`, "!arithmetic"},
	{false, ">3", "!comparison"},
	{false, "30% 4", "!percentage"},
	{false, "1'500", "!thousands"},
	{false, "5 1,000", "!thousands"},
	{false, "5, 1,234", "!thousands"},
	{false, "3\n- 4", "!line 2: the dash"},
	{false, "d,weight\n7,1\n9,1", "!names several columns"},

	{true, "dx;dy\n1;0\n1;-1", "1 0 / 1 -1"},
	{true, "(1,0), <1, -1>", "1 0 / 1 -1"},
	{true, "red: 1 -> 2 -> 3\nblue: 2 4", "1 2 3 / 2 4"},
	{true, ",x,y\n0,1,0\n1,0,1", "1 0 / 0 1"},
	{true, "[1 0\n0 1]", "1 0 / 0 1"},
	{true, "north 0 1\n1 0", "!line 1: \"north 0 1\" may be a title"},
	{true, "1 0\nx 0 1", "!line 2"},
	{true, "dy,dx\n1,0", "!out of order"},
	{true, "1,2,3\n,4,5", "!line 2: \",4,5\" begins with an empty cell"},
	{false, "d\n\"\"\n3", "!line 2: the cell is empty"},
	{true, "1,,0\n0,1", "!empty cell"},
	{true, "- 1 0\n0 1", "!the dash"},
	{true, "(1 2 3)\n4 5 6\n7 8 9", "!line 2: \"4 5 6 7 8 9\" is not in brackets"},
	{true, "0,1, 2,3", "!may be one list, or several"},
}

func readNumbersAs(f *File, lists bool) (string, error) {
	if !lists {
		fields, err := f.Numbers()
		return Join(fields), err
	}
	groups, err := f.NumberLists()
	var shown []string
	for _, group := range groups {
		shown = append(shown, Join(group))
	}
	return strings.Join(shown, " / "), err
}

func TestNumbersThatStateAQuestion(t *testing.T) {
	for _, test := range numberCases {
		got, err := readNumbersAs(open(t, test.text), test.lists)
		if fault, wrong := strings.CutPrefix(test.want, "!"); wrong && (err == nil || !strings.Contains(err.Error(), fault)) || !wrong && (err != nil || got != test.want) {
			t.Errorf("%q gives %q and %v, want %q", test.text, got, err, test.want)
		}
	}
}

func FuzzNumbers(f *testing.F) {
	for _, test := range numberCases {
		f.Add(test.text, test.lists)
	}
	f.Fuzz(func(t *testing.T, text string, lists bool) {
		file, err := New(t.Context(), "f", strings.NewReader(text))
		if err == nil {
			_, err = readNumbersAs(file, lists)
		}
		if err != nil && !isRefusal(err) {
			t.Error(err)
		}
	})
}
