import Referee.Kernel.Sum
/-! # The words of a proof step -/
namespace Referee

inductive Word
  | number (n : Int)
  | literal (l : Literal)
  | other (text : String)

/-- A number in a step is less than 2^63 in size. -/
@[inline] def numberLimit : UInt64 := 0x8000000000000000

/-- The value of the digits from `i` up to `stop`, or `numberLimit` if there is anything else. -/
def digitsValue (bytes : ByteArray) (i stop : Nat) (value : UInt64) : UInt64 :=
  if i < stop then
    let digit := bytes.get! i - '0'.toUInt8
    if digit > 9 || value > numberLimit / 10 then numberLimit else digitsValue bytes (i + 1) stop (10 * value + digit.toUInt64)
  else value

def wordOf (bytes : ByteArray) (start stop : Nat) : Word :=
  let first := bytes.get! start
  let negated := first = '~'.toUInt8 && bytes.get! (start + 1) = 'x'.toUInt8
  let signed := first = '-'.toUInt8 || first = '+'.toUInt8
  let isLiteral := negated || first = 'x'.toUInt8
  let i := if negated then start + 2 else if signed || isLiteral then start + 1 else start
  let value := digitsValue bytes i stop 0
  if i ≥ stop || value ≥ numberLimit || isLiteral && (value = 0 || value.toNat > maxVars) then
    .other ((String.fromUTF8? (bytes.extract start stop)).getD "?")
  else if isLiteral then .literal ⟨value.toNat - 1, !negated⟩
  else .number (if first = '-'.toUInt8 then -value.toNat else value.toNat)

/-- The words from `start` up to `stop`, read from the right. `i` is where the current one is known to reach. -/
def wordsOf (bytes : ByteArray) (start i stop : Nat) (later : List Word) : List Word :=
  if start < i then
    if bytes.get! (i - 1) != ' '.toUInt8 then wordsOf bytes start (i - 1) stop later
    else wordsOf bytes start (i - 1) (i - 1) (if i < stop then wordOf bytes i stop :: later else later)
  else if i < stop then wordOf bytes i stop :: later else later

/-- Nothing has a negative number, so such a reference is read as one past every limit, which is as wrong. -/
def toId (n : Int) : Nat := if n < 0 then maxId + 2 else n.toNat

def unreadable {α : Type} : Check α := throw (.refused "it cannot be read")

end Referee
