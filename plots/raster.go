package plots

import (
	"image"
	"image/color"
	"math"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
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
	glyphs sfnt.Buffer
}

// rasterUnder returns the picture that a canvas is a part of, or nil.
func rasterUnder(c vg.Canvas) *raster {
	if part, ok := c.(draw.Canvas); ok {
		return rasterUnder(part.Canvas)
	}
	r, _ := c.(*raster)
	return r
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

// fillColumns fills between two outlines that have a point in about every column of pixels, far faster than a jagged polygon can be.
func (r *raster) fillColumns(colour color.NRGBA, low, high []vg.Point, clip vg.Rectangle) {
	picture, _ := r.Image().(*image.RGBA)
	dots := func(l vg.Length) float64 { return l.Dots(r.DPI()) }
	for i := range len(low) - 1 {
		// Each column reaches halfway to the next, so that a steep line stays joined.
		bottom := dots(max(min(low[i].Y, (low[i].Y+high[i+1].Y)/2, (low[i].Y+high[max(i-1, 0)].Y)/2), clip.Min.Y))
		top := dots(min(max(high[i].Y, (high[i].Y+low[i+1].Y)/2, (high[i].Y+low[max(i-1, 0)].Y)/2), clip.Max.Y))
		for x := int(dots(max(low[i].X, clip.Min.X))); x < int(dots(min(low[i+1].X, clip.Max.X))); x++ {
			for y := math.Floor(bottom); y < top; y++ {
				row := picture.Rect.Dy() - 1 - int(y)
				under := picture.RGBAAt(x, row)
				mixed := (&Style{Paper: color.NRGBA(under)}).mixed(colour, min(y+1, top)-max(y, bottom))
				picture.SetRGBA(x, row, color.RGBA(mixed))
			}
		}
	}
}

// FillString fills the letters' outlines. vgimg's own text is kerned for the wrong size, and blurs when turned.
func (r *raster) FillString(face font.Face, at vg.Point, text string) {
	const ppem = 2048
	scale := face.Font.Size / ppem / 64
	var path vg.Path
	var previous sfnt.GlyphIndex
	for _, letter := range text {
		// A letter that the font lacks, or cannot draw, leaves a box or a gap.
		glyph, _ := face.Face.GlyphIndex(&r.glyphs, letter)
		kern, _ := face.Face.Kern(&r.glyphs, previous, glyph, fixed.I(ppem), xfont.HintingNone)
		advance, _ := face.Face.GlyphAdvance(&r.glyphs, glyph, fixed.I(ppem), xfont.HintingNone)
		segments, _ := face.Face.LoadGlyph(&r.glyphs, glyph, fixed.I(ppem), nil)
		at.X += vg.Length(kern) * scale
		place := func(p fixed.Point26_6) vg.Point {
			return vg.Point{X: at.X + vg.Length(p.X)*scale, Y: at.Y - vg.Length(p.Y)*scale}
		}
		path = path[:0]
		for _, s := range segments {
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(place(s.Args[0]))
			case sfnt.SegmentOpLineTo:
				path.Line(place(s.Args[0]))
			default: // TrueType has only quadratic curves, and at the size of text two chords follow one
				from, control, to := path[len(path)-1].Pos, place(s.Args[0]), place(s.Args[1])
				path.Line(from.Add(to).Add(control.Scale(2)).Scale(0.25))
				path.Line(to)
			}
		}
		r.Fill(path)
		at.X, previous = at.X+vg.Length(advance)*scale, glyph
	}
}
