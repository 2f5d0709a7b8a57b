package plots

import (
	"math"
	"slices"

	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/recording"
	"crucis/core/signal"
	"crucis/core/simulate"
	"crucis/core/subject"
)

// rasterPanel has a row for each of one animal's events, with a stroke for each spike of its traces.
func rasterPanel(grid *readout.Grid, data *Recorded, animal *subject.Subject, noun string) Panel {
	panel, points := data.panel(grid, ""), grid.Of.Find(animal.Log)
	strokes := Series{Name: noun, Mark: Strokes, Unlisted: true}
	for row, p := range points {
		at := animal.Anchor(int(p.Event))
		if math.IsNaN(at) {
			continue
		}
		for _, t := range recording.Between(signal.TraceAt(animal, &animal.Log.Events[p.Event]).Times, at+grid.Span.From, at+grid.Span.To) {
			strokes.X, strokes.Y = append(strokes.X, t-at), append(strokes.Y, float64(row+1))
		}
	}
	panel.Title, panel.Series, panel.Rules = noun+" of "+animal.Name, []Series{strokes}, []Rule{{Vertical: true}}
	panel.X.Min, panel.X.Max = grid.Span.From, grid.Span.To
	panel.Y = Axis{Label: phrase.Capital(grid.Of.Name()) + " number", Whole: true, Reversed: true, Min: 0.5, Max: float64(max(1, len(points))) + 0.5}
	return panel
}

// ratePanel shows the mean rate of the animals' spikes, with no baseline taken off.
func ratePanel(grid *readout.Grid, data *Recorded, animals []*subject.Subject, label string) Panel {
	panel := data.panel(grid, label)
	panel.Title, panel.X.Min, panel.X.Max = "Mean rate", grid.Span.From, grid.Span.To
	for _, l := range layers(data, &simulate.Overlay{Observed: animals}) {
		for i, animal := range l.animals {
			raw := *animal
			raw.Measured = &subject.Windows{NoBaseline: true}
			l.animals[i] = &raw
		}
		curve := simulate.Average(*grid, l.animals)
		panel.Series = append(panel.Series, curveSeries(&curve, l.Name, l.Pen, sem))
	}
	return panel
}

func (v *OverlayView) rasterFigure(data *Recorded, o *simulate.Overlay) *Figure {
	around, event := *v, v.TypeIn(data.Types)
	around.Kind = Around
	grid := around.grids(event, o.Observed, data)[0]
	return &Figure{
		Columns: 1, Linked: true, Caption: sampleOf(data, o.Observed, event) + " Bins are " + phrase.Number(1000*(grid.Lags[1]-grid.Lags[0])) + " ms wide.",
		Panels: []Panel{rasterPanel(&grid, data, o.Observed[0], "Spikes"), ratePanel(&grid, data, slices.Clone(o.Observed), "Firing rate (spikes/s)")},
	}
}

const lickDefinitions = "Anticipatory licking is the rate from a cue until its outcome is due, minus that in the second before. " +
	"Consummatory licking runs from an outcome's first lick to the end of that bout."

func (v *OverlayView) lickFigure(data *Recorded, o *simulate.Overlay) *Figure {
	const lickBin = 0.1 // seconds
	event, plain := v.TypeIn(data.Types), *data
	plain.Aligned = nil
	var lickers []*subject.Subject
	for _, animal := range o.Observed {
		licker := *animal
		licker.Traces, licker.Anchors = []subject.Trace{{Spikes: true, Times: animal.Behaviour[recording.NameKey(data.Licking.Event)]}}, nil
		licker.Response = make([]float64, len(animal.Log.Events)) // every event counts, whatever became of its signal
		lickers = append(lickers, &licker)
	}
	span := v.SpanUnder(data.Windows)
	grid := readout.View{Shape: readout.Around, Of: readout.Of(event), Span: span, Step: min(lickBin, (span.To-span.From)/4)}.Grid()
	f := &Figure{
		Caption: acrossWhom(data, o.Observed) + ". " + lickDefinitions,
		Panels:  []Panel{rasterPanel(&grid, &plain, lickers[0], "Licks"), ratePanel(&grid, &plain, lickers, "Lick rate (licks/s)")},
	}
	perTrial := OverlayView{Kind: PerTrial, Reads: map[eventlog.Kind]string{eventlog.Cue: subject.AnticipatoryRate, eventlog.Outcome: subject.ConsummatoryRate}[event.Kind]}
	if perTrial.Reads != "" {
		f.Panels = append(f.Panels, perTrial.curvePanel(&perTrial.grids(event, o.Observed, data)[0], data, &simulate.Overlay{Observed: o.Observed}))
	}
	return f
}
