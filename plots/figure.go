// Package plots describes figures and draws them, by one path for the screen and for files.
package plots

import (
	"math"
	"slices"

	"crucis/core/subject"
)

// Figure is panels under one legend and over one caption.
type Figure struct {
	Panels []Panel
	// Columns fixes the width of the grid; 0 suits it to the page.
	Columns int
	Caption string
	// Linked makes the panels zoom sideways together.
	Linked bool
	// Composed is set where the panels come from several views, and keep to the grid.
	Composed, NoLegend bool

	plainNames map[string]bool // of series that the legend gives no detail
}

// Panel is one pair of axes.
type Panel struct {
	Letter string
	Title  string
	X, Y   Axis
	Series []Series
	Rules  []Rule
	Boxes  []Box
	Spans  []Span
	Heat   *Heat
	Graph  *Graph
	// Notes stand in for what cannot be drawn, such as a model that predicts nothing.
	Notes []Note
	// Height is that of its row, relative to the usual; 0 is 1.
	Height float64
	// Wide and Tall count the columns and rows that it takes; 0 is 1.
	Wide, Tall int
}

// Axis describes one direction of a panel.
type Axis struct {
	Label    string  // with its unit
	Min, Max float64 // equal to fit the data
	// Categories names the positions 0, 1, 2 and so on, in place of numbers.
	Categories []string
	Log        bool
	Whole      bool // ticks only at whole numbers
	Reversed   bool
	Hidden     bool
	// Word, if set, labels the position WordAt, which lies past the numbers and stands for "off" or the like.
	Word   string
	WordAt float64
}

// Mark is the way in which a series is drawn.
type Mark uint8

// The marks.
const (
	Line    Mark = iota // with its spread as a band
	Points              // joined, with their spread as whiskers
	Dots                // small, faint and not joined
	Bars                // from the panel's first horizontal rule, or 0, with whiskers
	Scatter             // solid and not joined
	Ticks               // short upright strokes
	Rings               // open circles that point something out
	Strokes             // of a raster: upright, and as tall as a row
)

// Series is a set of points. A NaN is a gap.
type Series struct {
	Name string
	// Detail follows the name in the legend, and Unlisted keeps the series out of it.
	Detail   string
	Unlisted bool
	Pen      Pen
	Mark     Mark
	X, Y     []float64
	// Spread is drawn above and below Y. SpreadName says what it is, and N what it was taken over.
	Spread     []float64
	SpreadName string
	N          []int
	Width      float64 // of bars, in units of X
	Thin       bool    // one line of many

	index [][]extent // see Indexed
}

// Span shades a stretch of the horizontal axis. On screen it can be dragged, and Key says what it stands for.
type Span struct {
	subject.Window
	Key   int
	Label string
	Pen   Pen
}

// Rule is a faint line across a panel, with an optional label.
type Rule struct {
	At       float64
	Vertical bool
	Label    string
}

// Box marks an event, or a span of time, on a row of a timeline.
type Box struct {
	From, To, Row float64
	Event, Label  string
	Pen           Pen
	Faint         bool // uncertain, or not a stimulus
}

// Heat is a grid of values shown in colour, diverging from Centre.
type Heat struct {
	X, Y   []float64 // the centres of its columns and rows, ascending
	Values []float64 // row by row
	Label  string
	Centre float64
	Reach  float64 // the distance from Centre at which colours are fullest; 0 to fit the data
	// Above is set where no value lies below Centre.
	Above bool
	// Numbered prints each value in its cell.
	Numbered bool
	Colours  string // one of ColourMaps
}

// Graph is nodes on a circle with arrows between them.
type Graph struct {
	Nodes  []string
	Arrows []Arrow
	Pen    Pen
}

// Arrow joins two nodes. Its weight, about 0 to 1, sets its width.
type Arrow struct {
	From, To int
	Weight   float64
}

// Note is a line of text in a panel.
type Note struct {
	Text string
	Pen  Pen
}

func (s *Series) spread(i int) float64 {
	if s.Spread == nil || math.IsNaN(s.Spread[i]) {
		return 0
	}
	return s.Spread[i]
}

// Zoom is the part of a panel that is looked at; an axis whose ends are equal shows all.
type Zoom struct{ XMin, XMax, YMin, YMax float64 }

// Zoomed returns the figure with its panels' axes narrowed, sharing its data.
func (f *Figure) Zoomed(zooms map[int]Zoom) *Figure {
	zoomed := *f
	zoomed.Panels = slices.Clone(f.Panels)
	for i := range zoomed.Panels {
		p, z := &zoomed.Panels[i], zooms[i]
		if z.XMax > z.XMin {
			p.X.Min, p.X.Max = z.XMin, z.XMax
		}
		if z.YMax > z.YMin {
			p.Y.Min, p.Y.Max = z.YMin, z.YMax
		}
	}
	return &zoomed
}

// base is the level from which the panel's bars rise.
func (p *Panel) base() float64 {
	for _, r := range p.Rules {
		if !r.Vertical {
			return r.At
		}
	}
	return 0
}

func (h *Heat) reach() float64 {
	reach := h.Reach
	for _, v := range h.Values {
		if h.Reach == 0 && math.Abs(v-h.Centre) > reach {
			reach = math.Abs(v - h.Centre)
		}
	}
	if reach == 0 {
		return 1
	}
	return reach
}
