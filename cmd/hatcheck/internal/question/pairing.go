package question

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"strings"

	"github.com/spf13/pflag"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/answer"
	"hatcheck/cmd/hatcheck/internal/argument"
	"hatcheck/cmd/hatcheck/internal/equivalent"
	"hatcheck/cmd/hatcheck/internal/picture"
)

var pairingCommand = Command{
	Use:   "pairing M DIR...",
	Short: "Find a pairing strategy against M in a row in the given directions",
	Long: `Pair up cells so that every run of M cells along one of the directions holds a pair.
Breaker then answers each of Maker's moves with its partner, and Maker never wins.
Without --torus or --board, the board is all of Z^d.`,
	Example: `  hatcheck pairing 9 1,0 0,1 1,1 1,-1 --out strategy.json
  hatcheck pairing 9 1,0 0,1 1,1 1,-1 --torus 8x8
  hatcheck pairing 5 1,0 0,1 1,1 1,-1 --board 5x5
  hatcheck pairing 30 --directions cube.csv`,
	PlayHelp:    "For a pairing, MOVE is the cell that Maker takes, and the output is Breaker's reply.",
	PlayExample: "hatcheck play pairing.json 3,-14",
	AddFlags:    pairingFlags,
	kinds:       []anyKind{&pairingKind},
}

func pairingFlags(flags *pflag.FlagSet) Parser {
	torus := flags.String("torus", "", "pair neighbouring cells, with a period of this `SIZE`, such as 8x8")
	board := flags.String("board", "", "pair any two cells of a board of this `SIZE`, such as 5x5")
	path := flags.String("directions", "", "read the directions from `FILE`; - is standard input")
	return func(ctx context.Context, in *Input, args []string) (_ claim.Question, err error) {
		fromFile := flags.Changed("directions")
		if len(args) == 0 || fromFile == (len(args) > 1) {
			return nil, claim.Inputf("give the length M of a run, and then either directions such as 1,0 1,-1 or --directions FILE")
		}
		var q claim.Pairing
		if q.M, err = argument.Integer("M", args[0]); err != nil {
			return nil, err
		}
		if fromFile {
			if q.Directions, err = readInput(ctx, in, *path, readDirections); err != nil {
				return nil, err
			}
		}
		for _, arg := range args[1:] {
			direction, err := vector("the direction", arg)
			if err != nil {
				return nil, err
			}
			q.Directions = append(q.Directions, direction)
		}
		if q.Torus, err = box(*torus); err != nil {
			return nil, err
		}
		q.Board, err = box(*board)
		return q, err
	}
}

func box(size string) (claim.Box, error) {
	if size == "" {
		return nil, nil
	}
	return argument.Separated("the size", strings.NewReplacer("X", "x", "×", "x").Replace(size), "x")
}

// vector reads 1,-1 or (1,-1).
func vector(name, arg string) (claim.Vector, error) {
	return argument.Separated(name, strings.Trim(arg, " ()[]"), ",")
}

var pairingKind = kind[claim.Pairing]{
	word: wordPairing,
	meaning: func(q claim.Pairing) string {
		return fmt.Sprintf("If every run of %d cells along %s holds both cells of a pair, Breaker stops Maker by always taking the partner.", q.M, directions(q))
	},
	place:   func(q claim.Pairing) Place { return inList("Pairing strategies", q.M, len(q.Directions)) },
	counted: countedPairings,
	read:    readPairs,
	write:   writePairs,
	draw: func(_ context.Context, p *picture.Picture, q claim.Pairing, w claim.Witness) error {
		if w != nil {
			drawPairing(p, q, asPeriodic(q, w))
		}
		return nil
	},
	space: func(q claim.Pairing) (equivalent.Space, error) {
		if q.Box() == nil {
			return nil, claim.Inputf("only pairings with --torus or --board can be compared")
		}
		return lattice{q}, nil
	},
	play: playBreaker,
}

// asPeriodic gives either form of a pairing's witness as a rule for the whole lattice.
func asPeriodic(q claim.Pairing, w claim.Witness) claim.Periodic {
	if pairs, listed := w.(claim.Pairs); listed {
		return pairs.Repeated(q.Box())
	}
	return w.(claim.Periodic)
}

func wordPairing(q claim.Pairing, c *claim.Certificate, r *answer.Report) {
	pairing := fmt.Sprintf("pairing of Z^%d", len(q.Directions[0]))
	if q.Torus != nil {
		pairing = fmt.Sprintf("pairing of neighbours with period %s", q.Torus)
	} else if q.Board != nil {
		pairing = fmt.Sprintf("pairing of the %s board", q.Board)
	}
	blocks := fmt.Sprintf("%s blocks %d in a row along %s", pairing, q.M, directions(q))
	r.Sentence = answer.Either(c, "A "+blocks+".", "No "+blocks+".", "Whether a "+blocks+" is undecided.")
	if p, ok := c.Witness.(claim.Periodic); ok {
		r.Solution = []string{periodSentence(p)}
	}
	if pairs, ok := c.Witness.(claim.Pairs); ok && len(pairs) <= answer.MostListed {
		var entries []string
		for _, pair := range pairs {
			entries = append(entries, fmt.Sprintf("(%s)-(%s)", pair[0], pair[1]))
		}
		r.List("Pairs", entries)
	}
}

func periodSentence(p claim.Periodic) string {
	if len(p.Map) == 0 {
		return fmt.Sprintf("It has period %s.", p.Torus)
	}
	var forms []string
	for i, row := range p.Map {
		forms = append(forms, fmt.Sprintf("(%s)·x mod %d", row, p.Torus[i]))
	}
	return "The step from a cell x to its partner depends only on " + strings.Join(forms, " and ") + "."
}

// directions words the first few directions of a pairing, as in "(1,0), (0,1) or (1,1)".
func directions(q claim.Pairing) string {
	const most, longest = 16, 36
	return answer.Listed(q.Directions, most, "or", func(v claim.Vector) string { return "(" + picture.Shorten(v.String(), longest) + ")" })
}

func countedPairings(q claim.Pairing, _ *big.Int) (noun, rest string) {
	against := fmt.Sprintf("against %d in a row in %s", q.M, answer.Counted(len(q.Directions), "direction"))
	if q.Board != nil {
		return "pairing", fmt.Sprintf("of the %s board %s, with each pair inside a run", q.Board, against)
	}
	return "pairing", fmt.Sprintf("of neighbours with period %s %s", q.Torus, against)
}

// farthestMove leaves room to add a step without overflow.
const farthestMove = 1 << 62

// playBreaker gives the partner of Maker's cell.
func playBreaker(_ context.Context, q claim.Pairing, w claim.Witness, turn Turn) error {
	cell, err := vector("the cell", strings.Join(turn.Move, ","))
	switch {
	case err != nil:
		return err
	case len(cell) != len(q.Directions[0]):
		return claim.Inputf("the cell %s has %d coordinates, but the board has dimension %d", cell, len(cell), len(q.Directions[0]))
	case q.Board != nil && !q.Board.Contains(cell):
		return claim.Inputf("the cell %s is not on the %s board, whose coordinates count from 0", cell, q.Board)
	}
	for _, x := range cell {
		if x < -farthestMove || x > farthestMove {
			return claim.Limitf("the cell %s has a coordinate past the limit of 2^62", cell)
		}
	}
	reply := asPeriodic(q, w).Partner(cell)
	switch {
	case turn.AsJSON:
		err = json.NewEncoder(turn.Out).Encode(map[string]claim.Vector{"move": cell, "reply": reply})
	case reply == nil:
		_, err = fmt.Fprintf(turn.Out, "The cell %s has no partner, so Breaker may play anywhere.\n", cell)
	default:
		_, err = fmt.Fprintf(turn.Out, "Breaker replies %s\n", reply)
	}
	return err
}
