import Referee.Cases.Tree
import Referee.Read.Words
/-!
# The text of a case's tree

Trees are most of a long proof, so they are read straight from the bytes. Read from the right, each
node comes after its numbers and its subtrees, so no recursion is needed.
-/
namespace Referee

/-- Whether the bytes from `start` up to `stop` spell `name`. -/
def spells (bytes : ByteArray) (start stop : Nat) (name : ByteArray) : Bool :=
  stop - start = name.size && same name.size
where
  same : Nat → Bool
    | 0 => true
    | i + 1 => bytes.get! (start + i) = name.get! i && same i

private def caseName := "case".toUTF8
private def byName := "by".toUTF8
private def sumName := "sum".toUTF8
private def seeName := "see".toUTF8
private def mirrorName := "mirror".toUTF8
private def atLeastName := ">=".toUTF8
private def atMostName := "<=".toUTF8

/-- The first place from `i` on that is a space, or with `space := false` is none; or else `stop`. -/
private def seek (bytes : ByteArray) (space : Bool) (i stop : Nat) : Nat :=
  if i < stop then (if (bytes.get! i = ' '.toUInt8) == space then i else seek bytes space (i + 1) stop) else stop

private partial def findBy (bytes : ByteArray) (i stop : Nat) : Option Nat :=
  let first := seek bytes false i stop
  let last := seek bytes true first stop
  if first = stop then none else if spells bytes first last byName then first else findBy bytes last stop

/-- If the step is a case, the place of its word "by". -/
def treeStart (bytes : ByteArray) (start stop : Nat) : Option Nat :=
  let first := seek bytes false (seek bytes true (seek bytes false start stop) stop) stop
  let last := seek bytes true first stop
  if spells bytes first last caseName then findBy bytes last stop else none

private def wordStart (bytes : ByteArray) (start i : Nat) : Nat :=
  if start < i && bytes.get! (i - 1) != ' '.toUInt8 then wordStart bytes start (i - 1) else i
decreasing_by simp_all; omega

/-- Reads on from `i` to the left. `numbers` and `trees` are what has been read and not yet used. -/
private partial def nodes (bytes : ByteArray) (start i : Nat) (numbers : List Int) (trees : List Tree) : Check Tree :=
  if i ≤ start then
    match numbers, trees with
    | [], [tree] => return tree
    | [], _ => throw (.wrong "its nodes do not make one tree")
    | _, _ => unreadable
  else if bytes.get! (i - 1) = ' '.toUInt8 then nodes bytes start (i - 1) numbers trees
  else
    let first := wordStart bytes start i
    let value := digitsValue bytes first i 0
    if value < numberLimit then nodes bytes start first (value.toNat :: numbers) trees
    else if spells bytes first i sumName then nodes bytes start first [] (.sum numbers :: trees)
    else if spells bytes first i atLeastName || spells bytes first i atMostName then
      match numbers, trees with
      | [cell, count], side :: rest :: trees =>
        nodes bytes start first [] (.branch (bytes.get! first = '>'.toUInt8) (toId cell) count side rest :: trees)
      | _, _ => throw (.wrong "a branch takes a cell, a count and two trees")
    else if spells bytes first i seeName then
      match numbers with
      | cited :: symmetries => nodes bytes start first [] (.see (toId cited) (symmetries.map toId) :: trees)
      | [] => throw (.wrong "a leaf cites no case")
    else if spells bytes first i mirrorName then
      match trees with
      | rest :: trees => nodes bytes start first [] (.mirror (numbers.map toId) rest :: trees)
      | [] => throw (.wrong "no tree follows a mirror")
    else if let .number n := wordOf bytes first i then nodes bytes start first (n :: numbers) trees
    else unreadable

def readTree (bytes : ByteArray) (start stop : Nat) : Check Tree := nodes bytes start stop [] []

end Referee
