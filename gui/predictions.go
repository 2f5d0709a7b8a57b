package gui

import (
	"errors"
	"slices"
	"strconv"

	"crucis/core/subject"
	"crucis/gui/picker"
	"crucis/project/export"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/readout"
	"crucis/core/simulate"
	"crucis/gui/form"
	"crucis/plots"
)

const controlsWidth = 286

func (d *designTabs) predictions() fyne.CanvasObject {
	view, names := &d.item.Design.View, d.design.Names()
	d.follow = func() { d.display.follow(d.valid) }
	values := &parameters{editor: d.editor, own: settingsIn(&d.design.Settings), stimuli: names.Events}
	if len(names.Phases) > 1 {
		values.phases = names.Phases
	}
	values.under = func(name string) model.Settings {
		if view.Published {
			return d.design.Published.For(name).Settings
		}
		return nil
	}
	controls := container.NewVBox(values.modelPanel(&view.Models), widget.NewSeparator(), form.Heading("Simulation"),
		form.Row(d.edits.Whole("Runs", &view.Runs, 1, simulate.MaxRuns), seedField(d.edits, &view.Seed)),
		form.Help("Each run is one simulated animal with its own random schedule. The same seed always gives the same numbers."))
	if d.design.Published != nil {
		preset := d.edits.Check("Reproduce the paper (as published)", &view.Published, func() { values.fill(view.Models) })
		controls.Objects = slices.Insert(controls.Objects, 0, fyne.CanvasObject(preset.Alone()),
			fyne.CanvasObject(form.Help("Gives each model the run length and settings that the paper did. Left off, all are treated alike.")))
	}
	choices, details := container.NewStack(), container.NewVBox()
	d.fillChoices(choices, details)
	plot := d.toolbar(d.display, choices, details)
	if caution := d.design.Caution(); caution != "" {
		plot = form.Border(nil, form.Margin(3, form.Help(caution).Coloured(theme.ColorNameWarning)), nil, nil, plot)
	}
	return beside(form.Column(controlsWidth, controls), plot)
}

func seedField(f *form.Form, seed *uint64) *form.Field {
	return f.Typed("Seed", seed, form.Narrow, strconv.FormatUint(*seed, 10), func(text string) (err error) {
		if *seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return errors.New("a seed is a whole number from 0")
		}
		return nil
	})
}

func kindOptions(kinds []plots.Kind) []form.Option {
	options := make([]form.Option, len(kinds))
	for i, k := range kinds {
		options[i] = form.Option{Value: k.Name, Label: k.Label}
	}
	return options
}

// fillChoices offers the choices that the kind of view has.
func (d *designTabs) fillChoices(box, details *fyne.Container) {
	f, view, protocol := d.looks, &d.item.Design.View, d.valid.Design.Protocol
	names, again := protocol.Names(), func() { d.fillChoices(box, details) }
	fields := []fyne.CanvasObject{f.Choice("Show", &view.Kind, 185, kindOptions(plots.Kinds), again)}
	if view.Group = view.GroupIn(protocol).Name; len(names.Groups) > 1 && view.Kind != plots.Readouts {
		fields = append(fields, f.Choice("Group", &view.Group, form.Medium, form.Options("", names.Groups...), again))
	}
	var rows []fyne.CanvasObject
	switch view.Kind {
	case plots.Overview, plots.Readouts, plots.Choices, plots.Decisions, plots.Minds:
	case plots.Regressors:
		rows = []fyne.CanvasObject{scanningRow(f, &view.Scanning, d.display, d.name)}
	case plots.CausalMap:
		slider := widget.NewSlider(0, plots.Snapshots-1)
		slider.Value, slider.OnChanged = float64(plots.Snapshots-1-view.Snapshot), func(at float64) {
			view.Snapshot = plots.Snapshots - 1 - int(at)
			f.Changed("")
		}
		fields = append(fields, container.NewVBox(form.Caption("Trial, from first to last"), form.Sized(200, 22, slider)))
	case plots.Sweep:
		if len(protocol.Readouts) > 0 {
			view.Readout = view.SweptReadout(protocol).Name
			fields = append(fields, f.Choice("Readout", &view.Readout, 200, form.Options("", readoutNames(protocol.Readouts)...), nil))
			rows = d.dialRows(again)
		}
	default:
		choices := d.curveChoices(again)
		fields, rows = append(fields, choices[0]), []fyne.CanvasObject{form.Row(choices[1:]...)}
	}
	replace(box, form.Row(fields...))
	replace(details, rows...)
}

func readoutNames(readouts []readout.Readout) []string {
	names := make([]string, len(readouts))
	for i := range readouts {
		names[i] = readouts[i].Name
	}
	return names
}

// eventChoice edits which event a selection is of; none, if not empty, offers no event at all.
func eventChoice(f *form.Form, s *readout.Selection, types []eventlog.Type, none string) *form.Field {
	options := form.Options(none)
	for _, t := range types {
		options = append(options, form.Option{Value: t.String(), Label: t.String()})
	}
	name := s.Name()
	field := f.Choice("Event", &name, form.Medium, options, func() {
		s.Event, s.Omitted = "", false
		if i := slices.IndexFunc(types, func(t eventlog.Type) bool { return t.String() == name }); i >= 0 {
			s.Event, s.Omitted = types[i].Name, types[i].Kind == eventlog.Omission
		}
	})
	f.Register(s, field)
	return field
}

// quantityChoice edits what a selection reads, and toward which of the events if that matters.
func quantityChoice(f *form.Form, s *readout.Selection, events []string, again func(), more ...model.Output) []fyne.CanvasObject {
	var options []form.Option
	for _, o := range slices.Insert(catalog.Outputs(), 1, more...) {
		options = append(options, form.Option{Value: o.Name, Label: o.Label})
	}
	if options[0].Value = ""; s.Quantity == catalog.Outputs()[0].Name {
		s.Quantity = ""
	}
	fields := []fyne.CanvasObject{f.Choice("Quantity", &s.Quantity, 175, options, again)}
	if output, _ := catalog.Output(s.Quantity); output.Paired {
		fields = append(fields, f.Choice("Toward", &s.Toward, form.Medium, form.Options("first outcome", events...), nil))
	}
	return fields
}

// picksField edits a choice of trials, such as "1-10" or "last 50".
func picksField(f *form.Form, label string, picks *readout.Picks) *form.Field {
	return f.Typed(label, picks, 110, string(*picks), func(text string) error {
		*picks = readout.Picks(text)
		return picks.Check()
	}).Hint("all, or 1-10")
}

func (d *designTabs) curveChoices(again func()) []fyne.CanvasObject {
	f, view, protocol := d.looks, &d.item.Design.View, d.valid.Design.Protocol
	names, of, every := protocol.Names(), &view.Of, "each event"
	if view.Kind == plots.HeatMap || view.Kind == plots.Expectation || view.Kind == plots.Cells {
		every = "the first"
	}
	fields := []fyne.CanvasObject{eventChoice(f, of, view.GroupIn(protocol).Types(), every)}
	if len(names.Phases) > 1 {
		fields = append(fields, f.Choice("Phase", &of.Phase, form.Medium, form.Options("all", names.Phases...), nil))
	}
	if len(names.TrialTypes) > 1 {
		fields = append(fields, f.Choice("Trial type", &of.TrialType, 110, form.Options("all", names.TrialTypes...), nil))
	}
	switch fields = append(fields, picksField(f, "Trials", &of.Trials)); view.Kind {
	case plots.Around, plots.HeatMap, plots.Expectation:
		return append(fields, f.Check("Without the sensor", &view.Impulses, nil))
	case plots.Cells:
		return append(fields, meanScaleField(f, &view.MeanScale))
	}
	if fields = append(fields, quantityChoice(f, of, names.Events, again)...); view.Kind == plots.PerTrial {
		fields = append(fields, f.Check("Cumulative", &view.Cumulative, nil))
	}
	return fields
}

// dialRows edits the one or two things that a sweep varies.
func (d *designTabs) dialRows(again func()) []fyne.CanvasObject {
	f, view := d.looks, &d.item.Design.View
	dials := simulate.Dials(d.valid.Design.Protocol, view.Models)
	var labels []string
	for _, dial := range dials {
		labels = append(labels, dial.Label)
	}
	var rows []fyne.CanvasObject
	for i := range min(len(view.Dials)+1, 2) {
		chosen, title, none := "", "Vary", ""
		if i < len(view.Dials) {
			chosen = view.Dials[i].Label
		}
		if i > 0 {
			title, none = "And also", "nothing else"
		}
		row := []fyne.CanvasObject{f.Choice(title, &chosen, 290, form.Options(none, labels...), func() {
			if k := slices.Index(labels, chosen); k < 0 {
				view.Dials = view.Dials[:1]
			} else if i < len(view.Dials) {
				view.Dials[i] = dials[k]
			} else {
				view.Dials = append(view.Dials, dials[k])
			}
			again()
		})}
		if i < len(view.Dials) {
			dial := &view.Dials[i]
			row = append(row, f.Number("From", &dial.From), f.Number("To", &dial.To), f.Whole("Steps", &dial.Steps, 2, simulate.MaxSteps))
		}
		rows = append(rows, form.Row(row...))
	}
	return rows
}

func meanScaleField(f *form.Form, on *bool) *form.Field {
	return f.Check("Scale sizes by the cells' mean response", on, nil)
}

// scanningRow sets the regressors that a display shows, and exports them.
func scanningRow(f *form.Form, s *plots.Scanning, d *display, name func() string) fyne.CanvasObject {
	modulators := []form.Option{{Label: "prediction error"}, {Value: subject.Value, Label: "value"}}
	return form.Row(f.Choice("Modulated by", &s.Modulator, 150, modulators, nil), f.Optional("TR (s)", &s.RepetitionTime, "2"),
		form.Button("BIDS and FSL files…", theme.DownloadIcon(), func() {
			if d.busy() || d.shown == nil || d.shown.Scans == nil {
				d.window.report(errors.New("there are no regressors to export until the plot shows them"))
				return
			}
			scans := d.shown.Scans
			picker.Show(d.window, picker.Request{
				Title: "Export to a new folder", Action: "Export", Name: export.FileName(name() + " fMRI"), Endings: []string{""}, Fresh: true,
				Chosen: func(paths []string) { d.window.write(paths[0], scans.Write) },
			})
		}))
}
