import Referee.Kernel.Clause
import Referee.Kernel.Split
import Referee.Kernel.Symmetry
/-! # Replaying a proof, one step at a time -/
namespace Referee

inductive Step
  | sum (id : Nat) (summands : List (Int × Summand)) (divisor : Int)
  | define (id y : Nat) (row : Constraint)
  | clause (id : Nat) (literals : List Literal) (hints : List Nat)
  | assume (id : Nat) (row : Constraint)
  | close (id assumption contradiction : Nat)
  | symmetry (id : Nat) (numbers : List Int)
  | image (id symmetry source : Nat) (hints : List Nat)
  | delete (ids : List Nat)
  | qed (id : Nat)

/-- A replay can reach `refuted` only with a proof that the system has no solution. -/
inductive Replay (p : System)
  | running (s : State p)
  | refuted (proof : ∀ x, ¬ p.Solution x)

variable {p : System}

def Replay.start (p : System) : Check (Replay p) := .running <$> State.start p

def Replay.step : Replay p → Step → Check (Replay p)
  | .refuted _, _ => throw (.wrong "it comes after qed")
  | .running s, step =>
    match step with
    | .sum id summands divisor => do .running <$> s.add id (← s.sum summands divisor)
    | .define id y row => .running <$> s.define id y row
    | .clause id literals hints => do .running <$> s.add id (← s.clause literals hints)
    | .assume id row => .running <$> s.assume id row
    | .close id assumption contradiction => do .running <$> s.add id (← s.close assumption contradiction)
    | .symmetry id numbers => .running <$> s.declare id numbers
    | .image id symmetry source hints => do .running <$> s.add id (← s.image symmetry source hints)
    | .delete ids => .running <$> ids.foldlM State.delete s
    | .qed id => return .refuted (← s.qed id).proof

def Replay.finish : Replay p → Check (Proved (∀ x, ¬ p.Solution x))
  | .refuted proof => return ⟨proof⟩
  | .running _ => throw (.wrong "the proof ends without qed")

end Referee
