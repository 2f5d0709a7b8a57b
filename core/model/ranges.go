package model

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"crucis/core/phrase"
)

// Span says whether a parameter varies in a contrast or a fit, and over what. A choice varies over all its options.
type Span struct {
	Varies bool    `yaml:"varies"`
	Min    float64 `yaml:"min"`
	Max    float64 `yaml:"max"`
	// OrUnset leaves the parameter off or automatic in half of all draws.
	OrUnset bool `yaml:"or_unset,omitempty"`
}

// Spans holds, by parameter, those that differ from the usual.
type Spans map[string]Span

// UsualSpan is the plausible range or, for a parameter that is normally left alone, its slider's.
func (p *Parameter) UsualSpan() Span {
	if p.Plausible != (Range{}) {
		return Span{Varies: true, Min: p.Plausible.Min, Max: p.Plausible.Max, OrUnset: p.InIntervals}
	}
	return Span{Min: p.SliderRange().Min, Max: p.SliderRange().Max, OrUnset: p.Unset != ""}
}

// FreeSpan is a parameter's span in a fit, unless the user gives another.
func (m *Model) FreeSpan(p *Parameter) Span {
	span := p.UsualSpan()
	bounds, free := m.Free[p.Name]
	if p == InverseTemperature {
		bounds, free = Range{Min: 0.01, Max: 30}, true // rewards come in any unit
	}
	if span.Varies, span.OrUnset = free, false; bounds != (Range{}) {
		span.Min, span.Max = bounds.Min, bounds.Max
	}
	return span
}

// Of returns the span of a parameter.
func (s Spans) Of(p *Parameter) Span {
	if span, own := s[p.Name]; own {
		return span
	}
	return p.UsualSpan()
}

// CheckSpans reports the first span that is unknown or invalid.
func (m *Model) CheckSpans(spans Spans) error {
	for _, name := range slices.Sorted(maps.Keys(spans)) {
		p, s := m.Parameter(name), spans[name]
		switch {
		case p == nil:
			return fmt.Errorf("%s has no parameter %q", m.Name, name)
		case p.Choices != nil || !s.Varies:
		case !(s.Max > s.Min):
			return fmt.Errorf("%s, %s: the range must end above its start; untick it to hold it at one value", m.Title, p.Label)
		case s.Min < p.Valid.Min || s.Max > p.Valid.Max:
			return fmt.Errorf("%s, %s: the range must lie within %g to %g", m.Title, p.Label, p.Valid.Min, p.Valid.Max)
		}
	}
	return nil
}

// Varied is a parameter with the span over which it varies.
type Varied struct {
	*Parameter
	Span
}

// Logarithmic reports whether the span is covered evenly in ratios.
func (v *Varied) Logarithmic() bool {
	return (v.Log || v.Max >= 100*v.Min) && v.Min > 0 && !v.InIntervals
}

// At returns the value at a share of the span, from 0 to 1: an index into Choices, or +Inf for unset.
func (v *Varied) At(share float64) float64 {
	if n := float64(len(v.Choices)); n > 0 {
		return min(math.Floor(share*n), n-1)
	}
	if v.OrUnset {
		if share *= 2; share > 1 {
			return math.Inf(1)
		}
	}
	x := v.Min + share*(v.Max-v.Min)
	if v.Logarithmic() {
		x = v.Min * math.Pow(v.Max/v.Min, share)
	}
	if v.Whole {
		return math.Round(x)
	}
	return min(max(x, v.Min), v.Max)
}

// Words writes a value of At for a reader.
func (v *Varied) Words(x float64) string {
	switch {
	case v.Choices != nil || math.IsInf(x, 1):
		return v.text(x, 1)
	case v.InIntervals:
		return phrase.Number(x) + " mean intervals"
	}
	return phrase.Number(x)
}

func (v *Varied) text(x, interval float64) string {
	switch {
	case v.Choices != nil:
		return v.Choices[int(x)]
	case math.IsInf(x, 1):
		return v.Unset
	case v.InIntervals:
		x = min(max(x*interval, v.Valid.Min), v.Valid.Max)
	}
	return phrase.Exact(x)
}

// Space is the parameters of one model that vary together.
type Space []Varied

// Space lists the parameters that vary. Those of the choice rule count only where there are choices.
func (m *Model) Space(spans Spans, choices bool) Space {
	var space Space
	for _, p := range m.Parameters {
		if span := spans.Of(p); span.Varies && (choices || p != InverseTemperature) {
			space = append(space, Varied{p, span})
		}
	}
	return space
}

// At returns the value of each parameter at its share.
func (s Space) At(shares []float64) []float64 {
	values := make([]float64, len(s))
	for i := range s {
		values[i] = s[i].At(shares[i])
	}
	return values
}

// Settings returns base with the given values in place. interval is the mean time between trials, in seconds.
func (s Space) Settings(base Settings, values []float64, interval float64) Settings {
	top := make(Settings, len(s))
	for i := range s {
		top[s[i].Name] = s[i].text(values[i], interval)
	}
	return base.With(top)
}

// Describe lists each parameter with its span.
func (s Space) Describe() string {
	if len(s) == 0 {
		return "nothing varies"
	}
	parts := make([]string, len(s))
	for i, v := range s {
		if parts[i] = v.Name + " " + phrase.Number(v.Min) + " to " + v.Words(v.Max); v.Choices != nil {
			parts[i] = v.Name + " " + phrase.List(v.Choices, "or")
		} else if v.OrUnset {
			parts[i] += " or " + v.Unset
		}
	}
	return strings.Join(parts, ", ")
}

// Correlation is Pearson's r between two lists of values, on the span's own scale and where both are numbers.
func (v *Varied) Correlation(a, b []float64) float64 {
	var x, y []float64
	for i := range a {
		if v.Logarithmic() && !math.IsInf(a[i]+b[i], 0) {
			x, y = append(x, math.Log(a[i])), append(y, math.Log(b[i]))
		} else if !math.IsInf(a[i]+b[i], 0) {
			x, y = append(x, a[i]), append(y, b[i])
		}
	}
	return stat.Correlation(x, y, nil)
}

// Hypercube returns points whose every coordinate has one value in each of n equal parts of 0 to 1.
func Hypercube(random *rand.Rand, n, dimensions int) [][]float64 {
	points := make([][]float64, n)
	for range dimensions {
		for i, part := range random.Perm(n) {
			points[i] = append(points[i], (float64(part)+random.Float64())/float64(n))
		}
	}
	return points
}
