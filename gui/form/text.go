package form

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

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
