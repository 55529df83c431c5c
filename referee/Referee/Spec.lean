import Referee.SpecPairs
/-!
# What a certificate claims

This is the file to read. `Referee.sound` proves that an accepted certificate's `Claim.Holds`.
Vertices and variables are numbered from 0, and a set of them is a function `Nat → Bool`.
-/
namespace Referee

/-- How many of 0, 1, ..., n - 1 have the property `p`. -/
def count (n : Nat) (p : Nat → Bool) : Nat := (List.range n).countP p

/-- The word numbered `v`, where the places have alphabets of the sizes listed: the digits of `v`. -/
def word : (alphabets : List Nat) → (v : Nat) → List Nat
  | [], _ => []
  | _ :: rest, v => v / rest.prod :: word rest (v % rest.prod)

/-- The number of places in which two words differ. -/
def distance (a b : List Nat) : Nat := (a.zip b).countP fun (x, y) => x != y

inductive Space
  | hamming (alphabets : List Nat)
  | graph (order : Nat) (edges : List (Nat × Nat))

def cube (n : Nat) : Space := .hamming (List.replicate n 2)

def Space.size : Space → Nat
  | .hamming alphabets => alphabets.prod
  | .graph order _ => order

def Space.adjacent : Space → Nat → Nat → Bool
  | .hamming qs, u, v => distance (word qs u) (word qs v) == 1
  | .graph _ edges, u, v => (u, v) ∈ edges || (v, u) ∈ edges

/-- Whether `u` and `v` are at distance at most `r`. -/
def Space.within (s : Space) (r u v : Nat) : Bool :=
  match s, r with
  | .hamming qs, r => distance (word qs u) (word qs v) ≤ r
  | .graph .., 0 => u == v
  | .graph .., r + 1 =>
    s.within r u v || (List.range s.size).any fun w => s.within r u w && s.adjacent w v

/-- How many neighbours `v` has in a set. -/
def Space.degree (s : Space) (set : Nat → Bool) (v : Nat) : Nat :=
  count s.size fun u => s.adjacent v u && set u

/-- Each vertex has at least `times` codewords within the radius. -/
def Covers (s : Space) (radius times : Nat) (code : Nat → Bool) : Prop :=
  ∀ v < s.size, times ≤ count s.size fun u => s.within radius v u && code u

/-- Each outside vertex, or each vertex if `total`, has at least `k` neighbours in the set. -/
def Dominates (s : Space) (k : Nat) (total independent : Bool) (set : Nat → Bool) : Prop :=
  ∀ v < s.size, (!set v || total → k ≤ s.degree set v) ∧ (set v && independent → s.degree set v = 0)

/-- Each outside vertex has `d1` neighbours in the set, each member has `d2` outside, and both exist. -/
def Regular (s : Space) (d1 d2 : Nat) (set : Nat → Bool) : Prop :=
  (∃ v < s.size, set v) ∧ (∃ v < s.size, !set v) ∧
  ∀ v < s.size, if set v then s.degree (!set ·) v = d2 else s.degree set v = d1

/-- No cell is empty, and each vertex of cell i has `matrix[i][j]` neighbours in cell j. -/
def Equitable (s : Space) (matrix : List (List Nat)) (cell : Nat → Nat) : Prop :=
  (∀ i < matrix.length, ∃ v < s.size, cell v = i) ∧
  ∀ v < s.size, matrix[cell v]? = some ((List.range matrix.length).map fun j => s.degree (cell · == j) v)

/-- The colour that a player guesses on seeing the others' hats, or `none` to pass. -/
abbrev Strategy := (player : Nat) → (seen : List Nat) → Option Nat

/-- On the placement numbered `v`, at least `k` of the `n` players guess right, and none wrong. -/
def wins (n colours k : Nat) (guess : Strategy) (v : Nat) : Bool :=
  let hats := word (List.replicate n colours) v
  let says (i : Nat) := guess i (hats.eraseIdx i)
  k ≤ count n (fun i => says i == hats[i]?) && (List.range n).all fun i => says i == hats[i]? || says i == none

/-- The coefficient `c` times the 0/1 variable numbered `x`. -/
structure Term where
  c : Int
  x : Nat

def value (terms : List Term) (ones : Nat → Bool) : Int :=
  (terms.map fun t => if ones t.x then t.c else 0).sum

structure Constraint where
  terms : List Term
  bound : Int
  equal : Bool := false

def Constraint.Holds (c : Constraint) (ones : Nat → Bool) : Prop :=
  if c.equal then value c.terms ones = c.bound else value c.terms ones ≥ c.bound

/-- A 0/1 model. Its quantity is `offset + cost`, or `offset - cost` if it is to be maximised. -/
structure Model where
  vars : Nat
  constraints : List Constraint
  cost : List Term := []
  offset : Int := 0
  maximise : Bool := false

def Model.Attains (m : Model) (quantity : Int) : Prop :=
  ∃ ones, (∀ c ∈ m.constraints, c.Holds ones) ∧
    quantity = if m.maximise then m.offset - value m.cost ones else m.offset + value m.cost ones

inductive Question
  | cover (s : Space) (radius times : Nat)
  | dominate (s : Space) (k : Nat) (total independent : Bool)
  | partition (s : Space) (d1 d2 : Nat)  -- `perfect n k` is `partition (cube n) k n`
  | equitable (s : Space) (matrix : List (List Nat))
  | hats (n colours k : Nat)
  | model (m : Model)
  | pairs (question : PairQuestion)      -- couples, matchings and pairings: see SpecPairs.lean

/-- There is an object of the kind asked for, with this quantity: 0 if nothing is optimised. -/
def Question.Attains : Question → Int → Prop
  | .cover s radius times, q => ∃ code, Covers s radius times code ∧ q = count s.size code
  | .dominate s k total independent, q => ∃ set, Dominates s k total independent set ∧ q = count s.size set
  | .partition s d1 d2, q => (∃ set, Regular s d1 d2 set) ∧ q = 0
  | .equitable s matrix, q => (∃ cell, Equitable s matrix cell) ∧ q = 0
  | .hats n colours k, q => ∃ guess, q = count (colours ^ n) (wins n colours k guess)
  | .model m, q => m.Attains q
  | .pairs question, q => question.Solvable ∧ q = 0

def Question.maximises : Question → Bool
  | .hats .. => true
  | .model m => m.maximise
  | _ => false

inductive Answer | yes | no | optimal | unknown

structure Claim where
  question : Question
  atMost : Option Int
  answer : Answer
  lower : Option Int
  upper : Option Int

/-- One bound is attained, the other cannot be beaten, and the answer is right. -/
def Claim.Holds (c : Claim) : Prop :=
  let attains := c.question.Attains
  (∀ l ∈ c.lower, if c.question.maximises then attains l else ∀ q, attains q → l ≤ q) ∧
  (∀ u ∈ c.upper, if c.question.maximises then ∀ q, attains q → q ≤ u else attains u) ∧
  match c.answer with
  | .yes => ∃ q, attains q ∧ ∀ m ∈ c.atMost, q ≤ m
  | .no => ¬ ∃ q, attains q ∧ ∀ m ∈ c.atMost, q ≤ m
  | .optimal => ∃ q, c.lower = some q ∧ c.upper = some q
  | .unknown => True

end Referee
