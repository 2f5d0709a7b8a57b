package plots

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// Page is the size of a drawn figure.
type Page struct{ Width, Height vg.Length }

// Image draws the figure at the given dots per inch.
func (f *Figure) Image(page Page, dpi int, style Style) (image.Image, []Frame) {
	canvas := &raster{Canvas: vgimg.NewWith(vgimg.UseWH(page.Width, page.Height), vgimg.UseDPI(dpi), vgimg.UseBackgroundColor(style.Paper))}
	frames := f.Draw(draw.New(canvas), style)
	return canvas.Image(), frames
}

// raster strokes long lines in short pieces, since the rasteriser's time grows with the square of a path's crossings.
type raster struct {
	*vgimg.Canvas
	dashes []vg.Length
}

func (r *raster) SetLineDash(dashes []vg.Length, offset vg.Length) {
	r.dashes = dashes
	r.Canvas.SetLineDash(dashes, offset)
}

func (r *raster) Stroke(path vg.Path) {
	const piece = 24
	var travelled vg.Length
	for len(path) > 2*piece {
		r.Canvas.Stroke(path[:piece+2]) // the overlap keeps the join
		for i := range piece {
			step := path[i+1].Pos.Sub(path[i].Pos)
			travelled += vg.Length(math.Hypot(float64(step.X), float64(step.Y)))
		}
		path = path[piece:]
		path[0].Type = vg.MoveComp
		r.Canvas.SetLineDash(r.dashes, travelled)
	}
	r.Canvas.Stroke(path)
}

// WritePNG writes the figure with its resolution recorded, so that it opens at its true size.
func (f *Figure) WritePNG(w io.Writer, page Page, dpi int, style Style) error {
	picture, _ := f.Image(page, dpi, style)
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	const afterHeader = 8 + 25 // the signature and the IHDR chunk
	perMetre := uint32(math.Round(float64(dpi) / 0.0254))
	chunk := append(binary.BigEndian.AppendUint32(nil, 9), "pHYs"...)
	chunk = append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(chunk, perMetre), perMetre), 1)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	_, err := io.Copy(w, io.MultiReader(bytes.NewReader(file.Next(afterHeader)), bytes.NewReader(chunk), &file))
	return err
}
