package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/gui/form"
	"crucis/project"
)

// tree lists the fixed pages and the project's items down the left of the window.
type tree struct {
	window  *Window
	content fyne.CanvasObject
	rows    *fyne.Container
	actions *fyne.Container
	places  []string // of the rows, from the top
	listed  []string // what the rows show, to spare rebuilding them
}

func newTree(w *Window) *tree {
	t := &tree{window: w, rows: container.New(layout.NewCustomPaddedVBoxLayout(0))}
	t.actions = container.NewHBox(form.Quiet("Rename", nil, w.rename), form.Quiet("Duplicate", nil, w.duplicate), form.Quiet("Delete", nil, w.delete))
	t.content = form.Sized(208, 0, container.NewStack(form.NewGround(sidebarColour, ""),
		form.Margin(4, form.Border(nil, t.actions, nil, nil, container.NewVScroll(t.rows)))))
	return t
}

func (t *tree) refresh() {
	w := t.window
	var items []project.Item
	if w.project != nil {
		items = w.project.Items()
	}
	listed := []string{w.page.place}
	for _, it := range items {
		listed = append(listed, placeOf(it.ID), it.Name)
	}
	if slices.Equal(listed, t.listed) {
		return
	}
	t.listed, t.places = listed, nil
	if t.actions.Hide(); w.page.editor != nil {
		t.actions.Show()
	}
	link := func(name, place string, icon fyne.Resource) fyne.CanvasObject {
		t.places = append(t.places, place)
		return newChoiceRow(name, icon, place == w.page.place, func() { w.visit(place) }, t.offerActions)
	}
	rows := []fyne.CanvasObject{
		link("Start", startPlace, theme.HomeIcon()),
		link("Published experiments", libraryPlace, theme.SearchIcon()),
		link("Scoreboard", scoreboardPlace, theme.GridIcon()),
	}
	for kind, section := range []struct {
		title string
		icon  fyne.Resource
		add   func()
	}{
		{"DESIGNS", theme.DocumentCreateIcon(), w.newDesign},
		{"DATASETS", theme.StorageIcon(), w.importRecordings},
		{"COMPARISONS", theme.VisibilityIcon(), nil},
		{"FIGURES", theme.FileImageIcon(), func() { w.add(project.NewFigure(), spot{}) }},
	} {
		heading := container.NewHBox(container.NewCenter(form.Caption(section.title).Coloured(theme.ColorNamePlaceHolder).Bold()), layout.NewSpacer())
		if section.add != nil {
			heading.Add(form.Quiet("", theme.ContentAddIcon(), section.add))
		}
		rows = append(rows, container.New(layout.NewCustomPaddedLayout(10, 0, 4, 0), form.Sized(0, 26, heading)))
		for _, it := range items {
			if it.Kind() == project.Kind(kind) {
				rows = append(rows, link(it.Name, placeOf(it.ID), section.icon))
			}
		}
	}
	replace(t.rows, rows...)
}

// step visits the row so many below the chosen one.
func (t *tree) step(by int) {
	t.window.visit(t.places[min(max(slices.Index(t.places, t.window.page.place)+by, 0), len(t.places)-1)])
}

func (t *tree) offerActions(at fyne.Position) {
	if w := t.window; w.page.editor != nil {
		widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", w.menu.needItem...), w.Canvas(), at)
	}
}

// choiceRow is one of a column of things to choose from. Unlike a button, it wraps a long name.
type choiceRow struct {
	widget.BaseWidget
	content   fyne.CanvasObject
	ground    *form.Ground
	tapped    func()
	secondary func(fyne.Position)
}

func newChoiceRow(name string, icon fyne.Resource, chosen bool, tapped func(), secondary func(fyne.Position)) *choiceRow {
	r := &choiceRow{ground: form.NewGround(theme.ColorNameSelection, ""), tapped: tapped, secondary: secondary}
	r.ground.Hidden = !chosen
	var left fyne.CanvasObject
	if icon != nil {
		left = container.NewVBox(form.Sized(0, 19, widget.NewIcon(icon)))
	}
	r.content = container.NewStack(r.ground, form.Margin(3, form.Border(nil, nil, left, nil, form.Paragraph(name))))
	r.ExtendBaseWidget(r)
	return r
}

func (r *choiceRow) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.content) }
func (r *choiceRow) Tapped(*fyne.PointEvent)             { r.tapped() }

func (r *choiceRow) TappedSecondary(e *fyne.PointEvent) {
	if r.tapped(); r.secondary != nil {
		r.secondary(e.AbsolutePosition)
	}
}
