package plots

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"crucis/core/phrase"
	"crucis/core/readout"
)

// Scale places values along one side of a drawn panel.
type Scale struct {
	Min, Max      float64
	Log, Reversed bool
	From, To      vg.Length // on the page
}

func (s *Scale) linear(v float64) float64 {
	if s.Log {
		return math.Log10(max(v, s.Min/1e6)) // what has no logarithm lies far outside
	}
	return v
}

// Place returns the position of a value.
func (s *Scale) Place(v float64) vg.Length {
	share := (s.linear(v) - s.linear(s.Min)) / (s.linear(s.Max) - s.linear(s.Min))
	if s.Reversed {
		share = 1 - share
	}
	return s.From + vg.Length(share)*(s.To-s.From)
}

// Value undoes Place.
func (s *Scale) Value(at vg.Length) float64 {
	share := float64((at - s.From) / (s.To - s.From))
	if s.Reversed {
		share = 1 - share
	}
	if s.Log {
		return s.Min * math.Pow(s.Max/s.Min, share)
	}
	return s.Min + share*(s.Max-s.Min)
}

// extent gathers the range of some data.
type extent struct{ min, max float64 }

func noExtent() extent { return extent{math.Inf(1), math.Inf(-1)} }

func (e *extent) take(values ...float64) {
	for _, v := range values {
		if v-v == 0 { // finite
			e.min, e.max = min(e.min, v), max(e.max, v)
		}
	}
}

// edges returns the boundaries of cells with the given centres.
func edges(centres []float64, log bool) []float64 {
	n := len(centres)
	if n == 1 {
		return []float64{centres[0] - 0.5, centres[0] + 0.5}
	}
	bounds := make([]float64, n+1)
	between := func(a, b, share float64) float64 {
		if log {
			return a * math.Pow(b/a, share)
		}
		return a + share*(b-a)
	}
	for i := 1; i < n; i++ {
		bounds[i] = between(centres[i-1], centres[i], 0.5)
	}
	bounds[0], bounds[n] = between(centres[0], centres[1], -0.5), between(centres[n-2], centres[n-1], 1.5)
	return bounds
}

// scales returns the panel's ranges, not yet placed on a page.
func (p *Panel) scales() (x, y Scale) {
	xs, ys := noExtent(), noExtent()
	xMargin, yMargin := 0.0, 0.06
	for i := range p.Series {
		s := &p.Series[i]
		if s.Mark != Line || len(s.X) == 1 {
			xMargin = 0.04
		}
		if s.index != nil {
			all := s.rangeOf(0, len(s.Y))
			xs.take(s.X[0], s.X[len(s.X)-1])
			ys.take(all.min, all.max)
			continue
		}
		for k, v := range s.Y {
			if !math.IsNaN(v) {
				xs.take(s.X[k])
				ys.take(v-s.spread(k), v+s.spread(k))
			}
		}
	}
	for _, r := range p.Rules {
		if !r.Vertical {
			ys.take(r.At)
		}
	}
	for _, b := range p.Boxes {
		xs.take(b.From, b.To)
	}
	if h := p.Heat; h != nil && len(h.Values) > 0 {
		xs.take(edges(h.X, p.X.Log)...)
		ys.take(edges(h.Y, p.Y.Log)...)
		xMargin, yMargin = 0, 0
	}
	return p.X.scale(xs, xMargin), p.Y.scale(ys, yMargin)
}

func (a *Axis) scale(data extent, margin float64) Scale {
	s := Scale{Min: data.min, Max: data.max, Log: a.Log && (data.min > 0 && a.Max <= a.Min || a.Min > 0), Reversed: a.Reversed}
	switch {
	case a.Max > a.Min:
		s.Min, s.Max = a.Min, a.Max
	case a.Categories != nil:
		if s.Min, s.Max = -0.5, float64(len(a.Categories))-0.5; len(a.Categories) == 1 && margin > 0 {
			s.Min, s.Max = -1.2, 1.2 // or a lone bar would fill the panel
		}
	case data.min > data.max:
		s.Min, s.Max, s.Log = 0, 1, false
	case data.max-data.min <= 1e-9*math.Abs(data.max)+1e-12:
		half := max(0.5, math.Abs(data.max)/10)
		s.Min, s.Max, s.Log = data.min-half, data.max+half, false
	case s.Log:
		factor := math.Pow(s.Max/s.Min, margin)
		s.Min, s.Max = s.Min/factor, s.Max*factor
	default:
		pad := margin * (s.Max - s.Min)
		if s.Min, s.Max = s.Min-pad, s.Max+pad; a.Whole && margin == 0 && s.Min >= 1 && s.Min < s.Max/20 {
			s.Min = 0 // trials count from 1, and an axis from 0 reads better
		}
	}
	return s
}

type tick struct {
	value float64
	label string
}

// ticks returns round values within the scale, no more than most of them.
func (a *Axis) ticks(s *Scale, most int) []tick {
	var ticks []tick
	if a.Categories != nil {
		for i, name := range a.Categories {
			if v := float64(i); v >= s.Min && v <= s.Max {
				ticks = append(ticks, tick{v, name})
			}
		}
		return ticks
	}
	if a.Word != "" && a.WordAt > s.Min && a.WordAt <= s.Max {
		numbers := *s
		numbers.Max = s.Min + 0.88*(a.WordAt-s.Min)
		return append((&Axis{Whole: a.Whole}).ticks(&numbers, most-1), tick{a.WordAt, a.Word})
	}
	if s.Log && s.Max/s.Min >= 8 {
		return logTicks(s, most)
	}
	step := readout.RoundUp((s.Max - s.Min) / float64(max(most, 2)))
	if math.Floor(s.Max/step)-math.Ceil(s.Min/step) < 1 {
		step = readout.RoundUp(step / 2.6) // one tick is no scale
	}
	if a.Whole {
		step = max(step, 1)
	}
	places := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	for k := math.Ceil(s.Min/step - 1e-9); k*step <= s.Max+step*1e-9 && len(ticks) < 50; k++ {
		label := phrase.Fixed(k*step, places)
		if places == 0 && max(-s.Min, s.Max) >= 10_000 {
			label = strings.Replace(phrase.Whole(int(math.Round(k*step))), "-", "−", 1)
		}
		if k == 0 {
			label = "0"
		}
		ticks = append(ticks, tick{k * step, label})
	}
	return ticks
}

func logTicks(s *Scale, most int) []tick {
	var ticks []tick
	for _, multiples := range [][]float64{{1, 2, 5}, {1, 3}, {1}} {
		ticks = nil
		for power := math.Floor(math.Log10(s.Min)); power <= math.Log10(s.Max)+1e-9; power++ {
			for _, m := range multiples {
				if v := m * math.Pow(10, power); v >= s.Min*(1-1e-9) && v <= s.Max*(1+1e-9) {
					ticks = append(ticks, tick{v, strconv.FormatFloat(v, 'f', max(0, -int(power)), 64)})
				}
			}
		}
		if len(ticks) <= most {
			return ticks
		}
	}
	var fewer []tick
	for some := range slices.Chunk(ticks, (len(ticks)-1)/max(most, 2)+1) {
		fewer = append(fewer, some[0])
	}
	return fewer
}

func labels(ticks []tick) []string {
	texts := make([]string, len(ticks))
	for i, t := range ticks {
		texts[i] = t.label
	}
	return texts
}
