package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/argument"
	"hatcheck/cmd/hatcheck/internal/batch/sweep"
	"hatcheck/cmd/hatcheck/internal/question"
	"hatcheck/cmd/hatcheck/internal/quote"
)

func flagNames(cmd *cobra.Command) (names []string) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	return names
}

// takeQuestions makes the command pick out its own flags, and hand on the other words.
func (s *sweeper) takeQuestions(run func(ctx context.Context, words []string) error) {
	flags := s.cmd.Flags()
	flags.IntVar(&s.split, "split", 0, "cut one question into `N` parts")
	argument.Choice(flags, &s.by, "by", "what the parts are; cases by default, if the question has a finite model", []string{sweep.ByCases, sweep.BySearches})
	flags.StringVar(&s.out, "out", "", "with --split, also save the joined certificate to `FILE`")
	s.cmd.DisableFlagParsing, s.cmd.Args = true, cobra.ArbitraryArgs
	s.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if dash := slices.Index(args, "--"); dash >= 0 {
			args, s.sbatch = args[:dash], args[dash+1:]
		}
		if len(args) == 0 || slices.Contains(args, "--help") || slices.Contains(args, "-h") {
			return cmd.Help()
		}
		own, words := partFlags(flags, args)
		if err := flags.Parse(own); err != nil {
			return claim.Inputf("%v; see '%s --help'", err, cmd.CommandPath())
		}
		if err := checkPathsAreGiven(flags); err != nil {
			return err
		}
		return run(cmd.Context(), words)
	}
}

func partFlags(flags *pflag.FlagSet, args []string) (own, others []string) {
	for i := 0; i < len(args); i++ {
		name, isFlag := strings.CutPrefix(args[i], "--")
		name, _, hasValue := strings.Cut(name, "=")
		switch flag := flags.Lookup(name); {
		case !isFlag || flag == nil:
			others = append(others, strings.TrimSpace(args[i]))
		case hasValue || flag.NoOptDefVal != "" || i+1 == len(args):
			own = append(own, args[i])
		default:
			own, i = append(own, args[i], args[i+1]), i+1
		}
	}
	return own, others
}

// questions reads the distinct questions that the words stand for.
func (s *sweeper) questions(ctx context.Context, words []string) (questions []claim.Question, err error) {
	if len(words) == 0 || question.Find(words[0]) == nil {
		return nil, claim.Inputf("sweep takes a question, a family, run, status or merge, and not %.40q; see 'hatcheck sweep --help'", strings.Join(words, " "))
	}
	lines, err := expandRanges(words)
	if err != nil {
		return nil, err
	}
	var refusal error
	seen, refused := map[string]bool{}, 0
	for _, line := range lines {
		input := question.Input{Seed: s.search.Seed}
		q, err := question.Parse(ctx, &input, line, nil)
		for _, note := range input.Notes {
			fmt.Fprintln(s.cmd.ErrOrStderr(), quote.Line(note))
		}
		if errors.As(err, new(question.FlagError)) {
			err = claim.Inputf("%v; a sweep only searches, and keeps certificates in its folder", err)
		}
		if errors.As(err, new(claim.InputError)) {
			refusal, refused = cmp.Or(refusal, fmt.Errorf("%.80s: %w", strings.Join(line, " "), err)), refused+1
			continue
		} else if err != nil {
			return nil, fmt.Errorf("%.80s: %w", strings.Join(line, " "), err)
		}
		if err := checkOutput("out", s.out, input.Files...); err != nil {
			return nil, err
		}
		text, err := claim.MarshalQuestion(q)
		if err != nil {
			return nil, err
		}
		if !seen[string(text)] {
			seen[string(text)], questions = true, append(questions, q)
		}
	}
	if questions == nil {
		return nil, refusal
	} else if refused > 0 {
		fmt.Fprintf(s.cmd.ErrOrStderr(), "Left out %d of the %d questions as having no meaning, such as %v.\n", refused, len(lines), refusal)
	}
	return questions, nil
}

// expandRanges writes out each A..B or A..B..STEP, the last one running fastest. A range
// may be part of a word, as in 1,0..5 or 4..8x8.
func expandRanges(words []string) ([][]string, error) {
	const separator = "\x00" // in no argument
	pattern := regexp.MustCompile(`(-?\d+)\.\.(-?\d+)(?:\.\.(\d+))?`)
	text, lines, done := strings.Join(words, separator), []string{""}, 0
	for _, at := range pattern.FindAllStringIndex(text, -1) {
		values, err := rangeValues(text[at[0]:at[1]], sweep.MaxUnits/len(lines))
		if err != nil {
			return nil, err
		}
		var longer []string
		for _, line := range lines {
			for _, value := range values {
				longer = append(longer, line+text[done:at[0]]+strconv.Itoa(value))
			}
		}
		lines, done = longer, at[1]
	}
	expanded := make([][]string, len(lines))
	for i, line := range lines {
		expanded[i] = strings.Split(line+text[done:], separator)
	}
	return expanded, nil
}

func rangeValues(text string, most int) (values []int, err error) {
	numbers, err := argument.Separated("the range", text, "..")
	if err != nil {
		return nil, err
	}
	first, last, step := numbers[0], numbers[1], append(numbers, 1)[2]
	if first > last || step < 1 {
		return nil, claim.Inputf("the range %s must run upwards, in steps of at least 1", text)
	}
	steps := uint(last-first) / uint(step)
	if steps >= uint(most) {
		return nil, claim.Limitf("the ranges hold more questions than the limit of %d", sweep.MaxUnits)
	}
	for i := range int(steps) + 1 {
		values = append(values, first+i*step)
	}
	return values, nil
}
