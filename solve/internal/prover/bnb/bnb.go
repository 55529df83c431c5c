// Package bnb is branch and bound whose whole tree is a proof.
//
// Each leaf is an LP's certificate of infeasibility, found in floating point, rounded
// to integers and confirmed exactly; a ray that does not survive costs only a further
// branch. The root bound comes from the LP on a quotient of the model, with rounding
// cuts. From there the search proves one better bound after another, each by a
// complete proof, so that a stopped run keeps the last.
//
// On a cube it follows Östergård and Blass: it fixes the number of ones in the whole
// cube, then in each half, each quarter and so on. Each of these levels is a small
// integer program, and a distribution that is an image of an earlier one is closed by
// that symmetry. Other models have one level, the variables themselves. Within a level
// it is orbital branching: a bound holds for the whole orbit of its column under the
// stabiliser of the open cases. On the variables, a bound also holds wherever a symmetry
// takes the cases on which it rests to open ones (isomorphs.go).
package bnb

import (
	"context"
	"errors"

	"hatcheck/claim"
	"hatcheck/encode"
)

// A Ledger is where a search learns what is known, and reports what it finds.
type Ledger interface {
	// Open gives the least and the greatest cost that are still in question.
	Open() (floor, ceiling int64)
	// Found takes a solution.
	Found(claim.Assignment) error
	// Refuted takes a proof that no solution costs at most limit.
	Refuted(limit int64, proof claim.Proof, tree Tree) error
}

// A Tree describes the search behind a proof.
type Tree struct {
	// Leaves counts the cases that were closed by a contradiction.
	Leaves int
	// Symmetric reports whether the proof declares any symmetry.
	Symmetric bool
}

// Options say what a search may use.
type Options struct {
	// Group holds symmetries of the model, or is nil.
	Group *encode.Group
	// Symmetry lets the proofs declare its elements.
	Symmetry bool
	// Split asks for subcube levels, if the model Splits.
	Split bool
}

// Splits reports whether a group, which may be nil, shows the variables as the words of a product.
func Splits(model *claim.Model, group *encode.Group) bool { return splittingOf(model, group) != nil }

// Search closes the gap between the ledger's bounds, until ctx ends or the LPs grow too large.
func Search(ctx context.Context, model *claim.Model, options Options, ledger Ledger) error {
	s, rows := &search{ctx: ctx, ledger: ledger}, newSystem(model)
	if options.Split && !rows.heavy {
		s.splitting = splittingOf(model, options.Group)
	}
	if options.Symmetry && options.Group != nil {
		s.group, s.generators = options.Group, options.Group.Generators
	}
	if s.splitting == nil {
		var err error
		if rows, err = withCliques(ctx, rows); err != nil {
			return err
		}
	}
	return s.run(rows)
}

func (s *search) run(rows *system) (err error) {
	s.system, err = s.strengthenRoot(rows)
	if errors.Is(err, errTooLarge) {
		return lagrangianBound(s.ctx, rows.model, s.ledger)
	} else if err != nil {
		return err
	}
	s.rootSystem, s.facesAt = s.system, firstFaces
	if err := s.climb(); !errors.Is(err, errTooLarge) {
		return err
	}
	return nil
}
