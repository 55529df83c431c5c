import Referee.Cases.Box
/-! # The leaf `sum`: a combination of rows that nothing in the box can meet -/
namespace Referee

variable {p : System} {F : Frame p} {b : Box} {y : Counts}

/-- The greatest value in the box of the sum over some cells of `(coefficient - price) * count`. -/
@[inline] def Box.priced (b : Box) (coefficients : Array Int) (price : Int) (cells : List Nat) : Int :=
  total (fun c => let net := coefficients.getD c 0 - price; net * if net < 0 then b.least c else b.most c) cells

theorem Box.Has.le_priced {size : Nat} (has : b.Has size y) (coefficients : Array Int) (price : Int) {cells : List Nat}
    (within : ∀ c ∈ cells, c < size) :
    total (fun c => coefficients.getD c 0 * y c) cells ≤ price * total y cells + b.priced coefficients price cells := by
  rw [priced, ← total_mul, ← total_add]
  refine total_le fun c m => Int.le_add_of_sub_left_le ?_
  rw [← Int.sub_mul]
  simp only
  split
  next negative => exact Int.mul_le_mul_of_nonpos_left (Int.le_of_lt negative) (has c (within c m)).1
  next other => exact Int.mul_le_mul_of_nonneg_left (has c (within c m)).2 (Int.not_lt.1 other)

/--
The greatest value of a family's part of a sum. If the family is counted, each price for its ones
gives a bound, and by duality the best of its own coefficients gives the exact one.
-/
def Frame.most (F : Frame p) (b : Box) (coefficients : Array Int) (t : Nat) : Int :=
  let family := F.level.family t
  match family with
  | first :: others =>
    if counted : t < F.counts.size then
      let count := F.counts[t]
      let price := coefficients.getD first 0
      if others.all (coefficients.getD · 0 = price) then price * count else
      others.foldl (init := price * count + b.priced coefficients price family) fun best c =>
        let price := coefficients.getD c 0
        min best (price * count + b.priced coefficients price family)
    else b.priced coefficients 0 family
  | [] => 0

theorem Frame.Admits.le_most (h : F.Admits y) (has : b.Has F.size y) (coefficients : Array Int) (t : Nat) :
    total (fun c => coefficients.getD c 0 * y c) (F.level.family t) ≤ F.most b coefficients t := by
  have priced (price : Int) := has.le_priced coefficients price (cells := F.level.family t) fun _ => Level.lt_of_mem_family
  simp only [Frame.most]
  split
  next first others e =>
    split
    next counted =>
      rw [← h.total_family counted]
      split
      next same =>
        rw [← total_mul, e]
        exact total_le (List.forall_mem_cons.2 ⟨Int.le_refl _, fun c m => by
          rw [of_decide_eq_true (List.all_eq_true.1 same c m)]; exact Int.le_refl _⟩)
      next => exact List.foldlRecOn (motive := (_ ≤ ·)) _ _ (priced _) fun _ le _ _ => Int.le_min.2 ⟨le, priced _⟩
    next => simpa using priced 0
  next e => simp [e]

/-- Adds the rows that the pairs of a gap and a multiplier name, and compares the result with the box. -/
def Frame.sum (F : Frame p) (b : Box) (numbers : List Int) (next : Nat) (coefficients : Array Int) (bound : Int) (weight : Nat)
    (size : coefficients.size = F.size)
    (valid : ∀ y, F.level.cells.Solves y → bound ≤ total (fun c => coefficients.getD c 0 * y c) (.range F.size)) :
    Check (Proved (F.Excludes b)) :=
  match numbers with
  | [_] => throw (.wrong "a sum takes pairs of a gap and a multiplier")
  | [] => do
    rule (weight ≤ maxWeight) "a leaf's rows are heavier than the limit of 2^61"
    let ⟨short⟩ ← need (total (F.most b coefficients) F.level.parents < bound) "a leaf's sum can be met"
    return ⟨fun y admits has => by
      have most := total_le (l := F.level.parents) fun t _ => admits.le_most has coefficients t
      rw [Level.total_families] at most
      exact Int.not_le.2 short (Int.le_trans (valid y admits.1) most)⟩
  | gap :: k :: numbers =>
    let index := next + gap.toNat
    if h : 0 ≤ gap ∧ index < F.level.rows.size then
      let row := F.level.rows[index]'h.2
      if sign : 0 ≤ k ∨ row.equal then
        F.sum b numbers (index + 1) (addInto coefficients k row.terms) (bound + k * row.bound) (weight + k.natAbs * row.weight)
          (by simpa using size) fun y solves => by
            have added : total (fun c => (addInto coefficients k row.terms).getD c 0 * y c) (.range F.size) =
                total (fun c => coefficients.getD c 0 * y c) (.range F.size) + k * weighted row.terms y := by
              rw [← total_coefficients row.within, ← total_mul, ← total_add]
              exact total_congr fun c m => by rw [getD_addInto (size ▸ List.mem_range.1 m), Int.add_mul, Int.mul_assoc]
            rw [added]
            refine Int.add_le_add (valid y solves) ?_
            rcases sign with h | h
            · exact Int.mul_le_mul_of_nonneg_left (row.holds y solves).1 h
            · rw [(row.holds y solves).2 h]; exact Int.le_refl _
      else throw (.wrong "an inequality has a negative multiplier")
    else throw (.wrong "a sum goes past the level's last row")

/-- Whether the leaf is a positive multiple of one row, which the box cannot meet. -/
def Frame.loneLeaf (F : Frame p) (b : Box) : List Int → Option (Proved (F.Excludes b))
  | [gap, k] => do
    let row ← F.level.loneRows[gap.toNat]?
    guard (0 ≤ gap && 0 < k && k.natAbs * row.weight ≤ maxWeight)
    if short : total (F.most b row.coefficients) row.touched < row.bound then
      some ⟨fun y admits has =>
        Int.not_le.2 short (Int.le_trans (row.holds y admits.1) (total_le fun t _ => admits.le_most has row.coefficients t))⟩
    else none
  | _ => none

def Frame.sumLeaf (F : Frame p) (b : Box) (numbers : List Int) : Check (Proved (F.Excludes b)) :=
  if let some excluded := F.loneLeaf b numbers then return excluded else
  if h : numbers.isEmpty ∧ b.isEmpty F.level.cells then return ⟨fun _ _ => Box.not_has h.2⟩ else
  F.sum b numbers 0 (.replicate F.size 0) 0 0 (by simp) fun y _ =>
    Int.le_of_eq ((total_congr fun c m => by simp [List.mem_range.1 m]).trans total_zero).symm

end Referee
