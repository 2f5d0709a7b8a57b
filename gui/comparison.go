package gui

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"crucis/core/model/catalog"
	"crucis/core/phrase"
	"crucis/core/signal"
	"crucis/core/simulate"
	"crucis/gui/form"
)

func comparisonPage(e *editor) *page {
	w, c, d := e.window, e.item.Comparison, newDisplay(e.window)
	source, _ := w.project.Item(c.Dataset) // deleting a dataset deletes its comparisons
	choices := container.NewStack()
	fillOverlayChoices(choices, e, d, &c.View, source.Dataset)
	values := &parameters{editor: e, own: settingsIn(&c.Replay.Settings)}
	values.stimuli = stimuliOf(source.Dataset)
	gains := container.NewStack(gainForm(e.edits, &c.Replay))
	values.chosen = func() { replace(gains, gainForm(e.edits, &c.Replay)) }
	controls := container.NewVBox(values.modelPanel(&c.Replay.Models), widget.NewSeparator(), form.Heading("Sensor"), sensorForm(e),
		widget.NewSeparator(), form.Heading("Gain"), gains,
		form.Help("One factor takes a model from reward units to the signal's, for every animal and event. Left empty, it is fitted by least squares."),
		widget.NewSeparator(), form.Button("Open the dataset", nil, func() { w.visitItem(c.Dataset) }),
		form.Help("The response windows, the events' roles and the animals are set there."))
	return e.page(beside(form.Column(controlsWidth, controls), e.toolbar(d, choices)), d)
}

func sensorForm(e *editor) fyne.CanvasObject {
	w, sensor := e.window, &e.item.Comparison.Replay.Sensor
	rise, decay := e.edits.Number("Rise (s)", &sensor.Rise), e.edits.Number("Decay (s)", &sensor.Decay)
	fit := form.Button("Fit to data", nil, func() {
		var fitted signal.Sensor
		p, comparison := w.project, e.valid.Comparison
		e.background("Fitting the sensor", func(ctx context.Context, _ *job) (err error) {
			fitted, err = p.FitSensor(ctx, comparison)
			return err
		}, func() {
			rise.Entry.SetText(phrase.Number(fitted.Rise))
			decay.Entry.SetText(phrase.Number(fitted.Decay))
			e.save()
		})
	})
	return container.NewVBox(form.Row(rise, decay, fit), form.Help("How the sensor smears a brief release of dopamine over time."))
}

func gainForm(f *form.Form, replay *simulate.Replay) fyne.CanvasObject {
	box := container.NewVBox()
	for _, name := range replay.Models {
		m, _ := catalog.Find(name) // it was ticked
		text := ""
		if gain, fixed := replay.Gains[m.Name]; fixed {
			text = phrase.Exact(gain)
		}
		field := f.Typed("", nil, form.Narrow, text, func(text string) error {
			if delete(replay.Gains, m.Name); text == "" {
				return nil
			}
			gain, err := form.ParseNumber(text)
			if err != nil || gain <= 0 || gain > 1e12 {
				return errors.New("type a number above 0, or nothing")
			}
			if replay.Gains == nil {
				replay.Gains = map[string]float64{}
			}
			replay.Gains[m.Name] = gain
			return nil
		}).Hint("fitted")
		field.Entry.Label = "Gain of " + m.Title
		box.Add(field.Beside(m.Title))
	}
	return box
}
