package family

// Meaning states what the family's Sentence speaks of, for a reader who does not have the paper.
func (f *Family) Meaning() string {
	const seating = "To seat a list of differences modulo M is to choose a pair x, x + d for each difference d, with all these residues distinct."
	switch f.Name {
	case Couples:
		return seating
	case Bacher:
		return "Bacher's conjecture, for the modulus M, says that every list of ⌊M/2⌋ units can be seated modulo M. " + seating
	}
	return "Conjecture 7 of “Almost optimal pairing strategy for Tic-Tac-Toe with numerous directions”, after Kruczek and Sundberg, " +
		"says that for any N vectors the torus Z_2N^D can be partitioned into pairs x, x + v, with one pair on each line along each vector v. " +
		"The vectors here have order 2N."
}
