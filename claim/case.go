package claim

// A Level parts the question's variables into cells, so that a Case can reason about
// the number of ones in each cell, which are far fewer numbers than the variables.
type Level struct {
	// Parent is a level whose cells are unions of these, or 0.
	Parent ID
	// Cells holds the cell of variable v at index v−1. Cells are numbered from 0.
	Cells []int64
	// Rows are facts that have one coefficient on each cell, and Symmetries permute the
	// cells. A Node names either by its index here.
	Rows, Symmetries []ID
}

// A Case is a set of assignments, with the proof that none of them is a solution.
type Case struct {
	// Level has the cells of Limits and Tree.
	Level ID
	// Counts are the numbers of ones in the first cells of that level's parent.
	Counts []int64
	Limits []Limit
	// Tree lists the nodes of a branch-and-bound tree, each before those below it.
	Tree []Node
}

// A Limit keeps the number of ones in a cell between Least and Most.
type Limit struct{ Cell, Least, Most int64 }

// A Node is a branch or a leaf of a Case's tree.
type Node struct {
	Kind    NodeKind
	Numbers []int64
}

// A NodeKind says what a node does. docs/certificates.md specifies them.
type NodeKind uint8

// The kinds of node, with the Numbers that each takes.
const (
	// NodeAtLeast takes a cell and a count. One tree follows for the cell having at least
	// that many ones, and then one for fewer.
	NodeAtLeast NodeKind = iota
	// NodeAtMost is the same for at most that many, and then more.
	NodeAtMost
	// NodeMirror takes symmetries, whose product carries the known bounds to other cells.
	// One tree follows.
	NodeMirror
	// NodeSum is a leaf. It takes pairs of a gap, which is the number of rows to skip,
	// and a multiplier of the next row. The sum cannot be met.
	NodeSum
	// NodeSee is a leaf. It takes an earlier case, and symmetries whose product takes
	// all that is left into that case.
	NodeSee
)

// nodeWords holds the word for each NodeKind.
var nodeWords = [...]string{">=", "<=", "mirror", "sum", "see"}
