package plots

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"strconv"
	"strings"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// WritePDF writes the figure with embedded fonts and selectable text.
func (f *Figure) WritePDF(w io.Writer, page Page, style Style) error {
	c := newPDF(page)
	f.Draw(draw.New(c), style)
	return c.doc.Output(w)
}

func newPDF(page Page) *pdfCanvas {
	c := &pdfCanvas{page: page, fonts: map[string]bool{}}
	c.doc = fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: page.Width.Points(), Ht: page.Height.Points()}})
	c.doc.SetCreator("Crucis", true)
	c.doc.SetAutoPageBreak(false, 0)
	c.doc.AddPage()
	c.doc.SetLineJoinStyle("round")
	return c
}

// pdfCanvas is a vg.Canvas on fpdf. gonum's own PDF canvas flips images, garbles
// text beyond ASCII and greys translucent colours. fpdf's y runs down from the top.
type pdfCanvas struct {
	doc    *fpdf.Fpdf
	page   Page
	fonts  map[string]bool
	images int
}

func (c *pdfCanvas) Size() (x, y vg.Length) { return c.page.Width, c.page.Height }

func (c *pdfCanvas) xy(p vg.Point) (x, y float64) {
	return p.X.Points(), (c.page.Height - p.Y).Points()
}

func (c *pdfCanvas) SetLineWidth(width vg.Length) { c.doc.SetLineWidth(width.Points()) }

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	dashes := make([]float64, len(pattern))
	for i, length := range pattern {
		dashes[i] = length.Points()
	}
	c.doc.SetDashPattern(dashes, offset.Points())
}

func (c *pdfCanvas) SetColor(colour color.Color) {
	plain, _ := color.NRGBAModel.Convert(colour).(color.NRGBA)
	r, g, b := int(plain.R), int(plain.G), int(plain.B)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(plain.A)/255, "Normal")
}

// Transforms are written in PDF's own coordinates, which are vg's.
func (c *pdfCanvas) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

func (c *pdfCanvas) Translate(p vg.Point) {
	c.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: p.X.Points(), F: p.Y.Points()})
}

func (c *pdfCanvas) Scale(x, y float64) { c.doc.Transform(fpdf.TransformMatrix{A: x, D: y}) }
func (c *pdfCanvas) Push()              { c.doc.TransformBegin() }
func (c *pdfCanvas) Pop()               { c.doc.TransformEnd() }
func (c *pdfCanvas) Stroke(p vg.Path)   { c.path(p, "D") }
func (c *pdfCanvas) Fill(p vg.Path)     { c.path(p, "F") }

func (c *pdfCanvas) path(path vg.Path, paint string) {
	for _, part := range path {
		switch x, y := c.xy(part.Pos); part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.ArcComp:
			const degrees = 180 / math.Pi
			c.doc.ArcTo(x, y, part.Radius.Points(), part.Radius.Points(), 0, part.Start*degrees, (part.Start+part.Angle)*degrees)
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.SetErrorf("curves cannot be written to PDF")
		}
	}
	c.doc.DrawPath(paint)
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	name, data := "LiberationSans", liberationsansregular.TTF
	if face.Font.Weight == xfont.WeightBold {
		name, data = "LiberationSansBold", liberationsansbold.TTF
	}
	if !c.fonts[name] {
		c.fonts[name] = true
		c.doc.AddUTF8FontFromBytes(name, "", bytes.Clone(data)) // fpdf writes into what it is given
	}
	c.doc.SetFont(name, "", face.Font.Size.Points())
	x, y := c.xy(at)
	c.doc.Text(x, y, strings.Map(func(r rune) rune {
		if r > 0xFFFF {
			return '?' // beyond fpdf's 16-bit table
		}
		return r
	}, text))
}

func (c *pdfCanvas) DrawImage(rect vg.Rectangle, picture image.Image) {
	var file bytes.Buffer
	c.doc.SetError(png.Encode(&file, picture))
	c.images++
	name, options := strconv.Itoa(c.images), fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	c.doc.RegisterImageOptionsReader(name, options, &file)
	c.doc.SetAlpha(1, "Normal")
	x, y := c.xy(vg.Point{X: rect.Min.X, Y: rect.Max.Y})
	c.doc.ImageOptions(name, x, y, rect.Size().X.Points(), rect.Size().Y.Points(), false, options, 0, "")
}
