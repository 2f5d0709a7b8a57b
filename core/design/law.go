package design

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"crucis/core/phrase"
)

// Kinds of Law.
const (
	Fixed       = ""            // always Mean
	Uniform     = "uniform"     // from Min to Max
	Exponential = "exponential" // with the given Mean
	Clipped     = "clipped"     // Exponential, with values beyond Min and Max set to them
	Redrawn     = "redrawn"     // Exponential, drawn again until between Min and Max
	Listed      = "listed"      // one of Values, in proportion to Weights
)

// Laws lists the kinds of Law.
var Laws = []string{Fixed, Uniform, Exponential, Clipped, Redrawn, Listed}

// Law is a fixed or randomly drawn quantity.
type Law struct {
	Kind    string    `yaml:"law"`
	Mean    float64   `yaml:"mean,omitempty"`
	Min     float64   `yaml:"min,omitempty"`
	Max     float64   `yaml:"max,omitempty"` // for Clipped and Redrawn, 0 means three times Mean
	Values  []float64 `yaml:"values,omitempty"`
	Weights []float64 `yaml:"weights,omitempty"` // equal if empty
}

// Always returns the fixed law of x.
func Always(x float64) Law { return Law{Mean: x} }

// ceiling is the upper bound of a Clipped or Redrawn law.
func (l *Law) ceiling() float64 {
	if l.Max == 0 {
		return 3 * l.Mean
	}
	return l.Max
}

// sampler is a Law made ready for many draws.
type sampler struct {
	*Law
	top        float64   // the ceiling, or for Redrawn the chance of falling below it
	cumulative []float64 // of Listed's weights
}

func (l *Law) sampler() sampler {
	s := sampler{Law: l, top: l.ceiling()}
	if l.Kind == Redrawn {
		s.top = -math.Expm1(-(s.top - l.Min) / l.Mean)
	} else if l.Kind == Listed && l.Weights != nil {
		s.cumulative = floats.CumSum(make([]float64, len(l.Weights)), l.Weights)
	}
	return s
}

func (s *sampler) draw(random *rand.Rand) float64 {
	switch s.Kind {
	case Fixed:
		return s.Mean
	case Uniform:
		return s.Min + (s.Max-s.Min)*random.Float64()
	case Exponential:
		return s.Mean * random.ExpFloat64()
	case Clipped:
		return min(max(s.Mean*random.ExpFloat64(), s.Min), s.top)
	case Redrawn: // by the inverse of the truncated distribution
		return s.Min - s.Mean*math.Log1p(-s.top*random.Float64())
	}
	if s.cumulative == nil {
		return s.Values[random.IntN(len(s.Values))]
	}
	// 1 − u lies in (0, 1], so a value of weight 0 is never drawn.
	i, _ := slices.BinarySearch(s.cumulative, (1-random.Float64())*s.cumulative[len(s.cumulative)-1])
	return s.Values[i]
}

// Expected returns the true mean, which bounds move away from Mean.
func (l *Law) Expected() float64 {
	switch l.Kind {
	case Uniform:
		return (l.Min + l.Max) / 2
	case Clipped:
		return l.Min + l.Mean*(math.Exp(-l.Min/l.Mean)-math.Exp(-l.ceiling()/l.Mean))
	case Redrawn:
		width := l.ceiling() - l.Min
		return l.Min + l.Mean - width/math.Expm1(width/l.Mean)
	case Listed:
		return stat.Mean(l.Values, l.Weights)
	}
	return l.Mean
}

// Bounds returns the least and greatest value; for Exponential, the greatest likely one.
func (l *Law) Bounds() (least, greatest float64) {
	switch l.Kind {
	case Fixed:
		return l.Mean, l.Mean
	case Uniform:
		return l.Min, l.Max
	case Exponential:
		return 0, 3 * l.Mean
	case Listed:
		return floats.Min(l.Values), floats.Max(l.Values)
	}
	return l.Min, l.ceiling()
}

// Describe writes the law in a few words, with a unit such as " s".
func (l *Law) Describe(unit string) string {
	least, greatest := l.Bounds()
	span := phrase.Number(least) + " to " + phrase.Number(greatest) + unit
	switch l.Kind {
	case Fixed:
		return phrase.Number(l.Mean) + unit
	case Exponential:
		return "exponential, mean " + phrase.Number(l.Mean) + unit
	case Uniform, Listed:
		return span
	}
	return span + ", mean " + phrase.Number(l.Expected()) + unit
}

// check returns the field at fault, if any. Times may not be negative.
func (l *Law) check(isTime bool) (field any, err error) {
	for _, x := range append([]float64{l.Mean, l.Min, l.Max}, l.Values...) {
		if !(math.Abs(x) <= largestNumber) {
			return &l.Mean, fmt.Errorf("must be a number no larger than %s", phrase.Whole(largestNumber))
		}
	}
	switch l.Kind {
	case Fixed:
		field = &l.Mean
	case Uniform:
		if field = &l.Min; l.Max < l.Min {
			return &l.Max, errors.New("the largest value is below the smallest")
		}
	case Exponential, Clipped, Redrawn:
		if field = &l.Min; l.Mean <= 0 {
			return &l.Mean, errors.New("an exponential's mean must be above 0")
		}
		if l.Kind != Exponential && (l.Min < 0 || l.ceiling() <= l.Min) {
			return &l.Max, errors.New("the upper bound must be above the lower, and the lower at least 0")
		}
	case Listed:
		if field = &l.Values; len(l.Values) == 0 {
			return field, errors.New("list at least one value")
		}
		if w := l.Weights; w != nil && (len(w) != len(l.Values) || !(floats.Min(w) >= 0 && floats.Sum(w) > 0 && floats.Sum(w) < 1e300)) {
			return &l.Weights, errors.New("give one weight for each value, none negative and not all 0")
		}
	default:
		return &l.Kind, fmt.Errorf("there is no law %q; write a number, or choose from %s", l.Kind, strings.Join(Laws[1:], ", "))
	}
	if least, _ := l.Bounds(); isTime && least < 0 {
		return field, errors.New("a time cannot be negative")
	}
	return nil, nil
}

// As returns a law of another kind with the same nominal mean.
func (l *Law) As(kind string) Law {
	mean := l.nominal()
	switch kind {
	case Fixed:
		return Always(mean)
	case Uniform:
		return Law{Kind: kind, Min: mean - math.Abs(mean)/2, Max: mean + math.Abs(mean)/2}
	case Listed:
		return Law{Kind: kind, Values: []float64{mean}}
	}
	if mean <= 0 {
		mean = 1
	}
	return Law{Kind: kind, Mean: mean}
}

// nominal is the mean that a protocol would state, before any bounds.
func (l *Law) nominal() float64 {
	if _, err := l.check(false); err == nil && (l.Kind == Uniform || l.Kind == Listed) {
		return l.Expected()
	}
	return l.Mean
}
