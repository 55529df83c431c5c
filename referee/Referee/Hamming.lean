import Referee.Spec
import Referee.Basic
/-! # Balls in a Hamming space, and neighbours in the cube -/
namespace Referee

theorem distance_cons {a b : Nat} {as bs : List Nat} :
    distance (a :: as) (b :: bs) = distance as bs + if a = b then 0 else 1 := by
  by_cases e : a = b <;> simp [distance, e]

theorem prod_pos_of_lt {q v : Nat} {qs : List Nat} (h : v < (q :: qs).prod) : 0 < qs.prod :=
  Nat.pos_of_ne_zero fun e => by simp [e] at h

theorem distance_eq_zero {qs : List Nat} {u v : Nat} (hu : u < qs.prod) (hv : v < qs.prod) :
    distance (word qs u) (word qs v) = 0 ↔ u = v := by
  induction qs generalizing u v with
  | nil => simp [word, distance] at *; omega
  | cons q qs ih =>
    have pos := prod_pos_of_lt hu
    rw [word, word, distance_cons, Nat.add_eq_zero_iff, ih (Nat.mod_lt _ pos) (Nat.mod_lt _ pos)]
    refine ⟨fun ⟨low, high⟩ => ?_, by rintro rfl; simp⟩
    have high : u / qs.prod = v / qs.prod := by simpa using high
    rw [← Nat.div_add_mod u qs.prod, low, high, Nat.div_add_mod]

theorem range_mul (q s : Nat) :
    List.range (q * s) = (List.range q).flatMap fun d => (List.range s).map (d * s + ·) := by
  induction q with
  | zero => simp
  | succ q ih => rw [Nat.succ_mul, List.range_add, ih, List.range_succ]; simp

theorem filter_range_eq {n v : Nat} {p : Nat → Bool} (hv : v < n) (h : ∀ u < n, p u ↔ v = u) :
    (List.range n).filter p = [v] := by
  refine List.perm_singleton.1 ((List.perm_ext_iff_of_nodup (List.nodup_range.filter _) (by simp)).2 fun u => ?_)
  simp only [List.mem_filter, List.mem_range, List.mem_singleton]
  exact ⟨fun ⟨a, b⟩ => ((h u a).1 b).symm, fun e => e ▸ ⟨hv, (h v hv).2 rfl⟩⟩

/-- The words within distance `r` of `v`, in increasing order. What runs is `foldBall`, which lists nothing. -/
def ball : (alphabets : List Nat) → (r v : Nat) → List Nat
  | [], _, v | _, 0, v => [v]
  | q :: qs, r + 1, v =>
    let size := qs.prod
    (List.range q).flatMap fun d => (ball qs (if v / size = d then r + 1 else r) (v % size)).map (d * size + ·)

theorem ball_eq {qs : List Nat} {r v : Nat} (hv : v < qs.prod) :
    ball qs r v = (List.range qs.prod).filter fun u => distance (word qs v) (word qs u) ≤ r := by
  induction qs generalizing r v with
  | nil => simp at hv; subst hv; simp [ball, word, distance]
  | cons q qs ih =>
    cases r with
    | zero => exact (filter_range_eq hv fun u hu => by simp [distance_eq_zero hv hu]).symm
    | succ r =>
      have pos := prod_pos_of_lt hv
      simp only [ball, List.prod_cons, range_mul, List.filter_flatMap, List.filter_map, ih (Nat.mod_lt _ pos)]
      congr; funext d; congr 1
      refine List.filter_congr fun u m => ?_
      have hu := List.mem_range.1 m
      have high : (d * qs.prod + u) / qs.prod = d := by
        rw [Nat.mul_comm, Nat.mul_add_div pos, Nat.div_eq_of_lt hu, Nat.add_zero]
      have low : (d * qs.prod + u) % qs.prod = u := by rw [Nat.mul_add_mod_self_right, Nat.mod_eq_of_lt hu]
      simp only [Function.comp, word, distance_cons, high, low]
      split <;> simp

/-- For each place, its letters and what one step of its digit adds to a word's number. -/
def places : (alphabets : List Nat) → List (List Nat × Nat)
  | [] => []
  | q :: qs => (List.range q, qs.prod) :: places qs

/-- Visits `base + u` for each word `u` of a ball. -/
@[specialize] def foldBall {σ : Type} (visit : σ → Nat → σ) : List (List Nat × Nat) → (r v base : Nat) → σ → σ
  | [], _, v, base, state | _, 0, v, base, state => visit state (base + v)
  | (letters, unit) :: rest, r + 1, v, base, state =>
    let own := v / unit
    let low := v % unit
    letters.foldl (fun state d => foldBall visit rest (if own = d then r + 1 else r) low (base + d * unit) state) state

theorem foldBall_eq {σ : Type} {visit : σ → Nat → σ} {qs : List Nat} {r v base : Nat} {state : σ} :
    foldBall visit (places qs) r v base state = (ball qs r v).foldl (fun state u => visit state (base + u)) state := by
  induction qs generalizing r v base state with
  | nil => simp [places, foldBall, ball]
  | cons q qs ih =>
    cases r <;> simp [places, foldBall, ball, ih, List.foldl_flatMap, List.foldl_map, Nat.add_assoc]

/-- A ball, in decreasing order. -/
def listBall (places : List (List Nat × Nat)) (r v : Nat) : List Nat := foldBall (fun later u => u :: later) places r v 0 []

theorem listBall_spec {qs : List Nat} {r v : Nat} (hv : v < qs.prod) :
    (listBall (places qs) r v).Nodup ∧ ∀ u, u ∈ listBall (places qs) r v ↔ u < qs.prod ∧ distance (word qs v) (word qs u) ≤ r := by
  have perm : (listBall (places qs) r v).Perm (ball qs r v) := by simp [listBall, foldBall_eq]
  rw [ball_eq hv] at perm
  exact ⟨perm.nodup_iff.2 (List.nodup_range.filter _), fun u => by simp [perm.mem_iff]⟩

/-- To count in 0, ..., n - 1, it is enough to list the candidates once each. -/
theorem count_eq_of_list {n : Nat} {p : Nat → Bool} {l : List Nat} (nodup : l.Nodup)
    (mem : ∀ u, u ∈ l ↔ u < n ∧ p u) (set : Nat → Bool) : count n (fun u => p u && set u) = l.countP set := by
  have : l.Perm ((List.range n).filter p) :=
    (List.perm_ext_iff_of_nodup nodup (List.nodup_range.filter _)).2 (by simpa using mem)
  rw [this.countP_eq, List.countP_filter, count]
  simp only [Bool.and_comm]

theorem countP_not (l : List Nat) (set : Nat → Bool) : l.countP set + l.countP (!set ·) = l.length := by
  simpa using (List.length_eq_countP_add_countP set (l := l)).symm

/-! ## The cube -/

@[simp] theorem prod_twos {n : Nat} : (List.replicate n 2).prod = 2 ^ n := by
  induction n <;> simp [List.replicate_succ, Nat.pow_succ', *]

@[simp] theorem size_cube {n : Nat} : (cube n).size = 2 ^ n := prod_twos

theorem distance_cube {n u v : Nat} (hu : u < 2 ^ n) (hv : v < 2 ^ n) :
    distance (word (.replicate n 2) u) (word (.replicate n 2) v) = count n (u ^^^ v).testBit := by
  induction n generalizing u v with
  | zero => rfl
  | succ n ih =>
    have pos := Nat.two_pow_pos n
    have top (w : Nat) (h : w < 2 ^ (n + 1)) : w / 2 ^ n < 2 := Nat.div_lt_of_lt_mul h
    simp only [List.replicate_succ, word, distance_cons, prod_twos, ih (Nat.mod_lt _ pos) (Nat.mod_lt _ pos), count,
      List.range_succ, List.countP_append]
    congr 1
    · exact List.countP_congr fun i m => by simp [List.mem_range.1 m]
    · have hu := top u hu
      have hv := top v hv
      rw [List.countP_singleton, Nat.testBit_xor, Nat.testBit_eq_decide_div_mod_eq, Nat.testBit_eq_decide_div_mod_eq]
      generalize u / 2 ^ n = a at *
      generalize v / 2 ^ n = b at *
      rcases (by omega : a = 0 ∨ a = 1) with rfl | rfl <;> rcases (by omega : b = 0 ∨ b = 1) with rfl | rfl <;> rfl

theorem one_bit {n w : Nat} (h : w < 2 ^ n) : count n w.testBit = 1 ↔ ∃ j < n, 2 ^ j = w := by
  rw [count, List.countP_eq_length_filter]
  constructor
  · intro one
    have ⟨j, e⟩ := List.length_eq_one_iff.1 one
    have mem (i : Nat) : i < n ∧ w.testBit i ↔ i = j := by simpa using congrArg (i ∈ ·) e
    refine ⟨j, ((mem j).2 rfl).1, Nat.eq_of_testBit_eq fun i => ?_⟩
    rw [Nat.testBit_two_pow, Bool.eq_iff_iff, decide_eq_true_eq, eq_comm, ← mem]
    refine ⟨And.right, fun bit => ⟨?_, bit⟩⟩
    exact (Nat.pow_lt_pow_iff_right (by decide)).1 (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit bit) h)
  · rintro ⟨j, hj, rfl⟩
    rw [filter_range_eq hj fun i _ => by simp [Nat.testBit_two_pow]]; rfl

theorem xor_cancel (v w : Nat) : v ^^^ (v ^^^ w) = w := by rw [← Nat.xor_assoc, Nat.xor_self, Nat.zero_xor]

/-- The neighbours of a vertex of the cube are what flipping each bit gives. -/
theorem degree_cube {n v : Nat} (hv : v < 2 ^ n) (set : Nat → Bool) :
    (cube n).degree set v = count n fun j => set (v ^^^ 2 ^ j) := by
  rw [Space.degree, count_eq_of_list (l := (List.range n).map (v ^^^ 2 ^ ·)), List.countP_map]
  · rfl
  · refine List.pairwise_map.2 (List.nodup_range.imp fun ne e => ne ?_)
    have := congrArg (v ^^^ ·) e
    simp only [xor_cancel] at this
    exact (Nat.pow_right_inj (by decide)).1 this
  · intro u
    simp only [List.mem_map, List.mem_range, size_cube]
    simp only [cube, Space.adjacent, beq_iff_eq]
    constructor
    · rintro ⟨j, hj, rfl⟩
      have bit : 2 ^ j < 2 ^ n := Nat.pow_lt_pow_right (by decide) hj
      have hu := Nat.xor_lt_two_pow hv bit
      exact ⟨hu, by rw [distance_cube hv hu, xor_cancel, one_bit bit]; exact ⟨j, hj, rfl⟩⟩
    · intro ⟨hu, one⟩
      rw [distance_cube hv hu, one_bit (Nat.xor_lt_two_pow hv hu)] at one
      have ⟨j, hj, e⟩ := one
      exact ⟨j, hj, by rw [e, xor_cancel]⟩

end Referee
