/-!
# Checks that return proofs, and finite sums

A check returns its result together with a proof of what the result means. Lean erases the proofs
when it compiles, so the code that is proved is the code that runs.
-/
namespace Referee

inductive Fault
  /-- The certificate is well formed but wrong: status 1. -/
  | wrong (reason : String)
  /-- It is malformed or past a limit: status 2. -/
  | refused (reason : String)
  /-- The referee has no proved check for it: status 2. -/
  | uncovered (what : String)
  deriving Inhabited

def Fault.inside (place : String) : Fault → Fault
  | .wrong reason => .wrong s!"{place}: {reason}"
  | .refused reason => .refused s!"{place}: {reason}"
  | .uncovered what => .uncovered what

abbrev Check := Except Fault

/-- A proof of `p`, as a value that a check can return. -/
structure Proved (p : Prop) : Type where
  proof : p

/-- Gives a proof of `p`, or finds the certificate wrong. -/
@[macro_inline] def need (p : Prop) [d : Decidable p] (reason : String) : Check (Proved p) :=
  if h : p then .ok ⟨h⟩ else .error (.wrong reason)

/-- Rejects for a rule of the format that the proof of soundness does not need. -/
@[macro_inline] def rule (ok : Bool) (reason : String) : Check Unit :=
  if ok then .ok () else .error (.wrong reason)

@[macro_inline] def refuseUnless (ok : Bool) (reason : String) : Check Unit :=
  if ok then .ok () else .error (.refused reason)

variable {α β : Type}

/-- Checks each member of a list. -/
@[specialize] def checkAll {p : α → Prop} (check : (a : α) → Check (Proved (p a))) :
    (l : List α) → Check (Proved (∀ a ∈ l, p a)) :=
  fun l => go l l id
where
  @[specialize] go (l rest : List α) (done : (∀ a ∈ rest, p a) → ∀ a ∈ l, p a) : Check (Proved (∀ a ∈ l, p a)) :=
    match rest, done with
    | [], done => .ok ⟨done nofun⟩
    | a :: rest, done =>
      match check a with
      | .error e => .error e
      | .ok ⟨h⟩ => go l rest fun hr => done (List.forall_mem_cons.2 ⟨h, hr⟩)

/-- Checks each of 0, ..., n - 1, without listing them. -/
@[specialize] def checkBelow {p : Nat → Prop} (n : Nat) (check : (i : Nat) → i < n → Check (Proved (p i))) :
    Check (Proved (∀ i < n, p i)) :=
  go n (Nat.le_refl n) fun _ h _ => by omega
where
  @[specialize] go (left : Nat) (hl : left ≤ n) (done : ∀ i, i < n - left → i < n → p i) : Check (Proved (∀ i < n, p i)) :=
    match left, hl, done with
    | 0, _, done => .ok ⟨fun i h => done i h h⟩
    | left + 1, hl, done =>
      match check (n - (left + 1)) (by omega) with
      | .error e => .error e
      | .ok ⟨h⟩ => go left (by omega) fun i hi hn =>
        if e : i = n - (left + 1) then e ▸ h else done i (by omega) hn

/-- `f` permutes 0, ..., n - 1. -/
structure Permutes (n : Nat) (f : Nat → Nat) : Prop where
  injective : ∀ i < n, ∀ j < n, f i = f j → i = j
  perm : ((List.range n).map f).Perm (.range n)

@[inline] def applyMap (images : Array Nat) (i : Nat) : Nat := images.getD i i

def checkPermutes (n : Nat) (images : Array Nat) (reason : String) : Check (Proved (Permutes n (applyMap images))) := do
  let back := n.fold (fun i _ back => back.setIfInBounds (applyMap images i) i) (Array.replicate n 0)
  let ⟨inverse⟩ ← checkBelow n fun i _ =>
    need (applyMap images i < n ∧ applyMap back i < n ∧ applyMap back (applyMap images i) = i ∧ applyMap images (applyMap back i) = i) reason
  have injective (i : Nat) (hi : i < n) (j : Nat) (hj : j < n) (e : applyMap images i = applyMap images j) : i = j := by
    rw [← (inverse i hi).2.2.1, e, (inverse j hj).2.2.1]
  have nodup : ((List.range n).map (applyMap images)).Nodup := List.pairwise_map.2 <|
    List.nodup_range.imp_of_mem fun hi hj ne e => ne (injective _ (List.mem_range.1 hi) _ (List.mem_range.1 hj) e)
  return ⟨injective, (List.perm_ext_iff_of_nodup nodup List.nodup_range).2 fun i => by
    simp only [List.mem_map, List.mem_range]
    exact ⟨fun ⟨j, hj, e⟩ => e ▸ (inverse j hj).1, fun hi => ⟨_, (inverse i hi).2.1, (inverse i hi).2.2.2⟩⟩⟩

/-- The sum of `f` over a list. -/
@[inline] def total (f : α → Int) (l : List α) : Int := l.foldl (fun s a => s + f a) 0

variable {f g : α → Int} {l m : List α}

theorem foldl_add (s : Int) : l.foldl (fun s a => s + f a) s = s + total f l := by
  induction l generalizing s with
  | nil => simp [total]
  | cons a l ih => simp only [total, List.foldl_cons]; rw [ih, ih (0 + f a)]; omega

@[simp] theorem total_nil : total f [] = 0 := rfl

@[simp] theorem total_cons {a : α} : total f (a :: l) = f a + total f l := by
  rw [total, List.foldl_cons, foldl_add]; omega

@[simp] theorem total_append : total f (l ++ m) = total f l + total f m := by
  rw [total, List.foldl_append, foldl_add]; rfl

theorem total_map {h : β → α} {l : List β} : total f (l.map h) = total (fun b => f (h b)) l := by
  simp only [total, List.foldl_map]

theorem total_flatMap {h : β → List α} {l : List β} : total f (l.flatMap h) = total (fun b => total f (h b)) l := by
  induction l <;> simp [*]

theorem total_le (h : ∀ a ∈ l, f a ≤ g a) : total f l ≤ total g l := by
  induction l with
  | nil => simp
  | cons a l ih =>
    have ⟨ha, hl⟩ := List.forall_mem_cons.1 h
    simpa using Int.add_le_add ha (ih hl)

theorem total_congr (h : ∀ a ∈ l, f a = g a) : total f l = total g l :=
  Int.le_antisymm (total_le fun a m => Int.le_of_eq (h a m)) (total_le fun a m => Int.le_of_eq (h a m).symm)

theorem total_add : total (fun a => f a + g a) l = total f l + total g l := by
  induction l <;> simp [*]; omega

theorem total_sub : total (fun a => f a - g a) l = total f l - total g l := by
  induction l <;> simp [*]; omega

theorem total_mul (k : Int) : total (fun a => k * f a) l = k * total f l := by
  induction l <;> simp [*, Int.mul_add]

@[simp] theorem total_zero : total (fun _ => 0) l = 0 := by
  induction l <;> simp [*]

theorem total_perm (h : l.Perm m) : total f l = total f m := by
  induction h <;> simp [*]; omega

theorem total_filter {p : α → Bool} : total f (l.filter p) = total (fun a => if p a then f a else 0) l := by
  induction l with
  | nil => rfl
  | cons a l ih => cases h : p a <;> simp [h, ih]

theorem total_count {p : α → Bool} : total (fun a => if p a then 1 else 0) l = l.countP p := by
  induction l with
  | nil => rfl
  | cons a l ih => cases h : p a <;> simp [h, ih]; omega

theorem member_le_total (h : ∀ a ∈ l, 0 ≤ f a) {a : α} (ha : a ∈ l) : f a ≤ total f l := by
  obtain ⟨s, t, rfl⟩ := List.append_of_mem ha
  have hs : total (fun _ => 0) s ≤ total f s := total_le fun b hb => h b (by simp [hb])
  have ht : total (fun _ => 0) t ≤ total f t := total_le fun b hb => h b (by simp [hb])
  simp at *; omega

theorem total_single (n i : Nat) (f : Nat → Int) :
    total (fun j => if j = i then f j else 0) (List.range n) = if i < n then f i else 0 := by
  induction n with
  | zero => simp
  | succ n ih =>
    simp only [List.range_succ, total_append, ih, total_cons, total_nil]
    by_cases e : n = i
    · simp [e]
    · have : i < n + 1 ↔ i < n := by omega
      simp [e, this]

end Referee
