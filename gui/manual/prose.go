package manual

import (
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/yuin/goldmark/ast"

	"crucis/gui/form"
)

// run is some words in one style.
type run struct {
	words  string
	style  fyne.TextStyle
	tapped func() // nil unless they are a link
}

func (p *page) runs(parent ast.Node, style fyne.TextStyle) (all []run) {
	for node := range children(parent) {
		inner := style
		switch span := node.(type) {
		case *ast.Text:
			words := strings.ReplaceAll(string(span.Value(p.source)), `\|`, "|")
			if span.SoftLineBreak() {
				words += " "
			}
			all = append(all, run{words: words, style: style})
			continue
		case *ast.Link:
			words := plain(p.runs(node, style))
			all = append(all, run{words, style, p.follow(words, string(span.Destination))})
			continue
		case *ast.CodeSpan:
			inner = fyne.TextStyle{Monospace: true}
		case *ast.Emphasis:
			inner.Italic, inner.Bold = span.Level == 1, span.Level == 2
		}
		all = append(all, p.runs(node, inner)...)
	}
	return all
}

func plain(runs []run) (text string) {
	for _, r := range runs {
		text += r.words
	}
	return text
}

// prose wraps runs to a width. Fyne's RichText sets a word one letter to a line where its style changes at a line's end.
func prose(runs []run, size, width float32) fyne.CanvasObject {
	box, leading := container.NewWithoutLayout(), float32(int(1.5*size))
	at := fyne.NewPos(0, theme.Padding())
	for _, r := range runs {
		for rest := r.words; rest != ""; {
			line := fitting(rest, func(words string) bool {
				return at.X+fyne.MeasureText(strings.TrimRight(words, " "), size, r.style).Width <= width
			}, at.X == 0)
			if line != "" {
				box.Add(r.place(line, size, at))
				at.X += fyne.MeasureText(line, size, r.style).Width
			}
			if rest = rest[len(line):]; rest != "" {
				at, rest = fyne.NewPos(0, at.Y+leading), strings.TrimLeft(rest, " ")
			}
		}
	}
	return form.Sized(width, at.Y+leading+theme.Padding(), box)
}

// fitting returns as many of the first words as fit. On an empty line, a word that is too long is broken.
func fitting(text string, fits func(string) bool, empty bool) (line string) {
	for piece := range strings.SplitAfterSeq(text, " ") {
		if !fits(line+piece) && len(strings.TrimSpace(line+piece)) > 1 { // a full stop stays with its word
			break
		}
		line += piece
	}
	if line == "" && empty {
		for _, letter := range text {
			if line != "" && !fits(line+string(letter)) {
				break
			}
			line += string(letter)
		}
	}
	return line
}

func (r *run) place(words string, size float32, at fyne.Position) (object fyne.CanvasObject) {
	if object = (&canvas.Text{Text: words, TextSize: size, TextStyle: r.style}); r.tapped != nil {
		object, at = &widget.Hyperlink{Text: words, TextStyle: r.style, OnTapped: r.tapped}, at.SubtractXY(theme.InnerPadding(), theme.InnerPadding())
	}
	_, usual := fyne.CurrentApp().Driver().RenderedTextSize("x", size, fyne.TextStyle{}, nil)
	_, baseline := fyne.CurrentApp().Driver().RenderedTextSize("x", size, r.style, nil)
	at.Y += float32(math.Round(float64(usual - baseline)))
	object.Resize(object.MinSize())
	object.Move(at)
	return object
}
