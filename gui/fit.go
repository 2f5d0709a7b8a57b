package gui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"crucis/core/fit"
	"crucis/core/model"
	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/plots"
)

var targetLabels = map[string]string{
	fit.Responses: "the responses to events", fit.Choices: "the choices", fit.ReactionTimes: "choices and reaction times", fit.Scans: "the whole time course",
}

func (c *comparisonTabs) fit() fyne.CanvasObject {
	f, options, data := c.edits, &c.Fit, c.data()
	if !plots.IsAmong(options.Kind, plots.FitKinds) {
		options.Kind = plots.Verdict
	}
	c.follow = func() {
		shown := c.valid
		shown.Comparison = new(*shown.Comparison)
		shown.Comparison.View.Kind = options.Kind
		c.display.follow(shown)
	}
	var targets []form.Option
	for _, target := range data.Targets() {
		targets = append(targets, form.Option{Value: target, Label: targetLabels[target]})
	}
	if !slices.Contains(data.Targets(), options.Target) {
		options.Target = targets[0].Value
	}
	bounds := &ranges{editor: c.editor, box: container.NewVBox(), all: &options.Spans, numbers: true, usual: func(m *model.Model, p *model.Parameter) model.Span {
		span := m.FreeSpan(p)
		span.Varies = span.Varies && (p != model.InverseTemperature || slices.Contains(data.Targets(), fit.Choices))
		return span
	}}
	bounds.fill(c.Replay.Models)
	methods := []form.Option{{Label: "the usual for these data"}, {Value: fit.HeldOut, Label: "held-out animals"}, {Value: fit.ByBIC, Label: "BIC of each animal's own fit"}}
	controls := container.NewVBox(
		form.Primary("Fit", c.startFit), f.Choice("Explain", &options.Target, form.Wide, targets, nil).Alone(), widget.NewSeparator(),
		c.modelList(&c.Replay.Models, func() { bounds.fill(c.Replay.Models) }), widget.NewSeparator(),
		form.Heading("Free parameters"), form.Help("Those ticked are fitted within these bounds. The others keep their values under Overlay."), bounds.box, widget.NewSeparator(),
		f.Choice("Compare by", &options.Method, form.Wide, methods, nil).Alone(),
		form.Row(f.Count("Starts", &options.Starts, fit.MaxStarts).Hint(phrase.Whole(fit.UsualStarts)),
			f.Count("Evaluations of each", &options.Evaluations, fit.MaxEvaluations).Hint(phrase.Whole(fit.UsualEvaluations))),
		form.Help("Every model gets the same budget for each animal."))
	return beside(form.Column(controlsWidth, controls), c.toolbar(c.display, form.Row(c.looks.Choice("Show", &options.Kind, 185, kindOptions(plots.FitKinds), nil))))
}

// startFit goes on whatever page is shown meanwhile, and then turns the fit on.
func (c *comparisonTabs) startFit() {
	w, item, p := c.window, c.valid, c.window.project
	if c.Fit.On {
		c.follow()
		return
	}
	w.jobs.drop(c.spot.job)
	c.display.say("Fitting. You can work elsewhere in the project meanwhile.")
	c.spot.job = w.jobs.start("Fitting", func(ctx context.Context, j *job) error { return p.Fit(ctx, item.Comparison, j.advance) }, func(err error) {
		on := !stopped(err) && w.report(err)
		if e := w.page.editor; e != nil && e.item.ID == item.ID {
			e.item.Comparison.Fit.On = on
			e.did("Fit")
		} else if latest, found := p.Item(item.ID); found && on {
			latest = latest.Clone()
			latest.Comparison.Fit.On = true
			w.report(p.Save("Fit", latest))
			w.jobs.status.Set("The fit of " + item.Name + " is done.")
		}
	})
}
