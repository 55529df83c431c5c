package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/hatgame"
)

func init() {
	games = append(games, game{
		kinds:   []string{claim.Rooms{}.Kind()},
		help:    `For rooms, the move is a placement of hats too. The answer is who goes to each room.`,
		example: "hatcheck play rooms.json 0,5,2,2",
		play:    playRooms,
	})
}

func playRooms(_ context.Context, cmd *cobra.Command, c *claim.Certificate, args []string, asJSON bool) error {
	q := c.Question.(claim.Rooms)
	hats, err := readHats(args, q.N)
	if err != nil {
		return err
	}
	rooms, err := hatgame.ChooseRooms(q, c.Witness, hats)
	if err != nil {
		return err
	}
	if asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(map[string][]int{"hats": hats, "rooms": rooms})
	}
	guests, colours := map[int][]string{}, map[int]int{}
	for i, room := range rooms {
		guests[room], colours[room] = append(guests[room], strconv.Itoa(i+1)), hats[i]
	}
	out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "room\tcolour\tlogicians")
	for _, room := range slices.Sorted(maps.Keys(guests)) {
		fmt.Fprintf(out, "%d\t%d\t%s\n", room, colours[room], strings.Join(guests[room], " "))
	}
	return out.Flush()
}

// readHats reads a placement: a digit for each player, or colours with commas or spaces between.
func readHats(args []string, players int) ([]int, error) {
	colours := strings.Fields(strings.ReplaceAll(strings.Join(args, " "), ",", " "))
	if len(colours) == 1 && players > 1 {
		colours = strings.Split(colours[0], "")
	}
	return integers(colours, slices.Repeat([]string{"each colour in HATS"}, len(colours))...)
}
