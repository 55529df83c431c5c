package subcube

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"hatcheck/internal/scheduler"
)

// A sampler says when a forecast is due. Each is made from more cases than the last, and so much
// later that it takes a small share of the time. Its trees are stored, and serve the proof too.
type sampler struct{ made int }

const (
	firstForecast = 1500 * time.Millisecond
	firstWidth    = 32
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
	// promise is in proportion to a guess at the work below it.
	promise float64
}

// forecast estimates the work of the whole proof by Chen's stratified sampling (1992). It follows a few
// cases on each level, and weighs each by the number that it stands for. A class that has
// several classes above it is met under each, and so counts for that much less each time.
func (r *run) forecast(b *brancher, width int) (total, searched int64, err error) {
	random := rand.New(rand.NewPCG(uint64(width), 0))
	var sum float64
	for classes := []sample{{root, 1, 1}}; len(classes) > 0; {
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
						postponed = append(postponed, sample{k, s.weight, 1})
					} else if k.depth() > s.key.depth() {
						below = append(below, sample{k, s.weight, 1})
					}
				}
			}
			cases = thin(postponed, 1+width/postponedShare, random)
		}
		below = thin(below, candidatesEach*width, random)
		if err := b.guessPromise(below); err != nil {
			return 0, 0, err
		}
		classes = thin(below, width, random)
	}
	return int64(min(sum, math.MaxInt64/2)), searched, nil
}

// postponedShare keeps the sample of postponed cases smaller, since each can take a second.
const postponedShare = 16

// thin draws at most width of the samples, each with a chance in proportion to its weight and its
// promise. The weights grow to make up for the chances.
func thin(samples []sample, width int, random *rand.Rand) (drawn []sample) {
	if len(samples) <= width {
		return samples
	}
	var total float64
	for _, s := range samples {
		total += s.weight * s.promise
	}
	stride := total / float64(width)
	ahead := random.Float64() * stride
	for _, s := range samples {
		hits := math.Ceil((s.weight*s.promise - ahead) / stride)
		ahead += hits*stride - s.weight*s.promise
		if hits > 0 {
			drawn = append(drawn, sample{s.key, max(stride/s.promise, s.weight), 1})
		}
	}
	return drawn
}

// candidatesEach is the number of classes whose promise is guessed, for each one that is followed.
const candidatesEach = 64

// guessPromise goes by the classes' room. A few roomy ones hold most of a proof's work, and a
// sample that went by weight alone would often miss them, and be ten times too low.
func (b *brancher) guessPromise(classes []sample) error {
	for i, s := range classes {
		room, err := b.room(s.key)
		if err != nil {
			return err
		}
		classes[i].promise = float64(room) / roomPerDoubling
	}
	slices.SortStableFunc(classes, func(a, b sample) int { return cmp.Compare(b.promise, a.promise) })
	var mean float64
	for i := range slices.Backward(classes) {
		classes[i].promise = math.Exp2(classes[i].promise - classes[0].promise)
		mean += classes[i].promise / float64(len(classes))
	}
	for i := range classes { // so that a wrong guess cannot hide a class
		classes[i].promise += mean / 4
	}
	return nil
}

const roomPerDoubling = 8

// room is the logarithm of the number of values that a case's forms can take together. It is
// an integer, so that all machines agree on it.
func (b *brancher) room(k key) (room int, err error) {
	if b.level, err = b.tower.level(b.ctx, k.depth()); err != nil {
		return 0, err
	}
	b.statement, b.nodes = k.statement(), b.nodes[:0]
	if !b.setRanges() {
		return 0, nil
	}
	for _, form := range b.ranges[len(b.sizes):] {
		room += int(roomPerDoubling*math.Log2(float64(1+max(form.width(), 0))) + 0.5)
	}
	return room, scheduler.Yield(b.ctx)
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
