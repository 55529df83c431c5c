import Referee.Cases.Partition
import Referee.Kernel.State
/-! # The step `level`: facts and symmetries, restated in terms of the counts of cells -/
namespace Referee

variable {p : System}

/-- A partition of the system's variables into the cells 0, ..., size - 1. -/
structure Cells (p : System) where
  partition : Partition
  size : Nat
  /-- Kept, so that a pass over the cells allocates nothing. -/
  all : List Nat
  all_eq : all = .range size
  within : ∀ v < p.vars, partition.cell v < size

namespace Cells

abbrev counts (C : Cells p) (x : Assignment) : Counts := C.partition.counts p.vars x

/-- These are the counts of some solution. -/
def Solves (C : Cells p) (y : Counts) : Prop := ∃ x, p.Solution x ∧ C.counts x = y

theorem mem_all {C : Cells p} {c : Nat} : c ∈ C.all ↔ c < C.size := by simp [C.all_eq]

/-- For each cell, the value of `f` at one of its variables. -/
@[inline] def tabulate (C : Cells p) (f : Nat → Nat) : Array Nat :=
  p.vars.fold (fun v _ table => table.setIfInBounds (C.partition.cell v) (f v)) (.replicate C.size 0)

end Cells

/-- A partition whose cells are unions of those of `C`. -/
structure Coarser (C : Cells p) where
  partition : Partition
  up : Array Nat
  counts_eq : ∀ x, partition.counts p.vars x = lump C.size (up.getD · 0) (C.counts x)

def Cells.coarser (C : Cells p) (partition : Partition) : Check (Coarser C) := do
  let up := C.tabulate partition.cell
  let ⟨nested⟩ ← checkBelow p.vars fun v _ =>
    need (up.getD (C.partition.cell v) 0 = partition.cell v) "one of its cells meets two cells of its parent"
  return ⟨partition, up, fun x => funext fun t => by
    refine Eq.trans ?_ ((Partition.total_counts C.within (fun c => if up.getD c 0 = t then 1 else 0) x).symm.trans ?_)
    · refine total_congr fun v m => ?_
      simp only [nested v (List.mem_range.1 m), eq_comm (a := t)]
      cases x v <;> simp
    · exact total_congr fun c _ => by simp only; split <;> simp⟩

/-- A fact whose terms are multiples of counts. -/
structure CountRow (C : Cells p) where
  terms : List Term
  bound : Int
  equal : Bool
  weight : Nat
  within : ∀ t ∈ terms, t.x < C.size
  holds : ∀ y, C.Solves y → bound ≤ weighted terms y ∧ (equal → weighted terms y = bound)

def State.countRow (s : State p) (C : Cells p) (id : Nat) : Check (CountRow C) := do
  let ⟨f, valid⟩ ← s.fact id
  let ⟨free⟩ ← need f.rests.isEmpty s!"fact {id} rests on an assumption"
  let ⟨inScope⟩ ← need (f.span ≤ p.vars) s!"fact {id} has a defined variable"
  let guess := f.row.terms.foldl (fun a t => a.setIfInBounds (C.partition.cell t.x) t.c) (Array.replicate C.size 0)
  let terms := sparse guess C.size []
  let ⟨within⟩ ← need (∀ t ∈ terms, t.x < C.size) "there is no such cell"
  let dense := addInto (.replicate C.size 0) 1 terms
  let spread := (Array.range p.vars).map fun v => dense.getD (C.partition.cell v) 0
  let ⟨same⟩ ← need (sparse spread p.vars [] = f.row.terms) s!"fact {id} does not have one coefficient on each cell"
  return ⟨terms, f.row.bound, f.row.equal, f.weight, within, by
    rintro _ ⟨x, solution, rfl⟩
    have ⟨z, agree, solution, defined⟩ := s.context.extend x solution
    have holds := agree.symm.holds (f.span_eq ▸ inScope) (valid.holds z solution defined (by simp [Rests.Met, List.isEmpty_iff.1 free]))
    have : weighted terms (C.counts x) = value f.row.terms x := by
      rw [← total_coefficients within, Partition.total_counts C.within, ← same, value_sparse, value_nil, Int.add_zero]
      refine total_congr fun v m => ?_
      have hv := List.mem_range.1 m
      have entry : spread.getD v 0 = dense.getD (C.partition.cell v) 0 := by simp [spread, hv]
      rw [entry, getD_addInto (by simpa using C.within v hv)]
      simp [C.within v hv]
    exact this ▸ ⟨holds.ge, holds.eq⟩⟩

/-- A permutation of the cells that takes the counts of a solution to those of another. -/
structure CellMap (C : Cells p) where
  images : Array Nat
  size_eq : images.size = C.size
  perm : ((List.range C.size).map (applyMap images)).Perm (.range C.size)
  keeps : ∀ y, C.Solves y → C.Solves (y ∘ applyMap images)

namespace CellMap

variable {C : Cells p}

@[inline] def image (g : CellMap C) (c : Nat) : Nat := applyMap g.images c

theorem image_lt (g : CellMap C) {c : Nat} (h : c < C.size) : g.image c < C.size :=
  List.mem_range.1 (g.perm.subset (List.mem_map_of_mem (List.mem_range.2 h)))

theorem total_image (g : CellMap C) (f : Nat → Int) : total (fun c => f (g.image c)) (.range C.size) = total f (.range C.size) :=
  total_map.symm.trans (total_perm g.perm)

def identity (C : Cells p) : CellMap C :=
  have same : applyMap (Array.range C.size) = id := funext fun c => by by_cases h : c < C.size <;> simp [applyMap, h]
  ⟨.range C.size, by simp, by simp [same], fun y h => by rwa [same]⟩

/-- First `inner`, and then `outer`. -/
def after (outer inner : CellMap C) : CellMap C :=
  have composed : applyMap (inner.images.map outer.image) = applyMap outer.images ∘ applyMap inner.images := funext fun c => by
    by_cases h : c < C.size <;> simp [applyMap, image, inner.size_eq, outer.size_eq, h]
  ⟨inner.images.map outer.image, by simp [inner.size_eq],
    by rw [composed, ← List.map_map]; exact (inner.perm.map _).trans outer.perm,
    fun y h => by rw [composed]; exact inner.keeps _ (outer.keeps y h)⟩

end CellMap

def Cells.cellMap (C : Cells p) (symmetry : Symmetry p) : Check (CellMap C) := do
  let σ := applyMap symmetry.images
  let images := C.tabulate (C.partition.cell ∘ σ)
  let reason := "one of its symmetries does not permute the cells"
  let ⟨size⟩ ← need (images.size = C.size) reason
  let ⟨onCells⟩ ← checkPermutes C.size images reason
  let ⟨follows⟩ ← checkBelow p.vars fun v _ => need (C.partition.cell (σ v) = applyMap images (C.partition.cell v)) reason
  return ⟨images, size, onCells.perm, by
    rintro _ ⟨x, solution, rfl⟩
    refine ⟨x ∘ σ, symmetry.keeps x solution, funext fun c => ?_⟩
    by_cases h : c < C.size
    · refine Eq.trans (total_congr fun v m => ?_) (total_map.symm.trans (total_perm symmetry.permutes.perm))
      have hv := List.mem_range.1 m
      have : applyMap images c = C.partition.cell (σ v) ↔ c = C.partition.cell v := by
        rw [follows v hv]
        exact ⟨onCells.injective c h _ (C.within v hv), congrArg _⟩
      simp only [σ] at this
      simp only [σ, this, Function.comp]
    · have fixed : applyMap images c = c := by simp [applyMap, size, h]
      simp only [Function.comp, fixed, counts, Partition.counts_beyond C.within (Nat.le_of_not_lt h)]⟩

/-- A row laid out for a leaf that uses it alone: its coefficient of each cell, and the families in which it has any. -/
structure LoneRow (C : Cells p) (families : Array (List Nat)) where
  coefficients : Array Int
  touched : List Nat
  bound : Int
  weight : Nat
  holds : ∀ y, C.Solves y → bound ≤ total (fun t => total (fun c => coefficients.getD c 0 * y c) (families.getD t [])) touched

/-- Rows are laid out only while that takes no more entries than this. -/
def maxLoneEntries : Nat := 2 ^ 21

def CountRow.lone {C : Cells p} (row : CountRow C) (families : Array (List Nat)) (parents : List Nat)
    (covers : (parents.flatMap (families.getD · [])).Perm (.range C.size)) : LoneRow C families :=
  let coefficients := addInto (.replicate C.size 0) 1 row.terms
  ⟨coefficients, parents.filter fun t => (families.getD t []).any (coefficients.getD · 0 != 0), row.bound, row.weight, fun y solves => by
    have whole : total (fun c => coefficients.getD c 0 * y c) (.range C.size) = weighted row.terms y := by
      rw [← total_coefficients row.within]
      refine total_congr fun c m => ?_
      rw [getD_addInto (by simpa using m)]; simp [List.mem_range.1 m]
    refine Int.le_trans (row.holds y solves).1 (Int.le_of_eq ?_)
    rw [← whole, ← total_perm covers, total_flatMap, total_filter]
    refine total_congr fun t _ => ?_
    split
    next => rfl
    next untouched =>
      refine (total_congr fun c m => ?_).trans total_zero
      have zero : coefficients.getD c 0 = 0 := Decidable.byContradiction fun h => untouched (List.any_eq_true.2 ⟨c, m, bne_iff_ne.2 h⟩)
      rw [zero, Int.zero_mul]⟩

structure Level (p : System) where
  cells : Cells p
  sizes : Array Int
  sizes_eq : ∀ c < cells.size, sizes.getD c 0 = cells.counts (fun _ => true) c
  /-- For a level that names no parent, this has all the variables in one cell. -/
  parent : Coarser cells
  /-- The sizes of the cells of the parent that it names. -/
  parentSizes : Array Int
  /-- This level, its parent, and so on up. -/
  above : List (Coarser cells)
  /-- The cells of the parent. -/
  parents : List Nat
  /-- The cells inside each of them. -/
  families : Array (List Nat)
  families_eq : ∃ n, families = (Array.range n).map fun t => cells.all.filter (parent.up.getD · 0 = t)
  covers : (parents.flatMap (families.getD · [])).Perm (.range cells.size)
  rows : Array (CountRow cells)
  /-- The first rows again. Most leaves use just one row, and need then not pass over all the cells. -/
  loneRows : Array (LoneRow cells families)
  symmetries : Array (CellMap cells)
  identity : CellMap cells

namespace Level

variable {L : Level p}

@[inline] def family (L : Level p) (t : Nat) : List Nat := L.families.getD t []

theorem family_eq {t : Nat} (h : t < L.families.size) : L.family t = L.cells.all.filter (L.parent.up.getD · 0 = t) := by
  have ⟨n, e⟩ := L.families_eq
  have : t < n := by simpa [e] using h
  simp [family, e, this]

theorem lt_of_mem_family {t c : Nat} (m : c ∈ L.family t) : c < L.cells.size := by
  by_cases h : t < L.families.size
  · exact Cells.mem_all.1 (List.mem_filter.1 (family_eq h ▸ m)).1
  · simp [family, h] at m

theorem total_family {t : Nat} (h : t < L.families.size) (y : Counts) :
    total y (L.family t) = lump L.cells.size (L.parent.up.getD · 0) y t := by
  simp only [family_eq h, total_filter, lump, L.cells.all_eq, decide_eq_true_eq]

theorem total_families (f : Nat → Int) : total (fun t => total f (L.family t)) L.parents = total f (.range L.cells.size) :=
  total_flatMap.symm.trans (total_perm L.covers)

end Level

def maxFamily : Nat := 256

def Cells.of (p : System) (cells : List Nat) : Check (Cells p) := do
  rule (cells.length = p.vars && cells.all (· < p.vars)) "it does not give a cell to each of the question's variables"
  let size := cells.foldl (fun size cell => max size (cell + 1)) 0
  unless size ≤ Partition.maxCells do throw (.uncovered "a level with more than 2^19 cells")
  let partition := Partition.of cells
  let ⟨within⟩ ← checkBelow p.vars fun v _ => need (partition.cell v < size) "there is no such cell"
  return ⟨partition, size, .range size, rfl, within⟩

def Cells.sizes (C : Cells p) : { sizes : Array Int // ∀ c < C.size, sizes.getD c 0 = C.counts (fun _ => true) c } :=
  ⟨addInto (.replicate C.size 0) 1 (ones ((List.range p.vars).map C.partition.cell)), fun c h => by
    rw [getD_addInto (by simpa using h), value_ones, ← total_count, total_map]
    simp [h, Partition.counts, eq_comm (a := c)]⟩

def State.level (s : State p) (parent : Option (Level p)) (cells rows symmetries : List Nat) : Check (Level p) := do
  let C ← Cells.of p cells
  let sizes := C.sizes
  rule (sizes.1.all (0 < ·)) "one of its cells is empty"
  let up ← C.coarser (parent.elim (.of []) (·.cells.partition))
  let count := parent.elim 1 (·.cells.size)
  let families := (Array.range count).map fun t => C.all.filter (up.up.getD · 0 = t)
  refuseUnless (parent.isNone || families.all (·.length ≤ maxFamily)) "a level parts a cell of its parent into more than 256"
  let ⟨covers⟩ ← checkPerm ((List.range count).flatMap (families.getD · [])) C.size "a cell is in no cell of its parent"
  let rows ← rows.toArray.mapM (s.countRow C)
  return {
    cells := C, sizes := sizes.1, sizes_eq := sizes.2
    parent := up, parentSizes := parent.elim #[] (·.sizes)
    above := ← (C.partition :: parent.elim [] (·.above.map (·.partition))).mapM C.coarser
    parents := .range count, families, families_eq := ⟨count, rfl⟩, covers
    rows, loneRows := (rows.take (maxLoneEntries / C.size)).map (·.lone families _ covers)
    symmetries := ← symmetries.toArray.mapM fun id => do C.cellMap (← s.symmetry id)
    identity := .identity C }

end Referee
