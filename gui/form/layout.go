package form

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// sized gives its objects a set width or height; 0 leaves that to them.
type sized fyne.Size

func (s sized) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := layout.NewStackLayout().MinSize(objects)
	if s.Width > 0 {
		size.Width = s.Width
	}
	if s.Height > 0 {
		size.Height = s.Height
	}
	return size
}

func (sized) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	layout.NewStackLayout().Layout(objects, size)
}

// Sized asks for a width and a height, whatever the object would like; 0 leaves one alone.
func Sized(width, height float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(sized{width, height}, object)
}

// flow sets objects side by side, on a common bottom, and starts a new line when they no longer fit.
type flow struct{ width float32 }

func (f *flow) arrange(objects []fyne.CanvasObject, place bool) (size fyne.Size) {
	gap := 2 * theme.Padding()
	for len(objects) > 0 {
		var x, height float32
		n := 0
		for ; n < len(objects); n++ {
			own := objects[n].MinSize()
			if n > 0 && f.width > 0 && x+own.Width > f.width {
				break
			}
			x, height, size.Width = x+own.Width+gap, max(height, own.Height), max(size.Width, own.Width)
		}
		for i, x := 0, float32(0); place && i < n; i++ {
			own := objects[i].MinSize()
			objects[i].Resize(own)
			objects[i].Move(fyne.NewPos(x, size.Height+height-own.Height))
			x += own.Width + gap
		}
		if objects, size.Height = objects[n:], size.Height+height; len(objects) > 0 {
			size.Height += theme.Padding()
		}
	}
	return size
}

func (f *flow) MinSize(objects []fyne.CanvasObject) fyne.Size { return f.arrange(objects, false) }

func (f *flow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	f.width = size.Width
	f.arrange(objects, true)
}

// Flow sets objects side by side, wrapping onto further lines.
func Flow(objects ...fyne.CanvasObject) *fyne.Container { return container.New(&flow{}, objects...) }

// Border is container.NewBorder with its parts, any of which may be nil, in the order of reading, which the Tab key follows.
func Border(top, bottom, left, right fyne.CanvasObject, middle ...fyne.CanvasObject) *fyne.Container {
	parts := slices.Concat([]fyne.CanvasObject{top, left}, middle, []fyne.CanvasObject{right, bottom})
	return container.New(layout.NewBorderLayout(top, bottom, left, right), slices.DeleteFunc(parts, func(o fyne.CanvasObject) bool { return o == nil })...)
}

// Margin leaves space around an object.
func Margin(space float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(space, space, space, space), object)
}

// Column scrolls a stack of objects at a set width.
func Column(width float32, stack fyne.CanvasObject) *fyne.Container {
	return Sized(width, 0, container.NewVScroll(container.New(layout.NewCustomPaddedLayout(4, 8, 6, 12), stack)))
}

// Ground is a rectangle in a colour of the theme.
type Ground struct {
	widget.BaseWidget
	fill, edge fyne.ThemeColorName
}

// NewGround returns a rectangle; with an edge it has round corners. An empty name draws nothing.
func NewGround(fill, edge fyne.ThemeColorName) *Ground {
	g := &Ground{fill: fill, edge: edge}
	g.ExtendBaseWidget(g)
	return g
}

// CreateRenderer implements fyne.Widget.
func (g *Ground) CreateRenderer() fyne.WidgetRenderer {
	rectangle := &canvas.Rectangle{}
	r := &groundRenderer{widget.NewSimpleRenderer(rectangle), g, rectangle}
	r.Refresh()
	return r
}

type groundRenderer struct {
	fyne.WidgetRenderer
	ground    *Ground
	rectangle *canvas.Rectangle
}

func (r *groundRenderer) Refresh() {
	if r.ground.fill != "" {
		r.rectangle.FillColor = theme.Color(r.ground.fill)
	}
	if r.ground.edge != "" {
		r.rectangle.StrokeColor, r.rectangle.StrokeWidth, r.rectangle.CornerRadius = theme.Color(r.ground.edge), 1.5, 5
	}
	r.rectangle.Refresh()
}

// Card frames a stack of objects.
func Card(objects ...fyne.CanvasObject) *fyne.Container {
	return container.NewStack(NewGround("", theme.ColorNameSeparator), Margin(7, container.NewVBox(objects...)))
}

// Button is a button with words, and an icon if that is not nil.
func Button(text string, icon fyne.Resource, tapped func()) *widget.Button {
	return widget.NewButtonWithIcon(text, icon, tapped)
}

// Primary is the button that a page leads to.
func Primary(text string, tapped func()) *widget.Button {
	button := widget.NewButton("  "+text+"  ", tapped)
	button.Importance = widget.HighImportance
	return button
}

// Quiet is a button without a ground.
func Quiet(text string, icon fyne.Resource, tapped func()) *widget.Button {
	button := Button(text, icon, tapped)
	button.Importance = widget.LowImportance
	return button
}
