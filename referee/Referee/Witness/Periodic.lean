import Referee.Rows.Selection
/-!
# A periodic pairing of the whole lattice

A cell's class is its image in a finite abelian group, and each link pairs the cells of one class
with the cells one step on. Finitely many checks on the classes then settle all cells.
-/
namespace Referee

/-- For each coordinate of the group, its modulus and the linear form that gives it. -/
abbrev ClassMap := List (Nat × List Int)

def dot (form c : List Int) : Int := (form.zipWith (· * ·) c).sum

def ClassMap.classOf (map : ClassMap) (c : Cell) : Cell := map.map fun (side, form) => dot form c % side

/-- The class that `t` steps along `d` reach from the class `k`. -/
def ClassMap.shift (map : ClassMap) (k d : Cell) (t : Int) : Cell :=
  map.zipWith (fun (side, form) x => (x + t * dot form d) % side) k

variable {c d : Cell} {t : Int} {map : ClassMap}

theorem dot_move {form : List Int} (h : c.length = d.length) : dot form (move c d t) = dot form c + t * dot form d := by
  induction form generalizing c d with
  | nil => simp [dot]
  | cons a form ih =>
    match c, d, h with
    | [], [], _ => simp [dot, move]
    | x :: c, y :: d, h =>
      have := ih (c := c) (d := d) (by simpa using h)
      simp only [dot, move, List.zipWith_cons_cons, List.sum_cons] at *
      rw [this, Int.mul_add, Int.mul_add, Int.mul_left_comm a]; omega

theorem classOf_move (h : c.length = d.length) : map.classOf (move c d t) = map.shift (map.classOf c) d t := by
  simp [ClassMap.classOf, ClassMap.shift, List.zipWith_map_right, dot_move h]

theorem classOf_mem (h : ∀ row ∈ map, 0 < row.1) : map.classOf c ∈ box (map.map (·.1)) := by
  induction map with
  | nil => exact .head _
  | cons row map ih =>
    have ⟨pos, rest⟩ := List.forall_mem_cons.1 h
    have low := Int.emod_nonneg (dot row.2 c) (b := row.1) (by omega)
    have high := Int.emod_lt_of_pos (dot row.2 c) (b := row.1) (by omega)
    refine List.mem_flatMap.2 ⟨(dot row.2 c % row.1).toNat, List.mem_range.2 (by simp only; omega), List.mem_map.2 ⟨_, ih rest, ?_⟩⟩
    rw [Int.toNat_of_nonneg low]; rfl

theorem move_injective {c' : Cell} (h : c.length = d.length) (h' : c'.length = d.length) (e : move c d t = move c' d t) : c = c' :=
  List.ext_getElem (by omega) fun i _ _ => by
    have := List.getElem_of_eq e (i := i) (by simp [move]; omega)
    simpa [move] using this

theorem move_move {s : Int} : move (move c d s) (d.map (t * ·)) 1 = move c d (s + t) :=
  List.ext_getElem (by simp [move]) fun i _ _ => by simp [move, Int.add_mul, Int.add_assoc]

/-- Where the ends of all pairs are distinct, an end gives its pair and which end it is. -/
theorem ends_unique {α β : Type} {pair : α → β × β} {l : List α} (h : (ends (l.map pair)).Nodup) {a b : α} (ha : a ∈ l) (hb : b ∈ l) :
    (pair a).1 ≠ (pair b).2 ∧ ((pair a).1 = (pair b).1 ∨ (pair a).2 = (pair b).2 → a = b) := by
  induction l with
  | nil => cases ha
  | cons head l ih =>
    simp only [List.map_cons, ends_cons, List.nodup_cons, List.mem_cons, not_or] at h
    have later {a : α} (m : a ∈ l) := mem_ends (List.mem_map_of_mem (f := pair) m)
    have ⟨⟨differ, first⟩, second, rest⟩ := h
    rcases List.mem_cons.1 ha with ea | ma <;> rcases List.mem_cons.1 hb with eb | mb
    · subst ea eb; exact ⟨differ, fun _ => rfl⟩
    · subst ea
      exact ⟨fun e => first (e ▸ (later mb).2), fun e => (e.elim (first <| · ▸ (later mb).1) (second <| · ▸ (later mb).2)).elim⟩
    · subst eb
      exact ⟨fun e => second (e ▸ (later ma).1), fun e => (e.elim (first <| · ▸ (later ma).1) (second <| · ▸ (later ma).2)).elim⟩
    · exact ih rest ma mb

/-- The `t` for which `step = t·d`, if there is one. -/
def multiple (step d : Cell) : Int := ((step.zip d).find? (·.2 != 0)).elim 0 fun (s, x) => s / x

def checkPeriodic (m : Nat) (directions : List Cell) (map : ClassMap) (links : List (Cell × Cell)) :
    Check (Proved (∃ paired, LatticePairing m directions paired)) := do
  let ⟨pos⟩ ← need (∀ row ∈ map, 0 < row.1) "a side of the torus is not positive"
  limitWork ((map.map (·.1)).prod * (links.length + 1) * m)
  let pair (link : Cell × Cell) := (link.1, map.shift link.1 link.2 1)
  let ⟨apart⟩ ← allDifferent (ends (links.map pair)) "a class is at the end of two links"
  let along (d : Cell) := links.filter fun link => link.2 = d.map (multiple link.2 d * ·)
  let ⟨blocks⟩ ← checkAll (p := fun d => ∀ k ∈ box (map.map (·.1)), ∃ link ∈ along d, ∃ i ∈ List.range m,
      0 ≤ i + multiple link.2 d ∧ i + multiple link.2 d < m ∧ map.shift k d i = link.1)
    (fun d => need _ s!"a run along {d} holds no pair") directions
  return ⟨fun a b => ∃ link ∈ links, a.length = link.2.length ∧ map.classOf a = link.1 ∧ b = move a link.2 1, by
    rintro a _ a' _ ⟨link, mem, length, start, rfl⟩ ⟨link', mem', length', start', rfl⟩
    have ⟨differ, same⟩ := ends_unique apart mem mem'
    have stop : map.classOf (move a link.2 1) = (pair link).2 := by rw [classOf_move length, start]
    have stop' : map.classOf (move a' link'.2 1) = (pair link').2 := by rw [classOf_move length', start']
    refine ⟨fun e => differ (by rw [← stop', ← e, start]), fun e => ?_, fun e => ?_⟩
    · rw [same (.inl (show link.1 = link'.1 by rw [← start, e, start'])), e]
    · obtain rfl := same (.inr (by rw [← stop, e, stop']))
      exact move_injective length length' e,
  fun d hd c length => by
    have ⟨link, mem, i, hi, low, high, start⟩ := blocks d hd _ (classOf_mem (c := c) pos)
    have ⟨mem, parallel⟩ := List.mem_filter.1 mem
    have parallel := of_decide_eq_true parallel
    generalize multiple link.2 d = t at *
    refine ⟨move c d i, List.mem_map.2 ⟨i, hi, rfl⟩, move c d (i + t),
      List.mem_map.2 ⟨(i + t).toNat, List.mem_range.2 (by omega), by rw [Int.toNat_of_nonneg low]⟩,
      link, mem, ?_, by rw [classOf_move length, start], by rw [parallel, move_move]⟩
    simp [parallel, move, length]⟩

end Referee
