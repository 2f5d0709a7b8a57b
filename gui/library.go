package gui

import (
	"slices"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"crucis/core/design"
	"crucis/core/library"
	"crucis/core/simulate"
	"crucis/gui/form"
	"crucis/gui/plotview"
	"crucis/plots"
)

// published holds the library; its designs are copied before they are edited.
var published = sync.OnceValue(library.All)

type libraryPage struct {
	window       *Window
	query, name  string
	list, detail *fyne.Container
	picture      *plotview.View
	rows         map[string]*choiceRow
}

func (w *Window) libraryPage() *page {
	p := &libraryPage{window: w, list: container.New(layout.NewCustomPaddedVBoxLayout(0)), detail: container.NewVBox(), picture: plotview.New()}
	search := form.NewEntry("Search", "")
	search.PlaceHolder = "Search, for example: blocking"
	search.OnChanged = func(query string) {
		p.query = query
		p.fill()
	}
	p.fill()
	left := form.Border(form.Margin(6, search), nil, nil, nil, form.Column(370, p.list))
	return &page{place: libraryPlace, content: beside(left, form.Border(form.Margin(10, p.detail), nil, nil, nil, p.picture))}
}

func (p *libraryPage) fill() {
	matches := slices.DeleteFunc(slices.Clone(published()), func(e library.Entry) bool { return !e.Matches(p.query) })
	var rows []fyne.CanvasObject
	p.rows = map[string]*choiceRow{}
	for i, e := range matches {
		if i == 0 || e.Design.Topic != matches[i-1].Design.Topic {
			rows = append(rows, container.New(layout.NewCustomPaddedLayout(8, 2, 0, 0), form.Heading(e.Design.Topic)))
		}
		p.rows[e.Name] = newChoiceRow(e.Design.Title, nil, false, func() { p.choose(e) }, nil)
		rows = append(rows, p.rows[e.Name])
	}
	if replace(p.list, rows...); len(matches) == 0 {
		replace(p.detail, form.Paragraph("No experiment matches. Try fewer words, or use File › New design to build your own."))
		p.picture.Set(nil)
		return
	}
	p.choose(matches[max(0, slices.IndexFunc(matches, func(e library.Entry) bool { return e.Name == p.name }))])
}

func (p *libraryPage) choose(e library.Entry) {
	if old := p.rows[p.name]; old != nil {
		old.ground.Hide()
	}
	p.name = e.Name
	p.rows[p.name].ground.Show()
	d := e.Design
	open := form.Primary("Open this experiment", func() { p.window.addDesign(design.Clone(d), predictionsTab) })
	replace(p.detail, slices.Concat([]fyne.CanvasObject{form.Title(d.Title)}, describe(d), []fyne.CanvasObject{container.NewHBox(open)})...)
	p.picture.Set(plots.Picture(d, simulate.DefaultSeed))
}

// describe says what a design asks, where it comes from and what to beware of.
func describe(d *design.Design) []fyne.CanvasObject {
	lines := []fyne.CanvasObject{form.Paragraph(d.Question)}
	if len(d.Readouts) > 0 && d.Readouts[0].Finding != nil {
		lines = append(lines, form.Paragraph("In animals: "+d.Readouts[0].Finding.Text))
	}
	if d.Source != "" {
		lines = append(lines, form.Help("Source: "+d.Source))
	}
	if caution := d.Caution(); caution != "" {
		lines = append(lines, form.Help(caution).Coloured(theme.ColorNameWarning))
	}
	return lines
}
