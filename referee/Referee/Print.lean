import Referee.Spec
/-! # A claim in words. It is printed from the very value that was proved to hold. -/
namespace Referee

private def joined {α : Type} (separator : String) (show_ : α → String) (l : List α) : String := separator.intercalate (l.map show_)

def Space.describe : Space → String
  | .hamming alphabets =>
    let power (same : List Nat) := if same.length = 1 then s!"{same.headD 0}" else s!"{same.headD 0}^{same.length}"
    "the Hamming space " ++ joined "x" power (alphabets.splitBy (· == ·))
  | .graph order edges => s!"the graph on {order} vertices with the edges [{joined " " (fun (u, v) => s!"{u}-{v}") edges}]"

private def describeTerms (terms : List Term) : String :=
  if terms.isEmpty then "0" else joined " " (fun t => s!"{if t.c < 0 then "" else "+"}{t.c} x{t.x + 1}") terms

def Model.describe (m : Model) : String :=
  let row (c : Constraint) := s!"\n    {describeTerms c.terms} {if c.equal then "=" else ">="} {c.bound}"
  let quantity := if m.maximise then s!"greatest {m.offset} - ({describeTerms m.cost})" else s!"least {m.offset} + ({describeTerms m.cost})"
  s!"a solution in {m.vars} 0/1 variables, with the {quantity}, of these {m.constraints.length} rows:{joined "" row m.constraints}"

def PairQuestion.describe : PairQuestion → String
  | .couples p differences => s!"disjoint pairs modulo {p} with the differences {differences}"
  | .rainbow cycles => s!"a perfect matching with one edge of each of the cycles {cycles}"
  | .counterexample degree vertices bipartite =>
    s!"a simple {if bipartite then "bipartite " else ""}{degree}-regular graph on {vertices} vertices, " ++
    s!"coloured by cycles of length {degree}, without a rainbow perfect matching"
  | .board m directions sides => s!"a pairing of the board {joined "x" toString sides} against {m} in a row along {directions}"
  | .torus m directions sides => s!"a pairing of neighbours on the torus {joined "x" toString sides} against {m} in a row along {directions}"
  | .lattice m directions => s!"a pairing of the whole lattice against {m} in a row along {directions}"

def Question.describe : Question → String
  | .cover s radius times => s!"a smallest code with covering radius at most {radius} and multiplicity {times}, in {s.describe}"
  | .dominate s k total independent =>
    s!"a smallest {if independent then "independent " else ""}{if total then "total " else ""}{k}-dominating set of {s.describe}"
  | .partition s d1 d2 => s!"a ({d1},{d2})-regular partition of {s.describe}"
  | .equitable s matrix => s!"a partition with the quotient matrix {matrix} of {s.describe}"
  | .hats n colours k => s!"the most placements of hats in {colours} colours on which {k} of {n} players guess right, and none wrong"
  | .model m => m.describe
  | .pairs q => q.describe

def Answer.name : Answer → String
  | .yes => "yes"
  | .no => "no"
  | .optimal => "optimal"
  | .unknown => "unknown"

def Claim.describe (c : Claim) : String :=
  let line (name : String) (number : Option Int) := number.elim "" (s!"\n  {name}: {·}")
  s!"  question: {c.question.describe}{line "at most" c.atMost}\n  answer: {c.answer.name}" ++
    line "lower bound" c.lower ++ line "upper bound" c.upper

end Referee
