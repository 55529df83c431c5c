import Referee.Rows.Encoding
/-!
# The numbers of a `symmetry` step in a Hamming space

Nothing is proved here, and nothing need be: the kernel checks the map against the rows.
-/
namespace Referee

def naturals (numbers : List Int) : Check (List Nat) := do
  rule (numbers.all (0 ≤ ·)) "it has a negative number"
  return numbers.map Int.toNat

/-- Reads t p_0 ... p_(n-1): move bit i to bit p_i, and then XOR with t. -/
def cubeImages (n : Nat) (numbers : List Int) : Check (Array Nat) := do
  let t :: places ← naturals numbers | throw (.wrong "it has no numbers")
  rule (places.length = n && places.all (· < n) && t < 2 ^ n) "it is no symmetry of the cube"
  return places.foldl (init := #[t]) fun images place =>
    let bit := 1 <<< place
    images ++ images.map (· ^^^ bit)

/-- Reads, for each place, the place to which it moves and the images of its letters. -/
def placeImages (alphabets : List Nat) (numbers : List Int) : Check (Array Nat) := do
  let mut rest ← naturals numbers
  let mut images := #[0]
  for q in alphabets do
    let place :: after := rest | throw (.wrong "it has too few numbers")
    let letters := (after.take q).toArray
    rest := after.drop q
    rule (alphabets[place]? = some q && letters.size = q && letters.all (· < q)) "it is no symmetry of the space"
    let unit := (alphabets.drop (place + 1)).prod
    images := images.flatMap fun image => letters.map (image + unit * ·)
  rule rest.isEmpty "it has too many numbers"
  return images

def Space.images : Space → List Int → Check (Array Nat)
  | .hamming alphabets => if alphabets.all (· = 2) then cubeImages alphabets.length else placeImages alphabets
  | .graph .. => listedImages

/-- The same, where each vertex has a variable for each of some cells. -/
def Space.cellImages (s : Space) (cells : Nat) (numbers : List Int) : Check (Array Nat) :=
  match s with
  | .hamming _ => return (← s.images numbers).flatMap fun v => (Array.range cells).map (v * cells + ·)
  | .graph .. => listedImages numbers

end Referee
