package plots

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"gonum.org/v1/gonum/floats"

	"crucis/core/cells"
	"crucis/core/phrase"
)

// CellSet is a population to draw.
type CellSet struct {
	*cells.Population
	Name string
	Pen  Pen
}

// Grey is the pen of a control.
var Grey = Pen{Colour: rgb(0x888888), Dashes: []float64{3, 1.5}}

// CellsFigure shows what the first population's cells say of the distribution of
// rewards, with any others as controls. scale names the axis on which they were analysed.
func CellsFigure(sets []CellSet, unit, scale string) *Figure {
	main := sets[0]
	tuning := Panel{Title: "Each cell's response", X: Axis{Label: "Reward size"}, Y: Axis{Label: "Response (" + unit + ")"}, Rules: []Rule{{}}}
	low, mean, high := floats.Min(main.Axis), stat.Mean(main.Axis, main.Frequencies()), floats.Max(main.Axis)
	for i := range main.Cells {
		c := &main.Cells[i]
		warmth := (c.Reversal(main.Axis) - mean) / (high - mean)
		if warmth < 0 {
			warmth *= (high - mean) / (mean - low)
		}
		tuning.Series = append(tuning.Series, Series{
			Name: c.Name, Unlisted: true, Thin: true, X: main.Sizes, Y: c.Means(), Pen: Pen{Colour: shade(colourStops[""], math.Copysign(0.35+0.55*math.Abs(warmth), warmth))},
		})
	}
	reversal := Axis{Label: "Reversal point (" + scale + ")"}
	ranked := Panel{Title: "Reversal points", X: Axis{Label: "Cell, in order", Whole: true}, Y: reversal}
	split := Panel{Title: "Asymmetry, by split halves", X: reversal, Y: Axis{Label: "Asymmetry (τ)", Min: 0, Max: 1}, Rules: []Rule{{At: 0.5}}}
	decoded := Panel{Title: "Decoded distribution", X: Axis{Label: "Reward size"}, Y: Axis{Label: "Probability"}, Rules: []Rule{{}}}
	positions := floats.Span(make([]float64, len(main.Sizes)), 0, float64(len(main.Sizes)-1))
	for _, size := range main.Sizes {
		decoded.X.Categories = append(decoded.X.Categories, phrase.Number(size))
	}
	decoded.Series = []Series{{Name: "Rewards given", Mark: Bars, Width: 0.7, X: positions, Y: main.Frequencies(), Pen: Pen{Colour: rgb(0x88AACC)}}}
	f := &Figure{Caption: "Blue cells change sign below the mean reward and red ones above it. Each cell's asymmetry and reversal point come from different halves of its trials. " +
		"Decoding is rough, and cells with τ near 0.5 fix only the mean."}
	for _, set := range sets {
		reversals, asymmetries := set.Estimates(false)
		if len(reversals) > 0 {
			decoded.Series = append(decoded.Series, Series{Name: set.Name, Pen: set.Pen, Mark: Points, X: positions, Y: cells.Decode(set.Axis, asymmetries, reversals)})
		}
		order := Series{Name: set.Name, Pen: set.Pen, Mark: Scatter}
		for i := range set.Cells {
			order.X, order.Y = append(order.X, float64(i+1)), append(order.Y, set.Cells[i].Reversal(set.Axis))
		}
		slices.Sort(order.Y)
		reversals, asymmetries = set.Estimates(true)
		ranked.Series = append(ranked.Series, order)
		split.Series = append(split.Series, Series{Name: set.Name, Pen: set.Pen, Mark: Scatter, X: reversals, Y: asymmetries})
		rho, _ := cells.Spearman(reversals, asymmetries)
		f.Caption += fmt.Sprintf(" %s: Spearman's ρ = %s over %s", set.Name, phrase.Fixed(rho, 2), phrase.Count(len(reversals), "cell"))
		if lost := len(set.Cells) - len(reversals); lost > 0 {
			f.Caption += fmt.Sprintf(" (%d more do not rise on both sides)", lost)
		}
		f.Caption += "."
	}
	f.Panels = []Panel{tuning, ranked, split, decoded}
	return f
}

// OptimismFigure shows where each cell of each population puts the middle of three cues.
func OptimismFigure(sets []CellSet, places [][]float64, cues [3]string) *Figure {
	p := Panel{X: Axis{Label: "Cell, in order", Whole: true}, Y: Axis{Label: "Place of " + cues[1] + " (share)"}, Rules: []Rule{{At: 0.5}}}
	for i, set := range sets {
		s := Series{Name: set.Name, Pen: set.Pen, Mark: Scatter, Y: slices.Sorted(slices.Values(places[i]))}
		for k := range s.Y {
			s.X = append(s.X, float64(k+1))
		}
		p.Series = append(p.Series, s)
	}
	return &Figure{Panels: []Panel{p}, Caption: fmt.Sprintf("Each cell's response to %s, on a scale from that to %s (0) to that to %s (1).", cues[1], cues[0], cues[2])}
}
