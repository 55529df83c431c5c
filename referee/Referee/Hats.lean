import Referee.Hamming
/-!
# Lemma 11: with two colours, the sets of placements that strategies lose are the k-dominating sets

Player `i` wears bit `n - 1 - i` of the placement.
-/
namespace Referee

variable {n k u v i : Nat}

def hatsOf (n v : Nat) : List Nat := word (.replicate n 2) v

def flipHat (n i v : Nat) : Nat := v ^^^ 2 ^ (n - 1 - i)

theorem hatsOf_get (hv : v < 2 ^ n) : (hatsOf n v)[i]? = if i < n then some (v.testBit (n - 1 - i)).toNat else none := by
  induction n generalizing v i with
  | zero => rfl
  | succ n ih =>
    rw [hatsOf, List.replicate_succ, word, prod_twos]
    cases i with
    | zero =>
      have top : v / 2 ^ n < 2 := Nat.div_lt_of_lt_mul hv
      simp [Nat.toNat_testBit, Nat.mod_eq_of_lt top]
    | succ i =>
      rw [List.getElem?_cons_succ, ← hatsOf, ih (Nat.mod_lt _ (Nat.two_pow_pos n))]
      by_cases h : i < n
      · simp [h, show n - 1 - i < n by omega, show n - (i + 1) = n - 1 - i by omega]
      · simp [h]

theorem flipHat_lt (hv : v < 2 ^ n) (hi : i < n) : flipHat n i v < 2 ^ n :=
  Nat.xor_lt_two_pow hv (Nat.pow_lt_pow_right (by decide) (by omega))

theorem flipHat_twice : flipHat n i (flipHat n i v) = v := by simp [flipHat, Nat.xor_assoc]

theorem view_flipHat (hv : v < 2 ^ n) (hi : i < n) : (hatsOf n (flipHat n i v)).eraseIdx i = (hatsOf n v).eraseIdx i := by
  have same (j : Nat) (ne : j ≠ i) : (hatsOf n (flipHat n i v))[j]? = (hatsOf n v)[j]? := by
    rw [hatsOf_get (flipHat_lt hv hi), hatsOf_get hv]
    split
    · simp [flipHat, show n - 1 - i ≠ n - 1 - j by omega]
    · rfl
  refine List.ext_getElem? fun j => ?_
  rw [List.getElem?_eraseIdx, List.getElem?_eraseIdx]
  split <;> exact same _ (by omega)

theorem hat_flipHat (hv : v < 2 ^ n) (hi : i < n) : (hatsOf n (flipHat n i v))[i]? ≠ (hatsOf n v)[i]? := by
  rw [hatsOf_get (flipHat_lt hv hi), hatsOf_get hv]
  cases e : v.testBit (n - 1 - i) <;> simp [flipHat, hi, e]

theorem hat_exists (hv : v < 2 ^ n) (hi : i < n) : (hatsOf n v)[i]? ≠ none := by simp [hatsOf_get hv, hi]

theorem eq_of_view_and_hat (hu : u < 2 ^ n) (hv : v < 2 ^ n) (view : (hatsOf n u).eraseIdx i = (hatsOf n v).eraseIdx i)
    (hat : (hatsOf n u)[i]? = (hatsOf n v)[i]?) : u = v := by
  have words : hatsOf n u = hatsOf n v := List.ext_getElem? fun j => by
    rcases Nat.lt_trichotomy j i with h | rfl | h
    · simpa [List.getElem?_eraseIdx, h] using congrArg (·[j]?) view
    · exact hat
    · simpa [List.getElem?_eraseIdx, show ¬ j - 1 < i by omega, show j - 1 + 1 = j by omega] using congrArg (·[j - 1]?) view
  rw [← prod_twos] at hu hv
  exact (distance_eq_zero hu hv).1 ((congrArg (distance · _) words).trans ((distance_eq_zero hv hv).2 rfl))

/-- A player sees the same in just two placements. -/
theorem eq_of_view (hu : u < 2 ^ n) (hv : v < 2 ^ n) (hi : i < n) (view : (hatsOf n u).eraseIdx i = (hatsOf n v).eraseIdx i) :
    u = v ∨ u = flipHat n i v := by
  have flipped := flipHat_lt hv hi
  by_cases e : u.testBit (n - 1 - i) = v.testBit (n - 1 - i)
  · exact .inl (eq_of_view_and_hat hu hv view (by rw [hatsOf_get hu, hatsOf_get hv, e]))
  · refine .inr (eq_of_view_and_hat hu flipped (view.trans (view_flipHat hv hi).symm) ?_)
    rw [hatsOf_get hu, hatsOf_get flipped, Bool.eq_not_of_ne e]; simp [flipHat]

theorem degree_by_player (hv : v < 2 ^ n) (set : Nat → Bool) : (cube n).degree set v = count n fun i => set (flipHat n i v) := by
  rw [degree_cube hv, count, ← List.countP_reverse, List.range_eq_range', List.reverse_range', List.countP_map, Nat.zero_add]; rfl

theorem wins_iff {q : Nat} {guess : Strategy} : wins n q k guess v ↔
    let hats := word (.replicate n q) v
    k ≤ count n (fun i => guess i (hats.eraseIdx i) == hats[i]?) ∧
    ∀ i < n, guess i (hats.eraseIdx i) = hats[i]? ∨ guess i (hats.eraseIdx i) = none := by
  simp only [wins, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, List.mem_range, Bool.or_eq_true, beq_iff_eq]

/-- A player who is right is wrong once that player's hat is flipped. -/
theorem lost_dominates (guess : Strategy) : Dominates (cube n) k false false (!wins n 2 k guess ·) := by
  refine fun v hv => ⟨fun won => ?_, by simp⟩
  rw [size_cube] at hv
  rw [degree_by_player hv]
  refine Nat.le_trans (wins_iff.1 (by simpa using won)).1 (List.countP_mono_left fun i m right => ?_)
  have hi := List.mem_range.1 m
  have right : guess i ((hatsOf n v).eraseIdx i) = (hatsOf n v)[i]? := eq_of_beq right
  rw [Bool.not_eq_true', Bool.eq_false_iff]
  intro won
  have harmless := (wins_iff.1 won).2 i hi
  rw [← hatsOf, view_flipHat hv hi, right] at harmless
  exact harmless.elim (hat_flipHat hv hi ·.symm) (hat_exists hv hi)

/-- A player for whom just one of the two possible placements is in the set bets on the other. -/
def betAgainst (n : Nat) (lost : Nat → Bool) : Strategy := fun i seen =>
  ((List.range (2 ^ n)).find? fun u => (hatsOf n u).eraseIdx i = seen ∧ !lost u ∧ lost (flipHat n i u)).bind fun u => (hatsOf n u)[i]?

theorem betAgainst_cases {lost : Nat → Bool} (hv : v < 2 ^ n) (hi : i < n) :
    let says := betAgainst n lost i ((hatsOf n v).eraseIdx i)
    says = none ∧ ¬ (!lost v ∧ lost (flipHat n i v)) ∨ says = (hatsOf n v)[i]? ∧ !lost v ∨ says = (hatsOf n (flipHat n i v))[i]? ∧ lost v := by
  simp only [betAgainst]
  cases found : List.find? _ _ with
  | none => exact .inl ⟨rfl, fun h => List.find?_eq_none.1 found v (List.mem_range.2 hv) (decide_eq_true ⟨rfl, h⟩)⟩
  | some u =>
    have ⟨view, outside, inside⟩ := of_decide_eq_true (List.find?_some found :)
    rcases eq_of_view (List.mem_range.1 (List.mem_of_find?_eq_some found)) hv hi view with rfl | rfl
    · exact .inr (.inl ⟨rfl, outside⟩)
    · exact .inr (.inr ⟨rfl, flipHat_twice (v := v) ▸ inside⟩)

theorem wins_betAgainst {lost : Nat → Bool} (positive : 0 < k) (dominates : Dominates (cube n) k false false lost) (hv : v < 2 ^ n) :
    wins n 2 k (betAgainst n lost) v = !lost v := by
  rw [Bool.eq_iff_iff, wins_iff, ← hatsOf]
  constructor
  · intro ⟨enough, _⟩
    have ⟨i, m, right⟩ := List.countP_pos_iff.1 (Nat.lt_of_lt_of_le positive enough)
    have hi := List.mem_range.1 m
    have right := (eq_of_beq right).symm
    rcases betAgainst_cases (lost := lost) hv hi with h | h | h
    · exact (hat_exists hv hi (right.trans h.1)).elim
    · exact h.2
    · exact (hat_flipHat hv hi (right.trans h.1).symm).elim
  · intro outside
    have enough := (dominates v (size_cube ▸ hv)).1 (by simpa using outside)
    have notLost : ¬ lost v := by simpa using outside
    rw [degree_by_player hv] at enough
    refine ⟨Nat.le_trans enough (List.countP_mono_left fun i m inside => ?_), fun i hi => ?_⟩
    · rcases betAgainst_cases (lost := lost) hv (List.mem_range.1 m) with h | h | h
      · exact (h.2 ⟨outside, inside⟩).elim
      · exact beq_iff_eq.2 h.1
      · exact (notLost h.2).elim
    · rcases betAgainst_cases (lost := lost) hv hi with h | h | h
      · exact .inr h.1
      · exact .inl h.1
      · exact (notLost h.2).elim

theorem attains_of_dominates {lost : Nat → Bool} (positive : 0 < k) (dominates : Dominates (cube n) k false false lost) :
    (Question.hats n 2 k).Attains ((cube n).size - count (cube n).size lost) := by
  refine ⟨betAgainst n lost, ?_⟩
  have same : count (2 ^ n) (wins n 2 k (betAgainst n lost)) = count (2 ^ n) (!lost ·) :=
    List.countP_congr fun v m => by rw [wins_betAgainst positive dominates (List.mem_range.1 m)]
  have split := countP_not (.range (2 ^ n)) lost
  rw [same, size_cube]
  simp only [count, List.length_range] at *; omega

end Referee
