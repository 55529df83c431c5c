package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"hatcheck/claim"
	"hatcheck/encode"
	"hatcheck/encode/premises"
	"hatcheck/solve"
)

func addEncodingFlags(cmd *cobra.Command, options *solve.Options) {
	closedChoice(cmd, &options.Encoding, "encoding", "cardinality encoding for the SAT engines", encode.Encodings())
	closedChoice(cmd, &options.Model, "model", "model for the SAT engines; all but plain are for partitions", premises.Models())
}

// closedChoice is choice for a flag that takes no other values.
func closedChoice(cmd *cobra.Command, value *string, name, usage string, values []string) {
	choice(cmd, value, name, usage, values)
	flag := cmd.Flags().Lookup(name)
	flag.Value = oneOf{flag.Value, values}
}

type oneOf struct {
	pflag.Value
	values []string
}

func (o oneOf) Set(value string) error {
	if !slices.Contains(o.values, value) {
		return claim.Inputf("choose one of %s", strings.Join(o.values, ", "))
	}
	return o.Value.Set(value)
}
