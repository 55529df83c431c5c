import Referee.Dense
import Referee.Kernel.State
/-! # The step `sum`: a linear combination, with Chvátal–Gomory rounding -/
namespace Referee

structure Literal where
  x : Nat
  positive : Bool

inductive Summand
  | fact (id : Nat)
  | literal (l : Literal)

variable {p : System} {x : Assignment}

/-! ## Adding up -/

abbrev Parts := List (Int × Fact)

def partsValue (parts : Parts) (x : Assignment) : Int := total (fun (k, f) => k * value f.row.terms x) parts

def addDense (span : Nat) (parts : Parts) : List Term :=
  let a := parts.foldl (fun a (k, f) => addInto a k f.row.terms) (Array.replicate span 0)
  sparse a a.size []

theorem value_addDense {span : Nat} {parts : Parts} (h : ∀ part ∈ parts, part.2.span ≤ span) :
    value (addDense span parts) x = partsValue parts x := by
  have general (a : Array Int) (size : a.size = span) :
      denseValue (parts.foldl (fun a (k, f) => addInto a k f.row.terms) a) x = denseValue a x + partsValue parts x := by
    induction parts generalizing a with
    | nil => simp [partsValue]
    | cons part parts ih =>
      have ⟨first, rest⟩ := List.forall_mem_cons.1 h
      rw [List.foldl_cons, ih rest _ (by simpa using size), denseValue_addInto, partsValue, partsValue, total_cons]
      · exact Int.add_assoc ..
      · intro t m; have := lt_reach m; have := part.2.span_eq; omega
  have zero : denseValue (Array.replicate span 0) x = 0 :=
    (total_congr fun v m => by simp at m; simp [m]).trans total_zero
  have := general (Array.replicate span 0) (by simp)
  rw [zero, Int.zero_add] at this
  rw [addDense, value_sparse, value_nil, Int.add_zero]
  exact this

/-- Sorting a term costs about as much as scanning this many entries of an array. -/
def sortingCost : Nat := 32

/-- Adds in an array if the parts have many terms for the number of variables, and else by sorting. -/
def addParts (span : Nat) (parts : Parts) : List Term :=
  if span ≤ sortingCost * parts.foldl (fun n part => n + part.2.length) 0 ∧ ∀ part ∈ parts, part.2.span ≤ span then
    addDense span parts
  else
    normalise (parts.flatMap fun (k, f) => scale k f.row.terms)

theorem value_addParts {span : Nat} {parts : Parts} : value (addParts span parts) x = partsValue parts x := by
  unfold addParts
  split
  next h => exact value_addDense h.2
  next =>
    rw [value_normalise, value_eq, total_flatMap]
    exact total_congr fun _ _ => by rw [← value_eq, value_scale]

/-! ## Dividing -/

def ceilDiv (a d : Int) : Int := -(-a / d)

theorem le_mul_ceilDiv (a : Int) {d : Int} (h : 0 < d) : a ≤ d * ceilDiv a d := by
  have := Int.mul_ediv_self_le (x := -a) (Int.ne_of_gt h)
  rw [ceilDiv, Int.mul_neg]; omega

theorem ceilDiv_le {a b d : Int} (h : 0 < d) (le : a ≤ d * b) : ceilDiv a d ≤ b := by
  have : -b ≤ -a / d := Int.le_ediv_of_mul_le h (by rw [Int.neg_mul, Int.mul_comm]; omega)
  rw [ceilDiv]; omega

def roundAway (d c : Int) : Int := if c < 0 then c / d else ceilDiv c d

def Constraint.divide (c : Constraint) (d : Int) : Constraint :=
  if c.equal ∧ c.bound % d = 0 ∧ ∀ t ∈ c.terms, t.c % d = 0 then
    ⟨c.terms.map fun t => ⟨t.c / d, t.x⟩, c.bound / d, true⟩
  else
    let terms := c.terms.map fun t => ⟨roundAway d t.c, t.x⟩
    ⟨terms, ceilDiv (c.bound - least c.terms) d + least terms, false⟩

theorem Constraint.holds_divide {c : Constraint} {d : Int} (pos : 0 < d) (h : c.Holds x) : (c.divide d).Holds x := by
  unfold divide
  split
  next exact =>
    rw [holds_eq, ← h.eq exact.1]
    refine Int.eq_ediv_of_mul_eq_right (Int.ne_of_gt pos) ?_
    rw [value_eq, value_eq, total_map, ← total_mul]
    refine total_congr fun t m => ?_
    simp only [Term.at]
    split
    · exact Int.mul_ediv_cancel_of_emod_eq_zero (exact.2.2 t m)
    · simp
  next =>
    simp only [holds_ge]
    refine Int.add_le_of_le_sub_right (ceilDiv_le pos (Int.le_trans (Int.sub_le_sub_right h.ge _) ?_))
    rw [value_eq, value_eq, least, least, total_map, total_map, ← total_sub, ← total_sub, ← total_mul]
    refine total_le fun t _ => ?_
    simp only [Term.at, roundAway]
    by_cases negative : t.c < 0
    · have := Int.mul_ediv_self_le (x := t.c) (Int.ne_of_gt pos)
      have := Int.ediv_neg_of_neg_of_pos negative pos
      cases x t.x <;> simp [Int.mul_neg, *]
    · have up := le_mul_ceilDiv t.c pos
      have : ¬ ceilDiv t.c d < 0 := fun n => by have := Int.mul_neg_of_pos_of_neg pos n; omega
      cases x t.x <;> simp [*]

/-! ## The step -/

def State.summand (s : State p) : Summand → Check s.context.Fact
  | .fact id => s.fact id
  | .literal ⟨v, positive⟩ => do
    rule (v < s.context.top) s!"there is no variable x{v + 1}"
    let row : Constraint := if positive then ⟨[⟨1, v⟩], 0, false⟩ else ⟨[⟨-1, v⟩], -1, false⟩
    return ⟨.of row [], s.context.always fun x => by
      show row.Holds x
      cases positive <;> cases h : x v <;> simp [row, h]⟩

/-- The parts of a sum so far. -/
structure Combination (c : Context p) where
  parts : Parts := []
  bound : Int := 0
  equal : Bool := true
  weight : Nat := 0
  rests : Rests := []
  valid : c.Entails rests fun x => bound ≤ partsValue parts x ∧ (equal → partsValue parts x = bound)

def Combination.add {c : Context p} (sum : Combination c) (k : Int) (f : c.Fact) : Check (Combination c) := do
  let ⟨sign⟩ ← need (0 ≤ k ∨ f.1.row.equal) "an inequality has a negative multiplier"
  return {
    parts := (k, f.1) :: sum.parts
    bound := k * f.1.row.bound + sum.bound
    equal := f.1.row.equal && sum.equal
    weight := sum.weight + k.natAbs * f.1.weight
    rests := f.1.rests.union sum.rests
    valid := (f.2.and sum.valid).imp fun x ⟨holds, ge, eq⟩ => by
      simp only [partsValue, total_cons, Bool.and_eq_true] at *
      refine ⟨Int.add_le_add ?_ ge, fun e => by rw [eq e.2, holds.eq e.1]⟩
      rcases sign with h | h
      · exact Int.mul_le_mul_of_nonneg_left holds.ge h
      · rw [holds.eq h]; exact Int.le_refl _ }

def State.sum (s : State p) (summands : List (Int × Summand)) (divisor : Int) : Check s.context.Fact := do
  let ⟨pos⟩ ← need (0 < divisor) "its divisor is not positive"
  rule (divisor.natAbs ≤ maxWeight) "its divisor is past the limit of 2^61"
  let empty : Combination s.context := { valid := s.context.always fun _ => by simp [partsValue] }
  let sum ← summands.foldlM (fun sum (k, summand) => do sum.add k (← s.summand summand)) empty
  rule (sum.weight ≤ maxWeight) "its parts are heavier than the limit of 2^61"
  let span := sum.parts.foldl (fun span part => max span part.2.span) 0
  let row : Constraint := ⟨addParts span sum.parts, sum.bound, sum.equal⟩
  have valid : s.context.Entails sum.rests row.Holds := sum.valid.imp fun x ⟨ge, eq⟩ => by
    simp only [row, Constraint.Holds, value_addParts]
    split
    next e => exact eq e
    next => exact ge
  if divisor = 1 then return ⟨.of row sum.rests, valid⟩
  return ⟨.of (row.divide divisor) sum.rests, valid.imp fun _ => Constraint.holds_divide pos⟩

end Referee
