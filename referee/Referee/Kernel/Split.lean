import Referee.Kernel.State
/-! # The steps `assume`, `close` and `define` -/
namespace Referee

variable {p : System}

def Context.assume (c : Context p) (a : Assumption) (fresh : c.last < a.id) : Context p :=
  { c with
    last := a.id
    Assumed := fun b => b = a ∨ c.Assumed b
    assumed_le := by
      rintro b (rfl | h)
      · omega
      · have := c.assumed_le b h; omega
    assumed_once := by
      rintro b d (rfl | hb) (rfl | hd) e
      · rfl
      · have := c.assumed_le d hd; omega
      · have := c.assumed_le b hb; omega
      · exact c.assumed_once b d hb hd e }

def State.assume (s : State p) (id : Nat) (row : Constraint) : Check (State p) := do
  let ⟨fresh⟩ ← s.checkId id
  let _ ← s.spelt row
  let a : Assumption := ⟨id, row⟩
  let next := s.grow (s.context.assume a fresh) ⟨fun _ => (·), fun _ => .inr⟩
  return next.insert id ⟨.of row [a], fun _ m => .inl (List.mem_singleton.1 m), fun _ _ _ met => met a (.head _)⟩

def State.close (s : State p) (assumption contradiction : Nat) : Check s.context.Fact := do
  let ⟨f, made⟩ ← s.fact assumption
  let ⟨g, valid⟩ ← s.fact contradiction
  let some ⟨a, mem⟩ := f.rests.attach.find? (·.1.id = assumption) | throw (.wrong s!"fact {assumption} is no assumption")
  let ⟨inequality⟩ ← need (a.row.equal = false) s!"fact {assumption} is an equality"
  let ⟨absurd⟩ ← need g.row.contradictory s!"fact {contradiction} is no contradiction"
  let rests := g.rests.filter (·.id != a.id)
  negation a.row rests (fun b m => valid.assumed b (List.mem_filter.1 m).1) fun x solution defined met holds => by
    refine Constraint.not_holds absurd (valid.holds x solution defined fun b m => ?_)
    by_cases e : b.id = a.id
    · rw [s.context.assumed_once b a (valid.assumed b m) (made.assumed a mem) e]
      simpa [Constraint.Holds, inequality] using holds
    · exact met b (List.mem_filter.2 ⟨m, by simpa using e⟩)
where
  negation (row : Constraint) (rests : Rests) (assumed : ∀ a ∈ rests, s.context.Assumed a)
      (fails : ∀ x, p.Solution x → s.context.Defined x → rests.Met x → ¬ row.bound ≤ value row.terms x) :
      Check s.context.Fact :=
    return ⟨.of ⟨scale (-1) row.terms, 1 - row.bound, false⟩ rests, assumed, fun x solution defined met => by
      have := fails x solution defined met
      simp only [Fact.of, holds_ge, value_scale]; omega⟩

def Context.define (c : Context p) (y : Nat) (row : Constraint) (fresh : c.top ≤ y) (inScope : reach row.terms ≤ c.top) :
    Context p :=
  { c with
    top := y + 1
    Defined := fun x => c.Defined x ∧ x y = decide (row.bound ≤ value row.terms x)
    vars_le := by have := c.vars_le; omega
    extend := fun x solution => by
      have ⟨z, agree, old⟩ := c.extend x solution
      let w : Assignment := fun v => if v = y then decide (row.bound ≤ value row.terms z) else z v
      have same : Agree c.top z w := fun v h => (if_neg (by omega)).symm
      have new := c.local_to z w same old
      refine ⟨w, fun v h => (agree v h).trans (same v (Nat.lt_of_lt_of_le h c.vars_le)), new.1, new.2, ?_⟩
      rw [← same.value inScope]; exact if_pos rfl
    local_to := fun x z agree ⟨solution, defined, meaning⟩ => by
      have same : Agree c.top x z := fun v h => agree v (by omega)
      have new := c.local_to x z same ⟨solution, defined⟩
      exact ⟨new.1, new.2, by rw [← same.value inScope, ← agree y (by omega), meaning]⟩ }

/-- The terms, and then one more unless it is zero. -/
private def withTerm (ts : List Term) (c : Int) (y : Nat) : List Term := if c = 0 then ts else ts ++ [⟨c, y⟩]

private theorem value_withTerm {ts : List Term} {c : Int} {y : Nat} {x : Assignment} :
    value (withTerm ts c y) x = value ts x + if x y then c else 0 := by
  unfold withTerm; split <;> simp [*]

def State.define (s : State p) (id y : Nat) (row : Constraint) : Check (State p) := do
  let _ ← s.checkId id
  let ⟨inScope⟩ ← s.spelt row
  let ⟨fresh⟩ ← need (s.context.top ≤ y) s!"x{y + 1} is not a new variable"
  let next := s.grow (s.context.define y row fresh inScope) ⟨fun _ => And.left, fun _ => (·)⟩
  let implies : Constraint := ⟨withTerm row.terms (least row.terms - row.bound) y, least row.terms, false⟩
  let implied : Constraint := ⟨withTerm (scale (-1) row.terms) (most row.terms - row.bound + 1) y, 1 - row.bound, false⟩
  have both (x : Assignment) (defined : next.context.Defined x) : implies.Holds x ∧ implied.Holds x := by
    have := least_le row.terms x
    have := le_most row.terms x
    simp only [implies, implied, holds_ge, value_withTerm, value_scale, defined.2, decide_eq_true_eq]
    split <;> omega
  rule (implies.weight ≤ maxWeight) "its row is heavier than the limit of 2^61"
  let next := next.insert id ⟨.of implies [], List.forall_mem_nil _, fun x _ defined _ => (both x defined).1⟩
  next.add (id + 1) ⟨.of implied [], List.forall_mem_nil _, fun x _ defined _ => (both x defined).2⟩

end Referee
