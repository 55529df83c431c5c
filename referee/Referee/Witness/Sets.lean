import Referee.Linear
import Referee.Witness.Recipe
/-! # Codes, dominating sets and partitions, checked vertex by vertex -/
namespace Referee

def countBall (code : Bitmap) (places : List (List Nat × Nat)) (r v : Nat) : Nat :=
  foldBall (fun n u => if code.has u then n + 1 else n) places r v 0 0

theorem countBall_eq {code : Bitmap} {qs : List Nat} {r v : Nat} (hv : v < qs.prod) :
    countBall code (places qs) r v = count qs.prod fun u => (Space.hamming qs).within r v u && code.has u := by
  have counted (l : List Nat) (n : Nat) : l.foldl (fun n u => if code.has u then n + 1 else n) n = n + l.countP code.has := by
    induction l generalizing n with
    | nil => rfl
    | cons u l ih => rw [List.foldl_cons, ih, List.countP_cons]; split <;> omega
  simp only [countBall, foldBall_eq, Nat.zero_add, counted, ball_eq hv, List.countP_filter, count, Space.within, Bool.and_comm]

def checkCovers (s : Space) (radius times : Nat) (code : Bitmap) : Check (Proved (Covers s radius times code.has)) :=
  match s with
  | .hamming qs =>
    let layout := places qs
    checkBelow qs.prod fun v hv => do
      let ⟨h⟩ ← need (times ≤ countBall code layout radius v) s!"word {v} is covered too few times"
      return ⟨countBall_eq hv ▸ h⟩
  | s => do
    s.limitRadius radius
    let balls := s.balls radius
    checkBelow s.size fun v hv => do
      let ⟨h⟩ ← need (times ≤ (balls.of v).countP code.has) s!"vertex {v} is covered too few times"
      return ⟨balls.counts v hv _ ▸ h⟩

def checkDominates (s : Space) (k : Nat) (total independent : Bool) (set : Bitmap) :
    Check (Proved (Dominates s k total independent set.has)) :=
  let near := s.neighbours
  checkBelow s.size fun v hv => do
    let degree := (near.of v).countP set.has
    let ⟨enough⟩ ← need (!set.has v || total → k ≤ degree) s!"vertex {v} has only {degree} neighbours in the set"
    let ⟨alone⟩ ← need (set.has v && independent → degree = 0) s!"member {v} has a neighbour in the set"
    return ⟨s.degree_eq near hv _ ▸ ⟨enough, alone⟩⟩

/-- Finds one of 0, ..., n - 1 with the property. -/
def findBelow (n : Nat) (p : Nat → Prop) [DecidablePred p] (reason : String) : Check (Proved (∃ v < n, p v)) :=
  go 0
where
  go (v : Nat) : Check (Proved (∃ v < n, p v)) :=
    if hv : v < n then (if h : p v then return ⟨v, hv, h⟩ else go (v + 1)) else throw (.wrong reason)

def checkRegular (s : Space) (d1 d2 : Nat) (set : Bitmap) : Check (Proved (Regular s d1 d2 set.has)) := do
  let near := s.neighbours
  let ⟨member⟩ ← findBelow s.size (set.has ·) "the set is empty"
  let ⟨outsider⟩ ← findBelow s.size (!set.has ·) "the set holds every vertex"
  let ⟨degrees⟩ ← checkBelow s.size fun v _ =>
    need (if set.has v then (near.of v).countP (!set.has ·) = d2 else (near.of v).countP set.has = d1)
      s!"vertex {v} has the wrong number of neighbours in the other cell"
  return ⟨member, outsider, fun v hv => by simpa only [s.degree_eq near hv] using degrees v hv⟩

def checkEquitable (s : Space) (matrix : List (List Nat)) (cells : Array Nat) :
    Check (Proved (Equitable s matrix (cells.getD · 0))) := do
  rule (cells.size = s.size) s!"{cells.size} vertices have a cell, and there are {s.size}"
  let near := s.neighbours
  let ⟨inhabited⟩ ← checkBelow matrix.length fun i _ => findBelow s.size (cells.getD · 0 = i) s!"cell {i} is empty"
  let ⟨degrees⟩ ← checkBelow s.size fun v _ =>
    let around := near.of v
    need (matrix[cells.getD v 0]? = some ((List.range matrix.length).map fun j => around.countP (cells.getD · 0 == j)))
      s!"the neighbours of vertex {v} are not as the matrix says"
  return ⟨inhabited, fun v hv => by simpa only [s.degree_eq near hv] using degrees v hv⟩

/-- `count`, without a list of all the vertices. -/
def Bitmap.size (set : Bitmap) (n : Nat) : Nat := n.fold (fun v _ size => if set.has v then size + 1 else size) 0

theorem Bitmap.size_eq {set : Bitmap} {n : Nat} : set.size n = count n set.has := by
  induction n with
  | zero => rfl
  | succ n ih =>
    simp only [size, count, Nat.fold_succ, List.range_succ, List.countP_append, List.countP_singleton] at *
    rw [ih]; split <;> rfl

end Referee
