import Std.Data.HashMap
import Referee.Dense
/-!
# Whether a map of the variables takes rows to rows

The image of a row is never built or sorted. A hash that ignores the order of terms names the rows
that it might be, and the difference from each of those is formed in an array of zeros.
-/
namespace Referee

@[inline] def Constraint.imageHash (c : Constraint) (σ : Nat → Nat) : UInt64 :=
  c.terms.foldl (init := hash c.bound) fun sum t =>
    let mixed := ((σ t.x).toUInt64 + 1) * 0x9e3779b97f4a7c15 + t.c.toInt64.toUInt64
    sum + (mixed ^^^ mixed >>> 29) * (mixed ||| 1)

abbrev RowIndex (rows : List Constraint) := Std.HashMap Nat (List { c // c ∈ rows })

/-- A hash as a number that is small enough to need no memory of its own. -/
@[inline] def hashKey (hash : UInt64) : Nat := (hash >>> 2).toNat

def RowIndex.of (rows : List Constraint) : RowIndex rows :=
  rows.attach.foldl (init := ∅) fun index c =>
    let key := hashKey (c.1.imageHash id)
    index.insert key (c :: index.getD key [])

def addImage (a : Array Int) (images : Array Nat) : List Term → Array Int
  | [] => a
  | t :: ts => let v := applyMap images t.x; addImage (a.setIfInBounds v (a.getD v 0 + t.c)) images ts

theorem addImage_eq {a : Array Int} {images : Array Nat} {ts : List Term} :
    addImage a images ts = addInto a 1 (ts.map fun t => ⟨t.c, applyMap images t.x⟩) := by
  induction ts generalizing a <;> simp only [addImage, addInto, List.map_cons, List.map_nil, Int.one_mul, *]

abbrev Zeros := { a : Array Int // ∀ i, a.getD i 0 = 0 }

def Zeros.new (n : Nat) : Zeros := ⟨.replicate n 0, fun i => by by_cases h : i < n <;> simp [h]⟩

theorem value_elsewhere {ts : List Term} {i : Nat} (h : ¬ ∃ t ∈ ts, t.x = i) : value ts (· == i) = 0 :=
  value_eq.trans ((total_congr fun t m => if_neg fun e => h ⟨t, m, eq_of_beq e⟩).trans total_zero)

/-- If a difference of two forms vanishes at their variables, the array is zero again, and they are equal. -/
theorem cancels (zeros : Zeros) {ts us : List Term} {a : Array Int} (e : a = addInto (addInto zeros.1 1 ts) (-1) us)
    (first : ∀ t ∈ ts, t.x < a.size ∧ a.getD t.x 0 = 0) (second : ∀ t ∈ us, t.x < a.size ∧ a.getD t.x 0 = 0) :
    (∀ i, a.getD i 0 = 0) ∧ ∀ x, value ts x = value us x := by
  have size : a.size = zeros.1.size := by simp [e]
  have zero (i : Nat) : a.getD i 0 = 0 := by
    by_cases inFirst : ∃ t ∈ ts, t.x = i
    · exact inFirst.elim fun t ⟨m, e⟩ => e ▸ (first t m).2
    by_cases inSecond : ∃ t ∈ us, t.x = i
    · exact inSecond.elim fun t ⟨m, e⟩ => e ▸ (second t m).2
    by_cases h : i < a.size
    · rw [e, getD_addInto (by simp; omega), getD_addInto (by omega), zeros.2, value_elsewhere inFirst, value_elsewhere inSecond]; rfl
    · simp [h]
  refine ⟨zero, fun x => ?_⟩
  have vanishes {a : Array Int} (h : ∀ i, a.getD i 0 = 0) : denseValue a x = 0 :=
    (total_congr fun v _ => by rw [h, ite_self]).trans total_zero
  have difference := vanishes zero
  rw [e, denseValue_addInto fun t m => by simpa [size] using (second t m).1,
    denseValue_addInto fun t m => size ▸ (first t m).1, vanishes zeros.2] at difference
  omega

variable {rows : List Constraint}

/-- Looks for the image of `c` among some rows. It gives the zeros back for the next row. -/
def findImage (images : Array Nat) (c : Constraint) (zeros : Zeros) :
    List { c // c ∈ rows } → Option { _zeros : Zeros // ∀ x, (∀ d ∈ rows, d.Holds x) → c.Holds (x ∘ applyMap images) }
  | [] => none
  | ⟨d, mem⟩ :: others =>
    let a := addInto (addImage zeros.1 images c.terms) (-1) d.terms
    if h : c.bound = d.bound ∧ c.equal = d.equal ∧
        c.terms.all (fun t => applyMap images t.x < a.size ∧ a.getD (applyMap images t.x) 0 = 0) ∧
        d.terms.all fun t => t.x < a.size ∧ a.getD t.x 0 = 0 then
      have same := cancels zeros (a := a) (congrArg (addInto · (-1) d.terms) addImage_eq)
        (List.forall_mem_map.2 fun t m => of_decide_eq_true (List.all_eq_true.1 h.2.2.1 t m))
        fun t m => of_decide_eq_true (List.all_eq_true.1 h.2.2.2 t m)
      some ⟨⟨a, same.1⟩, fun x holds => by
        have moved : value c.terms (x ∘ applyMap images) = value d.terms x := by
          rw [← same.2, value_eq, value_eq, total_map]; rfl
        rw [Constraint.Holds, h.1, h.2.1, moved]; exact holds d mem⟩
    else findImage images c (.new a.size) others

def RowIndex.checkImages (index : RowIndex rows) (vars : Nat) (images : Array Nat) (reason : String) :
    Check (Proved (∀ x, (∀ c ∈ rows, c.Holds x) → ∀ c ∈ rows, c.Holds (x ∘ applyMap images))) :=
  go rows (.new vars) fun _ _ => id
where
  go (rest : List Constraint) (zeros : Zeros)
      (done : ∀ x, (∀ c ∈ rows, c.Holds x) → (∀ c ∈ rest, c.Holds (x ∘ applyMap images)) → ∀ c ∈ rows, c.Holds (x ∘ applyMap images)) :
      Check (Proved (∀ x, (∀ c ∈ rows, c.Holds x) → ∀ c ∈ rows, c.Holds (x ∘ applyMap images))) :=
    match rest, done with
    | [], done => return ⟨fun x holds => done x holds (List.forall_mem_nil _)⟩
    | c :: rest, done =>
      match findImage images c zeros (index.getD (hashKey (c.imageHash (applyMap images))) []) with
      | none => throw (.wrong reason)
      | some ⟨zeros, found⟩ => go rest zeros fun x holds later => done x holds (List.forall_mem_cons.2 ⟨found x holds, later⟩)

end Referee
