package lists

import (
	"bufio"
	"context"
	"fmt"
	"strings"

	"hatcheck/claim"
	"hatcheck/internal/textfile"
)

func init() { register(readRooms, writeRooms) }

// readRooms reads the name of a rule, or a line of rooms for each logician.
func readRooms(_ claim.Rooms, in Source) (claim.Witness, error) {
	isRule := func(text string) bool { return text == string(claim.RoomOfSum) || text == string(claim.RoomOfOwn) }
	fields, err := in.All(textfile.Syntax{Noun: "a room", Datum: func(text string) bool { return isRule(text) || textfile.Integers.Datum(text) }})
	switch {
	case err != nil:
		return nil, err
	case len(fields) == 0:
		return nil, in.Empty("rooms")
	case len(fields) == 1 && isRule(fields[0].Text):
		return claim.RoomRule(fields[0].Text), nil
	}
	var table claim.RoomTable
	for _, line := range textfile.Cut(fields, textfile.Newline) {
		rooms, err := in.Ints(line)
		if err != nil {
			return nil, err
		}
		table = append(table, rooms)
	}
	return table, nil
}

func writeRooms(_ context.Context, out *bufio.Writer, _ claim.Rooms, w claim.Witness) error {
	table, isTable := w.(claim.RoomTable)
	if !isTable {
		fmt.Fprintln(out, w)
	}
	for _, rooms := range table {
		fmt.Fprintln(out, strings.Trim(fmt.Sprint(rooms), "[]"))
	}
	return nil
}
