import Referee.Cases.Box
/-!
# Pulling a box back along a symmetry

The pull-back of the counts `y` along `g` is `y ∘ g`. This file checks that, for all that lies in a
box, the pull-back has given counts in the cells of a coarser level.
-/
namespace Referee

variable {p : System}

/-- The product of some of a level's symmetries. The last is applied first. -/
def Level.product (L : Level p) : List Nat → Check (CellMap L.cells)
  | [] => return L.identity
  | index :: rest => do
    let some g := L.symmetries[index]? | throw (.wrong s!"the level has no symmetry {index}")
    if rest.isEmpty then return g
    return g.after (← L.product rest)

/-- The ones that a family surely has, by the larger cell that `source` gives for each of its cells. -/
structure Known (F : Frame p) (b : Box) (source : Nat → Nat) (wanted : Nat) (t : Nat) where
  terms : List Term
  exact : ∀ y, F.Admits y → b.Has F.size y → ∀ i < wanted,
    total (fun c => if source c = i then y c else 0) (F.level.family t) = value terms (· == i)

/-- A counted family that lies in one larger cell gives its count. Any other must have no choice left where it matters. -/
@[inline] def Frame.known (F : Frame p) (b : Box) (source : Nat → Nat) (wanted t : Nat) : Option (Known F b source wanted t) :=
  let family := F.level.family t
  let first := source (family.headD 0)
  if h : t < F.counts.size ∧ family.all (source · = first) then
    some ⟨[⟨F.counts[t]'h.1, first⟩], fun y admits _ i _ => by
      have same (c : Nat) (m : c ∈ family) : source c = first := of_decide_eq_true (List.all_eq_true.1 h.2 c m)
      rw [total_congr (g := fun c => if first = i then y c else 0) fun c m => by rw [same c m]]
      by_cases e : first = i <;> simp [e, ← admits.total_family h.1]⟩
  else if h : family.all fun c => wanted ≤ source c ∨ b.least c = b.most c then
    some ⟨family.map fun c => ⟨b.least c, source c⟩, fun y _ has i hi => by
      rw [value_eq, total_map]
      refine total_congr fun c m => ?_
      have := of_decide_eq_true (List.all_eq_true.1 h c m)
      have := has c (Level.lt_of_mem_family m)
      simp only [Term.at, beq_iff_eq]
      split <;> omega⟩
  else none

/-- Takes what each family has from the counts that are `left`, which must all end at 0. -/
def Frame.deduct (F : Frame p) (b : Box) (source : Array Nat) (wanted : Nat) (parents : List Nat) (left : Array Int) (size : left.size = wanted) :
    Check (Proved (∀ y, F.Admits y → b.Has F.size y → ∀ i < wanted,
      total (fun t => total (fun c => if source.getD c 0 = i then y c else 0) (F.level.family t)) parents = left.getD i 0)) :=
  match parents with
  | [] => do
    let ⟨zero⟩ ← need (left.all (· = 0)) "a symmetry does not give the counts that are needed"
    return ⟨fun _ _ _ i hi => by
      have hi : i < left.size := size ▸ hi
      simp [hi, of_decide_eq_true (Array.all_eq_true.1 zero i hi)]⟩
  | t :: parents =>
    match F.known b (source.getD · 0) wanted t with
    | none => throw (.wrong "a symmetry leaves open a count that is needed")
    | some known =>
      match F.deduct b source wanted parents (addInto left (-1) known.terms) (by simpa using size) with
      | .error e => .error e
      | .ok ⟨rest⟩ => .ok ⟨fun y admits has i hi => by
        rw [total_cons, rest y admits has i hi, known.exact y admits has i hi, getD_addInto (size ▸ hi)]; omega⟩

def Frame.pullBack (F : Frame p) (b : Box) (g : CellMap F.level.cells) (up : Array Nat) (counts : Array Int) :
    Check (Proved (∀ y, F.Admits y → b.Has F.size y → Starts (lump F.size (up.getD · 0) (y ∘ g.image)) counts)) := do
  if h : counts.size = 0 then return ⟨fun _ _ _ _ hi => absurd hi (h ▸ Nat.not_lt_zero _)⟩
  let all := F.level.cells.all
  let source := all.foldl (fun source c => source.setIfInBounds (g.image c) (up.getD c 0)) (Array.replicate F.size 0)
  let ⟨inverse⟩ ← need (all.all fun c => source.getD (g.image c) 0 = up.getD c 0) "a symmetry is no permutation"
  let ⟨exact⟩ ← F.deduct b source counts.size F.level.parents counts rfl
  return ⟨fun y admits has i hi => by
    have exact := exact y admits has i hi
    rw [Level.total_families, ← g.total_image] at exact
    refine Eq.trans (total_congr fun c m => ?_) (exact.trans (by simp [hi]))
    rw [of_decide_eq_true (List.all_eq_true.1 inverse c (Cells.mem_all.2 (List.mem_range.1 m)))]; rfl⟩

end Referee
