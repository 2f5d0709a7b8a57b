package gui

import (
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/gui/form"
	"crucis/plots"
	"crucis/project"
)

func datasetPage(e *editor) *page {
	d := newDisplay(e.window)
	return e.tabbed(d, tab{"Responses", func() fyne.CanvasObject { return datasetResponses(e, d) }},
		tab{"Readouts", func() fyne.CanvasObject { return datasetReadouts(e, d) }})
}

func datasetReadouts(e *editor, d *display) fyne.CanvasObject {
	e.follow = func() {
		item := e.valid.Clone()
		item.Dataset.Readouts, item.Dataset.View = e.spot.chosen(item.Dataset.Readouts), plots.OverlayView{Kind: plots.Readouts}
		d.follow(item)
	}
	r := &readoutEditor{editor: e, all: &e.item.Dataset.Readouts, types: e.item.Dataset.Roles.Types()}
	for _, t := range r.types {
		if t.Kind.Perceived() {
			r.names.Events = append(r.names.Events, t.Name)
		}
	}
	return r.content(d)
}

func datasetResponses(e *editor, d *display) fyne.CanvasObject {
	w, f, data := e.window, e.edits, e.item.Dataset
	e.follow = func() { d.follow(e.valid) }
	choices, sessions := container.NewStack(), container.NewVBox()
	fillChoices := func() { fillOverlayChoices(choices, e, d, &data.View, data) }
	fillChoices()
	fillSessions(sessions, e, fillChoices)
	compare := form.Primary("Compare with models", func() {
		if item, found := w.current(); found {
			w.add(project.NewComparison(item), spot{})
		}
	})
	windows := &data.Windows
	controls := container.NewVBox(compare, form.Heading("A response is"),
		form.Row(f.Number("The mean from (s)", &windows.Response.From), f.Number("to (s)", &windows.Response.To)),
		form.Row(f.Number("Minus that from (s)", &windows.Baseline.From), f.Number("until (s)", &windows.Baseline.To)),
		f.Text("Unit of the signal", &data.Unit, form.Wide).Alone(),
		widget.NewSeparator(), form.Heading("Events"), roleRows(f, data.Roles, data.Count, fillChoices),
		widget.NewSeparator(), form.Heading("Recordings"), form.Help("Recordings with the same animal's name are its sessions, in this order."),
		sessions, form.Button("Add recordings…", theme.ContentAddIcon(), func() { w.show(w.importPage(e.item.ID)) }))
	return beside(form.Column(controlsWidth, controls), e.toolbar(d, choices))
}

func fillSessions(box *fyne.Container, e *editor, changed func()) {
	data := e.item.Dataset
	var rows []fyne.CanvasObject
	for i := range data.Sessions {
		s := &data.Sessions[i]
		remove := form.Quiet("", theme.DeleteIcon(), func() {
			e.window.Canvas().Unfocus()
			data.Sessions = slices.Delete(data.Sessions, i, i+1)
			fillSessions(box, e, changed)
			changed()
			e.did("Remove a recording")
		})
		if len(data.Sessions) == 1 {
			remove.Disable()
		}
		source := "Simulated"
		if !data.Simulated {
			source = s.SignalFile.Name + " and " + s.EventsFile.Name
		}
		name := e.edits.Name("", &s.Animal, form.Medium, nil, changed)
		name.Entry.Label = "Animal"
		rows = append(rows, container.NewBorder(nil, nil, nil, container.NewVBox(remove), name.Alone()),
			form.Help(fmt.Sprintf("%s: %s, %s.", source, phrase.Duration(s.Seconds), phrase.Count(s.Samples, "sample"))))
	}
	replace(box, rows...)
}

var roleKinds = []form.Option{
	{Value: recording.Ignored, Label: "not for the models"}, {Value: recording.Cue, Label: "a cue"},
	{Value: recording.Outcome, Label: "an outcome"}, {Value: recording.Omission, Label: "an omission"},
	{Value: recording.Action, Label: "an action"}, {Value: recording.Stimulation, Label: "a stimulation"},
}

// roleRows asks what each event is.
func roleRows(f *form.Form, roles recording.Roles, count func(event string) int, changed func()) *fyne.Container {
	const mostRows = 100
	box := container.NewVBox()
	var fill func()
	fill = func() {
		var outcomes []string
		for _, role := range roles {
			if role.Kind == recording.Outcome {
				outcomes = append(outcomes, role.Event)
			}
		}
		var rows []fyne.CanvasObject
		for i := range roles[:min(len(roles), mostRows)] {
			role := &roles[i]
			if role.Kind == recording.Omission && role.Of == "" && outcomes != nil {
				role.Of = outcomes[0]
			}
			row := []fyne.CanvasObject{f.Choice(role.Event+" ("+phrase.Whole(count(role.Event))+") is", &role.Kind, 155, roleKinds, func() {
				fill()
				changed()
			})}
			switch role.Kind {
			case recording.Outcome:
				row = append(row, f.Number("of size", &role.Magnitude))
			case recording.Stimulation:
				row = append(row, f.Number("at level", &role.Magnitude))
			case recording.Omission:
				row = append(row, f.Choice("of", &role.Of, 100, form.Options("", outcomes...), changed))
			}
			rows = append(rows, form.Sized(controlsWidth-20, 0, form.Row(row...)))
		}
		if rows = []fyne.CanvasObject{form.Flow(rows...)}; len(roles) > mostRows {
			rows = append(rows, form.Help(phrase.Whole(len(roles)-mostRows)+" more names are not shown. Check which column holds the events' names."))
		}
		replace(box, append(rows, form.Help("Licks are behaviour, which the models never see. An aversive outcome has a negative size."))...)
	}
	fill()
	return box
}

// fillOverlayChoices offers the views of recorded animals.
func fillOverlayChoices(box *fyne.Container, e *editor, d *display, view *plots.OverlayView, data *project.Dataset) {
	f := e.looks
	kinds, everyone := kindOptions(plots.RecordedKinds), "all animals"
	if e.item.Dataset != nil {
		kinds[len(kinds)-1] = form.Option{Value: project.SignalView, Label: "The whole signal"} // regressors need models
	}
	if view.Kind == project.SignalView || view.Kind == plots.Regressors {
		everyone = ""
	}
	if animals := data.Animals(); !slices.Contains(animals, view.Animal) {
		if view.Animal = ""; everyone == "" {
			view.Animal = animals[0]
		}
	}
	again := func() { fillOverlayChoices(box, e, d, view, data) }
	fields := []fyne.CanvasObject{f.Choice("Show", &view.Kind, 185, kinds, again)}
	if types := data.Roles.Types(); len(types) > 0 && everyone != "" && view.Kind != plots.Readouts {
		var names []string
		for _, t := range types {
			names = append(names, t.String())
		}
		view.Event = view.TypeIn(types).String()
		fields = append(fields, f.Choice("Event", &view.Event, form.Medium, form.Options("", names...), nil))
	}
	if view.Kind == plots.Cells {
		fields = append(fields, meanScaleField(f, &view.MeanScale))
	} else {
		fields = append(fields, f.Choice("Animal", &view.Animal, 120, form.Options(everyone, data.Animals()...), nil))
	}
	if view.Kind == plots.PerTrial {
		block := strconv.Itoa(view.Block)
		sizes := append([]form.Option{{Value: "0", Label: "auto"}}, form.Options("", "1", "2", "5", "10", "20", "50", "100")...)
		fields = append(fields, f.Choice("Trials a point", &block, form.Narrow+10, sizes, func() { view.Block, _ = strconv.Atoi(block) }))
	}
	rows := container.NewVBox(form.Row(fields...))
	if view.Kind == plots.Regressors {
		rows.Add(scanningRow(f, &view.Scanning, d, e.name))
	}
	replace(box, rows)
}
