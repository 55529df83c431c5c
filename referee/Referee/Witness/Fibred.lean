import Referee.Linear
import Referee.Space
/-!
# Fibred sets, by the character identity

A vertex `x` of the cube lies over the point that is the XOR of the columns at its ones. The set
holds `x` if it meets the equations of that point. Linear sets are the case without equations.

The indicator is a sum of characters `(-1)^(mask·x)` on each fibre. So is the identity
`Σ f(neighbours) + (d1 + d2 - n)·f(x) - d1 = 0`, which holds if its terms cancel on each fibre.
A sum of characters is kept as a list of `Term`s, with the mask in place of the variable.
-/
namespace Referee

structure Equation where
  mask : Nat
  odd : Bool

structure Fibred where
  /-- One for each coordinate, counted from the least bit. -/
  columns : Array Nat
  /-- Points have this many bits. -/
  bits : Nat
  /-- For each point its equations, or `none` if its fibre is empty. -/
  fibres : Array (Option (List Equation))

def parity (mask x : Nat) : (n : Nat) → Bool
  | 0 => false
  | n + 1 => parity mask x n ^^ (mask.testBit n && x.testBit n)

variable {n x j : Nat}

theorem parity_zero : parity 0 x n = false := by induction n <;> simp [parity, *]

theorem parity_xor {a b : Nat} : parity (a ^^^ b) x n = (parity a x n ^^ parity b x n) := by
  induction n with
  | zero => rfl
  | succ n ih =>
    simp only [parity, ih, Nat.testBit_xor, Bool.and_xor_distrib_right, Bool.xor_assoc]
    rw [Bool.xor_left_comm (parity b x n)]

theorem parity_flip {a : Nat} : parity a (x ^^^ 2 ^ j) n = (parity a x n ^^ (j < n && a.testBit j)) := by
  induction n with
  | zero => rfl
  | succ n ih =>
    simp only [parity, ih, Nat.testBit_xor, Nat.testBit_two_pow]
    by_cases e : j = n
    · subst e; cases a.testBit j <;> simp
    · have : j < n + 1 ↔ j < n := by omega
      simp only [e, this, decide_false, Bool.xor_false]; exact Bool.xor_right_comm ..

namespace Fibred

variable (f : Fibred)

def point (x : Nat) : (n : Nat) → Nat
  | 0 => 0
  | n + 1 => point x n ^^^ if x.testBit n then f.columns.getD n 0 else 0

theorem point_flip : f.point (x ^^^ 2 ^ j) n = f.point x n ^^^ if j < n then f.columns.getD j 0 else 0 := by
  induction n with
  | zero => simp [point]
  | succ n ih =>
    simp only [point, ih, Nat.testBit_xor, Nat.testBit_two_pow]
    by_cases e : j = n
    · subst e; cases x.testBit j <;> simp [Nat.xor_assoc]
    · have : j < n + 1 ↔ j < n := by omega
      simp only [e, this, decide_false, Bool.xor_false]; ac_rfl

theorem point_lt (h : ∀ j < n, f.columns.getD j 0 < 2 ^ f.bits) : f.point x n < 2 ^ f.bits := by
  induction n with
  | zero => exact Nat.two_pow_pos _
  | succ n ih =>
    refine Nat.xor_lt_two_pow (ih fun j hj => h j (by omega)) ?_
    split
    · exact h n (by omega)
    · exact Nat.two_pow_pos _

def meets (n x : Nat) (equations : List Equation) : Bool := equations.all fun e => parity e.mask x n == e.odd

def holds (n x : Nat) : Bool := (f.fibres.getD (f.point x n) none).any (meets n x)

end Fibred

/-- The value at `x` of a sum of characters. -/
def wave (n x : Nat) (ts : List Term) : Int := total (fun t => if parity t.x x n then -t.c else t.c) ts

theorem wave_eq {ts : List Term} : wave n x ts = value ts (fun _ => true) - 2 * value ts (parity · x n) := by
  rw [value_eq, value_eq, ← total_mul, ← total_sub]
  exact total_congr fun t _ => by simp only [Term.at, if_true]; split <;> omega

/-- The indicator of the equations, times 2 to the power of their number, times `c`. -/
def characters (c : Int) : List Equation → List Term
  | [] => [⟨c, 0⟩]
  | e :: rest => let ts := characters c rest; ts ++ ts.map fun t => ⟨if e.odd then -t.c else t.c, t.x ^^^ e.mask⟩

theorem wave_characters {c : Int} {equations : List Equation} :
    wave n x (characters c equations) = if Fibred.meets n x equations then 2 ^ equations.length * c else 0 := by
  induction equations with
  | nil => simp [characters, wave, parity_zero, Fibred.meets]
  | cons e rest ih =>
    have : wave n x (characters c (e :: rest)) = (if parity e.mask x n == e.odd then 2 else 0) * wave n x (characters c rest) := by
      rw [characters, wave, total_append, total_map, ← total_add, wave, ← total_mul]
      refine total_congr fun t _ => ?_
      simp only [parity_xor]
      cases parity t.x x n <;> cases parity e.mask x n <;> cases e.odd <;> simp <;> omega
    rw [this, ih, show Fibred.meets n x (e :: rest) = (parity e.mask x n == e.odd && Fibred.meets n x rest) from rfl]
    cases parity e.mask x n == e.odd <;> cases Fibred.meets n x rest <;> simp [Int.pow_succ', Int.mul_assoc]

/-- The indicator of a fibre, times `2 ^ depth`. -/
def fibreTerms (depth : Nat) : Option (List Equation) → List Term
  | none => []
  | some equations => characters (2 ^ (depth - equations.length)) equations

theorem wave_fibreTerms {depth : Nat} {fibre : Option (List Equation)} (h : (fibre.getD []).length ≤ depth) :
    wave n x (fibreTerms depth fibre) = 2 ^ depth * if fibre.any (Fibred.meets n x) then 1 else 0 := by
  cases fibre with
  | none => simp [fibreTerms, wave]
  | some equations =>
    rw [fibreTerms, wave_characters, ← Int.pow_add, Nat.add_sub_cancel' (by simpa using h), Option.any_some]
    split <;> simp

def flipTerms (j : Nat) (ts : List Term) : List Term := ts.map fun t => if t.x.testBit j then ⟨-t.c, t.x⟩ else t

theorem wave_flipTerms {ts : List Term} (h : j < n) : wave n x (flipTerms j ts) = wave n (x ^^^ 2 ^ j) ts := by
  rw [wave, flipTerms, total_map]
  refine total_congr fun t _ => ?_
  rw [parity_flip]
  cases t.x.testBit j <;> cases e : parity t.x x n <;> simp [h, e]

/-- The left side of the identity over the point `p`, where `terms` has each fibre's characters. -/
def Fibred.identity (f : Fibred) (terms : Array (List Term)) (n depth : Nat) (own d1 : Int) (p : Nat) : List Term :=
  ⟨-(2 ^ depth * d1), 0⟩ :: (scale own (terms.getD p []) ++
    (List.range n).flatMap fun j => flipTerms j (terms.getD (p ^^^ f.columns.getD j 0) []))

theorem Fibred.wave_identity (f : Fibred) {terms : Array (List Term)} {depth : Nat} {own d1 : Int}
    (h : ∀ x, wave n x (terms.getD (f.point x n) []) = 2 ^ depth * if f.holds n x then 1 else 0) :
    wave n x (f.identity terms n depth own d1 (f.point x n)) =
      2 ^ depth * (own * (if f.holds n x then 1 else 0) + count n (fun j => f.holds n (x ^^^ 2 ^ j)) - d1) := by
  have self : wave n x (scale own (terms.getD (f.point x n) [])) = own * wave n x (terms.getD (f.point x n) []) := by
    simp only [wave_eq, value_scale, Int.mul_sub, Int.mul_left_comm]
  have around : wave n x ((List.range n).flatMap fun j => flipTerms j (terms.getD (f.point x n ^^^ f.columns.getD j 0) []))
      = 2 ^ depth * count n (fun j => f.holds n (x ^^^ 2 ^ j)) := by
    rw [wave, total_flatMap, count, ← total_count, ← total_mul]
    refine total_congr fun j m => ?_
    have hj := List.mem_range.1 m
    rw [← h, point_flip, if_pos hj, ← wave_flipTerms hj]; rfl
  rw [Int.mul_sub, Int.mul_add, ← around, Int.mul_left_comm, ← h, ← self, identity]
  simp only [wave, total_cons, total_append, parity_zero, Bool.false_eq_true, if_false]
  omega

/-- In the cube, positive degrees show that neither cell is empty. -/
theorem regular_of_degrees {d1 d2 : Nat} {set : Nat → Bool} (pos : 0 < d1 ∧ 0 < d2)
    (h : ∀ v < (cube n).size, if set v then (cube n).degree (!set ·) v = d2 else (cube n).degree set v = d1) :
    Regular (cube n) d1 d2 set := by
  have zero : 0 < (cube n).size := size_cube ▸ Nat.two_pow_pos n
  have some (p : Nat → Bool) (h : 0 < (cube n).degree p 0) : ∃ v < (cube n).size, p v := by
    have ⟨v, m, e⟩ := List.countP_pos_iff.1 h
    exact ⟨v, List.mem_range.1 m, (Bool.and_eq_true_iff.1 e).2⟩
  have first := h 0 zero
  split at first
  next e => exact ⟨⟨0, zero, e⟩, some _ (by omega), h⟩
  next e => exact ⟨some _ (by omega), ⟨0, zero, by simpa using e⟩, h⟩

def Fibred.check (f : Fibred) (n d1 d2 : Nat) : Check (Proved (Regular (cube n) d1 d2 (f.holds n))) := do
  let ⟨pos⟩ ← need (0 < d1 ∧ 0 < d2) "a degree of the partition is 0"
  let ⟨columns⟩ ← need (∀ j ∈ List.range n, f.columns.getD j 0 < 2 ^ f.bits) "a column has too many bits"
  let depth := f.fibres.foldl (fun depth fibre => max depth (fibre.getD []).length) 0
  let ⟨shallow⟩ ← need (∀ fibre ∈ f.fibres.toList, (fibre.getD []).length ≤ depth) "a fibre has too many equations"
  let terms := f.fibres.map (fibreTerms depth)
  let own : Int := d1 + d2 - n
  let ⟨cancel⟩ ← checkBelow (2 ^ f.bits) fun p _ =>
    need (normalise (f.identity terms n depth own d1 p) = []) s!"the character identity fails over point {p}"
  return ⟨regular_of_degrees pos fun x hx => by
    have indicator (x : Nat) : wave n x (terms.getD (f.point x n) []) = 2 ^ depth * if f.holds n x then 1 else 0 := by
      simp only [terms, holds, Array.getD_eq_getD_getElem?, Array.getElem?_map]
      cases e : f.fibres[f.point x n]? with
      | none => simp [wave]
      | some fibre => exact wave_fibreTerms (shallow fibre (Array.mem_toList_iff.2 (Array.mem_of_getElem? e)))
    have zero : wave n x (f.identity terms n depth own d1 (f.point x n)) = 0 := by
      rw [wave_eq, ← value_normalise, ← value_normalise (ts := identity ..),
        cancel _ (f.point_lt fun j hj => columns j (List.mem_range.2 hj))]
      rfl
    rw [f.wave_identity indicator] at zero
    have zero := (Int.mul_eq_zero.1 zero).resolve_left (Int.pow_ne_zero (by decide))
    have split := countP_not (List.range n) fun j => f.holds n (x ^^^ 2 ^ j)
    simp only [degree_cube (size_cube ▸ hx), count, List.length_range, own] at *
    cases e : f.holds n x <;> simp only [e, if_true, if_false, Bool.false_eq_true] at zero ⊢ <;> omega⟩

theorem Regular.swap {s : Space} {d1 d2 : Nat} {set : Nat → Bool} (h : Regular s d1 d2 set) : Regular s d2 d1 (!set ·) :=
  ⟨h.2.1, by simpa using h.1, fun v hv => by have := h.2.2 v hv; cases e : set v <;> simpa [e] using this⟩

end Referee
