package plots

import (
	"slices"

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
	if c = f.drawSurround(c, &style); len(f.Panels) == 0 {
		return nil
	}
	panels := make([]*drawing, len(f.Panels))
	for i, tile := range f.tiles(c, style.FontSize) {
		panels[i] = measure(&f.Panels[i], tile, &style)
	}
	frames := f.align(panels, style.FontSize)
	for i, d := range panels {
		if d.frame = frames[i]; d.frame.X.To > d.frame.X.From && d.frame.Y.To > d.frame.Y.From {
			d.draw()
		}
	}
	return frames
}

// drawSurround draws the legend and the caption, and returns what is left for the panels.
func (f *Figure) drawSurround(c draw.Canvas, style *Style) draw.Canvas {
	em := style.FontSize
	if c = draw.Crop(c, em/2, -em/2, em/2, -em/2); !f.NoLegend {
		c.Max.Y -= f.drawLegend(&c, style)
	}
	if f.Caption != "" {
		small, room := style.text(0.9, text.XLeft, text.YTop), c.Size().Y/3
		if f.Composed {
			room *= 2
		}
		// The measure has a little slack, since PDF text is not kerned.
		lines := wrap(small, f.Caption, c.Size().X*0.985, max(1, int(room/leading(small))))
		height := vg.Length(len(lines)) * leading(small)
		write(&c, small, vg.Point{X: c.Min.X, Y: c.Min.Y + height}, lines...)
		c.Min.Y += height + em/2
	}
	return c
}

// align gives panels a common left edge down a column, and a common top and bottom along a row.
func (f *Figure) align(panels []*drawing, em vg.Length) []Frame {
	frames := make([]Frame, len(panels))
	for i, d := range panels {
		frame := d.frame
		for _, other := range panels {
			// One long label is not allowed to squeeze every panel beside it.
			if d.tile.Min.X == other.tile.Min.X && !d.Y.Hidden && !other.Y.Hidden && (!f.Composed || other.frame.X.From < d.frame.X.From+3*em) {
				frame.X.From = max(frame.X.From, other.frame.X.From)
			}
			if d.tile.Min.Y == other.tile.Min.Y && other.frame.Y.From < d.frame.Y.From+1.5*em {
				frame.Y.From = max(frame.Y.From, other.frame.Y.From)
			}
			if f.Linked && d.tile.Max.X == other.tile.Max.X {
				frame.X.To = min(frame.X.To, other.frame.X.To)
			}
			if d.tile.Max.Y == other.tile.Max.Y {
				frame.Y.To = min(frame.Y.To, other.frame.Y.To)
			}
		}
		frames[i] = frame
	}
	return frames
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
			if !s.Unlisted && !slices.ContainsFunc(entries, func(e *Series) bool { return e.Name == s.Name && (!f.Composed || e.Pen.Colour == s.Pen.Colour) }) {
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
		name := s.legend()
		if f.plainNames[s.Name] {
			name = s.Name
		}
		name = shorten(label, name, c.Size().X-3*em)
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
