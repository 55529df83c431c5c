import Referee.Checker
/-!
# Theorems that only count

Each of these has a short proof from the rows. The referee writes that proof for the question at
hand and replays it, so the theorem itself is not trusted, and nothing here needs a proof.
-/
namespace Referee

/-- The steps that prove a theorem's conclusion. The first `size` rows are those of the vertices. -/
def countingProof (name : String) (size : Nat) (p : System) : List Step :=
  let next := p.rows.length + 1
  let first := p.rows.headD p.goal
  -- Each variable occurs in the rows of the vertices as often as one such row has terms, counted with their coefficients.
  let often := least first.terms + most first.terms
  let allRows (k : Int) := (List.range size).map fun v => (k, Summand.fact (v + 1))
  match name with
  | "sphere-bound" => [.sum next ((often, .fact 0) :: allRows 1) 1, .qed next]
  | "divisibility" =>
    [.sum next (allRows 1) often, .sum (next + 1) (allRows (-1)) often, .sum (next + 2) [(1, .fact next), (1, .fact (next + 1))] 1,
      .qed (next + 2)]
  | _ =>
    if first.contradictory then [.qed 1] else
    (List.range size).map (fun v => .clause (next + v) [⟨v, true⟩] [v + 1]) ++
    [.sum (next + size) ((1, .fact 0) :: (List.range size).map fun v => (1, .fact (next + v))) 1, .qed (next + size)]

/-- The number of vertices, if the question has this theorem and it is one of those above. -/
def Question.countedBy : Question → (name : String) → Option Nat
  | .cover s@(.hamming _) .., "sphere-bound" | .cover s@(.hamming _) .., "degree-bound"
  | .dominate s@(.hamming _) .., "sphere-bound" | .dominate s@(.hamming _) .., "degree-bound" => s.size
  | .hats n 2 _, "sphere-bound" => some (2 ^ n)
  | .partition (.hamming alphabets) .., "divisibility" => if alphabets.all (· = 2) then some alphabets.prod else none
  | _, _ => none

/-- Confirms a certificate that cites a theorem, if its proof can be written out and holds. -/
def proveCited (c : Certificate) (name : String) : Option (Proved c.claim.Holds) := do
  let size ← c.claim.question.countedBy name
  -- The goal of a proof forgets how far past the number of vertices a bound is, and the sphere bound does not.
  guard (name != "sphere-bound" || c.claim.unbeaten.any (· ≤ (size + 1 : Int)))
  -- If the rows do not fit, that is found before the witness is checked for nothing.
  guard (c.witness.isNone || c.claim.question.encode.isOk)
  let checker@(.replaying p ..) ← (Checker.start { c with hasProof := true }).toOption | none
  ((countingProof name size p).foldlM Checker.step checker >>= Checker.finish).toOption

end Referee
