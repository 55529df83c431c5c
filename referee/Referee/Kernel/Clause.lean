import Referee.Kernel.Sum
/-! # The step `clause`: unit propagation along a list of hints -/
namespace Referee

/-- The variables that have been set. -/
abbrev Trail := Std.HashMap Nat Bool

def Trail.Fits (trail : Trail) (x : Assignment) : Prop := ∀ (v : Nat) b, trail[v]? = some b → x v = b

variable {p : System} {x : Assignment} {trail : Trail}

theorem Trail.Fits.insert (h : trail.Fits x) {v : Nat} {b : Bool} (e : x v = b) : Trail.Fits (trail.insert v b) x := by
  intro u c found
  rw [Std.HashMap.getElem?_insert] at found
  split at found
  next same => rw [← eq_of_beq same, e, Option.some.inj found]
  next => exact h u c found

/-- The greatest value that the trail allows a term, when it is multiplied by `sign`. -/
@[inline] def Trail.best (trail : Trail) (sign : Int) (t : Term) : Int :=
  match trail[t.x]? with
  | some true => sign * t.c
  | some false => 0
  | none => max (sign * t.c) 0

theorem Trail.Fits.le_best (h : trail.Fits x) (sign : Int) (t : Term) : sign * t.at x ≤ trail.best sign t := by
  unfold Trail.best
  split
  next e => simp [Term.at, h _ _ e]
  next e => simp [Term.at, h _ _ e]
  next => unfold Term.at; split <;> omega

/-- Visits `sign * terms ≥ sign * bound`. There is no result if that is a conflict. -/
def Trail.visit (trail : Trail) (sign : Int) (row : Constraint) : Option Trail :=
  let slack := total (trail.best sign) row.terms - sign * row.bound
  if slack < 0 then none else
    let forced := row.terms.filter fun t => slack < (sign * t.c).natAbs && trail[t.x]?.isNone
    some (forced.foldl (fun trail t => trail.insert t.x (0 < sign * t.c)) trail)

theorem Trail.Fits.visit (h : trail.Fits x) {sign : Int} {row : Constraint}
    (holds : sign * row.bound ≤ sign * value row.terms x) : ∃ next, trail.visit sign row = some next ∧ next.Fits x := by
  rw [value_eq, ← total_mul] at holds
  have best := total_le (l := row.terms) fun t _ => h.le_best sign t
  simp only [Trail.visit]
  rw [if_neg (by omega)]
  refine ⟨_, rfl, List.foldlRecOn (motive := fun trail => Trail.Fits trail x) _ _ h fun _ fits t m => fits.insert ?_⟩
  simp only [List.mem_filter, Bool.and_eq_true, decide_eq_true_eq, Option.isNone_iff_eq_none] at m
  have loss := member_le_total (f := fun t => trail.best sign t - sign * t.at x)
    (fun t _ => Int.sub_nonneg_of_le (h.le_best sign t)) m.1
  have free : trail.best sign t = max (sign * t.c) 0 := by simp only [Trail.best, m.2.2]
  have large := m.2.1
  rw [total_sub, free, Term.at] at loss
  cases e : x t.x <;> simp [e] at loss ⊢ <;> omega

def Trail.propagate (trail : Trail) (row : Constraint) : Option Trail :=
  (trail.visit 1 row).bind fun trail => if row.equal then trail.visit (-1) row else some trail

theorem Trail.Fits.propagate (h : trail.Fits x) {row : Constraint} (holds : row.Holds x) :
    ∃ next, trail.propagate row = some next ∧ next.Fits x := by
  have ⟨next, e, fits⟩ := h.visit (sign := 1) (row := row) (by have := holds.ge; omega)
  rw [Trail.propagate, e, Option.bind_some]
  split
  next equal => exact fits.visit (by rw [holds.eq equal]; exact Int.le_refl _)
  next => exact ⟨next, rfl, fits⟩

/-- Follows the hints to a conflict. `P` is true wherever the trail does not fit. -/
def State.conflict (s : State p) {P : Assignment → Prop} (trail : Trail) (rests : Rests)
    (h : s.context.Entails rests fun x => ¬ P x → trail.Fits x) : List Nat → Check { rests // s.context.Entails rests P }
  | [] => .error (.wrong "its hints reach no conflict")
  | hint :: hints => do
    let f ← s.fact hint
    match e : trail.propagate f.1.row with
    | none => return ⟨f.1.rests.union rests, (f.2.and h).imp fun x ⟨holds, fits⟩ =>
        Classical.byContradiction fun no => by simpa [e] using (fits no).propagate holds⟩
    | some next =>
      s.conflict next (f.1.rests.union rests)
        ((f.2.and h).imp fun x ⟨holds, fits⟩ no => by simpa [e] using (fits no).propagate holds) hints

/-- The row which says that one of the literals is true. -/
def clauseRow (literals : List Literal) : Constraint :=
  ⟨normalise (literals.map fun l => ⟨if l.positive then 1 else -1, l.x⟩),
    1 - total (fun l => if l.positive then 0 else 1) literals, false⟩

theorem holds_clauseRow {literals : List Literal} {l : Literal} (m : l ∈ literals) (e : x l.x = l.positive) :
    (clauseRow literals).Holds x := by
  have := member_le_total (a := l)
    (f := fun l => Term.at x ⟨if l.positive then 1 else -1, l.x⟩ + if l.positive then 0 else 1)
    (fun l _ => by simp only [Term.at]; split <;> split <;> omega) m
  have one : (Term.at x ⟨if l.positive then 1 else -1, l.x⟩ + if l.positive then 0 else 1) = 1 := by
    cases h : l.positive <;> simp [Term.at, e, h]
  rw [total_add, one] at this
  rw [clauseRow, holds_ge, value_normalise, value_eq, total_map]
  omega

/-- Room for the variables that a usual clause sets, so that the trail seldom has to grow. -/
def trailCapacity : Nat := 128

def State.clause (s : State p) (literals : List Literal) (hints : List Nat) : Check s.context.Fact := do
  rule (literals.all (·.x < s.context.top)) "it mentions a variable that does not exist"
  let trail : Trail := literals.foldl (fun trail l => trail.insert l.x !l.positive) (.emptyWithCapacity trailCapacity)
  rule (trail.size = literals.length) "a variable is repeated"
  have falsified (x : Assignment) (no : ¬ (clauseRow literals).Holds x) : trail.Fits x :=
    List.foldlRecOn (motive := fun trail => Trail.Fits trail x) _ _ (by simp [Trail.Fits])
      fun _ fits l m => fits.insert (Bool.eq_not_of_ne fun e => no (holds_clauseRow m e))
  let ⟨rests, valid⟩ ← s.conflict trail [] (s.context.always falsified) hints
  return ⟨.of (clauseRow literals) rests, valid⟩

end Referee
