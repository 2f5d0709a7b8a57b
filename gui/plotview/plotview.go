// Package plotview shows a figure that can be zoomed, panned and pointed at.
package plotview

import (
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"gonum.org/v1/plot/vg"

	"crucis/core/parallel"
	"crucis/core/subject"
	"crucis/plots"
)

// View is the widget. It draws in the background, so the window never waits for a plot.
type View struct {
	widget.BaseWidget
	// Failed hears of a figure that could not be drawn.
	Failed func(error)
	// Moved, if set, lets the figure's spans be dragged, and hears where one was left.
	Moved func(key int, to subject.Window)
	// Picked, if set, hears of a click on a panel.
	Picked func(panel int)

	figure *plots.Figure
	zooms  map[int]plots.Zoom
	paper  *paper

	drawn          *plots.Figure // what the picture shows
	frames         []plots.Frame
	page           plots.Page
	drawing, dirty bool
	dragged        int // the panel being dragged, or −1
	held           *grip
	cursor         desktop.StandardCursor

	picture *canvas.Image
	marker  *canvas.Circle
	tip     *canvas.Text
	tipBox  *canvas.Rectangle
}

// paper fixes the page, for a preview of a file.
type paper struct {
	page  plots.Page
	style plots.Style
}

// New returns an empty view.
func New() *View {
	v := &View{
		zooms: map[int]plots.Zoom{}, dragged: -1, picture: &canvas.Image{ScaleMode: canvas.ImageScaleFastest},
		marker: &canvas.Circle{StrokeWidth: 1.5}, tip: &canvas.Text{}, tipBox: &canvas.Rectangle{CornerRadius: 3, StrokeWidth: 1},
	}
	v.ExtendBaseWidget(v)
	v.MouseOut()
	return v
}

// SetPaper shows the next figure on a fixed page, scaled to fit, in place of filling the widget.
func (v *View) SetPaper(page plots.Page, style plots.Style) {
	v.paper = &paper{page, style}
}

// Tapped implements fyne.Tappable.
func (v *View) Tapped(e *fyne.PointEvent) {
	if i := slices.IndexFunc(v.frames, func(f plots.Frame) bool { return f.Contains(v.onPage(e.Position)) }); i >= 0 && v.Picked != nil {
		v.Picked(i)
	}
}

// Set shows a figure, or nothing. The zoom stays if its axes mean the same.
func (v *View) Set(f *plots.Figure) {
	if f == nil || v.figure == nil || !slices.EqualFunc(f.Panels, v.figure.Panels, func(a, b plots.Panel) bool {
		return a.Title == b.Title && a.X.Label == b.X.Label && a.Y.Label == b.Y.Label
	}) {
		clear(v.zooms)
	}
	v.figure = f
	v.redraw()
}

// Figure returns what is shown, with its zoom, or nil.
func (v *View) Figure() *plots.Figure {
	if v.figure == nil {
		return nil
	}
	return v.figure.Zoomed(v.zooms)
}

// Settled reports whether the picture shows the latest figure.
func (v *View) Settled() bool { return !v.drawing }

// Fade dims the picture while it is out of date; the next figure restores it.
func (v *View) Fade() {
	v.picture.Translucency = 0.7
	canvas.Refresh(v.picture)
}

func solid(name fyne.ThemeColorName) color.NRGBA {
	c, _ := color.NRGBAModel.Convert(theme.Color(name)).(color.NRGBA)
	return c
}

// A Fyne unit is 1/96 inch at scale 1.
const (
	unitsPerInch = 96
	unit         = vg.Inch / unitsPerInch
)

func (v *View) redraw() {
	window, size := fyne.CurrentApp().Driver().CanvasForObject(v), v.Size()
	if v.dirty = v.drawing; v.drawing {
		return
	}
	if v.figure == nil || size.Width < 50 || size.Height < 50 {
		v.show(nil, nil, nil)
		return
	}
	scale := 1.0
	if window != nil {
		pixels, _ := window.PixelCoordinateForPosition(fyne.NewPos(1000, 0))
		scale = float64(pixels) / 1000
	}
	size = fyne.NewSize(float32(math.Floor(float64(size.Width))), float32(math.Floor(float64(size.Height))))
	page := plots.Page{Width: vg.Length(size.Width) * unit, Height: vg.Length(size.Height) * unit}
	style := plots.Style{Ink: solid(theme.ColorNameForeground), Paper: solid(theme.ColorNameBackground), FontSize: 12.5 * unit}
	dpi := int(math.Round(unitsPerInch * scale))
	if v.paper != nil {
		dpi = int(float64(dpi) * float64(min(page.Width/v.paper.page.Width, page.Height/v.paper.page.Height)))
		page, style = v.paper.page, v.paper.style
		size = fyne.NewSize(float32(page.Width.Dots(float64(dpi))/scale), float32(page.Height.Dots(float64(dpi))/scale))
	}
	figure := v.figure.Zoomed(maps.Clone(v.zooms))
	v.drawing = true
	go func() {
		var picture image.Image
		var frames []plots.Frame
		var err error
		defer fyne.Do(func() {
			v.drawing, v.page = false, page
			v.picture.Resize(size)
			v.picture.Move(fyne.NewPos(float32(int(max(0, v.Size().Width-size.Width)/2)), float32(int(max(0, v.Size().Height-size.Height)/2))))
			if v.show(figure, picture, frames); err != nil && v.Failed != nil {
				v.Failed(err)
			}
			if v.dirty {
				v.redraw()
			}
		})
		defer parallel.Recover(&err)
		picture, frames = figure.Image(page, max(dpi, 1), style)
	}()
}

func (v *View) show(figure *plots.Figure, picture image.Image, frames []plots.Frame) {
	v.drawn, v.frames, v.picture.Image, v.picture.Translucency = figure, frames, picture, 0
	v.picture.Refresh()
	v.MouseOut()
}

// onPage converts a position in the widget to one on the page.
func (v *View) onPage(at fyne.Position) vg.Point {
	at, size := at.Subtract(v.picture.Position()), v.picture.Size()
	return vg.Point{X: v.page.Width * vg.Length(at.X/size.Width), Y: v.page.Height * vg.Length(1-at.Y/size.Height)}
}

func (v *View) inWidget(p vg.Point) fyne.Position {
	size := v.picture.Size()
	return v.picture.Position().AddXY(size.Width*float32(p.X/v.page.Width), size.Height*float32(1-p.Y/v.page.Height))
}

// panelAt returns the panel under a point, or −1, and whether the point is on its vertical axis.
func (v *View) panelAt(p vg.Point) (panel int, onAxis bool) {
	for _, shift := range []vg.Length{0, 40 * unit} {
		for i := range v.frames {
			if v.frames[i].Contains(p.Add(vg.Point{X: shift})) && !v.drawn.Panels[i].X.Hidden {
				return i, shift > 0
			}
		}
	}
	return -1, false
}

// moved returns a scale's range after each end has been moved on the page, starting from any range still to be drawn.
func moved(s plots.Scale, low, high float64, move func(vg.Length) vg.Length) (float64, float64) {
	if high > low {
		s.Min, s.Max = low, high
	}
	a, b := s.Value(move(s.From)), s.Value(move(s.To))
	if span := math.Abs(a - b); span < 1e-6*max(1e-3, math.Abs(a)) || span > 1e12 {
		return s.Min, s.Max
	}
	return min(a, b), max(a, b)
}

// Scrolled zooms about the pointer: sideways among the data, and vertically on the vertical axis.
func (v *View) Scrolled(e *fyne.ScrollEvent) {
	p := v.onPage(e.Position)
	i, onAxis := v.panelAt(p)
	if i < 0 || v.paper != nil || e.Scrolled.DY == 0 {
		return
	}
	factor, z := vg.Length(math.Pow(0.99, float64(min(max(e.Scrolled.DY, -60), 60)))), v.zooms[i]
	if onAxis {
		z.YMin, z.YMax = moved(v.frames[i].Y, z.YMin, z.YMax, func(y vg.Length) vg.Length { return p.Y + (y-p.Y)*factor })
	} else {
		z.XMin, z.XMax = moved(v.frames[i].X, z.XMin, z.XMax, func(x vg.Length) vg.Length { return p.X + (x-p.X)*factor })
	}
	v.zoom(i, z)
}

func (v *View) zoom(panel int, z plots.Zoom) {
	v.zooms[panel] = z
	for i := 0; v.drawn.Linked && i < len(v.frames); i++ {
		v.zooms[i] = plots.Zoom{XMin: z.XMin, XMax: z.XMax, YMin: v.zooms[i].YMin, YMax: v.zooms[i].YMax}
	}
	v.redraw()
}

// Dragged moves a span, or else pans.
func (v *View) Dragged(e *fyne.DragEvent) {
	start := v.onPage(e.Position.Subtract(e.Dragged))
	if v.dragged < 0 {
		if v.dragged, _ = v.panelAt(start); v.dragged >= 0 {
			v.held = v.gripAt(v.dragged, start)
		}
	}
	if v.dragged < 0 || v.dragged >= len(v.frames) || v.paper != nil || v.figure == nil {
		return
	} else if v.held != nil {
		v.drag(v.onPage(e.Position))
		return
	}
	by, frame, z := v.onPage(e.Position).Sub(start), v.frames[v.dragged], v.zooms[v.dragged]
	z.XMin, z.XMax = moved(frame.X, z.XMin, z.XMax, func(x vg.Length) vg.Length { return x - by.X })
	z.YMin, z.YMax = moved(frame.Y, z.YMin, z.YMax, func(y vg.Length) vg.Length { return y - by.Y })
	v.zoom(v.dragged, z)
}

// DragEnd implements fyne.Draggable.
func (v *View) DragEnd() {
	held := v.held
	if v.dragged, v.held = -1, nil; held != nil && held.now != held.span.Window && v.Moved != nil {
		v.Moved(held.span.Key, held.now)
	}
}

// Cursor implements desktop.Cursorable.
func (v *View) Cursor() desktop.Cursor { return v.cursor }

// DoubleTapped shows everything again.
func (v *View) DoubleTapped(*fyne.PointEvent) {
	clear(v.zooms)
	v.redraw()
}

// MouseIn implements desktop.Hoverable.
func (v *View) MouseIn(e *desktop.MouseEvent) { v.MouseMoved(e) }

// MouseMoved names the datum nearest to the pointer.
func (v *View) MouseMoved(e *desktop.MouseEvent) {
	p := v.onPage(e.Position)
	i, onAxis := v.panelAt(p)
	if v.cursor = desktop.DefaultCursor; i < 0 || onAxis {
		v.MouseOut()
		return
	} else if v.gripAt(i, p) != nil {
		v.cursor = desktop.HResizeCursor
	}
	text, datum := v.drawn.Panels[i].Under(&v.frames[i], p)
	ink, at := theme.Color(theme.ColorNameForeground), v.inWidget(datum)
	v.tip.Text, v.tip.Color, v.tip.TextSize = text, ink, theme.CaptionTextSize()
	v.marker.StrokeColor, v.tipBox.StrokeColor = ink, theme.Color(theme.ColorNameInputBorder)
	v.tipBox.FillColor = theme.Color(theme.ColorNameMenuBackground)
	size := v.tip.MinSize().AddWidthHeight(10, 6)
	corner := fyne.NewPos(max(0, min(at.X+10, v.Size().Width-size.Width)), max(0, at.Y-size.Height-8))
	v.marker.Resize(fyne.NewSquareSize(9))
	v.marker.Move(at.SubtractXY(4.5, 4.5))
	v.tipBox.Resize(size)
	v.tipBox.Move(corner)
	v.tip.Move(corner.AddXY(5, 3))
	for _, part := range []fyne.CanvasObject{v.marker, v.tipBox, v.tip} {
		part.Show()
		part.Refresh()
	}
}

// MouseOut implements desktop.Hoverable.
func (v *View) MouseOut() {
	for _, part := range []fyne.CanvasObject{v.marker, v.tipBox, v.tip} {
		if part.Visible() {
			part.Hide()
		}
	}
}

// CreateRenderer implements fyne.Widget.
func (v *View) CreateRenderer() fyne.WidgetRenderer {
	return &renderer{WidgetRenderer: widget.NewSimpleRenderer(container.NewWithoutLayout(v.picture, v.marker, v.tipBox, v.tip)), view: v}
}

type renderer struct {
	fyne.WidgetRenderer
	view *View
	size fyne.Size
	ink  color.NRGBA
}

func (r *renderer) MinSize() fyne.Size { return fyne.NewSize(200, 150) }

func (r *renderer) Layout(size fyne.Size) {
	if ink := solid(theme.ColorNameForeground); size != r.size || ink != r.ink {
		r.size, r.ink = size, ink
		r.WidgetRenderer.Layout(size)
		r.view.redraw()
	}
}

func (r *renderer) Refresh() { r.Layout(r.view.Size()) }
