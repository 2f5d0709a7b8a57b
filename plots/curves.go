package plots

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"crucis/core/subject"

	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/simulate"
)

// curvePanel returns the empty axes of a view; quantity labels what is read.
func curvePanel(grid *readout.Grid, quantity string) Panel {
	name := grid.Of.Name()
	p := Panel{Title: phrase.Capital(name), Y: Axis{Label: quantity}, Rules: []Rule{{}}}
	trials := Axis{Label: phrase.Capital(name) + " number", Whole: true}
	if grid.Of.OfChoices() {
		if trials.Label = "Choice number"; grid.Of.Quantity == subject.Correct || grid.Of.Quantity == subject.ReactionTime {
			p.Title = ""
		}
		if isShare(&grid.Of) && !grid.Cumulative {
			p.Y.Min, p.Y.Max = -0.03, 1.03
		}
	}
	if grid.Block > 1 {
		trials.Label += " (blocks of " + phrase.Whole(grid.Block) + ")"
	}
	switch grid.Shape {
	case readout.PerTrial:
		if p.X = trials; grid.Cumulative {
			what, _, _ := strings.Cut(quantity, " (")
			p.Y.Label = "Cumulative " + strings.ToLower(what) + " (share of total)"
		}
		for _, phase := range grid.Phases {
			if len(grid.Phases) > 1 {
				p.Rules = append(p.Rules, Rule{At: float64(phase.Before) + 0.5, Vertical: true, Label: phase.Name})
			}
		}
	case readout.ByInterval:
		p.X.Label = "Time since the previous " + name + " (s)"
	case readout.Around:
		p.X.Label, p.Rules = "Time from "+name+" (s)", append(p.Rules, Rule{Vertical: true})
	case readout.HeatMap:
		trials.Reversed = true
		p.X.Label, p.Y, p.Rules = "Time from "+name+" (s)", trials, nil
	}
	return p
}

// Names of the spreads: runs of a simulation differ by their SD, and animals are averaged with an SEM.
const (
	sd  = "SD"
	sem = "SEM"
)

var nan = math.NaN()

// summarySeries returns a mean with its SEM.
func summarySeries(name string, pen Pen, x []float64, summary *readout.Summary) Series {
	return Series{Name: name, Pen: pen, X: x, Y: summary.Each(summary.Mean), N: summary.N, Spread: summary.Each(summary.SEM), SpreadName: sem}
}

// curveSeries returns a curve's mean with the named spread.
func curveSeries(c *simulate.Curve, name string, pen Pen, spreadName string) Series {
	s := summarySeries(name, pen, c.Grid.X(), &c.Summary)
	if spreadName == sd {
		s.Spread, s.SpreadName = c.Summary.Each(c.Summary.SD), sd
	}
	if c.Grid.Shape == readout.ByInterval {
		s.Mark = Points
	}
	return s
}

func hasValues(values []float64) bool {
	return slices.ContainsFunc(values, func(v float64) bool { return !math.IsNaN(v) })
}

// shareColours gives heat maps one scale, so that their colours can be compared.
func shareColours(panels []Panel) {
	reach := 0.0
	for _, p := range panels {
		if p.Heat != nil && hasValues(p.Heat.Values) {
			reach = max(reach, p.Heat.reach())
		}
	}
	for _, p := range panels {
		if p.Heat != nil {
			p.Heat.Reach = reach
		}
	}
}

// columns gathers one model's or cohort's scores as bars, with a dot for each run or animal.
type columns struct {
	bars, dots Series
	noun       string // what a dot is
	undefined  int
	reason     string
}

func newColumns(bars Series, pitch float64, spreadName, noun string) *columns {
	bars.Mark, bars.Width, bars.SpreadName = Bars, 0.85*pitch, spreadName
	return &columns{bars: bars, noun: noun, dots: Series{Name: bars.Name, Detail: "(single " + noun + "s)", Pen: bars.Pen, Mark: Dots, Unlisted: true}}
}

func (c *columns) add(x float64, scores *simulate.Scores) {
	spread := scores.SD()
	if c.bars.SpreadName == sem {
		spread = scores.Summary.SEM(0)
	}
	c.bars.X, c.bars.Y = append(c.bars.X, x), append(c.bars.Y, scores.Mean())
	c.bars.Spread, c.bars.N = append(c.bars.Spread, spread), append(c.bars.N, scores.Runs())
	for i, value := range scores.Dots {
		c.dots.X, c.dots.Y = append(c.dots.X, x+0.7*c.bars.Width*scatter(i)), append(c.dots.Y, value)
	}
	c.undefined, c.reason = c.undefined+scores.Undefined, cmp.Or(c.reason, scores.Reason)
}

// scatter spreads dots evenly from −0.5 to 0.5 by steps of the golden ratio, the same way every time.
func scatter(i int) float64 {
	_, part := math.Modf(float64(i)*math.Phi + 0.5)
	return part - 0.5
}

func (c *columns) into(panel *Panel) {
	if c.reason != "" && hasValues(c.bars.Y) {
		c.reason = phrase.Count(c.undefined, c.noun) + " left out: " + c.reason
	}
	if panel.Series = append(panel.Series, c.dots, c.bars); c.reason != "" {
		panel.Notes = append(panel.Notes, Note{Text: c.bars.Name + ": " + c.reason, Pen: c.bars.Pen})
	}
}

// isShare reports whether a selection reads a yes or no from each choice.
func isShare(of *readout.Selection) bool {
	return of.Quantity == subject.Chosen || of.Quantity == subject.Correct
}
