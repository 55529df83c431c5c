import Referee.Dense
/-! # Cells of variables, and the number of ones in each -/
namespace Referee

/-- The number of ones in each cell. -/
abbrev Counts := Nat → Int

/-- A key has one character for each variable. They start past the code points that are no characters. -/
def keyOffset : Nat := 0xE000

def cellsOfKey (key : String) : Array Nat := key.toList.toArray.map (·.toNat - keyOffset)

/-- The cell of each variable. Equal keys prove that two partitions are the same, and strings compare quickly. -/
structure Partition where
  key : String
  cells : Array Nat
  cells_eq : cells = cellsOfKey key

namespace Partition

def maxCells : Nat := 2 ^ 19

def of (cells : List Nat) : Partition :=
  let key := String.ofList (cells.map fun cell => Char.ofNat (cell + keyOffset))
  ⟨key, cellsOfKey key, rfl⟩

theorem eq_of_key {a b : Partition} (h : a.key = b.key) : a = b := by
  cases a; cases b; subst_vars; rfl

@[inline] def cell (P : Partition) (v : Nat) : Nat := P.cells.getD v 0

def counts (P : Partition) (vars : Nat) (x : Assignment) : Counts :=
  fun c => total (fun v => if c = P.cell v ∧ x v then 1 else 0) (List.range vars)

/-- A weighted sum of the counts is a weighted sum of the variables. -/
theorem total_counts {P : Partition} {vars size : Nat} (within : ∀ v < vars, P.cell v < size) (w : Nat → Int) (x : Assignment) :
    total (fun c => w c * P.counts vars x c) (List.range size) = total (fun v => if x v then w (P.cell v) else 0) (List.range vars) := by
  induction vars with
  | zero => simp [counts]
  | succ n ih =>
    have single := total_single size (P.cell n) fun c => if x n then w c else 0
    rw [if_pos (within n (by omega))] at single
    rw [List.range_succ, total_append, ← ih fun v h => within v (by omega), total_cons, total_nil, Int.add_zero, ← single, ← total_add]
    refine total_congr fun c _ => ?_
    simp only [counts, List.range_succ, total_append, Int.mul_add, total_cons, total_nil]
    by_cases e : c = P.cell n <;> cases x n <;> simp [e]

theorem counts_beyond {P : Partition} {vars size c : Nat} (within : ∀ v < vars, P.cell v < size) (h : size ≤ c) (x : Assignment) :
    P.counts vars x c = 0 :=
  (total_congr fun v m => if_neg fun e => by have := within v (List.mem_range.1 m); omega).trans total_zero

theorem counts_bounds (P : Partition) (vars c : Nat) (x : Assignment) :
    0 ≤ P.counts vars x c ∧ P.counts vars x c ≤ P.counts vars (fun _ => true) c := by
  constructor
  · exact Int.le_trans (Int.le_of_eq total_zero.symm) (total_le fun v _ => by split <;> omega)
  · exact total_le fun v _ => by by_cases e : c = P.cell v <;> cases x v <;> simp [e]

end Partition

/-- The counts of larger cells, where `up` gives the larger cell around each of the `size` cells. -/
def lump (size : Nat) (up : Nat → Nat) (y : Counts) : Counts :=
  fun t => total (fun c => if up c = t then y c else 0) (List.range size)

/-- A multiple of the count of each of some cells. -/
def weighted (ts : List Term) (y : Counts) : Int := total (fun t => t.c * y t.x) ts

theorem total_coefficients {ts : List Term} {size : Nat} (h : ∀ t ∈ ts, t.x < size) (y : Counts) :
    total (fun c => value ts (· == c) * y c) (List.range size) = weighted ts y := by
  induction ts with
  | nil => simp [weighted]
  | cons t ts ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 h
    have single := total_single size t.x fun c => t.c * y c
    rw [if_pos first] at single
    rw [weighted, total_cons, ← weighted, ← ih rest, ← single, ← total_add]
    refine total_congr fun c _ => ?_
    by_cases e : c = t.x
    · simp [e, Int.add_mul]
    · simp [e, Ne.symm e]

/-- Checks that a list holds 0, ..., n - 1 in some order. -/
def checkPerm (l : List Nat) (n : Nat) (reason : String) : Check (Proved (l.Perm (.range n))) := do
  let ⟨sorted⟩ ← need (l.mergeSort = .range n) reason
  return ⟨sorted ▸ (List.mergeSort_perm ..).symm⟩

end Referee
