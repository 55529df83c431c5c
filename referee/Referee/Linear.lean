import Referee.Spec
import Referee.Basic
/-! # Linear forms in 0/1 variables -/
namespace Referee

deriving instance DecidableEq for Term

abbrev Assignment := Nat → Bool

variable {ts us : List Term} {x y : Assignment} {n : Nat}

@[inline] def Term.at (x : Assignment) (t : Term) : Int := if x t.x then t.c else 0

theorem value_eq : value ts x = total (Term.at x) ts := by
  induction ts with
  | nil => rfl
  | cons t ts ih => rw [total_cons, ← ih]; rfl

@[simp] theorem value_nil : value [] x = 0 := rfl
@[simp] theorem value_cons {t : Term} : value (t :: ts) x = (if x t.x then t.c else 0) + value ts x := rfl
@[simp] theorem value_append : value (ts ++ us) x = value ts x + value us x := by simp [value_eq]

instance (c : Constraint) (x : Assignment) : Decidable (c.Holds x) := by
  unfold Constraint.Holds; infer_instance

theorem Constraint.Holds.ge {c : Constraint} (h : c.Holds x) : c.bound ≤ value c.terms x := by
  unfold Holds at h; split at h <;> omega

theorem Constraint.Holds.eq {c : Constraint} (h : c.Holds x) (e : c.equal) : value c.terms x = c.bound := by
  simpa [Holds, e] using h

@[simp] theorem holds_ge {b : Int} : Constraint.Holds ⟨ts, b, false⟩ x ↔ b ≤ value ts x := by
  simp [Constraint.Holds]

@[simp] theorem holds_eq {b : Int} : Constraint.Holds ⟨ts, b, true⟩ x ↔ value ts x = b := by
  simp [Constraint.Holds]

def least (ts : List Term) : Int := total (fun t => if t.c < 0 then t.c else 0) ts
def most (ts : List Term) : Int := total (fun t => if t.c < 0 then 0 else t.c) ts

theorem least_le (ts : List Term) (x : Assignment) : least ts ≤ value ts x :=
  value_eq ▸ total_le fun t _ => by unfold Term.at; split <;> split <;> omega

theorem le_most (ts : List Term) (x : Assignment) : value ts x ≤ most ts :=
  value_eq ▸ total_le fun t _ => by unfold Term.at; split <;> split <;> omega

def scale (k : Int) (ts : List Term) : List Term := ts.map fun t => ⟨k * t.c, t.x⟩

@[simp] theorem value_scale {k : Int} : value (scale k ts) x = k * value ts x := by
  rw [value_eq, value_eq, scale, total_map, ← total_mul]
  exact total_congr fun t _ => by simp only [Term.at]; split <;> simp

/-- The sum of the variables listed. -/
def ones (vars : List Nat) : List Term := vars.map (⟨1, ·⟩)

@[simp] theorem value_ones {vars : List Nat} : value (ones vars) x = vars.countP x := by
  rw [value_eq, ones, total_map, ← total_count]; rfl

private def absorb (sorted : List Term) (t : Term) : List Term :=
  match sorted with
  | u :: rest => if u.x = t.x then ⟨u.c + t.c, t.x⟩ :: rest else t :: sorted
  | [] => [t]

private theorem value_absorb : value (ts.foldl absorb us) x = value ts x + value us x := by
  induction ts generalizing us with
  | nil => simp
  | cons t ts ih =>
    rw [List.foldl_cons, ih]
    cases us with
    | nil => simp [absorb]; omega
    | cons u us =>
      by_cases e : u.x = t.x
      · simp only [absorb, e, if_true, value_cons]; split <;> omega
      · simp only [absorb, e, if_false, value_cons]; omega

/-- Sorts terms by variable, adds up those of one variable, and drops zeros. -/
def normalise (ts : List Term) : List Term :=
  ((ts.mergeSort fun a b => b.x ≤ a.x).foldl absorb []).filter (·.c != 0)

@[simp] theorem value_normalise : value (normalise ts) x = value ts x := by
  have drop (us : List Term) : value (us.filter (·.c != 0)) x = value us x := by
    rw [value_eq, value_eq, total_filter]
    exact total_congr fun t _ => by by_cases e : t.c = 0 <;> simp [Term.at, e]
  rw [normalise, drop, value_absorb, value_nil, Int.add_zero, value_eq, value_eq]
  exact total_perm (List.mergeSort_perm ..)

/-- Whether the terms are nonzero and in increasing order of variable. -/
def isNormal : List Term → Bool
  | [] => true
  | [t] => t.c != 0
  | t :: u :: rest => t.c != 0 && t.x < u.x && isNormal (u :: rest)

/-- The sizes of the coefficients and the bound, added up. -/
def Constraint.weight (c : Constraint) : Nat := c.terms.foldl (fun s t => s + t.c.natAbs) c.bound.natAbs

/-- One more than the greatest variable. -/
def reach (ts : List Term) : Nat := ts.foldl (fun r t => max r (t.x + 1)) 0

theorem lt_reach {t : Term} (h : t ∈ ts) : t.x < reach ts := by
  have general (r : Nat) : t ∈ ts ∨ t.x < r → t.x < ts.foldl (fun r t => max r (t.x + 1)) r := by
    clear h
    induction ts generalizing r with
    | nil => simp
    | cons u ts ih =>
      rintro (h | h)
      · rcases List.mem_cons.1 h with rfl | h
        · exact ih _ (.inr (by simp only; omega))
        · exact ih _ (.inl h)
      · exact ih _ (.inr (by simp only; omega))
  exact general 0 (.inl h)

/-- The two assignments are the same on the first `n` variables. -/
def Agree (n : Nat) (x y : Assignment) : Prop := ∀ v < n, x v = y v

theorem Agree.symm (h : Agree n x y) : Agree n y x := fun v hv => (h v hv).symm

theorem Agree.value (h : Agree n x y) (r : reach ts ≤ n) : value ts x = value ts y := by
  rw [value_eq, value_eq]
  exact total_congr fun t m => by rw [Term.at, Term.at, h t.x (Nat.lt_of_lt_of_le (lt_reach m) r)]

theorem Agree.holds {c : Constraint} (h : Agree n x y) (r : reach c.terms ≤ n) (hx : c.Holds x) : c.Holds y := by
  unfold Constraint.Holds at *; rwa [← h.value r]

def Constraint.contradictory (c : Constraint) : Bool :=
  most c.terms < c.bound || c.equal && c.bound < least c.terms

theorem Constraint.not_holds {c : Constraint} (h : c.contradictory) : ¬ c.Holds x := by
  intro hx
  have := least_le c.terms x
  have := le_most c.terms x
  have := hx.ge
  simp only [contradictory, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h
  rcases h with h | ⟨e, h⟩
  · omega
  · have := hx.eq e; omega

/-- The terms with each variable replaced by its image. -/
@[inline] def mapTerms (σ : Nat → Nat) (ts : List Term) : List Term := normalise (ts.map fun t => ⟨t.c, σ t.x⟩)

theorem value_mapTerms {σ : Nat → Nat} : value (mapTerms σ ts) x = value ts (x ∘ σ) := by
  rw [mapTerms, value_normalise, value_eq, value_eq, total_map]; rfl

@[inline] def Constraint.map (σ : Nat → Nat) (c : Constraint) : Constraint := { c with terms := mapTerms σ c.terms }

theorem Constraint.holds_map {σ : Nat → Nat} {c : Constraint} : (c.map σ).Holds x ↔ c.Holds (x ∘ σ) := by
  simp only [Holds, map, value_mapTerms]

end Referee
