package plots

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"crucis/core/phrase"
)

// describe writes a position on the axis.
func (a *Axis) describe(v float64) string {
	if i := int(math.Round(v)); i >= 0 && i < len(a.Categories) {
		return a.Categories[i]
	}
	if a.Word != "" && v == a.WordAt {
		return a.Word
	}
	return phrase.Number(v)
}

// Under describes the datum nearest to a point within the panel's frame, and returns its position.
func (p *Panel) Under(frame *Frame, at vg.Point) (description string, datum vg.Point) {
	x, y := frame.X.Value(at.X), frame.Y.Value(at.Y)
	if h := p.Heat; h != nil && len(h.Values) > 0 {
		if column, row := cell(edges(h.X, frame.X.Log), x), cell(edges(h.Y, frame.Y.Log), y); column >= 0 && row >= 0 {
			return fmt.Sprintf("%s at %s, %s", phrase.Number(h.Values[row*len(h.X)+column]), p.X.describe(h.X[column]), p.Y.describe(h.Y[row])), at
		}
	}
	nearest := math.Inf(1)
	for i := range p.Series {
		s := &p.Series[i]
		from, to := 0, len(s.X)
		if s.Mark == Line {
			k, _ := slices.BinarySearch(s.X, x)
			from, to = max(0, k-1), min(len(s.X), k+1)
		}
		for k := from; k < to; k++ {
			place := frame.at(s.X[k], s.Y[k])
			if distance := math.Hypot(float64(place.X-at.X), float64(place.Y-at.Y)); distance < nearest && frame.Contains(place) {
				nearest, datum = distance, place
				description = s.Name + ": " + p.Y.describe(s.Y[k])
				if s.spread(k) > 0 {
					description += " ± " + phrase.Number(s.Spread[k])
				}
				description += " at " + p.X.describe(s.X[k])
			}
		}
	}
	if description == "" && !p.X.Hidden {
		return p.X.describe(x) + ", " + p.Y.describe(y), at
	}
	return description, datum
}
