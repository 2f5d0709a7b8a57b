package gui

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"crucis/core/contrast"
	"crucis/core/model"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/gui/form"
	"crucis/gui/picker"
	"crucis/plots"
	"crucis/project"
	"crucis/project/export"
)

// contrastEditor is the tab that tells models apart.
type contrastEditor struct {
	*designTabs
	*project.Contrast
	view             *plots.DesignView
	controls, second *fyne.Container
	offered          []string // the findings in the choice
}

func (d *designTabs) contrast() fyne.CanvasObject {
	c := &contrastEditor{designTabs: d, Contrast: &d.item.Design.Contrast, view: &d.item.Design.View, controls: container.NewVBox(), second: container.NewStack()}
	if !plots.IsAmong(c.Kind, plots.ContrastKinds) {
		c.Kind = plots.Disagreement
	}
	d.follow = func() { d.display.follow(c.shown()) }
	question := d.looks.Choice("Question", &c.Kind, 270, kindOptions(plots.ContrastKinds), c.fill)
	spans := &ranges{editor: d.editor, box: container.NewVBox(), all: &c.Spans, usual: func(_ *model.Model, p *model.Parameter) model.Span {
		span := p.UsualSpan()
		span.Varies = span.Varies && (p != model.InverseTemperature || d.design.HasChoices())
		return span
	}}
	spans.fill(c.view.Models)
	c.fill()
	return beside(form.Column(controlsWidth, container.NewVBox(
		c.controls, d.modelList(&c.view.Models, func() { spans.fill(c.view.Models) }), widget.NewSeparator(),
		form.Heading("Noise"), c.noise(), widget.NewSeparator(),
		form.Heading("Plausible ranges"), form.Help("Each simulated set draws the ticked parameters from these ranges. Untick one to hold it at its value under Predictions."), spans.box,
	)), d.toolbar(d.display, form.Row(question), c.second))
}

func (c *contrastEditor) shown() project.Item {
	return c.viewed(func(shown *project.Design) { shown.View.Kind = c.Kind })
}

// fill offers what the question needs.
func (c *contrastEditor) fill() {
	c.offered, c.display.arrived = nil, c.offerFindings
	replace(c.second)
	var rows []fyne.CanvasObject
	switch c.Kind {
	case plots.Power:
		rows = []fyne.CanvasObject{
			c.edits.Count("", &c.Tests, contrast.MaxQuestions).Hint("1").Labelled("Readouts that you will test"),
			form.Help("Testing several takes more animals, by Holm's correction."),
		}
	case plots.Recovery:
		rows = []fyne.CanvasObject{c.edits.Count("", &c.Cohort, contrast.MaxCohort).Hint(phrase.Whole(contrast.UsualCohort)).Labelled("Animals in each group")}
	case plots.Search:
		rows = c.searchRows()
	case plots.Plan:
		rows = c.planRows()
	}
	if rows != nil {
		rows = append(rows, widget.NewSeparator())
	}
	replace(c.controls, rows...)
}

func (c *contrastEditor) offerFindings(shown *project.Shown) {
	const most = 25
	offered := shown.Findings[:min(len(shown.Findings), most)]
	for _, title := range shown.Findings[len(offered):] {
		if title == c.view.Finding || slices.ContainsFunc(c.design.Readouts, func(r readout.Readout) bool { return strings.HasPrefix(title, r.Name) }) {
			offered = append(slices.Clip(offered), title)
		}
	}
	if slices.Equal(offered, c.offered) {
		return
	}
	if c.offered = offered; len(offered) == 0 {
		replace(c.second)
		return
	}
	chosen := offered[max(0, slices.Index(offered, c.view.Finding))]
	replace(c.second, c.looks.Choice("Readout, the most telling first", &chosen, form.Wide, form.Options("", offered...), func() { c.view.Finding = chosen }).Alone())
}

func (c *contrastEditor) noise() fyne.CanvasObject {
	noise, source := c.Assumed(), form.Help("")
	source.Set(noise.Source)
	field := func(label string, x *float64) *form.Field {
		return c.edits.Typed(label, nil, form.Narrow+10, phrase.Exact(*x), func(text string) (err error) {
			if *x, err = form.ParseNumber(text); err == nil {
				noise.Source, c.Noise = "", &noise
				source.Set("")
				err = noise.Check()
			}
			return err
		})
	}
	sd, lag, gains := field("SD", &noise.SD), field("Lag-one r", &noise.Lag), field("SD of gains", &noise.Gains)
	box := container.NewVBox(form.Row(sd, lag, gains), form.Help("An SD of 1 is as large as the response to an uncued reward."), source)
	if pilots := c.window.itemOptions(project.Datasets, ""); pilots != nil {
		box.Add(form.Pick("Estimate from a pilot dataset", "", form.Wide, pilots, func(place string) {
			pilot, p := c.window.itemAt(place), c.window.project
			var estimate contrast.Noise
			c.background("Estimating the noise", func(ctx context.Context, j *job) (err error) {
				estimate, err = p.PilotNoise(ctx, pilot, j.advance)
				return err
			}, func() {
				noise, c.Noise = estimate, &noise
				sd.Display(phrase.Exact(noise.SD))
				lag.Display(phrase.Exact(noise.Lag))
				gains.Display(phrase.Exact(noise.Gains))
				source.Set(noise.Source)
				c.did("Estimate the noise")
			})
		}).Alone())
	}
	return box
}

func (c *contrastEditor) planRows() []fyne.CanvasObject {
	w, p := c.window, c.window.project
	save := form.Primary("Save the plan as PDF…", func() {
		item := c.shown()
		picker.Show(w, picker.Request{
			Title: "Save the plan", Action: "Save", Name: export.FileName(item.Name + " plan"), Endings: []string{".pdf"},
			Chosen: func(paths []string) {
				w.writeWith(paths[0], func(ctx context.Context, j *job) error {
					plan, err := p.Plan(ctx, item, j.advance)
					if err != nil {
						return err
					}
					return export.File(paths[0], plan.WritePDF)
				})
			},
		})
	})
	rows := []fyne.CanvasObject{save, form.Help("The protocol, each model's prediction, the decisive readout and the number of animals.")}
	set := func(label string, frozen *contrast.Frozen) {
		c.Frozen = frozen
		c.fill()
		c.did(label)
	}
	if c.Frozen == nil {
		return append(rows, form.Button("Freeze the predictions", nil, func() {
			var frozen *contrast.Frozen
			item := c.shown()
			c.background("Freezing", func(ctx context.Context, j *job) (err error) {
				frozen, err = p.Freeze(ctx, item.Design, j.advance)
				return err
			}, func() { set("Freeze the predictions", frozen) })
		}), form.Help("Keeps them with today's date, whatever you change later, to be compared with the data."))
	}
	return append(rows, c.itemChoice("Compare with", &c.Against, project.Datasets, "no dataset yet", nil).Alone(),
		form.Button("Discard the frozen predictions", nil, func() { set("Discard the frozen predictions", nil) }))
}
