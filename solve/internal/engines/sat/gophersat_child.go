package sat

import (
	"bufio"
	"encoding/binary"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/crillab/gophersat/solver"
)

// childVariable, in the environment, turns any program that imports this package
// into a gophersat child before its main or its tests begin.
const childVariable = "HATCHECK_GOPHERSAT_CHILD"

func init() {
	if os.Getenv(childVariable) == "" {
		return
	}
	// A terminal or a batch system signals every process of a job. That is for the parent,
	// which would take our end for a crash. The child ends when its input closes.
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// The main goroutine is bound to its thread during init, which makes it slow to wake.
	go serve(bufio.NewReaderSize(os.Stdin, 1<<16), bufio.NewWriter(os.Stdout))
	select {}
}

// serve keeps to the one path through gophersat that gives right answers: a parse of
// slices or of PB constraints, and then a single plain Solve.
func serve(in *bufio.Reader, out *bufio.Writer) {
	problem, inputs := parse(in)
	go func() {
		_, _ = io.Copy(io.Discard, in) // until the parent is gone
		os.Exit(0)
	}()
	s := solver.New(problem)
	s.Certified, s.CertChan = true, make(chan string, 64)
	var status solver.Status
	go func() {
		status = s.Solve()
		close(s.CertChan)
	}()
	// A write fails only if the parent is gone.
	for lemma := range s.CertChan {
		_, _ = out.WriteString(lemma)
		_ = out.WriteByte('\n')
	}
	verdict := []byte{markUnsatisfiable}
	if status == solver.Sat {
		verdict[0] = markSatisfiable
		for _, value := range s.Model()[:inputs] {
			verdict = append(verdict, '0')
			if value {
				verdict[len(verdict)-1] = '1'
			}
		}
	}
	_, _ = out.Write(verdict)
	_ = out.Flush()
}

func parse(in *bufio.Reader) (_ *solver.Problem, inputs int) {
	next := func(count int) []int {
		numbers := make([]int, count)
		for i := range numbers {
			n, err := binary.ReadVarint(in)
			if err != nil {
				os.Exit(0) // the parent is gone
			}
			numbers[i] = int(n)
		}
		return numbers
	}
	counts := next(3)
	vars, inputs := counts[0], counts[1]
	var clauses [][]int
	var rows []solver.PBConstr
	for range counts[2] {
		head := next(2)
		if lits := next(head[0]); head[1] == 1 {
			clauses = append(clauses, lits)
		} else {
			rows = append(rows, solver.PBConstr{Lits: lits, Weights: next(head[0]), AtLeast: head[1]})
		}
	}
	if len(rows) == 0 {
		return solver.ParseSliceNb(clauses, max(vars, 1)), inputs
	}
	for _, clause := range clauses {
		rows = append(rows, solver.PropClause(clause...))
	}
	// A row that says nothing declares the highest variable.
	return solver.ParsePBConstrs(append(rows, solver.PBConstr{Lits: []int{vars}})), inputs
}
