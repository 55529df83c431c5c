import Referee.Cases.Level
/-! # Boxes: a least and a greatest count for each cell -/
namespace Referee

variable {p : System}

structure Limit where
  cell : Nat
  least : Int
  most : Int

def Limit.Holds (l : Limit) (y : Counts) : Prop := l.least ≤ y l.cell ∧ y l.cell ≤ l.most

structure Box where
  lows : Array Int
  highs : Array Int

namespace Box

@[inline] def least (b : Box) (c : Nat) : Int := b.lows.getD c 0
@[inline] def most (b : Box) (c : Nat) : Int := b.highs.getD c 0

def Has (b : Box) (size : Nat) (y : Counts) : Prop := ∀ c < size, b.least c ≤ y c ∧ y c ≤ b.most c

@[inline] def meet (b : Box) (l : Limit) : Box :=
  let ⟨lows, highs⟩ := b
  ⟨if lows.getD l.cell 0 < l.least then lows.setIfInBounds l.cell l.least else lows,
    if l.most < highs.getD l.cell 0 then highs.setIfInBounds l.cell l.most else highs⟩

/-- Replaces a cell's range. -/
@[inline] def put (b : Box) (l : Limit) : Box :=
  let ⟨lows, highs⟩ := b
  ⟨lows.setIfInBounds l.cell l.least, highs.setIfInBounds l.cell l.most⟩

variable {b : Box} {size : Nat} {y : Counts}

private theorem getD_set {a : Array Int} {i c : Nat} {v : Int} {P : Int → Prop} (old : P (a.getD c 0)) (new : i = c → P v) :
    P ((a.setIfInBounds i v).getD c 0) := by
  by_cases e : i = c
  · by_cases h : c < a.size
    · simpa [e, h] using new e
    · simpa [e, h] using old
  · simpa [e] using old

theorem Has.meet (h : b.Has size y) {l : Limit} (holds : l.Holds y) : (b.meet l).Has size y := by
  intro c hc
  constructor
  · simp only [Box.meet, least]
    split
    · exact getD_set (P := (· ≤ y c)) (h c hc).1 (· ▸ holds.1)
    · exact (h c hc).1
  · simp only [Box.meet, most]
    split
    · exact getD_set (P := (y c ≤ ·)) (h c hc).2 (· ▸ holds.2)
    · exact (h c hc).2

theorem meet_narrows (b : Box) (l : Limit) (c : Nat) : b.least c ≤ (b.meet l).least c ∧ (b.meet l).most c ≤ b.most c := by
  simp only [Box.meet, least, most]
  constructor <;> split
  next h => exact getD_set (P := (_ ≤ ·)) (Int.le_refl _) (· ▸ Int.le_of_lt h)
  next => exact Int.le_refl _
  next h => exact getD_set (P := (· ≤ _)) (Int.le_refl _) (· ▸ Int.le_of_lt h)
  next => exact Int.le_refl _

theorem Has.put (h : b.Has size y) {l : Limit} (holds : l.Holds y) : (b.put l).Has size y := fun c hc =>
  ⟨getD_set (P := (· ≤ y c)) (h c hc).1 (· ▸ holds.1), getD_set (P := (y c ≤ ·)) (h c hc).2 (· ▸ holds.2)⟩

theorem put_put {l m : Limit} (h : l.cell = m.cell) : (b.put l).put m = b.put m := by simp [put, h]

theorem Has.meetAll {α : Type} (h : b.Has size y) {items : List α} {limit : α → Limit} (holds : ∀ a ∈ items, (limit a).Holds y) :
    (items.foldl (fun b a => b.meet (limit a)) b).Has size y :=
  List.foldlRecOn (motive := fun b => Box.Has b size y) _ _ h fun _ has a m => has.meet (holds a m)

def isEmpty (b : Box) (C : Cells p) : Bool := C.all.any fun c => b.most c < b.least c

theorem not_has {C : Cells p} (h : b.isEmpty C) : ¬ b.Has C.size y := fun has => by
  have ⟨c, m, crossed⟩ := List.any_eq_true.1 h
  have := has c (Cells.mem_all.1 m)
  have := of_decide_eq_true crossed
  omega

end Box

/-- What all the nodes of one case share: its level, and the counts of the first cells of the parent. -/
structure Frame (p : System) where
  level : Level p
  counts : Array Int
  fits : counts.size ≤ level.families.size

/-- The first counts are those listed. -/
def Starts (y : Counts) (counts : Array Int) : Prop := ∀ t (h : t < counts.size), y t = counts[t]

namespace Frame

variable {F : Frame p} {b : Box} {y : Counts}

abbrev size (F : Frame p) : Nat := F.level.cells.size

/-- These are the counts of a solution that has the frame's counts in the parent. -/
def Admits (F : Frame p) (y : Counts) : Prop :=
  F.level.cells.Solves y ∧ Starts (lump F.size (F.level.parent.up.getD · 0) y) F.counts

theorem Admits.total_family (h : F.Admits y) {t : Nat} (counted : t < F.counts.size) : total y (F.level.family t) = F.counts[t] :=
  (Level.total_family (Nat.lt_of_lt_of_le counted F.fits) y).trans (h.2 t counted)

/-- Narrows each cell of a counted family to what the others leave for it. -/
def settle (F : Frame p) (b : Box) (t : Nat) : Box :=
  if counted : t < F.counts.size then
    let family := F.level.family t
    let spare := F.counts[t] - total b.least family
    let excess := total b.most family - F.counts[t]
    family.foldl (fun b c => b.meet ⟨c, b.most c - excess, b.least c + spare⟩) b
  else b

theorem Admits.settle (h : F.Admits y) (has : b.Has F.size y) (t : Nat) : (F.settle b t).Has F.size y := by
  unfold Frame.settle
  split
  next counted =>
    let Settling (next : Box) := next.Has F.size y ∧ ∀ c, b.least c ≤ next.least c ∧ next.most c ≤ b.most c
    refine (List.foldlRecOn (motive := Settling) _ _ ⟨has, fun _ => ⟨Int.le_refl _, Int.le_refl _⟩⟩ fun next ⟨inside, narrower⟩ c m =>
      ⟨inside.meet ?_, fun d => ⟨Int.le_trans (narrower d).1 (next.meet_narrows _ d).1, Int.le_trans (next.meet_narrows _ d).2 (narrower d).2⟩⟩).1
    have low := member_le_total (f := fun c => y c - b.least c) (fun c m => Int.sub_nonneg_of_le (has c (Level.lt_of_mem_family m)).1) m
    have high := member_le_total (f := fun c => b.most c - y c) (fun c m => Int.sub_nonneg_of_le (has c (Level.lt_of_mem_family m)).2) m
    rw [total_sub, h.total_family counted] at low high
    have := narrower c
    simp only [Limit.Holds]; omega
  next => exact has

def settleAll (F : Frame p) (b : Box) : Box := F.level.parents.foldl F.settle b

theorem Admits.settleAll (h : F.Admits y) (has : b.Has F.size y) : (F.settleAll b).Has F.size y :=
  List.foldlRecOn (motive := fun b => Box.Has b F.size y) _ _ has fun _ has t _ => h.settle has t

@[inline] def narrow (F : Frame p) (b : Box) (l : Limit) : Box := F.settle (b.put l) (F.level.parent.up.getD l.cell 0)

theorem Admits.narrow (h : F.Admits y) (has : b.Has F.size y) {l : Limit} (holds : l.Holds y) : (F.narrow b l).Has F.size y :=
  h.settle (has.put holds) _

def start (F : Frame p) (limits : List Limit) : Box :=
  F.settleAll (limits.foldl Box.meet ⟨.replicate F.size 0, F.level.sizes⟩)

theorem Admits.start (h : F.Admits y) {limits : List Limit} (holds : ∀ l ∈ limits, l.Holds y) : (F.start limits).Has F.size y := by
  refine h.settleAll (Box.Has.meetAll (limit := id) (fun c hc => ?_) holds)
  obtain ⟨x, _, rfl⟩ := h.1
  have bounds := F.level.cells.partition.counts_bounds p.vars c x
  exact ⟨by simpa [Box.least, hc] using bounds.1, by rw [Box.most, F.level.sizes_eq c hc]; exact bounds.2⟩

/-- No solution with the frame's counts lies in the box. -/
def Excludes (F : Frame p) (b : Box) : Prop := ∀ y, F.Admits y → ¬ b.Has F.size y

end Frame
end Referee
