import Referee.Replay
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

/-- Nothing has a negative number, so such a reference is read as one past every limit, which is as wrong. -/
private def toId (n : Int) : Nat := if n < 0 then maxId + 2 else n.toNat

/-- The numbers with which the words begin, and the words after them. -/
private def numbers (words : List Word) (found : List Int := []) : List Int × List Word :=
  match words with
  | .number n :: rest => numbers rest (n :: found)
  | rest => (found.reverse, rest)

private def unreadable {α : Type} : Check α := throw (.refused "it cannot be read")

private def onlyNumbers (words : List Word) : Check (List Int) :=
  if let (found, []) := numbers words then return found else unreadable

private def ids (words : List Word) : Check (List Nat) := List.map toId <$> onlyNumbers words

private def row (terms : Array Term) : List Word → Check Constraint
  | .number c :: .literal ⟨x, true⟩ :: rest => row (terms.push ⟨c, x⟩) rest
  | [.other ">=", .number bound] => return ⟨terms.toList, bound, false⟩
  | _ => unreadable

private def sum (id : Nat) (summands : List (Int × Summand)) : List Word → Check Step
  | .number k :: .number fact :: rest => sum id ((k, .fact (toId fact)) :: summands) rest
  | .number k :: .literal l :: rest => sum id ((k, .literal l) :: summands) rest
  | [] => return .sum id summands 1
  | [.other "/", .number divisor] => if divisor = 0 then unreadable else return .sum id summands divisor
  | _ => unreadable

private def clause (id : Nat) (literals : List Literal) : List Word → Check Step
  | .literal l :: rest => clause id (l :: literals) rest
  | .other "by" :: hints => .clause id literals <$> ids hints
  | _ => unreadable

private partial def tree : List Word → Check (Tree × List Word)
  | [] => throw (.wrong "its tree ends with a branch still open")
  | .other node :: words =>
    match node, numbers words with
    | "sum", (given, words) => return (.sum given, words)
    | "see", (cited :: symmetries, words) => return (.see (toId cited) (symmetries.map toId), words)
    | "mirror", (symmetries, words) => do
      let (rest, words) ← tree words
      return (.mirror (symmetries.map toId) rest, words)
    | ">=", ([cell, count], words) | "<=", ([cell, count], words) => do
      let (first, words) ← tree words
      let (rest, words) ← tree words
      return (.branch (node = ">=") (toId cell) count first rest, words)
    | "see", _ | ">=", _ | "<=", _ => throw (.wrong "a node has too few numbers, or too many")
    | _, _ => unreadable
  | _ => unreadable

private def limits (found : Array Limit) : List Word → List Limit × List Word
  | .number cell :: .number least :: .number most :: rest => limits (found.push ⟨toId cell, least, most⟩) rest
  | rest => (found.toList, rest)

private def case (id level : Nat) (words : List Word) : Check Step := do
  let (counts, words) := numbers words
  let (given, .other "by" :: words) := (if let .other "limits" :: words := words then limits #[] words else ([], words)) | unreadable
  let (proof, []) ← tree words | throw (.wrong "nodes are left over after its tree")
  return .case id level counts.toArray given proof

private def level (id parent : Nat) (words : List Word) : Check Step := do
  let (cells, .other "rows" :: words) := numbers words | unreadable
  let (rows, .other "symmetries" :: words) := numbers words | unreadable
  return .level id parent (cells.map toId) (rows.map toId) (← ids words)

private def miscounted (words : List Word) : Check Step := do
  discard <| ids words
  throw (.wrong "it has too few references, or too many")

private def numbered (version id : Nat) : String → List Word → Check Step
  | "sum", words => sum id [] words
  | "clause", words => clause id [] words
  | "assume", words => .assume id <$> row #[] words
  | "define", .literal ⟨y, true⟩ :: .other "as" :: words => .define id y <$> row #[] words
  | "close", [.number a, .number b] => return .close id (toId a) (toId b)
  | "symmetry", words => .symmetry id <$> onlyNumbers words
  | "image", .number σ :: .number fact :: hints => .image id (toId σ) (toId fact) <$> ids hints
  | "close", words | "image", words => miscounted words
  | "level", .number parent :: .other "cells" :: words => if version < 2 then unreadable else level id (toId parent) words
  | "case", .number given :: .other "counts" :: words => if version < 2 then unreadable else case id (toId given) words
  | _, _ => unreadable

/-- How much of a step a message quotes. -/
def quotedBytes : Nat := 60

def quoteStep (bytes : ByteArray) (start stop : Nat) : String :=
  let text := (String.fromUTF8? (bytes.extract start (min stop (start + quotedBytes)))).getD "?"
  "step " ++ (if stop > start + quotedBytes then text ++ "..." else text).quote

/-- Reads the step whose text runs from `start` up to `stop`, in a certificate of this format version. -/
def readStep (version : Nat) (bytes : ByteArray) (start stop : Nat) : Check Step :=
  match wordsOf bytes start stop stop [] with
  | .number id :: .other name :: words => numbered version (toId id) name words
  | .other "delete" :: words => .delete <$> ids words
  | [.other "qed", .number id] => return .qed (toId id)
  | .other "qed" :: words => miscounted words
  | _ => unreadable

end Referee
