package solve

import (
	"context"
	"slices"

	"hatcheck/certify"
	"hatcheck/claim"
	"hatcheck/solve/internal/cube/construct"
)

// Extend verifies the certificate of a partition of a cube, and builds from its cell a witness
// for another, by doubling, multiplying and adding coordinates. Either question may also be
// a perfect pair. The witness has not been checked yet: Known.AddWitness does that.
func Extend(ctx context.Context, c *claim.Certificate, q claim.Question) (claim.Witness, error) {
	routes := extensions(c.Question, q)
	if routes == nil || c.Witness == nil {
		return nil, claim.Inputf("no construction leads from a witness of %.80s to one of %.80s", c.Question, q)
	}
	if _, err := certify.Verify(ctx, c); err != nil {
		return nil, err
	}
	return routes[0].Build(ctx, func(context.Context, claim.Question) (claim.Witness, error) { return c.Witness, nil })
}

// WorthExtending reports whether a witness of part would Extend to q, where Solve has no
// construction of its own that is as quick.
func WorthExtending(ctx context.Context, part, q claim.Question) bool {
	if extensions(part, q) == nil {
		return false
	}
	own := construct.Partitions(ctx, Subject(q).(claim.Partition))
	return !slices.ContainsFunc(own, func(route construct.Route) bool { return route.Effort < construct.FindBase })
}

func extensions(part, q claim.Question) []construct.Route {
	from, fromPartition := Subject(part).(claim.Partition)
	to, toPartition := Subject(q).(claim.Partition)
	if !fromPartition || !toPartition || from == to || from.Validate() != nil || to.Validate() != nil {
		return nil
	}
	return construct.Extensions(from, to)
}
