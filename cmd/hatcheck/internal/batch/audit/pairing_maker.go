package audit

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"hatcheck/claim"
	"hatcheck/internal/family"
)

// A game is Maker's attempt to fill a run on a board of at most 64 cells, each a bit. A win
// there is a win on the whole plane, where Breaker's moves outside are wasted.
type game struct {
	*trial
	runs []uint64
	seen map[position]uint64
}

type position struct {
	maker, breaker uint64
	moves          int
}

func newGame(t *trial, q claim.Pairing) *game {
	g := &game{trial: t, seen: map[position]uint64{}}
	for index := range q.Board.Cells() {
		for _, direction := range q.Directions {
			start := q.Board.Cell(index)
			if !q.Board.Contains(start.Plus(q.M-1, direction)) {
				continue
			}
			var run uint64
			for i := range q.M {
				run |= 1 << q.Board.Index(start.Plus(i, direction))
			}
			g.runs = append(g.runs, run)
		}
	}
	return g
}

// win looks for a way for Maker, who is to move, to fill a run within p.moves moves. It gives
// the free cells that this way uses, or 0 if it finds none. It tries only a few promising
// moves, so only success proves anything.
func (g *game) win(p position) (zone uint64) {
	const breadth = 6
	if zone, known := g.seen[p]; known {
		return zone
	}
	g.inTime()
	// A cell has promise from each run that Maker can still fill: four times as much for each cell held.
	var promise [64]int
	for _, run := range g.runs {
		free := run &^ p.maker
		switch missing := bits.OnesCount64(free); {
		case run&p.breaker != 0 || missing > p.moves:
		case missing == 1:
			return free
		default:
			for ; free != 0; free &= free - 1 {
				promise[bits.TrailingZeros64(free)] += 1 << (2 * bits.OnesCount64(run&p.maker))
			}
		}
	}
	var cells []int
	for cell, value := range promise {
		if value > 0 {
			cells = append(cells, cell)
		}
	}
	slices.SortStableFunc(cells, func(a, b int) int { return cmp.Compare(promise[b], promise[a]) })
	for _, cell := range cells[:min(len(cells), breadth)] {
		zone = g.winAfterAnyReply(position{p.maker | 1<<cell, p.breaker, p.moves - 1})
		if zone != 0 {
			zone |= 1 << cell
			break
		}
	}
	g.seen[p] = zone
	return zone
}

// winAfterAnyReply is win with Breaker to move. A reply outside the cells of a known way
// loses to that way, so only the cells common to all the ways so far need to be tried.
func (g *game) winAfterAnyReply(p position) uint64 {
	zone := g.win(p)
	for replies := zone; replies != 0; {
		reply := replies & -replies // the lowest cell
		way := g.win(position{p.maker, p.breaker | reply, p.moves})
		if way == 0 {
			return 0
		}
		zone |= way
		replies &= way
	}
	return zone
}

// movesToWin is the number of moves in which Maker is shown to win, or 0 if that is over most.
func movesToWin(t *trial, q claim.Pairing, most int) int {
	g := newGame(t, q)
	for moves := q.M; moves <= most; moves++ {
		if g.win(position{moves: moves}) != 0 {
			return moves
		}
	}
	return 0
}

// movesForTwiceN is the number of moves in which Maker gets 2n in a row along n axes.
func movesForTwiceN(t *trial, n int) int {
	const side, mostMoves = 7, 10 // the largest odd square whose cells fit a word, and moves to spare
	q := claim.Pairing{M: 2 * n, Directions: family.PlaneDirections(n), Board: claim.Box{side, side}}
	moves := movesToWin(t, q, mostMoves)
	t.require(moves > 0, "no win was found for %d in a row", 2*n)
	return moves
}

func makerWins(t *trial) string {
	return fmt.Sprintf("A search against every defence shows that Maker gets 2 in a row along one axis in %d moves, and 4 along two axes within %d.",
		movesForTwiceN(t, 1), movesForTwiceN(t, 2))
}

func firstPlayerWins(t *trial) string {
	t.require(movesForTwiceN(t, 1) == 2, "2 in a row takes more than 2 moves")
	return "For n = 1 the first player wins in 2 moves, when the second has made only one. " +
		"For n = 2 the paper leaves out its case analysis, and the audit has no search that allows for the second player's threats."
}
