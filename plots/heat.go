package plots

import (
	"image"
	"image/color"
	"math"
	"sort"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"crucis/core/phrase"
)

// ColourMaps lists those of heat maps. The first is the usual.
var ColourMaps = []Kind{{"", "blue, white, red"}, {"viridis", "viridis"}, {"greys", "white to black"}}

// colourStops holds ColorBrewer's RdBu, and Smith and van der Walt's viridis.
var colourStops = map[string][]uint32{
	"":        {0x053061, 0x2166AC, 0x4393C3, 0x92C5DE, 0xD1E5F0, 0xF7F7F7, 0xFDDBC7, 0xF4A582, 0xD6604D, 0xB2182B, 0x67001F},
	"viridis": {0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725},
	"greys":   {0xFFFFFF, 0x000000},
}

// shade returns the colour of a value from −1 to 1; grey for NaN.
func shade(stops []uint32, v float64) color.NRGBA {
	if math.IsNaN(v) {
		return rgb(0xB0B0B0)
	}
	at := (min(max(v, -1), 1) + 1) / 2 * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	return (&Style{Paper: rgb(stops[i])}).mixed(rgb(stops[i+1]), at-float64(i))
}

// colourScale returns the values at the ends of the colour bar, and the colour of any value.
func (d *drawing) colourScale() (low, high float64, colour func(float64) color.NRGBA) {
	h, reach := d.Heat, d.Heat.reach()
	stops, known := colourStops[h.Colours]
	centre, low, high := h.Centre, h.Centre-reach, h.Centre+reach
	if h.Above {
		low = h.Centre
	}
	if !known || h.Colours == "" {
		stops = colourStops[""]
	} else { // it has no middle to keep
		centre, reach = (low+high)/2, (high-low)/2
	}
	return low, high, func(v float64) color.NRGBA { return d.style.printed(shade(stops, (v-centre)/reach)) }
}

// cell returns the index of the cell that holds v, or −1.
func cell(bounds []float64, v float64) int {
	if i := sort.SearchFloat64s(bounds, v); i < len(bounds) {
		return i - 1
	}
	return -1
}

// imageDPI is the resolution of a heat map in a vector file. Viewers smooth images, so cells need many pixels each.
const imageDPI = 300

func (d *drawing) drawHeat(c *draw.Canvas) {
	h := d.Heat
	if len(h.Values) == 0 {
		return
	}
	dpi := float64(vg.Inch / d.column)
	_, _, colourOf := d.colourScale()
	cells := func(scale *Scale, centres []float64) []int {
		bounds, length := edges(centres, scale.Log), scale.To-scale.From
		indices := make([]int, max(1, int(length.Dots(dpi))))
		for i := range indices {
			indices[i] = cell(bounds, scale.Value(scale.From+length*(vg.Length(i)+0.5)/vg.Length(len(indices))))
		}
		return indices
	}
	columns, rows := cells(&d.frame.X, h.X), cells(&d.frame.Y, h.Y)
	picture := image.NewNRGBA(image.Rect(0, 0, len(columns), len(rows)))
	for y, row := range rows {
		line := len(rows) - 1 - y
		if y > 0 && row == rows[y-1] {
			copy(picture.Pix[line*picture.Stride:][:picture.Stride], picture.Pix[(line+1)*picture.Stride:])
			continue
		}
		var colour color.NRGBA
		for x, column := range columns {
			if row < 0 || column < 0 {
				colour = d.style.Paper
			} else if x == 0 || column != columns[x-1] {
				colour = colourOf(h.Values[row*len(h.X)+column])
			}
			picture.SetNRGBA(x, line, colour)
		}
	}
	c.DrawImage(c.Rectangle, picture)
	d.numberCells(c, colourOf)
	d.drawColourBar(c)
}

func (d *drawing) numberCells(c *draw.Canvas, colourOf func(float64) color.NRGBA) {
	h, small := d.Heat, d.style.text(0.85, text.XCenter, text.YCenter)
	if !h.Numbered || c.Size().X/vg.Length(len(h.X)) < small.Width("−0.00") || c.Size().Y/vg.Length(len(h.Y)) < leading(small) {
		return
	}
	for i, v := range h.Values {
		if small.Color = color.Black; (&Style{Grey: true}).printed(colourOf(v)).R < 135 {
			small.Color = color.White
		}
		if at := d.frame.at(h.X[i%len(h.X)], h.Y[i/len(h.X)]); c.Contains(at) {
			centred(c, small, at, phrase.Fixed(v, 2))
		}
	}
}

func (d *drawing) colourTicks(from, to vg.Length) (Scale, []tick) {
	scale := Scale{From: from, To: to}
	scale.Min, scale.Max, _ = d.colourScale()
	return scale, (&Axis{}).ticks(&scale, 5)
}

func (d *drawing) colourLabel() []string {
	return wrapLabel(d.style.text(0.9, text.XCenter, text.YTop), d.Heat.Label, d.tile.Size().Y-3*d.style.FontSize, 2)
}

func (d *drawing) colourBarWidth() vg.Length {
	_, ticks := d.colourTicks(0, 1)
	small := d.style.text(0.9, text.XLeft, text.YCenter)
	return widest(small, labels(ticks)) + 1.3*d.style.FontSize + vg.Length(len(d.colourLabel()))*leading(small)
}

func (d *drawing) drawColourBar(c *draw.Canvas) {
	const steps = 128
	em, small := d.style.FontSize, d.style.text(0.9, text.XLeft, text.YCenter)
	bar := vg.Rectangle{Min: vg.Point{X: c.Max.X + 0.7*em, Y: c.Min.Y}, Max: vg.Point{X: c.Max.X + 1.4*em, Y: c.Max.Y}}
	picture := image.NewNRGBA(image.Rect(0, 0, 8, steps))
	scale, ticks := d.colourTicks(c.Min.Y, c.Max.Y)
	_, _, colourOf := d.colourScale()
	for i := range 8 * steps {
		picture.SetNRGBA(i%8, i/8, colourOf(scale.Max-(scale.Max-scale.Min)*(float64(i/8)+0.5)/steps))
	}
	c.DrawImage(bar, picture)
	for _, t := range ticks {
		y := scale.Place(t.value)
		c.StrokeLine2(draw.LineStyle{Color: d.style.Ink, Width: d.style.hairline()}, bar.Max.X, y, bar.Max.X+0.2*em, y)
		centred(c, small, vg.Point{X: bar.Max.X + 0.35*em, Y: y}, t.label)
	}
	left := bar.Max.X + 0.6*em + widest(small, labels(ticks))
	turned(c, d.style.text(0.9, text.XCenter, text.YTop), vg.Point{X: left, Y: c.Center().Y}, math.Pi/2, d.colourLabel()...)
}
