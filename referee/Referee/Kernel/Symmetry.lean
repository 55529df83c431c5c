import Referee.Kernel.State
/-! # The steps `symmetry` and `image` -/
namespace Referee

variable {p : System}

/-- If the image of each row is a row, then `x ∘ σ` is a solution whenever `x` is. -/
def State.checkSymmetry (s : State p) (images : Array Nat) : Check (Symmetry p) := do
  rule (images.size = p.vars) "it is no permutation of the variables"
  let ⟨permutes⟩ ← checkPermutes p.vars images "it is no permutation of the variables"
  discard <| (RowIndex.of [⟨p.cost, 0, false⟩]).checkImages p.vars images "it changes the cost"
  let ⟨goal⟩ ← (RowIndex.of [p.goal]).checkImages p.vars images "it changes the cost"
  let ⟨rows⟩ ← s.index.checkImages p.vars images "the image of a row is not a row"
  return ⟨images, permutes, fun x solution =>
    have ⟨beats, solves⟩ := List.forall_mem_cons.1 solution
    List.forall_mem_cons.2 ⟨goal x (List.forall_mem_singleton.2 beats) _ (.head _), rows x solves⟩⟩

def State.declare (s : State p) (id : Nat) (numbers : List Int) : Check (State p) := do
  let σ ← s.checkSymmetry (← p.images numbers)
  State.advance { s with symmetries := s.symmetries.insert id σ } id

/-- Equality, without the calls through an instance that `=` on lists would make. -/
def sameTerms : List Term → List Term → Bool
  | [], [] => true
  | t :: ts, u :: us => t.x = u.x && t.c = u.c && sameTerms ts us
  | _, _ => false

theorem eq_of_sameTerms : ∀ {ts us : List Term}, sameTerms ts us → ts = us
  | [], [], _ => rfl
  | ⟨_, _⟩ :: _, ⟨_, _⟩ :: _, h => by
    simp only [sameTerms, Bool.and_eq_true, decide_eq_true_eq] at h
    rw [h.1.1, h.1.2, eq_of_sameTerms h.2]

/-- Finds among the hints one for each assumption, which shows that `x ∘ σ` meets it. -/
def meetAll {c : Context p} (σ : Nat → Nat) (hints : List c.Fact) : (assumptions : Rests) →
    Check { rests // c.Entails rests fun x => ∀ a ∈ assumptions, reach a.row.terms ≤ p.vars ∧ a.row.Holds (x ∘ σ) }
  | [] => return ⟨[], c.always nofun⟩
  | a :: others => do
    let ⟨inScope⟩ ← need (reach a.row.terms ≤ p.vars ∧ a.row.equal = false) s!"assumption {a.id} has a defined variable"
    let terms := mapTerms σ a.row.terms
    match found : hints.find? fun hint => a.row.bound ≤ hint.1.row.bound ∧ sameTerms hint.1.row.terms terms with
    | none => throw (.wrong s!"no hint gives the image of assumption {a.id}")
    | some hint =>
      let ⟨rests, valid⟩ ← meetAll σ hints others
      return ⟨hint.1.rests.union rests, (hint.2.and valid).imp fun x ⟨holds, met⟩ => by
        have ⟨bound, same⟩ := of_decide_eq_true (List.find?_some found :)
        have ge := holds.ge
        rw [eq_of_sameTerms same, value_mapTerms] at ge
        refine List.forall_mem_cons.2 ⟨⟨inScope.1, ?_⟩, met⟩
        simpa [Constraint.Holds, inScope.2] using Int.le_trans bound ge⟩

def State.image (s : State p) (symmetry source : Nat) (hints : List Nat) : Check s.context.Fact := do
  let ⟨images, _, keeps⟩ ← s.symmetry symmetry
  let σ := applyMap images
  let ⟨f, valid⟩ ← s.fact source
  let ⟨inScope⟩ ← need (f.span ≤ p.vars) s!"fact {source} has a defined variable"
  let ⟨rests, met⟩ ← meetAll σ (← hints.mapM s.fact) f.rests
  return ⟨.of (f.row.map σ) rests, met.assumed, fun x solution defined restsMet => by
    have met := met.holds x solution defined restsMet
    have ⟨y, agree, moved, defined⟩ := s.context.extend _ (keeps x solution)
    have holds := valid.holds y moved defined fun a m => agree.holds (met a m).1 (met a m).2
    exact Constraint.holds_map.2 (agree.symm.holds (f.span_eq ▸ inScope) holds)⟩

end Referee
