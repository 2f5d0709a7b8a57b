package plots

import (
	"io"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Document is words and figures on A4 pages.
type Document struct {
	Title    string
	Sections []Section
}

// Section is a heading, paragraphs, and then a figure if there is one.
type Section struct {
	Heading    string
	Paragraphs []string
	Figure     *Figure
	Height     float64 // of the figure, in millimetres
}

// WritePDF keeps each section on one page, where it fits on one.
func (d *Document) WritePDF(w io.Writer) error {
	const margin = 18 * vg.Millimeter
	pdf, prose := newPDF(Page{210 * vg.Millimeter, 297 * vg.Millimeter}), Print(9.5)
	page := draw.Crop(draw.New(pdf), margin, -margin, margin, -margin)
	body, heading, title := prose.text(1, text.XLeft, text.YTop), prose.bold(text.XLeft), prose.bold(text.XLeft)
	heading.Font.Size, title.Font.Size = 11, 15
	top, width := page.Max.Y, 0.985*page.Size().X // PDF text is not kerned
	room := func(height vg.Length) {
		if top-height < page.Min.Y && top < page.Max.Y {
			pdf.doc.AddPage()
			top = page.Max.Y
		}
	}
	say := func(style text.Style, words string) {
		for _, line := range wrap(style, words, width, math.MaxInt) {
			room(leading(style))
			top -= write(&page, style, vg.Point{X: page.Min.X, Y: top}, line)
		}
		top -= style.Font.Size / 2
	}
	say(title, d.Title)
	for _, s := range d.Sections {
		height, lines := vg.Length(s.Height)*vg.Millimeter, 3
		for _, words := range s.Paragraphs {
			lines += len(wrap(body, words, width, math.MaxInt)) + 1
		}
		if room(height + vg.Length(lines)*leading(body)); s.Heading != "" {
			top -= body.Font.Size / 2
			say(heading, s.Heading)
		}
		for _, words := range s.Paragraphs {
			say(body, words)
		}
		if s.Figure != nil {
			room(height)
			frame := page
			frame.Max.Y, frame.Min.Y, top = top, top-height, top-height
			s.Figure.Draw(frame, Print(7.5))
		}
	}
	return pdf.doc.Output(w)
}
