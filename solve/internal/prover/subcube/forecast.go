package subcube

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// A sampler says when a forecast is due. Each is made from more cases than the last, and so much
// later that it takes a small share of the time. Its trees are stored, and serve the proof too.
type sampler struct{ made int }

const (
	firstForecast = 300 * time.Millisecond
	firstWidth    = 16
	maxForecasts  = 6
)

// due gives the number of cases to sample on each level, or 0.
func (s *sampler) due(elapsed time.Duration) (width int) {
	if s.made == maxForecasts || elapsed < firstForecast<<(2*s.made) {
		return 0
	}
	s.made++
	return firstWidth << (s.made - 1)
}

// A sample is a case that stands for so many.
type sample struct {
	key    key
	weight float64
}

// forecast estimates the work of the whole proof by Chen's stratified sampling (1992). It follows a few
// cases on each level, and weighs each by the number that it stands for. A class that has
// several classes above it is met under each, and so counts for that much less each time.
func (r *run) forecast(b *brancher, width int) (total, searched int64, err error) {
	random := rand.New(rand.NewPCG(uint64(width), 0))
	var sum float64
	for classes := []sample{{root, 1}}; len(classes) > 0; {
		var below []sample
		if err := b.shareAmongParents(classes); err != nil {
			return 0, 0, err
		}
		for cases := classes; len(cases) > 0; {
			var postponed []sample
			for _, s := range cases {
				t, grown, err := r.treeOf(b, s.key)
				if err != nil {
					return 0, 0, err
				}
				if grown {
					searched += t.work
				}
				sum += s.weight * float64(t.work)
				for _, k := range slices.Compact(slices.Sorted(slices.Values(t.cited))) {
					if k.depth() == s.key.depth() && k.postponed() {
						postponed = append(postponed, sample{k, s.weight})
					} else if k.depth() > s.key.depth() {
						below = append(below, sample{k, s.weight})
					}
				}
			}
			cases = thin(postponed, 1+width/postponedShare, random)
		}
		classes = thin(below, width, random)
	}
	return int64(min(sum, math.MaxInt64/2)), searched, nil
}

// postponedShare keeps the sample of postponed cases smaller, since each can take a second.
const postponedShare = 16

// thin draws at most width of the samples, each with a chance in proportion to its weight, and keeps their total weight.
func thin(samples []sample, width int, random *rand.Rand) (drawn []sample) {
	if len(samples) <= width {
		return samples
	}
	var total float64
	for _, s := range samples {
		total += s.weight
	}
	stride := total / float64(width)
	ahead := random.Float64() * stride
	for _, s := range samples {
		hits := math.Ceil((s.weight - ahead) / stride)
		ahead += hits*stride - s.weight
		if hits > 0 {
			drawn = append(drawn, sample{s.key, hits * stride})
		}
	}
	return drawn
}

// shareAmongParents divides the weight of each class of one level by the number of classes above it.
func (b *brancher) shareAmongParents(classes []sample) error {
	depth := classes[0].key.depth()
	if depth < 2 {
		return nil
	}
	l, coarse := b.tower.built(depth-1), b.tower.built(depth-2)
	projections := l.projections(b.tower.Digits, coarse)
	for i, s := range classes {
		counts, parents := s.key.statement().counts, map[key]bool{}
		for _, p := range projections {
			class, _, err := b.canonical(b.ctx, coarse, p.apply(nil, counts, coarse), nil)
			if err != nil {
				return err
			}
			parents[statement{counts: class}.key()] = true
		}
		classes[i].weight /= float64(len(parents))
	}
	return nil
}
