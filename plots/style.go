package plots

import (
	"image/color"
	"slices"
	"sync"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"crucis/core/model/catalog"
)

// Style is the look of a whole figure.
type Style struct {
	Ink, Paper color.NRGBA
	FontSize   vg.Length
	Grey       bool
}

// Print is black on white, with text of the given size in points.
func Print(points float64) Style {
	return Style{Ink: color.NRGBA{A: 255}, Paper: color.NRGBA{255, 255, 255, 255}, FontSize: vg.Points(points)}
}

// Pen is a colour and a dash. The zero Pen draws solid in the style's ink.
type Pen struct {
	Colour color.NRGBA
	Dashes []float64 // in line widths
	Weight float64   // multiplies the width of lines; 0 is 1
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// pens stay apart under the common colour blindnesses: Okabe and Ito's colours, then Paul Tol's.
var pens = []Pen{
	{Colour: rgb(0xD55E00)},
	{Colour: rgb(0x1480C2), Dashes: []float64{4, 1.5}},
	{Colour: rgb(0x009E73), Dashes: []float64{1.3, 1.3}},
	{Colour: rgb(0xCC79A7), Dashes: []float64{5, 1.3, 1.3, 1.3}},
	{Colour: rgb(0xE69F00), Dashes: []float64{2.5, 1.3}},
	{Colour: rgb(0x56B4E9), Dashes: []float64{7, 2}},
	{Colour: rgb(0x999933), Dashes: []float64{3, 1.3, 1.3, 1.3, 1.3, 1.3}},
	{Colour: rgb(0xAA4499), Dashes: []float64{1.3, 2.6}},
	{Colour: rgb(0x44AA99), Dashes: []float64{7, 1.3, 2.5, 1.3}},
	{Colour: rgb(0x7766CC), Dashes: []float64{2.5, 2.5}},
	{Colour: rgb(0xCC6677), Dashes: []float64{9, 1.5}},
}

// ModelPen returns the pen that the named model has everywhere.
func ModelPen(name string) Pen { return pens[max(0, slices.Index(catalog.Names(), name))%len(pens)] }

// modelTitle is the name of a model in a legend.
func modelTitle(name string) string {
	if m, err := catalog.Find(name); err == nil {
		return m.Title
	}
	return name
}

func (s *Style) colour(p Pen) color.NRGBA {
	if p.Colour.A == 0 {
		return s.Ink
	}
	return s.printed(p.Colour)
}

// printed is a colour as the style shows it.
func (s *Style) printed(c color.NRGBA) color.NRGBA {
	if s.Grey {
		grey, _ := color.GrayModel.Convert(c).(color.Gray)
		c.R, c.G, c.B = grey.Y, grey.Y, grey.Y
	}
	return c
}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(opacity * float64(c.A))
	return c
}

// mixed is an opaque colour, the given share of the way from the paper to c.
func (s *Style) mixed(c color.NRGBA, share float64) color.NRGBA {
	mix := func(from, to uint8) uint8 { return uint8(float64(from) + share*(float64(to)-float64(from)) + 0.5) }
	return color.NRGBA{mix(s.Paper.R, c.R), mix(s.Paper.G, c.G), mix(s.Paper.B, c.B), 255}
}

// Line widths follow the font, so a figure keeps its proportions at every size.
func (s *Style) hairline() vg.Length { return s.FontSize / 13 }
func (s *Style) stroke() vg.Length   { return s.FontSize / 7 }

var typesetter = sync.OnceValue(func() text.Handler { return text.Plain{Fonts: font.NewCache(liberation.Collection())} })

// text returns the style of text at a multiple of the font size.
func (s *Style) text(scale float64, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{
		Color: s.Ink, XAlign: x, YAlign: y, Handler: typesetter(),
		Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: s.FontSize * vg.Length(scale)},
	}
}

func (s *Style) bold(x text.XAlignment) text.Style {
	style := s.text(1, x, text.YTop)
	style.Font.Weight = xfont.WeightBold
	return style
}
