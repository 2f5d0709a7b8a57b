package form

import (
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

// Text is a widget of plain text that takes less room than a label.
type Text struct {
	widget.BaseWidget
	rich    *widget.RichText
	segment *widget.TextSegment
}

func newText(text string, size fyne.ThemeSizeName, colour fyne.ThemeColorName, wrap fyne.TextWrap) *Text {
	t := &Text{segment: &widget.TextSegment{Text: text, Style: widget.RichTextStyle{SizeName: size, ColorName: colour, Inline: true}}}
	t.rich = widget.NewRichText(t.segment)
	t.rich.Wrapping = wrap
	t.ExtendBaseWidget(t)
	return t
}

// Paragraph is ordinary wrapped text.
func Paragraph(text string) *Text {
	return newText(text, theme.SizeNameText, theme.ColorNameForeground, fyne.TextWrapWord)
}

// Help is small, quiet wrapped text.
func Help(text string) *Text {
	return newText(text, theme.SizeNameCaptionText, theme.ColorNamePlaceHolder, fyne.TextWrapWord)
}

// Caption is one small line.
func Caption(text string) *Text {
	return newText(text, theme.SizeNameCaptionText, theme.ColorNameForeground, fyne.TextWrapOff)
}

// Heading starts a section.
func Heading(text string) *Text { return Paragraph(text).Bold() }

// Title heads a page.
func Title(text string) *Text {
	return newText(text, theme.SizeNameSubHeadingText, theme.ColorNameForeground, fyne.TextWrapWord).Bold()
}

// Problem is a place for an error, hidden until there is one.
func Problem() *Text {
	t := Help("").Coloured(theme.ColorNameError)
	t.Hide()
	return t
}

// Bold makes the text bold.
func (t *Text) Bold() *Text {
	t.segment.Style.TextStyle.Bold = true
	return t
}

// Coloured sets the text's colour.
func (t *Text) Coloured(colour fyne.ThemeColorName) *Text {
	t.segment.Style.ColorName = colour
	return t
}

// Aligned sets the text's alignment.
func (t *Text) Aligned(alignment fyne.TextAlign) *Text {
	t.segment.Style.Alignment = alignment
	return t
}

// Clipped keeps the text to one line, shortened to fit.
func (t *Text) Clipped() *Text {
	t.rich.Wrapping, t.rich.Truncation = fyne.TextWrapOff, fyne.TextTruncateEllipsis
	return t
}

// Set changes the text, and hides the widget if that is empty.
func (t *Text) Set(text string) {
	if text != t.segment.Text {
		t.segment.Text = text
		t.rich.Refresh()
	}
	if text == "" {
		t.Hide()
	} else {
		t.Show()
	}
}

// String returns the text.
func (t *Text) String() string { return t.segment.Text }

// CreateRenderer implements fyne.Widget.
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	inset := 1 - theme.InnerPadding()
	return widget.NewSimpleRenderer(container.New(layout.NewCustomPaddedLayout(inset, inset, inset, inset), t.rich))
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
