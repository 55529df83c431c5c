import Referee.Kernel.Replay
/-! # The text of a proof step -/
namespace Referee

inductive Word
  | number (n : Int)
  | literal (l : Literal)
  | other (text : String)

/-- The value of the digits from `i` up to `stop`, or `bad` if there is anything else. -/
private def digits (bytes : ByteArray) (i stop : Nat) (value bad : UInt64) : UInt64 :=
  if i < stop then
    let digit := bytes.get! i - '0'.toUInt8
    if digit > 9 || value > bad / 10 then bad else digits bytes (i + 1) stop (10 * value + digit.toUInt64) bad
  else value

private def wordOf (bytes : ByteArray) (start stop : Nat) : Word :=
  let first := bytes.get! start
  let negated := first = '~'.toUInt8 && bytes.get! (start + 1) = 'x'.toUInt8
  let signed := first = '-'.toUInt8 || first = '+'.toUInt8
  let isLiteral := negated || first = 'x'.toUInt8
  let i := if negated then start + 2 else if signed || isLiteral then start + 1 else start
  let limit : UInt64 := 0x8000000000000000
  let value := digits bytes i stop 0 limit
  if i ≥ stop || value ≥ limit || isLiteral && (value = 0 || value.toNat > maxVars) then
    .other ((String.fromUTF8? (bytes.extract start stop)).getD "?")
  else if isLiteral then .literal ⟨value.toNat - 1, !negated⟩
  else .number (if first = '-'.toUInt8 then -value.toNat else value.toNat)

/-- The words from `start` up to `stop`, read from the right. `i` is where the current one is known to reach. -/
private def wordsOf (bytes : ByteArray) (start i stop : Nat) (later : List Word) : List Word :=
  if start < i then
    if bytes.get! (i - 1) != ' '.toUInt8 then wordsOf bytes start (i - 1) stop later
    else wordsOf bytes start (i - 1) (i - 1) (if i < stop then wordOf bytes i stop :: later else later)
  else if i < stop then wordOf bytes i stop :: later else later

/-- No fact has a negative ID, so such a reference is read as one past the limit, which is as wrong. -/
private def toId (n : Int) : Nat := if n < 0 then maxId + 2 else n.toNat

private def numbers (found : Array Int) : List Word → Option (List Int)
  | [] => some found.toList
  | .number n :: rest => numbers (found.push n) rest
  | _ => none

private def ids (words : List Word) : Option (List Nat) := (numbers #[] words).map (·.map toId)

private def row (terms : Array Term) : List Word → Option Constraint
  | .number c :: .literal ⟨x, true⟩ :: rest => row (terms.push ⟨c, x⟩) rest
  | [.other ">=", .number bound] => some ⟨terms.toList, bound, false⟩
  | _ => none

private def sum (id : Nat) (summands : List (Int × Summand)) : List Word → Option Step
  | .number k :: .number fact :: rest => sum id ((k, .fact (toId fact)) :: summands) rest
  | .number k :: .literal l :: rest => sum id ((k, .literal l) :: summands) rest
  | [] => some (.sum id summands 1)
  | [.other "/", .number divisor] => if divisor = 0 then none else some (.sum id summands divisor)
  | _ => none

private def clause (id : Nat) (literals : List Literal) : List Word → Option Step
  | .literal l :: rest => clause id (l :: literals) rest
  | .other "by" :: hints => .clause id literals <$> ids hints
  | _ => none

private def numbered (id : Nat) : String → List Word → Option Step
  | "sum", words => sum id [] words
  | "clause", words => clause id [] words
  | "assume", words => .assume id <$> row #[] words
  | "define", .literal ⟨y, true⟩ :: .other "as" :: words => .define id y <$> row #[] words
  | "close", [.number a, .number b] => some (.close id (toId a) (toId b))
  | "symmetry", words => .symmetry id <$> numbers #[] words
  | "image", .number σ :: .number fact :: hints => .image id (toId σ) (toId fact) <$> ids hints
  | _, _ => none

/-- How much of a step a message quotes. -/
def quotedBytes : Nat := 60

def quote (bytes : ByteArray) (start stop : Nat) : String :=
  let text := (String.fromUTF8? (bytes.extract start (min stop (start + quotedBytes)))).getD "?"
  (if stop > start + quotedBytes then text ++ "..." else text).quote

/-- Whether this is a step that takes only references, and has the wrong number of them. -/
private def miscounted : List Word → Bool
  | .number _ :: .other "close" :: words | .number _ :: .other "image" :: words | .other "qed" :: words => (ids words).isSome
  | _ => false

def readStep (bytes : ByteArray) (start stop : Nat) : Check Step :=
  let step := match wordsOf bytes start stop stop [] with
    | .number id :: .other name :: words => numbered (toId id) name words
    | .other "delete" :: words => .delete <$> ids words
    | [.other "qed", .number id] => some (.qed (toId id))
    | _ => none
  match step with
  | some step => return step
  | none =>
    if miscounted (wordsOf bytes start stop stop []) then throw (.wrong s!"step {quote bytes start stop} has too few references, or too many")
    else throw (.refused s!"cannot read the proof step {quote bytes start stop}")

end Referee
