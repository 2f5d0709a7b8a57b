package gui

import (
	"cmp"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/readout"
	"crucis/core/subject"
	"crucis/gui/form"
)

// readoutEditor builds a design's or a dataset's readouts from menus, beside the result of the one being edited.
type readoutEditor struct {
	*editor
	all       *[]readout.Readout
	names     design.Names
	types     []eventlog.Type
	list, box *fyne.Container
}

// chosen returns just the readout being edited, if there is one.
func (at *spot) chosen(all []readout.Readout) []readout.Readout {
	if len(all) == 0 {
		return nil
	}
	return all[min(at.readout, len(all)-1):][:1]
}

func (r *readoutEditor) content(d *display) fyne.CanvasObject {
	r.list, r.box = container.New(layout.NewCustomPaddedVBoxLayout(0)), container.NewVBox()
	r.fill()
	intro := form.Help("A readout reduces an animal to one number. The first is the headline.")
	return beside(form.Column(editorWidth, container.NewVBox(form.Heading("Readouts"), intro, r.list, r.box)),
		form.Border(container.NewVBox(container.NewHBox(layout.NewSpacer(), d.exportButton(r.name)), r.banner), nil, nil, nil, d.content))
}

// borrowed offers the readouts of the project's designs to a dataset.
func (r *readoutEditor) borrowed(add func(readout.Readout)) fyne.CanvasObject {
	var options []form.Option
	var found []readout.Readout
	if r.item.Dataset == nil {
		return layout.NewSpacer()
	}
	for _, it := range r.window.project.Items() {
		for i := 0; it.Design != nil && i < len(it.Design.Protocol.Readouts); i++ {
			one := it.Design.Protocol.Readouts[i]
			options, found = append(options, form.Option{Value: strconv.Itoa(len(found)), Label: one.Name + " (" + it.Name + ")"}), append(found, one)
		}
	}
	if found == nil {
		return layout.NewSpacer()
	}
	return form.Pick("Or take one from a design", "", form.Wide, options, func(index string) {
		i, _ := strconv.Atoi(index)
		one := design.Clone(&found[i])
		one.Group = ""
		add(*one)
		r.fill()
		r.did("Add a readout")
	}).Alone()
}

func (r *readoutEditor) button(words string, icon fyne.Resource, change func()) *widget.Button {
	return form.Quiet(words, icon, func() {
		r.window.Canvas().Unfocus()
		change()
		r.fill()
		r.did(words)
	})
}

func (r *readoutEditor) fillList() {
	var rows []fyne.CanvasObject
	for i := range *r.all {
		rows = append(rows, newChoiceRow((*r.all)[i].Name, nil, i == r.spot.readout, func() {
			r.window.Canvas().Unfocus()
			r.spot.readout = i
			r.fill()
			r.follow()
		}, nil))
	}
	replace(r.list, rows...)
}

func (r *readoutEditor) fill() {
	all, at := r.all, &r.spot.readout
	*at = max(0, min(*at, len(*all)-1))
	r.edits.Forget()
	r.fillList()
	add := func(fresh readout.Readout) {
		fresh.Name = design.Unused(fresh.Name, readoutNames(*all))
		*all, *at = append(*all, fresh), len(*all)
	}
	buttons := container.NewHBox(r.button("Add a readout", theme.ContentAddIcon(), func() {
		fresh := readout.Readout{Name: "Readout " + strconv.Itoa(len(*all)+1), Statistic: readout.Level}
		if types := r.types; types != nil {
			fresh.Of = readout.Of(types[0])
		}
		add(fresh)
	}))
	if len(*all) == 0 {
		replace(r.box, buttons, r.borrowed(add))
		return
	}
	buttons.Add(r.button("Copy", theme.ContentCopyIcon(), func() { add(*design.Clone(&(*all)[*at])) }))
	buttons.Add(r.button("Remove", theme.DeleteIcon(), func() { *all = slices.Delete(*all, *at, *at+1) }))
	if *at > 0 {
		buttons.Add(r.button("Make it the headline", theme.MoveUpIcon(), func() {
			chosen := (*all)[*at]
			*all, *at = slices.Insert(slices.Delete(*all, *at, *at+1), 0, chosen), 0
		}))
	}
	replace(r.box, append([]fyne.CanvasObject{buttons, r.borrowed(add), widget.NewSeparator()}, r.form(&(*all)[*at])...)...)
	r.mark()
}

func (r *readoutEditor) form(one *readout.Readout) []fyne.CanvasObject {
	f, statistic := r.edits, readout.FindStatistic(one.Statistic)
	var statistics []form.Option
	for _, s := range readout.Statistics {
		statistics = append(statistics, form.Option{Value: s.Name, Label: s.Label})
	}
	head := []fyne.CanvasObject{f.Choice("Statistic", &one.Statistic, 250, statistics, func() {
		one.Suit()
		r.fill()
	})}
	if groups := r.names.Groups; len(groups) > 1 || one.Group != "" {
		head = append(head, f.Choice("Group", &one.Group, form.Medium, form.Options("every group", groups...), nil))
	}
	switch head = append(head, f.Number("No effect is", &one.Reference)); one.Statistic {
	case readout.Criterion:
		head = append(head, f.Number("Threshold", &one.Threshold), f.Whole("Mean of trials", &one.Span, 1, eventlog.MaxEvents))
	case readout.ChangeEvidence:
		head = append(head, f.Whole("Earliest change", &one.Span, 1, eventlog.MaxEvents))
	case readout.Choice:
		head = append(head, f.Number("Temperature", &one.Temperature))
	}
	parts := []fyne.CanvasObject{
		f.Name("Name", &one.Name, form.Wide, func() []string { return readoutNames(*r.all) }, r.fillList).Alone(),
		form.Row(append(head, f.Check("Within each session, then averaged", &one.BySession, nil))...), form.Help(statistic.Help), r.selection("Of", &one.Of, nil),
	}
	for i := range one.Against {
		var remove func()
		if len(one.Against) > statistic.Against.Min {
			remove = func() { one.Against = slices.Delete(one.Against, i, i+1) }
		}
		title := map[string]string{readout.Ratio: "Divided by", readout.Choice: "Against", readout.Pairing: "With"}[one.Statistic]
		parts = append(parts, r.selection(cmp.Or(title, "Minus"), &one.Against[i], remove))
	}
	more := container.NewHBox()
	if len(one.Against) < statistic.Against.Max {
		more.Add(r.button("Compare with other events", theme.ContentAddIcon(), func() { one.Against = append(one.Against, *design.Clone(&one.Of)) }))
	}
	if one.Per == nil {
		more.Add(r.button("Normalise by a response", theme.ContentAddIcon(), func() { one.Per = design.Clone(&one.Of) }))
	} else {
		parts = append(parts, r.selection("Normalised by the mean of", one.Per, func() { one.Per = nil }))
	}
	return append(append(parts, more), r.finding(one)...)
}

func (r *readoutEditor) finding(one *readout.Readout) []fyne.CanvasObject {
	f := r.edits
	parts := []fyne.CanvasObject{toggle(r, "There is a published result in animals", &one.Finding, readout.Finding{Direction: readout.Above})}
	if one.Finding != nil {
		directions := []form.Option{
			{Label: "only described"}, {Value: readout.Above, Label: "above no effect"}, {Value: readout.Below, Label: "below no effect"}, {Value: readout.NoEffect, Label: "no effect found"},
		}
		parts = append(parts, f.Choice("It was", &one.Finding.Direction, form.Medium, directions, nil), f.Prose("In words", &one.Finding.Text).Alone())
		return []fyne.CanvasObject{form.Row(parts[:2]...), parts[2]}
	}
	return []fyne.CanvasObject{form.Row(parts...)}
}

// toggle is a tick that gives an optional part its first value, or removes it.
func toggle[T any](r *readoutEditor, label string, part **T, first T) *form.Field {
	on := *part != nil
	return r.edits.Check(label, &on, func() {
		if *part = nil; on {
			*part = &first
		}
		r.fill()
	})
}

func (r *readoutEditor) selection(title string, s *readout.Selection, remove func()) fyne.CanvasObject {
	f, names := r.edits, r.names
	var right fyne.CanvasObject
	if remove != nil {
		right = r.button("Remove this", theme.DeleteIcon(), remove)
	}
	var licks []model.Output
	if r.item.Dataset != nil && r.item.Dataset.Licking.Event != "" {
		licks = catalog.LickOutputs
	}
	inTrial := form.Options("anything", slices.Concat(names.Events, names.Stimulations)...)
	rows := []fyne.CanvasObject{
		form.Border(nil, nil, nil, right, form.Heading(title)),
		form.Row(eventChoice(f, s, r.types, ""), f.Choice("Phase", &s.Phase, 120, form.Options("all", names.Phases...), nil),
			f.Choice("Trial type", &s.TrialType, 110, form.Options("all", names.TrialTypes...), nil), picksField(f, "Trials", &s.Trials).Hint("1-10, last 50"),
			picksField(f, "Sessions", &s.Sessions)),
		form.Row(append(quantityChoice(f, s, names.Events, r.fill, licks...),
			f.Choice("Its trial has", &s.With, 110, inTrial, nil), f.Choice("The one before had", &s.After, 110, inTrial, nil),
			f.Optional("No repeat for (s)", &s.Clear, "any"))...),
		form.Row(toggle(r, "Time since an event", &s.Since, readout.Gap{Min: 3}), toggle(r, "Close pairs", &s.Pair, readout.Pair{Gap: readout.Gap{Max: 3}}),
			toggle(r, "A window", &s.Window, subject.Window{To: 1}), f.Check("Sum a compound", &s.Compound, nil)),
	}
	gap := func(label string, g *readout.Gap) []fyne.CanvasObject {
		return []fyne.CanvasObject{
			f.Choice(label, &g.Event, 150, form.Options("the same event", names.Events...), nil),
			f.Number("At least (s)", &g.Min), f.Optional("Under (s)", &g.Max, "any"),
		}
	}
	if s.Since != nil {
		rows = append(rows, form.Row(append(gap("Time since the latest", s.Since), f.Check("Keep a session's first", &s.Since.First, nil))...))
	}
	if s.Pair != nil {
		rows = append(rows, form.Row(append(gap("Gap within a pair of", &s.Pair.Gap), f.Check("Take the second, not the first", &s.Pair.Second, nil))...))
	}
	if s.Window != nil {
		fields := []fyne.CanvasObject{f.Number("From (s)", &s.Window.From), f.Number("To (s)", &s.Window.To)}
		if r.item.Dataset != nil {
			if fields = append(fields, toggle(r, "Its own baseline", &s.Baseline, subject.Window{From: -1})); s.Baseline != nil {
				fields = append(fields, f.Number("Baseline from (s)", &s.Baseline.From), f.Number("until (s)", &s.Baseline.To))
			}
		}
		rows = append(rows, form.Row(fields...), form.Help("Reads dopamine in this span after the event, in place of the response to it. A baseline of no length takes nothing off."))
	}
	return form.Card(rows...)
}
