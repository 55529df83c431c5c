import Referee.Read.Certificate
/-! `lake env lean Axioms.lean` fails unless the theorem and the program rest on Lean's own three axioms alone. -/

/-- info: 'Referee.sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Referee.sound

/-- info: 'Referee.confirm' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Referee.confirm
