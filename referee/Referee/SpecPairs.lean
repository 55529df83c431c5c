/-!
# Couples, rainbow matchings and pairings

The definitions of the questions that ask for disjoint pairs. A reader who checks another kind of
certificate can skip this file.
-/
namespace Referee

def ends {α : Type} (pairs : List (α × α)) : List α := pairs.flatMap fun (a, b) => [a, b]

/-- Disjoint pairs of residues modulo `p`, with these differences in order. -/
def Seating (p : Nat) (differences : List Int) (pairs : List (Int × Int)) : Prop :=
  (ends pairs).Nodup ∧ (∀ x ∈ ends pairs, 0 ≤ x ∧ x < p) ∧
  pairs.map (fun (x, y) => (y - x) % p) = differences.map (· % (p : Int))

/-- The edges of the cycles, each with its colour, which is the number of its cycle. -/
def colouredEdges (cycles : List (List Int)) : List ((Int × Int) × Nat) :=
  cycles.zipIdx.flatMap fun (cycle, colour) => (cycle.zip cycle.rotateLeft).map (·, colour)

/-- A perfect matching with one edge of each colour. -/
def Rainbow (cycles : List (List Int)) (matching : List ((Int × Int) × Nat)) : Prop :=
  matching ⊆ colouredEdges cycles ∧ matching.map (·.2) = List.range cycles.length ∧
  (ends (matching.map (·.1))).Nodup ∧ cycles.flatten ⊆ ends (matching.map (·.1))

/-- A simple regular graph, whose colours are cycles as long as its degree, without a rainbow matching. -/
def Counterexample (degree vertices : Nat) (bipartite : Bool) (cycles : List (List Int)) : Prop :=
  let edges := (colouredEdges cycles).map (·.1)
  cycles.flatten.eraseDups.length = vertices ∧
  (∀ cycle ∈ cycles, cycle.Nodup ∧ cycle.length = degree) ∧
  (edges ++ edges.map Prod.swap).Nodup ∧
  (∀ v ∈ cycles.flatten, (ends edges).count v = degree) ∧
  (bipartite → ∃ side : Int → Bool, ∀ e ∈ edges, side e.1 ≠ side e.2) ∧
  ¬ ∃ matching, Rainbow cycles matching

abbrev Cell := List Int

/-- The cell `c + t·d`. -/
def move (c d : Cell) (t : Int) : Cell := c.zipWith (· + t * ·) d

/-- The `m` cells from `c` on, along `d`. -/
def run (m : Nat) (c d : Cell) : List Cell := (List.range m).map fun (t : Nat) => move c d t

/-- The cells of a box with these sides. -/
def box : List Nat → List Cell
  | [] => [[]]
  | side :: rest => (List.range side).flatMap fun (x : Nat) => (box rest).map ((x : Int) :: ·)

/-- Disjoint pairs of cells of a board, such that each run on the board holds one. -/
def BoardPairing (m : Nat) (directions : List Cell) (sides : List Nat) (pairs : List (Cell × Cell)) : Prop :=
  (ends pairs).Nodup ∧ ends pairs ⊆ box sides ∧
  ∀ d ∈ directions, ∀ c ∈ box sides, run m c d ⊆ box sides → ∃ pair ∈ pairs, pair.1 ∈ run m c d ∧ pair.2 ∈ run m c d

def wrap (sides : List Nat) (c : Cell) : Cell := c.zipWith (fun x (side : Nat) => x % side) sides

/-- On a torus a link `(c, d)` pairs `c` with `c + d`. The pairs are disjoint, and each run holds one. -/
def TorusPairing (m : Nat) (directions : List Cell) (sides : List Nat) (links : List (Cell × Cell)) : Prop :=
  (ends (links.map fun (c, d) => (c, wrap sides (move c d 1)))).Nodup ∧
  (∀ link ∈ links, link.1 ∈ box sides ∧ link.2 ∈ directions) ∧
  ∀ d ∈ directions, ∀ c ∈ box sides, ∃ link ∈ links, link.2 = d ∧ link.1 ∈ (run (m - 1) c d).map (wrap sides)

/-- Disjoint pairs of cells of the whole lattice, such that each run holds one. -/
def LatticePairing (m : Nat) (directions : List Cell) (paired : Cell → Cell → Prop) : Prop :=
  (∀ a b a' b', paired a b → paired a' b' → a ≠ b' ∧ (a = a' ↔ b = b')) ∧
  ∀ d ∈ directions, ∀ c : Cell, c.length = d.length → ∃ a ∈ run m c d, ∃ b ∈ run m c d, paired a b

inductive PairQuestion
  | couples (p : Nat) (differences : List Int)
  | rainbow (cycles : List (List Int))
  | counterexample (degree vertices : Nat) (bipartite : Bool)
  | board (m : Nat) (directions : List Cell) (sides : List Nat)
  | torus (m : Nat) (directions : List Cell) (sides : List Nat)
  | lattice (m : Nat) (directions : List Cell)

def PairQuestion.Solvable : PairQuestion → Prop
  | .couples p differences => ∃ pairs, Seating p differences pairs
  | .rainbow cycles => ∃ matching, Rainbow cycles matching
  | .counterexample degree vertices bipartite => ∃ cycles, Counterexample degree vertices bipartite cycles
  | .board m directions sides => ∃ pairs, BoardPairing m directions sides pairs
  | .torus m directions sides => ∃ links, TorusPairing m directions sides links
  | .lattice m directions => ∃ paired, LatticePairing m directions paired

end Referee
