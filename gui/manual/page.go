package manual

import (
	"bytes"
	"image/png"
	"io/fs"
	"math"
	"path"
	"regexp"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	table "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"gonum.org/v1/gonum/floats"

	"crucis/gui/form"
)

const textWidth = 780

// page is a Markdown file as widgets. Fyne's own reader has neither tables nor embedded pictures.
type page struct {
	reader *Reader
	name   string
	source []byte
	err    error // of the first file that is missing

	body    *fyne.Container
	anchors map[string]fyne.CanvasObject
	// links holds those within the manual, and tabled those of them that are in tables.
	links, tabled []link
	inTable       bool
}

type link struct{ words, address string }

var notInAnchors = regexp.MustCompile(`[^\pL\pN -]`)

func (r *Reader) read(name string) *page {
	p := &page{reader: r, name: name, body: container.NewVBox(), anchors: map[string]fyne.CanvasObject{}}
	p.source, p.err = fs.ReadFile(r.Pages, name)
	for block := range children(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(p.source))) {
		p.body.Objects = append(p.body.Objects, p.block(block))
	}
	return p
}

func children(parent ast.Node) func(func(ast.Node) bool) {
	return func(yield func(ast.Node) bool) {
		for child := parent.FirstChild(); child != nil && yield(child); {
			child = child.NextSibling()
		}
	}
}

func (p *page) block(node ast.Node) fyne.CanvasObject {
	switch block := node.(type) {
	case *ast.Heading:
		heading := p.prose(node, widget.RichTextStyle{TextStyle: fyne.TextStyle{Bold: true},
			SizeName: []fyne.ThemeSizeName{theme.SizeNameHeadingText, theme.SizeNameSubHeadingText, theme.SizeNameText}[min(block.Level, 3)-1]})
		p.anchors[strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading.String()), ""), " ", "-")] = heading
		return heading
	case *ast.List:
		items := container.New(layout.NewCustomPaddedVBoxLayout(0))
		for item := range children(node) {
			mark := map[bool]string{true: strconv.Itoa(block.Start+len(items.Objects)) + ".", false: "•"}[block.IsOrdered()]
			items.Add(form.Border(nil, nil, form.Sized(26, 0, widget.NewLabel(mark)), nil, p.prose(item, widget.RichTextStyle{})))
		}
		return items
	case *ast.FencedCodeBlock:
		code := &widget.Label{Text: strings.TrimSpace(string(block.Lines().Value(p.source))), TextStyle: fyne.TextStyle{Monospace: true}, Wrapping: fyne.TextWrapBreak, Selectable: true}
		return container.NewStack(form.NewGround(theme.ColorNameInputBackground, ""), code)
	case *table.Table:
		return p.table(block)
	}
	if picture, is := node.FirstChild().(*ast.Image); is {
		return p.picture(string(picture.Destination))
	}
	return p.prose(node, widget.RichTextStyle{})
}

func (p *page) picture(name string) fyne.CanvasObject {
	data, _ := fs.ReadFile(p.reader.Pages, path.Join(path.Dir(p.name), name))
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		p.err = err
		return layout.NewSpacer()
	}
	size := picture.Bounds().Size()
	return form.Card(form.Sized(0, float32((textWidth-14)*size.Y/size.X), &canvas.Image{Image: picture, FillMode: canvas.ImageFillContain}))
}

func (p *page) prose(node ast.Node, style widget.RichTextStyle) *widget.RichText {
	style.Inline = true
	words := widget.NewRichText(p.segments(node, style)...)
	words.Wrapping = fyne.TextWrapWord
	return words
}

func (p *page) segments(parent ast.Node, style widget.RichTextStyle) (all []widget.RichTextSegment) {
	for node := range children(parent) {
		inner := style
		switch span := node.(type) {
		case *ast.Text:
			words := strings.ReplaceAll(string(span.Value(p.source)), `\|`, "|")
			if span.SoftLineBreak() {
				words += " "
			}
			all = append(all, &widget.TextSegment{Text: words, Style: style})
			continue
		case *ast.Link:
			all = append(all, p.hyperlink(p.prose(node, style).String(), string(span.Destination)))
			continue
		case *ast.CodeSpan:
			inner.TextStyle = fyne.TextStyle{Monospace: true}
		case *ast.Emphasis:
			inner.TextStyle.Italic, inner.TextStyle.Bold = span.Level == 1, span.Level == 2
		}
		all = append(all, p.segments(node, inner)...)
	}
	return all
}

// table gives each column a width that grows with its longest cell.
func (p *page) table(t *table.Table) fyne.CanvasObject {
	p.inTable = true
	defer func() { p.inTable = false }()
	var rows [][]*widget.RichText
	shares := make([]float64, len(t.Alignments))
	for row := range children(t) {
		var cells []*widget.RichText
		for cell := range children(row) {
			words := p.prose(cell, widget.RichTextStyle{TextStyle: fyne.TextStyle{Bold: rows == nil}})
			shares[len(cells)] = max(shares[len(cells)], math.Pow(float64(6+len(words.String())), 0.6))
			cells = append(cells, words)
		}
		rows = append(rows, cells)
	}
	lines := container.New(layout.NewCustomPaddedVBoxLayout(0))
	for _, cells := range rows {
		line := container.New(layout.NewCustomPaddedHBoxLayout(0))
		for i, cell := range cells {
			line.Add(form.Sized(float32(math.Floor(textWidth*shares[i]/floats.Sum(shares))), 0, cell))
		}
		lines.Objects = append(lines.Objects, line, widget.NewSeparator())
	}
	return lines
}
