package gui

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"crucis/core/model/catalog"
	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/plots"
	"crucis/project"
)

// fillOverlayChoices offers the views of recorded animals.
func fillOverlayChoices(box *fyne.Container, e *editor, d *display, view *plots.OverlayView, data *project.Dataset) {
	f, own := e.looks, e.item.Dataset != nil
	kinds := data.ComparedKinds()
	if own {
		kinds = slices.DeleteFunc(data.Kinds(), func(k plots.Kind) bool { return k.Name == plots.Regressors })
	}
	if !plots.IsAmong(view.Kind, kinds) {
		view.Kind = kinds[0].Name
	}
	again := func() { fillOverlayChoices(box, e, d, view, data) }
	fields := []fyne.CanvasObject{f.Choice("Show", &view.Kind, 185, kindOptions(kinds), again)}
	is := func(kinds ...string) bool { return slices.Contains(kinds, view.Kind) }
	if types := data.Roles.Types(); len(types) > 0 && !is(plots.Regressors, plots.Readouts, plots.ByEvent, plots.Choices, plots.Signal, plots.TimeCourse, plots.Agreement) {
		var names []string
		for _, t := range types {
			names = append(names, t.String())
		}
		if own && plots.AlignsToAnything(view.Kind) {
			names = append(names, data.Others()...)
		}
		if !slices.Contains(names, view.Event) {
			view.Event = names[0]
		}
		fields = append(fields, f.Choice("Event", &view.Event, form.Medium, form.Options("", names...), nil))
	}
	switch view.Kind {
	case plots.Cells:
		fields = append(fields, meanScaleField(f, &view.MeanScale))
	case plots.Signal:
		fields = append(fields, sessionChoice(f, data, func() {}))
	case plots.Peaks:
	default:
		fields = append(fields, whoFields(f, view, data)...)
	}
	fields = append(fields, detailFields(f, view, data, own)...)
	rows := container.NewVBox(form.Row(fields...))
	if view.Kind == plots.Regressors {
		rows.Add(scanningRow(f, &view.Scanning, d, e.name))
	}
	replace(box, rows)
}

func whoFields(f *form.Form, view *plots.OverlayView, data *project.Dataset) []fyne.CanvasObject {
	noun, animals := data.Recorded().Noun, data.Animals()
	everyone := "all " + noun + "s"
	if view.Kind == plots.Regressors {
		everyone = ""
	}
	if !slices.Contains(animals, view.Animal) {
		if view.Animal = ""; everyone == "" {
			view.Animal = animals[0]
		}
	}
	fields := []fyne.CanvasObject{f.Choice(phrase.Capital(noun), &view.Animal, 120, form.Options(everyone, animals...), nil)}
	if groups := data.Groups(); len(groups) > 1 && everyone != "" {
		fields = append(fields, f.Choice("Group", &view.Group, 110, form.Options("all", groups...), nil))
	}
	return fields
}

// detailFields offers what only some kinds of view have. own is set on the dataset's own page.
func detailFields(f *form.Form, view *plots.OverlayView, data *project.Dataset, own bool) (fields []fyne.CanvasObject) {
	is := func(kinds ...string) bool { return slices.Contains(kinds, view.Kind) }
	if is(plots.PerTrial, plots.PerSession) && own && data.Licking.Event != "" {
		options := form.Options("Response")
		for _, o := range catalog.LickOutputs {
			options = append(options, form.Option{Value: o.Name, Label: o.Label})
		}
		fields = append(fields, f.Choice("Quantity", &view.Reads, 165, options, nil))
	} else {
		view.Reads = ""
	}
	if is(plots.PerTrial, plots.HeatMap) {
		block := strconv.Itoa(view.Block)
		sizes := append([]form.Option{{Value: "0", Label: "auto"}}, form.Options("", "1", "2", "5", "10", "20", "50", "100")...)
		fields = append(fields, f.Choice("Trials a point", &block, form.Narrow+10, sizes, func() { view.Block, _ = strconv.Atoi(block) }))
	}
	if is(plots.Around, plots.HeatMap, plots.Raster, plots.Licks) {
		fields = append(fields, f.Optional("Shown from (s)", &view.Span.From, "auto"), f.Optional("up to (s)", &view.Span.To, "auto"))
	}
	if is(plots.Around, plots.HeatMap) && own && !data.Recorded().Spikes {
		fields = append(fields, f.Check("In SDs of the baseline", &view.Standardised, nil))
	}
	if is(plots.PerTrial) {
		fields = append(fields, f.Check("Cumulative", &view.Cumulative, nil))
	}
	if !own && plots.HasResiduals(view.Kind) {
		fields = append(fields, f.Check("Residuals", &view.Residuals, nil))
	}
	return fields
}
