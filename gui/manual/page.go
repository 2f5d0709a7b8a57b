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
		runs := p.runs(node, fyne.TextStyle{Bold: true})
		size := theme.Size([]fyne.ThemeSizeName{theme.SizeNameHeadingText, theme.SizeNameSubHeadingText, theme.SizeNameText}[min(block.Level, 3)-1])
		heading := container.New(layout.NewCustomPaddedLayout(size/2, 0, 0, 0), prose(runs, size, textWidth))
		p.anchors[strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(plain(runs)), ""), " ", "-")] = heading
		return heading
	case *ast.List:
		items := container.New(layout.NewCustomPaddedVBoxLayout(0))
		for item := range children(node) {
			mark := map[bool]string{true: strconv.Itoa(block.Start+len(items.Objects)) + ".", false: "•"}[block.IsOrdered()]
			items.Add(container.NewHBox(prose([]run{{words: mark}}, theme.TextSize(), 20), prose(p.runs(item, fyne.TextStyle{}), theme.TextSize(), textWidth-24)))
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
	return prose(p.runs(node, fyne.TextStyle{}), theme.TextSize(), textWidth)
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

// table gives each column a width that grows with its longest cell.
func (p *page) table(t *table.Table) fyne.CanvasObject {
	const gap = 12
	p.inTable = true
	defer func() { p.inTable = false }()
	var rows [][][]run
	shares := make([]float64, len(t.Alignments))
	for row := range children(t) {
		var cells [][]run
		for cell := range children(row) {
			words := p.runs(cell, fyne.TextStyle{Bold: rows == nil})
			shares[len(cells)] = max(shares[len(cells)], math.Pow(float64(6+len(plain(words))), 0.6))
			cells = append(cells, words)
		}
		rows = append(rows, cells)
	}
	lines := container.New(layout.NewCustomPaddedVBoxLayout(0))
	for _, cells := range rows {
		line := container.New(layout.NewCustomPaddedHBoxLayout(gap))
		for i, cell := range cells {
			line.Add(prose(cell, theme.TextSize(), float32(math.Floor(textWidth*shares[i]/floats.Sum(shares)))-gap))
		}
		lines.Objects = append(lines.Objects, line, widget.NewSeparator())
	}
	return lines
}
