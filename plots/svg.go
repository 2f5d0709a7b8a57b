package plots

import (
	"io"
	"strings"

	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svgRepairs mends what vgsvg writes: images are PNG and must fill their axes,
// and Arial has the same widths as Liberation Sans where that is not installed.
// Each pattern holds a quotation mark or an angle bracket, which users' text cannot, being escaped.
var svgRepairs = strings.NewReplacer(
	`xlink:href="data:image/jpg`, `preserveAspectRatio="none" xlink:href="data:image/png`,
	`style="font-family:Liberation Sans;`, `style="font-family:'Liberation Sans',Arial,Helvetica,sans-serif;`,
	`<svg `, `<svg stroke-linejoin="round" `,
)

// WriteSVG writes the figure with its text as editable text.
func (f *Figure) WriteSVG(w io.Writer, page Page, style Style) error {
	canvas := vgsvg.New(page.Width, page.Height)
	f.Draw(draw.New(canvas), style)
	var file strings.Builder
	if _, err := canvas.WriteTo(&file); err != nil {
		return err
	}
	_, err := svgRepairs.WriteString(w, file.String())
	return err
}
