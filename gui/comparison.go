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
	"crucis/plots"
	"crucis/project"
)

// comparisonTabs is what the tabs of a comparison share.
type comparisonTabs struct {
	*editor
	*project.Comparison
	display *display
}

// The tabs of a comparison.
const (
	overlayTab = iota
	linkTab
	fitTab
)

func comparisonPage(e *editor) *page {
	c := &comparisonTabs{e, e.item.Comparison, newDisplay(e.window)}
	if c.data().Untimed() && c.Link.To == 0 && !plots.IsAmong(plots.Choices, c.data().Kinds()) {
		e.spot.tab = linkTab // nothing can be shown without a schedule
	}
	return e.tabbed(c.display, tab{"Overlay", c.overlay}, tab{"Link", c.link}, tab{"Fit and verdict", c.fit})
}

// data returns the dataset as the comparison sees it or, while the link is incomplete, as it is.
func (c *comparisonTabs) data() *project.Dataset {
	if data, _, err := c.window.project.Compared(c.Comparison); err == nil {
		return data
	}
	source, _ := c.window.project.Item(c.Dataset) // deleting a dataset deletes its comparisons
	return source.Dataset
}

func (c *comparisonTabs) overlay() fyne.CanvasObject {
	e, choices := c.editor, container.NewStack()
	c.follow = func() { c.display.follow(c.valid) }
	fillOverlayChoices(choices, e, c.display, &c.View, c.data())
	values := &parameters{editor: e, own: settingsIn(&c.Replay.Settings), stimuli: stimuliOf(c.data())}
	gains := container.NewStack(gainForm(e.edits, &c.Replay))
	values.chosen = func() { replace(gains, gainForm(e.edits, &c.Replay)) }
	controls := container.NewVBox()
	if c.Fit.On {
		controls.Objects = []fyne.CanvasObject{
			e.edits.Check("Use the fit", &c.Fit.On, nil).Alone(), form.Help("The fit replaces the free parameters below, and is made anew after every change."), widget.NewSeparator(),
		}
	}
	controls.Objects = append(controls.Objects, values.modelPanel(&c.Replay.Models), widget.NewSeparator(), form.Heading("Sensor"), sensorForm(e),
		e.edits.Check("Use the haemodynamic response", &c.Replay.Sensor.Scanner, nil).Alone(), widget.NewSeparator(), form.Heading("Gain"), gains,
		form.Help("One factor takes a model from reward units to the signal's, for every animal and event. Left empty, it is fitted by least squares."),
		widget.NewSeparator(), form.Button("Open the dataset", nil, func() { c.window.visitItem(c.Dataset) }),
		form.Help("The response windows, the events' roles and the animals are set there."))
	return beside(form.Column(controlsWidth, controls), e.toolbar(c.display, choices))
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
