import Referee.Cases.Leaf
import Referee.Cases.PullBack
/-! # The step `case`: a branch-and-bound tree over the counts -/
namespace Referee

variable {p : System}

inductive Tree
  /-- `first` refutes that the cell has at least, or at most, `count` ones, and `rest` the opposite. -/
  | branch (atLeast : Bool) (cell : Nat) (count : Int) (first rest : Tree)
  | mirror (symmetries : List Nat) (rest : Tree)
  | sum (numbers : List Int)
  | see (case : Nat) (symmetries : List Nat)

/-- A case that has been refuted: no solution has these counts in one partition and these limits in another. -/
structure Case (p : System) where
  coarse : Partition
  counts : Array Int
  fine : Partition
  limits : List Limit
  refuted : ∀ x, p.Solution x → Starts (coarse.counts p.vars x) counts → ¬ ∀ l ∈ limits, l.Holds (fine.counts p.vars x)

/-- Checks that the pull-back of all that lies in the box is in a case that has been refuted. -/
def Frame.see (F : Frame p) (b : Box) (cited : Case p) (g : CellMap F.level.cells) : Check (Proved (F.Excludes b)) := do
  let C := F.level.cells
  let ⟨counted⟩ : Proved (∀ y, F.Admits y → b.Has F.size y → ∀ x, C.counts x = y ∘ g.image → Starts (cited.coarse.counts p.vars x) cited.counts) ←
    if h : cited.counts.size = 0 then pure ⟨fun _ _ _ _ _ _ hi => absurd hi (h ▸ Nat.not_lt_zero _)⟩ else
    match found : F.level.above.find? (·.partition.key = cited.coarse.key) with
    | none => throw (.wrong "a leaf cites a case whose counts are neither of this level nor of one above it")
    | some coarser => do
      let ⟨starts⟩ ← F.pullBack b g coarser.up cited.counts
      pure ⟨fun y admits has x e => by
        rw [← Partition.eq_of_key (of_decide_eq_true (List.find?_some found :)), coarser.counts_eq, e]
        exact starts y admits has⟩
  let ⟨sameLevel⟩ ← need (cited.limits.isEmpty ∨ cited.fine.key = C.partition.key) "a leaf cites a case with limits on another level"
  let ⟨inside⟩ ← need (cited.limits.all fun l => l.cell < C.size ∧ l.least ≤ b.least (g.image l.cell) ∧ b.most (g.image l.cell) ≤ l.most)
    "a leaf is not within the limits of the case that it cites"
  return ⟨fun y admits has => by
    have ⟨x, solution, e⟩ := g.keeps y admits.1
    refine cited.refuted x solution (counted y admits has x e) fun l m => ?_
    have ⟨cell, low, high⟩ := of_decide_eq_true (List.all_eq_true.1 inside l m)
    have has := has _ (g.image_lt cell)
    rw [Partition.eq_of_key (sameLevel.resolve_left fun h => by simp [List.isEmpty_iff.1 h] at m)]
    exact (show C.partition.counts p.vars x = _ from e) ▸ ⟨Int.le_trans low has.1, Int.le_trans has.2 high⟩⟩

/-- Every solution in the box `entry` lies in `b`. -/
def Frame.Keeps (F : Frame p) (entry b : Box) : Prop := ∀ y, F.Admits y → entry.Has F.size y → b.Has F.size y

/-- Narrows `b` by its own image. The pull-back of a solution in `b` lies in `entry`, and so in `b` too. -/
def Frame.mirror (F : Frame p) (entry b : Box) (keeps : F.Keeps entry b) (g : CellMap F.level.cells) :
    Check { next // F.Keeps entry next } := do
  let all := F.level.cells.all
  let ⟨starts⟩ ← F.pullBack b g F.level.parent.up F.counts
  let ⟨inside⟩ ← need (all.all fun c => entry.least c ≤ b.least (g.image c) ∧ b.most (g.image c) ≤ entry.most c)
    "a mirror takes the box out of its branch"
  return ⟨F.settleAll (all.foldl (fun next c => next.meet ⟨g.image c, b.least c, b.most c⟩) b), fun y admits entered => by
    have has := keeps y admits entered
    have mirrored := keeps (y ∘ g.image) ⟨g.keeps y admits.1, starts y admits has⟩ fun c hc =>
      have ⟨low, high⟩ := of_decide_eq_true (List.all_eq_true.1 inside c (Cells.mem_all.2 hc))
      have has := has _ (g.image_lt hc)
      ⟨Int.le_trans low has.1, Int.le_trans has.2 high⟩
    exact admits.settleAll (has.meetAll fun c m => mirrored c (Cells.mem_all.1 m))⟩

def Frame.checkNotEmpty (F : Frame p) (b : Box) (tree : Tree) : Check Unit :=
  rule (tree matches .sum [] || !b.isEmpty F.level.cells) "an empty box must be closed by the empty sum"

def Frame.refute (F : Frame p) (cases : Std.HashMap Nat (Case p)) (entry b : Box) (keeps : F.Keeps entry b) :
    Tree → Check (Proved (F.Excludes entry))
  | .sum numbers => do
    let ⟨excluded⟩ ← F.sumLeaf b numbers
    return ⟨fun y admits entered => excluded y admits (keeps y admits entered)⟩
  | .see id symmetries => do
    let some cited := cases[id]? | throw (.wrong s!"a leaf cites {id}, which is no earlier case")
    let ⟨excluded⟩ ← F.see b cited (← F.level.product symmetries)
    return ⟨fun y admits entered => excluded y admits (keeps y admits entered)⟩
  | .mirror symmetries rest => do
    let ⟨next, keeps⟩ ← F.mirror entry b keeps (← F.level.product symmetries)
    F.checkNotEmpty next rest
    F.refute cases entry next keeps rest
  | .branch atLeast cell count first rest => do
    let ⟨known⟩ ← need (cell < F.size) s!"there is no cell {cell}"
    let cut := if atLeast then count - 1 else count
    rule (b.least cell ≤ cut && cut < b.most cell) s!"a branch does not split the range of cell {cell}"
    let least := b.least cell
    let most := b.most cell
    let side : Limit := ⟨cell, if atLeast then cut + 1 else least, if atLeast then most else cut⟩
    let other : Limit := ⟨cell, if atLeast then least else cut + 1, if atLeast then cut else most⟩
    have remains (excluded : ∀ y, F.Admits y → b.Has F.size y → ¬ side.Holds y) : F.Keeps entry (F.narrow b other) := by
      intro y admits entered
      have has := keeps y admits entered
      have range := has cell known
      have outside := excluded y admits has
      refine admits.narrow has ?_
      clear_value cut
      cases atLeast <;> simp only [Limit.Holds, side, other, least, most, if_true, if_false, Bool.false_eq_true] at outside ⊢ <;> omega
    if let .sum numbers := first then
      -- A sum heeds the families' totals itself, so its box need not be settled, and so need not be copied.
      let leaf := b.put side
      let ⟨excluded⟩ ← F.sumLeaf leaf numbers
      F.refute cases entry (F.narrow leaf other) (by
        rw [narrow, Box.put_put (by rfl)]
        exact remains fun y admits has holds => excluded y admits (has.put holds)) rest
    else
      let inner := F.narrow b side
      let ⟨excluded⟩ ← F.refute cases inner inner (fun _ _ => (·)) first
      F.refute cases entry (F.narrow b other) (remains fun y admits has holds => excluded y admits (admits.narrow has holds)) rest

def Level.case (L : Level p) (cases : Std.HashMap Nat (Case p)) (counts : Array Int) (limits : List Limit) (tree : Tree) :
    Check (Case p) := do
  rule (counts.size ≤ L.parentSizes.size && counts.size.all fun t _ => 0 ≤ counts[t] && counts[t] ≤ L.parentSizes.getD t 0)
    "its counts do not fit the cells of the level's parent"
  rule (limits.all fun l => l.cell < L.cells.size && 0 ≤ l.least && l.least ≤ l.most && l.most ≤ L.sizes.getD l.cell 0)
    "its limits do not fit the cells of the level"
  let ⟨fits⟩ ← need (counts.size ≤ L.families.size) "it has too many counts"
  let F : Frame p := ⟨L, counts, fits⟩
  let b := F.start limits
  F.checkNotEmpty b tree
  let ⟨excluded⟩ ← F.refute cases b b (fun _ _ => (·)) tree
  return ⟨L.parent.partition, counts, L.cells.partition, limits, fun x solution starts holds =>
    have admits : F.Admits (L.cells.counts x) := ⟨⟨x, solution, rfl⟩, by rwa [L.parent.counts_eq] at starts⟩
    excluded _ admits (admits.start holds)⟩

end Referee
