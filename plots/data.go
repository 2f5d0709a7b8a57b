package plots

import (
	"cmp"
	"math"
	"sort"
)

// Datum is one plotted number.
type Datum struct {
	Series string
	X, Y   any // a number or a category
	// Value is that of a heat map's cell, the end of a box or the weight of an arrow; otherwise NaN.
	Value      float64
	Spread     float64
	SpreadName string
	N          int
	// Single is set for one animal or run beside a mean.
	Single bool
}

func (a *Axis) value(v float64) any {
	if a.Categories != nil || a.Word != "" && v == a.WordAt {
		return a.describe(v)
	}
	return v
}

// Data yields every number in the panel; of a whole recording's trace, only the stretch shown.
func (p *Panel) Data(yield func(Datum) bool) {
	going, none := true, math.NaN()
	for _, s := range p.Series {
		from, to, name := 0, len(s.Y), s.legend()
		if s.index != nil && p.X.Max > p.X.Min {
			from, to = sort.SearchFloat64s(s.X, p.X.Min), sort.SearchFloat64s(s.X, math.Nextafter(p.X.Max, math.Inf(1)))
		}
		for k := from; k < to && going; k++ {
			d := Datum{Series: name, X: p.X.value(s.X[k]), Y: p.Y.value(s.Y[k]), Value: none, Spread: none, Single: s.Mark == Dots && p.X.Categories != nil}
			if s.Spread != nil {
				d.Spread, d.SpreadName = s.Spread[k], s.SpreadName
			}
			if s.N != nil {
				d.N = s.N[k]
			}
			going = yield(d)
		}
	}
	valued := func(series string, x, y any, value float64) {
		going = going && yield(Datum{Series: series, X: x, Y: y, Value: value, Spread: none})
	}
	for i := 0; p.Heat != nil && i < len(p.Heat.Values); i++ {
		valued(p.Heat.Label, p.X.value(p.Heat.X[i%len(p.Heat.X)]), p.Y.value(p.Heat.Y[i/len(p.Heat.X)]), p.Heat.Values[i])
	}
	for _, b := range p.Boxes {
		valued(cmp.Or(b.Label, b.Event), b.From, p.Y.value(b.Row), b.To)
	}
	for i := 0; p.Graph != nil && i < len(p.Graph.Arrows); i++ {
		a := p.Graph.Arrows[i]
		valued("link", p.Graph.Nodes[a.From], p.Graph.Nodes[a.To], a.Weight)
	}
}
