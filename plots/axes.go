package plots

import (
	"math"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// drawing is a panel laid out in its tile.
type drawing struct {
	*Panel
	tile  draw.Canvas
	style *Style
	frame Frame
	// column is the finest detail worth drawing: a pixel, or on paper a dot at 300 dpi.
	column vg.Length
	screen *raster // nil on paper

	title, xLabel, yLabel []string
	xTicks, yTicks        []tick
	slanted               bool // the labels of the X ticks are too wide to stand level
	yLabelWidth           vg.Length
	xTickHeight           vg.Length
}

const slant = math.Pi / 4

// measure leaves room for a panel's titles and ticks, and gives the rest to its frame.
func measure(p *Panel, tile draw.Canvas, style *Style) *drawing {
	d := &drawing{Panel: p, tile: tile, style: style, column: vg.Inch / imageDPI}
	if d.screen = rasterUnder(tile); d.screen != nil {
		d.column = vg.Inch / vg.Length(d.screen.DPI())
	}
	em, size, f := style.FontSize, tile.Size(), &d.frame
	label, small := style.text(1, text.XCenter, text.YTop), style.text(0.9, text.XCenter, text.YTop)
	lines := func(texts []string) vg.Length { return vg.Length(len(texts)) * leading(label) }
	f.X, f.Y = p.scales()
	f.X.From, f.X.To, f.Y.From, f.Y.To = tile.Min.X, tile.Max.X-em, tile.Min.Y, tile.Max.Y-em/2
	d.title = wrap(style.bold(text.XLeft), p.Title, size.X-d.letterWidth(), 3)
	if d.title == nil && p.Letter != "" {
		d.title = []string{""}
	}
	f.Y.To -= lines(d.title)
	if p.Heat != nil {
		f.X.To -= d.colourBarWidth()
	}
	for _, r := range p.Rules {
		if r.Vertical && r.Label != "" {
			f.Y.To = min(f.Y.To, tile.Max.Y-lines(d.title)-1.3*em)
		}
	}
	if !p.Y.Hidden {
		height := f.Y.To - tile.Min.Y - 3*em
		d.yLabel = wrapLabel(label, p.Y.Label, height+em/2, 3)
		d.yTicks = p.Y.ticks(&f.Y, min(7, int(height/(1.9*em))))
		for i := range d.yTicks {
			d.yTicks[i].label = shorten(small, d.yTicks[i].label, size.X/3)
		}
		d.yLabelWidth = widest(small, labels(d.yTicks)) + 0.8*em
		f.X.From += lines(d.yLabel) + d.yLabelWidth
	}
	if !p.X.Hidden {
		d.xLabel = wrapLabel(label, p.X.Label, size.X, 2)
		d.xTickHeight = d.chooseXTicks(small) + 0.65*em
		f.Y.From += lines(d.xLabel) + d.xTickHeight
	}
	return d
}

func (d *drawing) letterWidth() vg.Length {
	return vg.Length(min(len(d.Letter), 1)) * 1.6 * d.style.FontSize
}

// chooseXTicks picks as many ticks as fit, and returns the height of their labels.
func (d *drawing) chooseXTicks(small text.Style) vg.Length {
	f, em := &d.frame, d.style.FontSize
	width := f.X.To - f.X.From
	for most := min(8, int(width/(2.6*em))); ; most-- {
		d.xTicks = d.X.ticks(&f.X, most)
		if most <= 2 || d.X.Categories != nil || vg.Length(len(d.xTicks))*(widest(small, labels(d.xTicks))+0.8*em) <= width+2*em {
			break
		}
	}
	if d.X.Categories == nil {
		if n := len(d.xTicks); n > 0 {
			overhang := f.X.Place(d.xTicks[n-1].value) + small.Width(d.xTicks[n-1].label)/2 - d.tile.Max.X
			f.X.To -= max(0, overhang)
		}
		return leading(small)
	}
	most, room := 1, 0.93*d.categoryRoom() // the frame may yet be narrowed to match its neighbours
	for _, t := range d.xTicks {
		most = max(most, len(wrap(small, t.label, room, 3)))
		for _, line := range wrap(small, t.label, room, 3) {
			d.slanted = d.slanted || len(line) > 2 && line[len(line)-len("…"):] == "…"
		}
	}
	if !d.slanted {
		return vg.Length(most) * leading(small)
	}
	longest, lines := d.tile.Size().Y*0.45, min(max(int(room*vg.Length(math.Sin(slant))/leading(small)), 1), 2)
	var deepest vg.Length
	for i := range d.xTicks {
		broken := wrap(small, d.xTicks[i].label, longest, lines)
		d.xTicks[i].label, deepest = strings.Join(broken, "\n"), max(deepest, widest(small, broken)+vg.Length(len(broken)-1)*leading(small))
		if i == 0 {
			f.X.From = max(f.X.From, d.tile.Min.X+(widest(small, broken)+leading(small))*vg.Length(math.Cos(slant))-room/2)
		}
	}
	return deepest*vg.Length(math.Sin(slant)) + 0.7*em
}

func (d *drawing) categoryRoom() vg.Length {
	return (d.frame.X.To-d.frame.X.From)/vg.Length(max(1, len(d.xTicks))) - d.style.FontSize/3
}

func (d *drawing) draw() {
	data := draw.Canvas{Canvas: d.tile.Canvas, Rectangle: d.frame.rectangle()}
	if d.Heat != nil {
		d.drawHeat(&data)
	}
	d.drawSpans(&data)
	d.drawRules(&data)
	d.drawBoxes(&data)
	d.drawSeries(&data)
	if d.Graph != nil {
		d.drawGraph(&data)
	}
	d.drawAxes()
	d.drawNotes(&data)
}

func (d *drawing) drawAxes() {
	c, f, s, em := &d.tile, &d.frame, d.style, d.style.FontSize
	line := draw.LineStyle{Color: s.Ink, Width: s.hairline()}
	label, small := s.text(1, text.XCenter, text.YTop), s.text(0.9, text.XCenter, text.YTop)
	// Text is centred on the frame as far as the tile allows.
	within := func(style text.Style, lines []string, centre, low, high vg.Length) vg.Length {
		half := widest(style, lines) / 2
		return min(max(centre, low+half), high-half)
	}
	bold := s.bold(text.XCenter)
	write(c, bold, vg.Point{X: within(bold, d.title, (f.X.From+f.X.To)/2, c.Min.X+d.letterWidth(), c.Max.X), Y: c.Max.Y}, d.title...)
	if letter := s.bold(text.XLeft); d.Letter != "" {
		letter.Font.Size++
		write(c, letter, vg.Point{X: c.Min.X, Y: c.Max.Y + 0.6}, d.Letter)
	}
	if !d.X.Hidden {
		c.StrokeLine2(line, f.X.From-line.Width/2, f.Y.From, f.X.To, f.Y.From)
		for _, t := range d.xTicks {
			at := vg.Point{X: f.X.Place(t.value), Y: f.Y.From - 0.4*em}
			c.StrokeLine2(line, at.X, f.Y.From, at.X, f.Y.From-0.3*em)
			switch {
			case d.slanted:
				lines := strings.Split(t.label, "\n")
				turned(c, s.text(0.9, text.XRight, text.YTop), vg.Point{X: at.X - 0.35*em*vg.Length(len(lines)), Y: at.Y}, slant, lines...)
			case d.X.Categories != nil:
				write(c, small, at, wrap(small, t.label, d.categoryRoom(), 3)...)
			default:
				write(c, small, at, t.label)
			}
		}
		centre := within(label, d.xLabel, (f.X.From+f.X.To)/2, c.Min.X, c.Max.X)
		write(c, label, vg.Point{X: centre, Y: f.Y.From - d.xTickHeight}, d.xLabel...)
	}
	if !d.Y.Hidden {
		c.StrokeLine2(line, f.X.From, f.Y.From, f.X.From, f.Y.To)
		for _, t := range d.yTicks {
			y := f.Y.Place(t.value)
			c.StrokeLine2(line, f.X.From, y, f.X.From-0.3*em, y)
			centred(c, s.text(0.9, text.XRight, text.YCenter), vg.Point{X: f.X.From - 0.5*em, Y: y}, t.label)
		}
		left := f.X.From - d.yLabelWidth - vg.Length(len(d.yLabel))*leading(label)
		centre := within(label, d.yLabel, (f.Y.From+f.Y.To)/2, c.Min.Y, f.Y.To+em/2)
		turned(c, label, vg.Point{X: left, Y: centre}, math.Pi/2, d.yLabel...)
	}
}

func (d *drawing) drawRules(c *draw.Canvas) {
	s := d.style
	line := draw.LineStyle{Color: s.mixed(s.Ink, 0.3), Width: s.hairline()}
	small := s.text(0.85, text.XLeft, text.YTop)
	small.Color = s.mixed(s.Ink, 0.7)
	for i, r := range d.Rules {
		if !r.Vertical {
			if y := d.frame.Y.Place(r.At); c.ContainsY(y) {
				c.StrokeLine2(line, c.Min.X, y, c.Max.X, y)
			}
			continue
		}
		x, end := d.frame.X.Place(r.At), c.Max.X+s.FontSize
		if c.ContainsX(x) && x > c.Min.X+s.FontSize/3 {
			c.StrokeLine2(line, x, c.Min.Y, x, c.Max.Y)
		}
		if i+1 < len(d.Rules) && d.Rules[i+1].Vertical {
			end = min(end, d.frame.X.Place(d.Rules[i+1].At))
		}
		if x = max(x, c.Min.X); r.Label != "" && end-x > 1.5*s.FontSize {
			write(c, small, vg.Point{X: x, Y: c.Max.Y + leading(small)}, shorten(small, r.Label, end-x-s.FontSize/4))
		}
	}
}

func (d *drawing) drawNotes(c *draw.Canvas) {
	small, em := d.style.text(0.9, text.XLeft, text.YTop), d.style.FontSize
	at := vg.Point{X: c.Min.X + em/2, Y: c.Max.Y}
	for _, note := range d.Notes {
		lines := wrap(small, note.Text, c.Size().X-em, 6)
		height := vg.Length(len(lines)) * leading(small)
		if at.Y-height < c.Min.Y {
			return
		}
		fillRectangle(c, faded(d.style.Paper, 0.85), at.X, at.Y-height, at.X+widest(small, lines), at.Y)
		small.Color = d.style.colour(note.Pen)
		at.Y -= write(c, small, at, lines...) + em/4
	}
}
