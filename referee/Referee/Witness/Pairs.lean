import Referee.Replay
import Referee.Rows.Pairs
/-! # Witnesses of couples, rainbow matchings and finite pairings -/
namespace Referee

def checkSeating (p : Nat) (differences : List Int) (pairs : List (Int × Int)) : Check (Proved (Seating p differences pairs)) := do
  let ⟨apart⟩ ← allDifferent (ends pairs) "a seat is taken twice"
  let ⟨seated⟩ ← need _ "a seat is no residue"
  let ⟨spaced⟩ ← need _ "the pairs do not have the differences asked for"
  return ⟨apart, seated, spaced⟩

/-- Checks that each member of one list is in another, in linear time. -/
def checkSubset {α : Type} [BEq α] [Hashable α] [LawfulBEq α] (part whole : List α) (reason : String) : Check (Proved (part ⊆ whole)) := do
  let known := Std.HashSet.ofList whole
  let ⟨h⟩ ← need (∀ a ∈ part, a ∈ known) reason
  return ⟨fun a m => by simpa [known] using h a m⟩

def checkRainbow (cycles : List (List Int)) (pairs : List (Int × Int)) : Check (Proved (∃ matching, Rainbow cycles matching)) := do
  let known := Std.HashSet.ofList (colouredEdges cycles)
  let matching := pairs.zipIdx.map fun (pair, colour) => (if (pair, colour) ∈ known then pair else pair.swap, colour)
  let ⟨edges⟩ ← checkSubset matching _ "a pair is no edge of its colour"
  let ⟨colours⟩ ← need _ "there is not one edge for each colour"
  let ⟨apart⟩ ← allDifferent _ "two edges meet"
  let ⟨perfect⟩ ← checkSubset _ _ "a vertex is not matched"
  return ⟨matching, edges, colours, apart, perfect⟩

/-- The vertices on one side of a bipartition, if the graph has one. -/
def oneSide (edges : List (Int × Int)) : Std.HashMap Int Bool := Id.run do
  let arcs := edges ++ edges.map Prod.swap
  let mut side : Std.HashMap Int Bool := ∅
  for (root, _) in edges do
    unless side.contains root do
      side := side.insert root true
      repeat
        let before := side.size
        for (u, v) in arcs do
          if let some s := side[u]? then side := side.insertIfNew v !s
        if side.size = before then break
  return side

def checkCounterexample (degree vertices : Nat) (bipartite : Bool) (cycles : List (List Int)) (steps : List Step) :
    Check (Proved (Counterexample degree vertices bipartite cycles)) := do
  let edges := (colouredEdges cycles).map (·.1)
  limitWork (edges.length * vertices)
  let ⟨order⟩ ← need _ s!"the graph does not have {vertices} vertices"
  let ⟨long⟩ ← need _ s!"a colour is no cycle of length {degree}"
  let ⟨simple⟩ ← allDifferent _ "the graph is not simple"
  let both := ends edges
  let ⟨regular⟩ ← need (∀ v ∈ cycles.flatten, both.count v = degree) s!"a vertex does not have degree {degree}"
  let side := oneSide edges
  let ⟨sided⟩ ← need (bipartite → ∀ e ∈ edges, side.getD e.1 true ≠ side.getD e.2 true) "the graph is not bipartite"
  let encoding ← encodeRainbow cycles
  let replay ← steps.foldlM Replay.step (← Replay.start (encoding.system none))
  let ⟨refuted⟩ ← replay.finish
  return ⟨order, long, simple, regular, fun h => ⟨(side.getD · true), sided h⟩,
    fun matching => by simpa using encoding.unbeaten refuted 0 ⟨matching, rfl⟩⟩

def checkBoard (m : Nat) (directions : List Cell) (sides : List Nat) (pairs : List (Cell × Cell)) :
    Check (Proved (BoardPairing m directions sides pairs)) := do
  limitWork (directions.length * sides.prod * (pairs.length + 1) * m)
  let ⟨apart⟩ ← allDifferent (ends pairs) "a cell is in two pairs"
  let ⟨inside⟩ ← checkSubset _ _ "a cell is not on the board"
  let board := Std.HashSet.ofList (box sides)
  let ⟨blocks⟩ ← need (∀ d ∈ directions, ∀ c ∈ box sides, ∀ cells ∈ [run m c d],
    (∀ cell ∈ cells, cell ∈ board) → ∃ pair ∈ pairs, pair.1 ∈ cells ∧ pair.2 ∈ cells) "a run holds no pair"
  return ⟨apart, inside, fun d hd c hc onBoard => blocks d hd c hc _ (.head _) fun cell mem => by simpa [board] using onBoard mem⟩

def checkTorus (m : Nat) (directions : List Cell) (sides : List Nat) (pairs : List (Cell × Cell)) :
    Check (Proved (∃ links, TorusPairing m directions sides links)) := do
  limitWork (directions.length * sides.prod * (pairs.length + 1) * m)
  let cells := box sides
  let links ← pairs.mapM fun (a, b) => do
    rule (a ∈ cells && b.length = a.length) "a pair does not start in the box"
    let forward := move b a (-1)
    return if forward ∈ directions then (a, forward) else (wrap sides b, move a b (-1))
  let ⟨apart⟩ ← allDifferent _ "a cell is in two pairs"
  let ⟨inside⟩ ← need (∀ link ∈ links, link.1 ∈ cells ∧ link.2 ∈ directions) "the cells of a pair are not neighbours"
  let ⟨blocks⟩ ← checkAll (l := directions) fun d => checkAll (l := cells) fun c =>
    let window := (run (m - 1) c d).map (wrap sides)
    need (∃ link ∈ links, link.2 = d ∧ link.1 ∈ window) s!"the run from {c} along {d} holds no pair"
  return ⟨links, apart, inside, blocks⟩

end Referee
