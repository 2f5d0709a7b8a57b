package plots

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	bandOpacity = 0.18
	barShade    = 0.45
)

func (s *Style) line(p Pen) draw.LineStyle {
	style := draw.LineStyle{Color: s.colour(p), Width: s.stroke() * vg.Length(cmp.Or(p.Weight, 1))}
	for _, length := range p.Dashes {
		style.Dashes = append(style.Dashes, vg.Length(length)*style.Width)
	}
	return style
}

func fillRectangle(c *draw.Canvas, colour color.Color, x0, y0, x1, y1 vg.Length) {
	c.SetColor(colour)
	c.Fill(vg.Rectangle{Min: vg.Point{X: x0, Y: y0}, Max: vg.Point{X: x1, Y: y1}}.Path())
}

func circle(at vg.Point, radius vg.Length) vg.Path {
	var path vg.Path
	path.Move(vg.Point{X: at.X + radius, Y: at.Y})
	path.Arc(at, radius, 0, 2*math.Pi)
	path.Close()
	return path
}

// dot draws one point of a series.
func (s *Style) dot(c *draw.Canvas, series *Series, at vg.Point) {
	colour := s.colour(series.Pen)
	switch series.Mark {
	case Rings:
		c.SetLineStyle(draw.LineStyle{Color: colour, Width: s.stroke()})
		c.Stroke(circle(at, s.FontSize*0.45))
	case Ticks:
		fillRectangle(c, colour, at.X-s.stroke()/2, at.Y-s.FontSize/3, at.X+s.stroke()/2, at.Y+s.FontSize/3)
	case Dots:
		opacity, radius := 0.45, s.FontSize*0.13
		if len(series.X) <= 40 {
			opacity, radius = 0.8, s.FontSize*0.2
		}
		c.SetColor(faded(colour, opacity))
		c.Fill(circle(at, radius))
	default:
		c.SetColor(colour)
		c.Fill(circle(at, s.FontSize*0.22))
	}
}

// drawSeries puts every band and bar under every line.
func (d *drawing) drawSeries(c *draw.Canvas) {
	for i := range d.Series {
		if s := &d.Series[i]; s.Mark == Line && s.Spread != nil {
			d.drawBand(c, s)
		} else if s.Mark == Bars {
			d.drawBars(c, s)
		}
	}
	for i := range d.Series {
		s := &d.Series[i]
		if s.Mark == Line || s.Mark == Points {
			d.drawLine(c, s)
		}
		if s.Mark == Strokes {
			d.drawStrokes(c, s)
		}
		if s.Mark == Line || s.Mark == Strokes {
			continue
		}
		for k, y := range s.Y {
			if at := d.frame.at(s.X[k], y); !math.IsNaN(y) && c.ContainsX(at.X) {
				d.drawWhisker(c, s, k)
				if s.Mark != Bars && c.ContainsY(at.Y) {
					d.style.dot(c, s, at)
				}
			}
		}
	}
}

// stretches yields the runs of points, between gaps, that are in or next to view.
func (d *drawing) stretches(s *Series) func(func(from, to int) bool) {
	return func(yield func(from, to int) bool) {
		first, _ := slices.BinarySearch(s.X, d.frame.X.Min)
		last, _ := slices.BinarySearch(s.X, d.frame.X.Max)
		for from, end := max(0, first-1), min(len(s.X), last+1); from < end; {
			to := from
			if s.index != nil {
				to = end
			}
			for to < end && !math.IsNaN(s.Y[to]) {
				to++
			}
			if to > from && !yield(from, to) {
				return
			}
			from = to + 1
		}
	}
}

// outline returns, for each column of the page that the points fall in, the lowest and highest of them with their spread.
func (d *drawing) outline(s *Series, from, to int, spread float64) (low, high []vg.Point) {
	for i := from; i < to; {
		x := d.frame.X.Place(s.X[i])
		first, limit, least, most := i, d.frame.X.Value(x+d.column), math.Inf(1), math.Inf(-1)
		if s.index != nil {
			i += max(1, sort.SearchFloat64s(s.X[i:to], limit))
			all := s.rangeOf(max(first-1, from), i) // the line comes in from the point before
			least, most = all.min, all.max
		}
		for ; i < to && (i == first || s.X[i] < limit); i++ {
			reach := spread * s.spread(i)
			least, most = min(least, s.Y[i]-reach), max(most, s.Y[i]+reach)
		}
		low, high = append(low, vg.Point{X: x, Y: d.frame.Y.Place(least)}), append(high, vg.Point{X: x, Y: d.frame.Y.Place(most)})
	}
	return low, high
}

func fillBetween(c *draw.Canvas, colour color.Color, low, high []vg.Point) {
	slices.Reverse(high)
	c.FillPolygon(colour, c.ClipPolygonXY(append(low, high...)))
}

func (d *drawing) drawBand(c *draw.Canvas, s *Series) {
	for from, to := range d.stretches(s) {
		low, high := d.outline(s, from, to, 1)
		fillBetween(c, faded(d.style.colour(s.Pen), bandOpacity), low, high)
	}
}

func (d *drawing) drawLine(c *draw.Canvas, s *Series) {
	style := d.style.line(s.Pen)
	if s.Thin {
		style.Width /= 2
	}
	for from, to := range d.stretches(s) {
		low, high := d.outline(s, from, to, 0)
		width := low[len(low)-1].X - low[0].X
		switch {
		case to-from == 1:
			if c.Contains(low[0]) {
				d.style.dot(c, s, low[0])
			}
		case 2*len(low) <= to-from:
			// Far more points than the page can show: their envelope looks the same and draws much faster.
			for i := range low {
				low[i].Y, high[i].Y = low[i].Y-style.Width/3, high[i].Y+style.Width/3
			}
			d.fillEnvelope(c, s, low, high)
		default:
			points := make([]vg.Point, to-from)
			var length vg.Length
			for i := range points {
				if points[i] = d.frame.at(s.X[from+i], s.Y[from+i]); i > 0 {
					length += vg.Length(math.Abs(float64(points[i].Y - points[i-1].Y)))
				}
			}
			line := style
			if length > 5*max(width, c.Size().Y) {
				line.Width, line.Dashes = style.Width*0.6, nil // dashes on a jagged line are only clutter
			}
			c.StrokeLines(line, c.ClipLinesXY(points)...)
		}
	}
}

func (d *drawing) fillEnvelope(c *draw.Canvas, s *Series, low, high []vg.Point) {
	switch colour := d.style.colour(s.Pen); {
	case d.screen == nil:
		fillBetween(c, colour, stepped(low), stepped(high))
	case s.index != nil && len(low) > 1:
		d.screen.fillColumns(colour, low, high, c.Rectangle)
	default:
		fillBetween(c, colour, low, high)
	}
}

// stepped gives each point of an outline the width of its column, or a lone peak would taper to nothing.
func stepped(outline []vg.Point) []vg.Point {
	steps := make([]vg.Point, 0, 2*len(outline))
	for i, p := range outline {
		steps = append(steps, p, vg.Point{X: outline[min(i+1, len(outline)-1)].X, Y: p.Y})
	}
	return steps
}

// drawStrokes joins those of a row that touch, and fills a few hundred at a time.
func (d *drawing) drawStrokes(c *draw.Canvas, s *Series) {
	pitch := vg.Length(math.Abs(float64(d.frame.Y.Place(1) - d.frame.Y.Place(0))))
	half := vg.Point{X: max(d.style.hairline(), d.column) / 2, Y: max(min(0.45*pitch, 0.6*d.style.FontSize), d.column/2)}
	var path vg.Path
	c.SetColor(d.style.colour(s.Pen))
	for k := 0; k < len(s.X); k++ {
		from := d.frame.at(s.X[k], s.Y[k])
		if to := from; c.Contains(from) {
			for ; k+1 < len(s.X) && s.Y[k+1] == s.Y[k] && d.frame.X.Place(s.X[k+1]) <= min(to.X+2*half.X, c.Max.X); k++ {
				to.X = d.frame.X.Place(s.X[k+1])
			}
			path = append(path, vg.Rectangle{Min: from.Sub(half), Max: to.Add(half)}.Path()...)
		}
		if len(path) > 500 || k == len(s.X)-1 && len(path) > 0 {
			c.Fill(path)
			path = nil
		}
	}
}

func (d *drawing) drawSpans(c *draw.Canvas) {
	small := d.style.text(0.85, text.XCenter, text.YTop)
	for _, s := range d.Spans {
		if from, to := max(d.frame.X.Place(s.From), c.Min.X), min(d.frame.X.Place(s.To), c.Max.X); from <= to {
			small.Color = d.style.colour(s.Pen)
			fillRectangle(c, faded(d.style.colour(s.Pen), 0.14), from, c.Min.Y, max(to, from+d.style.hairline()), c.Max.Y)
			if small.Width(s.Label) < to-from+d.style.FontSize/3 {
				write(c, small, vg.Point{X: (from + to) / 2, Y: c.Max.Y}, s.Label)
			}
		}
	}
}

func (d *drawing) drawBars(c *draw.Canvas, s *Series) {
	for k, y := range s.Y {
		if math.IsNaN(y) {
			continue
		}
		a, b := d.frame.at(s.X[k]-s.Width/2, d.base()), d.frame.at(s.X[k]+s.Width/2, y)
		corners := []vg.Point{a, {X: a.X, Y: b.Y}, b, {X: b.X, Y: a.Y}}
		c.FillPolygon(d.style.mixed(d.style.colour(s.Pen), barShade), c.ClipPolygonXY(corners))
		c.StrokeLines(draw.LineStyle{Color: d.style.colour(s.Pen), Width: d.style.stroke()}, c.ClipLinesXY(corners[1:3])...)
	}
}

func (d *drawing) drawWhisker(c *draw.Canvas, s *Series, k int) {
	if s.spread(k) == 0 {
		return
	}
	style := draw.LineStyle{Color: d.style.colour(s.Pen), Width: 1.2 * d.style.hairline()}
	if s.Mark == Bars {
		style.Color = d.style.Ink
	}
	low, high, half := d.frame.at(s.X[k], s.Y[k]-s.Spread[k]), d.frame.at(s.X[k], s.Y[k]+s.Spread[k]), vg.Point{X: d.style.FontSize / 5}
	c.StrokeLines(style, c.ClipLinesXY([]vg.Point{low, high}, []vg.Point{low.Sub(half), low.Add(half)}, []vg.Point{high.Sub(half), high.Add(half)})...)
}

// drawBoxes labels each box above it, where the label before leaves room.
func (d *drawing) drawBoxes(c *draw.Canvas) {
	em, small := d.style.FontSize, d.style.text(0.85, text.XLeft, text.YTop)
	pitch := vg.Length(math.Abs(float64(d.frame.Y.Place(1) - d.frame.Y.Place(0))))
	half := min(max(0.45*em, min(0.8*em, pitch/2-1.2*em)), pitch*0.3)
	for row := range d.Y.Categories {
		if y := d.frame.Y.Place(float64(row)); d.Boxes != nil && c.ContainsY(y) {
			c.StrokeLine2(draw.LineStyle{Color: d.style.mixed(d.style.Ink, 0.15), Width: d.style.hairline()}, c.Min.X, y, c.Max.X, y)
		}
	}
	taken := map[[2]float64]vg.Length{} // by row and side
	for _, b := range d.Boxes {
		from, to := d.frame.at(b.From, b.Row), d.frame.at(b.To, b.Row)
		if to.X < c.Min.X || from.X > c.Max.X || !c.ContainsY(from.Y) {
			continue
		}
		colour := d.style.colour(b.Pen)
		if small.Color = colour; b.Faint {
			colour = faded(colour, 0.35)
		}
		left := max(from.X, c.Min.X)
		fillRectangle(c, colour, left-d.style.stroke()*0.8, from.Y-half, min(to.X, c.Max.X)+d.style.stroke()*0.8, from.Y+half)
		if b.Label == "" || pitch < 2*half+leading(small) {
			continue
		}
		left = max(c.Min.X, min(left-em/5, c.Max.X+em-small.Width(b.Label)))
		for side, top := range []vg.Length{from.Y + half + leading(small), from.Y - half} {
			if key := [2]float64{b.Row, float64(side)}; left >= taken[key] && (side == 0 || pitch >= 2*(half+leading(small))) {
				write(c, small, vg.Point{X: left, Y: top}, b.Label)
				taken[key] = left + small.Width(b.Label) + em/3
				break
			}
		}
	}
}

func (d *drawing) drawGraph(c *draw.Canvas) {
	g, em, label := d.Graph, d.style.FontSize, d.style.text(1, text.XCenter, text.YCenter)
	half := vg.Point{X: min(widest(label, g.Nodes), c.Size().X/4)/2 + em/2, Y: 0.8 * em}
	radius := vg.Point{X: c.Size().X/2 - half.X, Y: c.Size().Y/2 - half.Y}
	radius.Y = min(radius.Y, radius.X)
	radius.X = min(radius.X, 1.4*radius.Y)
	nodes := make([]vg.Point, len(g.Nodes))
	for i, name := range g.Nodes {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(nodes)))
		nodes[i] = c.Center().Add(vg.Point{X: -radius.X * vg.Length(cos), Y: radius.Y * vg.Length(sin)})
		fillRectangle(c, d.style.mixed(d.style.Ink, 0.1), nodes[i].X-half.X, nodes[i].Y-half.Y, nodes[i].X+half.X, nodes[i].Y+half.Y)
		centred(c, label, nodes[i], shorten(label, name, 2*half.X))
	}
	for _, a := range g.Arrows {
		span := nodes[a.To].Sub(nodes[a.From])
		along := span.Scale(1 / vg.Length(math.Hypot(float64(span.X), float64(span.Y))))
		across := vg.Point{X: along.Y, Y: -along.X}
		// From the edge of one node to that of the other, set aside so that a two-way link shows both arrows.
		edge := vg.Length(min(math.Abs(float64(half.X/along.X)), math.Abs(float64(half.Y/along.Y)))) + em/3
		from := nodes[a.From].Add(along.Scale(edge)).Add(across.Scale(em / 4))
		tip := nodes[a.To].Sub(along.Scale(edge)).Add(across.Scale(em / 4))
		neck, colour := tip.Sub(along.Scale(0.8*em)), d.style.colour(g.Pen)
		c.StrokeLines(draw.LineStyle{Color: colour, Width: 1.8 * d.style.stroke() * vg.Length(min(max(a.Weight, 0.2), 1.5))}, []vg.Point{from, neck})
		c.FillPolygon(colour, []vg.Point{tip, neck.Add(across.Scale(0.35 * em)), neck.Sub(across.Scale(0.35 * em))})
	}
}
