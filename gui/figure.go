package gui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/plots"
	"crucis/project"
	"crucis/project/export"
)

// figureTabs is what the tabs of a figure share.
type figureTabs struct {
	*editor
	*project.Figure
	display *display
	// composed is the latest result, or nil.
	composed *project.Composed
}

func figurePage(e *editor) *page {
	f := &figureTabs{editor: e, Figure: e.item.Figure, display: newDisplay(e.window)}
	return e.tabbed(f.display, tab{"Panels", f.panels}, tab{"Colours and lines", f.lines}, tab{"Page", f.page}, tab{"Caption and methods", f.words})
}

// sheet makes the preview as high as the page is when that fills the width; with no ratio, it fits the window.
type sheet struct{ ratio, width float32 }

func (s *sheet) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(200, s.ratio*s.width) }

func (s *sheet) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	s.width = size.Width
	objects[0].Resize(size)
}

// preview sets the page beside some controls. arrived, unless nil, hears of each new result.
func (f *figureTabs) preview(width float32, controls fyne.CanvasObject, arrived func(*project.Shown)) fyne.CanvasObject {
	d, fit, measures := f.display, &sheet{}, form.Help("").Clipped()
	scroll := container.NewVScroll(container.New(fit, d.content))
	resize := func() {
		if fit.ratio = 0; f.spot.enlarged && f.composed != nil {
			fit.ratio = float32(f.composed.Size.Height / f.composed.Size.Width)
		}
		scroll.Refresh()
	}
	f.follow, d.plot.Picked = func() { d.follow(f.valid) }, nil
	d.arrived = func(shown *project.Shown) {
		measures.Set("")
		if f.composed = shown.Composed; f.composed != nil {
			measures.Set(f.composed.Size.Label() + ", as it will be exported")
		}
		if resize(); arrived != nil {
			arrived(shown)
		}
	}
	enlarge := widget.NewCheck("Enlarge", nil)
	enlarge.Checked, enlarge.OnChanged = f.spot.enlarged, func(on bool) {
		f.spot.enlarged = on
		resize()
	}
	top := form.Border(nil, f.banner, nil, container.NewHBox(enlarge, form.Primary("Export…", func() { d.export(f.name()) })),
		container.NewVBox(layout.NewSpacer(), measures, layout.NewSpacer()))
	return beside(form.Column(width, controls), form.Border(top, nil, nil, nil, container.NewStack(form.NewGround(theme.ColorNameButton, ""), form.Margin(8, scroll))))
}

func (f *figureTabs) page() fyne.CanvasObject {
	e, measures := f.edits, container.NewVBox()
	fill := func() {
		preset := export.FindSize(f.Name)
		height := map[bool]string{true: "auto", false: phrase.Exact(preset.Height)}[preset.Grows]
		replace(measures, form.Row(e.Optional("Width (mm)", &f.Width, phrase.Exact(preset.Width)), e.Optional("Height (mm)", &f.Height, height)),
			form.Row(e.Optional("Text (pt)", &f.FontPoints, phrase.Exact(preset.FontPoints)), e.Count("PNG and TIFF (dpi)", &f.DPI, export.MaxDPI).Hint(phrase.Whole(preset.DPI))))
	}
	fill()
	f.Name = export.FindSize(f.Name).Name
	return f.preview(controlsWidth, container.NewVBox(
		e.Choice("Size", &f.Name, form.Wide, sizeOptions(func(s export.Size) string { return s.Name + ", " + phrase.Exact(s.Width) + " mm wide" }), func() {
			f.Size = export.Size{Name: f.Name, Grey: f.Grey}
			fill()
		}).Alone(), measures, form.Help("Left empty, each is that of the size. Ticks and the caption are a tenth smaller than the text."), widget.NewSeparator(),
		form.Row(e.Count("Columns", &f.Columns, plots.MaxSpan).Hint("auto"), e.Choice("Letters", &f.Letters, 110, kindOptions(project.Letterings), nil)),
		e.Check("Leave the legend off", &f.NoLegend, nil).Alone(), e.Check("Leave the caption off", &f.NoCaption, nil).Alone(),
		form.Help("A journal wants the caption in the manuscript; copy it from the last tab."),
		e.Check("Greyscale", &f.Grey, nil).Alone(), form.Help("Tick it to see whether lines can still be told apart. While it is ticked, exports are grey too."),
	), nil)
}

func (f *figureTabs) words() fyne.CanvasObject {
	text, whole := container.NewVBox(), ""
	lead := f.edits.Prose("Begin the caption with", &f.Lead).Hint("Figure 1. What the figure shows.")
	copyAll := form.Button("Copy all of this", theme.ContentCopyIcon(), func() {
		fyne.CurrentApp().Clipboard().SetContent(whole)
		f.window.jobs.status.Set("Copied the caption, the methods and the sources.")
	})
	return f.preview(editorWidth-80, container.NewVBox(lead.Alone(), container.NewHBox(copyAll), text), func(shown *project.Shown) {
		var parts []fyne.CanvasObject
		if whole = ""; shown.Composed != nil {
			whole = strings.Join(shown.Words(), "\n\n")
			for _, words := range shown.Words() {
				const longest = 3000 // letters; more would take the window too long to set
				if letters := []rune(words); len(letters) > longest {
					words = string(letters[:longest]) + "… (the copy has the rest)"
				}
				paragraph := form.Paragraph(words)
				if slices.Contains(project.Headings, words) {
					paragraph.Bold()
				}
				parts = append(parts, paragraph)
			}
		}
		replace(text, parts...)
	})
}

func (e *editor) addToFigureButton(d *display) *widget.Button {
	return form.Button("Add to figure…", nil, func() {
		if _, found := e.window.current(); found && d.plot.Figure() != nil {
			e.window.offerPanels(project.PanelsOf(d.item, d.shown.Figure, d.plot.Figure()))
		} else {
			e.window.report(errNoPlot)
		}
	})
}

// offerPanels asks which panels to add to which figure.
func (w *Window) offerPanels(panels []project.Panel) {
	figures, ticks := w.itemOptions(project.Figures, "a new figure"), make([]*widget.Check, len(panels))
	place, list := figures[len(figures)-1].Value, container.NewVBox()
	for i := range panels {
		ticks[i] = &widget.Check{Text: panels[i].Was, Checked: true}
		list.Add(ticks[i])
	}
	content := form.Border(form.Pick("Figure", place, 300, figures, func(chosen string) { place = chosen }).Alone(), nil, nil, nil, container.NewVScroll(list))
	add := func(open bool) {
		item, save := w.itemAt(place).Clone(), func(item *project.Item) error { return w.project.Save("Add panels", *item) }
		if item.Figure == nil {
			item, save = project.NewFigure(), func(item *project.Item) error { return w.project.Add("Add a figure", item) }
		}
		for i, tick := range ticks {
			if tick.Checked {
				item.Figure.Panels = append(item.Figure.Panels, panels[i])
			}
		}
		if !w.report(item.Figure.Check()) || !w.report(save(&item)) {
			return
		}
		delete(w.drafts, item.ID)
		if w.spots[item.ID] = (&spot{panel: len(item.Figure.Panels) - 1}); open {
			w.visitItem(item.ID)
		}
		w.refresh()
		w.jobs.status.Set(item.Name + " now has " + phrase.Count(len(item.Figure.Panels), "panel") + ".")
	}
	form.Ask(w, "Add to a figure", content, fyne.NewSize(460, float32(190+30*min(len(panels), 10))),
		form.Button("Cancel", nil, nil), form.Button("Add and open", nil, func() { add(true) }), form.Primary("Add", func() { add(false) }))
}
