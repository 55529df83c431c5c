import Referee.Linear
/-! # Linear forms as arrays, with a coefficient for each variable -/
namespace Referee

variable {x : Assignment}

/-- The value of an array that has a coefficient for each variable. -/
def denseValue (a : Array Int) (x : Assignment) : Int :=
  total (fun v => if x v then a.getD v 0 else 0) (List.range a.size)

def addInto (a : Array Int) (k : Int) : List Term → Array Int
  | [] => a
  | t :: ts => addInto (a.setIfInBounds t.x (a.getD t.x 0 + k * t.c)) k ts

@[simp] theorem size_addInto {a : Array Int} {k : Int} {ts : List Term} : (addInto a k ts).size = a.size := by
  induction ts generalizing a <;> simp [addInto, *]

theorem denseValue_addInto {a : Array Int} {k : Int} {ts : List Term} (h : ∀ t ∈ ts, t.x < a.size) :
    denseValue (addInto a k ts) x = denseValue a x + k * value ts x := by
  induction ts generalizing a with
  | nil => simp [addInto]
  | cons t ts ih =>
    have ⟨ht, hts⟩ := List.forall_mem_cons.1 h
    have single := total_single a.size t.x fun _ => k * if x t.x then t.c else 0
    rw [if_pos ht] at single
    rw [addInto, ih (by simpa using hts), value_cons, Int.mul_add, ← Int.add_assoc, ← single,
      denseValue, denseValue, ← total_add, Array.size_setIfInBounds]
    congr 1
    refine total_congr fun v _ => ?_
    by_cases e : v = t.x
    · subst e; cases x t.x <;> simp [ht]
    · simp [e, Ne.symm e]

/-- Lists the nonzero entries of `a` below `n`, in front of `later`. -/
def sparse (a : Array Int) : (n : Nat) → (later : List Term) → List Term
  | 0, later => later
  | n + 1, later => let c := a.getD n 0; sparse a n (if c = 0 then later else ⟨c, n⟩ :: later)

theorem value_sparse {a : Array Int} {n : Nat} {later : List Term} :
    value (sparse a n later) x = total (fun v => if x v then a.getD v 0 else 0) (List.range n) + value later x := by
  induction n generalizing later with
  | zero => simp [sparse]
  | succ n ih =>
    simp only [sparse, ih, List.range_succ, total_append, total_cons, total_nil]
    by_cases e : a.getD n 0 = 0
    · simp only [e, if_true, ite_self]; omega
    · simp only [e, if_false, value_cons]; omega

theorem getD_addInto {a : Array Int} {k : Int} {ts : List Term} {i : Nat} (h : i < a.size) :
    (addInto a k ts).getD i 0 = a.getD i 0 + k * value ts (· == i) := by
  induction ts generalizing a with
  | nil => simp [addInto]
  | cons t ts ih =>
    rw [addInto, ih (by simpa using h), value_cons, Int.mul_add, ← Int.add_assoc]
    congr 1
    by_cases e : t.x = i <;> simp [e, h]

end Referee
