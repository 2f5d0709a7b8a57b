package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Frame is where a panel's data were drawn, in points from the page's lower left corner.
type Frame struct{ X, Y Scale }

// Contains reports whether the point is among the data.
func (f *Frame) Contains(p vg.Point) bool {
	return p.X >= f.X.From && p.X <= f.X.To && p.Y >= f.Y.From && p.Y <= f.Y.To
}

func (f *Frame) at(x, y float64) vg.Point { return vg.Point{X: f.X.Place(x), Y: f.Y.Place(y)} }

func (f *Frame) rectangle() vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: f.X.From, Y: f.Y.From}, Max: vg.Point{X: f.X.To, Y: f.Y.To}}
}

// Draw fills the canvas with the figure and returns a frame for each panel.
func (f *Figure) Draw(c draw.Canvas, style Style) []Frame {
	em := style.FontSize
	c = draw.Crop(c, em/2, -em/2, em/2, -em/2)
	c.Max.Y -= f.drawLegend(&c, &style)
	if f.Caption != "" {
		small := style.text(0.9, text.XLeft, text.YTop)
		// The measure has a little slack, since PDF text is not kerned.
		lines := wrap(small, f.Caption, c.Size().X*0.985, max(1, int(c.Size().Y/3/leading(small))))
		height := vg.Length(len(lines)) * leading(small)
		write(&c, small, vg.Point{X: c.Min.X, Y: c.Min.Y + height}, lines...)
		c.Min.Y += height + em/2
	}
	if len(f.Panels) == 0 {
		return nil
	}
	columns := f.columns(c.Size())
	heights := make([]float64, (len(f.Panels)+columns-1)/columns)
	for row := range heights {
		heights[row] = cmp.Or(f.Panels[row*columns].Height, 1)
	}
	panels, top, gap := make([]*drawing, len(f.Panels)), c.Max.Y, 0.8*em
	for row, height := range heights {
		strip, own := c, panels[row*columns:min(len(panels), (row+1)*columns)]
		strip.Max.Y, strip.Min.Y = top, top-(c.Size().Y-gap*vg.Length(len(heights)-1))*vg.Length(height/floats.Sum(heights))
		for i := range own { // a short last row spreads out
			own[i] = measure(&f.Panels[row*columns+i], draw.Tiles{Cols: len(own), Rows: 1, PadX: em}.At(strip, i, 0), &style)
		}
		top = strip.Min.Y - gap
	}
	// Panels share their left edge down a column, and their top along a row.
	for i, d := range panels {
		for k, other := range panels {
			if d.tile.Min.X == other.tile.Min.X && !d.Y.Hidden && !other.Y.Hidden {
				d.frame.X.From = max(d.frame.X.From, other.frame.X.From)
			}
			if f.Linked && d.tile.Max.X == other.tile.Max.X {
				d.frame.X.To = min(d.frame.X.To, other.frame.X.To)
			}
			if k/columns == i/columns {
				d.frame.Y.To = min(d.frame.Y.To, other.frame.Y.To)
			}
		}
	}
	frames := make([]Frame, len(panels))
	for i, d := range panels {
		if frames[i] = d.frame; d.frame.X.To > d.frame.X.From && d.frame.Y.To > d.frame.Y.From {
			d.draw()
		}
	}
	return frames
}

// columns picks the grid whose panels come nearest to a pleasing shape with the fewest holes.
func (f *Figure) columns(page vg.Point) int {
	if f.Columns > 0 {
		return f.Columns
	}
	const pleasing = 1.25
	best, bestCost := 1, math.Inf(1)
	for columns := 1; columns <= len(f.Panels); columns++ {
		rows := (len(f.Panels) + columns - 1) / columns
		shape := float64(page.X) / float64(columns) / (float64(page.Y) / float64(rows))
		if cost := math.Abs(math.Log(shape/pleasing)) + 1.2*float64(rows*columns-len(f.Panels))/float64(len(f.Panels)); cost < bestCost {
			best, bestCost = columns, cost
		}
	}
	return best
}

func (s *Series) legend() string {
	if s.Detail == "" {
		return s.Name
	}
	return s.Name + " " + s.Detail
}

// drawLegend lists the series along the top and returns the height that it took.
func (f *Figure) drawLegend(c *draw.Canvas, style *Style) vg.Length {
	var entries []*Series
	for p := range f.Panels {
		for i := range f.Panels[p].Series {
			s := &f.Panels[p].Series[i]
			if !s.Unlisted && !slices.ContainsFunc(entries, func(e *Series) bool { return e.Name == s.Name }) {
				entries = append(entries, s)
			}
		}
	}
	if len(entries) == 0 {
		return 0
	}
	em, label := style.FontSize, style.text(1, text.XLeft, text.YCenter)
	at := vg.Point{X: c.Min.X, Y: c.Max.Y - 0.6*em}
	for _, s := range entries {
		name := shorten(label, s.legend(), c.Size().X-3*em)
		if at.X > c.Min.X && at.X+2.6*em+label.Width(name) > c.Max.X {
			at = vg.Point{X: c.Min.X, Y: at.Y - 1.3*em}
		}
		middle := vg.Point{X: at.X + 1.1*em, Y: at.Y}
		switch s.Mark {
		case Bars:
			fillRectangle(c, style.mixed(style.colour(s.Pen), barShade), at.X+0.6*em, at.Y-0.35*em, at.X+2.2*em, at.Y+0.35*em)
		case Dots, Rings, Ticks, Scatter:
			style.dot(c, s, middle)
		default:
			c.StrokeLine2(style.line(s.Pen), at.X, at.Y, at.X+2.2*em, at.Y)
		}
		centred(c, label, vg.Point{X: at.X + 2.6*em, Y: at.Y}, name)
		at.X += 4*em + label.Width(name)
	}
	return c.Max.Y - at.Y + 1.1*em
}
