package gui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/core/signal"
	"crucis/core/subject"
	"crucis/gui/form"
	"crucis/plots"
	"crucis/project"
)

// datasetTabs is what the tabs of a dataset share.
type datasetTabs struct {
	*editor
	data    *project.Dataset
	display *display
}

func datasetPage(e *editor) *page {
	d := &datasetTabs{editor: e, data: e.item.Dataset, display: newDisplay(e.window)}
	return e.tabbed(d.display, tab{"Responses", d.responses}, tab{"Signal", d.signal}, tab{"Events", d.events},
		tab{"Sessions", d.sessions}, tab{"Readouts", d.readouts})
}

// followAs makes the plot show the last valid dataset under another kind of view.
func (d *datasetTabs) followAs(kind string) {
	d.follow = func() {
		item := d.valid.Clone()
		if item.Dataset.View.Kind = kind; kind == plots.Readouts {
			item.Dataset.Readouts, item.Dataset.View = d.spot.chosen(item.Dataset.Readouts), plots.OverlayView{Kind: kind}
		}
		d.display.follow(item)
	}
}

func (d *datasetTabs) readouts() fyne.CanvasObject {
	d.followAs(plots.Readouts)
	r := &readoutEditor{editor: d.editor, all: &d.data.Readouts, types: d.data.Roles.Types()}
	r.names.Events, r.names.TrialTypes = stimuliOf(d.data), d.data.Roles.TrialTypes()
	return r.content(d.display)
}

func stimuliOf(data *project.Dataset) (names []string) {
	for _, t := range data.Roles.Types() {
		if t.Kind.Perceived() {
			names = append(names, t.Name)
		}
	}
	return names
}

func (d *datasetTabs) responses() fyne.CanvasObject {
	w, f, data := d.window, d.edits, d.data
	d.follow = func() { d.display.follow(d.valid) }
	choices, controls := container.NewStack(), container.NewVBox()
	fillChoices := func() { fillOverlayChoices(choices, d.editor, d.display, &data.View, data) }
	fillChoices()
	controls.Add(form.Primary("Compare with models", func() {
		if item, found := w.current(); found {
			w.add(project.NewComparison(item), spot{})
		}
	}))
	if data.Recorded().Traces {
		controls.Objects = append(controls.Objects, d.windowFields()...)
	}
	controls.Add(form.Row(f.Text("Unit as imported", &data.Unit, form.Medium),
		f.Choice("Each name is one", &data.Noun, 110, form.Options(project.Nouns[0], project.Nouns[1:]...), nil)))
	if others := slices.DeleteFunc(data.Others(), func(name string) bool { return data.Roles.Find(name) == nil }); len(others) > 0 && !data.Untimed() {
		controls.Objects = append(controls.Objects, widget.NewSeparator(), form.Heading("Licks"),
			f.Choice("Each lick starts with", &data.Licking.Event, form.Wide, form.Options("no event", others...), fillChoices).Alone(),
			form.Row(f.Optional("Pause ending a bout (s)", &data.Licking.Gap, phrase.Exact(recording.DefaultBoutGap)), f.Optional("Anticipation (s)", &data.Licking.Delay, "auto")),
			form.Help("Left empty, anticipation lasts from a cue until its outcome is due."))
	}
	return beside(form.Column(controlsWidth, controls), d.toolbar(d.display, choices))
}

// windowFields defines a response, in step with the windows that are dragged on the plot.
func (d *datasetTabs) windowFields() []fyne.CanvasObject {
	f, windows := d.edits, &d.data.Windows
	spans := map[int]*subject.Window{plots.ResponseSpan: &windows.Response, plots.BaselineSpan: &windows.Baseline}
	ends := map[int][2]*form.Field{
		plots.ResponseSpan: {f.Number("From (s)", &windows.Response.From), f.Number("to (s)", &windows.Response.To)},
		plots.BaselineSpan: {f.Number("Baseline from (s)", &windows.Baseline.From), f.Number("until (s)", &windows.Baseline.To)},
	}
	d.display.plot.Moved = func(key int, to subject.Window) {
		*spans[key] = to
		ends[key][0].Display(phrase.Exact(to.From))
		ends[key][1].Display(phrase.Exact(to.To))
		d.did("Move a window")
	}
	response, baseline := ends[plots.ResponseSpan], ends[plots.BaselineSpan]
	return []fyne.CanvasObject{
		form.Heading("A response is"),
		form.Row(f.Choice("The", &windows.Measure, 84, form.Options("mean", subject.Peak, subject.Area), nil), response[0], response[1]),
		form.Row(baseline[0], baseline[1]), f.Check("Take off no baseline", &windows.NoBaseline, nil).Alone(),
		f.Optional("Baseline before a cue within (s)", &windows.FromCue, "never").Alone(),
		form.Help("You can also drag the shaded windows on the trace around the event."), widget.NewSeparator(),
	}
}

// sessionChoice picks the session that is looked at.
func sessionChoice(f *form.Form, data *project.Dataset, then func()) *form.Field {
	view := &data.View
	view.Session = min(view.Session, len(data.Sessions)-1)
	var options []form.Option
	for i, name := range data.SessionNames() {
		options = append(options, form.Option{Value: strconv.Itoa(i), Label: fmt.Sprintf("%d. %s", i+1, name)})
	}
	index := strconv.Itoa(view.Session)
	return f.Choice("Recording", &index, 230, options, func() {
		view.Session, _ = strconv.Atoi(index)
		then()
	})
}

func (d *datasetTabs) signal() fyne.CanvasObject {
	d.followAs(plots.Signal)
	f, steps, excluded, over := d.edits, &d.data.Preprocessing, container.NewVBox(), container.NewStack()
	fillOver := func() {
		if replace(over); steps.Bleaching == signal.Running {
			steps.Over = cmp.Or(steps.Over, 60)
			replace(over, f.Number("Over (s)", &steps.Over).Alone())
		}
	}
	fillOver()
	d.fillExcluded(excluded)
	controls := container.NewVBox()
	if recorded := d.data.Recorded(); recorded.Traces && !recorded.Spikes {
		controls = container.NewVBox(form.Heading("Preprocessing"), form.Help("These steps are taken in order, for every recording. The imported samples are never changed."),
			form.Row(f.Optional("Low-pass (Hz)", &steps.LowPass, "none"), f.Optional("Smoothing SD (s)", &steps.Smooth, "none")),
			f.Choice("Bleaching follows", &steps.Bleaching, form.Wide, []form.Option{
				{Label: "no correction"}, {Value: signal.Exponentials, Label: "two exponentials"}, {Value: signal.Running, Label: "a running mean"},
			}, fillOver).Alone(), over, f.Check("Take off the fitted control", &steps.Control, nil).Alone(),
			f.Choice("Scale", &steps.Scale, form.Wide, []form.Option{{Label: "unchanged"}, {Value: signal.DFF, Label: "ΔF/F, %"}, {Value: signal.ZScore, Label: "z-score"}}, nil).Alone(),
			widget.NewSeparator())
	}
	controls.Objects = append(controls.Objects, form.Heading("Excluded spans"),
		form.Help("An artefact in this recording can be left out of every fit and response. Zoom in on it, add a span, and drag its edges."), excluded)
	return beside(form.Column(controlsWidth, controls), d.toolbar(d.display,
		form.Row(sessionChoice(d.looks, d.data, func() { d.fillExcluded(excluded) }), d.looks.Choice("Step", &d.data.View.Step, form.Medium, kindOptions(plots.Steps), nil))))
}

func (d *datasetTabs) fillExcluded(box *fyne.Container) {
	spans := &d.data.Sessions[d.data.View.Session].Excluded
	change := func(label string, to []subject.Window) {
		d.window.Canvas().Unfocus()
		*spans = to
		d.fillExcluded(box)
		d.did(label)
	}
	d.display.plot.Moved = func(key int, to subject.Window) {
		if key < len(*spans) {
			change("Move an excluded span", slices.Replace(*spans, key, key+1, to))
		}
	}
	var rows []fyne.CanvasObject
	for i := range *spans {
		rows = append(rows, form.Row(d.edits.Number("Excluded from (s)", &(*spans)[i].From), d.edits.Number("until (s)", &(*spans)[i].To),
			form.Quiet("", theme.DeleteIcon(), func() { change("Remove an excluded span", slices.Delete(*spans, i, i+1)) })))
	}
	replace(box, append(rows, form.Button("Add a span", theme.ContentAddIcon(), func() {
		if middle, shown := d.display.plot.Middle(); shown {
			change("Exclude a span", append(*spans, middle))
		}
	}))...)
}

func (d *datasetTabs) events() fyne.CanvasObject {
	if d.followAs(plots.Signal); slices.ContainsFunc(d.data.Kinds(), func(k plots.Kind) bool { return k.Name == plots.ByEvent }) {
		d.followAs(plots.ByEvent)
	}
	return beside(form.Column(importWidth, roleRows(d.edits, d.data.Roles, d.data.Counts(), func() {})), d.toolbar(d.display, container.NewStack()))
}

func (d *datasetTabs) sessions() fyne.CanvasObject {
	d.followAs(plots.Signal)
	w, data, box := d.window, d.data, container.NewVBox()
	var fill func()
	change := func(label string, icon fyne.Resource, allowed bool, edit func()) *widget.Button {
		button := form.Quiet(label, icon, func() {
			w.Canvas().Unfocus()
			edit()
			fill()
			d.did(label)
		})
		if !allowed {
			button.Disable()
		}
		return button
	}
	fill = func() {
		choice := sessionChoice(d.looks, d.data, fill)
		at := &data.View.Session
		s, rows := &data.Sessions[*at], [][]string{{"", phrase.Capital(data.Recorded().Noun), "Group", "Session", "Length", "Samples"}}
		for i, one := range data.Sessions {
			rows = append(rows, []string{strconv.Itoa(i + 1), one.Animal, one.Group, one.Label, phrase.Duration(one.Seconds), phrase.Whole(one.Samples)})
		}
		group := d.edits.Text("Group", &s.Group, 110)
		group.Entry.OnChanged = withGroupOfAll(group.Entry.OnChanged, data, s)
		sources := []string{"Simulated."}
		if !data.Simulated {
			sources = nil
			for _, source := range s.Sources {
				sources = append(sources, "From "+source.Name+" (SHA-256 "+source.Checksum[:min(12, len(source.Checksum))]+"…).")
			}
		}
		replace(box, textGrid(rows, 1, 10, func(column int) bool { return column == 0 || column > 3 }), choice.Alone(),
			form.Row(d.edits.Name("Animal", &s.Animal, form.Medium, nil, fill), group, d.edits.Text("Session", &s.Label, 90)), form.Help(strings.Join(sources, " ")),
			container.NewHBox(change("Move earlier", theme.MoveUpIcon(), *at > 0, func() {
				data.Sessions[*at-1], data.Sessions[*at], *at = data.Sessions[*at], data.Sessions[*at-1], *at-1
			}), change("Remove this recording", theme.DeleteIcon(), len(data.Sessions) > 1, func() { data.Sessions = slices.Delete(data.Sessions, *at, *at+1) })))
	}
	fill()
	controls := container.NewVBox(form.Help("Recordings with the same name are one animal's sessions, in this order."), box, widget.NewSeparator(), container.NewHBox(
		form.Button("Add recordings…", theme.ContentAddIcon(), func() { w.show(w.importPage(d.item.ID)) }),
		form.Button("Save as a recipe…", nil, func() { w.saveRecipe(d.name(), d.valid.Dataset) })))
	return beside(form.Column(editorWidth, controls), d.toolbar(d.display, container.NewStack()))
}

// withGroupOfAll gives a typed group to the animal's other sessions too, before the change is reported.
func withGroupOfAll(changed func(string), data *project.Dataset, s *project.Session) func(string) {
	return func(text string) {
		for i := range data.Sessions {
			if data.Sessions[i].Animal == s.Animal {
				data.Sessions[i].Group = strings.TrimSpace(text)
			}
		}
		changed(text)
	}
}
