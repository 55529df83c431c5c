import Referee.Rows.Automorphism
import Referee.Space
/-! # The rows of covering codes, dominating sets and partitions -/
namespace Referee

variable {x : Assignment}

/-- The row `own·x(v) + Σ x(u)` over the vertices `u` listed. -/
def vertexRow (v : Nat) (own : Int) (near : List Nat) (bound : Int) (equal : Bool) : Constraint :=
  ⟨normalise (⟨own, v⟩ :: ones near), bound, equal⟩

/-- The model that minimises the size of a set. -/
def smallest (n : Nat) (rows : List Constraint) : Model := { vars := n, constraints := rows, cost := ones (.range n) }

theorem attains_smallest {n : Nat} {rows : List Constraint} (h : ∀ c ∈ rows, c.Holds x) :
    (smallest n rows).Attains (count n x) := ⟨x, h, by simp [smallest, count]⟩

def encodeCover (s : Space) (radius times : Nat) : Check (Encoding (Question.cover s radius times).Attains false) := do
  s.limitRadius radius
  let balls := s.balls radius
  limitTerms balls.entries
  return {
    model := smallest s.size ((List.range s.size).map fun v => vertexRow v 0 (balls.of v) times false)
    images := s.images
    sense := rfl
    complete := fun _ ⟨code, covers, size⟩ => size ▸ attains_smallest (List.forall_mem_map.2 fun v m => by
      have hv := List.mem_range.1 m
      simpa [vertexRow, balls.counts v hv] using covers v hv) }

/-- The neighbours of `v` that come after it, in increasing order. -/
def Lists.later {s : Space} (near : Lists s.size s.adjacent) (v : Nat) : List Nat := ((near.of v).filter (v < ·)).mergeSort

def dominationRows {s : Space} (near : Lists s.size s.adjacent) (k : Nat) (total independent : Bool) : List Constraint :=
  ((List.range s.size).map fun v => vertexRow v (if total then 0 else k) (near.of v) k false) ++
  if independent then (List.range s.size).flatMap fun v => (near.later v).map fun u => ⟨[⟨-1, v⟩, ⟨-1, u⟩], -1, false⟩ else []

theorem holds_dominationRows {s : Space} {near : Lists s.size s.adjacent} {k : Nat} {total independent : Bool}
    (h : Dominates s k total independent x) : ∀ c ∈ dominationRows near k total independent, c.Holds x := by
  refine List.forall_mem_append.2 ⟨List.forall_mem_map.2 fun v m => ?_, ?_⟩
  · have hv := List.mem_range.1 m
    have enough := (h v hv).1
    rw [s.degree_eq near hv] at enough
    cases e : x v <;> cases total <;> simp [vertexRow, e] at enough ⊢ <;> omega
  · cases independent with
    | false => simp
    | true =>
      refine List.forall_mem_flatMap.2 fun v m => List.forall_mem_map.2 fun u later => ?_
      have hv := List.mem_range.1 m
      have alone := (h v hv).2
      rw [s.degree_eq near hv, List.countP_eq_zero] at alone
      have mem := (List.mem_filter.1 (List.mem_mergeSort.1 later)).1
      cases e : x v
      · cases e' : x u <;> simp [e, e']
      · simp [e, alone (by simp [e]) u mem]

def encodeDomination (s : Space) (k : Nat) (total independent : Bool) :
    Check (Encoding (Question.dominate s k total independent).Attains false) := do
  let near := s.neighbours
  limitTerms (s.size + near.entries)
  return {
    model := smallest s.size (dominationRows near k total independent)
    images := s.images
    sense := rfl
    complete := fun _ ⟨_, dominates, size⟩ => size ▸ attains_smallest (holds_dominationRows dominates) }

def encodePartition (s : Space) (d1 d2 : Nat) : Check (Encoding (Question.partition s d1 d2).Attains false) := do
  let near := s.neighbours
  limitTerms (s.size + near.entries)
  let row (v : Nat) := vertexRow v (d1 + d2 - (near.of v).length) (near.of v) d1 true
  return {
    model := { vars := s.size, constraints := (List.range s.size).map row }
    images := s.images
    sense := rfl
    complete := fun _ ⟨⟨set, regular⟩, zero⟩ => ⟨set, List.forall_mem_map.2 fun v m => by
      have hv := List.mem_range.1 m
      have degree := regular.2.2 v hv
      have split := countP_not (near.of v) set
      simp only [s.degree_eq near hv] at degree
      simp only [row, vertexRow, holds_eq, value_normalise, value_cons, value_ones]
      split at degree <;> simp only [*, if_true, if_false, Bool.false_eq_true] <;> omega, zero⟩ }

/-! ## Partitions with a quotient matrix -/

/-- The variable `v·m + i` says that `v` is in cell `i`. -/
def cellVariables (m : Nat) (cell : Nat → Nat) : Assignment := fun y => cell (y / m) == y % m

theorem cellVariables_at {m v i : Nat} {cell : Nat → Nat} (h : i < m) : cellVariables m cell (v * m + i) = (cell v == i) := by
  rw [cellVariables, Nat.mul_add_mod_self_right, Nat.mod_eq_of_lt h, Nat.mul_comm, Nat.mul_add_div (by omega),
    Nat.div_eq_of_lt h, Nat.add_zero]

/-- The sum over the cells `i` of `c i` times the variable that puts `v` in cell `i`. -/
def byCell (m v : Nat) (c : Nat → Int) : List Term := (List.range m).map fun i => ⟨c i, v * m + i⟩

theorem value_byCell {m v : Nat} {c : Nat → Int} {cell : Nat → Nat} (h : cell v < m) :
    value (byCell m v c) (cellVariables m cell) = c (cell v) := by
  rw [value_eq, byCell, total_map]
  refine (total_congr fun i mem => ?_).trans ((total_single m (cell v) c).trans (if_pos h))
  simp only [Term.at, cellVariables_at (List.mem_range.1 mem), beq_iff_eq, eq_comm (a := i)]

/-- The number of the vertices listed that are in cell `j`. -/
def inCell (m j : Nat) (vertices : List Nat) : List Term := ones (vertices.map (· * m + j))

theorem value_inCell {m j : Nat} {vertices : List Nat} {cell : Nat → Nat} (h : j < m) :
    value (inCell m j vertices) (cellVariables m cell) = vertices.countP (cell · == j) := by
  simp only [inCell, value_ones, List.countP_map, Function.comp_def, cellVariables_at h]

def encodeEquitable (s : Space) (matrix : List (List Nat)) : Check (Encoding (Question.equitable s matrix).Attains false) := do
  let near := s.neighbours
  let m := matrix.length
  limitTerms (m * (near.entries + 2 * s.size) + s.size * matrix.flatten.countP (· != 0))
  let column (j i : Nat) : Int := -((matrix[i]?.getD [])[j]?.getD 0 : Nat)
  let rowsOf (v : Nat) : List Constraint := ⟨byCell m v fun _ => 1, 1, true⟩ ::
    (List.range m).map fun j => ⟨normalise (inCell m j (near.of v) ++ byCell m v (column j)), 0, true⟩
  let nonempty (i : Nat) : Constraint := ⟨inCell m i (.range s.size), 1, false⟩
  return {
    model := { vars := s.size * m, constraints := (List.range s.size).flatMap rowsOf ++ (List.range m).map nonempty }
    images := s.cellImages m
    sense := rfl
    complete := fun _ ⟨⟨cell, inhabited, degrees⟩, zero⟩ => by
      refine ⟨cellVariables m cell, List.forall_mem_append.2 ⟨List.forall_mem_flatMap.2 fun v mem => ?_,
        List.forall_mem_map.2 fun i mem => ?_⟩, zero⟩
      · have hv := List.mem_range.1 mem
        have known : cell v < m := (List.getElem?_eq_some_iff.1 (degrees v hv)).1
        refine List.forall_mem_cons.2 ⟨holds_eq.2 (value_byCell known), List.forall_mem_map.2 fun j mem => ?_⟩
        have hj : j < matrix.length := List.mem_range.1 mem
        rw [holds_eq, value_normalise, value_append, value_inCell hj, value_byCell known, ← s.degree_eq near hv]
        simp [column, degrees v hv, hj, Int.add_right_neg]
      · have hi := List.mem_range.1 mem
        have ⟨v, hv, e⟩ := inhabited i hi
        have : 0 < (List.range s.size).countP (cell · == i) := List.countP_pos_iff.2 ⟨v, List.mem_range.2 hv, by simp [e]⟩
        simp only [nonempty, holds_ge, value_inCell hi]; omega }

end Referee
