import Referee.Witness.Sets
/-!
# Unions of cosets, and direct sums

Like a recipe, such a code is written out as a bitmap, which is then checked word by word.
-/
namespace Referee

structure Cosets where
  moduli : List Nat
  /-- The syndrome of each letter of each place. -/
  columns : List (List Nat)
  syndromes : List Nat

structure Block where
  places : List Nat
  radius : Nat
  times : Nat
  cosets : Cosets

/-- Adds two numerals digit by digit. The moduli are listed from the last digit. -/
def addSyndromes : (moduli : List Nat) → (a b : Nat) → Nat
  | [], _, _ => 0
  | m :: rest, a, b => (a + b) % m + m * addSyndromes rest (a / m) (b / m)

def limitExpanded (alphabets : List Nat) : Check Unit :=
  unless alphabets.prod ≤ 2 ^ maxExpanded do throw (.uncovered s!"cosets in a space of more than 2^{maxExpanded} words")

def maxSyndromes : Nat := 2 ^ 23

def Cosets.expand (c : Cosets) (alphabets : List Nat) : Check Bitmap := do
  limitExpanded alphabets
  let order := c.moduli.prod
  let add := addSyndromes c.moduli.reverse
  refuseUnless (order ≤ maxSyndromes) "there are more syndromes than the limit of 2^23"
  rule (c.moduli.all (2 ≤ ·) && order ≤ alphabets.prod) "a modulus is less than 2, or there are more syndromes than words"
  rule (c.columns.map (·.length) = alphabets) "the columns do not have a syndrome for each letter"
  rule ((c.syndromes ++ c.columns.flatten).all (· < order)) "a syndrome is not in the group"
  rule (c.columns.all fun column => column.head? = some 0 && column.all fun a => (column.map (add a)).isPerm column)
    "a column is not closed under addition"
  let listed := c.syndromes.foldl Bitmap.insert (.empty order)
  rule (listed.size order = c.syndromes.length) "a syndrome is listed twice"
  let syndromes := c.columns.foldl (init := #[0]) fun prefixes column =>
    prefixes.foldl (fun longer s => column.foldl (fun longer a => longer.push (add s a)) longer) #[]
  rule ((syndromes.foldl Bitmap.insert (.empty order)).size order = order) "a syndrome is that of no word"
  return .tabulate syndromes.size fun v => listed.has syndromes[v]!

def expandSum (blocks : List Block) (alphabets : List Nat) (radius times : Nat) : Check Bitmap := do
  limitExpanded alphabets
  rule ((blocks.flatMap (·.places)).isPerm (.range alphabets.length) && blocks.all (!·.places.isEmpty))
    "the blocks do not part the places"
  rule ((blocks.map (·.radius)).sum ≤ radius && times ≤ (blocks.map (·.times)).prod) "the blocks do not add up to the covering asked for"
  let parts ← blocks.mapM fun block => do
    let own := block.places.map (alphabets[·]!)
    let code ← block.cosets.expand own
    discard <| checkCovers (.hamming own) block.radius block.times code
    return (code, block.places.map fun place => (alphabets[place]!, (alphabets.drop (place + 1)).prod))
  return .tabulate alphabets.prod fun v =>
    parts.all fun (code, digits) => code.has (digits.foldl (fun u (q, unit) => u * q + v / unit % q) 0)

end Referee
